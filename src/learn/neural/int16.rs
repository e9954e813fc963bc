//! A pretrained layer in 16-bit integers, which a processor multiplies twice as fast as floats.
//!
//! Each row of the input and each output's weights are scaled to a length of 2¹⁵. So no product can overflow 32 bits,
//! and a few large values, which pretrained transformers have, cost the others little precision.

use super::kernels::{PANEL, Pairs, add_integer_product};
use super::math::{inner, nearest};
use super::{Matrix, padded};
use crate::parallel::vectorised;

pub(crate) struct Int16Linear {
    panels: Vec<Pairs>,
    /// For each output, the worth of one step of its weights.
    units: Vec<f32>,
    biases: Vec<f32>,
}

impl Int16Linear {
    /// `weights` has a row for each output, of even length.
    pub fn new(weights: &Matrix, biases: Vec<f32>) -> Self {
        let (rounded, mut units) = round(weights);
        let (depth, width) = (weights.width / 2, padded(weights.height()));
        let mut panels = vec![[[0; 2]; PANEL]; depth * width / PANEL];
        for (output, row) in rounded.as_chunks().0.chunks_exact(depth).enumerate() {
            let panel = &mut panels[output / PANEL * depth..];
            panel.iter_mut().zip(row).for_each(|(pairs, &pair)| pairs[output % PANEL] = pair);
        }
        units.resize(width, 0.0);
        Self { panels, units, biases }
    }

    pub fn apply(&self, input: &Matrix) -> Matrix {
        let (rounded, units) = round(input);
        let mut output = Matrix::zeros(input.height(), self.units.len());
        add_integer_product(rounded.as_chunks().0, &self.panels, &self.units, &mut output.values);
        for (row, unit) in output.rows_mut().zip(units) {
            row.iter_mut().zip(&self.biases).for_each(|(value, bias)| *value = *value * unit + bias);
        }
        if output.width == self.biases.len() {
            return output;
        }
        Matrix::of_rows(self.biases.len(), output.rows().map(|row| &row[..self.biases.len()]))
    }
}

/// The cells as integers, and for each row the worth of one step.
fn round(matrix: &Matrix) -> (Vec<i16>, Vec<f32>) {
    const LENGTH: f32 = 32_760.0;
    let (mut rounded, mut units) = (vec![0; matrix.values.len()], Vec::with_capacity(matrix.height()));
    vectorised(
        #[inline(always)]
        || {
            for (rounded, row) in rounded.chunks_exact_mut(matrix.width).zip(matrix.rows()) {
                let factor = LENGTH / inner(row, row).sqrt().max(1e-12);
                for (rounded, value) in rounded.iter_mut().zip(row) {
                    *rounded = nearest(value * factor) as i16;
                }
                units.push(factor.recip());
            }
        },
    );
    (rounded, units)
}
