//! A trained forest: complete binary trees in flat arrays, evaluated without branches.

use std::sync::OnceLock;
use std::sync::atomic::{AtomicUsize, Ordering};

use serde::{Deserialize, Serialize};

use super::VALUES;
use super::sliced::{self, BLOCK, Sliced};
use super::walk::Walked;
use crate::parallel;

/// Outputs are stored as multiples of this, which keeps files small.
const UNIT: f32 = 1.0 / 4096.0;
/// Fewer rows are quicker one by one than as a block.
const FEW_ROWS: usize = 24;
/// Rows that walk down a tree together, so that their memory loads overlap.
const LANES: usize = 4;

/// A test of one cell.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub(super) struct Split {
    pub column: u16,
    /// The set of values that go right. It is empty where the tree stops early.
    pub right: u64,
}

/// The nodes of a tree, level by level: the children of `n` are `2n + 1` and `2n + 2`.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct Tree {
    splits: Vec<Split>,
    /// What each node would output as a leaf. Those of inner nodes serve explanations.
    outputs: Vec<i16>,
}

impl Tree {
    pub fn new(splits: Vec<Split>, outputs: &[f32]) -> Self {
        Self { splits, outputs: outputs.iter().map(|output| (output / UNIT).round() as i16).collect() }
    }

    #[inline]
    fn child(&self, node: usize, row: &[u8]) -> usize {
        let split = self.splits[node];
        2 * node + 1 + (split.right >> (usize::from(row[usize::from(split.column)]) % VALUES) & 1) as usize
    }

    fn output(&self, node: usize) -> f32 {
        f32::from(self.outputs[node]) * UNIT
    }

    #[inline]
    fn add_outputs<const N: usize>(&self, depth: u8, rows: [&[u8]; N], scores: &mut [f32]) {
        let mut nodes = [0; N];
        for _ in 0..depth {
            for (node, row) in nodes.iter_mut().zip(rows) {
                *node = self.child(*node, row);
            }
        }
        for (score, node) in scores.iter_mut().zip(nodes) {
            *score += self.output(node);
        }
    }
}

/// A sum of trees.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Forest {
    width: usize,
    depth: u8,
    trees: Vec<Tree>,
    #[serde(skip)]
    sliced: OnceLock<Sliced>,
    #[serde(skip)]
    walked: OnceLock<Walked>,
}

impl Forest {
    pub(super) fn new(width: usize, depth: u8) -> Self {
        Self { width, depth, trees: Vec::new(), sliced: OnceLock::new(), walked: OnceLock::new() }
    }

    pub(super) fn push(&mut self, tree: Tree) {
        self.trees.push(tree);
        self.sliced.take();
        self.walked.take();
    }

    /// The forest whose score is the mean of the scores of one or more forests of one shape.
    pub fn mean(forests: &[Self]) -> Self {
        let mut mean = Self::new(forests[0].width, forests[0].depth);
        mean.trees.extend(forests.iter().flat_map(|forest| forest.trees.iter().cloned()));
        for output in mean.trees.iter_mut().flat_map(|tree| &mut tree.outputs) {
            *output = (f32::from(*output) / forests.len() as f32).round() as i16;
        }
        mean
    }

    /// The score of each row. The rows lie end to end.
    pub fn scores(&self, cells: &[u8]) -> Vec<f32> {
        let mut scores = vec![0.0; cells.len() / self.width];
        for (cells, scores) in cells.chunks(BLOCK * self.width).zip(scores.chunks_mut(BLOCK)) {
            let mut sums = [0; BLOCK];
            if scores.len() < FEW_ROWS {
                self.walked().add_up(cells, &mut sums, [0, 1]);
            } else {
                sums = self.sliced().sums(cells);
            }
            scores.iter_mut().zip(sums).for_each(|(score, sum)| *score = sum as f32 * UNIT);
        }
        scores
    }

    /// The same, on all threads if the job is long.
    pub fn scores_on_threads(&self, is_long: bool, cells: &[u8]) -> Vec<f32> {
        let blocks = Vec::from_iter(cells.chunks(BLOCK * self.width));
        parallel::map(is_long, blocks.len(), |block| self.scores(blocks[block])).concat()
    }

    /// The same for a few rows, on two threads. It pays only inside rayon's pool, whose threads then stay awake.
    pub fn scores_by_halves(&self, cells: &[u8]) -> Vec<f32> {
        const PARTS: usize = 16;
        // The second thread starts late, so both take parts until none is left, each from its own end of the forest.
        let taken = AtomicUsize::new(0);
        let half = |is_first: bool| {
            let mut sums = vec![0; cells.len() / self.width];
            for part in (0..PARTS).take_while(|_| taken.fetch_add(1, Ordering::Relaxed) < PARTS) {
                self.walked().add_up(cells, &mut sums, [if is_first { part } else { PARTS - 1 - part }, PARTS]);
            }
            sums
        };
        let (first, second) = rayon::join(|| half(true), || half(false));
        first.iter().zip(second).map(|(first, second)| (first + second) as f32 * UNIT).collect()
    }

    fn sliced(&self) -> &Sliced {
        self.sliced.get_or_init(|| {
            let trees = self.trees.iter().map(|tree| {
                (tree.splits.iter().map(|split| (split.column, split.right)), &tree.outputs[tree.splits.len()..])
            });
            Sliced::new(self.width, self.depth, trees)
        })
    }

    fn walked(&self) -> &Walked {
        let trees = self.trees.iter().map(|tree| (&tree.splits[..], &tree.outputs[tree.splits.len()..]));
        self.walked.get_or_init(|| Walked::new(self.width, self.depth, trees))
    }

    pub(super) fn add_last_tree(&self, cells: &[u8], scores: &mut [f32]) {
        if let Some(tree) = self.trees.last() {
            self.add_tree(tree, cells, scores);
        }
    }

    #[inline]
    fn add_tree(&self, tree: &Tree, cells: &[u8], scores: &mut [f32]) {
        let row = |index: usize| &cells[index * self.width..][..self.width];
        let together = scores.len() - scores.len() % LANES;
        for first in (0..together).step_by(LANES) {
            let rows = std::array::from_fn::<_, LANES, _>(|lane| row(first + lane));
            tree.add_outputs(self.depth, rows, &mut scores[first..]);
        }
        for index in together..scores.len() {
            tree.add_outputs(self.depth, [row(index)], &mut scores[index..]);
        }
    }

    /// By column, how far its tests moved a row's score on the way from the roots to the leaves.
    pub fn shares(&self, row: &[u8]) -> Vec<f32> {
        let mut shares = vec![0.0; self.width];
        for tree in &self.trees {
            let mut node = 0;
            for _ in 0..self.depth {
                let child = tree.child(node, row);
                shares[usize::from(tree.splits[node].column)] += tree.output(child) - tree.output(node);
                node = child;
            }
        }
        shares
    }

    /// Whether a forest from a file is whole, and made for rows of this width.
    pub fn check(&self, width: usize) -> Result<(), String> {
        if self.width != width || self.depth > sliced::MAX_DEPTH {
            return Err(format!("its trees are for {} features, where there are {width}", self.width));
        }
        let inner = (1 << self.depth) - 1;
        let whole = |tree: &Tree| {
            (tree.splits.len(), tree.outputs.len()) == (inner, 2 * inner + 1)
                && tree.splits.iter().all(|split| usize::from(split.column) < width)
        };
        if self.trees.iter().all(whole) { Ok(()) } else { Err("a tree is malformed".into()) }
    }
}
