//! Two responses side by side.

use std::collections::BTreeMap;

use schemars::JsonSchema;
use serde::Serialize;

use super::counts::Counts;
use super::scorer::{Conditions, Scorer};
use super::scores::{BlancClasses, Metric, Scores};
use super::significance::{Difference, Interval, Resampling};
use crate::Result;
use crate::corpus::Corpus;

/// Below this many documents, no arrangement of them is rare enough for p < 0.05.
pub(crate) const FEWEST_DOCUMENTS: usize = 6;

/// A system's scores, and how far they depend on the choice of documents.
#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Estimate {
    /// The scores over all documents.
    pub total: Scores,
    /// The interval of each metric's F1.
    pub intervals: BTreeMap<Metric, Interval>,
}

impl Estimate {
    pub(crate) fn of(documents: &[Counts], blanc: BlancClasses, resampling: &Resampling) -> Self {
        let total = documents.iter().sum::<Counts>().scores_with(blanc);
        Self { total, intervals: resampling.intervals(documents, blanc) }
    }
}

/// The scores of two responses, and whether they differ by more than chance.
#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Comparison {
    /// How the scores were computed.
    pub settings: Conditions,
    /// How the documents were resampled.
    pub resampling: Resampling,
    /// How many documents the key has.
    pub documents: usize,
    /// The key's documents that A lacks, and those that B lacks. They are scored as empty.
    pub missing_documents: [Vec<String>; 2],
    /// The first response.
    pub a: Estimate,
    /// The second response.
    pub b: Estimate,
    /// By metric, B's F1 minus A's, and its p-value.
    pub differences: BTreeMap<Metric, Difference>,
}

impl Scorer {
    /// Scores two responses, and tests each metric's difference. The result is what `compare --json` prints.
    pub fn compare(&self, key: &Corpus, a: &Corpus, b: &Corpus, resampling: Resampling) -> Result<Comparison> {
        let documents = self.count_corpora(key, &[a, b])?;
        if documents.len() < FEWEST_DOCUMENTS {
            log::warn!("with fewer than {FEWEST_DOCUMENTS} documents, no difference can reach p < 0.05");
        }
        let pairs: Vec<_> = documents.iter().map(|document| [document.responses[0], document.responses[1]]).collect();
        let blanc = self.settings.blanc;
        let [a, b] =
            [0, 1].map(|side| Estimate::of(&Vec::from_iter(pairs.iter().map(|pair| pair[side])), blanc, &resampling));
        let differences = resampling.compare(&pairs, blanc);
        let missing_documents = [0, 1].map(|side| super::scorer::DocumentCounts::missing(&documents, side));
        Ok(Comparison {
            settings: self.conditions(key),
            resampling,
            documents: pairs.len(),
            missing_documents,
            a,
            b,
            differences,
        })
    }
}
