//! A learnt vector for each frequent feature. An input is the sum of its features' vectors.

use std::collections::BTreeMap;

use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};

use super::weights::{Key, short};
use crate::learn::bytes;
use crate::learn::neural::{Matrix, add};

/// The smallest difference between finished values. A coarser one compresses better.
const RESOLUTION: f32 = 1.0 / 24.0;

#[derive(Serialize, Deserialize)]
pub(super) struct Embeddings {
    rows: FxHashMap<u32, u32>,
    #[serde(with = "bytes")]
    values: Vec<u8>,
}

impl Embeddings {
    pub fn has_width(&self, width: usize) -> bool {
        self.rows.values().all(|&row| (row as usize + 1).saturating_mul(width) <= self.values.len())
    }

    #[inline(always)]
    pub fn add_to(&self, features: &[Key], sum: &mut [f32]) {
        for &row in features.iter().filter_map(|&feature| self.rows.get(&short(feature))) {
            let values = &self.values[row as usize * sum.len()..][..sum.len()];
            sum.iter_mut().zip(values).for_each(|(sum, value)| *sum += f32::from(value.cast_signed()) * RESOLUTION);
        }
    }
}

/// Learns by AdaGrad with one rate for each row, so that rare features learn in few steps.
pub(super) struct EmbeddingLearner {
    rows: FxHashMap<u32, u32>,
    table: Matrix,
    squares: Vec<f32>,
}

impl EmbeddingLearner {
    /// Gives a row to each feature that comes at least `minimum` times.
    pub fn new(features: impl Iterator<Item = Key>, minimum: u32, width: usize) -> Self {
        let mut counts: FxHashMap<u32, u32> = FxHashMap::default();
        features.for_each(|feature| *counts.entry(short(feature)).or_default() += 1);
        let frequent: BTreeMap<u32, u32> = counts.into_iter().filter(|&(_, count)| count >= minimum).collect();
        let rows: FxHashMap<u32, u32> = frequent.into_keys().zip(0..).collect();
        Self { table: Matrix::zeros(rows.len(), width), squares: vec![1e-3; rows.len()], rows }
    }

    pub fn row(&self, feature: Key) -> Option<usize> {
        self.rows.get(&short(feature)).map(|&row| row as usize)
    }

    pub fn add_to(&self, rows: &[usize], sum: &mut [f32]) {
        rows.iter().for_each(|&row| add(sum, &self.table[row]));
    }

    /// Moves the rows against the gradient of their sum.
    pub fn learn(&mut self, rows: &[usize], derivatives: &[f32], rate: f32) {
        let square =
            derivatives.iter().map(|derivative| derivative * derivative).sum::<f32>() / derivatives.len() as f32;
        for &row in rows {
            self.squares[row] += square;
            let step = rate / self.squares[row].sqrt();
            self.table[row].iter_mut().zip(derivatives).for_each(|(value, derivative)| *value -= step * derivative);
        }
    }

    pub fn finish(&self) -> Embeddings {
        let values = self.table.values.iter().map(|value| ((value / RESOLUTION).round() as i8).cast_unsigned());
        Embeddings { rows: self.rows.clone(), values: values.collect() }
    }
}
