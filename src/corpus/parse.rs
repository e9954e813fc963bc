//! From a piece of a file to a named document.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use encoding_rs::Encoding;
use regex::Regex;
use rustc_hash::FxHashMap;

use super::split::Piece;
use super::table::{Cells, Columns, TextRow};
use super::{ReadOptions, genre, language};
use crate::document::{Document, Format, Language, Origin, Source};
use crate::format::findings::{Finding, Findings};
use crate::format::jsonlines::Widths;
use crate::format::standoff::Choices;
use crate::format::{ConllColumns, Ends, Lines, brat, conll2012, conllu, corenlp, gap, json_values};
use crate::format::{mmax, sniff, text, webanno, xml};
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
    encoding: Option<&'static Encoding>,
    jsonlines: (Ends, bool),
    columns: Option<Columns>,
    lines: Option<Lines>,
    markdown: bool,
    genre_pattern: Option<Regex>,
    language: Option<Language>,
    conll_columns: Option<ConllColumns>,
    standoff: Choices,
    mmax: mmax::Reader,
    /// For `.mmax` files of one name, the folders that tell them apart.
    twins: FxHashMap<PathBuf, String>,
}

impl Parser {
    pub fn new(options: &ReadOptions, files: &[InputFile]) -> Result<Self> {
        let encoding = input::encoding_named(options.encoding.as_deref())?;
        Ok(Self {
            encoding,
            jsonlines: (options.ends, options.predicted),
            columns: Columns::of(options)?,
            lines: options.lines,
            markdown: options.markdown,
            genre_pattern: super::regex("--genre-pattern", options.genre_pattern.as_deref())?,
            language: options.language,
            mmax: mmax::Reader::new(options.level.clone(), encoding),
            conll_columns: options.conll_columns,
            standoff: Choices { level: options.level.clone(), identity: options.identity.clone() },
            twins: twins(files),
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
            let unnamed = document.origin.unnamed || document.name.is_empty() && format != Format::Corenlp;
            // One file of JSON objects may hold both kinds.
            let format = match format {
                Format::Jsonlines | Format::Offsets if document.origin.format == Format::Offsets => Format::Offsets,
                Format::Offsets => Format::Jsonlines,
                _ => format,
            };
            let exported = (format == Format::Webanno).then(|| webanno::export::document_name(&path)).flatten();
            let lacks_coreference = findings.lacks_coreference || format == Format::Text;
            document.origin = Origin { place, format, unnamed, lacks_coreference };
            document.presumed_language = presumed;
            if document.name.is_empty() {
                document.name = exported.unwrap_or(name);
            }
            genre::assign(document, self.genre_pattern.as_ref());
            language::assign(document, self.language);
            if let Some(folder) = self.twins.get(&*path) {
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
            Format::Text if self.lines == Some(Lines::Documents) => format!("{stem}-{}", piece.block.first_line),
            _ if piece.number <= 1 => stem.into(),
            _ => format!("{stem}-{}", piece.number),
        }
    }

    fn style(&self, path: &Path) -> text::Style {
        let markdown = self.markdown || sniff::has_markdown_name(path);
        text::Style { markdown, sentence_a_line: self.lines == Some(Lines::Sentences) }
    }

    fn read_row(&self, columns: &Columns, cells: Cells, name: &str, path: &Path) -> Result<Document, String> {
        let TextRow { text, id, others } = columns.divide(cells)?;
        refuse_too_many_items(text.as_bytes(), Format::Text)?;
        let mut document = text::read(&text, if id.is_empty() { name } else { &id }, self.style(path));
        document.name = id;
        document.genre = others.get("genre").and_then(|genre| genre.as_str()).unwrap_or_default().trim().into();
        if let Some(source) = &mut document.source {
            source.columns = Source::columns_of(&others);
        }
        Ok(document)
    }

    fn read(&self, piece: Piece, name: &str, findings: &mut Findings) -> Result<Option<Document>> {
        let Piece { path, block: Block { bytes, first_line }, format, preamble, row, .. } = piece;
        if let Some((columns, cells)) = self.columns.as_ref().zip(row) {
            let document = cells.and_then(|cells| self.read_row(columns, cells, name, &path));
            return document.map(Some).map_err(|message| Error::input(Place::line(&path, first_line), message));
        }
        refuse_too_many_items(&bytes, format)
            .map_err(|message| Error::input(Place::line(&path, first_line), message))?;
        let text = match format {
            Format::Mmax | Format::Corenlp => xml::decode(bytes, &path)?,
            _ => input::text(bytes, &path, first_line)?,
        };
        Ok(match format {
            Format::Conllu => match &preamble.column_names {
                Some(names) => conllu::in_standard_columns(&text, names, first_line, findings),
                None => Some(text),
            }
            .map(|text| conllu::read(text, first_line, preamble.entity_fields.as_deref(), findings)),
            Format::Conll2012 => conll2012::read(text, first_line, preamble.conll_layout, self.conll_columns, findings),
            Format::Brat => Some(brat::read(&text, &path, self.encoding, &self.standoff, findings)?),
            Format::Webanno => Some(webanno::read(&text, &path, &self.standoff, findings)?),
            Format::Gap => gap::read(&text, preamble.column_names.as_deref(), first_line, findings),
            Format::Jsonlines | Format::Offsets => {
                json_values::read(&text, name, first_line, Some(self.jsonlines), findings)
            }
            Format::Json => json_values::read(&text, name, first_line, None, findings),
            Format::Mmax => Some(self.mmax.read(&text, &path, self.twins.get(&*path).map(String::as_str), findings)?),
            Format::Corenlp => Some(corenlp::read(&text, &path, findings)?),
            Format::Text if self.lines == Some(Lines::Documents) => (!text.trim().is_empty())
                .then(|| text::read(text.trim_end_matches(['\r', '\n']), name, self.style(&path))),
            Format::Text => Some(text::read(&text, name, self.style(&path))),
        })
    }
}

/// Each of these bytes costs the reader a word, a mention, a phrase or a value, which is far more than a byte.
fn refuse_too_many_items(bytes: &[u8], format: Format) -> Result<(), String> {
    let marks: &[(u8, &str)] = match format {
        _ if bytes.len() <= DOCUMENT_ITEMS => &[],
        Format::Text | Format::Gap => {
            return Err(format!("the text has more bytes than the limit of {DOCUMENT_ITEMS}; split it"));
        }
        Format::Json | Format::Jsonlines | Format::Offsets => &[(b',', "values"), (b'[', "lists")],
        _ => &[(b'\n', "lines"), (b'(', "opening brackets")],
    };
    match marks.iter().find(|(mark, _)| memchr::memchr_iter(*mark, bytes).count() > DOCUMENT_ITEMS) {
        Some((_, items)) => Err(format!("the document has more {items} than the limit of {DOCUMENT_ITEMS}; split it")),
        None => Ok(()),
    }
}

/// For each `.mmax` file whose name another has too, its folders below those that all of that name share.
fn twins(files: &[InputFile]) -> FxHashMap<PathBuf, String> {
    let mut manifests: Vec<_> =
        files.iter().map(|file| &file.path).filter(|path| input::extension(path) == "mmax").collect();
    manifests.sort_by_key(|path| path.file_name());
    let mut twins = FxHashMap::default();
    for group in manifests.chunk_by(|a, b| a.file_name() == b.file_name()) {
        let in_common = |path: &&PathBuf| path.iter().zip(group[0]).take_while(|(a, b)| a == b).count();
        let shared = group.iter().map(in_common).min().unwrap_or(0);
        for path in group {
            let folders = path.parent().into_iter().flatten().skip(shared).map(|name| name.to_string_lossy());
            let folder = folders.filter(|name| !matches!(&**name, "." | ".." | "/")).collect::<Vec<_>>().join("/");
            twins.extend((!folder.is_empty()).then(|| ((*path).clone(), folder)));
        }
    }
    twins
}
