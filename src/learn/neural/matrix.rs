//! Dense matrices, row by row.

use std::ops::{Index, IndexMut, Range};

use rand::RngExt;
use rand_pcg::Pcg64Mcg;
use serde::{Deserialize, Serialize};

use super::Linear;
use super::kernels::{PANEL, Strided, add_float_product};
use crate::parallel::vectorised;

#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Matrix {
    pub width: usize,
    pub values: Vec<f32>,
}

/// The next width that the right side of a product may have.
pub(crate) const fn padded(width: usize) -> usize {
    width.next_multiple_of(PANEL)
}

#[inline]
pub(crate) fn add(sum: &mut [f32], other: &[f32]) {
    sum.iter_mut().zip(other).for_each(|(sum, other)| *sum += other);
}

impl Matrix {
    pub fn zeros(height: usize, width: usize) -> Self {
        Self { width, values: vec![0.0; height * width] }
    }

    /// A layer before training: a row of weights for each input (Glorot and Bengio 2010), then a row of biases.
    pub fn layer(inputs: usize, outputs: usize, random: &mut Pcg64Mcg) -> Self {
        let bound = (6.0 / (inputs + outputs) as f32).sqrt();
        let mut layer = Self::zeros(inputs + 1, outputs);
        layer.values[..inputs * outputs].fill_with(|| random.random_range(-bound..bound));
        layer
    }

    pub fn of_rows<'a>(width: usize, rows: impl IntoIterator<Item = &'a [f32]>) -> Self {
        let mut values = Vec::new();
        rows.into_iter().for_each(|row| values.extend_from_slice(row));
        Self { width, values }
    }

    pub fn height(&self) -> usize {
        self.values.len() / self.width
    }

    pub fn rows(&self) -> impl Iterator<Item = &[f32]> {
        self.values.chunks_exact(self.width)
    }

    pub fn rows_mut(&mut self) -> impl Iterator<Item = &mut [f32]> {
        self.values.chunks_exact_mut(self.width)
    }

    pub fn band(&self, rows: Range<usize>) -> &[f32] {
        &self.values[rows.start * self.width..rows.end * self.width]
    }

    pub fn band_mut(&mut self, rows: Range<usize>) -> &mut [f32] {
        &mut self.values[rows.start * self.width..rows.end * self.width]
    }

    /// A copy of some columns of some rows.
    pub fn select(&self, rows: &[usize], columns: Range<usize>) -> Self {
        let mut values = Vec::with_capacity(rows.len() * columns.len());
        rows.iter().for_each(|&row| values.extend_from_slice(&self[row][columns.clone()]));
        Self { width: columns.len(), values }
    }

    /// The mean row.
    pub fn mean(&self) -> Vec<f32> {
        let mut sums = vec![0.0; self.width];
        vectorised(
            #[inline(always)]
            || {
                for row in self.rows() {
                    add(&mut sums, row);
                }
            },
        );
        sums.iter().map(|sum| sum / self.height().max(1) as f32).collect()
    }

    pub fn scale_by(&mut self, factors: &[f32]) {
        self.values.iter_mut().zip(factors).for_each(|(value, factor)| *value *= factor);
    }

    /// The first rows as columns, padded with zeros.
    pub fn transposed(&self, rows: usize) -> Self {
        let mut transposed = Self::zeros(self.width, padded(rows));
        for (column, target) in transposed.rows_mut().enumerate() {
            target[..rows].iter_mut().zip(self.rows()).for_each(|(target, row)| *target = row[column]);
        }
        transposed
    }

    /// Adds the product of some rows, each `width` long, and this matrix. Columns beyond its height are padding.
    pub fn add_product_to(&self, rows: &[f32], width: usize, output: &mut [f32]) {
        add_float_product(Strided { values: rows, down: width, across: 1 }, &self.values, self.width, output);
    }

    pub fn times(&self, right: &Self) -> Self {
        let mut product = Self::zeros(self.height(), right.width);
        right.add_product_to(&self.values, self.width, &mut product.values);
        product
    }

    /// Adds the product of this matrix's transpose and `right`, as far as `output` has rows.
    pub fn add_transposed_product(&self, right: &Self, output: &mut [f32]) {
        let left = Strided { values: &self.values, down: 1, across: self.width };
        add_float_product(left, &right.values, right.width, output);
    }

    /// Adds to a layer's gradient, given the layer's input and the gradient of its output.
    pub fn add_gradient(&mut self, input: &Self, derivatives: &Self) {
        let (weights, biases) = self.values.split_at_mut(input.width * self.width);
        input.add_transposed_product(derivatives, weights);
        derivatives.rows().for_each(|row| add(biases, row));
    }
}

impl Linear for Matrix {
    fn outputs(&self) -> usize {
        self.width
    }

    fn add_to(&self, input: &[f32], output: &mut [f32]) {
        let (weights, biases) = self.values.split_at(self.values.len() - self.width);
        add_float_product(Strided { values: input, down: self.height() - 1, across: 1 }, weights, self.width, output);
        output.chunks_exact_mut(self.width).for_each(|row| add(row, biases));
    }
}

impl Index<usize> for Matrix {
    type Output = [f32];

    #[inline]
    fn index(&self, row: usize) -> &[f32] {
        &self.values[row * self.width..][..self.width]
    }
}

impl IndexMut<usize> for Matrix {
    #[inline]
    fn index_mut(&mut self, row: usize) -> &mut [f32] {
        &mut self.values[row * self.width..][..self.width]
    }
}
