//! Adam with decoupled weight decay (Loshchilov and Hutter 2019). Its rate rises briefly and then falls to zero.

use serde::{Deserialize, Serialize};

use super::{Matrix, vectorised};

const MOMENTUM: f32 = 0.9;
const MEMORY: f32 = 0.98;
const WARM_UP: f32 = 0.02;

#[derive(Serialize, Deserialize)]
pub(crate) struct Adam {
    rate: f32,
    decay: f32,
    steps: usize,
    done: usize,
    /// For each layer, the running means of its gradient and of that squared.
    moments: Vec<[Vec<f32>; 2]>,
}

impl Adam {
    pub fn new(layers: &[Matrix], rate: f32, decay: f32, steps: usize) -> Self {
        let moments = layers.iter().map(|layer| [(); 2].map(|()| vec![0.0; layer.values.len()])).collect();
        Self { rate, decay, steps, done: 0, moments }
    }

    /// The share of the full rate that the next step has.
    pub fn pace(&self) -> f32 {
        let progress = (self.done as f32 + 0.5) / self.steps as f32;
        (progress / WARM_UP).min(1.0).min(1.5 * (1.0 - progress))
    }

    pub fn step(&mut self, layers: &mut [Matrix], gradients: &[Matrix]) {
        let (rate, decay) = (self.rate * self.pace(), self.decay);
        for ((layer, gradient), [means, squares]) in layers.iter_mut().zip(gradients).zip(&mut self.moments) {
            let cells = layer.values.iter_mut().zip(&gradient.values).zip(means.iter_mut().zip(squares));
            vectorised(
                #[inline(always)]
                || {
                    for ((weight, &derivative), (mean, square)) in cells {
                        // The small terms keep the moments of an idle weight from becoming subnormal.
                        *mean = MOMENTUM * *mean + (1.0 - MOMENTUM) * derivative + 1e-20;
                        *square = MEMORY * *square + (1.0 - MEMORY) * derivative * derivative + 1e-12;
                        *weight -= rate * (*mean / square.sqrt() + decay * *weight);
                    }
                },
            );
        }
        self.done += 1;
    }
}
