//! Gradient-boosted trees that choose at most one row from a list.
//!
//! A row is a vector of small integers. The rows of a list compete in a softmax with "none of
//! them", whose score is 0, so a list of one row is a logistic regression. A list may have several
//! correct rows: training raises their summed probability.

mod forest;
mod grow;
mod sliced;
mod walk;

use rand::RngExt;
use rand::seq::SliceRandom;
use rand_pcg::Pcg64;

pub(crate) use forest::Forest;
use grow::{Gradient, Sample};

/// A cell is below this, so that any split is one 64-bit set.
pub(crate) const VALUES: usize = 64;

/// How a column's values may be split.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Scale {
    /// At a threshold.
    Ordered,
    /// Into any two sets.
    Category,
}

/// Training examples.
#[derive(Clone, Debug, Default)]
pub(crate) struct Lists {
    cells: Vec<u8>,
    correct: Vec<bool>,
    lengths: Vec<u32>,
}

impl Lists {
    /// Adds a list: its rows end to end, and for each whether it is correct.
    pub fn push(&mut self, cells: &[u8], correct: impl IntoIterator<Item = bool>) {
        let before = self.correct.len();
        self.cells.extend_from_slice(cells);
        self.correct.extend(correct);
        self.lengths.push((self.correct.len() - before) as u32);
    }
}

/// The shape of the trees and the strength of their regularisation.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Settings {
    pub depth: u8,
    pub learning_rate: f32,
    /// Added to the hessian of every leaf.
    pub l2: f32,
    /// The least hessian on either side of a split.
    pub min_curvature: f32,
    /// The share of the columns that a tree may use.
    pub column_share: f32,
    /// A row whose gradient is smaller is sampled in proportion to it, and weighted up.
    pub sure_gradient: f32,
}

/// A forest in training.
pub(crate) struct Booster<'a> {
    settings: Settings,
    scales: &'a [Scale],
    /// Each batch of examples with the current scores of its rows.
    batches: Vec<(&'a Lists, Vec<f32>)>,
    forest: Forest,
    rng: Pcg64,
}

impl<'a> Booster<'a> {
    pub fn new(
        settings: Settings,
        scales: &'a [Scale],
        batches: impl IntoIterator<Item = &'a Lists>,
        rng: Pcg64,
    ) -> Self {
        let batches = batches.into_iter().map(|lists| (lists, vec![0.0; lists.correct.len()])).collect();
        Self { settings, scales, batches, forest: Forest::new(scales.len(), settings.depth), rng }
    }

    /// Adds trees and returns the forest so far.
    pub fn grow(&mut self, trees: usize) -> &Forest {
        for _ in 0..trees {
            let sample = self.sample();
            self.forest.push(grow::tree(&sample, self.scales, &self.settings));
            for (lists, scores) in &mut self.batches {
                self.forest.add_last_tree(&lists.cells, scores);
            }
        }
        &self.forest
    }

    pub fn into_forest(self) -> Forest {
        self.forest
    }

    /// Most rows are soon ranked beyond doubt, so a tree is fitted to a sample weighted by gradient.
    fn sample(&mut self) -> Sample {
        let width = self.scales.len();
        let mut columns: Vec<usize> = (0..width).collect();
        columns.shuffle(&mut self.rng);
        columns.truncate((width as f32 * self.settings.column_share).ceil() as usize);
        columns.sort_unstable();

        let mut sample = Sample::new(columns);
        let mut gradients = Vec::new();
        // Systematic sampling: a row is taken whenever the running sum of chances passes a whole number.
        let mut due: f32 = self.rng.random();
        for (lists, scores) in &self.batches {
            gradients.clear();
            let mut start = 0;
            for &length in &lists.lengths {
                let rows = start..start + length as usize;
                start = rows.end;
                push_gradients(&scores[rows.clone()], &lists.correct[rows], &mut gradients);
            }
            for (row, gradient) in lists.cells.chunks_exact(width).zip(&gradients) {
                let chance = ((gradient.gradient.abs() + gradient.hessian) / self.settings.sure_gradient).min(1.0);
                due += chance;
                if due >= 1.0 && chance > 0.0 {
                    due -= 1.0;
                    sample.push(
                        row,
                        Gradient { gradient: gradient.gradient / chance, hessian: gradient.hessian / chance },
                    );
                }
            }
        }
        sample
    }
}

/// Turns a list's scores into probabilities, and returns the probability of "none of them".
pub(crate) fn softmax(scores: &mut [f32]) -> f32 {
    super::dense::softmax(scores, 0.0)
}

/// The derivatives, by each score, of minus the log of the correct rows' summed probability.
fn push_gradients(scores: &[f32], correct: &[bool], gradients: &mut Vec<Gradient>) {
    let mut probabilities = smallvec::SmallVec::<[f32; 128]>::from_slice(scores);
    softmax(&mut probabilities);
    let rows = || probabilities.iter().copied().zip(correct.iter().copied());
    let correct_mass: f32 = rows().filter(|(_, correct)| *correct).map(|(probability, _)| probability).sum();
    gradients.extend(rows().map(|(probability, correct)| {
        let target = if correct { probability / correct_mass.max(f32::MIN_POSITIVE) } else { 0.0 };
        Gradient { gradient: probability - target, hessian: probability * (1.0 - probability) }
    }));
}
