//! Cuts a file into pieces of one document each.

use std::borrow::Cow;
use std::path::Path;
use std::sync::Arc;

use indicatif::ProgressBar;

use super::ReadOptions;
use super::table::{self, Cells, Columns, Row, Rows};
use crate::document::{Format, Language, LanguageClues};
use crate::format::preamble::Preamble;
use crate::format::sniff::{SNIFFED_BYTES, claimed_by, has_text_name, is_text, sniff};
use crate::format::{Lines, brat, conll2012, conllu, json_values, jsonlines};
use crate::input::{self, Block, InputFile, Source};
use crate::{Error, Place, Result};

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
    /// With what finds the end of the first document.
    Blocks(Source, fn(&[u8]) -> Option<usize>),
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
    pub fn open(file: &InputFile, options: &ReadOptions, progress: &ProgressBar) -> Result<Option<Self>> {
        let columns = Columns::of(options)?;
        if columns.is_some() && !file.named && !table::has_table_name(&file.path) {
            return Ok(None);
        }
        let encoding = input::encoding_named(options.encoding.as_deref())?;
        // A folder may hold pictures, which no encoding fits.
        if encoding.is_some() && !file.named && !is_corpus_in_any_encoding(file, options) {
            return Ok(None);
        }
        let mut source = Source::open(file, encoding, |on_disk| Box::new(progress.wrap_read(on_disk)))?;
        let ends_lines_in_cr = source.ends_lines_in_cr()?;
        let mut start = Cow::Borrowed(source.peek(SNIFFED_BYTES)?);
        if start.len() < SNIFFED_BYTES && start.trim_ascii().is_empty() {
            // brat makes an empty file for a text with no annotation.
            if claimed_by(&file.path) == Some(Format::Brat) && options.format.is_none_or(|it| it == Format::Brat) {
                let queued = vec![Block { bytes: Vec::new(), first_line: 1 }];
                return Ok(Some(Self { queued, ..Self::new(&file.path, Format::Brat, Cutter::Ended) }));
            }
            log::warn!("{}: the file is empty", file.path.display());
            return Ok(None);
        }
        if let Some(columns) = columns {
            return Ok(Some(Self::of_rows(&file.path, table::open(&file.path, source, &columns)?, &columns)));
        }
        #[cfg(feature = "frames")]
        if let Some(format) = input::columnar::Format::of(&start).filter(|_| file.named) {
            return Err(table::needs_flag(
                &file.path,
                &input::columnar::Table::open(&file.path, source, format)?.names(),
            ));
        }
        if file.named || claimed_by(&file.path).is_some() {
            input::refuse_binary(&start, &file.path)?;
        }
        if ends_lines_in_cr {
            input::cr_into_lf(start.to_mut());
        }
        let has_columns = options.conll_columns.is_some() && file.named && sniff(&start).is_none();
        let forced = options.format.or(has_columns.then_some(Format::Conll2012));
        let Some(format) = format_of(file, &start, forced)? else { return Ok(None) };
        let end_of_first = match format {
            Format::Conllu => conllu::end_of_first_document,
            Format::Conll2012 => conll2012::end_of_first_document,
            Format::Json | Format::Jsonlines | Format::Offsets if json_values::is_by_line(&start) => {
                json_values::end_of_first_line
            }
            Format::Json | Format::Jsonlines | Format::Offsets => json_values::end_of_first_object,
            Format::Text if options.lines == Some(Lines::Documents) => json_values::end_of_first_line,
            Format::Gap => json_values::end_of_first_line,
            Format::Mmax | Format::Corenlp | Format::Text | Format::Brat | Format::Webanno => |_: &[u8]| None,
        };
        let preamble = Preamble::of(format, &start);
        let has_many_texts = format == Format::Text && options.lines == Some(Lines::Documents);
        let presumed = has_many_texts.then(|| LanguageClues::in_text(&String::from_utf8_lossy(&start)).language());
        // A text keeps its own line ends.
        if format != Format::Text || options.lines == Some(Lines::Documents) {
            source.end_lines_in_lf()?;
        }
        Ok(Some(Self { preamble, presumed, ..Self::new(&file.path, format, Cutter::Blocks(source, end_of_first)) }))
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
                .map(|Row { line, cells }| (Block { bytes: Vec::new(), first_line: line }, Some(cells))),
            Cutter::Ended => None,
        };
        let Some((block, row)) = next else { return Ok(None) };
        if self.format == Format::Jsonlines
            && let Some(parts) = jsonlines::split_into_parts(&block.bytes)
        {
            self.queued.extend(parts.into_iter().rev().map(|bytes| Block { bytes, first_line: block.first_line }));
            return self.next_piece();
        }
        self.preamble.update(self.format, &block.bytes);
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
        if matches!(self.format, Format::Text | Format::Offsets | Format::Gap) {
            bytes + TEXT_OVERHEAD
        } else {
            BATCH_BYTES
        }
    }
}

/// `None` for a stray file in a folder.
fn format_of(file: &InputFile, start: &[u8], forced: Option<Format>) -> Result<Option<Format>> {
    // The text of a brat file is no corpus, whatever it looks like.
    if !file.named && forced != Some(Format::Text) && brat::is_annotated_text(&file.path) {
        return Ok(None);
    }
    let sniffed = sniff(start);
    let may_be_table = sniffed.is_none() && forced.is_none() && !has_text_name(&file.path);
    if may_be_table
        && (file.named || claimed_by(&file.path) == Some(Format::Jsonlines))
        && claimed_by(&file.path).is_none_or(|format| format == Format::Jsonlines)
        && let Some(names) = table::columns_in(&file.path, start)
    {
        return Err(table::needs_flag(&file.path, &names));
    }
    let is_xml = |format| matches!(format, Format::Mmax | Format::Corenlp).then_some(format);
    Ok(Some(match (sniffed.or_else(|| claimed_by(&file.path)), forced) {
        (found, Some(Format::Text)) if !file.named && (found.is_some() || !has_text_name(&file.path)) => {
            return Ok(None);
        }
        (_, Some(Format::Text)) => Format::Text,
        (None, _) if !file.named => return Ok(None),
        (Some(found), Some(forced)) if !file.named && is_xml(found) != is_xml(forced) => return Ok(None),
        (_, Some(format)) | (Some(format), None) => format,
        (None, None) if is_text(file, start) => Format::Text,
        (None, None) => return Err(Error::input(Place::line(&file.path, 1), why_unknown(start))),
    }))
}

/// Whether a file in a folder is named like input, or starts like a corpus before it is decoded.
fn is_corpus_in_any_encoding(file: &InputFile, options: &ReadOptions) -> bool {
    let starts_so = || {
        let mut source = Source::open(file, None, |stream| stream).ok()?;
        sniff(source.peek(SNIFFED_BYTES).ok()?)
    };
    options.text_column.is_some()
        || claimed_by(&file.path).is_some()
        || has_text_name(&file.path)
        || starts_so().is_some()
}

fn why_unknown(start: &[u8]) -> &'static str {
    let has = |text: &&str| memchr::memmem::find(start, text.as_bytes()).is_some();
    if ["<markables", "<words", "<common_paths"].iter().any(has) {
        "this is one file of an MMAX2 project: name its .mmax file or its folder, and a level with --level"
    } else {
        "this is no corpus format that corefkit knows; if it is one, or plain text, name it with --from"
    }
}
