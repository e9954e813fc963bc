//! An encoder's arithmetic on corefkit's own kernels, which give the same result on every CPU.

use std::borrow::Cow;

use super::layers::{Activation, Frame, Norm, Observer, Processor};
use crate::Result;
use crate::learn::neural::math::{gelu, inner, softmax, sum};
use crate::learn::neural::{ByteLinear, Int16Linear, Matrix, add, padded, rectify, vectorised};

pub(super) struct Kernels {
    /// Layers are multiplied in 8 bits, where their shape allows.
    pub in_bytes: bool,
}

pub(super) enum Dense {
    Bytes(ByteLinear),
    Words(Int16Linear),
}

impl Processor for Kernels {
    type States = Matrix;
    type Dense = Dense;

    fn dense(&self, weights: &Matrix, biases: Vec<f32>) -> Result<Dense> {
        let bytes = self.in_bytes.then(|| ByteLinear::new(weights, &biases)).flatten();
        Ok(bytes.map_or_else(|| Dense::Words(Int16Linear::new(weights, biases)), Dense::Bytes))
    }

    fn take(&self, states: Matrix) -> Result<Matrix> {
        Ok(states)
    }

    fn show<'a>(&self, states: &'a Matrix) -> Result<Cow<'a, Matrix>> {
        Ok(Cow::Borrowed(states))
    }

    fn apply(&self, layer: &Dense, states: &Matrix) -> Result<Matrix> {
        Ok(match layer {
            Dense::Bytes(layer) => layer.apply(states),
            Dense::Words(layer) => layer.apply(states),
        })
    }

    fn add(&self, mut states: Matrix, change: &Matrix) -> Result<Matrix> {
        add(&mut states.values, &change.values);
        Ok(states)
    }

    fn normalise(&self, norm: &Norm, mut states: Matrix) -> Result<Matrix> {
        for row in states.rows_mut() {
            let mean = if norm.biases.is_some() { sum(row) / row.len() as f32 } else { 0.0 };
            row.iter_mut().for_each(|value| *value -= mean);
            let scale = (inner(row, row) / row.len() as f32 + norm.epsilon).sqrt().recip();
            row.iter_mut().zip(&norm.factors).for_each(|(value, factor)| *value *= scale * factor);
            add(row, norm.biases.as_deref().unwrap_or_default());
        }
        Ok(states)
    }

    fn activate(&self, activation: Activation, mut states: Matrix, gate: Option<Matrix>) -> Result<Matrix> {
        match activation {
            Activation::Rectifier => rectify(&mut states),
            Activation::Gelu => vectorised(
                #[inline(always)]
                || {
                    for value in &mut states.values {
                        *value = gelu(*value);
                    }
                },
            ),
        }
        if let Some(gate) = gate {
            states.scale_by(&gate.values);
        }
        Ok(states)
    }

    fn attend(&self, frame: &Frame, projected: &Matrix, observe: Observer) -> Result<Matrix> {
        let (length, size) = (projected.height(), projected.width / (3 * frame.heads));
        let part = |number: usize| {
            let mut part = Matrix::zeros(length, padded(size));
            part.rows_mut().zip(projected.rows()).for_each(|(row, all)| add(&mut row[..size], &all[number * size..]));
            part
        };
        let mut results = Matrix::zeros(length, size * frame.heads);
        for head in 0..frame.heads {
            let [queries, keys, values] = [0, 1, 2].map(|kind| part(kind * frame.heads + head));
            let mut shares = queries.times(&keys.transposed(length));
            vectorised(
                #[inline(always)]
                || {
                    for (piece, row) in shares.rows_mut().enumerate() {
                        let row = &mut row[..length];
                        add(row, frame.biases(head, piece).unwrap_or_default());
                        softmax(row);
                    }
                },
            );
            observe(&shares);
            for (row, result) in results.rows_mut().zip(shares.times(&values).rows()) {
                add(&mut row[head * size..], &result[..size]);
            }
        }
        Ok(results)
    }
}
