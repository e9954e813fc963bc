//! Why each system fails, on the test set and on further ones, and how far its score drops from one to the next.

use serde::Serialize;

use super::Settings;
use crate::corpus::Corpus;
use crate::diagnose::{self, Convention, Diagnosis, Loss, Pattern};
use crate::score::{Counts, Estimate, Interval, Metric};
use crate::{Error, Result};

/// A further test set.
pub struct Further {
    /// What the report calls it.
    pub name: String,
    /// Its gold annotation.
    pub key: Corpus,
    /// Each system's output for it, in the order of [`Settings::responses`].
    pub responses: Vec<Corpus>,
}

/// One system on one test set.
#[derive(Serialize)]
pub(super) struct OnCorpus {
    pub corpus: String,
    pub conll: f64,
    pub interval: Interval,
    /// The CoNLL F1 on the corpus before, minus this one.
    pub drop: Option<f64>,
    pub drop_interval: Option<Interval>,
    pub causes: Vec<Loss>,
    pub scheme: Vec<Convention>,
    pub patterns: Vec<Pattern>,
}

impl Settings {
    pub(super) fn for_diagnosis(&self) -> diagnose::Settings {
        diagnose::Settings { scorer: self.scorer.clone(), lexicon: self.lexicon.clone(), ..Default::default() }
    }

    /// `first` is the system's diagnosis on the test set, which has this `name`.
    pub(super) fn failures(&self, system: usize, name: &str, first: Diagnosis) -> Result<Vec<OnCorpus>> {
        let (mut rows, mut before) = (Vec::<OnCorpus>::new(), Vec::<Counts>::new());
        let further = self.further.iter().map(|further| {
            let lack =
                || Error::Usage(format!("`{}` has no response for `{}`", self.responses[system].0, further.name));
            let response = further.responses.get(system).ok_or_else(lack)?;
            Ok((&*further.name, Diagnosis::of(&further.key, response, &self.for_diagnosis())?))
        });
        for next in [Ok((name, first))].into_iter().chain(further) {
            let (name, Diagnosis { conll, causes, scheme, patterns, documents, .. }) = next?;
            let counts: Vec<_> = documents.iter().map(|document| document.counts).collect();
            let interval =
                Estimate::of(&counts, self.scorer.settings.blanc, &self.resampling).intervals[&Metric::Conll];
            let drop = rows.last().map(|last| last.conll - conll);
            let drop_interval = drop.map(|_| self.resampling.gap([&counts, &before]));
            rows.push(OnCorpus { corpus: name.into(), conll, interval, drop, drop_interval, causes, scheme, patterns });
            before = counts;
        }
        Ok(rows)
    }
}
