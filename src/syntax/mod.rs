//! Views of a document's tags and trees, and the heads of mentions.

mod collins;
mod constituents;
mod dependencies;
mod heads;
mod minimum;
pub(crate) mod ontonotes;
pub(crate) mod quotations;
mod relation;
mod tag;
mod words;

pub(crate) use constituents::{Child, Constituents};
pub(crate) use dependencies::{Dependencies, governor_of_empty};
pub(crate) use heads::Heads;
pub(crate) use minimum::MinimumSpans;
pub use relation::Relation;
pub use tag::Tag;
pub(crate) use tag::feature;
pub(crate) use words::Words;
