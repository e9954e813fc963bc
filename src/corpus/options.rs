//! How a corpus is read.

use std::path::PathBuf;
use std::str::FromStr;

use crate::document::{Document, Format, Language};
use crate::format::{ConllColumns, Ends, Lines};
use crate::{Error, Result};

/// Settings for [`Corpus::open`](super::Corpus::open). The default reads everything, strictly.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct ReadOptions {
    /// The format of every file, instead of what its content suggests.
    pub format: Option<Format>,
    /// Repair or skip what is faulty, and log how much that was, instead of failing.
    pub lenient: bool,
    /// Globs, of which a file in a folder must match one, by its name or its path.
    pub include: Vec<String>,
    /// A regular expression whose first group, or else whole match, in a document's name is its genre.
    pub genre_pattern: Option<String>,
    /// The language of every document, instead of the one that the corpus states or the words suggest.
    pub language: Option<Language>,
    /// Fail if two documents have the same name and part.
    pub unique_names: bool,
    /// Read only one share of the documents.
    pub shard: Option<Shard>,
    /// Read only the documents of these genres.
    pub genres: Vec<String>,
    /// Read only the documents whose name matches this regular expression.
    pub documents: Option<String>,
    /// What holds the mentions: a level of MMAX2, a layer of WebAnno, or types of span in brat, with commas.
    pub level: Option<String>,
    /// In brat and WebAnno, all types of relation that are identity, and `labels` for brat's numbered labels.
    pub identity: Vec<String>,
    /// The columns of CoNLL files, instead of what their rows suggest.
    pub conll_columns: Option<ConllColumns>,
    /// Where spans of `jsonlines` end.
    pub ends: Ends,
    /// In `jsonlines`, read `predicted_clusters` where it is there.
    pub predicted: bool,
    /// The encoding, such as `latin1`, of the files that have no byte order mark. The default is UTF-8.
    pub encoding: Option<String>,
    /// A second copy of the same texts, whose tags, trees and dependencies are joined to the documents.
    pub syntax_from: Vec<PathBuf>,
    /// The files are tables (CSV, TSV, JSON lines, Parquet or Arrow), and each row has a text in this column.
    pub text_column: Option<String>,
    /// The column that names those texts.
    pub id_column: Option<String>,
    /// What each line of plain text holds, where lines are not just wrapped.
    pub lines: Option<Lines>,
    /// Plain text is Markdown, also where no file's name says so.
    pub markdown: bool,
}

impl ReadOptions {
    /// The same, without the options that choose among the documents.
    #[must_use]
    pub fn unnarrowed(&self) -> Self {
        Self { shard: None, genres: Vec::new(), documents: None, ..self.clone() }
    }
}

/// One of several shares of a corpus, written `2/8`. A document's share follows from its name alone.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shard {
    number: u32,
    count: u32,
}

impl Shard {
    pub(super) fn holds(self, document: &Document) -> bool {
        // Names that pair across inputs (with or without a genre folder, `_` for a space) must share a shard.
        let key = document.key().replace(' ', "_");
        let name = key.rsplit('/').next().unwrap_or_default();
        // CRC-32 never changes between releases, and the product spreads its evenly spaced values.
        let spread = u64::from(crc32fast::hash(name.as_bytes())).wrapping_mul(0x9E37_79B9_7F4A_7C15) >> 32;
        (spread * u64::from(self.count)) >> 32 == u64::from(self.number - 1)
    }
}

impl std::fmt::Display for Shard {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{}/{}", self.number, self.count)
    }
}

impl FromStr for Shard {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let numbers = text.split_once('/').and_then(|(number, count)| number.parse().ok().zip(count.parse().ok()));
        (numbers.filter(|(number, count)| (1..=*count).contains(number)))
            .map(|(number, count)| Self { number, count })
            .ok_or_else(|| Error::Usage("a shard is written I/N, with I from 1 to N".into()))
    }
}
