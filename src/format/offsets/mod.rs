//! A JSON object a line, with a `text` and its `clusters` as spans of code points. fastcoref's results have this shape.

pub(super) mod label_studio;
mod reader;
mod write;

pub(crate) use reader::{holds_offsets, read};

use super::descriptor::{Descriptor, Files, Holds, Notation, Writer};
use super::sniff::{Opening, Start};
use super::writing::Body;
use super::{json_values, jsonlines};
use crate::document::Format;

pub(super) const FORMAT: Descriptor = Descriptor {
    format: Format::Offsets,
    notation: Notation::Json,
    opens_with: |opening| matches!(opening, Opening::Json(start) if opens(start)),
    holds: &[Holds::Entities, Holds::Text, Holds::Rewriting],
    cut: json_values::cut,
    has_short_documents: true,
    read: json_values::read_either,
    writer: Some(Writer {
        extension: "jsonl",
        asked_by: &["jsonl", "jsonlines", "json"],
        files: Files::Shared,
        render: |document, rewrites, losses| Ok(Body::Text(write::render(document, rewrites, losses))),
    }),
    ..Descriptor::BASIC
};

pub(super) fn opens(start: Start) -> bool {
    let has_words = jsonlines::has_sentences(start) || start.has_key("tokens");
    let is_chat = start.has_key(super::text::messages::KEY) && (start.has_key("content") || start.has_key(TEXT));
    is_chat && !has_words
        || label_studio::TELLING_KEYS.into_iter().all(|key| start.has_key(key))
        || jsonlines::has_usual_keys(start) && start.has("\"text\":") && (start.has_key(STRINGS) || !has_words)
}

const KEY: &str = "doc_key";
const TEXT: &str = "text";
const CLUSTERS: &str = "clusters";
const PREDICTED: &str = "predicted_clusters";
const STRINGS: &str = "clusters_strings";
const NAMES: &str = "names";
const RESOLVED: &str = "resolved_text";
const CONFIDENCE: &str = "confidence";
const REPLACEMENTS: &str = "replacements";
const QUOTATIONS: &str = "quotations";
const GENRE: &str = "genre";
