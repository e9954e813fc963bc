//! Cuts delimited text into records. The csv crate makes something of any quotes, so its work is checked.

use std::borrow::Cow;
use std::io::{Cursor, SeekFrom};
use std::sync::LazyLock;

use csv::{ByteRecord, Position, Reader, ReaderBuilder};
use regex::bytes::Regex;

pub(super) const DELIMITERS: [u8; 4] = *b",;\t|";

/// What spaces around a cell are.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Spaces {
    /// Part of a text, which must arrive character for character.
    Content,
    /// Padding, so that `a, "b,c"` has two cells.
    Padding,
}

#[derive(Clone, Copy)]
pub(super) struct Dialect {
    pub delimiter: u8,
    /// The cells of the header; 0 while that is not known.
    pub width: usize,
    pub spaces: Spaces,
}

impl Dialect {
    /// Moves the padding before an opening quote behind it. No position changes.
    pub fn prepared(self, text: &[u8]) -> Cow<'_, [u8]> {
        static PATTERNS: LazyLock<[[Regex; 2]; 4]> = LazyLock::new(|| {
            DELIMITERS.map(|delimiter| {
                let start = format!(r"(?-u)(\A|[\r\n\x{delimiter:02X}])");
                let pattern = |cell| Regex::new(&(start.clone() + cell)).expect("it is valid");
                [r#" +""#, r#"( *)"((?:[^"]|"")*"?)"#].map(pattern)
            })
        });
        let may_be_padded = self.spaces == Spaces::Padding && memchr::memmem::find(text, b" \"").is_some();
        let at = DELIMITERS.iter().position(|&known| known == self.delimiter).filter(|_| may_be_padded);
        match at.map(|at| &PATTERNS[at]) {
            Some([padded, quoted]) if padded.is_match(text) => quoted.replace_all(text, br#"${1}"${2}${3}"#),
            _ => Cow::Borrowed(text),
        }
    }

    /// The end of the last record that is surely whole in `text`, which starts with a record and may stop anywhere.
    pub fn end_of_whole_records(self, text: &[u8]) -> Option<usize> {
        let lines = &text[..memchr::memrchr2(b'\n', b'\r', text)?];
        if memchr::memchr(b'"', lines).is_none() {
            return Some(lines.len() + 1);
        }
        let text = self.prepared(text);
        let (mut records, mut cells, mut end) = (Records::new(&text, self), ByteRecord::new(), None);
        while let Some(record) = records.read(&mut cells).filter(|record| record.reach < lines.trim_ascii_end().len()) {
            end = Some(record.end);
        }
        end
    }
}

/// Where a record lies, without its line ends.
pub(super) struct Record {
    pub start: usize,
    pub end: usize,
    /// How far the text had to be read to tell that.
    reach: usize,
    /// Its quotes make sense.
    pub is_sound: bool,
}

pub(super) struct Records<'a> {
    text: &'a [u8],
    dialect: Dialect,
    has_quotes: bool,
    reader: Reader<Cursor<&'a [u8]>>,
}

impl<'a> Records<'a> {
    /// `text` is [prepared](Dialect::prepared).
    pub fn new(text: &'a [u8], dialect: Dialect) -> Self {
        let mut builder = ReaderBuilder::new();
        let reader =
            builder.delimiter(dialect.delimiter).has_headers(false).flexible(true).from_reader(Cursor::new(text));
        Self { text, dialect, has_quotes: memchr::memchr(b'"', text).is_some(), reader }
    }

    #[inline]
    pub fn read(&mut self, cells: &mut ByteRecord) -> Option<Record> {
        let from = self.reader.position().byte() as usize;
        self.reader.read_byte_record(cells).ok().filter(|&found| found)?;
        let raw = &self.text[from..self.reader.position().byte() as usize];
        let is_content = |byte: &u8| !matches!(byte, b'\n' | b'\r');
        let (start, end) = (from + raw.iter().position(is_content)?, from + raw.iter().rposition(is_content)? + 1);
        let record = Record { start, end, reach: end, is_sound: true };
        Some(if self.has_quotes { self.checked(record, cells) } else { record })
    }

    fn checked(&mut self, record: Record, cells: &mut ByteRecord) -> Record {
        let (raw, Dialect { delimiter, width, spaces }) = (&self.text[record.start..record.end], self.dialect);
        let first_line = &raw[..memchr::memchr2(b'\n', b'\r', raw).unwrap_or(raw.len())];
        let is_one_line = first_line.len() == raw.len();
        let is_closed = || memchr::memchr_iter(b'"', raw).count().is_multiple_of(2);
        let is_sound = gives_back(raw, cells) || spaces == Spaces::Padding && is_one_line && is_closed();
        // Two stray quotes look like one cell of several lines, but each of those lines is a whole row.
        let is_row = |line: &[u8]| memchr::memchr_iter(delimiter, line).count() + 1 == width;
        let lines = || raw.split(|byte| matches!(byte, b'\n' | b'\r')).filter(|line| !line.is_empty());
        if delimiter != b'\t' || is_sound && (is_one_line || width < 2 || !lines().all(is_row)) {
            return Record { is_sound, ..record };
        }
        // Most programs that write TSV quote nothing, so a cell may well be `"Go," she said.`
        let (end, mut position) = (record.start + first_line.len(), Position::new());
        position.set_byte(end as u64);
        self.reader.seek_raw(SeekFrom::Start(end as u64), position).expect("a slice can be sought in");
        *cells = first_line.split(|&byte| byte == delimiter).collect();
        Record { end, ..record }
    }
}

/// Whether the cells, quoted as they were, are the record.
fn gives_back(raw: &[u8], cells: &ByteRecord) -> bool {
    let mut rest = raw;
    cells.iter().all(|cell| {
        let after = match rest.strip_prefix(b"\"") {
            Some(inside) => (cell.split(|&byte| byte == b'"').enumerate())
                .try_fold(inside, |rest, (at, part)| {
                    if at > 0 { rest.strip_prefix(b"\"\"")? } else { rest }.strip_prefix(part)
                })
                .and_then(|rest| rest.strip_prefix(b"\"")),
            None => rest.get(cell.len()..),
        };
        after.map(|after| rest = after.get(1..).unwrap_or_default()).is_some()
    })
}

pub(crate) fn is_blank(cell: &[u8]) -> bool {
    cell.trim_ascii().is_empty()
}
