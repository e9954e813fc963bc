//! deep-coref's feed-forward network, with three hidden layers.
//!
//! The first layer is linear in the two mentions and in the pair's features. So each mention is
//! projected once for each role, and a choice's first layer is a sum of rows.

use rand::RngExt;
use rand_pcg::Pcg64;
use serde::{Deserialize, Serialize};

use super::features::Role;
use super::words::SLOT_NAMES;
use crate::learn::neural::{Embedding, Gradient, Layer, Matrix, Plan, Tape, Var, Weights};
use crate::learn::ragged::Ragged;
use crate::pretrained::vectors::WIDTH;

pub(super) const INPUT: usize = SLOT_NAMES.len() * WIDTH;
const FIRST: usize = 64;
const SECOND: usize = 32;
/// The width of the last hidden layer, which represents a pair.
pub(super) const THIRD: usize = 16;
const ROLES: usize = Role::ALL.len();
const PARAMETERS: usize = 7;
/// Adam moves all parameters at one pace. This lets the features' rows, of which a choice has few, move faster.
const FEATURE_SCALE: f32 = 3.0;

/// What is learned and stored: the weights of the words, the features' rows, two layers' weights and biases, and the
/// weights of the score.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Parameters(pub(super) [Vec<f32>; PARAMETERS]);

/// The number of each parameter's values, and the spread of the initial ones.
fn layout(feature_rows: usize) -> [(usize, f32); PARAMETERS] {
    let for_relu = |inputs: usize| (2.0 / inputs as f32).sqrt();
    [
        (INPUT * ROLES * FIRST, 0.3 * for_relu(INPUT)),
        (feature_rows * FIRST, 0.05),
        (FIRST * SECOND, for_relu(FIRST)),
        (SECOND, 0.0),
        (SECOND * THIRD, for_relu(SECOND)),
        (THIRD, 0.0),
        (THIRD, for_relu(THIRD)),
    ]
}

impl Parameters {
    pub fn random(feature_rows: usize, rng: &mut Pcg64) -> Self {
        Self(layout(feature_rows).map(|(count, spread)| {
            (0..count).map(|_| (2.0 * rng.random::<f32>() - 1.0) * spread * 3.0_f32.sqrt()).collect()
        }))
    }

    pub fn fit(&self, feature_rows: usize) -> bool {
        let fits = |(values, (count, _)): (&Vec<f32>, (usize, f32))| {
            values.len() == count && values.iter().all(|value| value.is_finite())
        };
        self.0.iter().zip(layout(feature_rows)).all(fits)
    }
}

/// The parameters as a tape reads them. The first layers and the last have no biases.
pub(super) struct Network {
    pub weights: Weights,
    by_role: [Layer; ROLES],
    features: Embedding,
    upper: [Layer; 2],
    output: Layer,
}

/// Some choices: for each role, the row of the mention that has it, and the rows of the pairs' features.
#[derive(Default)]
pub(super) struct Choices {
    pub mentions: [Vec<u32>; ROLES],
    pub features: Ragged<u32>,
}

impl Network {
    pub fn new(Parameters([words, rows, second, second_biases, third, third_biases, score]): &Parameters) -> Self {
        let mut plan = Plan::default();
        let (by_role, features) =
            ([(); ROLES].map(|()| plan.layer(INPUT, FIRST)), plan.table(rows.len() / FIRST, FIRST));
        let (upper, output) = ([plan.layer(FIRST, SECOND), plan.layer(SECOND, THIRD)], plan.layer(THIRD, 1));
        let mut weights = plan.zeros();
        for (at, values) in words.chunks_exact(FIRST).enumerate() {
            weights[by_role[at % ROLES]][at / ROLES].copy_from_slice(values);
        }
        weights[features].values = rows.iter().map(|value| value * FEATURE_SCALE).collect();
        weights[upper[0]].values = [&second[..], second_biases].concat();
        weights[upper[1]].values = [&third[..], third_biases].concat();
        weights[output].rows_mut().zip(score).for_each(|(row, &weight)| row[0] = weight);
        Self { weights, by_role, features, upper, output }
    }

    /// The gradient by the parameters, from that by the tape's weights.
    pub fn of_parameters(&self, gradient: &Gradient) -> Parameters {
        let words = (0..INPUT * ROLES).map(|at| &gradient[self.by_role[at % ROLES]][at / ROLES]);
        let mut rows = Matrix::zeros(self.weights[self.features].height(), FIRST);
        for (&row, derivatives) in &gradient[self.features] {
            rows[row as usize]
                .iter_mut()
                .zip(derivatives)
                .for_each(|(cell, derivative)| *cell = derivative * FEATURE_SCALE);
        }
        let (second, second_biases) = gradient[self.upper[0]].values.split_at(FIRST * SECOND);
        let (third, third_biases) = gradient[self.upper[1]].values.split_at(SECOND * THIRD);
        let score = gradient[self.output].rows().take(THIRD).map(|row| row[0]).collect();
        let [second, second_biases, third, third_biases] = [second, second_biases, third, third_biases].map(Vec::from);
        Parameters([
            Matrix::of_rows(FIRST, words).values,
            rows.values,
            second,
            second_biases,
            third,
            third_biases,
            score,
        ])
    }

    /// For each role, each mention's share of a first layer, from its word vectors and its features in that role.
    pub fn project(&self, tape: &mut Tape, words: Matrix, features: [Ragged<u32>; ROLES]) -> [Var; ROLES] {
        let (words, mut features) = (tape.constant(words), features);
        std::array::from_fn(|role| {
            let bags = std::mem::take(&mut features[role]);
            tape.sum().layer(self.by_role[role], words).bags(self.features, bags).finish()
        })
    }

    /// For each choice, the last hidden layer and the score.
    pub fn forward(&self, tape: &mut Tape, projected: [Var; ROLES], choices: Choices) -> [Var; 2] {
        let of_pairs = tape.sum().bags(self.features, choices.features);
        let first =
            projected.into_iter().zip(choices.mentions).fold(of_pairs, |sum, (role, rows)| sum.rows(role, rows));
        let first = first.rectify();
        let hidden = self.upper.iter().fold(first, |below, &layer| tape.sum().layer(layer, below).rectify());
        [hidden, tape.linear(self.output, hidden)]
    }
}

#[cfg(test)]
mod tests {
    use rand::SeedableRng;

    use super::*;
    use crate::learn::dense::{add_scaled, dot};

    #[test]
    fn the_gradient_is_how_the_score_changes_with_each_parameter() {
        let mut rng = Pcg64::seed_from_u64(1);
        let parameters = Parameters::random(4, &mut rng);
        let words = Matrix { width: INPUT, values: (0..2 * INPUT).map(|_| rng.random_range(-1.0..1.0)).collect() };
        let bags = |rows: &[u32]| rows.iter().fold(Ragged::default(), |mut bags, &row| (bags.push_row([row]), bags).1);
        let run = |parameters: &Parameters| {
            let network = Network::new(parameters);
            let mut tape = Tape::new(&network.weights);
            let projected = network.project(&mut tape, words.clone(), [[0, 1], [1, 2], [2, 0]].map(|rows| bags(&rows)));
            let choices = Choices { mentions: [vec![1], vec![0], vec![1]], features: bags(&[3]) };
            let [_, score] = network.forward(&mut tape, projected, choices);
            tape.seed_gradient(score, 0, 0, 1.0);
            (tape[score][0][0], network.of_parameters(&tape.backward()))
        };
        for (at, derivatives) in run(&parameters).1.0.iter().enumerate() {
            // Along the gradient, the score rises by its length.
            let length = dot(derivatives, derivatives).sqrt();
            let score = |distance: f32| {
                let mut moved = parameters.clone();
                add_scaled(&mut moved.0[at], derivatives, distance / length);
                run(&moved).0
            };
            let rise = (score(0.001) - score(-0.001)) / 0.002;
            assert!((rise / length - 1.0).abs() < 0.03, "parameter {at}: {rise} against {length}");
        }
    }
}
