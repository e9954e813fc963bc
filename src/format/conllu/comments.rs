//! What the comment lines say.

use std::collections::BTreeSet;

use crate::document::{Document, Layer};
use crate::format::TRAILING;

pub(super) const LAYOUT: &str = "global.Entity";
pub(super) const GENRE: &str = "meta::genre";
pub(super) const PART: &str = "meta::part";
/// The layers that corefkit computed.
pub(super) const DERIVED: &str = "meta::derived";
pub(super) const SPEAKER: &str = "speaker";
pub(super) const TREE: &str = "constituency";

/// The key and value of a comment line; the value is empty where there is no `=`.
pub(super) fn parse(line: &str) -> Option<(&str, &str)> {
    text(line).map(key_and_value)
}

/// What follows the `#` of a comment line.
#[inline]
pub(super) fn text(line: &str) -> Option<&str> {
    let text = line.strip_prefix('#').or_else(|| line.trim_start_matches(['\u{FEFF}', ' ', '\t']).strip_prefix('#'));
    text.map(str::trim_ascii_start)
}

pub(super) fn key_and_value(text: &str) -> (&str, &str) {
    let (key, value) = memchr::memchr(b'=', text.as_bytes()).map_or((text, ""), |at| (&text[..at], &text[at + 1..]));
    (key.trim_ascii(), value.trim_ascii())
}

/// Whether a comment's text starts as one that the reader knows. Most do not, and need not be taken apart.
#[inline]
pub(super) fn may_be_read(text: &str) -> bool {
    ["newdoc", "meta::", "genre", LAYOUT, SPEAKER, TREE].iter().any(|start| text.starts_with(start))
}

/// Like [`parse`], for a line that is known to be a comment.
pub(super) fn split(line: &str) -> (&str, &str) {
    parse(line).unwrap_or_default()
}

pub(super) fn is_newdoc(key: &str) -> bool {
    key.strip_prefix("newdoc").is_some_and(|rest| rest.is_empty() || rest.starts_with([' ', '\t']) || rest == "_id")
}

pub(super) fn value_in<'c>(comments: &'c str, wanted: &str) -> Option<&'c str> {
    comments.lines().map(split).filter(|&(key, _)| key == wanted).map(|(_, value)| value).next_back()
}

pub(super) fn layers_in(value: &str) -> BTreeSet<Layer> {
    let is_named = |layer: &Layer| value.split(',').any(|name| name.trim_ascii() == layer.to_string());
    Layer::COMPUTABLE.into_iter().filter(is_named).collect()
}

/// How many comment lines say something that the model does not hold in another way.
pub(in crate::format) fn further_comments(document: &Document) -> usize {
    let trailing = document.carried.get(TRAILING).map_or("", String::as_str);
    let blocks = document.sentences.iter().map(|sentence| &document[sentence.comments]).chain([trailing]);
    blocks.flat_map(str::lines).filter(|line| !line.is_empty() && !is_held(split(line).0)).count()
}

/// Whether the model holds what a comment with this key says.
pub(super) fn is_held(key: &str) -> bool {
    is_newdoc(key) || [LAYOUT, GENRE, PART, DERIVED, SPEAKER, TREE].contains(&key)
}
