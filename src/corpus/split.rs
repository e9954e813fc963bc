//! Cuts a file into pieces of one document each, and parses a piece.

use std::path::Path;
use std::sync::Arc;

use indicatif::ProgressBar;

use super::ReadOptions;
use crate::document::{Document, Format, Origin};
use crate::format::findings::{Finding, Findings};
use crate::format::sniff::{SNIFFED_BYTES, sniff};
use crate::format::{conll2012, conllu};
use crate::input::{self, Block, InputFile, Source};
use crate::{Error, Place, Result};

/// An open corpus file.
pub(super) struct Pieces {
    path: Arc<Path>,
    source: Source,
    format: Format,
    /// The latest `# global.Entity` of a CoNLL-U file.
    layout: Option<Arc<str>>,
    count: usize,
    progress: ProgressBar,
}

/// The text of one document.
pub(super) struct Piece {
    path: Arc<Path>,
    block: Block,
    format: Format,
    layout: Option<Arc<str>>,
    /// Its place in the file, from 1.
    number: usize,
}

/// What a piece held.
pub(crate) struct Parsed {
    pub path: Arc<Path>,
    pub document: Option<Document>,
    pub findings: Vec<Finding>,
}

impl Pieces {
    /// Opens a file; `None` if it is empty, or is a stray file in a folder.
    pub fn open(file: &InputFile, options: &ReadOptions, progress: &ProgressBar) -> Result<Option<Self>> {
        let mut source = Source::open(file, |on_disk| Box::new(progress.wrap_read(on_disk)))?;
        let start = source.peek(SNIFFED_BYTES)?;
        let format = match (sniff(start), options.format) {
            _ if start.trim_ascii().is_empty() => return Ok(None),
            (None, _) if !file.named => return Ok(None),
            (_, Some(format)) | (Some(format), None) => format,
            (None, None) => {
                let message = "this is no corpus format that corefkit knows; if it is one, name it with --from";
                return Err(Error::input(Place::line(&file.path, 1), message));
            }
        };
        let progress = if source.is_mapped() { progress.clone() } else { ProgressBar::hidden() };
        Ok(Some(Self { path: file.path.as_path().into(), source, format, layout: None, count: 0, progress }))
    }

    pub fn next_piece(&mut self) -> Result<Option<Piece>> {
        let end_of_first = match self.format {
            Format::Conllu => conllu::end_of_first_document,
            _ => conll2012::end_of_first_document,
        };
        let Some(block) = self.source.next_block(end_of_first)? else { return Ok(None) };
        if self.format == Format::Conllu {
            self.layout = conllu::declared_layout(&block.bytes).map(Arc::from).or(self.layout.take());
        }
        self.count += 1;
        self.progress.inc(block.bytes.len() as u64);
        let (path, layout) = (self.path.clone(), self.layout.clone());
        Ok(Some(Piece { path, block, format: self.format, layout, number: self.count }))
    }
}

impl Piece {
    pub fn parse(self) -> Result<Parsed> {
        let Self { path, block: Block { bytes, first_line }, format, layout, number } = self;
        let text = input::utf8(bytes, &path, first_line)?;
        let mut findings = Findings::default();
        let mut document = match format {
            Format::Conllu => Some(conllu::read(text, first_line, layout.as_deref(), &mut findings)),
            _ => conll2012::read(text, first_line, &mut findings),
        };
        if let Some(document) = &mut document {
            let unnamed = document.name.is_empty();
            document.origin = Origin { place: Place::line(&path, first_line), format, unnamed };
            if unnamed {
                document.name = name_after_file(&path, number);
            }
        }
        Ok(Parsed { path, document, findings: findings.into_sorted() })
    }
}

/// `stem` for a file's first document, then `stem-2` and so on.
fn name_after_file(path: &Path, number: usize) -> String {
    let stem = input::uncompressed_name(path).file_stem().unwrap_or_default().to_string_lossy();
    let stem = if input::is_standard_stream(path) { "stdin" } else { &stem };
    if number == 1 { stem.into() } else { format!("{stem}-{number}") }
}
