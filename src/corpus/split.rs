//! Cuts a file into pieces of one document each.

use std::borrow::Cow;
use std::path::Path;
use std::sync::Arc;

use bytes::Bytes;
use indicatif::ProgressBar;

use super::table::{self, Cells, Columns, Row, Rows};
use super::{ReadOptions, identify};
use crate::Result;
use crate::document::{Format, Language, LanguageClues};
use crate::format::preamble::Preamble;
use crate::format::sniff::SNIFFED_BYTES;
use crate::format::{FindEnd, Lines, ReadSettings};
use crate::input::{self, Block, InputFile, InputStream};

/// Short texts go to a thread together, until they have this many bytes.
const BATCH_BYTES: usize = 8 << 10;
/// What a text costs apart from its length, in bytes of text.
const TEXT_OVERHEAD: usize = 64;

/// An open corpus file, and an iterator that ends at its first error.
pub(super) struct Pieces {
    pub path: Arc<Path>,
    pub format: Format,
    cutter: Cutter,
    preamble: Preamble,
    presumed: Option<Language>,
    /// The further documents of the latest block, the next one last.
    queued: Vec<Block>,
    count: usize,
}

enum Cutter {
    Blocks(InputStream, FindEnd),
    Rows(Rows),
    Ended,
}

/// The text of one document.
pub(super) struct Piece {
    pub path: Arc<Path>,
    pub block: Block,
    pub format: Format,
    pub preamble: Preamble,
    /// What a file of many short texts seems to be in, as a whole.
    pub presumed: Option<Language>,
    /// Its place in the file, from 1.
    pub number: usize,
    /// In a table, the row or what is wrong with it. The block then has only a line number.
    pub row: Option<Result<Cells, String>>,
}

impl Pieces {
    /// Opens a file; `None` if it is empty, or is a stray file in a folder.
    pub fn open(
        file: &InputFile,
        options: &ReadOptions,
        settings: &ReadSettings,
        progress: &ProgressBar,
    ) -> Result<Option<Self>> {
        if !file.named && !identify::may_be_input(file, options) {
            return Ok(None);
        }
        let mapped = (options.map && settings.encoding.is_none()).then(|| InputStream::map(file, progress));
        let mut source = mapped.flatten().map_or_else(|| InputStream::open(file, settings.encoding, progress), Ok)?;
        let ends_lines_in_cr = source.ends_lines_in_cr()?;
        let mut start = Cow::Borrowed(source.peek(SNIFFED_BYTES)?);
        if start.len() < SNIFFED_BYTES && start.trim_ascii().is_empty() {
            return Ok(Self::of_empty(file, options));
        }
        if let Some(columns) = Columns::of(options)? {
            return Ok(Some(Self::of_rows(&file.path, table::open(&file.path, source, &columns)?, &columns)));
        }
        #[cfg(feature = "frames")]
        if let Some(format) = input::columnar::Format::of(&start).filter(|_| file.named) {
            return Err(table::needs_flag(
                &file.path,
                &input::columnar::ColumnarFile::open(&file.path, source, format)?.names(),
            ));
        }
        if ends_lines_in_cr {
            input::cr_into_lf(start.to_mut());
        }
        let format = if file.named {
            Some(identify::format_of_named(file, &start, options)?)
        } else {
            identify::format_of_found(file, &start, options)?
        };
        let Some(format) = format else { return Ok(None) };
        let (preamble, find_end) =
            ((format.descriptor().preamble)(&start), (format.descriptor().cut)(&start, settings));
        let has_many_texts = format == Format::Text && options.lines == Some(Lines::Documents);
        let presumed = has_many_texts.then(|| LanguageClues::in_text(&String::from_utf8_lossy(&start)).language());
        // A text keeps its own line ends.
        if format != Format::Text || has_many_texts {
            source.end_lines_in_lf()?;
        }
        Ok(Some(Self { preamble, presumed, ..Self::new(&file.path, format, Cutter::Blocks(source, find_end)) }))
    }

    fn of_empty(file: &InputFile, options: &ReadOptions) -> Option<Self> {
        let Some(format) = identify::format_of_empty(file, options) else {
            log::warn!("{}: the file is empty", file.path.display());
            return None;
        };
        let queued = vec![Block { bytes: Bytes::new(), first_line: 1 }];
        Some(Self { queued, ..Self::new(&file.path, format, Cutter::Ended) })
    }

    /// A row is too short to tell its language, so the first rows tell it for all.
    pub fn of_rows(path: &Path, mut rows: Rows, columns: &Columns) -> Self {
        let (mut first, mut sample) = (Vec::new(), String::new());
        while sample.len() + TEXT_OVERHEAD * first.len() < BATCH_BYTES
            && first.last().is_none_or(Result::is_ok)
            && let Some(row) = rows.next()
        {
            let text = row.as_ref().ok().and_then(|row| columns.text_in(row.cells.as_ref().ok()?)).unwrap_or_default();
            // One long row must not speak for the others.
            sample.extend([&text[..text.floor_char_boundary(BATCH_BYTES / 8)], "\n"]);
            first.push(row);
        }
        let (presumed, rows) = (LanguageClues::in_text(&sample).language(), first.into_iter().chain(rows));
        Self { presumed: Some(presumed), ..Self::new(path, Format::Text, Cutter::Rows(Box::new(rows))) }
    }

    fn new(path: &Path, format: Format, cutter: Cutter) -> Self {
        let (preamble, queued) = Default::default();
        Self { path: path.into(), format, cutter, preamble, presumed: None, queued, count: 0 }
    }

    fn next_piece(&mut self) -> Result<Option<Piece>> {
        let next = match &mut self.cutter {
            _ if !self.queued.is_empty() => self.queued.pop().map(|block| (block, None)),
            Cutter::Blocks(source, end_of_first) => source.next_block(*end_of_first)?.map(|block| (block, None)),
            Cutter::Rows(rows) => (rows.next().transpose()?)
                .map(|Row { line, cells }| (Block { bytes: Bytes::new(), first_line: line }, Some(cells))),
            Cutter::Ended => None,
        };
        let Some((block, row)) = next else { return Ok(None) };
        let descriptor = self.format.descriptor();
        if let Some(parts) = (descriptor.parts)(&block.bytes) {
            let part = |bytes: Vec<u8>| Block { bytes: bytes.into(), first_line: block.first_line };
            self.queued.extend(parts.into_iter().rev().map(part));
            return self.next_piece();
        }
        (descriptor.declares)(&mut self.preamble, &block.bytes);
        // Blank lines between two objects are no document, and must not shift the names of unnamed ones.
        self.count += usize::from(row.is_some() || !block.bytes.trim_ascii().is_empty());
        let (path, preamble) = (self.path.clone(), self.preamble.clone());
        Ok(Some(Piece { path, block, format: self.format, preamble, presumed: self.presumed, number: self.count, row }))
    }
}

impl Iterator for Pieces {
    type Item = Result<Piece>;

    fn next(&mut self) -> Option<Result<Piece>> {
        self.next_piece().inspect_err(|_| self.cutter = Cutter::Ended).transpose()
    }
}

impl Piece {
    /// The pieces in groups that are worth a job: short texts together, any other document alone.
    pub fn batches(mut pieces: impl Iterator<Item = Result<Self>>) -> impl Iterator<Item = Vec<Result<Self>>> {
        std::iter::from_fn(move || {
            let (mut batch, mut bytes) = (Vec::new(), 0);
            while bytes < BATCH_BYTES
                && let Some(piece) = pieces.next()
            {
                bytes += piece.as_ref().map_or(BATCH_BYTES, Self::weight);
                batch.push(piece);
            }
            Some(batch).filter(|batch| !batch.is_empty())
        })
    }

    fn weight(&self) -> usize {
        let cells = self.row.iter().flatten().flat_map(Cells::values);
        let bytes = self.block.bytes.len() + cells.filter_map(|cell| Some(cell.as_str()?.len())).sum::<usize>();
        if self.format.descriptor().has_short_documents { bytes + TEXT_OVERHEAD } else { BATCH_BYTES }
    }
}
