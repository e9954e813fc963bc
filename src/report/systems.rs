//! The scores of each system, and the differences between them.

use std::collections::BTreeMap;

use serde::Serialize;

use super::failures::OnCorpus;
use super::kinds::{KindCounts, KindRow};
use super::memorisation::{Decisions, Memorisation};
use crate::score::{BlancClasses, Caveats, Counts, Difference, Estimate, Metric, Resampling, Scores};

/// What one system did in one test document.
pub(super) struct Outcome {
    pub counts: Counts,
    /// The document's name, if the system has no answer for it.
    pub missing: Option<String>,
    /// Of the key and of the response.
    pub caveats: [Caveats; 2],
    pub without_singletons: Counts,
    pub minimum_span: Counts,
    pub kinds: KindCounts,
    pub decisions: Decisions,
}

#[derive(Serialize)]
pub(super) struct System {
    pub name: String,
    pub path: String,
    /// Under the report's settings.
    #[serde(flatten)]
    pub scores: Estimate,
    pub genres: BTreeMap<String, Scores>,
    /// The same, with `--match min`.
    pub minimum_span: Estimate,
    /// The same with `--singletons drop`, where only one side has singletons.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub without_singletons: Option<Estimate>,
    /// The test documents that it lacks, which are scored as empty.
    pub missing_documents: Vec<String>,
    pub types: Vec<KindRow>,
    pub memorisation: Option<Memorisation>,
    /// On the test set, and then on each further one.
    pub corpora: Vec<OnCorpus>,
}

/// Two systems, as `compare` tests them.
#[derive(Serialize)]
pub(super) struct Contest {
    pub a: String,
    pub b: String,
    pub differences: BTreeMap<Metric, Difference>,
}

/// Turns the counts of documents into scores, intervals and tests.
pub(super) struct Statistics<'a> {
    /// The genre of each test document.
    pub genres: Vec<&'a str>,
    pub blanc: BlancClasses,
    pub resampling: Resampling,
}

impl Statistics<'_> {
    pub fn system(&self, name: &str, path: &str, outcomes: &[Outcome], memorisation: Option<Memorisation>) -> System {
        let estimate = |counts: fn(&Outcome) -> Counts| {
            Estimate::of(&outcomes.iter().map(counts).collect::<Vec<_>>(), self.blanc, &self.resampling)
        };
        let mut genres = BTreeMap::<_, Counts>::new();
        for (&genre, outcome) in self.genres.iter().zip(outcomes) {
            *genres.entry(genre).or_default() += outcome.counts;
        }
        let [key, response] = [0, 1].map(|side| outcomes.iter().map(|outcome| outcome.caveats[side]).sum::<Caveats>());
        System {
            without_singletons: key
                .differs_in_singletons(response)
                .then(|| estimate(|outcome| outcome.without_singletons)),
            missing_documents: outcomes.iter().filter_map(|outcome| outcome.missing.clone()).collect(),
            name: name.into(),
            path: path.into(),
            scores: estimate(|outcome| outcome.counts),
            genres: genres.into_iter().map(|(genre, counts)| (genre.into(), counts.scores_with(self.blanc))).collect(),
            minimum_span: estimate(|outcome| outcome.minimum_span),
            types: KindCounts::rows(outcomes.iter().map(|outcome| &outcome.kinds)),
            memorisation,
            corpora: Vec::new(),
        }
    }

    /// Each system against every later one.
    pub fn contests(&self, systems: &[System], outcomes: &[Vec<Outcome>]) -> Vec<Contest> {
        let contest = |(a, b): (usize, usize)| {
            let documents: Vec<_> = outcomes[a].iter().zip(&outcomes[b]).map(|(a, b)| [a.counts, b.counts]).collect();
            let differences = self.resampling.compare(&documents, self.blanc);
            Contest { a: systems[a].name.clone(), b: systems[b].name.clone(), differences }
        };
        (0..systems.len()).flat_map(|a| (a + 1..systems.len()).map(move |b| (a, b))).map(contest).collect()
    }
}
