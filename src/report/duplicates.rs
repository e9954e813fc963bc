//! Test documents that the training set has too, wholly or in large part.

use std::hash::BuildHasher;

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

#[derive(Default)]
pub(super) struct RunIndex {
    documents: Vec<(String, usize)>,
    by_run: FxHashMap<u64, SmallVec<[u32; 2]>>,
}

impl RunIndex {
    pub fn add(&mut self, name: &str, runs: Runs) {
        for &run in &runs.0 {
            self.by_run.entry(run).or_default().push(self.documents.len() as u32);
        }
        self.documents.push((name.into(), runs.0.len()));
    }

    /// The test documents that a training document repeats, each with its place in the test set.
    pub fn repeated_by(&self, document: &Document) -> Vec<(u32, NearDuplicate)> {
        let runs = Runs::of(document).0;
        let mut shared = FxHashMap::<u32, usize>::default();
        for &test in runs.iter().filter_map(|run| self.by_run.get(run)).flatten() {
            *shared.entry(test).or_default() += 1;
        }
        let repeat = |(test, count): (u32, usize)| {
            let (name, length) = &self.documents[test as usize];
            let shared = count as f64 / runs.len().max(SHORTEST_EXCERPT).min(*length) as f64;
            (shared >= LEAST_SHARED)
                .then(|| (test, NearDuplicate { test: name.clone(), train: document.key(), shared }))
        };
        shared.into_iter().filter_map(repeat).collect()
    }
}
