//! Tells a file's format from its first bytes.

use super::cells::number;
use crate::document::Format;

/// How much of a file is looked at.
pub(crate) const SNIFFED_BYTES: usize = 64 << 10;

/// The format of a file that starts so, if it is a corpus.
pub(crate) fn sniff(start: &[u8]) -> Option<Format> {
    let lines = start[..start.len().min(SNIFFED_BYTES)].split(|&byte| byte == b'\n');
    for line in lines.map(String::from_utf8_lossy) {
        let line = line.trim();
        match line.strip_prefix('#').map(str::trim_start) {
            Some(comment) if comment.starts_with("begin document") => return Some(Format::Conll2012),
            Some(comment) if is_conllu_comment(comment) => return Some(Format::Conllu),
            Some(_) => {}
            None if line.is_empty() || line == "null" => {}
            None => return format_of_row(line),
        }
    }
    None
}

fn is_conllu_comment(comment: &str) -> bool {
    ["newdoc", "sent_id", "global.Entity", "global.columns"].iter().any(|key| comment.starts_with(key))
}

/// A first row with no header above it.
fn format_of_row(line: &str) -> Option<Format> {
    let separators: &[char] = if line.contains('\t') { &['\t'] } else { &[' '] };
    let cells: Vec<_> = line.split(separators).filter(|cell| !cell.is_empty()).collect();
    match cells.as_slice() {
        ["1" | "0.1" | "1-2" | "1-3" | "1-4", _, _, _, _, _, head, _, _, _]
            if *head == "_" || number(head).is_some() =>
        {
            Some(Format::Conllu)
        }
        [_, part, "0" | "1", _, _, ..] if number(part).is_some() => Some(Format::Conll2012),
        _ => None,
    }
}
