//! All that the rest of corefkit knows of a format. Each declares its own, and [`FORMATS`] lists them.

use super::findings::Findings;
use super::loss::Losses;
use super::preamble::Preamble;
use super::reading::{Excerpt, ReadSettings};
use super::sniff::Opening;
use super::writing::Body;
use super::{brat, conll2012, conllu, corenlp, gap, inline, json, jsonlines, mmax, offsets, text, webanno};
use crate::Result;
use crate::document::{Document, Format};
use crate::output::Contents;

/// Where two formats fit a file, the earlier one has it.
pub(super) const FORMATS: &[&Descriptor] = &[
    &json::FORMAT,
    &jsonlines::FORMAT,
    &offsets::FORMAT,
    &mmax::FORMAT,
    &corenlp::FORMAT,
    &brat::FORMAT,
    &webanno::FORMAT,
    &gap::FORMAT,
    &conllu::FORMAT,
    &conll2012::FORMAT,
    &inline::FORMAT,
    &text::FORMAT,
];

/// Finds the end of the first document in some bytes, if it is there.
pub(crate) type FindEnd = fn(&[u8]) -> Option<usize>;

pub(crate) struct Descriptor {
    pub format: Format,
    pub notation: Notation,
    /// A file with such an extension is never passed over. `*` stands for any start.
    pub(super) claims: &'static [&'static str],
    pub(super) opens_with: fn(Opening) -> bool,
    pub holds: &'static [Holds],
    /// How a file with this start is cut into documents.
    pub cut: fn(&[u8], &ReadSettings) -> FindEnd,
    /// The documents of a block, if it has several.
    pub parts: fn(&[u8]) -> Option<Vec<Vec<u8>>>,
    /// What the start of a file says of all its documents.
    pub preamble: fn(&[u8]) -> Preamble,
    /// Takes in what a block declares for itself and those after it.
    pub declares: fn(&mut Preamble, &[u8]),
    /// Its documents are often so short that several make one job.
    pub has_short_documents: bool,
    /// An empty file is a document without annotations.
    pub may_be_empty: bool,
    pub read: fn(Excerpt, &mut Findings) -> Result<Option<Document>>,
    /// How many words, and how many parts of the document, carry something that only this format holds.
    pub(super) extras: fn(&Document) -> [usize; 2],
    pub writer: Option<Writer>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Notation {
    /// A row for each word, which stays in the document's text.
    Columns,
    /// Rows that point into a text.
    Standoff,
    Json,
    Xml,
    Prose,
}

/// What a format has a place for, beside words.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Holds {
    Entities,
    Tags,
    EmptyNodes,
    /// The text as it was given.
    Text,
    /// That text with names in place of pronouns.
    Rewriting,
    /// What any other format carries.
    Extras,
    /// The names and trees that [`Dialect::E2e`](super::Dialect::E2e) asks for.
    Ontonotes,
    /// Mentions marked among the words. A model that writes these changes some words too.
    Marks,
}

pub(crate) struct Writer {
    pub extension: &'static str,
    /// The extensions of outputs that ask for it. Where formats share one, the one that lists it earliest has it.
    pub(super) asked_by: &'static [&'static str],
    pub files: Files,
    /// The flag asks for names in place of pronouns.
    pub(super) render: fn(&Document, Option<&crate::answers::Rewritten>, &mut Losses) -> Result<Body>,
}

/// How documents lie in files.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Files {
    /// Any number in one.
    Shared,
    OneEach,
    /// A text and its annotations for each.
    TwoEach,
    /// Always in a folder, with files that they share.
    Project,
}

impl Descriptor {
    /// A file is one document, and only `--from` names the format.
    pub(super) const BASIC: Self = Self {
        format: Format::Text,
        notation: Notation::Prose,
        claims: &[],
        opens_with: |_| false,
        holds: &[],
        cut: |_, _| |_| None,
        parts: |_| None,
        preamble: |_| Preamble::default(),
        declares: |_, _| {},
        has_short_documents: false,
        may_be_empty: false,
        read: |_, _| Ok(None),
        extras: |document| [words_with_extras(document), document.carried.len()],
        writer: None,
    };
}

pub(super) fn words_with_extras(document: &Document) -> usize {
    document.words.iter().filter(|word| !word.carried.is_empty()).count()
}

impl Format {
    pub(crate) fn descriptor(self) -> &'static Descriptor {
        FORMATS.iter().find(|descriptor| descriptor.format == self).expect("every format is listed")
    }

    pub(crate) fn holds(self, what: Holds) -> bool {
        self.descriptor().holds.contains(&what)
    }

    pub(crate) fn writer(self) -> Option<&'static Writer> {
        self.descriptor().writer.as_ref()
    }
}

impl From<Format> for Contents {
    fn from(format: Format) -> Self {
        if format.holds(Holds::Entities) { Self::Corpus } else { Self::Other }
    }
}
