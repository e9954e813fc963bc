//! Adam with decoupled weight decay (Loshchilov and Hutter 2019).

use serde::{Deserialize, Serialize};

use super::{Gradient, Weights};
use crate::parallel::vectorised;

const MOMENTUM: f32 = 0.9;
const MEMORY: f32 = 0.98;
const WARM_UP: f32 = 0.02;

/// Adam without a schedule.
#[derive(Serialize, Deserialize)]
pub(crate) struct Moments {
    /// β₂.
    memory: f32,
    steps: usize,
    /// For each layer, the running means of its gradient and of that squared.
    means: Vec<[Vec<f32>; 2]>,
}

impl Moments {
    pub fn new(sizes: impl Iterator<Item = usize>, memory: f32) -> Self {
        Self { memory, steps: 0, means: sizes.map(|size| [(); 2].map(|()| vec![0.0; size])).collect() }
    }

    /// The factor of the next step that makes up for the means' start at zero.
    pub fn bias_correction(&self) -> f32 {
        let filled = |beta: f32| 1.0 - beta.powi(self.steps as i32 + 1);
        filled(self.memory).sqrt() / filled(MOMENTUM)
    }

    /// Takes each layer with its gradient.
    pub fn step<'a>(&mut self, layers: impl Iterator<Item = (&'a mut Vec<f32>, &'a Vec<f32>)>, rate: f32, decay: f32) {
        let memory = self.memory;
        for ((layer, gradient), [means, squares]) in layers.zip(&mut self.means) {
            let cells = layer.iter_mut().zip(gradient).zip(means.iter_mut().zip(squares));
            vectorised(
                #[inline(always)]
                || {
                    for ((weight, &derivative), (mean, square)) in cells {
                        // The small terms keep the moments of an idle weight from becoming subnormal.
                        *mean = MOMENTUM * *mean + (1.0 - MOMENTUM) * derivative + 1e-20;
                        *square = memory * *square + (1.0 - memory) * derivative * derivative + 1e-12;
                        *weight -= rate * (*mean / square.sqrt() + decay * *weight);
                    }
                },
            );
        }
        self.steps += 1;
    }
}

/// Its rate rises briefly and then falls to zero.
#[derive(Serialize, Deserialize)]
pub(crate) struct Adam {
    rate: f32,
    decay: f32,
    steps: usize,
    moments: Moments,
}

impl Adam {
    pub fn new(Weights { layers, .. }: &Weights, rate: f32, decay: f32, steps: usize) -> Self {
        Self { rate, decay, steps, moments: Moments::new(layers.iter().map(|layer| layer.values.len()), MEMORY) }
    }

    /// The share of the full rate that the next step has.
    pub fn pace(&self) -> f32 {
        let progress = (self.moments.steps as f32 + 0.5) / self.steps as f32;
        (progress / WARM_UP).min(1.0).min(1.5 * (1.0 - progress))
    }

    /// Moves the layers, and no embedding.
    pub fn step(&mut self, Weights { layers, .. }: &mut Weights, Gradient { layers: gradients, .. }: &Gradient) {
        let cells = layers.iter_mut().zip(gradients).map(|(layer, gradient)| (&mut layer.values, &gradient.values));
        self.moments.step(cells, self.rate * self.pace(), self.decay);
    }
}
