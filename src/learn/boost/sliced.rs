//! A forest evaluated on hundreds of rows at once, with one bit for each row.
//!
//! Each distinct test is worked out once for a block of rows. A tree then splits sets of rows with a few bitwise
//! operations a node, where a row by itself would wait for memory at every level.

use std::array::from_fn;
use std::collections::BTreeMap;

use super::VALUES;
use crate::parallel::vectorised;

/// The rows of a block.
pub(super) const BLOCK: usize = 8 * BYTES;
/// A leaf's number has to fit in a byte.
pub(super) const MAX_DEPTH: u8 = 8;
const BYTES: usize = 32;
/// So many trees' outputs are added to a row's score in one go.
const TOGETHER: usize = 4;

/// A set of a block's rows. Row `r` is bit `r / BYTES` of byte `r % BYTES`.
#[derive(Clone, Copy, Default)]
#[repr(align(32))]
struct Rows([u64; BYTES / 8]);

impl Rows {
    #[inline(always)]
    fn with(self, other: Self, operation: impl Fn(u64, u64) -> u64) -> Self {
        let (Self([a, b, c, d]), Self([e, f, g, h])) = (self, other);
        Self([operation(a, e), operation(b, f), operation(c, g), operation(d, h)])
    }
}

#[derive(Clone, Debug)]
pub(super) struct Sliced {
    width: usize,
    depth: usize,
    /// The distinct tests, sorted: a column, and the values that go right.
    tests: Vec<(u16, u64)>,
    /// By tree and inner node, its place in `tests`.
    nodes: Vec<u32>,
    /// By tree, the outputs of its leaves.
    leaves: Vec<[i16; 1 << MAX_DEPTH]>,
}

impl Sliced {
    /// Each tree is the tests of its inner nodes, level by level, and the outputs of its leaves.
    pub fn new<'a, T: Iterator<Item = (u16, u64)>>(
        width: usize,
        depth: u8,
        trees: impl Iterator<Item = (T, &'a [i16])>,
    ) -> Self {
        let (mut asked, mut leaves) = (Vec::new(), Vec::new());
        for (tests, outputs) in trees {
            asked.extend(tests.map(|(column, right)| (if right == 0 { 0 } else { column }, right)));
            leaves.push(from_fn(|leaf| outputs.get(leaf).copied().unwrap_or_default()));
        }
        let mut places: BTreeMap<(u16, u64), u32> = asked.iter().map(|&test| (test, 0)).collect();
        places.values_mut().zip(0..).for_each(|(place, next)| *place = next);
        let nodes = asked.iter().map(|test| places[test]).collect();
        Self { width, depth: depth.into(), tests: places.into_keys().collect(), nodes, leaves }
    }

    /// The summed outputs for a block, whose rows lie end to end.
    pub fn sums(&self, cells: &[u8]) -> [i32; BLOCK] {
        vectorised(
            #[inline(always)]
            || self.add_up(cells),
        )
    }

    #[inline(always)]
    fn add_up(&self, cells: &[u8]) -> [i32; BLOCK] {
        let (passed, rows) = (self.passed(cells), cells.len() / self.width);
        let (inner, mut sums) = ((1 << self.depth) - 1, [0; BLOCK]);
        let mut sets = vec![Rows([u64::MAX; BYTES / 8]); 2 * inner + 1];
        let mut reached = [[0; BLOCK]; TOGETHER];
        for (group, leaves) in self.leaves.chunks(TOGETHER).enumerate() {
            for (tree, reached) in reached.iter_mut().enumerate().take(leaves.len()) {
                self.descend(&self.nodes[(group * TOGETHER + tree) * inner..][..inner], &passed, &mut sets, reached);
            }
            let leaves: [_; TOGETHER] = from_fn(|tree| leaves.get(tree).unwrap_or(&[0; 1 << MAX_DEPTH]));
            for (row, sum) in sums[..rows].iter_mut().enumerate() {
                let output = |tree: usize| i32::from(leaves[tree][usize::from(reached[tree][row])]);
                *sum += output(0) + output(1) + output(2) + output(3);
            }
        }
        sums
    }

    /// By test, the rows that go right.
    #[inline(always)]
    fn passed(&self, cells: &[u8]) -> Vec<Rows> {
        let mut passed = Vec::with_capacity(self.tests.len());
        for tests in self.tests.chunk_by(|a, b| a.0 == b.0) {
            let (column, mut with_value) = (usize::from(tests[0].0), [[0_u8; BYTES]; VALUES]);
            for (bit, rows) in cells.chunks(BYTES * self.width).enumerate() {
                for (byte, row) in (0..BYTES).zip(rows.chunks_exact(self.width)) {
                    with_value[usize::from(row[column]) % VALUES][byte] |= 1 << bit;
                }
            }
            let (mut at_least, mut sum) = ([Rows::default(); VALUES], Rows::default());
            for (at_least, bytes) in at_least.iter_mut().zip(&with_value).rev() {
                let word = |at: usize| u64::from_le_bytes(bytes.as_chunks().0[at]);
                sum = sum.with(Rows([word(0), word(1), word(2), word(3)]), |a, b| a | b);
                *at_least = sum;
            }
            // A set of values changes sides at the start and after the end of each of its runs.
            for &(_, right) in tests {
                let (mut changes, mut rows) = (right ^ (right << 1), Rows::default());
                while changes != 0 {
                    rows = rows.with(at_least[changes.trailing_zeros() as usize], |a, b| a ^ b);
                    changes &= changes - 1;
                }
                passed.push(rows);
            }
        }
        passed
    }

    /// Finds each row's leaf. `sets` is by node, the rows that reach it; all reach the root.
    #[inline(always)]
    fn descend(&self, nodes: &[u32], passed: &[Rows], sets: &mut [Rows], reached: &mut [u8; BLOCK]) {
        // By bit of a leaf's number, the rows that have it.
        let mut bits = [Rows::default(); 8];
        for level in 0..self.depth {
            let first = (1 << level) - 1;
            let ((parents, children), mut went_right) = (sets[first..].split_at_mut(first + 1), Rows::default());
            for ((&rows, &test), children) in parents.iter().zip(&nodes[first..]).zip(children.as_chunks_mut().0) {
                let right = rows.with(passed[test as usize], |a, b| a & b);
                went_right = went_right.with(right, |a, b| a | b);
                *children = [rows.with(right, |a, b| a ^ b), right];
            }
            bits[self.depth - 1 - level] = went_right;
        }
        // Transposing the eight bytes at each position, as 8 × 8 bits, gives a byte for each row.
        for (step, mask) in [(4, 0x0f0f_0f0f_0f0f_0f0f), (2, 0x3333_3333_3333_3333), (1, 0x5555_5555_5555_5555)] {
            for pair in 0..4 {
                let low = pair / step * 2 * step + pair % step;
                let swapped = bits[low].with(bits[low + step], |a, b| ((a >> step) ^ b) & mask);
                bits[low] = bits[low].with(swapped, |a, b| a ^ (b << step));
                bits[low + step] = bits[low + step].with(swapped, |a, b| a ^ b);
            }
        }
        for (at, bytes) in reached.as_chunks_mut().0.iter_mut().enumerate() {
            *bytes = bits[at / 4].0[at % 4].to_le_bytes();
        }
    }
}
