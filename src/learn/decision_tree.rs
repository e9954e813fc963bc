//! A two-class decision tree over binary features, grown and pruned in the manner of C4.5.

use serde::{Deserialize, Serialize};

use super::ragged::Ragged;

/// The fewest examples on either side of a split.
const MIN_LEAF: u32 = 5;
const MAX_DEPTH: usize = 60;
/// The normal deviate of C4.5's default pruning confidence, 25%.
const PRUNING_DEVIATE: f64 = 0.6745;

/// A tree whose questions are of type `Q`. Children come after their parent.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct DecisionTree<Q> {
    nodes: Vec<Node<Q>>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
struct Node<Q> {
    counts: Counts,
    split: Option<Split<Q>>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
struct Split<Q> {
    question: Q,
    /// The child for "no". The one for "yes" follows it.
    first_child: u32,
}

#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
struct Counts {
    all: u32,
    positive: u32,
}

impl Counts {
    fn add(&mut self, label: bool) {
        self.all += 1;
        self.positive += u32::from(label);
    }

    fn without(self, part: Self) -> Self {
        Self { all: self.all - part.all, positive: self.positive - part.positive }
    }

    /// With Laplace's correction, so that small leaves are not certain.
    fn log_odds(self) -> f32 {
        ((self.positive as f32 + 1.0) / (self.all.saturating_sub(self.positive) as f32 + 1.0)).ln()
    }

    /// The entropy of the labels, summed over the examples.
    fn information(self) -> f64 {
        let term = |count: u32| if count == 0 { 0.0 } else { f64::from(count) * f64::from(count).ln() };
        term(self.all) - term(self.positive) - term(self.all - self.positive)
    }

    /// The upper confidence bound on how many errors a leaf would make.
    fn pessimistic_errors(self) -> f64 {
        let n = f64::from(self.all.max(1));
        let rate = f64::from(self.positive.min(self.all - self.positive)) / n;
        let z2 = PRUNING_DEVIATE * PRUNING_DEVIATE;
        let spread = PRUNING_DEVIATE * (rate * (1.0 - rate) / n + z2 / (4.0 * n * n)).sqrt();
        n * (rate + z2 / (2.0 * n) + spread) / (1.0 + z2 / n)
    }
}

/// What a good split maximises.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Criterion {
    /// Information gain, which prefers large and even splits.
    Gain,
    /// The gain ratio among the splits of at least average gain, as in C4.5.
    GainRatio,
}

impl<Q: Clone> DecisionTree<Q> {
    /// Grows a tree. An example lists the positions in `questions` of those that it answers with yes.
    pub fn grow(questions: &[Q], examples: &Ragged<u32>, labels: &[bool], criterion: Criterion) -> Self {
        let mut nodes = vec![Node { counts: Counts::default(), split: None }];
        let mut pending = vec![(0, 0, (0..examples.len()).collect::<Vec<_>>())];
        while let Some((node, depth, members)) = pending.pop() {
            let mut counts = Counts::default();
            let mut by_question = vec![Counts::default(); questions.len()];
            for &member in &members {
                counts.add(labels[member]);
                examples[member].iter().for_each(|&question| by_question[question as usize].add(labels[member]));
            }
            nodes[node].counts = counts;
            let Some(best) = best_question(counts, &by_question, criterion).filter(|_| depth < MAX_DEPTH) else {
                continue;
            };
            let (yes, no) = members.into_iter().partition(|&member| examples[member].contains(&(best as u32)));
            nodes[node].split = Some(Split { question: questions[best].clone(), first_child: nodes.len() as u32 });
            for side in [no, yes] {
                pending.push((nodes.len(), depth + 1, side));
                nodes.push(Node { counts: Counts::default(), split: None });
            }
        }
        Self { nodes }
    }

    /// Makes a leaf of every subtree that is not expected to err less than a leaf would.
    pub fn pruned(mut self) -> Self {
        let mut errors = vec![0.0; self.nodes.len()];
        for (index, node) in self.nodes.iter_mut().enumerate().rev() {
            errors[index] = node.counts.pessimistic_errors();
            let Some(child) = node.split.as_ref().map(|split| split.first_child as usize) else { continue };
            let below = errors[child] + errors[child + 1];
            if below < errors[index] {
                errors[index] = below;
            } else {
                node.split = None;
            }
        }
        let mut kept = vec![self.nodes[0].clone()];
        let mut next = 0;
        while next < kept.len() {
            let new_place = kept.len() as u32;
            if let Some(split) = &mut kept[next].split {
                let child = std::mem::replace(&mut split.first_child, new_place) as usize;
                kept.extend_from_slice(&self.nodes[child..child + 2]);
            }
            next += 1;
        }
        Self { nodes: kept }
    }

    /// The log odds of the positive class for the example that gives these answers.
    #[inline]
    pub fn log_odds(&self, answer: impl Fn(&Q) -> bool) -> f32 {
        let mut node = &self.nodes[0];
        while let Some(split) = &node.split {
            node = self.child(split, answer(&split.question));
        }
        node.counts.log_odds()
    }

    /// Each question put to an example, its answer, and what that added to the log odds.
    pub fn steps(&self, answer: impl Fn(&Q) -> bool) -> Vec<(&Q, bool, f32)> {
        let (mut node, mut steps) = (&self.nodes[0], Vec::new());
        while let Some(split) = &node.split {
            let yes = answer(&split.question);
            let child = self.child(split, yes);
            steps.push((&split.question, yes, child.counts.log_odds() - node.counts.log_odds()));
            node = child;
        }
        steps
    }

    fn child(&self, split: &Split<Q>, yes: bool) -> &Node<Q> {
        &self.nodes[split.first_child as usize + usize::from(yes)]
    }

    /// The questions from the root down to each split, with the information that the split gained.
    pub fn paths(&self) -> Vec<(Vec<&Q>, f64)> {
        let mut paths = Vec::new();
        let mut pending = vec![(0, Vec::new())];
        while let Some((node, mut path)) = pending.pop() {
            let Node { counts, split: Some(split) } = &self.nodes[node] else { continue };
            path.push(&split.question);
            let children = [split.first_child as usize, split.first_child as usize + 1];
            let left: f64 = children.iter().map(|&child| self.nodes[child].counts.information()).sum();
            pending.extend(children.map(|child| (child, path.clone())));
            paths.push((path, counts.information() - left));
        }
        paths
    }

    pub fn questions(&self) -> impl Iterator<Item = &Q> {
        self.nodes.iter().filter_map(|node| node.split.as_ref().map(|split| &split.question))
    }

    /// Whether every descent ends at a leaf, which a stored tree has to prove.
    pub fn is_sound(&self) -> bool {
        let descends = |(index, node): (usize, &Node<Q>)| {
            node.split
                .as_ref()
                .is_none_or(|split| (index + 1..self.nodes.len() - 1).contains(&(split.first_child as usize)))
        };
        !self.nodes.is_empty() && self.nodes.iter().enumerate().all(descends)
    }
}

fn best_question(node: Counts, by_question: &[Counts], criterion: Criterion) -> Option<usize> {
    let before = node.information();
    let useful: Vec<(usize, f64)> = (by_question.iter().enumerate())
        .filter(|(_, yes)| yes.all >= MIN_LEAF && node.all - yes.all >= MIN_LEAF)
        .map(|(question, &yes)| (question, before - yes.information() - node.without(yes).information()))
        .filter(|&(_, gain)| gain > 1e-6)
        .collect();
    let average = useful.iter().map(|(_, gain)| gain).sum::<f64>() / useful.len() as f64;
    let merit = |&(question, gain): &(usize, f64)| match criterion {
        Criterion::Gain => gain,
        Criterion::GainRatio if gain < average - 1e-9 => 0.0,
        Criterion::GainRatio => gain / Counts { all: node.all, positive: by_question[question].all }.information(),
    };
    useful.iter().max_by(|a, b| merit(a).total_cmp(&merit(b)).then(b.0.cmp(&a.0))).map(|&(question, _)| question)
}
