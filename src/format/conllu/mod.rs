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
mod write;
mod write_entities;

use std::sync::LazyLock;

use memchr::memmem::Finder;

pub(super) use comments::further_comments;
pub(super) use draft::Draft;
pub(super) use legal::UNIVERSAL_TAGS;
pub(super) use merging::Sequence;
pub(super) use misc::has_extras;
pub(crate) use plus::{declared_columns, in_standard_columns};
pub(crate) use reader::read;
pub(super) use write::render;

use super::{comment_lines, line_start};

static NEWDOC: LazyLock<Finder> = LazyLock::new(|| Finder::new("newdoc"));

/// Where the second document starts: at the comments that hold its `# newdoc`.
pub(crate) fn end_of_first_document(bytes: &[u8]) -> Option<usize> {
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

/// The `# global.Entity` layout that a document declares before its first word. It also holds for later documents.
pub(crate) fn declared_layout(bytes: &[u8]) -> Option<&str> {
    declared(bytes, comments::LAYOUT)
}

fn declared<'a>(bytes: &'a [u8], key: &str) -> Option<&'a str> {
    let lines = bytes.split(|&byte| byte == b'\n');
    let comments = lines.take_while(|line| !line.first().is_some_and(u8::is_ascii_digit));
    comments
        .filter_map(|line| comments::parse(str::from_utf8(line).ok()?))
        .find(|pair| pair.0 == key)
        .map(|pair| pair.1)
}
