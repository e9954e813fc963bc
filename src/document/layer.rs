//! The annotation layers that a document may have.

use std::fmt;

use super::{Document, Head, Word};

/// A layer of annotation below coreference.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, serde::Serialize, serde::Deserialize, schemars::JsonSchema,
)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Layer {
    /// Parts of speech, universal or the treebank's own.
    Tags,
    /// Lemmas.
    Lemmas,
    /// Morphological features.
    Morphology,
    /// Dependency heads and relations.
    Dependencies,
    /// Constituent trees.
    Trees,
    /// Named entities.
    Names,
    /// Speakers.
    Speakers,
}

impl Layer {
    /// The layers that corefkit can compute.
    pub(crate) const COMPUTABLE: [Self; 5] =
        [Self::Tags, Self::Lemmas, Self::Morphology, Self::Dependencies, Self::Names];

    /// The names of some layers, with commas.
    pub(crate) fn list<'a>(layers: impl IntoIterator<Item = &'a Self>) -> String {
        layers.into_iter().map(Self::to_string).collect::<Vec<_>>().join(", ")
    }
}

impl fmt::Display for Layer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Tags => "tags",
            Self::Lemmas => "lemmas",
            Self::Morphology => "morphology",
            Self::Dependencies => "dependencies",
            Self::Trees => "trees",
            Self::Names => "names",
            Self::Speakers => "speakers",
        })
    }
}

impl Document {
    /// Whether any word has the layer. It may read every word: ask once for a document.
    pub fn has(&self, layer: Layer) -> bool {
        let any = |test: fn(&Word) -> bool| self.words.iter().any(test);
        match layer {
            Layer::Tags => any(|word| !word.xpos.is_empty() || !word.upos.is_empty()),
            Layer::Lemmas => any(|word| !word.lemma.is_empty()),
            Layer::Morphology => any(|word| !word.feats.is_empty()),
            Layer::Dependencies => any(|word| word.head != Head::Unknown),
            Layer::Trees => !self.phrases.is_empty(),
            Layer::Names => !self.names.is_empty(),
            Layer::Speakers => any(|word| !word.speaker.is_empty()),
        }
    }
}
