//! A network's weights: their shapes, their values, and the bytes that they are stored as.

use std::ops::{Index, IndexMut};

use rand::RngExt;
use rand_pcg::Pcg64Mcg;
use serde::{Deserialize, Serialize};

use super::recurrent::GATES;
use super::{Matrix, padded};
use crate::learn::bytes;

/// Weights for each input, and biases.
#[derive(Clone, Copy)]
pub(crate) struct Layer(pub(super) usize);

/// A vector for each of some features.
#[derive(Clone, Copy)]
pub(crate) struct Embedding(pub(super) usize);

/// One direction of an LSTM.
#[derive(Clone, Copy)]
pub(crate) struct Lstm {
    pub input: Layer,
    pub recurrent: Layer,
}

/// The height and width of each layer and table of a network.
#[derive(Clone, Debug, Default)]
pub(crate) struct Plan {
    layers: Vec<(usize, usize)>,
    tables: Vec<(usize, usize)>,
    /// The tables that start as zeros.
    blank: Vec<usize>,
}

impl Plan {
    /// Its outputs are padded to a multiple of 16.
    pub fn layer(&mut self, inputs: usize, outputs: usize) -> Layer {
        self.layers.push((inputs.saturating_add(1), padded(outputs)));
        Layer(self.layers.len() - 1)
    }

    pub fn table(&mut self, rows: usize, width: usize) -> Embedding {
        self.tables.push((rows, width));
        Embedding(self.tables.len() - 1)
    }

    /// For features of which most never occur. Their rows stay zeros, and so take no room in a file.
    pub fn blank_table(&mut self, rows: usize, width: usize) -> Embedding {
        self.blank.push(self.tables.len());
        self.table(rows, width)
    }

    pub fn lstm(&mut self, inputs: usize, size: usize) -> Lstm {
        Lstm { input: self.layer(inputs, GATES * size), recurrent: self.layer(size, GATES * size) }
    }

    /// The weights before training.
    pub fn weights(&self, random: &mut Pcg64Mcg) -> Weights {
        let layers = self.layers.iter().map(|&(height, width)| Matrix::layer(height - 1, width, random)).collect();
        let mut tables = zeros(&self.tables);
        for (_, table) in tables.iter_mut().enumerate().filter(|(number, _)| !self.blank.contains(number)) {
            table.values.fill_with(|| random.random_range(-0.01..0.01));
        }
        Weights { layers, tables }
    }

    pub fn zeros(&self) -> Weights {
        Weights { layers: zeros(&self.layers), tables: zeros(&self.tables) }
    }

    pub fn check(&self, weights: &Weights) -> Result<(), String> {
        let shapes =
            |matrices: &[Matrix]| Vec::from_iter(matrices.iter().map(|matrix| (matrix.height(), matrix.width)));
        let fits = self.layers == shapes(&weights.layers) && self.tables == shapes(&weights.tables);
        if fits { Ok(()) } else { Err("the network's weights do not fit its shape".into()) }
    }
}

fn zeros(shapes: &[(usize, usize)]) -> Vec<Matrix> {
    shapes.iter().map(|&(height, width)| Matrix::zeros(height, width)).collect()
}

#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Weights {
    pub(super) layers: Vec<Matrix>,
    pub(super) tables: Vec<Matrix>,
}

impl Weights {
    /// How many embeddings it has.
    pub fn tables(&self) -> usize {
        self.tables.len()
    }
}

macro_rules! indexed_by {
    ($($key:ty: $list:ident,)*) => {$(
        impl Index<$key> for Weights {
            type Output = Matrix;

            fn index(&self, key: $key) -> &Matrix {
                &self.$list[key.0]
            }
        }

        impl IndexMut<$key> for Weights {
            fn index_mut(&mut self, key: $key) -> &mut Matrix {
                &mut self.$list[key.0]
            }
        }
    )*};
}

indexed_by! {
    Layer: layers,
    Embedding: tables,
}

/// Finished weights, which a file holds exactly in a byte each.
#[derive(Clone, Serialize, Deserialize)]
#[serde(try_from = "[Vec<Stored>; 2]", into = "[Vec<Stored>; 2]")]
pub(crate) struct Rounded {
    stored: [Vec<Stored>; 2],
    weights: Weights,
}

#[derive(Clone, Serialize, Deserialize)]
struct Stored {
    /// For each column, the worth of one step.
    units: Vec<f32>,
    #[serde(with = "bytes")]
    steps: Vec<u8>,
}

impl Stored {
    fn new(matrix: &Matrix) -> Self {
        let mut units = vec![f32::MIN_POSITIVE; matrix.width];
        for row in matrix.rows() {
            units.iter_mut().zip(row).for_each(|(unit, value)| *unit = unit.max(value.abs() / f32::from(i8::MAX)));
        }
        let cells = matrix.values.iter().zip(units.iter().cycle());
        Self { steps: cells.map(|(value, unit)| ((value / unit).round() as i8).cast_unsigned()).collect(), units }
    }

    fn matrix(&self) -> Matrix {
        let cells = self.steps.iter().zip(self.units.iter().cycle());
        let values = cells.map(|(step, unit)| f32::from(step.cast_signed()) * unit).collect();
        Matrix { width: self.units.len(), values }
    }
}

impl Rounded {
    pub fn new(weights: &Weights) -> Self {
        Self::of([&weights.layers, &weights.tables].map(|matrices| matrices.iter().map(Stored::new).collect()))
    }

    fn of(stored: [Vec<Stored>; 2]) -> Self {
        let [layers, tables] = stored.each_ref().map(|stored| stored.iter().map(Stored::matrix).collect());
        Self { stored, weights: Weights { layers, tables } }
    }
}

impl std::ops::Deref for Rounded {
    type Target = Weights;

    fn deref(&self) -> &Weights {
        &self.weights
    }
}

impl From<Rounded> for [Vec<Stored>; 2] {
    fn from(rounded: Rounded) -> Self {
        rounded.stored
    }
}

impl TryFrom<[Vec<Stored>; 2]> for Rounded {
    type Error = &'static str;

    fn try_from(stored: [Vec<Stored>; 2]) -> Result<Self, Self::Error> {
        let is_sound = |Stored { units, steps }: &Stored| {
            !units.is_empty() && steps.len().is_multiple_of(units.len()) && units.iter().all(|unit| unit.abs() < 1e3)
        };
        if stored.iter().flatten().all(is_sound) { Ok(Self::of(stored)) } else { Err("a matrix is not whole") }
    }
}
