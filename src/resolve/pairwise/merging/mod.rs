//! Building entities by merging clusters, easiest decision first (Clark and Manning 2015, 2016).
//!
//! Pair models describe each scored pair by a few numbers. A policy pools them over the pairs between
//! two clusters, and decides whether the clusters merge.

mod clustering;
mod pooling;
mod stacked;

use rand::seq::SliceRandom;
use rand_pcg::Pcg64;
use serde::{Deserialize, Serialize};

use self::clustering::Clustering;
pub(crate) use self::pooling::PairGraph;
pub(crate) use self::stacked::{PairViewer, Stacked};
use crate::features::Prepared;
use crate::learn::dense::dot;
use crate::resolve::decode::{PairScores, Scored, best};
use crate::resolve::training::objective::{Costs, NO_ANTECEDENT, Objective, highest};
use crate::resolve::{Link, Reason};

/// A pair with a lower margin is never put to the policy.
const PRUNING_MARGIN: f32 = -2.5;
const LEARNING_RATE: f32 = 0.05;
const IMITATION: Objective = Objective::SoftmaxMargin(Costs { false_new: 0.0, false_anaphor: 0.0, wrong_link: 0.0 });

/// What one decision is about.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) enum Agenda {
    /// Whether the clusters of one pair merge.
    Pairs,
    /// Which of its candidates' clusters a mention's cluster merges with, if any.
    Mentions,
}

impl Agenda {
    /// Anaphors with the candidates to consider, most confident first.
    fn steps(self, scores: &PairScores) -> Vec<(usize, Vec<Scored>)> {
        let mut steps = Vec::new();
        for (anaphor, row) in scores.rows().enumerate() {
            let mut pairs: Vec<_> = row.iter().copied().filter(|pair| pair.margin > PRUNING_MARGIN).collect();
            pairs.sort_by(|a, b| b.margin.total_cmp(&a.margin));
            match self {
                Self::Pairs => steps.extend(pairs.into_iter().map(|pair| (anaphor, vec![pair]))),
                Self::Mentions if pairs.is_empty() => {}
                Self::Mentions => steps.push((anaphor, pairs)),
            }
        }
        let confidence = |pairs: &[Scored]| best(pairs.iter().copied()).map_or(f32::MIN, |pair| pair.margin);
        steps.sort_by(|a, b| confidence(&b.1).total_cmp(&confidence(&a.1)));
        steps
    }
}

/// A merge on offer.
struct Offer {
    pair: Scored,
    features: Vec<f32>,
}

/// Scores a merge as the margin of the pair that proposes it, plus a learned correction.
#[derive(Clone, Debug, Serialize, Deserialize)]
struct MergePolicy {
    agenda: Agenda,
    weights: Vec<f32>,
    /// The score of not merging.
    threshold: f32,
}

impl MergePolicy {
    /// Whether it suits pairs that are described by so many numbers.
    fn check(&self, view_width: usize) -> Result<(), String> {
        let suits = self.weights.len() == pooling::feature_count(view_width);
        let finite = self.weights.iter().chain([&self.threshold]).all(|weight| weight.is_finite());
        if suits && finite { Ok(()) } else { Err("the weights for merging clusters are wrong".into()) }
    }

    /// The merges that it makes. With the names of the numbers that describe a pair, they are explained.
    fn link(&self, graph: &PairGraph, view_names: Option<&[String]>) -> Vec<Link> {
        let names = view_names.map(pooling::feature_names);
        let mut clustering = Clustering::new(graph.scores.len());
        let mut links = Vec::new();
        for (anaphor, pairs) in self.agenda.steps(&graph.scores) {
            let offers = offers(graph, &clustering, anaphor, &pairs);
            let Some((offer, score)) = accepted(&offers, &self.scores(&offers)) else { continue };
            let reason = names.as_ref().map_or(Reason::scored(score), |names| {
                let shares = offer.features.iter().zip(&self.weights).map(|(value, weight)| value * weight);
                let own = ("pair_score".to_owned(), offer.pair.margin);
                Reason::explained(score, names.iter().cloned().zip(shares).chain([own]))
            });
            clustering.merge(anaphor, offer.pair.antecedent as usize);
            links.push(Link { anaphor, antecedent: offer.pair.antecedent as usize, reason });
        }
        links.sort_by_key(|link| (link.anaphor, link.antecedent));
        links
    }

    /// Of not merging, then of each offer.
    fn scores(&self, offers: &[Offer]) -> Vec<f32> {
        let merges = offers.iter().map(|offer| offer.pair.margin + dot(&offer.features, &self.weights));
        std::iter::once(self.threshold).chain(merges).collect()
    }
}

/// A merge with each other cluster among the candidates, proposed by its best pair.
fn offers(graph: &PairGraph, clustering: &Clustering, anaphor: usize, pairs: &[Scored]) -> Vec<Offer> {
    let mut seen = vec![clustering.of(anaphor)];
    let mut offers = Vec::new();
    for &pair in pairs {
        let cluster = clustering.of(pair.antecedent as usize);
        if !seen.contains(&cluster) {
            seen.push(cluster);
            offers.push(Offer { pair, features: graph.pool(clustering, anaphor, pair) });
        }
    }
    offers
}

fn accepted<'a>(offers: &'a [Offer], scores: &[f32]) -> Option<(&'a Offer, f32)> {
    let choice = highest(scores.len(), |choice| Some(scores[choice])).filter(|&choice| choice != NO_ANTECEDENT)?;
    Some((&offers[choice - 1], scores[choice] - scores[NO_ANTECEDENT]))
}

/// Learns a policy by imitation: it follows its own decisions, and at each one is told what the gold entities say.
struct MergeTrainer {
    policy: MergePolicy,
    squared_gradients: Vec<f32>,
}

impl MergeTrainer {
    fn new(agenda: Agenda, view_width: usize) -> Self {
        let zeros = vec![0.0; pooling::feature_count(view_width)];
        Self { policy: MergePolicy { agenda, weights: zeros.clone(), threshold: 0.0 }, squared_gradients: zeros }
    }

    /// One pass over the documents, in random order.
    fn epoch(&mut self, documents: &mut [(&Prepared, PairGraph)], rng: &mut Pcg64) -> MergePolicy {
        documents.shuffle(rng);
        for (prepared, graph) in documents {
            self.learn(prepared, graph);
        }
        self.policy.clone()
    }

    fn learn(&mut self, prepared: &Prepared, graph: &PairGraph) {
        let mut clustering = Clustering::new(prepared.len());
        for (anaphor, pairs) in self.policy.agenda.steps(&graph.scores) {
            let offers = offers(graph, &clustering, anaphor, &pairs);
            let scores = self.policy.scores(&offers);
            let is_right =
                |offer: &Offer| clustering.belong_together(prepared, anaphor, offer.pair.antecedent as usize);
            let mut right: Vec<bool> = std::iter::once(false).chain(offers.iter().map(is_right)).collect();
            right[NO_ANTECEDENT] = !right.contains(&true);
            for (offer, (_, derivative)) in offers.iter().zip(IMITATION.gradient(&scores, &right).into_iter().skip(1)) {
                self.descend(&offer.features, derivative);
            }
            if let Some((offer, _)) = accepted(&offers, &scores) {
                clustering.merge(anaphor, offer.pair.antecedent as usize);
            }
        }
    }

    fn descend(&mut self, features: &[f32], derivative: f32) {
        for ((weight, squares), value) in self.policy.weights.iter_mut().zip(&mut self.squared_gradients).zip(features)
        {
            *squares += (derivative * value).powi(2);
            *weight -= LEARNING_RATE * derivative * value / (1.0 + *squares).sqrt();
        }
    }
}
