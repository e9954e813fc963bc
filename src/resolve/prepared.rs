//! A document as resolvers see it.

use std::sync::OnceLock;

use super::candidates::Candidates;
use super::view::{Voice, Wording, Words};
use crate::document::{Coreference, Document, EntityId};
use crate::lexicon::Lexicon;
use crate::mention::{self, Profile, Source};
use crate::{Result, annotate};

/// How many of the mentions just before an anaphor are always its candidates.
const NEAREST: usize = 50;

/// How a document gets its syntax and its mentions.
#[derive(Clone)]
#[non_exhaustive]
pub struct Preparation {
    /// Where the mentions come from: detection, by default.
    pub mentions: Source,
    /// Which missing layers are computed.
    pub annotation: annotate::Settings,
    /// What is known of words' gender, number and animacy.
    pub lexicon: Lexicon,
}

impl Default for Preparation {
    fn default() -> Self {
        Self { mentions: Source::Detected, annotation: annotate::Settings::default(), lexicon: Lexicon::default() }
    }
}

impl Preparation {
    /// For training: the mentions know their gold entities.
    pub(crate) fn labelled(&self, mut document: Document) -> Result<Prepared> {
        annotate::complete(&mut document, &self.annotation)?;
        let mentions = mention::profiles(&document, self.mentions, &self.lexicon);
        let words = Words::new(&document);
        let wordings: Vec<_> =
            mentions.iter().map(|mention| Wording::new(&document, &words, mention, &self.lexicon)).collect();
        let voices = Voice::of_all(&document, &mentions, &wordings);
        Ok(Prepared { document, mentions, source: self.mentions, words, wordings, voices, candidates: OnceLock::new() })
    }

    /// For resolving: the gold entities are gone before a resolver could read them.
    pub(crate) fn unlabelled(&self, mut document: Document) -> Result<Prepared> {
        if self.mentions == Source::Detected {
            document.set_coreference(Coreference::default());
        }
        let mut prepared = self.labelled(document)?;
        prepared.document.set_coreference(Coreference::default());
        prepared.mentions.iter_mut().for_each(|mention| mention.entity = None);
        Ok(prepared)
    }
}

/// An annotated document and its mentions. Resolvers name a mention by its position in `mentions`.
pub(crate) struct Prepared {
    pub document: Document,
    /// In text order.
    pub mentions: Vec<Profile>,
    pub source: Source,
    pub words: Words,
    /// By mention.
    pub wordings: Vec<Wording>,
    /// By mention.
    pub voices: Vec<Voice>,
    candidates: OnceLock<Candidates>,
}

impl Prepared {
    /// The number of mentions.
    pub fn len(&self) -> usize {
        self.mentions.len()
    }

    /// Earlier mentions, nearest first: all the near ones, and a few that share a word or a speaker.
    pub fn candidates(&self, anaphor: usize) -> &[u32] {
        self.candidates.get_or_init(|| Candidates::new(self, &vec![true; self.len()], |_| NEAREST)).of(anaphor)
    }

    /// A mention's gold entity.
    pub fn entity(&self, mention: usize) -> Option<EntityId> {
        self.mentions[mention].entity
    }

    pub fn coreferent(&self, a: usize, b: usize) -> bool {
        self.entity(a).is_some() && self.entity(a) == self.entity(b)
    }

    /// The mention that says the quotation around this one.
    pub fn quoted_speaker(&self, mention: usize) -> Option<usize> {
        Some(self.mentions[mention].quotation?.speaker? as usize)
    }

    /// Whether one mention lies inside the other.
    pub fn nested(&self, a: usize, b: usize) -> bool {
        let (a, b) = (&self.mentions[a], &self.mentions[b]);
        !a.extent.is_zero() && !b.extent.is_zero() && (a.span.covers(b.span) || b.span.covers(a.span))
    }

    /// Whether two mentions are the subject and another argument of one word.
    pub fn co_arguments(&self, a: usize, b: usize) -> bool {
        let governor = |mention: usize| self.words.tree.parent(self.wordings[mention].root);
        let is_subject = |mention: usize| self.mentions[mention].relation.is_subject();
        governor(a).is_some() && governor(a) == governor(b) && is_subject(a) != is_subject(b)
    }
}
