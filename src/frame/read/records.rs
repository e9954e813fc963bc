//! Splits delimited text into records and cells.
//!
//! Cells stay raw bytes, so that each different value is unquoted and decoded once and not once a row. Unlike the
//! usual readers this one allows spaces before a quote, and reports a quote that is never closed.

use std::borrow::Cow;

use encoding_rs::WINDOWS_1252;

use crate::output::formula;

/// The text ends inside a quoted cell.
pub(super) struct UnclosedQuote;

pub(super) struct Records<'a> {
    text: &'a [u8],
    delimiter: u8,
    position: usize,
}

impl<'a> Records<'a> {
    pub(super) fn new(text: &'a [u8], delimiter: u8) -> Self {
        Self { text, delimiter, position: 0 }
    }

    /// Where the next record starts.
    pub(super) fn position(&self) -> usize {
        self.position
    }

    /// Puts the raw cells of the next record in `cells`; false at the end of the text.
    #[inline]
    pub(super) fn read(&mut self, cells: &mut Vec<&'a [u8]>) -> Result<bool, UnclosedQuote> {
        let text = self.text;
        cells.clear();
        if self.position == text.len() {
            return Ok(false);
        }
        let (mut start, mut at) = (self.position, self.position);
        while let Some(&byte) = text.get(at) {
            if byte == self.delimiter {
                cells.push(&text[start..at]);
                start = at + 1;
            } else if byte <= b'"' {
                if byte == b'\n' || byte == b'\r' {
                    break;
                }
                if byte == b'"' && text[start..at].iter().rev().all(|&before| before == b' ') {
                    at = closing_quote(text, at).ok_or(UnclosedQuote)?;
                }
            }
            at += 1;
        }
        cells.push(&text[start..at]);
        self.position = text.len().min(at + if text[at..].starts_with(b"\r\n") { 2 } else { 1 });
        Ok(true)
    }
}

fn closing_quote(text: &[u8], opening: usize) -> Option<usize> {
    let mut at = opening + 1;
    loop {
        at += memchr::memchr(b'"', &text[at..])?;
        if text.get(at + 1) != Some(&b'"') {
            return Some(at);
        }
        at += 2;
    }
}

/// The end of the last record that is surely whole in `text`, which starts with a record and may stop anywhere.
pub(super) fn end_of_whole_records(text: &[u8], delimiter: u8) -> Option<usize> {
    if memchr::memchr(b'"', text).is_none() {
        return memchr::memrchr2(b'\n', b'\r', text).map(|at| at + 1);
    }
    let mut records = Records::new(text, delimiter);
    let (mut cells, mut end) = (Vec::new(), None);
    while matches!(records.read(&mut cells), Ok(true)) && records.position() < text.len() {
        end = Some(records.position());
    }
    end
}

/// The text of a raw cell: without quotes, the spaces around it, and the guard against formulas.
pub(super) fn clean(raw: &[u8]) -> String {
    let text = match std::str::from_utf8(raw) {
        Ok(text) => Cow::Borrowed(text),
        Err(_) => {
            log::warn!("the table is not UTF-8, and is read as Windows-1252");
            WINDOWS_1252.decode_without_bom_handling(raw).0
        }
    };
    let text = trim(&text);
    match text.strip_prefix('"').and_then(|text| text.strip_suffix('"')) {
        Some(quoted) => formula::unguard(trim(&quoted.replace("\"\"", "\""))).to_owned(),
        None => formula::unguard(text).to_owned(),
    }
}

/// Byte order marks come along when files are joined.
fn trim(text: &str) -> &str {
    text.trim_matches(|c: char| c.is_whitespace() || c == '\u{feff}')
}

pub(super) fn is_blank(raw: &[u8]) -> bool {
    matches!(raw.trim_ascii(), b"" | b"\"\"")
}
