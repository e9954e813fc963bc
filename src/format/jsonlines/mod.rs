//! A JSON object a line, with `doc_key`, `sentences`, `speakers` and `clusters`, as neural resolvers use it.

mod ends;
mod layouts;
mod pieces;
mod reader;
mod write;

use serde_json::{Map, Value};

pub(crate) use ends::{EndsCheck, Widths};
pub(super) use reader::read;

use super::descriptor::{Descriptor, Files, Holds, Notation, Writer};
use super::sniff::{Opening, Start};
use super::writing::Body;
use super::{json_values, offsets};
use crate::document::Format;

pub(super) const FORMAT: Descriptor = Descriptor {
    format: Format::Jsonlines,
    notation: Notation::Json,
    claims: &["jsonl", "jsonlines"],
    opens_with: |opening| {
        let Opening::Json(start) = opening else { return false };
        layouts::TELLING_KEYS.into_iter().any(|key| start.has_key(key))
            || has_usual_keys(start) && !offsets::opens(start)
    },
    holds: &[Holds::Entities, Holds::Ontonotes],
    cut: json_values::cut,
    parts: layouts::split_into_parts,
    read: json_values::read_either,
    extras: |document| [0, write::extras(document)],
    writer: Some(Writer {
        extension: "jsonl",
        asked_by: &["jsonl", "jsonlines", "json"],
        files: Files::Shared,
        render: |document, _, losses| Ok(Body::Text(write::render(document, losses))),
    }),
    ..Descriptor::BASIC
};

pub(super) fn has_usual_keys(start: Start) -> bool {
    has_sentences(start) || ["doc_key", CLUSTERS, PREDICTED].into_iter().any(|key| start.has_key(key))
}

pub(super) fn has_sentences(start: Start) -> bool {
    start.has("\"sentences\": [") || start.has("\"sentences\":[")
}

type Object = Map<String, Value>;

/// In [`Document::carried`](crate::document::Document): the source's object, in words and with inclusive ends.
const OBJECT: &str = "object";
/// In the same: the key of that object whose clusters were read.
const READ_KEY: &str = "clusters read";
const CLUSTERS: &str = "clusters";
const PREDICTED: &str = "predicted_clusters";

crate::choices! {
    /// Where a span of `jsonlines` ends.
    #[derive(Default)]
    pub enum Ends {
        /// On its last word; a file in which no mention is then one word long is a fault
        #[default]
        Checked = "checked",
        /// On its last word
        Inclusive = "inclusive",
        /// One past its last word
        Exclusive = "exclusive",
    }
}

/// A string, or a number that stands where a string is due.
fn scalar(value: &Value) -> Option<std::borrow::Cow<'_, str>> {
    match value {
        Value::String(text) => Some(text.into()),
        Value::Number(number) => Some(number.to_string().into()),
        _ => None,
    }
}

/// The items of a list of lists, or of a plain list.
fn flattened(lists: &Value) -> impl Iterator<Item = &Value> {
    let lists = lists.as_array().into_iter().flatten();
    lists.flat_map(|list| list.as_array().map_or(std::slice::from_ref(list), Vec::as_slice))
}

/// A whole number from 0, which may be written as `3.0` or `"3"`.
fn position(value: &Value) -> Option<usize> {
    let number = value.as_f64().or_else(|| value.as_str()?.parse().ok());
    number.filter(|number| number.fract() == 0.0 && *number >= 0.0).map(|number| (number as u32) as usize)
}
