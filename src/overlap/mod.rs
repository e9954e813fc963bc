//! How many of a test set's mentions were already in the training set (the thesis's section 5.1).

mod chart;
mod index;
mod sample;
mod wording;

use serde::Serialize;

pub(crate) use chart::bars;
pub(crate) use index::{Seen, TestIndex};
pub(crate) use sample::Sample;
pub use sample::Unit;

use crate::corpus::Corpus;
use crate::document::{Document, Layer};
use crate::{Result, annotate};

/// The genre of the rows that sum the others.
pub const TOTAL: &str = "all";
const DUPLICATES_NAMED: usize = 5;

/// What [`Overlap::between`] counts.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Settings {
    /// The units; strings and heads by default.
    pub units: Vec<Unit>,
    /// How many of the most shared texts of each unit to list; none by default.
    pub top: usize,
    /// How tags and heads are found where a corpus has bare words.
    pub annotation: annotate::Settings,
}

impl Default for Settings {
    fn default() -> Self {
        Self { units: vec![Unit::String, Unit::Head], top: 0, annotation: annotate::Settings::default() }
    }
}

/// The overlap of a test set with a training set.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Overlap {
    /// A row for each test genre and unit, sorted by both; the genre [`TOTAL`] is the sum.
    pub rows: Vec<Row>,
    /// The texts that both sets have, most frequent in the test set first.
    pub top: Vec<Shared>,
    /// The test documents that the training set has too, each with the first of its copies there.
    pub duplicates: Vec<Duplicate>,
}

/// Occurrences in one test genre, and how many of them the training set has.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Row {
    /// The test genre.
    pub genre: String,
    /// What was looked up.
    pub unit: Unit,
    /// The mentions counted; for [`Unit::HeadPair`], the pairs.
    pub mentions: u64,
    /// Those found in the same genre of the training set.
    pub in_genre: u64,
    /// Those found in another genre.
    pub out_of_genre: u64,
    /// Those found anywhere.
    pub overall: u64,
    /// The training set lacks the genre, so nothing can be found in it.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub genre_not_in_training: bool,
    /// The training set has no other genre.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub no_other_genre: bool,
}

/// A text that both sets have.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Shared {
    /// What kind of text it is.
    pub unit: Unit,
    /// The text, in lower case.
    pub text: String,
    /// Its occurrences in the test set.
    pub test: u64,
    /// Its occurrences in the training set.
    pub train: u64,
}

/// A test document with the words, or at least the name, of a training document.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Duplicate {
    /// The test document.
    pub test: String,
    /// The training document.
    pub train: String,
    /// False if only the names are equal.
    pub same_words: bool,
}

impl Row {
    fn empty(genre: &str, unit: Unit) -> Self {
        let (mentions, in_genre, out_of_genre, overall, genre_not_in_training, no_other_genre) = Default::default();
        Self {
            genre: genre.into(),
            unit,
            mentions,
            in_genre,
            out_of_genre,
            overall,
            genre_not_in_training,
            no_other_genre,
        }
    }

    /// The [`ratios`](Self::ratios), without those that had no training text to be found in.
    pub fn measured_ratios(&self) -> [Option<f64>; 3] {
        let is_void = [self.genre_not_in_training, self.no_other_genre, false];
        std::array::from_fn(|at| self.ratios().filter(|_| !is_void[at]).map(|ratios| ratios[at]))
    }

    /// The in-genre, out-of-genre and overall shares; `None` if nothing was counted.
    pub fn ratios(&self) -> Option<[f64; 3]> {
        let counts = [self.in_genre, self.out_of_genre, self.overall];
        (self.mentions > 0).then(|| counts.map(|count| count as f64 / self.mentions as f64))
    }
}

impl Overlap {
    /// Reads the test set, then streams the training set past it. Warns of documents that are in both.
    pub fn between(train: &Corpus, test: &Corpus, settings: &Settings) -> Result<Self> {
        let units: Vec<_> = (settings.units.iter().enumerate())
            .filter_map(|(index, unit)| (!settings.units[..index].contains(unit)).then_some(*unit))
            .collect();
        let sample = |mut document: Document| {
            find_heads_and_pronouns(&mut document, &settings.annotation)?;
            if units.contains(&Unit::Stem) {
                wording::require_stems(&document)?;
            }
            Ok(Sample::of(&document, &units))
        };
        let (mut index, mut seen) = (TestIndex::default(), Seen::default());
        test.for_each(sample, |sample| {
            index.add(&sample);
            Ok(())
        })?;
        train.for_each(
            |document| Ok(index.matches(&sample(document)?)),
            |matches| {
                seen.add(matches);
                Ok(())
            },
        )?;
        let overlap = index.overlap(&seen, &units, settings.top);
        overlap.warn_of_duplicates();
        Ok(overlap)
    }

    /// One unit's rows, with the sum last.
    pub fn rows_of(&self, unit: Unit) -> Vec<&Row> {
        let mut rows: Vec<_> = self.rows.iter().filter(|row| row.unit == unit).collect();
        rows.sort_by_key(|row| row.genre == TOTAL);
        rows
    }

    /// The units that were counted: strings first, as in the thesis.
    pub(crate) fn units(&self) -> Vec<Unit> {
        let all = [Unit::String, Unit::Head, Unit::Stem, Unit::HeadPair];
        all.into_iter().filter(|&unit| self.rows.iter().any(|row| row.unit == unit)).collect()
    }

    fn warn_of_duplicates(&self) {
        for Duplicate { test, train, same_words } in self.duplicates.iter().take(DUPLICATES_NAMED) {
            let how = if *same_words { "word for word" } else { "with other words" };
            log::warn!("the test document `{test}` also occurs in the training set, as `{train}`, {how}");
        }
        if self.duplicates.len() > DUPLICATES_NAMED {
            log::warn!("{} test documents in all occur in the training set; --json lists them", self.duplicates.len());
        }
    }
}

/// Adds the layers that [`Sample::of`] needs. A constituent tree gives heads without dependencies.
pub(crate) fn find_heads_and_pronouns(document: &mut Document, annotation: &annotate::Settings) -> Result<()> {
    let needed: &[_] = if document.has(Layer::Trees) { &[Layer::Tags] } else { &[Layer::Tags, Layer::Dependencies] };
    annotate::require(document, &annotation.clone().only(needed))?;
    if !document.has(Layer::Tags) && !document.mentions().is_empty() {
        log::warn!("where a document has no tags, heads and pronouns are told from the words alone");
    }
    Ok(())
}

impl Overlap {
    /// The totals of several test sets, each as a row with its name in place of a genre.
    pub(crate) fn of_corpora(corpora: &[(String, Self)]) -> Self {
        let totals = corpora.iter().flat_map(|(name, overlap)| {
            overlap.rows.iter().filter(|row| row.genre == TOTAL).map(|row| Row { genre: name.clone(), ..row.clone() })
        });
        Self {
            rows: totals.collect(),
            top: corpora.iter().flat_map(|(_, overlap)| overlap.top.clone()).collect(),
            duplicates: corpora.iter().flat_map(|(_, overlap)| overlap.duplicates.clone()).collect(),
        }
    }
}
