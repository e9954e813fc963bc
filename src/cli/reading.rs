//! The options of every command that reads a corpus.

use std::path::Path;

use crate::Result;
use crate::corpus::{Corpus, ReadOptions, Shard};
use crate::document::Format;

#[derive(Clone, clap::Args)]
#[command(next_help_heading = "Reading")]
pub(super) struct ReadArgs {
    /// The format of the input [default: told from the content]
    #[arg(long, value_name = "F")]
    from: Option<Format>,

    /// Repair or skip what is faulty, and count it, instead of stopping
    #[arg(long)]
    lenient: bool,

    /// In folders, read only the files that match (may be repeated)
    #[arg(long, value_name = "GLOB")]
    include: Vec<String>,

    /// Take the genre from the document's name: the first group of this expression
    #[arg(long, value_name = "REGEX")]
    genre_pattern: Option<String>,

    /// Read only the I-th of N shares of the documents, counted from 1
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
            unique_names: false,
            shard: self.shard,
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
