//! MMAX2 projects: a `.mmax` file for each document, its words, and a file of markables for each level.

mod chains;
mod copy;
mod files;
mod levels;
mod project;
mod reader;
mod scheme;
mod words;
mod write;

pub(super) use copy::extras;
pub(super) use files::{Files, Shared};
pub(crate) use reader::Reader;
pub(super) use write::render;

/// The levels that are written, beside `coref` and `sentence`.
const PHRASES: &str = "constituent";
const NAMES: &str = "named_entity";
/// The attributes of a markable that the model interprets, beside those that link it.
const ENTITY_TYPE: &str = "entity_type";
const HEAD: &str = "head_word";
const MIN_SPAN: &str = "min_ids";
const RELATION: &str = "bridging_relation";
/// MMAX2's value for a set or a pointer that is not set.
const UNSET: &str = "empty";
