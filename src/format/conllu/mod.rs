//! CoNLL-U, with coreference as CorefUD writes it.

mod comments;
mod draft;
mod entities;
mod heading;
mod layout;
mod legal;
mod links;
mod merging;
mod misc;
mod notations;
mod plus;
mod reader;
mod repeats;
mod row;
mod write;
mod write_entities;

use std::sync::LazyLock;

use memchr::memmem::Finder;

pub(super) use comments::further_comments;
pub(super) use draft::Draft;
pub(super) use legal::UNIVERSAL_TAGS;
pub(super) use merging::Sequence;

use super::cells::number;
use super::descriptor::{Descriptor, Files, Holds, Notation, Writer};
use super::reading::Excerpt;
use super::sniff::{Opening, cells_of_row};
use super::writing::Body;
use super::{comment_lines, line_start};
use crate::document::Format;

pub(super) const FORMAT: Descriptor = Descriptor {
    format: Format::Conllu,
    notation: Notation::Columns,
    claims: &["conllu", "conllup", "conllua"],
    opens_with,
    holds: &[Holds::Entities, Holds::Tags, Holds::EmptyNodes],
    cut: |_, _| end_of_first_document,
    declares: |preamble, block| {
        preamble.entity_fields = declared(block, comments::LAYOUT).map(Into::into).or(preamble.entity_fields.take());
        preamble.column_names = plus::declared_columns(block).map(Into::into).or(preamble.column_names.take());
    },
    read: |Excerpt { text, first_line, preamble, .. }, findings| {
        let text = match &preamble.column_names {
            Some(names) => plus::in_standard_columns(&text, names, first_line, findings).map(Into::into),
            None => Some(text),
        };
        Ok(text.map(|text| reader::read(text, first_line, preamble.entity_fields.as_deref(), findings)))
    },
    // In a plain text, the cells are the tokeniser's notes.
    extras: |document| {
        let words = document.words.iter().filter(|word| misc::has_extras(&document[word.carried]));
        [if document.source().is_some() { 0 } else { words.count() }, 0]
    },
    writer: Some(Writer {
        extension: "conllu",
        asked_by: &["conllu", "conll"],
        files: Files::Shared,
        render: |document, _, losses| Ok(Body::Conllu(write::render(document, losses).into())),
    }),
    ..Descriptor::BASIC
};

fn opens_with(opening: Opening) -> bool {
    match opening {
        Opening::Comment(comment) => ["newdoc", "sent_id", "global.Entity", "global.columns"]
            .iter()
            .any(|key| comment.trim_start().starts_with(key)),
        Opening::Row(line, _) => match cells_of_row(line)[..] {
            ref cells @ ["1" | "0.1" | "1-2" | "1-3" | "1-4", _, _, _, _, _, head, _, _, _] => {
                (head == "_" || number(head).is_some()) && (line.contains('\t') || cells.contains(&"_"))
            }
            _ => false,
        },
        _ => false,
    }
}

static NEWDOC: LazyLock<Finder> = LazyLock::new(|| Finder::new("newdoc"));

/// Where the second document starts: at the comments that hold its `# newdoc`.
fn end_of_first_document(bytes: &[u8]) -> Option<usize> {
    let mut previous = None;
    comment_lines(bytes, &NEWDOC).find_map(|newdoc| {
        let earlier = previous.replace(newdoc);
        let mut start = newdoc;
        while let Some(above) = start.checked_sub(1).map(|line_end| line_start(bytes, line_end)) {
            if bytes[above] != b'#' {
                break;
            }
            // A second `# newdoc` among the same comments opens nothing.
            start = Some(above).filter(|&above| Some(above) != earlier)?;
        }
        (start > 0 && (earlier.is_some() || has_rows(&bytes[..start]))).then_some(start)
    })
}

fn has_rows(bytes: &[u8]) -> bool {
    bytes.split(|&byte| byte == b'\n').any(|line| line.trim_ascii_start().first().is_some_and(u8::is_ascii_digit))
}

/// What a document declares before its first word. It also holds for later documents.
fn declared<'a>(bytes: &'a [u8], key: &str) -> Option<&'a str> {
    let mut line_starts = std::iter::once(0).chain(memchr::memchr_iter(b'\n', bytes).map(|end| end + 1));
    let first_row = line_starts.find(|&start| bytes.get(start).is_some_and(u8::is_ascii_digit));
    let top = &bytes[..first_row.unwrap_or(bytes.len())];
    let lines = top[line_start(top, memchr::memmem::find(top, key.as_bytes())?)..].split(|&byte| byte == b'\n');
    lines.filter_map(|line| comments::parse(str::from_utf8(line).ok()?)).find(|pair| pair.0 == key).map(|pair| pair.1)
}
