//! Tells a file's format from its first bytes.

use std::path::Path;

use super::cells::number;
use super::json::VERSION_KEY;
use super::{brat, gap, jsonlines, offsets, webanno};
use crate::document::Format;
use crate::input::{self, InputFile};

/// How much of a file is looked at.
pub(crate) const SNIFFED_BYTES: usize = 64 << 10;

/// The format of a file that starts so, if it is a corpus.
pub(crate) fn sniff(start: &[u8]) -> Option<Format> {
    let start = start[..start.len().min(SNIFFED_BYTES)].trim_ascii_start();
    let start = start.strip_prefix(b"null").map_or(start, <[u8]>::trim_ascii_start);
    let has = |text: &str| memchr::memmem::find(start, text.as_bytes()).is_some();
    let has_key = |key: &str| has(&format!("\"{key}\""));
    match start.first().filter(|&&first| !matches!(first, b'{' | b'[') || starts_json(start)) {
        Some(b'{' | b'[') if has_key(VERSION_KEY) && has_key("sentences") && !has_key("doc_key") => Some(Format::Json),
        Some(b'{' | b'[') if jsonlines::TELLING_KEYS.into_iter().any(has_key) => Some(Format::Jsonlines),
        Some(b'{' | b'[') if offsets::label_studio::TELLING_KEYS.into_iter().all(has_key) => Some(Format::Offsets),
        Some(b'{' | b'[') => {
            let has_words = has("\"sentences\": [") || has("\"sentences\":[");
            let has_text = has("\"text\":") && (has_key("clusters_strings") || !has_words && !has_key("tokens"));
            (has_words || ["doc_key", "clusters", "predicted_clusters"].into_iter().any(has_key))
                .then_some(if has_text { Format::Offsets } else { Format::Jsonlines })
        }
        Some(b'<') if has("<mmax_project") => Some(Format::Mmax),
        Some(b'<') => (has("<root>") && has("<sentences")).then_some(Format::Corenlp),
        _ => format_of_columns(start),
    }
}

/// Whether it opens an object with a key, alone or in a list. A transcript may well start with `[00:01]`.
fn starts_json(start: &[u8]) -> bool {
    let start = start.trim_ascii_start();
    let inside = start.strip_prefix(b"[").unwrap_or(start).trim_ascii_start().strip_prefix(b"{");
    inside.is_some_and(|inside| matches!(inside.trim_ascii_start().first(), Some(b'"' | b'\'' | b'}')))
}

/// The format that a file's name claims. A file that claims one is never passed over as a stray.
pub(crate) fn claimed_by(path: &Path) -> Option<Format> {
    match &*input::extension(input::uncompressed_name(path)) {
        "conllu" => Some(Format::Conllu),
        "jsonl" | "jsonlines" => Some(Format::Jsonlines),
        "conllup" | "conllua" => Some(Format::Conllu),
        "ann" => Some(Format::Brat),
        "mmax" => Some(Format::Mmax),
        extension => (extension.ends_with("conll") || extension == "conll2012").then_some(Format::Conll2012),
    }
}

/// The formats that the name of an output may ask for, the likeliest first.
pub(crate) fn meanings_of(path: &Path) -> &'static [Format] {
    match &*input::extension(input::uncompressed_name(path)) {
        "conllu" => &[Format::Conllu],
        "conll" => &[Format::Conll2012, Format::Conllu],
        "jsonl" | "jsonlines" => &[Format::Jsonlines, Format::Offsets],
        "json" => &[Format::Json, Format::Jsonlines, Format::Offsets],
        "mmax" => &[Format::Mmax],
        "ann" => &[Format::Brat],
        _ if claimed_by(path) == Some(Format::Conll2012) => &[Format::Conll2012],
        _ if has_text_name(path) => &[Format::Text],
        _ => &[],
    }
}

pub(crate) fn has_text_name(path: &Path) -> bool {
    matches!(&*input::extension(input::uncompressed_name(path)), "txt" | "text") || has_markdown_name(path)
}

pub(crate) fn has_markdown_name(path: &Path) -> bool {
    matches!(&*input::extension(input::uncompressed_name(path)), "md" | "markdown")
}

/// Whether a file in no corpus format is plain text: by its name or, in a pipe, by not being data.
pub(crate) fn is_text(file: &InputFile, start: &[u8]) -> bool {
    let first_line = start.trim_ascii_start().split(|&byte| byte == b'\n').next().unwrap_or_default();
    // A chat may start with `<Ann> Hello`.
    let is_markup = matches!(first_line.trim_ascii_end(), [b'<', b'?' | b'!', ..] | [b'<', .., b'>']);
    let is_data = starts_json(start) || is_markup || memchr::memchr_iter(b'\t', first_line).count() > 2;
    let may_be_text = has_text_name(&file.path) || !file.is_on_disk();
    !start.contains(&0) && (has_markdown_name(&file.path) || may_be_text && !is_data)
}

fn format_of_columns(start: &[u8]) -> Option<Format> {
    let mut lines = start.split(|&byte| byte == b'\n').map(String::from_utf8_lossy);
    while let Some(line) = lines.next() {
        let line = line.trim();
        match line.strip_prefix('#').map(str::trim_start) {
            Some(comment) if comment.starts_with("begin document") => return Some(Format::Conll2012),
            Some(comment) if is_conllu_comment(comment) => return Some(Format::Conllu),
            Some(_) if line.starts_with(webanno::MARK) => return Some(Format::Webanno),
            Some(_) => {}
            None if brat::starts(line) => return Some(Format::Brat),
            None if gap::is_header(line) => return Some(Format::Gap),
            None if line.is_empty() || line == "null" => {}
            None => return format_of_row(line, &lines.next().unwrap_or_default()),
        }
    }
    None
}

fn is_conllu_comment(comment: &str) -> bool {
    ["newdoc", "sent_id", "global.Entity", "global.columns"].iter().any(|key| comment.starts_with(key))
}

/// A first row with no header above it. Between spaces, a headline with numbers may look like one.
fn format_of_row(line: &str, next: &str) -> Option<Format> {
    let separators: &[char] = if line.contains('\t') { &['\t'] } else { &[' '] };
    let cells: Vec<_> = line.split(separators).filter(|cell| !cell.is_empty()).collect();
    match cells.as_slice() {
        ["1" | "0.1" | "1-2" | "1-3" | "1-4", _, _, _, _, _, head, _, _, _]
            if (*head == "_" || number(head).is_some()) && (line.contains('\t') || cells.contains(&"_")) =>
        {
            Some(Format::Conllu)
        }
        [name, part, "0" | "1", _, .., last] if number(part).is_some() => {
            let is_bracket =
                last.starts_with('(') && last.trim_end_matches(')').ends_with(|end: char| end.is_ascii_digit());
            let goes_on = next.split_whitespace().take(2).eq([*name, *part]);
            (line.contains('\t') || matches!(*last, "-" | "_" | "*") || is_bracket || goes_on)
                .then_some(Format::Conll2012)
        }
        _ => None,
    }
}
