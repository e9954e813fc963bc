//! The line of JSON in a model file that says what the model is.

use std::collections::BTreeSet;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{Decoder, ModelName, Prepared, Select};
use crate::mention::Source;

/// What a resolver is and how it was trained: the second line of its file.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[schemars(title = "corefkit resolver header")]
#[non_exhaustive]
pub struct Header {
    /// The format version of the file.
    pub version: u32,
    /// The version of corefkit that trained it.
    pub corefkit: String,
    /// The kind of resolver.
    pub model: ModelName,
    /// The features, templates or rules that it reads.
    pub features: Vec<String>,
    /// The decoder that training was told to use in place of the model's own.
    pub decoder: Option<Decoder>,
    /// The mentions that it was trained on.
    pub mentions: Source,
    /// The seed of its training.
    pub seed: u64,
    /// The epoch that was kept, counted from 1; 0 for rules.
    pub epoch: usize,
    /// The metric that chose the epoch.
    pub select: Select,
    /// That metric on the development data, as a fraction of 1.
    pub dev_score: Option<f64>,
    /// The training data.
    pub train: DataDescription,
    /// The development data.
    pub dev: Option<DataDescription>,
    /// The trainer's own words on the data, such as its source and licence.
    pub note: Option<String>,
}

/// The size and make-up of a corpus.
#[derive(Clone, Debug, Default, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct DataDescription {
    /// The number of documents.
    pub documents: usize,
    /// The number of words.
    pub words: usize,
    /// The number of gold mentions.
    pub mentions: usize,
    /// The number of gold entities.
    pub entities: usize,
    /// The genres of the documents.
    pub genres: BTreeSet<String>,
    /// The formats that they were read from.
    pub formats: BTreeSet<String>,
}

impl DataDescription {
    pub(super) fn of(corpus: &[Prepared]) -> Self {
        let mut description = Self { documents: corpus.len(), ..Self::default() };
        for Prepared { document, .. } in corpus {
            description.words += document.words.len();
            description.mentions += document.mentions().len();
            description.entities += document.coreference().entities.len();
            description.genres.insert(document.genre.clone());
            description.formats.insert(document.origin.format.to_string());
        }
        description
    }
}
