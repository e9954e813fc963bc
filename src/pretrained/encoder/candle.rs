//! An encoder's arithmetic in f32 through candle, which can use a GPU.

use std::borrow::Cow;
use std::sync::Mutex;

use candle_core::{Device, Module, Tensor};
use candle_nn::{Linear, ops};

use super::layers::{Activation, Frame, Norm, Observer, Processor};
use crate::Result;
use crate::learn::neural::Matrix;
use crate::parallel::lock;

pub(super) struct Candle {
    device: Device,
    /// A GPU takes one passage at a time, so its memory does not grow with the threads.
    turn: Option<Mutex<()>>,
}

impl Candle {
    pub fn new(device: Device) -> Self {
        Self { turn: device.is_cuda().then(Mutex::default), device }
    }

    fn indices(&self, rows: &[usize]) -> Result<Tensor> {
        Ok(Tensor::from_iter(rows.iter().map(|&row| row as u32), &self.device)?)
    }

    fn row(&self, values: &[f32]) -> Result<Tensor> {
        Ok(Tensor::new(values, &self.device)?)
    }
}

impl Processor for Candle {
    type States = Tensor;
    type Dense = Linear;

    fn dense(&self, weights: Matrix, biases: Vec<f32>) -> Result<Linear> {
        let weights = Tensor::from_slice(&weights.values, (weights.height(), weights.width), &self.device)?;
        let layer = Linear::new(weights, Some(self.row(&biases)?));
        // Each thread has its own queue on a GPU, and others will read these weights.
        self.device.synchronize()?;
        Ok(layer)
    }

    fn take(&self, states: Matrix) -> Result<Tensor> {
        let shape = (states.height(), states.width);
        Ok(Tensor::from_vec(states.values, shape, &self.device)?)
    }

    fn show<'a>(&self, states: &'a Tensor) -> Result<Cow<'a, Matrix>> {
        Ok(Cow::Owned(Matrix { width: states.dim(1)?, values: states.flatten_all()?.to_vec1()? }))
    }

    fn apply(&self, layer: &Linear, states: &Tensor) -> Result<Tensor> {
        Ok(layer.forward(states)?)
    }

    fn add(&self, states: Tensor, change: &Tensor) -> Result<Tensor> {
        Ok((states + change)?)
    }

    fn normalise(&self, Norm { factors, biases, epsilon }: &Norm, states: Tensor) -> Result<Tensor> {
        Ok(match biases {
            Some(biases) => ops::layer_norm(&states, &self.row(factors)?, &self.row(biases)?, *epsilon)?,
            None => ops::rms_norm(&states, &self.row(factors)?, *epsilon)?,
        })
    }

    fn activate(&self, activation: Activation, states: Tensor, gate: Option<Tensor>) -> Result<Tensor> {
        let states = match activation {
            Activation::Rectifier => states.relu()?,
            Activation::Gelu => states.gelu_erf()?,
        };
        Ok(if let Some(gate) = gate { (states * gate)? } else { states })
    }

    fn select(&self, states: &Tensor, rows: &[usize]) -> Result<Tensor> {
        Ok(states.index_select(&self.indices(rows)?, 0)?)
    }

    fn attend(&self, frame: &Frame, projected: &Tensor, pieces: &[usize], observe: Observer) -> Result<Tensor> {
        let (length, heads) = (projected.dim(0)?, frame.heads);
        let parts = projected.reshape((length, 3 * heads, ()))?.transpose(0, 1)?;
        let part = |kind: usize| parts.narrow(0, kind * heads, heads)?.contiguous();
        let mut scores = part(0)?.index_select(&self.indices(pieces)?, 1)?.matmul(&part(1)?.t()?)?;
        let rows = (0..heads).flat_map(|head| pieces.iter().filter_map(move |&piece| frame.biases(head, piece)));
        let biases = Matrix::of_rows(length, rows.map(|row| &row[..length]));
        if !biases.values.is_empty() {
            scores = (scores + self.take(biases)?.reshape((heads, pieces.len(), length))?)?;
        }
        let shares = ops::softmax_last_dim(&scores)?;
        let all = self.show(&shares.flatten_to(1)?)?.into_owned();
        for values in all.values.chunks_exact(pieces.len() * length) {
            observe(&Matrix { width: length, values: values.to_vec() });
        }
        Ok(shares.matmul(&part(2)?)?.transpose(0, 1)?.flatten_from(1)?)
    }

    fn in_turn<T>(&self, work: impl FnOnce() -> T) -> T {
        let _turn = self.turn.as_ref().map(lock);
        work()
    }
}

impl From<candle_core::Error> for crate::Error {
    fn from(error: candle_core::Error) -> Self {
        Self::Data(format!("the encoder failed: {error}"))
    }
}
