//! A network in training.

use rand_pcg::Pcg64Mcg;
use rayon::prelude::*;
use serde::{Deserialize, Serialize};

use super::math::inner;
use super::{Adam, Gradient, Plan, Tape, Weights};
use crate::learn::dense::add_scaled;

/// How fast weights move.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Rates {
    /// For Adam.
    pub layers: f32,
    pub decay: f32,
    /// For AdaGrad, which has one rate for each row, so that rare features learn in few steps.
    pub tables: f32,
}

#[derive(Serialize, Deserialize)]
pub(crate) struct Learner {
    pub weights: Weights,
    adam: Adam,
    table_rate: f32,
    /// For each row of each table, its summed squared gradients.
    squares: Vec<Vec<f32>>,
}

impl Learner {
    /// The rates fall to zero over so many steps.
    pub fn new(plan: &Plan, rates: Rates, steps: usize, random: &mut Pcg64Mcg) -> Self {
        let weights = plan.weights(random);
        Self {
            adam: Adam::new(&weights, rates.layers, rates.decay, steps),
            table_rate: rates.tables,
            squares: weights.tables.iter().map(|table| vec![1e-3; table.height()]).collect(),
            weights,
        }
    }

    /// One step against the summed gradient of some examples. `run` has to call [`seed_gradient`](Tape::seed_gradient) for its loss.
    pub fn step<E: Send>(&mut self, examples: Vec<(E, Pcg64Mcg)>, run: impl Fn(E, &mut Tape) + Sync) {
        let gradients = examples.into_par_iter().map(|(example, random)| {
            let mut tape = Tape { random: Some(random), ..Tape::new(&self.weights) };
            run(example, &mut tape);
            tape.backward()
        });
        let Some(gradient) = gradients.collect::<Vec<_>>().into_iter().reduce(Gradient::plus) else { return };

        let rate = self.table_rate * self.adam.pace();
        for ((table, squares), rows) in self.weights.tables.iter_mut().zip(&mut self.squares).zip(&gradient.tables) {
            for (&row, derivatives) in rows {
                let square = &mut squares[row as usize];
                *square += inner(derivatives, derivatives) / derivatives.len() as f32;
                add_scaled(&mut table[row as usize], derivatives, -rate / square.sqrt());
            }
        }
        self.adam.step(&mut self.weights, &gradient);
    }
}
