//! CSV and TSV, over the csv crate: the delimiter and the header, and then blocks of whole rows.

mod header;
mod records;

use std::path::{Path, PathBuf};

use csv::ByteRecord;
pub(crate) use header::Header;
pub(crate) use records::{Spaces, is_blank};

use self::records::{Dialect, Records};
use super::{Block, InputStream, decode};
use crate::{Error, Place, Result};

/// How much of a file is searched for its header.
const SAMPLE_BYTES: usize = 256 << 10;

/// A table whose header has been read.
pub(crate) struct DelimitedFile {
    path: PathBuf,
    dialect: Dialect,
    pub header: Header,
}

/// Why a row cannot be read.
pub(crate) enum Fault {
    Quote,
    Width { header: usize, row: usize },
}

impl std::fmt::Display for Fault {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self {
            Self::Quote => f.write_str("a quote in this row is never closed, or is not doubled inside its cell"),
            Self::Width { header, row } => {
                let hint = if row > header { "; a text that holds the delimiter needs quotes around it" } else { "" };
                write!(f, "the header has {header} cells and this row {row}{hint}")
            }
        }
    }
}

impl DelimitedFile {
    /// Reads on to the first row. `wanted` is likely the name of a column, which tells the header from a title.
    pub fn open(path: &Path, source: &mut InputStream, wanted: &str, spaces: Spaces) -> Result<Self> {
        let start = source.peek(SAMPLE_BYTES)?;
        decode::refuse_binary(start, path)?;
        let header = Header::find(path, start, wanted);
        let header = header.ok_or_else(|| Error::input(Place::file(path), "no table here: it has no header"))?;
        if let Some(top) = source.next_block(|_| Some(header.end))? {
            decode::check_utf8(&top.bytes, path, 1)?;
        }
        let dialect = Dialect { delimiter: header.delimiter, width: header.names.len(), spaces };
        Ok(Self { path: path.into(), dialect, header })
    }

    /// Some whole rows; `None` after the last.
    pub fn next_block(&self, source: &mut InputStream) -> Result<Option<Block>> {
        source.next_block(|text| self.dialect.end_of_whole_records(text))
    }

    /// Gives `take` the line and the cells of each row of a block. They are UTF-8, and reach the header's last name.
    #[inline]
    pub fn rows(
        &self,
        block: &Block,
        mut take: impl FnMut(&mut dyn FnMut() -> u64, Result<&ByteRecord, Fault>) -> Result<()>,
    ) -> Result<()> {
        decode::check_utf8(&block.bytes, &self.path, block.first_line)?;
        let text = self.dialect.prepared(&block.bytes);
        let (mut records, mut cells) = (Records::new(&text, self.dialect), ByteRecord::new());
        let (mut line, mut counted) = (block.first_line, 0);
        let (named, width) = (self.header.named, self.dialect.width);
        while let Some(record) = records.read(&mut cells) {
            // Spreadsheets keep empty rows, and files that were joined with `cat` repeat their header.
            if (width > 1 || cells.len() > 1) && (cells.iter().all(is_blank) || self.header.is_repeated_in(&cells)) {
                continue;
            }
            let mut line = || {
                line += super::line_ends(&text[std::mem::replace(&mut counted, record.start)..record.start]);
                line
            };
            let fits = cells.len() >= named && cells.iter().skip(width).all(is_blank);
            let row = match record.is_sound {
                true if fits => Ok(&cells),
                true => Err(Fault::Width { header: named, row: cells.len() }),
                false => Err(Fault::Quote),
            };
            take(&mut line, row)?;
        }
        Ok(())
    }
}

/// A cell without the spaces around it.
pub(crate) fn trimmed(cell: &[u8]) -> String {
    let text = String::from_utf8_lossy(cell);
    // Byte order marks come along when files are joined, and hide a quote that follows them.
    text.strip_prefix('\u{feff}').map_or(&*text, |rest| rest.trim_matches('"')).trim().to_owned()
}
