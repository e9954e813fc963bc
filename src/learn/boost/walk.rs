//! A forest evaluated on one row at a time, for callers that have only a few.

use super::VALUES;
use super::forest::Split;
use crate::parallel::vectorised;

/// Trees that a row walks down together, so that their memory loads overlap.
const LANES: usize = 8;

/// The trees end to end. Empty ones fill the last group.
#[derive(Clone, Debug)]
pub(super) struct Walked {
    width: usize,
    depth: u8,
    /// By group of trees and by node, counted from 1, each tree's test.
    splits: Vec<[Split; LANES]>,
    /// By group and leaf, each tree's output.
    leaves: Vec<[i16; LANES]>,
}

impl Walked {
    /// Each tree is the tests of its inner nodes, level by level, and the outputs of its leaves.
    pub fn new<'a>(width: usize, depth: u8, trees: impl ExactSizeIterator<Item = (&'a [Split], &'a [i16])>) -> Self {
        let size = trees.len().div_ceil(LANES) << depth;
        let (mut splits, mut leaves) = (vec![[Split::default(); LANES]; size], vec![[0; LANES]; size]);
        for (tree, (tests, outputs)) in trees.enumerate() {
            assert!(tests.iter().all(|test| usize::from(test.column) < width));
            let (first, lane) = ((tree / LANES) << depth, tree % LANES);
            splits[first + 1..].iter_mut().zip(tests).for_each(|(node, &test)| node[lane] = test);
            leaves[first..].iter_mut().zip(outputs).for_each(|(leaf, &output)| leaf[lane] = output);
        }
        Self { width, depth, splits, leaves }
    }

    /// Adds each row's outputs in one of so many equal parts of the forest to its sum. The rows lie end to end.
    pub fn add_up(&self, cells: &[u8], sums: &mut [i32], part: [usize; 2]) {
        vectorised(
            #[inline(always)]
            || self.walk(cells, sums, part),
        );
    }

    #[inline(always)]
    fn walk(&self, cells: &[u8], sums: &mut [i32], [part, parts]: [usize; 2]) {
        let (size, groups) = (1 << self.depth, self.splits.len() >> self.depth);
        let own = groups * part / parts * size..groups * (part + 1) / parts * size;
        for (splits, leaves) in self.splits[own.clone()].chunks_exact(size).zip(self.leaves[own].chunks_exact(size)) {
            for (row, sum) in cells.chunks_exact(self.width).zip(&mut *sums) {
                let mut nodes = [1; LANES];
                for _ in 0..self.depth {
                    for (lane, node) in nodes.iter_mut().enumerate() {
                        // SAFETY: an inner node's number is below `size`, and `new` has checked the columns.
                        let (split, value) = unsafe {
                            let split = &splits.get_unchecked(*node)[lane];
                            (split, *row.get_unchecked(usize::from(split.column)))
                        };
                        *node = 2 * *node + (split.right >> (usize::from(value) % VALUES) & 1) as usize;
                    }
                }
                *sum += nodes.iter().enumerate().map(|(lane, node)| i32::from(leaves[node - size][lane])).sum::<i32>();
            }
        }
    }
}
