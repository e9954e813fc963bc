//! The features of a pair of clusters.

use super::clustering::Clustering;
use crate::features::Prepared;
use crate::learn::dense::add_scaled;
use crate::mention::MentionType;
use crate::resolve::decode::{PairScores, Scored, best, sigmoid};

const POOLS: [&str; 3] = ["max", "min", "mean"];
/// By how many of a pair's mentions are pronouns.
const PAIR_KINDS: [&str; 3] = ["no_pronoun", "one_pronoun", "two_pronouns"];
const CONTEXT: [&str; 9] = [
    "merge",
    "pair_score_correction",
    "lead_of_best_antecedent",
    "anaphor_has_antecedent",
    "later_cluster_is_anaphoric",
    "smaller_cluster_size",
    "larger_cluster_size",
    "scored_pairs",
    "document_size",
];

pub(super) fn feature_count(view_width: usize) -> usize {
    POOLS.len() * view_width + 2 * PAIR_KINDS.len() + CONTEXT.len()
}

pub(super) fn feature_names(view_names: &[String]) -> Vec<String> {
    let pooled = POOLS.iter().flat_map(|pool| view_names.iter().map(move |name| format!("{pool}_{name}")));
    let by_kind = PAIR_KINDS.iter().flat_map(|kind| [format!("pairs_of_{kind}"), format!("probability_with_{kind}")]);
    pooled.chain(by_kind).chain(CONTEXT.map(String::from)).collect()
}

/// A document's scored pairs, each with a *view*: the numbers by which the pair models describe it.
pub(crate) struct PairGraph {
    pub(super) scores: PairScores,
    /// In the order of the pairs in `scores`.
    views: Vec<f32>,
    view_width: usize,
    /// By mention: the other end, the position and the margin of each pair that it is in.
    neighbours: Vec<Vec<(u32, u32, f32)>>,
    pronouns: Vec<bool>,
}

impl PairGraph {
    pub fn new(prepared: &Prepared, scores: PairScores, views: Vec<f32>, view_width: usize) -> Self {
        let mut neighbours = vec![Vec::new(); scores.len()];
        for (anaphor, row) in scores.rows().enumerate() {
            for (pair, position) in row.iter().zip(scores.range(anaphor)) {
                neighbours[anaphor].push((pair.antecedent, position as u32, pair.margin));
                neighbours[pair.antecedent as usize].push((anaphor as u32, position as u32, pair.margin));
            }
        }
        let pronouns = prepared.mentions.iter().map(|mention| mention.kind == MentionType::Pronominal).collect();
        Self { scores, views, view_width, neighbours, pronouns }
    }

    /// The features of merging the clusters at the ends of a pair, in the order of [`feature_names`].
    pub(super) fn pool(&self, clustering: &Clustering, anaphor: usize, pair: Scored) -> Vec<f32> {
        let mut ends = [anaphor, pair.antecedent as usize];
        ends.sort_by_key(|&mention| clustering.size(mention));
        let [smaller, larger] = ends;

        let width = self.view_width;
        let (mut max, mut min, mut sum) = (vec![f32::MIN; width], vec![f32::MAX; width], vec![0.0; width]);
        let mut by_kind = [(0.0_f32, 0.0_f32); PAIR_KINDS.len()];
        for mention in clustering.sample(smaller) {
            let across = |&&(other, ..): &&(u32, u32, f32)| clustering.of(other as usize) == clustering.of(larger);
            for &(other, position, margin) in self.neighbours[mention].iter().filter(across) {
                let view = &self.views[position as usize * width..][..width];
                max.iter_mut().zip(view).for_each(|(max, value)| *max = max.max(*value));
                min.iter_mut().zip(view).for_each(|(min, value)| *min = min.min(*value));
                add_scaled(&mut sum, view, 1.0);
                let kind =
                    &mut by_kind[usize::from(self.pronouns[mention]) + usize::from(self.pronouns[other as usize])];
                *kind = (kind.0 + 1.0, kind.1 + sigmoid(margin));
            }
        }
        // The proposing pair is always among them.
        let pairs: f32 = by_kind.iter().map(|(count, _)| count).sum();

        let best_margin = |mention: usize| best(self.scores[mention].iter().copied()).map(|pair| pair.margin);
        let later = clustering.earliest(smaller).max(clustering.earliest(larger));
        let context: [f32; CONTEXT.len()] = [
            1.0,
            pair.margin,
            best_margin(anaphor).unwrap_or(pair.margin) - pair.margin,
            f32::from(clustering.earliest(anaphor) < anaphor),
            best_margin(later).map_or(0.0, sigmoid),
            (clustering.size(smaller) as f32).ln(),
            (clustering.size(larger).min(50) as f32).ln(),
            pairs.ln(),
            (self.scores.len().min(1_000) as f32 / 250.0).ln(),
        ];
        let mut features = [max, min].concat();
        features.extend(sum.iter().map(|sum| sum / pairs));
        features.extend(by_kind.iter().flat_map(|&(count, sum)| [count.min(1.0), sum / count.max(1.0)]));
        features.extend(context);
        features
    }
}
