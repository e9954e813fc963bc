//! The standoff format of the brat annotation tool: a text, and an `.ann` file beside it.

mod offsets;
mod reader;
mod write;

use std::path::{Path, PathBuf};

pub(super) use write::{Files, configuration};

use super::descriptor::{self, Descriptor, Holds, Notation, Writer};
use super::reading::Excerpt;
use super::sniff::Opening;
use super::standoff;
use super::writing::Body;
use crate::document::Format;
use crate::input;

pub(super) const FORMAT: Descriptor = Descriptor {
    format: Format::Brat,
    notation: Notation::Standoff,
    claims: &["ann"],
    opens_with: |opening| matches!(opening, Opening::Row(line, _) if is_text_bound(line)),
    holds: &[Holds::Entities, Holds::Text],
    may_be_empty: true,
    read: |Excerpt { text, path, settings, .. }, findings| {
        reader::read(&text, path, settings.encoding, &settings.standoff, findings).map(Some)
    },
    extras: |document| [0, standoff::unread(document)],
    writer: Some(Writer {
        extension: "ann",
        asked_by: &["ann"],
        files: descriptor::Files::TwoEach,
        render: |document, _, losses| Ok(Body::Standoff(write::render(document, losses))),
    }),
    ..Descriptor::BASIC
};

/// How the names of a text and of its annotations end, the usual way first.
const TEXT_ENDINGS: [&str; 4] = ["txt", "TXT", "txt.gz", "txt.zst"];
const ANNOTATION_ENDINGS: [&str; 6] = ["ann", "ANN", "ann.gz", "ann.zst", "txt.ann", "txt.ann.gz"];

/// The file that declares the types of a folder's annotations.
pub(super) const CONFIGURATION: &str = "annotation.conf";

/// A byte order mark, which brat counts as the first character of a text.
pub(super) const MARK: &str = "\u{FEFF}";
/// In [`Document::carried`](crate::document::Document), if the offsets of the original count that mark.
const COUNTS_MARK: &str = "counts byte order mark";

/// The type of a mention that has no entity type.
const UNTYPED: &str = "Mention";

/// The files of the same document with each of these endings.
fn siblings<const N: usize>(path: &Path, endings: [&str; N]) -> [PathBuf; N] {
    let stem = input::uncompressed_name(path).file_stem().unwrap_or_default().to_string_lossy();
    let stem = stem.strip_suffix(".txt").unwrap_or(&stem);
    endings.map(|ending| path.with_file_name(format!("{stem}.{ending}")))
}

/// Whether this is the text of some annotations beside it.
pub(crate) fn is_annotated_text(path: &Path) -> bool {
    input::extension(input::uncompressed_name(path)) == TEXT_ENDINGS[0]
        && siblings(path, ANNOTATION_ENDINGS).iter().any(|name| name.is_file())
}

/// Whether a line is a text-bound annotation, such as `T1<tab>Person 0 5<tab>Odile`.
fn is_text_bound(line: &str) -> bool {
    let mut cells = line.split_whitespace();
    let is_number =
        |cell: Option<&str>| cell.is_some_and(|cell| cell.split(';').all(|part| part.parse::<u32>().is_ok()));
    line.contains('\t')
        && is_number(cells.next().and_then(|id| id.strip_prefix('T')))
        && is_number(cells.nth(1))
        && is_number(cells.next())
}
