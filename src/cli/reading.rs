//! The options of every command that reads a corpus.

use std::path::{Path, PathBuf};

use crate::Result;
use crate::corpus::{Corpus, ReadOptions, Shard};
use crate::document::{Format, Language};
use crate::format::{ConllColumns, Ends, Lines};

#[derive(Clone, clap::Args)]
#[command(next_help_heading = "Reading")]
pub(super) struct ReadArgs {
    /// The format of the input [default: recognised from the content]
    #[arg(long, value_name = "F")]
    from: Option<Format>,

    /// Read each row of a table (CSV, TSV, JSON lines, Parquet or Arrow) as the text in this column
    #[arg(long, value_name = "COL")]
    text_column: Option<String>,

    /// The column that names those texts [default: the file's name and the row's number]
    #[arg(long, value_name = "COL", requires = "text_column")]
    id_column: Option<String>,

    /// Plain text: what each line holds [default: lines may be wrapped]
    #[arg(long, value_name = "WHAT")]
    lines: Option<Lines>,

    /// Plain text: read it as Markdown, as a file named .md is
    #[arg(long)]
    markdown: bool,

    /// Repair or skip what is faulty, and count it, instead of stopping
    #[arg(long)]
    lenient: bool,

    /// In folders, read only the files that match (may be repeated)
    #[arg(long, value_name = "GLOB")]
    include: Vec<String>,

    /// Read only the documents of these genres
    #[arg(long, value_name = "NAME,…", value_delimiter = ',')]
    genre: Vec<String>,

    /// Read only the documents whose name matches
    #[arg(long, value_name = "REGEX")]
    documents: Option<String>,

    /// Join tags, trees and dependencies from a second copy of the same texts (may be repeated)
    #[arg(long, value_name = "PATH")]
    syntax_from: Vec<PathBuf>,

    /// What holds the mentions: a level of MMAX2, a layer of WebAnno, or types of span in brat [default: chosen and printed]
    #[arg(long, value_name = "NAME", alias = "layer")]
    level: Option<String>,

    /// brat and WebAnno: the types of relation that are identity, and `labels` for numbered labels [default: chosen and printed]
    #[arg(long, value_name = "NAME,…", value_delimiter = ',')]
    identity: Vec<String>,

    /// CoNLL: which columns hold what, counted from 1, such as word=1,speaker=2,coref=5 [default: recognised]
    #[arg(long, value_name = "NAME=N,…")]
    conll_columns: Option<ConllColumns>,

    /// jsonlines: where the input's spans end
    #[arg(long, value_enum, default_value_t)]
    ends: Ends,

    /// jsonlines: read predicted_clusters where it is there, as for a response
    #[arg(long)]
    predicted: bool,

    /// The encoding of the corpora and tables that have no byte order mark, such as latin1 [default: utf-8]
    #[arg(long, value_name = "LABEL")]
    encoding: Option<String>,

    /// The language, as a code such as en or es [default: as the corpus states, else told from the words]
    #[arg(long, value_name = "CODE")]
    language: Option<Language>,

    /// Take the genre from the document's name: the first group of this expression
    #[arg(long, value_name = "REGEX")]
    genre_pattern: Option<String>,

    /// Divide the documents into N parts, and read only part I, counted from 1
    #[arg(long, value_name = "I/N")]
    shard: Option<Shard>,
}

impl ReadArgs {
    pub fn options(&self) -> ReadOptions {
        ReadOptions {
            format: self.from,
            lenient: self.lenient,
            include: self.include.clone(),
            genre_pattern: self.genre_pattern.clone(),
            language: self.language,
            unique_names: false,
            shard: self.shard,
            genres: self.genre.clone(),
            documents: self.documents.clone(),
            level: self.level.clone(),
            identity: self.identity.clone(),
            conll_columns: self.conll_columns,
            ends: self.ends,
            predicted: self.predicted,
            encoding: self.encoding.clone(),
            syntax_from: self.syntax_from.clone(),
            text_column: self.text_column.clone(),
            id_column: self.id_column.clone(),
            lines: self.lines,
            markdown: self.markdown,
        }
    }

    pub fn open(&self, paths: &[impl AsRef<Path>]) -> Result<Corpus> {
        Corpus::open(paths, &self.options())
    }

    /// For commands whose results name documents, so that two of one name are an error.
    pub fn open_unique(&self, paths: &[impl AsRef<Path>]) -> Result<Corpus> {
        Corpus::open(paths, &ReadOptions { unique_names: true, ..self.options() })
    }
}
