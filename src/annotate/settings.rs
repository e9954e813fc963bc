//! When to annotate, with what, and which layers.

use std::sync::Arc;

use super::Annotator;
use crate::document::Layer;

crate::choices! {
    /// When a layer is computed.
    #[derive(Default)]
    #[non_exhaustive]
    pub enum Mode {
        /// Use only what the corpus has
        Never = "never",
        /// Add what the corpus lacks
        #[default]
        Missing = "missing",
        /// Replace the corpus's tags, lemmas, morphology, dependencies and names
        Always = "always",
    }
}

/// What [`complete`](super::complete) does. By default it adds every missing layer to English text.
#[derive(Clone, Debug)]
pub struct Settings {
    pub(super) mode: Mode,
    pub(super) annotator: Option<Arc<Annotator>>,
    pub(super) layers: Vec<Layer>,
}

impl Default for Settings {
    fn default() -> Self {
        Self::new(Mode::default())
    }
}

impl Settings {
    /// All layers, for English text.
    pub fn new(mode: Mode) -> Self {
        Self { mode, annotator: None, layers: Layer::COMPUTABLE.to_vec() }
    }

    /// Uses this annotator, whatever the language of the text seems to be.
    #[must_use]
    pub fn with_annotator(mut self, annotator: Annotator) -> Self {
        self.annotator = Some(Arc::new(annotator));
        self
    }

    /// What a model's header says of the annotator: `none`, `built-in`, or a checksum.
    pub(crate) fn annotator_name(&self) -> String {
        match &self.annotator {
            _ if self.mode == Mode::Never => "none".into(),
            None => "built-in".into(),
            Some(annotator) => format!("{:08x}", annotator.checksum()),
        }
    }

    pub(crate) fn names_annotator(&self) -> bool {
        self.annotator.is_some()
    }

    /// Computes only these layers, so that no other part of the annotator is loaded or run.
    #[must_use]
    pub fn only(mut self, layers: &[Layer]) -> Self {
        self.layers.retain(|layer| layers.contains(layer));
        self
    }

    /// Leaves this layer as the corpus has it.
    #[must_use]
    pub fn without(mut self, layer: Layer) -> Self {
        self.layers.retain(|&other| other != layer);
        self
    }
}
