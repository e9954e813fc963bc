//! The sizes of a corpus.

use std::collections::BTreeMap;
use std::ops::AddAssign;

use serde::Serialize;

use crate::Result;
use crate::corpus::Corpus;
use crate::document::Document;

/// How much some documents hold.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Counts {
    /// Documents, or parts of documents.
    pub documents: u64,
    /// Sentences.
    pub sentences: u64,
    /// Words, without multiword tokens and empty nodes.
    pub words: u64,
    /// Mentions, singletons included.
    pub mentions: u64,
    /// Entities, singletons included.
    pub entities: u64,
    /// Entities of one mention.
    pub singletons: u64,
    /// Mentions with a gap.
    pub discontinuous: u64,
    /// Mentions with no word.
    pub zeros: u64,
}

impl Counts {
    /// The counts of one document.
    pub fn of(document: &Document) -> Self {
        let mentions = document.mentions();
        let sizes = document.coreference().entity_sizes();
        Self {
            documents: 1,
            sentences: document.sentences.len() as u64,
            words: document.words.len() as u64,
            mentions: mentions.len() as u64,
            entities: sizes.len() as u64,
            singletons: sizes.iter().filter(|&&size| size == 1).count() as u64,
            discontinuous: mentions.iter().filter(|mention| mention.extent.is_discontinuous()).count() as u64,
            zeros: mentions.iter().filter(|mention| mention.extent.is_zero()).count() as u64,
        }
    }
}

impl AddAssign for Counts {
    fn add_assign(&mut self, other: Self) {
        self.documents += other.documents;
        self.sentences += other.sentences;
        self.words += other.words;
        self.mentions += other.mentions;
        self.entities += other.entities;
        self.singletons += other.singletons;
        self.discontinuous += other.discontinuous;
        self.zeros += other.zeros;
    }
}

/// The counts of a corpus, in all and by genre.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Stats {
    /// All documents.
    pub total: Counts,
    /// The documents of each genre.
    pub genres: BTreeMap<String, Counts>,
}

impl Stats {
    /// Reads the corpus and counts.
    pub fn of(corpus: &Corpus) -> Result<Self> {
        let mut stats = Self::default();
        corpus.for_each(
            |document| Ok((Counts::of(&document), document.genre)),
            |(counts, genre)| {
                stats.total += counts;
                *stats.genres.entry(genre).or_default() += counts;
                Ok(())
            },
        )?;
        Ok(stats)
    }
}
