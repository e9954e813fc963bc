//! An encoder's layers, and the order in which any processor runs them.

use std::borrow::Cow;

use crate::Result;
use crate::learn::neural::{Matrix, add};

/// What an encoder has beside its blocks.
pub(super) struct Frame {
    /// A vector for each piece.
    pub words: Matrix,
    pub positions: Positions,
    /// With absolute positions it follows the embeddings, and with relative ones the last block.
    pub outer_norm: Norm,
    pub layers: usize,
    pub heads: usize,
    /// The most pieces of one run.
    pub window: usize,
}

pub(super) enum Positions {
    /// BERT's: a vector for each place. A norm follows each half of a block.
    Absolute(Matrix),
    /// T5's: for each head, a bias for each distance from `1 - window` on. A norm comes before each half of a block.
    Relative(Matrix),
}

pub(super) struct Block<Dense> {
    /// Queries, keys and values, side by side.
    pub projection: Dense,
    pub attended: Dense,
    pub widening: Dense,
    pub activation: Activation,
    /// The activations are multiplied by this layer's answer.
    pub gate: Option<Dense>,
    pub narrowing: Dense,
    pub norms: [Norm; 2],
}

#[derive(Clone, Copy)]
pub(super) enum Activation {
    Rectifier,
    Gelu,
}

pub(super) struct Norm {
    pub factors: Vec<f32>,
    /// Without them, a row is not centred either.
    pub biases: Option<Vec<f32>>,
    pub epsilon: f32,
}

/// Is shown a matrix on the way through the layers.
pub(super) type Observer<'a> = &'a mut dyn FnMut(&Matrix);

/// The arithmetic that an encoder needs, on matrices with a row for each piece.
pub(super) trait Processor: Send + Sync + 'static {
    type States: Clone;
    type Dense: Send + Sync;

    /// `weights` has a row for each output.
    fn dense(&self, weights: Matrix, biases: Vec<f32>) -> Result<Self::Dense>;

    fn take(&self, states: Matrix) -> Result<Self::States>;

    fn show<'a>(&self, states: &'a Self::States) -> Result<Cow<'a, Matrix>>;

    fn apply(&self, layer: &Self::Dense, states: &Self::States) -> Result<Self::States>;

    fn add(&self, states: Self::States, change: &Self::States) -> Result<Self::States>;

    fn normalise(&self, norm: &Norm, states: Self::States) -> Result<Self::States>;

    fn activate(
        &self,
        activation: Activation,
        states: Self::States,
        gate: Option<Self::States>,
    ) -> Result<Self::States>;

    fn select(&self, states: &Self::States, rows: &[usize]) -> Result<Self::States>;

    /// From what [`Block::projection`] gives to each head's result for these rows, side by side.
    fn attend(&self, frame: &Frame, projected: &Self::States, rows: &[usize], shares: Observer)
    -> Result<Self::States>;

    /// Runs `work`, which uses the processor, when it is free.
    fn in_turn<T>(&self, work: impl FnOnce() -> T) -> T {
        work()
    }
}

impl Frame {
    /// What a head adds to the scores from one piece to each of the first, the second and so on.
    #[inline]
    pub fn biases(&self, head: usize, piece: usize) -> Option<&[f32]> {
        let Positions::Relative(biases) = &self.positions else { return None };
        Some(&biases[head][self.window - 1 - piece..])
    }
}

/// The blocks, on some processor.
pub(super) trait Stack: Send + Sync {
    /// See [`Encoder::run`](super::Encoder::run).
    fn run(
        &self,
        frame: &Frame,
        vectors: Matrix,
        wanted: &[usize],
        attend: Observer,
        watch: Observer,
    ) -> Result<Matrix>;
}

pub(super) struct Blocks<P: Processor>(pub P, pub Vec<Block<P::Dense>>);

impl<P: Processor> Stack for Blocks<P> {
    fn run(
        &self,
        frame: &Frame,
        mut vectors: Matrix,
        wanted: &[usize],
        attend: Observer,
        watch: Observer,
    ) -> Result<Matrix> {
        let Self(processor, blocks) = self;
        let all = Vec::from_iter(0..vectors.height());
        if let Positions::Absolute(places) = &frame.positions {
            add(&mut vectors.values, &places.values);
        }
        let norms_follow = matches!(frame.positions, Positions::Absolute(_));
        let normalise_if = |wanted, norm, states| if wanted { processor.normalise(norm, states) } else { Ok(states) };
        processor.in_turn(|| {
            let mut states = normalise_if(norms_follow, &frame.outer_norm, processor.take(vectors)?)?;
            for (number, block) in (1..).zip(blocks) {
                for (half, norm) in block.norms.iter().enumerate() {
                    let normed = (!norms_follow).then(|| processor.normalise(norm, states.clone())).transpose()?;
                    let apply = |layer| processor.apply(layer, normed.as_ref().unwrap_or(&states));
                    let change = if half == 0 {
                        let (projected, mut rows) = (apply(&block.projection)?, &all[..]);
                        if number == blocks.len() {
                            (states, rows) = (processor.select(&states, wanted)?, wanted);
                        }
                        processor.apply(&block.attended, &processor.attend(frame, &projected, rows, attend)?)?
                    } else {
                        let gate = block.gate.as_ref().map(apply).transpose()?;
                        let wide = processor.activate(block.activation, apply(&block.widening)?, gate)?;
                        processor.apply(&block.narrowing, &wide)?
                    };
                    states = normalise_if(norms_follow, norm, processor.add(states, &change)?)?;
                }
                watch(&*processor.show(&states)?);
            }
            Ok(processor.show(&normalise_if(!norms_follow, &frame.outer_norm, states)?)?.into_owned())
        })
    }
}
