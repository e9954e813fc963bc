//! An encoder's arithmetic on corefkit's own kernels, which give the same result on every CPU.

use std::borrow::Cow;

use super::layers::{Activation, Frame, Norm, Observer, Processor};
use crate::Result;
use crate::learn::neural::math::{gelu, inner, softmax, sum};
use crate::learn::neural::{ByteLinear, ByteRows, ByteWeights, Int16Linear, Matrix, RUN, add, padded, rectify};
use crate::parallel::vectorised;

pub(super) struct Kernels {
    /// All products are in 8 bits. The encoder's widths must be multiples of [`RUN`].
    pub in_bytes: bool,
}

pub(super) enum Dense {
    Bytes(ByteLinear),
    Words(Int16Linear),
}

impl Kernels {
    /// Each query's product with each key, up to a constant for each query, and padded.
    fn scores(&self, queries: &Matrix, mut keys: Matrix) -> Matrix {
        if !self.in_bytes {
            return queries.times(&keys.transposed(keys.height()));
        }
        let centre = queries.mean();
        subtract_mean(&mut keys);
        keys.values.resize(keys.height().next_multiple_of(RUN) * keys.width, 0.0);
        let of_centre: Vec<_> = keys.rows().map(|key| inner(key, &centre)).collect();
        ByteWeights::take(&mut keys).times(&ByteRows::new(&queries.values, &centre), &of_centre)
    }

    /// For each row of shares, the mean of the values.
    fn means(&self, shares: &Matrix, mut values: Matrix) -> Matrix {
        if !self.in_bytes {
            return shares.times(&values);
        }
        let centre = subtract_mean(&mut values);
        values.values.resize(shares.width * values.width, 0.0);
        let shares = ByteRows::new(&shares.values, &vec![0.0; shares.width]);
        ByteWeights::take(&mut values.transposed(values.height())).times(&shares, &centre)
    }
}

/// Returns the mean row.
fn subtract_mean(matrix: &mut Matrix) -> Vec<f32> {
    let mean = matrix.mean();
    matrix.rows_mut().for_each(|row| row.iter_mut().zip(&mean).for_each(|(value, mean)| *value -= mean));
    mean
}

impl Processor for Kernels {
    type States = Matrix;
    type Dense = Dense;

    fn dense(&self, weights: Matrix, biases: Vec<f32>) -> Result<Dense> {
        Ok(match self.in_bytes {
            true => Dense::Bytes(ByteLinear::new(weights, biases)),
            false => Dense::Words(Int16Linear::new(&weights, biases)),
        })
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

    fn select(&self, states: &Matrix, rows: &[usize]) -> Result<Matrix> {
        Ok(states.select(rows, 0..states.width))
    }

    fn attend(&self, frame: &Frame, projected: &Matrix, rows: &[usize], observe: Observer) -> Result<Matrix> {
        let (length, size) = (projected.height(), projected.width / (3 * frame.heads));
        let part = |number: usize, pieces: &[usize]| {
            let mut part = Matrix::zeros(pieces.len(), padded(size));
            for (row, &piece) in part.rows_mut().zip(pieces) {
                row[..size].copy_from_slice(&projected[piece][number * size..][..size]);
            }
            part
        };
        let (all, mut results) = (Vec::from_iter(0..length), Matrix::zeros(rows.len(), size * frame.heads));
        for head in 0..frame.heads {
            let (queries, [keys, values]) =
                (part(head, rows), [1, 2].map(|kind| part(kind * frame.heads + head, &all)));
            let mut shares = self.scores(&queries, keys);
            vectorised(
                #[inline(always)]
                || {
                    for (&piece, row) in rows.iter().zip(shares.rows_mut()) {
                        let (row, padding) = row.split_at_mut(length);
                        padding.fill(0.0);
                        add(row, frame.biases(head, piece).unwrap_or_default());
                        softmax(row);
                    }
                },
            );
            observe(&shares);
            for (row, result) in results.rows_mut().zip(self.means(&shares, values).rows()) {
                row[head * size..][..size].copy_from_slice(&result[..size]);
            }
        }
        Ok(results)
    }
}
