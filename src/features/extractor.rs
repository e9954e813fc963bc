//! The settings that lead from a document to the rows of its tables.

use std::num::NonZeroUsize;
use std::sync::Arc;

use super::antecedents::{Antecedents, Selection};
use super::column::Column;
use super::extra::Extra;
use super::prepared::Prepared;
use super::reader::Input;
use super::unit::Unit;
use crate::document::Document;
use crate::lexicon::Lexicon;
use crate::mention::Source;
use crate::mining::FeatureValue;
use crate::{Error, Result, annotate};

/// A resolver's way of choosing a document's pairs.
type Rule = Arc<dyn Fn(&Prepared) -> Selection + Send + Sync>;

/// Says which mentions and which features go into tables.
///
/// The default takes gold mentions, pairs each with every earlier one, writes no word forms, and annotates what an
/// English corpus lacks.
#[derive(Clone)]
pub struct Extractor {
    source: Source,
    lexicon: Lexicon,
    annotation: annotate::Settings,
    window: Option<NonZeroUsize>,
    rule: Option<Rule>,
    pub(crate) columns: Vec<Column>,
    pub(crate) extra: Extra,
    pub(crate) indicators: Vec<Vec<FeatureValue>>,
}

impl Default for Extractor {
    fn default() -> Self {
        let (source, lexicon, annotation, extra, indicators) = Default::default();
        Self { source, lexicon, annotation, window: None, rule: None, columns: Column::defaults(), extra, indicators }
    }
}

impl Extractor {
    /// Takes gold or detected mentions.
    pub fn mentions(self, source: Source) -> Self {
        Self { source, ..self }
    }

    /// Takes gender, number and animacy from this lexicon.
    pub fn lexicon(self, lexicon: Lexicon) -> Self {
        Self { lexicon, ..self }
    }

    /// Says how missing layers are filled in.
    pub fn annotation(self, annotation: annotate::Settings) -> Self {
        Self { annotation, ..self }
    }

    /// Pairs each mention with only this many of the nearest earlier ones.
    pub fn window(self, window: Option<NonZeroUsize>) -> Self {
        Self { window, ..self }
    }

    /// Chooses features by their names or groups, as `--features` does. They are the columns of the pair table; the
    /// mention table has its usual columns, and then those of the chosen ones that it lacks.
    pub fn features(self, list: &[impl AsRef<str>]) -> Result<Self> {
        Ok(Self { columns: Column::select(list)?, ..self })
    }

    /// Like [`features`](Self::features), but refuses a name that would add nothing to the mention table.
    pub fn mention_features(self, list: &[impl AsRef<str>]) -> Result<Self> {
        for name in list.iter().map(AsRef::as_ref).filter(|name| !name.starts_with('-')) {
            if Column::select(&[name])?.iter().all(|column| column.feature.unit() != Unit::Mention) {
                return Err(Error::Usage(format!(
                    "`{name}` describes no single mention; `corefkit features` writes pairs"
                )));
            }
        }
        self.features(list)
    }

    /// Adds a yes-or-no column to the pair table for each list of mined items: true where a pair has them all.
    pub fn indicators(self, indicators: Vec<Vec<FeatureValue>>) -> Self {
        Self { indicators, ..self }
    }

    /// Adds a user's own columns to the right of the features.
    pub fn extra(self, extra: Extra) -> Self {
        Self { extra, ..self }
    }

    /// Takes a resolver's pairs in place of the window's.
    pub(crate) fn rule(self, rule: Rule) -> Self {
        Self { rule: Some(rule), ..self }
    }

    /// The most antecedents that an anaphor has.
    pub(crate) fn width(&self) -> usize {
        self.window.filter(|_| self.rule.is_none()).map_or(usize::MAX, NonZeroUsize::get)
    }

    /// Entities exist only while a resolver builds them.
    pub(crate) fn check_readable<'a>(&self, mut inputs: impl Iterator<Item = &'a Input>) -> Result<()> {
        inputs.find(|input| input.unit() == Unit::Entity && self.rule.is_none()).map_or(Ok(()), |input| {
            Err(Error::Usage(format!(
                "`{input}` describes the entities that a resolver builds, so it needs --for-model"
            )))
        })
    }

    /// Annotates the document and describes its mentions. Warns of layers that `inputs` need and it lacks.
    pub(crate) fn prepare<'a>(
        &self,
        mut document: Document,
        inputs: impl Iterator<Item = &'a Input> + Clone,
    ) -> Result<Prepared> {
        match self.source {
            Source::Detected => annotate::require(&mut document, &self.annotation)?,
            Source::Gold => annotate::complete(&mut document, &self.annotation)?,
        }
        let gold_mentions = document.mentions().len();
        let mut prepared = Prepared::new(document, self.source, &self.lexicon);
        self.extra.join(&mut prepared, gold_mentions)?;
        let has_words = !prepared.document.words.is_empty();
        for layer in Prepared::LAYERS.into_iter().filter(|&layer| has_words && !prepared.has(layer)) {
            let features = inputs.clone().filter_map(Input::feature).filter(|feature| feature.needs == Some(layer));
            let mut names: Vec<_> = features.map(|feature| feature.name).collect();
            names.sort_unstable();
            names.dedup();
            if !names.is_empty() {
                log::warn!("where a document has no {layer}, these features are null: {}", names.join(", "));
            }
        }
        Ok(prepared)
    }

    /// The pairs of a document.
    pub(crate) fn antecedents(&self, prepared: &Prepared) -> Antecedents {
        match &self.rule {
            Some(rule) => Antecedents::Chosen(rule(prepared)),
            None => {
                Antecedents::Nearest { descending: (0..prepared.len() as u32).rev().collect(), window: self.width() }
            }
        }
    }
}
