//! The resolvers that are built from the parts of [`crate::learn::neural`], and what they share.

pub(super) mod e2e;
mod fit;
mod ranking;
pub(super) mod seq2seq;
mod spans;
pub(super) mod transformer;
pub(super) mod wiseman;

pub(super) use ranking::Thresholded;

use super::ModelName;
use super::recipe::Recipe;
use super::recipe::Takes::{Corpora, Encoder, Ensemble, Epochs, Features, Mentions, Vectors};

pub(super) const RECIPES: &[Recipe] = &[
    Recipe {
        name: ModelName::Wiseman2015,
        takes: &[Mentions, Features, Epochs],
        decoder: None,
        train: |training| wiseman::train(training, false)?.shared(),
    },
    Recipe {
        name: ModelName::Wiseman2016,
        takes: &[Mentions, Features, Epochs],
        decoder: None,
        train: |training| wiseman::train(training, true)?.shared(),
    },
    Recipe {
        name: ModelName::E2eCoref,
        takes: &[Epochs, Vectors, Ensemble],
        decoder: None,
        train: |training| e2e::train(training)?.shared(),
    },
    Recipe {
        name: ModelName::Seq2seq,
        takes: &[Epochs, Encoder],
        decoder: None,
        train: |training| seq2seq::train(training)?.shared(),
    },
    Recipe {
        name: ModelName::Transformer,
        takes: &[Mentions, Features, Epochs, Encoder, Corpora],
        decoder: None,
        train: |training| transformer::train(training)?.shared(),
    },
];
