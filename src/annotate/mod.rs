//! Tags, lemmas, morphology, dependencies and names, where a corpus has none.

mod english;
pub(crate) mod evaluate;
mod fill;
mod model;
mod names;
mod settings;
mod token;
mod trees;

use std::collections::BTreeSet;

pub(crate) use english::is_english;
pub use model::Annotator;
pub use settings::{Mode, Settings};

use self::fill::Filler;
use crate::Result;
use crate::document::{Document, Head, Layer, Str};

/// A word's head, counted from the start of its sentence, and its relation to it.
#[derive(Clone, Copy, Debug)]
struct Dependency<'a> {
    /// `None` for the root.
    head: Option<usize>,
    relation: &'a str,
}

/// Computes the layers that the settings ask for, records them in [`Document::derived`], and says so through [`log`].
///
/// Dependencies come from a sentence's constituent tree if it has one, and otherwise from the parser. Text that is not
/// English is left as it is, unless the settings name an annotator.
pub fn complete(document: &mut Document, settings: &Settings) -> Result<()> {
    let is_wanted = |layer: &Layer| settings.mode == Mode::Always || fill::is_missing(document, *layer);
    let wanted: BTreeSet<Layer> = settings.layers.iter().copied().filter(is_wanted).collect();
    if settings.mode == Mode::Never || wanted.is_empty() || document.words.is_empty() {
        return Ok(());
    }
    if settings.annotator.is_none() && !english::is_english(document) {
        if settings.mode == Mode::Always || !document.has(Layer::Tags) {
            log::warn!(
                "text that does not look English is not annotated; choose a model with --annotator FILE|english"
            );
        }
        return Ok(());
    }

    if settings.mode == Mode::Always {
        wanted.iter().for_each(|&layer| clear(document, layer));
    }
    Filler::new(settings).fill(document, &wanted)
}

/// Derives dependencies, and universal tags, for the sentences of English text that have a tree and no dependencies.
/// It uses no model, and leaves other sentences as they are.
pub fn dependencies_from_trees(document: &mut Document) {
    if document.has(Layer::Trees) && english::is_english(document) && fill::from_trees(document) {
        fill::from_penn_tags(document, false);
        log::info!("{}", fill::FROM_TREES);
    }
}

fn clear(document: &mut Document, layer: Layer) {
    document.derived.remove(&layer);
    if layer == Layer::Names {
        document.names.clear();
    }
    for word in &mut document.words {
        match layer {
            Layer::Tags => (word.upos, word.xpos) = (Str::EMPTY, Str::EMPTY),
            Layer::Lemmas => word.lemma = Str::EMPTY,
            Layer::Morphology => word.feats = Str::EMPTY,
            Layer::Dependencies => (word.head, word.deprel) = (Head::Unknown, Str::EMPTY),
            _ => {}
        }
    }
}
