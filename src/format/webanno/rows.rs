//! Reads the lines of a file into its text, its tokens and their cells.

use std::ops::Range;

use super::escape;
use super::layers::Layer;
use crate::format::cells::{Line, lines, number};
use crate::format::findings::{Findings, quoted};
use crate::format::standoff::Tokens;
use crate::limits::DOCUMENT_ITEMS;

/// A token, or a part of one such as `1-3.1`.
pub(super) struct Row<'a> {
    pub id: &'a str,
    /// Its place in the text.
    pub bytes: Range<usize>,
    /// The cells of the layers.
    pub cells: Vec<&'a str>,
    pub line: u64,
}

#[derive(Default)]
pub(super) struct TokenRows<'a> {
    pub layers: Vec<Layer<'a>>,
    pub rows: Vec<Row<'a>>,
    pub tokens: Tokens,
    /// The length of the text so far, in UTF-16 units, as offsets count.
    units: usize,
    /// The `#Text` of the sentence to come.
    pending: Vec<&'a str>,
    is_in_sentence: bool,
    /// Up to version 3.1, `#Text` has `\u00F6` for *ö*.
    has_java_escapes: bool,
    /// The offsets and the bytes of the latest token.
    latest: (Range<usize>, Range<usize>),
}

impl<'a> TokenRows<'a> {
    pub fn read(source: &'a str, has_java_escapes: bool, findings: &mut Findings) -> Self {
        let mut table = Self { has_java_escapes, ..Self::default() };
        for line in lines(source, 1) {
            let bare = line.text.trim_start_matches('\u{FEFF}').trim_ascii_start();
            if line.is_too_long(findings) {
                continue;
            } else if let Some(text) = bare.strip_prefix("#Text=") {
                table.is_in_sentence = false;
                table.pending.push(text.trim_end_matches('\t'));
            } else if let Some(layer) = Layer::declared(bare, &table.layers) {
                if table.rows.is_empty() {
                    table.layers.push(layer);
                } else {
                    findings.fault(line.number, "a second header; a file holds one document", "lines skipped");
                }
            } else if !bare.is_empty() && !bare.starts_with('#') && table.row(line, findings).is_none() {
                let width = 3 + table.width();
                let message =
                    format!("{} is no row of an id, offsets, a token and cells, {width} in all", quoted(bare));
                findings.fault(line.number, message, "lines skipped");
            }
        }
        table
    }

    fn width(&self) -> usize {
        self.layers.last().map_or(0, |layer| layer.cells().end)
    }

    fn row(&mut self, line: Line<'a>, findings: &mut Findings) -> Option<()> {
        let mut cells = Vec::new();
        if line.text.trim_ascii().contains('\t') {
            line.split_at_tabs(&mut cells)
        } else {
            line.split_at_blanks(&mut cells)
        }
        while cells.pop_if(|cell| cell.trim_ascii().is_empty()).is_some() {}
        let (&[id, offsets, token], cells) = cells.split_first_chunk()?;
        let (id, (start, end)) = (id.trim_ascii(), offsets.trim_ascii().split_once('-')?);
        let offsets =
            Some(number(start)?..number(end)?).filter(|it| it.start <= it.end && cells.len() == self.width())?;
        let bytes = if id.contains('.') {
            self.part_of_token(&offsets)?
        } else {
            // A file with no `#Text` still numbers its tokens anew in each sentence.
            if !std::mem::replace(&mut self.is_in_sentence, true) || id.ends_with("-1") {
                self.open_sentence(offsets.start);
            }
            self.token(offsets, token, line.number, findings)
        };
        self.rows.push(Row {
            id,
            bytes,
            cells: cells.iter().map(|cell| cell.trim_ascii()).collect(),
            line: line.number,
        });
        Some(())
    }

    /// What stood between two sentences is not recorded, but its length is.
    fn open_sentence(&mut self, offset: usize) {
        let gap = offset.checked_sub(self.units).filter(|_| offset <= DOCUMENT_ITEMS).unwrap_or(1);
        let first = if self.tokens.text.is_empty() { ' ' } else { '\n' };
        self.append(&std::iter::once(first).chain(std::iter::repeat(' ')).take(gap).collect::<String>());
        self.latest = (offset..offset, self.tokens.text.len()..self.tokens.text.len());
        let text = std::mem::take(&mut self.pending).join("\n");
        let text = if self.has_java_escapes { escape::undo_java(&text) } else { escape::undo(&text) };
        self.append(&text);
        self.tokens.sentences.push(Vec::new());
    }

    fn append(&mut self, text: &str) {
        self.units += text.encode_utf16().count();
        self.tokens.text.push_str(text);
    }

    /// Finds a token by its offsets. Other programs often count in another way, so its spelling has the last word.
    fn token(&mut self, offsets: Range<usize>, token: &str, line: u64, findings: &mut Findings) -> Range<usize> {
        let (from, text) = (self.latest.1.end, &self.tokens.text);
        let spellings = [escape::undo(token), token.into()];
        let by_offsets = || {
            let start = advance(text, from, offsets.start.checked_sub(self.latest.0.end)?)?;
            Some(start..advance(text, start, offsets.len())?)
                .filter(|it| spellings.iter().any(|one| *one == text[it.clone()]))
        };
        let next = text.len() - text[from..].trim_start().len();
        let by_spelling =
            || spellings.iter().find(|one| text[next..].starts_with(*one)).map(|one| next..next + one.len());
        let bytes = by_offsets().or_else(by_spelling).unwrap_or_else(|| {
            if next < self.tokens.text.len() {
                let message = format!("the token {} is not the next word of its `#Text`", quoted(token));
                findings.fault(line, message, "sentences made from their tokens");
                self.units -= self.tokens.text.split_off(from).encode_utf16().count();
            }
            self.append(if offsets.start == self.latest.0.end { "" } else { " " });
            let start = self.tokens.text.len();
            self.append(&spellings[0]);
            start..self.tokens.text.len()
        });
        if let Some(sentence) = self.tokens.sentences.last_mut().filter(|_| !bytes.is_empty()) {
            sentence.push(bytes.clone());
        }
        self.latest = (offsets, bytes.clone());
        bytes
    }

    /// A part of no width may also stand in the gap beside its token.
    fn part_of_token(&self, offsets: &Range<usize>) -> Option<Range<usize>> {
        let (token, bytes) = &self.latest;
        let byte =
            |offset: usize| advance(&self.tokens.text[..bytes.end], bytes.start, offset.saturating_sub(token.start));
        let part = byte(offsets.start.min(token.end))?..byte(offsets.end.min(token.end))?;
        (part.is_empty() == offsets.is_empty()).then_some(part)
    }
}

/// The byte that lies so many UTF-16 units after another.
fn advance(text: &str, mut byte: usize, mut units: usize) -> Option<usize> {
    let mut characters = text[byte..].chars();
    while units > 0 {
        let character = characters.next()?;
        (byte, units) = (byte + character.len_utf8(), units.checked_sub(character.len_utf16())?);
    }
    Some(byte)
}
