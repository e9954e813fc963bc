//! The arithmetic of neural networks, for a CPU. A result depends neither on the processor nor on the threads.

mod adam;
mod backward;
mod bytes;
mod int16;
mod int8;
mod kernels;
mod learner;
pub(crate) mod math;
mod matrix;
pub(crate) mod recurrent;
mod tape;
mod weights;

use rand::Rng;
use rand_pcg::Pcg64Mcg;

pub(crate) use self::adam::{Adam, Moments};
pub(crate) use self::backward::Gradient;
pub(crate) use self::bytes::{ByteLinear, ByteRows, ByteWeights};
pub(crate) use self::int8::Int8Linear;
pub(crate) use self::int16::Int16Linear;
pub(crate) use self::kernels::RUN;
pub(crate) use self::learner::{Learner, Rates};
pub(crate) use self::matrix::{Matrix, add, padded};
pub(crate) use self::tape::{Tape, Var};
pub(crate) use self::weights::{Embedding, Layer, Lstm, Plan, Rounded, Weights};

/// A layer's weights and biases, in training or finished.
pub(crate) trait Linear {
    fn outputs(&self) -> usize;

    /// Adds the layer's answer to each row of `input` to that row of `output`.
    fn add_to(&self, input: &[f32], output: &mut [f32]);

    fn apply(&self, input: &Matrix) -> Matrix {
        let mut output = Matrix::zeros(input.height(), self.outputs());
        self.add_to(&input.values, &mut output.values);
        output
    }
}

/// The position of the first of the highest scores.
pub(crate) fn best(scores: &[f32]) -> usize {
    (1..scores.len()).fold(0, |best, at| if scores[at] > scores[best] { at } else { best })
}

/// Turns scores into the gradient of their cross-entropy with the truth. Those from `classes` on are padding.
pub(crate) fn into_gradient(scores: &mut [f32], classes: usize, truth: Option<usize>) {
    let Some(truth) = truth else { return scores.fill(0.0) };
    let (scores, padding) = scores.split_at_mut(classes);
    padding.fill(0.0);
    let top = scores[best(scores)];
    // Tiny shares would become subnormal numbers further down, and those are very slow.
    scores.iter_mut().for_each(|score| *score = if *score - top < -16.0 { 0.0 } else { (*score - top).exp() });
    let total: f32 = scores.iter().sum();
    scores.iter_mut().for_each(|score| *score /= total);
    scores[truth] -= 1.0;
}

/// Sets a share of the values to zero and scales up the rest. Returns the factors, which the gradient needs too.
pub(crate) fn drop_out(matrix: &mut Matrix, share: f32, random: &mut Pcg64Mcg) -> Vec<f32> {
    let mut draws = vec![0_u8; matrix.values.len()];
    random.fill_bytes(&mut draws);
    let (threshold, kept) = ((share * 256.0) as u8, 1.0 / (1.0 - share));
    let factors: Vec<f32> = draws.iter().map(|&draw| f32::from(u8::from(draw >= threshold)) * kept).collect();
    matrix.scale_by(&factors);
    factors
}

/// The hidden layers' activation.
pub(crate) fn rectify(matrix: &mut Matrix) {
    matrix.values.iter_mut().for_each(|value| *value = value.max(0.0));
}
