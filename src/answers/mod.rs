//! What is made of a document's entities: their names, and a text with those in place of pronouns.

mod inflection;
pub(crate) mod names;
mod phrase;
mod replaceable;
mod rewrite;

pub(crate) use rewrite::rewrite;
pub use rewrite::{Replace, Replacement, Rewriting, Rewritten};
