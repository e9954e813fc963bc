//! deep-coref's feed-forward network, with three hidden layers.
//!
//! The first layer is linear in the two mentions and in the pair's features. So each mention is
//! projected once, and a pair's first layer is a sum of rows.

use candle_core::{Device, Result, Tensor};
use rand::RngExt;
use rand_pcg::Pcg64;
use serde::{Deserialize, Serialize};

use super::features::Role;
use super::sum_rows::sum_rows;
use super::words::SLOT_NAMES;
use crate::learn::ragged::Ragged;
use crate::pretrained::vectors::WIDTH;

pub(super) const INPUT: usize = SLOT_NAMES.len() * WIDTH;
const FIRST: usize = 64;
const SECOND: usize = 32;
/// The width of the last hidden layer, which represents a pair.
pub(super) const THIRD: usize = 16;
const PARAMETERS: usize = 7;
/// Adam moves all parameters at one pace. This lets the features' rows, of which a choice has few, move faster.
const FEATURE_SCALE: f64 = 3.0;

/// The parameters' values, as stored.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Parameters([Vec<f32>; PARAMETERS]);

/// The shape of each parameter, and the spread of its initial values.
fn layout(feature_rows: usize) -> [((usize, usize), f32); PARAMETERS] {
    let for_relu = |inputs: usize| (2.0 / inputs as f32).sqrt();
    [
        ((INPUT, Role::ALL.len() * FIRST), 0.3 * for_relu(INPUT)),
        ((feature_rows, FIRST), 0.05),
        ((FIRST, SECOND), for_relu(FIRST)),
        ((1, SECOND), 0.0),
        ((SECOND, THIRD), for_relu(SECOND)),
        ((1, THIRD), 0.0),
        ((THIRD, 1), for_relu(THIRD)),
    ]
}

impl Parameters {
    /// Drawn here, because candle's own generator cannot be seeded on a CPU.
    pub fn random(feature_rows: usize, rng: &mut Pcg64) -> Self {
        Self(layout(feature_rows).map(|((rows, columns), spread)| {
            (0..rows * columns).map(|_| (2.0 * rng.random::<f32>() - 1.0) * spread * 3.0_f32.sqrt()).collect()
        }))
    }

    pub fn fit(&self, feature_rows: usize) -> bool {
        let fits = |(values, ((rows, columns), _)): (&Vec<f32>, ((usize, usize), f32))| {
            values.len() == rows * columns && values.iter().all(|value| value.is_finite())
        };
        self.0.iter().zip(layout(feature_rows)).all(fits)
    }

    pub fn tensors(&self, feature_rows: usize) -> Result<Vec<Tensor>> {
        let tensor =
            |(values, (shape, _)): (&Vec<f32>, ((usize, usize), f32))| Tensor::from_slice(values, shape, &Device::Cpu);
        self.0.iter().zip(layout(feature_rows)).map(tensor).collect()
    }

    pub fn of(tensors: &[Tensor]) -> Result<Self> {
        let mut values: [Vec<f32>; PARAMETERS] = Default::default();
        for (values, tensor) in values.iter_mut().zip(tensors) {
            *values = tensor.flatten_all()?.to_vec1()?;
        }
        Ok(Self(values))
    }
}

pub(super) struct Network {
    words: Tensor,
    features: Tensor,
    layers: [(Tensor, Tensor); 2],
    output: Tensor,
}

impl Network {
    /// From tensors in the order of [`Parameters::tensors`].
    pub fn new(tensors: &[Tensor]) -> Result<Self> {
        let [words, features, second, second_bias, third, third_bias, output] =
            std::array::from_fn(|i| tensors[i].clone());
        let features = (features * FEATURE_SCALE)?;
        Ok(Self { words, features, layers: [(second, second_bias), (third, third_bias)], output })
    }

    /// The rows that first layers are sums of: the features', then one for each mention and role.
    /// `words` has [`INPUT`] values for each mention, and `features` a bag for each mention and role.
    pub fn table(&self, words: Vec<f32>, features: Ragged<u32>) -> Result<Tensor> {
        let mentions = words.len() / INPUT;
        let projected = Tensor::from_vec(words, (mentions, INPUT), &Device::Cpu)?.matmul(&self.words)?;
        let by_role = (projected.reshape((features.len(), FIRST))? + sum_rows(&self.features, features)?)?;
        Tensor::cat(&[&self.features, &by_role], 0)
    }

    /// For each bag of the table's rows, the last hidden layer and the score.
    pub fn forward(&self, table: &Tensor, bags: Ragged<u32>) -> Result<(Tensor, Tensor)> {
        let mut hidden = sum_rows(table, bags)?.relu()?;
        for (weights, bias) in &self.layers {
            hidden = hidden.matmul(weights)?.broadcast_add(bias)?.relu()?;
        }
        let scores = hidden.matmul(&self.output)?.flatten_all()?;
        Ok((hidden, scores))
    }
}
