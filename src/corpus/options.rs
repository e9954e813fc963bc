//! How a corpus is read.

use std::path::PathBuf;
use std::str::FromStr;

use crate::document::{Document, Format, Language};
use crate::format::{ConllColumns, Ends, Lines};
use crate::{Error, Result};

/// Settings for [`Corpus::open`](super::Corpus::open). The default reads everything, strictly.
#[derive(Clone, Debug, Default)]
#[cfg_attr(feature = "cli", derive(clap::Args), command(next_help_heading = "Reading"))]
#[non_exhaustive]
pub struct ReadOptions {
    /// The format of the input (default: recognised from the content)
    #[cfg_attr(feature = "cli", arg(long = "from", value_name = "F"))]
    pub format: Option<Format>,
    /// Read each row of a table (CSV, TSV, JSON lines, Parquet or Arrow) as the text in this column
    #[cfg_attr(feature = "cli", arg(long, value_name = "COL"))]
    pub text_column: Option<String>,
    /// The column that names those texts (default: the file's name and the row's number)
    #[cfg_attr(feature = "cli", arg(long, value_name = "COL", requires = "text_column"))]
    pub id_column: Option<String>,
    /// Plain text: what each line holds (default: lines may be wrapped)
    #[cfg_attr(feature = "cli", arg(long, value_name = "WHAT"))]
    pub lines: Option<Lines>,
    /// Plain text: read it as Markdown, as a file named .md is
    #[cfg_attr(feature = "cli", arg(long))]
    pub markdown: bool,
    /// Repair or skip what is faulty, and count it, instead of stopping
    #[cfg_attr(feature = "cli", arg(long))]
    pub lenient: bool,
    /// In folders, read only the files that match (may be repeated)
    #[cfg_attr(feature = "cli", arg(long, value_name = "GLOB"))]
    pub include: Vec<String>,
    /// Read only the documents of these genres
    #[cfg_attr(feature = "cli", arg(long = "genre", value_name = "NAME,…", value_delimiter = ','))]
    pub genres: Vec<String>,
    /// Read only the documents whose name matches
    #[cfg_attr(feature = "cli", arg(long, value_name = "REGEX"))]
    pub documents: Option<String>,
    /// Join tags, trees and dependencies from a second copy of the same texts (may be repeated)
    #[cfg_attr(feature = "cli", arg(long, value_name = "PATH"))]
    pub syntax_from: Vec<PathBuf>,
    /// What holds the mentions: a level of MMAX2, a layer of WebAnno, or types of span in brat (default: chosen and printed)
    #[cfg_attr(feature = "cli", arg(long, value_name = "NAME", alias = "layer"))]
    pub level: Option<String>,
    /// brat and WebAnno: the types of relation that are identity, and `labels` for numbered labels (default: chosen and printed)
    #[cfg_attr(feature = "cli", arg(long, value_name = "NAME,…", value_delimiter = ','))]
    pub identity: Vec<String>,
    /// CoNLL: which columns hold what, counted from 1, such as word=1,speaker=2,coref=5 (default: recognised)
    #[cfg_attr(feature = "cli", arg(long, value_name = "NAME=N,…"))]
    pub conll_columns: Option<ConllColumns>,
    /// jsonlines: where the input's spans end
    #[cfg_attr(feature = "cli", arg(long, value_enum, default_value_t))]
    pub ends: Ends,
    /// jsonlines: read predicted_clusters where it is there, as for a response
    #[cfg_attr(feature = "cli", arg(long))]
    pub predicted: bool,
    /// The encoding of the corpora and tables that have no byte order mark, such as latin1 (default: utf-8)
    #[cfg_attr(feature = "cli", arg(long, value_name = "LABEL"))]
    pub encoding: Option<String>,
    /// The language, as a code such as en or es (default: as the corpus states, else told from the words)
    #[cfg_attr(feature = "cli", arg(long, value_name = "CODE"))]
    pub language: Option<Language>,
    /// Take the genre from the document's name: the first group of this expression
    #[cfg_attr(feature = "cli", arg(long, value_name = "REGEX"))]
    pub genre_pattern: Option<String>,
    /// Divide the documents into N parts, and read only part I, counted from 1
    #[cfg_attr(feature = "cli", arg(long, value_name = "I/N"))]
    pub shard: Option<Shard>,
    /// Fail if two documents have the same name and part
    #[cfg_attr(feature = "cli", arg(skip))]
    pub unique_names: bool,
    /// Let documents borrow from a memory map of a large file, which must not change while they live
    #[cfg_attr(feature = "cli", arg(skip = true))]
    pub map: bool,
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
