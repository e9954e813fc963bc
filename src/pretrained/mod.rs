//! What others have learned from plain text: word vectors and transformer encoders, from files or the Hugging Face hub.

mod download;
mod encoder;
mod environment;
mod hub;
mod pieces;
mod states;
mod tensors;
pub(crate) mod vectors;

pub(crate) use encoder::{Depth, Encoder, Frozen, Passage};
pub(crate) use states::{Scaling, States};

const CONFIG_FILE: &str = "config.json";
const TOKENIZER_FILE: &str = "tokenizer.json";
const WEIGHTS_FILE: &str = "model.safetensors";
