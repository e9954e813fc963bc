//! What can be mined: files, a corpus or a frame.

use std::num::NonZeroUsize;
use std::path::PathBuf;

use super::excerpts;
use crate::corpus::{Corpus, ReadOptions};
use crate::features::Extractor;
use crate::frame::mined::pair_dataset;
use crate::frame::read::{Choose, TableOptions, is_table, read_dataset};
use crate::frame::{Arrays, InMemory};
use crate::lexicon::Lexicon;
use crate::mention::Source;
use crate::mining::{Dataset, Example, PairSource, Settings};
use crate::{Result, annotate};

/// The rows to mine, or to measure patterns on.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub enum Rows<'a> {
    /// The parts of a Parquet, Arrow, CSV or TSV table, or the files of a corpus.
    Paths(&'a [PathBuf]),
    /// The pairs of a corpus's mentions.
    Corpus(&'a Corpus),
    /// A table in memory.
    Frame(&'a dyn InMemory),
}

/// How files are read, and how a corpus becomes pairs of mentions.
#[derive(Clone, Default)]
#[non_exhaustive]
pub struct PairOptions {
    /// Where mentions come from; by default they are the corpus's own.
    pub mentions: Option<Source>,
    /// Pairs each mention with only this many of the nearest earlier ones.
    pub window: Option<NonZeroUsize>,
    /// What is known of words' gender, number and animacy.
    pub lexicon: Lexicon,
    /// How missing layers are filled in.
    pub annotation: annotate::Settings,
    /// For [`Rows::Paths`].
    pub read: ReadOptions,
}

/// Rows whose kind is known.
pub(super) enum Opened<'a> {
    Files(&'a [PathBuf], &'a ReadOptions),
    Arrays(Arrays),
    Corpus(Box<(Corpus, Extractor)>, PairSource),
}

impl<'a> Opened<'a> {
    /// `usual` is what `options` leave open.
    pub fn new(
        rows: Rows<'a>,
        may_be_corpus: bool,
        options: &'a PairOptions,
        usual: Option<PairSource>,
    ) -> Result<Self> {
        let corpus = match rows {
            Rows::Corpus(corpus) => corpus.clone(),
            Rows::Paths(paths) if may_be_corpus && (options.read.format.is_some() || !is_table(paths)?) => {
                Corpus::open(paths, &ReadOptions { unique_names: true, ..options.read.clone() })?
            }
            Rows::Paths(paths) => return Ok(Self::Files(paths, &options.read).without_pairing(options)),
            Rows::Frame(frame) => return Ok(Self::Arrays(frame.arrays()).without_pairing(options)),
        };
        // The examples need a second reading.
        let corpus = if corpus.has_pipe() {
            Corpus::from_documents(corpus.collect()?, &ReadOptions::default())?
        } else {
            corpus
        };
        let usual = usual.unwrap_or_default();
        let source = PairSource {
            mentions: options.mentions.unwrap_or(usual.mentions),
            window: options.window.or(usual.window),
        };
        let extractor = Extractor::default().mentions(source.mentions).window(source.window);
        let extractor = extractor.lexicon(options.lexicon.clone()).annotation(options.annotation.clone());
        Ok(Self::Corpus(Box::new((corpus, extractor)), source))
    }

    fn without_pairing(self, options: &PairOptions) -> Self {
        if options.window.is_some() || options.mentions == Some(Source::Detected) {
            log::warn!("--mentions and --window apply to a corpus; a table is mined as it is");
        }
        self
    }

    /// How the pairs are made, if this is a corpus.
    pub fn source(&self) -> Option<PairSource> {
        if let Self::Corpus(_, source) = self { Some(*source) } else { None }
    }

    /// The chosen columns.
    pub fn dataset(&self, settings: &Settings, choose: Choose) -> Result<Dataset> {
        let (label, max_memory) = (&settings.label, settings.total_memory);
        match self {
            Self::Files(paths, read) => read_dataset(
                paths,
                &TableOptions { label, encoding: read.encoding.as_deref(), lenient: read.lenient, max_memory },
                choose,
            ),
            Self::Arrays(arrays) => arrays.dataset(choose),
            Self::Corpus(pairs, _) => pair_dataset(&pairs.0, &pairs.1, settings, choose),
        }
    }

    /// Gives examples from a corpus their words and context.
    pub fn add_words<'e>(&self, examples: impl Iterator<Item = &'e mut Example>) -> Result<()> {
        if let Self::Corpus(pairs, _) = self { excerpts::fill(examples, &pairs.0, &pairs.1) } else { Ok(()) }
    }
}
