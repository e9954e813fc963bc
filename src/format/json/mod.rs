//! The native format: everything that a document holds, a document a line.

mod bytes;
mod check;
mod reader;
mod record;
mod write;

pub(crate) use reader::{read, restore};
pub(crate) use record::Record;
pub(crate) use write::render;

use super::descriptor::{Descriptor, Files, Holds, Notation, Writer};
use super::json_values;
use super::sniff::Opening;
use super::writing::Body;
use crate::document::Format;

pub(super) const FORMAT: Descriptor = Descriptor {
    format: Format::Json,
    notation: Notation::Json,
    opens_with: |opening| {
        let Opening::Json(start) = opening else { return false };
        start.has_key(VERSION_KEY) && start.has_key("sentences") && !start.has_key("doc_key")
    },
    holds: &[Holds::Entities, Holds::Tags, Holds::EmptyNodes, Holds::Text, Holds::Extras],
    cut: json_values::cut,
    read: |excerpt, findings| Ok(json_values::read(&excerpt, None, findings)),
    writer: Some(Writer {
        extension: "json",
        asked_by: &["json"],
        files: Files::Shared,
        render: |document, _, _| Ok(Body::Text(render(document))),
    }),
    ..Descriptor::BASIC
};

/// The newest version that is read. A document is written in the oldest that holds it.
const VERSION: u32 = 3;
/// The key of the version, by which the format is known.
pub(super) const VERSION_KEY: &str = "corefkit";
