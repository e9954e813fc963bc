//! Why a system fails: its loss by cause, its recall and precision by kind of link, and the patterns in its errors.
//!
//! ```no_run
//! use corefkit::corpus::ReadOptions;
//! use corefkit::diagnose::{Diagnosis, Settings};
//! use corefkit::score;
//!
//! let options = ReadOptions::default();
//! let key = score::open_key(&["key.conllu"], &options)?;
//! let response = score::open_response(&["response.jsonl"], &options)?;
//! for loss in Diagnosis::of(&key, &response, &Settings::default())?.causes {
//!     println!("{}: {} errors", loss.cause, loss.errors);
//! }
//! # Ok::<(), corefkit::Error>(())
//! ```

mod examine;
mod kinds;
mod patterns;
mod profile;
mod repair;
pub(crate) mod shape;
mod slices;

use rayon::prelude::*;
use serde::Serialize;

use self::examine::Links;
pub(crate) use self::examine::{Examined, Examiner};
pub use self::kinds::Convention;
use self::kinds::Scheme;
pub use self::patterns::Pattern;
pub use self::profile::CorpusProfile;
use self::repair::Repairs;
pub use self::slices::Slice;
use crate::Result;
use crate::corpus::Corpus;
use crate::features::Column;
use crate::lexicon::Lexicon;
use crate::score::{Conditions, Counts, Resampling, Scorer};

crate::choices! {
    /// Why a link is wrong or missing, in the order of repairing.
    #[derive(Serialize)]
    #[serde(rename_all = "snake_case")]
    #[non_exhaustive]
    pub enum Cause {
        /// the right head with other edges
        Boundary = "boundary",
        /// a kind that one side marks and the other hardly ever does
        Scheme = "scheme",
        /// a mention that the key does not have
        ExtraMention = "extra_mention",
        /// a mention that the response does not have
        MissingMention = "missing_mention",
        /// two entities in one chain
        Merged = "merged",
        /// one entity in two chains
        Split = "split",
    }

    /// Whose link it is. The key's links give recall, and the response's give precision.
    #[derive(PartialOrd, Ord, Serialize)]
    #[serde(rename_all = "lowercase")]
    pub enum Side {
        /// The gold annotation
        Key = "key",
        /// The system's output
        Response = "response",
    }
}

impl Side {
    const BOTH: [Self; 2] = [Self::Key, Self::Response];
}

/// What a diagnosis is made with, apart from the key and the response.
#[derive(Clone, Default)]
#[non_exhaustive]
pub struct Settings {
    /// How mentions are matched.
    pub scorer: Scorer,
    /// The system's training set, to tell seen strings from unseen ones.
    pub train: Option<Corpus>,
    /// Further features of each link, named as for `features --features`. They are mined too.
    pub features: Vec<String>,
    /// How the intervals are computed.
    pub resampling: Resampling,
    /// The word lists that describe mentions.
    pub lexicon: Lexicon,
}

/// What one cause costs.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Loss {
    /// The cause.
    pub cause: Cause,
    /// How many mentions or entities had to be changed to repair it.
    pub errors: usize,
    /// The CoNLL F1 once it and all causes before it are repaired.
    pub repaired: f64,
}

/// Why a response differs from its key. It serialises as `corefkit diagnose --json` prints it.
#[derive(Serialize)]
#[non_exhaustive]
pub struct Diagnosis {
    /// How mentions were matched.
    pub settings: Conditions,
    /// The response's CoNLL F1.
    pub conll: f64,
    /// In the order of repairing.
    pub causes: Vec<Loss>,
    /// The kinds that make up [`Cause::Scheme`].
    pub scheme: Vec<Convention>,
    /// Recall and precision of kinds of link.
    pub slices: Vec<Slice>,
    /// What the missed and the wrong links have in common, the most telling first.
    pub patterns: Vec<Pattern>,
    /// With a second response, its own diagnosis.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub second: Option<Box<Diagnosis>>,
    /// With a second response, what the key's links have in common that only one of the two finds.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub differences: Option<Vec<Pattern>>,
    #[serde(skip)]
    pub(crate) documents: Vec<Examined>,
    /// Those of each link's cells, and which of them the user has asked for.
    #[serde(skip)]
    pub(crate) columns: Vec<(Column, bool)>,
}

impl Diagnosis {
    /// Reads each corpus once, and keeps every link in memory.
    pub fn of(key: &Corpus, response: &Corpus, settings: &Settings) -> Result<Self> {
        Self::of_all(key, response, None, settings)
    }

    /// The same for two responses, with the patterns of where one is right and the other wrong.
    pub fn of_two(key: &Corpus, [first, second]: [&Corpus; 2], settings: &Settings) -> Result<Self> {
        Self::of_all(key, first, Some(second), settings)
    }

    fn of_all(key: &Corpus, first: &Corpus, second: Option<&Corpus>, settings: &Settings) -> Result<Self> {
        let examiner = Examiner::new(settings)?;
        let responses: Vec<_> = [first].into_iter().chain(second).collect();
        let (mut examined, mut contested) = ([Vec::new(), Vec::new()], Vec::<Links>::new());
        settings.scorer.for_each(
            key,
            &responses,
            |document, sides, detected| examiner.examine(document, sides, detected.as_ref()),
            |(by_response, differing)| {
                examined.iter_mut().zip(by_response).for_each(|(all, document)| all.push(document));
                contested.push(differing);
                Ok(())
            },
        )?;
        let [own, other] = examined;
        let conclude = |documents| {
            let diagnosis = Self::conclude(documents, &examiner, settings.scorer.conditions(key))?;
            Ok(Self { slices: slices::of(&diagnosis.documents, &settings.resampling), ..diagnosis })
        };
        let mut diagnosis = conclude(own)?;
        if second.is_some() {
            diagnosis.second = Some(Box::new(conclude(other)?));
            diagnosis.differences =
                Some(patterns::of_differences(&diagnosis.documents, &contested, &examiner.columns)?);
        }
        Ok(diagnosis)
    }

    /// Without slices.
    pub(crate) fn conclude(mut documents: Vec<Examined>, examiner: &Examiner, conditions: Conditions) -> Result<Self> {
        let columns = &examiner.columns;
        let scheme = Scheme::learn(documents.iter().flat_map(|document| &document.mentions));
        let repairs: Vec<_> = documents.par_iter_mut().map(|document| Repairs::make(document, &scheme)).collect();
        let conll = |counts: Counts| counts.scores().conll.f1;
        let loss = |(stage, &cause): (usize, &Cause)| Loss {
            cause,
            errors: repairs.iter().map(|repairs| repairs.errors[stage]).sum(),
            repaired: conll(repairs.iter().map(|repairs| &repairs.counts[stage]).sum()),
        };
        Ok(Self {
            settings: conditions,
            conll: conll(documents.iter().map(|document| &document.counts).sum()),
            causes: <Cause as crate::Choice>::CHOICES.iter().enumerate().map(loss).collect(),
            scheme: scheme.conventions(),
            slices: Vec::new(),
            patterns: patterns::of_errors(&documents, columns)?,
            second: None,
            differences: None,
            documents,
            columns: columns.to_vec(),
        })
    }
}
