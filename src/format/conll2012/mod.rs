//! The columns of CoNLL-2012 (OntoNotes), and the cut-down column sets that other corpora and scorers use.

mod brackets;
mod columns;
mod layout;
mod reader;
mod trees;
mod write;

use std::sync::LazyLock;

use memchr::memmem::Finder;

pub use columns::ConllColumns;
pub(super) use layout::Layout;

use super::cells::number;
use super::descriptor::{Descriptor, Files, Holds, Notation, Writer};
use super::preamble::Preamble;
use super::reading::Excerpt;
use super::sniff::{Opening, SNIFFED_BYTES, cells_of_row};
use super::writing::Body;
use super::{TRAILING, comment_lines, line_start};
use crate::document::Format;

pub(super) const FORMAT: Descriptor = Descriptor {
    format: Format::Conll2012,
    notation: Notation::Columns,
    claims: EXTENSIONS,
    opens_with,
    holds: &[Holds::Entities, Holds::Tags, Holds::Ontonotes],
    cut: |_, _| |bytes| comment_lines(bytes, &BEGIN).find(|&start| start > 0),
    preamble: |start| {
        let lines = if start.len() < SNIFFED_BYTES { start } else { &start[..line_start(start, SNIFFED_BYTES)] };
        Preamble { conll_layout: Some(Layout::of(&String::from_utf8_lossy(lines))), ..Preamble::default() }
    },
    read: |Excerpt { text, first_line, preamble, settings, .. }, findings| {
        Ok(reader::read(text, first_line, preamble.conll_layout, settings.conll_columns, findings))
    },
    extras: |document| [write::extras(document), 0],
    writer: Some(Writer {
        extension: "conll",
        asked_by: EXTENSIONS,
        files: Files::Shared,
        render: |document, _, losses| Ok(Body::Text(write::render(document, losses))),
    }),
    ..Descriptor::BASIC
};

const EXTENSIONS: &[&str] = &["*conll", "conll2012"];

/// In [`Document::carried`](crate::document::Document), what follows `#begin document`.
const HEADER: &str = "header";
/// In the same: a fault was repaired, so the rows must not be written back as they are.
const REPAIRED: &str = "repaired";
/// In the same: the [`ConllColumns`] of the rows, where they are not the standard ones.
const COLUMNS: &str = "columns";

static BEGIN: LazyLock<Finder> = LazyLock::new(|| Finder::new("begin document"));

fn opens_with(opening: Opening) -> bool {
    match opening {
        Opening::Comment(comment) => comment.trim_start().starts_with("begin document"),
        Opening::Row(line, next) => {
            let [name, part, "0" | "1", _, .., last] = cells_of_row(line)[..] else { return false };
            let is_bracket =
                last.starts_with('(') && last.trim_end_matches(')').ends_with(|end: char| end.is_ascii_digit());
            let goes_on = next.split_whitespace().take(2).eq([name, part]);
            number(part).is_some() && (line.contains('\t') || matches!(last, "-" | "_" | "*") || is_bracket || goes_on)
        }
        _ => false,
    }
}

/// The name and part in `(name); part 000`, either of which may be missing its decoration.
pub(crate) fn name_and_part(header: &str) -> (&str, Option<u32>) {
    let header = header.trim();
    let numbered = header.rsplit_once(';').and_then(|(name, rest)| match rest.trim() {
        "" => Some((name, None)),
        rest => Some((name, Some(rest.strip_prefix("part")?.trim().parse().ok()?))),
    });
    let (name, part) = numbered.unwrap_or((header, None));
    let name = name.trim_end();
    (name.strip_prefix('(').and_then(|name| name.strip_suffix(')')).unwrap_or(name), part)
}
