//! Tells a file's format from its first bytes.

use std::path::Path;

use super::descriptor::FORMATS;
use crate::document::Format;
use crate::input::{self, InputFile};

/// How much of a file is looked at.
pub(crate) const SNIFFED_BYTES: usize = 64 << 10;

/// What a file starts with.
#[derive(Clone, Copy)]
pub(super) enum Opening<'a> {
    Json(Start<'a>),
    Xml(Start<'a>),
    /// One of the comments before the first row, after its `#`.
    Comment(&'a str),
    /// The first row, and the line after it.
    Row(&'a str, &'a str),
    /// The start of a file that is in no other notation.
    Prose(&'a [u8]),
}

#[derive(Clone, Copy)]
pub(super) struct Start<'a>(&'a [u8]);

impl Start<'_> {
    pub fn has(self, text: &str) -> bool {
        memchr::memmem::find(self.0, text.as_bytes()).is_some()
    }

    pub fn has_key(self, key: &str) -> bool {
        self.has(&format!("\"{key}\""))
    }
}

/// The format of a file that starts so, if it is a corpus.
pub(crate) fn sniff(start: &[u8]) -> Option<Format> {
    let start = start[..start.len().min(SNIFFED_BYTES)].trim_ascii_start();
    let start = start.strip_prefix(b"null").map_or(start, <[u8]>::trim_ascii_start);
    let format_with = |opening: Opening| Some(FORMATS.iter().find(|it| (it.opens_with)(opening))?.format);
    if starts_json(start) {
        return format_with(Opening::Json(Start(start)));
    }
    let in_prose = || format_with(Opening::Prose(start));
    if start.starts_with(b"<") {
        return if start.starts_with(b"<m>") { in_prose() } else { format_with(Opening::Xml(Start(start))) };
    }
    let mut lines = start.split(|&byte| byte == b'\n').map(String::from_utf8_lossy);
    while let Some(line) = lines.next() {
        let line = line.trim();
        match line.strip_prefix('#').map(|comment| format_with(Opening::Comment(comment))) {
            Some(Some(format)) => return Some(format),
            None if !line.is_empty() && line != "null" => {
                let marked = (!line.contains('\t')).then(in_prose).flatten();
                return marked.or_else(|| format_with(Opening::Row(line, &lines.next().unwrap_or_default())));
            }
            _ => {}
        }
    }
    None
}

/// The cells of a first row with no header above it. Between spaces, a headline with numbers may look like one.
pub(super) fn cells_of_row(line: &str) -> Vec<&str> {
    line.split(if line.contains('\t') { '\t' } else { ' ' }).filter(|cell| !cell.is_empty()).collect()
}

/// Whether it opens an object with a key, alone or in a list. A transcript may well start with `[00:01]`.
fn starts_json(start: &[u8]) -> bool {
    let start = start.trim_ascii_start();
    let inside = start.strip_prefix(b"[").unwrap_or(start).trim_ascii_start().strip_prefix(b"{");
    inside.is_some_and(|inside| matches!(inside.trim_ascii_start().first(), Some(b'"' | b'\'' | b'}')))
}

/// The format that a file's name claims. A file that claims one is never passed over as a stray.
pub(crate) fn claimed_by(path: &Path) -> Option<Format> {
    Some(FORMATS.iter().find(|it| place_among(it.claims, path).is_some())?.format)
}

/// The formats that the name of an output may ask for, the likeliest first.
pub(crate) fn meanings_of(path: &Path) -> Vec<Format> {
    let places = FORMATS.iter().filter_map(|it| Some((place_among(it.writer.as_ref()?.asked_by, path)?, it.format)));
    let mut places = Vec::from_iter(places);
    places.sort_by_key(|&(place, _)| place);
    places.into_iter().map(|(_, format)| format).collect()
}

fn place_among(extensions: &[&str], path: &Path) -> Option<usize> {
    let own = input::extension(input::uncompressed_name(path));
    extensions.iter().position(|it| it.strip_prefix('*').map_or(own == *it, |end| own.ends_with(end)))
}

pub(crate) fn has_text_name(path: &Path) -> bool {
    place_among(super::text::EXTENSIONS, path).is_some()
}

/// Whether the name is that of a web page or of subtitles.
pub(crate) fn has_marked_name(path: &Path) -> bool {
    place_among(super::text::MARKED_EXTENSIONS, path).is_some()
}

pub(crate) fn has_markdown_name(path: &Path) -> bool {
    matches!(&*input::extension(input::uncompressed_name(path)), "md" | "markdown")
}

/// Whether a file in no corpus format is plain text: by its name or, in a pipe, by not being data.
pub(crate) fn is_text(file: &InputFile, start: &[u8]) -> bool {
    let first_line = start.trim_ascii_start().split(|&byte| byte == b'\n').next().unwrap_or_default();
    // A chat may start with `<Ann> Hello`.
    let is_page = [b"<!doctype html".as_slice(), b"<html", b"<p>", b"<div"]
        .iter()
        .any(|tag| first_line.to_ascii_lowercase().starts_with(tag));
    let is_markup = !is_page && matches!(first_line.trim_ascii_end(), [b'<', b'?' | b'!', ..] | [b'<', .., b'>']);
    let is_data = starts_json(start) || is_markup || memchr::memchr_iter(b'\t', first_line).count() > 2;
    let may_be_text = has_text_name(&file.path) || !file.is_on_disk();
    !start.contains(&0) && (has_markdown_name(&file.path) || has_marked_name(&file.path) || may_be_text && !is_data)
}
