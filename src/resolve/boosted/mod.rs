//! A mention ranker on gradient-boosted trees, in three stages.
//!
//! 1. [`mentions`] picks one span for each head word, and drops those that are surely in no chain.
//! 2. [`pairs`] ranks each anaphor's candidates and keeps a shortlist.
//! 3. [`linking`] ranks the shortlist again, from left to right, knowing the entities so far.

pub(super) mod cell;
mod gold;
mod growth;
mod layout;
mod lexical;
mod linking;
mod marks;
mod mentions;
mod model;
mod pairs;
mod rates;
mod scheme;
mod texts;
mod train;

pub(super) use layout::Layout;
pub(super) use model::{Boosted, Shortlister};
pub(super) use pairs::Shortlist;
pub(super) use scheme::Scheme;
pub(super) use train::{Unseen, train_for_correction};

use super::ModelName;
use super::recipe::{Recipe, Takes};

pub(super) const RECIPE: Recipe = Recipe {
    name: ModelName::Boosted,
    takes: &[Takes::Mentions, Takes::Features, Takes::Epochs, Takes::Corpora],
    decoder: None,
    train: |training| train::train(training)?.shared(),
};
