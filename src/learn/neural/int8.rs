//! A finished layer: a byte for each weight, multiplied in integers.

use serde::{Deserialize, Serialize};

use super::kernels::{PANEL, Pairs, add_integer_product};
use super::math::nearest;
use super::{Linear, Matrix, add};
use crate::learn::bytes;
use crate::parallel::vectorised;

/// Inputs are rounded to so many steps for each unit, and cut off where 16 bits end.
const STEPS: f32 = 1024.0;
const LARGEST_INPUT: f32 = 31.0;

#[derive(Clone, Serialize, Deserialize)]
#[serde(try_from = "Stored", into = "Stored")]
pub(crate) struct Int8Linear {
    panels: Vec<Pairs>,
    /// For each output, the worth of one step of its weights times one step of the input.
    units: Vec<f32>,
    biases: Vec<f32>,
}

#[derive(Serialize, Deserialize)]
struct Stored {
    #[serde(with = "bytes")]
    weights: Vec<u8>,
    units: Vec<f32>,
    biases: Vec<f32>,
}

impl From<Int8Linear> for Stored {
    fn from(Int8Linear { panels, units, biases }: Int8Linear) -> Self {
        Self {
            weights: panels.as_flattened().as_flattened().iter().map(|&weight| weight as u8).collect(),
            units,
            biases,
        }
    }
}

impl TryFrom<Stored> for Int8Linear {
    type Error = &'static str;

    fn try_from(Stored { weights, units, biases }: Stored) -> Result<Self, Self::Error> {
        let width = units.len();
        let is_whole = width.is_multiple_of(PANEL) && biases.len() == width && weights.len().is_multiple_of(2 * width);
        if weights.is_empty() || !is_whole {
            return Err("a layer is not a whole matrix");
        }
        let pairs: Vec<[i16; 2]> =
            weights.as_chunks().0.iter().map(|pair: &[u8; 2]| pair.map(|byte| byte.cast_signed().into())).collect();
        Ok(Self { panels: pairs.as_chunks().0.to_vec(), units, biases })
    }
}

impl Int8Linear {
    /// The layer must have an even number of inputs.
    pub fn new(layer: &Matrix) -> Self {
        let inputs = layer.height() - 1;
        let largest = |column: usize| (0..inputs).map(|row| layer[row][column].abs()).fold(1e-6, f32::max);
        let units: Vec<f32> = (0..layer.width).map(|column| largest(column) / f32::from(i8::MAX)).collect();
        let mut panels = Vec::new();
        for first in (0..layer.width).step_by(PANEL) {
            let weight = |row: usize, column: usize| (layer[row][column] / units[column]).round() as i16;
            let pairs = |row| std::array::from_fn(|at| [weight(row, first + at), weight(row + 1, first + at)]);
            panels.extend((0..inputs).step_by(2).map(pairs));
        }
        Self { panels, units: units.iter().map(|unit| unit / STEPS).collect(), biases: layer[inputs].to_vec() }
    }

    /// Its numbers of inputs and outputs.
    pub fn shape(&self) -> (usize, usize) {
        (2 * PANEL * self.panels.len() / self.outputs(), self.outputs())
    }
}

impl Linear for Int8Linear {
    fn outputs(&self) -> usize {
        self.units.len()
    }

    fn add_to(&self, input: &[f32], output: &mut [f32]) {
        if output.is_empty() {
            return;
        }
        let mut rounded = vec![0_i16; input.len()];
        vectorised(
            #[inline(always)]
            || {
                for (rounded, value) in rounded.iter_mut().zip(input) {
                    *rounded = nearest(value.clamp(-LARGEST_INPUT, LARGEST_INPUT) * STEPS) as i16;
                }
                output.chunks_exact_mut(self.biases.len()).for_each(|row| add(row, &self.biases));
            },
        );
        add_integer_product(rounded.as_chunks().0, &self.panels, &self.units, output);
    }
}
