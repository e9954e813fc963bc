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

pub(super) use files::{Files, Shared};
pub(crate) use reader::Reader;

use super::descriptor::{self, Descriptor, Holds, Notation, Writer, words_with_extras};
use super::reading::Excerpt;
use super::sniff::Opening;
use super::writing::Body;
use crate::document::Format;

pub(super) const FORMAT: Descriptor = Descriptor {
    format: Format::Mmax,
    notation: Notation::Xml,
    claims: &["mmax"],
    opens_with: |opening| matches!(opening, Opening::Xml(start) if start.has("<mmax_project")),
    holds: &[Holds::Entities, Holds::Tags],
    read: |Excerpt { text, path, settings, .. }, findings| settings.mmax.read(&text, path, findings).map(Some),
    extras: |document| [words_with_extras(document), copy::extras(document)],
    writer: Some(Writer {
        extension: "mmax",
        asked_by: &["mmax"],
        files: descriptor::Files::Project,
        render: |document, _, losses| Ok(Body::Project(write::render(document, losses))),
    }),
    ..Descriptor::BASIC
};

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
