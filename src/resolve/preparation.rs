//! How a document becomes what resolvers see.

use crate::document::{Coreference, Document};
use crate::features::{Extra, Prepared};
use crate::lexicon::Lexicon;
use crate::mention::{self, Source};
use crate::{Error, Result, annotate};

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
    /// The user's own columns. A model that was trained with some needs the same ones to resolve.
    pub extra: Extra,
}

impl Default for Preparation {
    fn default() -> Self {
        let (annotation, lexicon, extra) = Default::default();
        Self { mentions: Source::Detected, annotation, lexicon, extra }
    }
}

impl Preparation {
    /// The mentions to train on where the user has named none: those that the extra tables number, else detected ones.
    ///
    /// # Errors
    /// The tables do not say. They are likely to number gold mentions, as corefkit's own do by default.
    pub fn usual_mentions(&self) -> Result<Source> {
        let unsaid =
            "the --extra tables have no column `numbering`: say which they number, --mentions gold or detected";
        let usual = self.extra.mentions().or(self.extra.columns().next().is_none().then_some(Source::Detected));
        usual.ok_or_else(|| Error::Usage(unsaid.into()))
    }

    /// For training: the mentions know their gold entities. Outside English a candidate stands for any span of its
    /// head, as the boundaries are learned apart.
    pub(crate) fn labelled(&self, document: Document) -> Result<Prepared> {
        let mut prepared = self.prepare(document.mentions().len(), document, &self.extra)?;
        if self.mentions == Source::Detected && prepared.grammar().is_universal() {
            mention::match_gold_by_head(&prepared.document, &prepared.words, &mut prepared.mentions);
        }
        Ok(prepared)
    }

    /// For resolving: the gold entities are gone before a resolver could read them.
    pub(super) fn unlabelled(&self, mut document: Document, extra: &Extra) -> Result<Prepared> {
        let gold_mentions = document.mentions().len();
        if self.mentions == Source::Detected {
            document.set_coreference(Coreference::default());
        }
        let mut prepared = self.prepare(gold_mentions, document, extra)?;
        prepared.document.set_coreference(Coreference::default());
        prepared.mentions.iter_mut().for_each(|mention| mention.entity = None);
        Ok(prepared)
    }

    /// For resolving with a model that reads only words. The annotator runs only for an output that keeps its work.
    pub(super) fn bare(&self, mut document: Document, keeps_annotation: bool) -> Result<Prepared> {
        document.set_coreference(Coreference::default());
        if keeps_annotation {
            annotate::complete(&mut document, &self.annotation)?;
        }
        Ok(Prepared::without_mentions(document))
    }

    fn prepare(&self, gold_mentions: usize, mut document: Document, extra: &Extra) -> Result<Prepared> {
        annotate::require(&mut document, &self.annotation)?;
        let mut prepared = Prepared::new(document, self.mentions, &self.lexicon);
        extra.join(&mut prepared, gold_mentions)?;
        Ok(prepared)
    }
}
