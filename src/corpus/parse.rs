//! From a piece of a file to a named document.

use std::path::Path;
use std::sync::Arc;

use regex::Regex;

use super::split::Piece;
use super::table::{Cells, Columns, TextRow};
use super::{ReadOptions, genre, language};
use crate::document::{Document, Format, Language, Origin, SourceText};
use crate::format::findings::{Finding, Findings};
use crate::format::jsonlines::Widths;
use crate::format::standoff::Choices;
use crate::format::{Excerpt, Lines, Notation, ReadSettings, mmax, text, xml};
use crate::input::{self, Block, InputFile};
use crate::limits::DOCUMENT_ITEMS;
use crate::{Error, Place, Result};

/// What a piece held.
pub(super) struct Parsed {
    pub path: Arc<Path>,
    pub document: Option<Document>,
    pub findings: Vec<Finding>,
    /// Where nobody has said how its spans end.
    pub widths: Option<Widths>,
}

pub(super) struct Parser {
    pub settings: ReadSettings,
    columns: Option<Columns>,
    genre_pattern: Option<Regex>,
    language: Option<Language>,
}

impl Parser {
    pub fn new(options: &ReadOptions, files: &[InputFile]) -> Result<Self> {
        let &ReadOptions { ends, predicted, lines, markdown, conll_columns, language, .. } = options;
        let encoding = input::encoding_named(options.encoding.as_deref())?;
        let standoff = Choices { level: options.level.clone(), identity: options.identity.clone() };
        let mmax = mmax::Reader::new(options.level.clone(), encoding, files);
        Ok(Self {
            settings: ReadSettings { encoding, ends, predicted, lines, markdown, conll_columns, standoff, mmax },
            columns: Columns::of(options)?,
            genre_pattern: super::regex("--genre-pattern", options.genre_pattern.as_deref())?,
            language,
        })
    }

    /// A document that cannot be read at all is a fault like any other, so that a lenient reading goes on.
    pub fn parse(&self, piece: Piece) -> Result<Parsed> {
        let (path, format, name) = (piece.path.clone(), piece.format, self.name_after_file(&piece));
        let place = Place::line(&path, piece.block.first_line);
        let (mut findings, presumed) = (Findings::default(), piece.presumed);
        let mut document = match self.read(piece, &name, &mut findings) {
            Err(Error::Input { place, message }) => {
                findings.move_to(&place.path);
                findings.fault(place.line.unwrap_or(1), message, "documents skipped");
                None
            }
            other => other?,
        };
        if let Some(document) = &mut document {
            let (format, unnamed) =
                (findings.format.unwrap_or(format), document.origin.unnamed || document.name.is_empty());
            document.origin = Origin { place, format, unnamed, lacks_coreference: findings.lacks_coreference };
            document.presumed_language = presumed;
            if document.name.is_empty() {
                document.name = name;
            }
            genre::assign(document, self.genre_pattern.as_ref());
            language::assign(document, self.language);
            if let Some(folder) = self.settings.mmax.telling_folder(&path) {
                document.name = format!("{folder}/{}", document.name);
            }
        }
        Ok(Parsed { path, document, widths: findings.widths, findings: findings.into_sorted() })
    }

    /// Gives a document that a program made what one from a file would have.
    pub fn adopt(&self, mut document: Document) -> Parsed {
        genre::assign(&mut document, self.genre_pattern.as_ref());
        language::assign(&mut document, self.language);
        Parsed {
            path: document.origin.place.path.as_path().into(),
            document: Some(document),
            findings: Vec::new(),
            widths: None,
        }
    }

    /// `stem` for a file's first document, then `stem-2` and so on. Rows and lines all have their number.
    fn name_after_file(&self, piece: &Piece) -> String {
        let stem = input::uncompressed_name(&piece.path).file_stem().unwrap_or_default().to_string_lossy();
        let stem = if input::is_standard_stream(&piece.path) { "stdin" } else { &stem };
        match piece.format {
            Format::Text if piece.row.is_some() => format!("{stem}-{}", piece.number),
            Format::Text if self.settings.lines == Some(Lines::Documents) => {
                format!("{stem}-{}", piece.block.first_line)
            }
            _ if piece.number <= 1 => stem.into(),
            _ => format!("{stem}-{}", piece.number),
        }
    }

    fn read_row(&self, columns: &Columns, cells: Cells, name: &str, path: &Path) -> Result<Document, String> {
        let TextRow { text, id, others } = columns.divide(cells)?;
        refuse_too_many_items(text.as_bytes(), Notation::Prose)?;
        let mut document =
            text::read(&text, if id.is_empty() { name } else { &id }, text::Style::of(path, &self.settings));
        document.name = id;
        document.genre = others.get("genre").and_then(|genre| genre.as_str()).unwrap_or_default().trim().into();
        if let Some(source) = &mut document.source {
            source.columns = SourceText::columns_of(&others);
        }
        Ok(document)
    }

    fn read(&self, piece: Piece, name: &str, findings: &mut Findings) -> Result<Option<Document>> {
        let Piece { path, block: Block { bytes, first_line }, format, preamble, row, .. } = piece;
        if let Some((columns, cells)) = self.columns.as_ref().zip(row) {
            findings.lacks_coreference = true;
            let document = cells.and_then(|cells| self.read_row(columns, cells, name, &path));
            return document.map(Some).map_err(|message| Error::input(Place::line(&path, first_line), message));
        }
        let descriptor = format.descriptor();
        refuse_too_many_items(&bytes, descriptor.notation)
            .map_err(|message| Error::input(Place::line(&path, first_line), message))?;
        let text = match descriptor.notation {
            Notation::Xml => xml::decode(bytes.into(), &path)?.into(),
            _ => input::shared_text(&bytes, &path, first_line)?,
        };
        let excerpt = Excerpt { text, path: &path, first_line, name, preamble: &preamble, settings: &self.settings };
        (descriptor.read)(excerpt, findings)
    }
}

/// Each of these bytes costs the reader a word, a mention, a phrase or a value, which is far more than a byte.
fn refuse_too_many_items(bytes: &[u8], notation: Notation) -> Result<(), String> {
    let marks: &[(u8, &str)] = match notation {
        _ if bytes.len() <= DOCUMENT_ITEMS => &[],
        Notation::Prose => {
            return Err(format!("the text has more bytes than the limit of {DOCUMENT_ITEMS}; split it"));
        }
        Notation::Json => &[(b',', "values"), (b'[', "lists")],
        _ => &[(b'\n', "lines"), (b'(', "opening brackets")],
    };
    match marks.iter().find(|(mark, _)| memchr::memchr_iter(*mark, bytes).count() > DOCUMENT_ITEMS) {
        Some((_, items)) => Err(format!("the document has more {items} than the limit of {DOCUMENT_ITEMS}; split it")),
        None => Ok(()),
    }
}
