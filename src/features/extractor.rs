//! The settings that lead from a document to the rows of its tables.

use std::num::NonZeroUsize;
use std::ops::Range;

use super::properties::has_layer;
use super::{Feature, PairColumn};
use crate::Result;
use crate::annotate;
use crate::document::{Document, Layer};
use crate::lexicon::Lexicon;
use crate::mention::{self, Profile, Source};
use crate::mining::FeatureValue;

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
    pub(crate) columns: Vec<PairColumn>,
    pub(crate) indicators: Vec<Vec<FeatureValue>>,
}

impl Default for Extractor {
    fn default() -> Self {
        let (source, lexicon, annotation) = Default::default();
        Self {
            source,
            lexicon,
            annotation,
            window: None,
            columns: PairColumn::defaults().collect(),
            indicators: Vec::new(),
        }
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

    /// Chooses the pair table's features by their names or groups, as `--features` does.
    pub fn features(self, list: &[impl AsRef<str>]) -> Result<Self> {
        Ok(Self { columns: PairColumn::select(list)?, ..self })
    }

    /// Adds a yes-or-no column to the pair table for each list of mined items: true where a pair has them all.
    pub fn indicators(self, indicators: Vec<Vec<FeatureValue>>) -> Self {
        Self { indicators, ..self }
    }

    /// Annotates the document and describes its mentions. Warns of layers that `features` need and it lacks.
    pub(crate) fn profiles<'f>(
        &self,
        document: &mut Document,
        features: impl Iterator<Item = &'f Feature> + Clone,
    ) -> Result<Vec<Profile>> {
        annotate::complete(document, &self.annotation)?;
        for layer in [Layer::Tags, Layer::Dependencies, Layer::Names] {
            if has_layer(document, layer) {
                continue;
            }
            let mut names: Vec<_> =
                features.clone().filter(|feature| feature.needs == Some(layer)).map(|feature| feature.name).collect();
            names.sort_unstable();
            names.dedup();
            if !names.is_empty() {
                log::warn!("where a document has no {layer}, these features are null: {}", names.join(", "));
            }
        }
        Ok(mention::profiles(document, self.source, &self.lexicon))
    }

    /// The rows of the mentions that an anaphor is paired with.
    #[inline]
    pub(crate) fn antecedents(&self, anaphor: usize) -> Range<usize> {
        self.window.map_or(0, |window| anaphor.saturating_sub(window.get()))..anaphor
    }
}
