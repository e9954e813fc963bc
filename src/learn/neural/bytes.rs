//! A product in 8-bit integers, which a processor multiplies twice as fast as 16-bit ones.
//!
//! Each [`Run`] of a row's inputs has a unit of its own, so a large input costs only its neighbours any precision. Both
//! factors are scaled so that no half of a run is longer than the root of 2¹⁵. Their product then fits in 16 bits.

use super::kernels::{Bytes, PANEL, RUN, Run, byte_product};
use super::math::{higher, nearest};
use super::{Matrix, padded};
use crate::parallel::vectorised;

/// The length of a half before rounding, which adds at most √32 / 2.
const LENGTH: f32 = 178.0;
const LARGEST: f32 = 126.9;

/// The right side of a product.
pub(crate) struct ByteWeights {
    panels: Vec<Run>,
    /// For each output, the worth of one step of its weights.
    units: Vec<f32>,
}

/// A layer of a pretrained transformer. A few of its inputs are far larger than all others, but much alike in all rows.
/// So the mean row is multiplied apart, with a second byte for each weight.
pub(crate) struct ByteLinear {
    weights: ByteWeights,
    remainders: ByteWeights,
    biases: Vec<f32>,
}

/// The left side of a product.
pub(crate) struct ByteRows {
    runs: Vec<[u8; RUN]>,
    units: Vec<f32>,
}

impl ByteLinear {
    /// `weights` has a row for each output. They fill whole runs and panels.
    pub fn new(mut weights: Matrix, biases: Vec<f32>) -> Self {
        Self { weights: ByteWeights::take(&mut weights), remainders: ByteWeights::take(&mut weights), biases }
    }

    pub fn apply(&self, input: &Matrix) -> Matrix {
        let centre = ByteRows::new(&input.mean(), &vec![0.0; input.width]);
        let rough = self.weights.times(&centre, &self.biases);
        let of_centre = self.remainders.times(&centre, &rough.values);
        self.weights.times(&ByteRows::new(&input.values, &centre.values()), &of_centre.values)
    }
}

impl ByteWeights {
    /// `weights` has a row for each output, in whole runs. It is left with what rounding has lost.
    pub fn take(weights: &mut Matrix) -> Self {
        assert!(weights.width.is_multiple_of(RUN));
        let (depth, outputs) = (weights.width / RUN, padded(weights.height()));
        let (mut panels, mut units) = (vec![Run::default(); depth * outputs / PANEL], vec![0.0; outputs]);
        let (mut sizes, mut steps) = (Sizes::new(depth), vec![0_i8; weights.width]);
        vectorised(
            #[inline(always)]
            || {
                for (output, row) in weights.rows_mut().enumerate() {
                    // Numbers without a sign are ordered as their bits are, and those vectorise.
                    let pair = row.as_chunks().0.iter().map(|[a, b]| (a + b).abs().to_bits()).fold(0, u32::max);
                    let unit = sizes.finest_units(row).fold(f32::from_bits(pair) / LARGEST, higher);
                    let (factor, column) = (unit.recip(), output % PANEL);
                    for (step, weight) in steps.iter_mut().zip(row) {
                        let rounded = nearest(*weight * factor);
                        (*step, *weight) = (rounded as i8, *weight - rounded as f32 * unit);
                    }
                    for (run, steps) in panels[output / PANEL * depth..].iter_mut().zip(steps.as_chunks::<RUN>().0) {
                        for (quads, quad) in run.quads.iter_mut().zip(steps.as_chunks().0) {
                            quads[column] = *quad;
                        }
                    }
                    units[output] = unit;
                }
                for Run { quads, totals } in &mut panels {
                    for quads in quads {
                        for (total, [a, b]) in
                            totals.as_flattened_mut().iter_mut().zip(quads.as_flattened().as_chunks().0)
                        {
                            *total -= i16::from(*a) + i16::from(*b);
                        }
                    }
                }
            },
        );
        Self { panels, units }
    }

    /// `biases` has a value for each output, in whole panels.
    pub fn times(&self, ByteRows { runs, units }: &ByteRows, biases: &[f32]) -> Matrix {
        let (width, depth) = (self.units.len(), self.panels.len() * PANEL / self.units.len());
        let (count, mut values) = (runs.len() / depth * width, Vec::new());
        // Filling it with zeros first would cost the encoder 3%.
        values.reserve_exact(count);
        let (cells, biases) = (values.spare_capacity_mut().as_chunks_mut::<PANEL>().0, biases.as_chunks::<PANEL>().0);
        let worths = self.units.as_chunks::<PANEL>().0;
        byte_product(
            Bytes { runs, units, depth },
            &self.panels,
            #[inline(always)]
            move |row, panel, mut sums: [f32; PANEL]| {
                for ((sum, worth), bias) in sums.iter_mut().zip(&worths[panel]).zip(&biases[panel]) {
                    *sum = *sum * worth + bias;
                }
                cells[row * worths.len() + panel].write_copy_of_slice(&sums);
            },
        );
        // SAFETY: the product has given every panel of every row.
        unsafe { values.set_len(count) };
        Matrix { width, values }
    }
}

impl ByteRows {
    /// Of each row less `centre`, which has whole runs.
    pub fn new(rows: &[f32], centre: &[f32]) -> Self {
        let depth = centre.len() / RUN;
        let (mut runs, mut units) = (vec![[0; RUN]; rows.len() / RUN], vec![0.0; rows.len() / RUN]);
        let (mut sizes, mut centred) = (Sizes::new(depth), centre.to_vec());
        vectorised(
            #[inline(always)]
            || {
                let targets = runs.chunks_exact_mut(depth).zip(units.chunks_exact_mut(depth));
                for (row, (runs, units)) in rows.chunks_exact(centre.len()).zip(targets) {
                    for ((centred, value), centre) in centred.iter_mut().zip(row).zip(centre) {
                        *centred = value - centre;
                    }
                    for (unit, finest) in units.iter_mut().zip(sizes.finest_units(&centred)) {
                        *unit = finest;
                    }
                    for (run, unit) in centred.as_chunks_mut::<RUN>().0.iter_mut().zip(units) {
                        let factor = unit.recip();
                        run.iter_mut().for_each(|value| *value *= factor);
                    }
                    for (byte, &steps) in runs.as_flattened_mut().iter_mut().zip(&centred) {
                        *byte = (nearest(steps) + 128) as u8;
                    }
                }
            },
        );
        Self { runs, units }
    }

    fn values(&self) -> Vec<f32> {
        let runs = self.runs.iter().zip(&self.units);
        runs.flat_map(|(run, unit)| run.map(|byte| (f32::from(byte) - 128.0) * unit)).collect()
    }
}

/// For each run of a row, the sum and the highest of its squares, in eight lanes. As two loops, both vectorise.
struct Sizes(Vec<[[f32; 8]; 2]>);

impl Sizes {
    fn new(runs: usize) -> Self {
        Self(vec![[[0.0; 8]; 2]; runs])
    }

    /// For each run, the least unit at which its values fit in bytes and its halves are short enough.
    #[inline(always)]
    fn finest_units(&mut self, row: &[f32]) -> impl Iterator<Item = f32> {
        for (lanes, run) in self.0.iter_mut().zip(row.as_chunks::<RUN>().0) {
            let (mut sums, mut tops) = ([0.0; 8], [1e-20; 8]);
            for eight in run.as_chunks::<8>().0 {
                for lane in 0..8 {
                    let square = eight[lane] * eight[lane];
                    (sums[lane], tops[lane]) = (sums[lane] + square, higher(tops[lane], square));
                }
            }
            // The compiler would else take eight runs at once, and shuffle all their values.
            *std::hint::black_box(lanes) = [sums, tops];
        }
        self.0.iter().map(
            #[inline(always)]
            |[sums, tops]| {
                let half = |at: usize| (sums[at] + sums[at + 4]) + (sums[at + 1] + sums[at + 5]);
                let top = |at: usize| higher(higher(tops[at], tops[at + 4]), higher(tops[at + 1], tops[at + 5]));
                let (longer, top) = (higher(half(0), half(2)), higher(top(0), top(2)));
                higher(longer * (LENGTH * LENGTH).recip(), top * (LARGEST * LARGEST).recip()).sqrt()
            },
        )
    }
}

#[cfg(test)]
mod tests {
    use super::super::math::inner;
    use super::*;

    fn matrix(height: usize, width: usize, value: impl Fn(usize) -> f32) -> Matrix {
        Matrix { width, values: (0..height * width).map(value).collect() }
    }

    fn assert_close(input: &Matrix, weights: &Matrix, tolerance: f32) {
        let output = ByteLinear::new(weights.clone(), vec![0.5; weights.height()]).apply(input);
        for (row, cells) in input.rows().zip(output.rows()) {
            for (weights, cell) in weights.rows().zip(cells) {
                let exact = inner(row, weights) + 0.5;
                assert!((cell - exact).abs() < tolerance, "{cell} against {exact}");
            }
        }
    }

    #[test]
    fn a_large_offset_in_all_rows_costs_little_precision() {
        let mut input = matrix(11, 128, |at| (at as f32 * 1.3).sin());
        input.rows_mut().for_each(|row| (row[5], row[70]) = (row[5] + 60.0, -45.0));
        assert_close(&input, &matrix(48, 128, |at| (at as f32 * 0.7).sin()), 0.4);
    }

    /// A sum that overflowed would be wrong by twice the exact one, and one that saturated by a third or more.
    #[test]
    fn no_sum_overflows_where_a_row_meets_itself() {
        for count in 1..=RUN {
            let signs = |at: usize| if at % (2 * RUN) < RUN { 1.0 } else { -1.0 };
            let rows = matrix(16, RUN, |at| if at % RUN < count { signs(at) } else { 0.0 });
            assert_close(&rows, &rows, 0.04 * count as f32);
        }
    }
}
