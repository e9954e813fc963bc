//! A beam search of the Bell tree (Luo et al. 2004).

use std::collections::VecDeque;

use super::PairScores;

const BEAM: usize = 16;
/// A decision is final after this many further mentions, which keeps a hypothesis small.
const HORIZON: usize = 32;
/// A less probable pair is not worth a branch.
const MIN_PROBABILITY: f32 = 0.05;

/// A node of the tree: an entity for each mention so far.
#[derive(Clone, Default)]
struct Hypothesis {
    /// The labels of the mentions after the settled ones.
    recent: VecDeque<usize>,
    log_probability: f64,
}

/// By mention, the label of its entity.
pub(super) fn search(scores: &PairScores) -> Vec<usize> {
    let mut settled = Vec::with_capacity(scores.len());
    let mut beam = vec![Hypothesis::default()];
    for anaphor in 0..scores.len() {
        beam = extend(&beam, &settled, scores, anaphor);
        if beam[0].recent.len() > HORIZON {
            let label = beam[0].recent[0];
            beam.retain_mut(|hypothesis| hypothesis.recent.pop_front() == Some(label));
            settled.push(label);
        }
    }
    settled.extend(&beam[0].recent);
    settled
}

/// The best children of the beam's nodes, best first.
fn extend(beam: &[Hypothesis], settled: &[usize], scores: &PairScores, anaphor: usize) -> Vec<Hypothesis> {
    let pairs = scores[anaphor].iter().map(|pair| (pair.antecedent(), pair.probability()));
    let pairs: Vec<_> = pairs.filter(|&(_, probability)| probability >= MIN_PROBABILITY).collect();
    let start = 1.0 - pairs.iter().map(|&(_, probability)| probability).fold(0.0, f32::max);

    let mut children = Vec::new();
    for parent in beam {
        // An entity is as probable as its most probable mention.
        let mut choices = vec![(anaphor, start)];
        for &(antecedent, probability) in &pairs {
            let label = settled.get(antecedent).copied().unwrap_or_else(|| parent.recent[antecedent - settled.len()]);
            match choices.iter_mut().find(|(known, _)| *known == label) {
                Some((_, highest)) => *highest = highest.max(probability),
                None => choices.push((label, probability)),
            }
        }
        // Normalising is what makes history matter: a path pays for leaving rival entities apart.
        let total: f32 = choices.iter().map(|(_, probability)| probability).sum();
        let score = |probability: f32| parent.log_probability + f64::from(probability / total).ln();
        children.extend(choices.into_iter().map(|(label, probability)| (score(probability), parent, label)));
    }
    children.sort_by(|a, b| b.0.total_cmp(&a.0));
    let child = |(log_probability, parent, label): (f64, &Hypothesis, usize)| {
        let mut recent = parent.recent.clone();
        recent.push_back(label);
        Hypothesis { recent, log_probability }
    };
    children.into_iter().take(BEAM).map(child).collect()
}
