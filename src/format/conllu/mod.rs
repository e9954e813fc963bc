//! CoNLL-U, with coreference as CorefUD writes it.

mod entities;
mod reader;

use std::sync::LazyLock;

use memchr::memmem::Finder;

pub(crate) use reader::read;

use super::{comment_lines, line_start};

static NEWDOC: LazyLock<Finder> = LazyLock::new(|| Finder::new("newdoc"));

/// Where the second document starts: at the comments that hold its `# newdoc`.
pub(crate) fn end_of_first_document(bytes: &[u8]) -> Option<usize> {
    let mut seen_one = false;
    comment_lines(bytes, &NEWDOC).find_map(|newdoc| {
        let mut start = newdoc;
        while let Some(above) = start.checked_sub(1).map(|line_end| line_start(bytes, line_end)) {
            if bytes[above] != b'#' {
                break;
            }
            start = above;
        }
        let is_first = !std::mem::replace(&mut seen_one, true) && !has_rows(&bytes[..start]);
        (!is_first && start > 0).then_some(start)
    })
}

fn has_rows(bytes: &[u8]) -> bool {
    bytes.split(|&byte| byte == b'\n').any(|line| line.trim_ascii_start().first().is_some_and(u8::is_ascii_digit))
}

/// The `# global.Entity` layout that a document declares before its first word. It also holds for later documents.
pub(crate) fn declared_layout(bytes: &[u8]) -> Option<&str> {
    let lines = bytes.split(|&byte| byte == b'\n');
    let comments = lines.take_while(|line| !line.first().is_some_and(u8::is_ascii_digit));
    comments
        .filter_map(|line| comment(str::from_utf8(line).ok()?))
        .find(|pair| pair.0 == "global.Entity")
        .map(|pair| pair.1)
}

/// The key and value of a comment line; the value is empty where there is no `=`.
fn comment(line: &str) -> Option<(&str, &str)> {
    let text = line.trim_start_matches(['\u{FEFF}', ' ', '\t']).strip_prefix('#')?;
    let (key, value) = text.split_once('=').unwrap_or((text, ""));
    Some((key.trim_ascii(), value.trim_ascii()))
}
