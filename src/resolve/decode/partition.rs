//! Partitioning the graph of pairs by relaxation labelling (as in Sapena et al. 2010).

use super::{PairScores, best_first_labels};

const ROUNDS: usize = 30;
const MAX_LABELS: usize = 6;
/// How much of its belief a mention starts by giving to its best-first entity.
const HEAD_START: f32 = 0.5;
const CONVERGED: f32 = 1e-3;

/// The entities that a mention may join, each with its probability.
type Beliefs = Vec<(usize, f32)>;

/// By mention, the label of its entity.
pub(super) fn relax(scores: &PairScores) -> Vec<usize> {
    let mut beliefs = initial_beliefs(scores);
    for _ in 0..ROUNDS {
        let supports = supports(scores, &beliefs);
        let changes = beliefs.iter_mut().zip(supports).map(|(belief, support)| update(belief, &support));
        if changes.fold(0.0, f32::max) < CONVERGED {
            break;
        }
    }
    let strongest = |belief: Beliefs| belief.into_iter().reduce(|a, b| if b.1 > a.1 { b } else { a });
    beliefs.into_iter().filter_map(strongest).map(|(label, _)| label).collect()
}

/// A mention may keep its best-first entity, start its own, or join that of any antecedent judged coreferent.
fn initial_beliefs(scores: &PairScores) -> Vec<Beliefs> {
    let start = best_first_labels(scores);
    let of_mention = |(mention, row): (usize, &[super::Scored])| {
        let others = row.iter().filter(|pair| pair.is_positive()).map(|pair| start[pair.antecedent()]);
        let mut labels = vec![start[mention]];
        for label in std::iter::once(mention).chain(others) {
            if labels.len() < MAX_LABELS && !labels.contains(&label) {
                labels.push(label);
            }
        }
        let share = (1.0 - HEAD_START) / labels.len() as f32;
        let mut belief: Beliefs = labels.into_iter().map(|label| (label, share)).collect();
        belief[0].1 += HEAD_START;
        belief
    };
    scores.rows().enumerate().map(of_mention).collect()
}

/// For each mention and label, the affinities to its neighbours, weighted by their belief in that label.
fn supports(scores: &PairScores, beliefs: &[Beliefs]) -> Vec<[f32; MAX_LABELS]> {
    let mut supports = vec![[0.0; MAX_LABELS]; beliefs.len()];
    for (anaphor, row) in scores.rows().enumerate() {
        for pair in row {
            for (own, &(label, own_belief)) in beliefs[anaphor].iter().enumerate() {
                let theirs = &beliefs[pair.antecedent()];
                if let Some(other) = theirs.iter().position(|&(known, _)| known == label) {
                    supports[anaphor][own] += pair.affinity() * theirs[other].1;
                    supports[pair.antecedent()][other] += pair.affinity() * own_belief;
                }
            }
        }
    }
    supports
}

/// Shifts belief towards the supported labels, and returns the largest shift.
fn update(belief: &mut Beliefs, support: &[f32]) -> f32 {
    let raised = |probability: f32, support: f32| probability * (1.0 + support / (1.0 + support.abs()));
    let total: f32 = belief.iter().zip(support).map(|(&(_, probability), &support)| raised(probability, support)).sum();
    let mut largest = 0.0_f32;
    for ((_, probability), &support) in belief.iter_mut().zip(support) {
        let next = raised(*probability, support) / total;
        largest = largest.max((next - *probability).abs());
        *probability = next;
    }
    largest
}
