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

pub(crate) use english::{is_english, is_foreign};
pub use model::Annotator;
pub use settings::{Mode, Settings};

use self::fill::Filler;
use crate::document::{Document, Head, Language, Layer, Str};
use crate::{Error, Result};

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

/// [`complete`] for a job that is of no use without tags: it fails where those can be neither read nor computed.
pub fn require(document: &mut Document, settings: &Settings) -> Result<()> {
    if settings.mode != Mode::Never && settings.annotator.is_none() && !is_english(document) {
        if !is_foreign(document) {
            document.presumed_language = Some(Language::ENGLISH);
        } else if settings.mode == Mode::Always || !document.has(Layer::Tags) && !document.words.is_empty() {
            let message = "this text does not look English, and the built-in annotator is for English: give another \
                           with --annotator FILE or, if it is English, say --language en";
            return Err(Error::input(document.origin.place.clone(), message));
        }
    }
    complete(document, settings)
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
