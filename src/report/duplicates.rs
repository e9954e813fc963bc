//! Test documents that the training set has too, wholly or in large part.

use std::hash::BuildHasher;

use rayon::prelude::*;
use rustc_hash::{FxBuildHasher, FxHashMap};
use serde::Serialize;
use smallvec::SmallVec;

use crate::document::spelling::push_folded;
use crate::document::{Document, WordId};

/// Documents are compared by their runs of this many words.
pub(super) const RUN: usize = 5;
/// Changing every fifth word at random leaves a third of the runs; unrelated texts share almost none.
pub(super) const LEAST_SHARED: f64 = 0.3;
/// A shorter training document inside a test document is a stock phrase, not a copy.
const SHORTEST_EXCERPT: usize = 50;
/// A run remembers only its first few training documents, so that many copies of a text cost no more than a few.
const SOURCES_PER_RUN: usize = 8;
/// How many of the training documents remembered by its runs a test document is compared with in full.
const CANDIDATES: usize = 2 * SOURCES_PER_RUN;

/// The distinct runs of a document, hashed.
pub(super) struct Runs(Vec<u64>);

impl Runs {
    pub fn of(document: &Document) -> Self {
        let mut folded = String::new();
        let forms = (0..document.words.len()).map(|word| document.form(WordId::new(word)));
        let hash = |form| {
            folded.clear();
            push_folded(&mut folded, form);
            FxBuildHasher.hash_one(&folded)
        };
        let words: Vec<_> = forms.filter(|form| form.contains(char::is_alphanumeric)).map(hash).collect();
        let mut runs: Vec<_> =
            words.windows(RUN.min(words.len()).max(1)).map(|run| FxBuildHasher.hash_one(run)).collect();
        runs.sort_unstable();
        runs.dedup();
        Self(runs)
    }
}

#[derive(Serialize)]
pub(super) struct NearDuplicate {
    pub test: String,
    /// The training document that has the most of it.
    pub train: String,
    /// The share of the shorter one's runs of words that the other has.
    pub shared: f64,
}

/// The runs of the test set, numbered.
#[derive(Default)]
pub(super) struct RunIndex {
    /// Each document's name and runs.
    documents: Vec<(String, Vec<u32>)>,
    ids: FxHashMap<u64, u32>,
}

/// A training document, as far as it has runs of the test set.
pub(super) struct TrainingText {
    name: String,
    /// How many runs it has in all.
    length: usize,
    /// In order.
    shared: Vec<u32>,
}

/// The training documents that test documents may be copies of.
pub(super) struct Sources {
    documents: Vec<TrainingText>,
    by_run: Vec<SmallVec<[u32; 4]>>,
}

impl Sources {
    pub fn new(index: &RunIndex) -> Self {
        Self { documents: Vec::new(), by_run: vec![SmallVec::new(); index.ids.len()] }
    }

    pub fn add(&mut self, source: TrainingText) {
        let mut is_remembered = false;
        for &run in &source.shared {
            let sources = &mut self.by_run[run as usize];
            if sources.len() < SOURCES_PER_RUN {
                sources.push(self.documents.len() as u32);
                is_remembered = true;
            }
        }
        self.documents.extend(is_remembered.then_some(source));
    }

    /// The document that repeats most of these runs, and the share that it repeats.
    fn closest(&self, runs: &[u32]) -> Option<(&TrainingText, f64)> {
        let mut votes = FxHashMap::<u32, usize>::default();
        for &source in runs.iter().flat_map(|&run| &self.by_run[run as usize]) {
            *votes.entry(source).or_default() += 1;
        }
        let share = |id: u32, count: usize| {
            count as f64 / self.documents[id as usize].length.max(SHORTEST_EXCERPT).min(runs.len()) as f64
        };
        let best_first = |a: &(u32, f64), b: &(u32, f64)| b.1.total_cmp(&a.1).then(a.0.cmp(&b.0));
        let mut candidates: Vec<_> = votes.into_iter().map(|(id, count)| (id, share(id, count))).collect();
        candidates.sort_by(best_first);
        let in_full = candidates.into_iter().take(CANDIDATES).map(|(id, _)| {
            let shared = &self.documents[id as usize].shared;
            (id, share(id, runs.iter().filter(|run| shared.binary_search(run).is_ok()).count()))
        });
        in_full.min_by(best_first).map(|(id, share)| (&self.documents[id as usize], share))
    }
}

impl RunIndex {
    pub fn add(&mut self, name: &str, runs: Runs) {
        let id = |run| {
            let next = self.ids.len() as u32;
            *self.ids.entry(run).or_insert(next)
        };
        let mut ids: Vec<_> = runs.0.into_iter().map(id).collect();
        ids.sort_unstable();
        self.documents.push((name.into(), ids));
    }

    /// Looks a training document up.
    pub fn source(&self, document: &Document) -> TrainingText {
        let runs = Runs::of(document).0;
        let mut shared: Vec<_> = runs.iter().filter_map(|run| self.ids.get(run).copied()).collect();
        shared.sort_unstable();
        TrainingText { name: document.key(), length: runs.len(), shared }
    }

    /// In the test set's order.
    pub fn duplicates(&self, sources: &Sources) -> Vec<NearDuplicate> {
        let duplicate = |(test, runs): &(String, Vec<u32>)| {
            let (source, shared) = sources.closest(runs).filter(|&(_, shared)| shared >= LEAST_SHARED)?;
            Some(NearDuplicate { test: test.clone(), train: source.name.clone(), shared })
        };
        self.documents.par_iter().filter_map(duplicate).collect()
    }
}
