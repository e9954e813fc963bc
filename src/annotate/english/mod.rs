//! What is known of English without a model.

mod language;
pub(super) mod penn;
pub(super) mod words;

pub(crate) use language::{is_english, is_foreign};
