//! What a resolver loses when a test set gets other names, genders, case or spelling.

use serde::Serialize;

use super::unseen::refuse_training_texts;
use crate::corpus::{Corpus, ReadOptions};
use crate::document::{Coreference, Document, Word};
use crate::perturb::{Change, Perturbation};
use crate::resolve::{Options, Resolver};
use crate::score::{Counts, Interval, Metric, Resampling, Scorer};
use crate::{Result, annotate};

/// The result of `study robustness`. All scores are fractions of 1.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Robustness {
    /// The CoNLL F1 on the test set as it is.
    pub conll: f64,
    /// In the order in which they were asked for.
    pub changes: Vec<ChangeRow>,
}

/// The score under one change.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct ChangeRow {
    /// The change.
    pub change: Change,
    /// How many words it has changed.
    pub words: usize,
    /// The CoNLL F1.
    pub conll: f64,
    /// The score without the change, minus this one.
    pub drop: f64,
    /// The interval of that, by resampling the documents in pairs.
    pub interval: Interval,
    /// Two-sided, by approximate randomisation.
    pub p_value: f64,
}

/// English is resolved from its words alone, since the corpus's tags would hide a change from the resolver. The seed
/// of `resampling` is that of the changes too.
pub fn run(
    resolver: &Resolver,
    test: &Corpus,
    changes: &[Change],
    scorer: &Scorer,
    resampling: Resampling,
) -> Result<Robustness> {
    let keys = test.collect()?;
    refuse_training_texts(test.label(), keys.iter().map(|key| resolver.has_learned_from(key)))?;
    let mut options = Options::default();
    options.preparation.annotation = scorer.annotation.clone();
    resolver.check(&options)?;
    let count = |key: &Document| {
        let mut response = if annotate::is_english(key) { words_alone(key) } else { key.clone() };
        resolver.resolve(&mut response, &options)?;
        scorer.document(key, &response)
    };
    let documents = Corpus::from_documents(keys, &ReadOptions::default())?.map(|key| {
        let changed = |&change| {
            let annotation = scorer.annotation.clone();
            let copy = Perturbation { change, seed: resampling.seed, annotation }.apply(key.clone())?;
            let differs = |(old, new): &(&Word, &Word)| key[old.form] != copy[new.form];
            Ok((count(&copy)?, key.words.iter().zip(&copy.words).filter(differs).count()))
        };
        Ok((count(&key)?, changes.iter().map(changed).collect::<Result<Vec<_>>>()?))
    })?;
    let conll = documents.iter().map(|(counts, _)| counts).sum::<Counts>().scores().conll.f1;
    let row = |(at, &change): (usize, &Change)| {
        let pairs: Vec<_> = documents.iter().map(|(plain, changed)| [changed[at].0, *plain]).collect();
        let test = resampling.compare(&pairs, scorer.settings.blanc)[&Metric::Conll];
        let words = documents.iter().map(|(_, changed)| changed[at].1).sum();
        let (drop, interval, p_value) = (test.difference, test.interval, test.p_value);
        ChangeRow { change, words, conll: conll - drop, drop, interval, p_value }
    };
    Ok(Robustness { conll, changes: changes.iter().enumerate().map(row).collect() })
}

fn words_alone(document: &Document) -> Document {
    let mut copy = document.clone();
    copy.set_coreference(Coreference::default());
    for word in &mut copy.words {
        *word = Word { form: word.form, speaker: word.speaker, carried: word.carried, ..Word::default() };
    }
    (copy.phrases, copy.names, copy.empty_nodes, copy.derived) = Default::default();
    copy
}
