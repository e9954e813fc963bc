//! From the scores of pairs to entities.

mod bell_tree;
#[cfg(feature = "ilp")]
mod ilp;
mod partition;
pub(super) mod probabilities;

use std::collections::BTreeMap;

use super::{Clusters, Decoder, Link, Reason};
use crate::learn::ragged::Ragged;

/// A candidate antecedent, and how far the pair's score lies above that of no link.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Scored {
    pub antecedent: u32,
    pub margin: f32,
}

impl Scored {
    fn antecedent(self) -> usize {
        self.antecedent as usize
    }

    fn is_positive(self) -> bool {
        self.margin > 0.0
    }

    fn probability(self) -> f32 {
        sigmoid(self.margin)
    }

    /// The probability of coreference less that of its absence.
    fn affinity(self) -> f32 {
        2.0 * self.probability() - 1.0
    }
}

/// By anaphor, its candidates, nearest first.
pub(crate) type PairScores = Ragged<Scored>;

pub(crate) fn sigmoid(log_odds: f32) -> f32 {
    1.0 / (1.0 + (-log_odds).exp())
}

/// The candidate with the highest margin; of equals, the nearest.
pub(crate) fn best(candidates: impl IntoIterator<Item = Scored>) -> Option<Scored> {
    candidates.into_iter().reduce(|best, next| if next.margin > best.margin { next } else { best })
}

impl Decoder {
    /// Clusters mentions, numbered from 0 in text order, by the scores of any pair classifier.
    ///
    /// A pair is two mentions and the log odds that they corefer; pairs that are not given are
    /// never linked directly. The clusters come in the order of their first mentions, singletons included.
    ///
    /// ```
    /// use corefkit::resolve::Decoder;
    ///
    /// // Mr. Kostunica, Kostunica, she
    /// let pairs = [(0, 1, 3.0), (1, 2, 0.5), (0, 2, -3.0)];
    /// assert_eq!(Decoder::BestFirst.cluster(3, pairs), [vec![0, 1, 2]]);
    /// assert_eq!(Decoder::Ilp.cluster(3, pairs), [vec![0, 1], vec![2]]);
    /// ```
    ///
    /// # Panics
    /// If a pair names a mention that is not below `mentions`.
    pub fn cluster(self, mentions: usize, pairs: impl IntoIterator<Item = (usize, usize, f32)>) -> Vec<Vec<usize>> {
        let mut rows = vec![BTreeMap::new(); mentions];
        for (a, b, log_odds) in pairs.into_iter().filter(|&(a, b, log_odds)| a != b && !log_odds.is_nan()) {
            rows[a.max(b)].insert(a.min(b) as u32, log_odds);
        }
        let mut scores = PairScores::default();
        for row in rows {
            scores.push_row(row.into_iter().rev().map(|(antecedent, margin)| Scored { antecedent, margin }));
        }
        Clusters::from_links(mentions, &self.decode(&scores)).into_chains()
    }

    /// The links that form the entities. A pair is judged coreferent when its margin is positive.
    pub(crate) fn decode(self, scores: &PairScores) -> Vec<Link> {
        match self {
            Self::ClosestFirst => link_each(scores, |row| row.iter().copied().find(|pair| pair.is_positive())),
            Self::BestFirst => link_each(scores, |row| best(row.iter().copied()).filter(|pair| pair.is_positive())),
            Self::MergeAll => merge_all(scores),
            Self::BellTree => links_within(&bell_tree::search(scores), scores),
            Self::Partition => links_within(&partition::relax(scores), scores),
            #[cfg(feature = "ilp")]
            Self::Ilp => links_within(&ilp::solve(scores), scores),
        }
    }
}

fn link(anaphor: usize, pair: Scored) -> Link {
    Link { anaphor, antecedent: pair.antecedent(), reason: Reason::scored(pair.margin) }
}

fn link_each(scores: &PairScores, choose: impl Fn(&[Scored]) -> Option<Scored>) -> Vec<Link> {
    scores.rows().enumerate().filter_map(|(anaphor, row)| Some(link(anaphor, choose(row)?))).collect()
}

fn merge_all(scores: &PairScores) -> Vec<Link> {
    spanning_links(scores, |_, pair| pair.is_positive())
}

/// The strongest pairs that join the mentions of each label. Mentions that no chain of scored pairs joins stay apart.
fn links_within(labels: &[usize], scores: &PairScores) -> Vec<Link> {
    spanning_links(scores, |anaphor, pair| labels[anaphor] == labels[pair.antecedent()])
}

/// Enough of the allowed pairs to give the same entities as all of them, preferring each anaphor's best.
fn spanning_links(scores: &PairScores, allowed: impl Fn(usize, Scored) -> bool) -> Vec<Link> {
    let mut clusters = Clusters::new(scores.len());
    let mut links = Vec::new();
    for (anaphor, row) in scores.rows().enumerate() {
        let mut pairs: Vec<_> = row.iter().copied().filter(|&pair| allowed(anaphor, pair)).collect();
        pairs.sort_by(|a, b| b.margin.total_cmp(&a.margin));
        for pair in pairs {
            if clusters.find(anaphor) != clusters.find(pair.antecedent()) {
                clusters.join(anaphor, pair.antecedent());
                links.push(link(anaphor, pair));
            }
        }
    }
    links
}

/// By mention, the first mention of its entity under best-first decoding.
fn best_first_labels(scores: &PairScores) -> Vec<usize> {
    let mut labels = Vec::with_capacity(scores.len());
    for (anaphor, row) in scores.rows().enumerate() {
        let choice = best(row.iter().copied()).filter(|pair| pair.is_positive());
        labels.push(choice.map_or(anaphor, |pair| labels[pair.antecedent()]));
    }
    labels
}
