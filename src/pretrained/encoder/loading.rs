//! From the files of Hugging Face's transformers to an encoder's layers.

use std::num::NonZeroUsize;
use std::path::Path;

use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::Depth;
use super::layers::{Activation, Block, Blocks, Frame, Norm, Positions, Processor, Stack};
use crate::learn::neural::{Matrix, add};
use crate::pretrained::tensors::Tensors;
use crate::{Error, Place, Result, input};

/// The most pieces of one run. None of these encoders was trained on more.
const WINDOW: usize = 512;
const LEAST_WINDOW: usize = 16;

/// Settings that change what an encoder computes, and are run only at their defaults.
const NOT_RUN: [&str; 6] =
    ["position_embedding_type", "is_decoder", "add_cross_attention", "pruned_heads", "quantization_config", "auto_map"];

/// What is needed of `config.json`. Stored models have a checksum of these fields, so a new one is not serialised.
#[derive(Deserialize, Serialize)]
pub(super) struct Config {
    model_type: Family,
    #[serde(alias = "dim", alias = "d_model")]
    hidden_size: NonZeroUsize,
    #[serde(alias = "n_layers", alias = "num_layers")]
    num_hidden_layers: NonZeroUsize,
    #[serde(alias = "n_heads", alias = "num_heads")]
    num_attention_heads: NonZeroUsize,
    #[serde(alias = "layer_norm_epsilon")]
    layer_norm_eps: Option<f32>,
    #[serde(alias = "activation", alias = "feed_forward_proj")]
    hidden_act: Option<Curve>,
    pad_token_id: Option<usize>,
    relative_attention_max_distance: Option<usize>,
}

#[derive(Clone, Copy, Deserialize, Serialize, PartialEq)]
#[serde(rename_all = "kebab-case")]
enum Family {
    Bert,
    Distilbert,
    #[serde(alias = "xlm-roberta", alias = "camembert")]
    Roberta,
    #[serde(alias = "mt5")]
    T5,
}

#[derive(Clone, Copy, Deserialize, Serialize)]
#[serde(rename_all = "kebab-case")]
enum Curve {
    Relu,
    Gelu,
    GatedGelu,
}

impl Family {
    /// What a block's names start with, and those of its queries, keys, values, attention's output, first norm,
    /// widening, narrowing and second norm.
    fn names(self, block: usize) -> (String, &'static str) {
        match self {
            Self::Bert | Self::Roberta => (
                format!("encoder.layer.{block}"),
                "attention.self.query attention.self.key attention.self.value attention.output.dense \
                 attention.output.LayerNorm intermediate.dense output.dense output.LayerNorm",
            ),
            Self::Distilbert => (
                format!("transformer.layer.{block}"),
                "attention.q_lin attention.k_lin attention.v_lin attention.out_lin sa_layer_norm ffn.lin1 ffn.lin2 \
                 output_layer_norm",
            ),
            Self::T5 => (
                format!("encoder.block.{block}.layer"),
                "0.SelfAttention.q 0.SelfAttention.k 0.SelfAttention.v 0.SelfAttention.o 0.layer_norm \
                 1.DenseReluDense.wi 1.DenseReluDense.wo 1.layer_norm",
            ),
        }
    }
}

impl Config {
    pub fn read(path: &Path) -> Result<Self> {
        let text = input::read_text(path)?;
        let refuse = |line: usize, why: String| {
            Error::input(Place::line(path, line as u64), format!("this is no encoder that corefkit can run: {why}"))
        };
        let settings: Value = serde_json::from_str(&text).unwrap_or_default();
        let is_usual = |value: &Value| {
            value.is_null()
                || value == false
                || value == "absolute"
                || value.as_object().is_some_and(|it| it.is_empty())
        };
        if let Some(key) = NOT_RUN.iter().find(|key| !is_usual(&settings[key])) {
            let line = text.lines().position(|line| line.contains(key)).unwrap_or(0);
            return Err(refuse(line + 1, format!("it sets `{key}` to {}", settings[key])));
        }
        serde_json::from_str(&text).map_err(|error| refuse(error.line(), error.to_string()))
    }

    pub fn stack(&self, tensors: &Tensors, layers: usize, processor: impl Processor) -> Result<Box<dyn Stack>> {
        // The caller holds a lock that rayon's other jobs wait for, so these are threads of their own.
        let numbers = Vec::from_iter(0..layers);
        let blocks = std::thread::scope(|scope| {
            let load =
                |numbers: &[usize]| Vec::from_iter(numbers.iter().map(|&block| self.block(tensors, block, &processor)));
            let shares = numbers.chunks(layers.div_ceil(rayon::current_num_threads()));
            let threads: Vec<_> = shares.map(|numbers| scope.spawn(move || load(numbers))).collect();
            let loaded = threads
                .into_iter()
                .map(|thread| thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)));
            loaded.flatten().collect::<Result<_>>()
        })?;
        Ok(Box::new(Blocks(processor, blocks)))
    }

    pub fn frame(&self, tensors: &Tensors, depth: Depth) -> Result<Frame> {
        let (width, heads, layers) =
            (self.hidden_size.get(), self.num_attention_heads.get(), self.num_hidden_layers.get());
        let layers = match depth {
            Depth::All => layers,
            Depth::Most => layers - layers / 6,
        };
        let words = tensors.get(&["word_embeddings.weight", "shared.weight", "embed_tokens.weight"], width)?;
        if self.model_type == Family::T5 {
            let buckets =
                tensors.get(&["encoder.block.0.layer.0.SelfAttention.relative_attention_bias.weight"], heads)?;
            let positions = relative_biases(&buckets, self.relative_attention_max_distance.unwrap_or(128));
            let outer_norm = self.norm(tensors, "encoder.final_layer_norm")?;
            return Ok(Frame {
                words,
                positions: Positions::Relative(positions),
                outer_norm,
                layers,
                heads,
                window: WINDOW,
            });
        }

        // RoBERTa counts places from after its padding's.
        let skipped =
            if self.model_type == Family::Roberta { self.pad_token_id.unwrap_or(1).saturating_add(1) } else { 0 };
        let places = tensors.get(&["position_embeddings.weight"], width)?;
        let mut places = Matrix::of_rows(width, places.rows().skip(skipped).take(WINDOW));
        if let Some(types) = tensors.find(&["token_type_embeddings.weight"])? {
            places.rows_mut().for_each(|place| add(place, &types[0]));
        }
        let (outer_norm, window) = (self.norm(tensors, "embeddings.LayerNorm")?, places.height());
        if window < LEAST_WINDOW {
            return Err(tensors.fault(format!("has vectors for only {window} places")));
        }
        Ok(Frame { words, positions: Positions::Absolute(places), outer_norm, layers, heads, window })
    }

    fn block<P: Processor>(&self, tensors: &Tensors, number: usize, processor: &P) -> Result<Block<P::Dense>> {
        let (width, heads) = (self.hidden_size.get(), self.num_attention_heads.get());
        let (block, names) = self.model_type.names(number);
        let names: Vec<_> = names.split_whitespace().map(|name| format!("{block}.{name}")).collect();
        let misshapen = || tensors.fault(format!("the matrices of `{block}` do not fit each other"));
        let read = |name: &str, inputs: usize| {
            let weights = tensors.get(&[format!("{name}.weight"), format!("{name}_0.weight")], inputs)?;
            let biases = tensors.find(&[format!("{name}.bias")])?;
            let biases = biases.map_or_else(|| vec![0.0; weights.height()], |biases| biases.values);
            if inputs.is_multiple_of(2) && biases.len() == weights.height() {
                Ok((weights, biases))
            } else {
                Err(misshapen())
            }
        };
        let layer = |name: &str, inputs: usize, outputs: usize| {
            let (weights, biases) = read(name, inputs)?;
            if biases.len() == outputs { processor.dense(weights, biases) } else { Err(misshapen()) }
        };

        let (mut weights, mut biases) = read(&names[0], width)?;
        let inner = biases.len();
        if self.model_type != Family::T5 {
            let scale = (heads as f32 / inner as f32).sqrt();
            weights.values.iter_mut().chain(&mut biases).for_each(|value| *value *= scale);
        }
        for name in &names[1..3] {
            let (more_weights, more_biases) = read(name, width)?;
            weights.values.extend(more_weights.values);
            biases.extend(more_biases);
        }
        if biases.len() != 3 * inner || !inner.is_multiple_of(heads) {
            return Err(misshapen());
        }
        let (widening, widening_biases) = read(&names[5], width)?;
        let (wide, is_gated) = (widening_biases.len(), matches!(self.hidden_act, Some(Curve::GatedGelu)));
        Ok(Block {
            projection: processor.dense(weights, biases)?,
            attended: layer(&names[3], inner, width)?,
            widening: processor.dense(widening, widening_biases)?,
            activation: match (self.hidden_act, self.model_type) {
                (Some(Curve::Relu), _) | (None, Family::T5) => Activation::Rectifier,
                (Some(Curve::Gelu | Curve::GatedGelu) | None, _) => Activation::Gelu,
            },
            gate: is_gated.then(|| layer(&format!("{}_1", names[5]), width, wide)).transpose()?,
            narrowing: layer(&names[6], wide, width)?,
            norms: [self.norm(tensors, &names[4])?, self.norm(tensors, &names[7])?],
        })
    }

    fn norm(&self, tensors: &Tensors, name: &str) -> Result<Norm> {
        let get = |parts: [&str; 2]| {
            tensors.get(&parts.map(|part| format!("{name}.{part}")), self.hidden_size.get()).map(|row| row.values)
        };
        let is_t5 = self.model_type == Family::T5;
        Ok(Norm {
            factors: get(["weight", "gamma"])?,
            biases: (!is_t5).then(|| get(["bias", "beta"])).transpose()?,
            epsilon: self.layer_norm_eps.unwrap_or(if is_t5 { 1e-6 } else { 1e-12 }),
        })
    }
}

/// T5 gives half of its buckets to each direction. In each half, the first half are exact distances, and the others
/// grow by a fixed factor up to `farthest`.
fn relative_biases(buckets: &Matrix, farthest: usize) -> Matrix {
    let (half, exact) = (buckets.height() / 2, buckets.height() / 4);
    let bucket = |place: usize| {
        let distance = place.abs_diff(WINDOW - 1);
        let steps =
            (distance as f32 / exact as f32).ln() / (farthest as f32 / exact as f32).ln() * (half - exact) as f32;
        let near = if distance < exact { distance } else { exact.saturating_add(steps as usize) };
        near.min(half.saturating_sub(1)) + if place >= WINDOW { half } else { 0 }
    };
    let of_head = |head: usize| (0..2 * WINDOW - 1).map(move |place| buckets[bucket(place)][head]);
    Matrix { width: 2 * WINDOW - 1, values: (0..buckets.width).flat_map(of_head).collect() }
}
