//! A pretrained layer in 8-bit integers, which a processor with VNNI multiplies twice as fast as 16-bit ones.
//!
//! A few inputs of a pretrained transformer are far larger than all others, and would leave those only a few of a byte's
//! steps. So they have no say in the size of a row's step, and get a second byte.

use super::kernels::{Bytes, PANEL, Quads, byte_product, vectorised};
use super::math::{largest, nearest};
use super::{Matrix, padded};

/// One input in so many gets a second byte.
const OUTLIERS: usize = 16;
/// It is added to a second byte, which has no sign.
const HIGH_ZERO: i32 = 128;

pub(crate) struct ByteLinear {
    panels: Vec<Quads>,
    /// For each output, the worth of one step of its weights, and their sum in steps.
    units: Vec<f32>,
    totals: Vec<i32>,
    biases: Vec<f32>,
}

/// A matrix in bytes.
struct Quantised {
    low: Vec<u8>,
    high: Vec<u8>,
    /// For each row, the worth of one step, and the byte that stands for zero.
    scales: Vec<(f32, i32)>,
}

impl ByteLinear {
    /// `weights` has a row for each output. `None` unless it fills whole panels and steps.
    pub fn new(weights: &Matrix, biases: &[f32]) -> Option<Self> {
        let (depth, outputs) = (weights.width / 4, weights.height());
        if !weights.width.is_multiple_of(4) || outputs != padded(outputs) {
            return None;
        }
        let (panels, biases) = (vec![[[0; 4]; PANEL]; depth * outputs / PANEL], biases.to_vec());
        let mut layer = Self { panels, units: Vec::new(), totals: Vec::new(), biases };
        let mut rounded = vec![0_i8; weights.width];
        vectorised(
            #[inline(always)]
            || {
                for (output, row) in weights.rows().enumerate() {
                    let factor = f32::from(i8::MAX) / largest(row, row, |value, _| value.abs()).max(1e-12);
                    rounded.iter_mut().zip(row).for_each(|(rounded, value)| *rounded = nearest(value * factor) as i8);
                    let panel = layer.panels[output / PANEL * depth..].iter_mut();
                    panel.zip(rounded.as_chunks().0).for_each(|(quads, &quad)| quads[output % PANEL] = quad);
                    layer.units.push(factor.recip());
                    layer.totals.push(rounded.iter().map(|&weight| i32::from(weight)).sum());
                }
            },
        );
        Some(layer)
    }

    pub fn apply(&self, input: &Matrix) -> Matrix {
        let (depth, steps) = (input.width / 4, outlying_steps(input));
        let Quantised { low, high, scales } = quantise(input, &steps);
        let mut offsets = vec![0; self.units.len()];
        for (offsets, panel) in offsets.chunks_exact_mut(PANEL).zip(self.panels.chunks_exact(depth)) {
            for &step in &steps {
                let total = |quad: &[i8; 4]| quad.iter().map(|&weight| i32::from(weight)).sum::<i32>();
                offsets
                    .iter_mut()
                    .zip(&panel[step])
                    .for_each(|(offset, quad)| *offset += 256 * HIGH_ZERO * total(quad));
            }
        }
        let mut output = Matrix::zeros(input.height(), self.units.len());
        byte_product(
            Bytes { low: low.as_chunks().0, high: high.as_chunks().0, steps: &steps, depth },
            &self.panels,
            #[inline(always)]
            |row, first, sums: &[i32; PANEL]| {
                let ((unit, zero), columns) = (scales[row], first..first + PANEL);
                let (totals, offsets) = (&self.totals[columns.clone()], &offsets[columns.clone()]);
                let (units, biases) = (&self.units[columns.clone()], &self.biases[columns.clone()]);
                let mut cells = [0.0; PANEL];
                for at in 0..PANEL {
                    let sum = sums[at].wrapping_sub(zero.wrapping_mul(totals[at])).wrapping_sub(offsets[at]);
                    cells[at] = sum as f32 * units[at] * unit + biases[at];
                }
                output[row][columns].copy_from_slice(&cells);
            },
        );
        output
    }
}

/// The groups of four inputs that are largest over all rows.
fn outlying_steps(input: &Matrix) -> Vec<usize> {
    let mut squares = vec![0.0; input.width];
    vectorised(
        #[inline(always)]
        || {
            for row in input.rows() {
                squares.iter_mut().zip(row).for_each(|(sum, value)| *sum += value * value);
            }
        },
    );
    let sizes: Vec<f32> = squares.chunks_exact(4).map(|four| four.iter().copied().fold(0.0, f32::max)).collect();
    let mut steps = Vec::from_iter(0..sizes.len());
    steps.sort_by(|&a, &b| sizes[b].total_cmp(&sizes[a]));
    steps.truncate(sizes.len().div_ceil(OUTLIERS));
    steps
}

fn quantise(input: &Matrix, steps: &[usize]) -> Quantised {
    const REACH: f32 = 32_000.0;
    let mut is_plain = vec![1.0; input.width];
    steps.iter().for_each(|step| is_plain[4 * step..][..4].fill(0.0));
    let (low, high) = (vec![0; input.values.len()], Vec::with_capacity(4 * steps.len() * input.height()));
    let mut bytes = Quantised { low, high, scales: Vec::with_capacity(input.height()) };
    vectorised(
        #[inline(always)]
        || {
            for (low, row) in bytes.low.chunks_exact_mut(input.width).zip(input.rows()) {
                let outliers = || steps.iter().flat_map(|step| &row[4 * step..][..4]);
                let above = largest(row, &is_plain, |value, is_plain| value * is_plain);
                let below = largest(row, &is_plain, |value, is_plain| -value * is_plain);
                let furthest = outliers().fold(1e-12, |furthest, value| value.abs().max(furthest));
                // One step is left for the rounding of zero.
                let unit = ((above + below) / 254.0).max(furthest / REACH);
                let (factor, zero) = (unit.recip(), nearest(below / unit));
                low.iter_mut().zip(row).for_each(|(low, value)| *low = (nearest(value * factor) + zero) as u8);
                bytes.high.extend(outliers().map(|value| (((nearest(value * factor) + zero) >> 8) + HIGH_ZERO) as u8));
                bytes.scales.push((unit, zero));
            }
        },
    );
    bytes
}

#[cfg(test)]
mod tests {
    use super::super::math::inner;
    use super::*;

    #[test]
    fn outlying_inputs_cost_the_others_no_precision() {
        let matrix = |height: usize, width, pitch: f32| Matrix {
            width,
            values: (0..height * width).map(|at| (at as f32 * pitch).sin()).collect(),
        };
        let (mut weights, mut input) = (matrix(48, 128, 0.7), matrix(11, 128, 1.3));
        input.rows_mut().for_each(|row| (row[5], row[70]) = (60.0 * row[5], -45.0));
        // Rounding these weights is exact, so any error is that of the inputs.
        weights.rows_mut().for_each(|row| (row[5], row[70]) = (1.0, -1.0));
        let output = ByteLinear::new(&weights, &[0.5; 48]).unwrap().apply(&input);
        for (row, cells) in input.rows().zip(output.rows()) {
            for (weights, cell) in weights.rows().zip(cells) {
                assert!(
                    (cell - inner(row, weights) - 0.5).abs() < 0.15,
                    "{cell} against {}",
                    inner(row, weights) + 0.5
                );
            }
        }
    }
}
