//! The line of JSON in a model file that says what the model is.

use std::collections::{BTreeMap, BTreeSet};

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::features::{Input, Prepared, Unit};
use crate::mention::Source;
use crate::resolve::boosted::Scheme;
use crate::resolve::{Decoder, ModelName, Reads, Select};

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
    /// The features of the registry that it reads, each as `name@revision`.
    pub features: Vec<String>,
    /// The columns of the user's mention tables that it reads.
    #[serde(default)]
    pub extra_mention_columns: Vec<String>,
    /// The columns of the user's pair tables that it reads.
    #[serde(default)]
    pub extra_pair_columns: Vec<String>,
    /// What it makes of those, and what it has learned itself: its templates, feature values, rates or rules.
    #[serde(default)]
    pub inputs: Vec<String>,
    /// The language of its training data, as a code such as `en`: `und` for an unnamed one other than English, and `mul`
    /// for several. Null in version 1.
    #[serde(default)]
    pub language: Option<String>,
    /// What it predicts beside links, of `singletons`, `entity-types` and `spans`.
    #[serde(default)]
    pub predicts: Vec<String>,
    /// What filled in missing layers in training: `built-in`, `none`, or an annotator's checksum. Null in version 1.
    #[serde(default)]
    pub annotator: Option<String>,
    /// The lexicon of its training: `built-in`, or the checksum of the entries added to that. Null in version 1.
    #[serde(default)]
    pub lexicon: Option<String>,
    /// The pretrained encoder that it needs: a model on the hub, or a folder, which is never an absolute path.
    #[serde(default)]
    pub encoder: Option<String>,
    /// The CRC-32 of that encoder's weights file, in hexadecimal.
    #[serde(default)]
    pub encoder_checksum: Option<String>,
    /// The checksums of the encoder's other files, by their names.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub encoder_files: BTreeMap<String, String>,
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
    /// The further corpora that it learned from.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub also: Vec<DataDescription>,
    /// The development data.
    pub dev: Option<DataDescription>,
    /// The trainer's own words on the data, such as its source and licence.
    pub note: Option<String>,
}

impl Header {
    /// Notes what the model reads and predicts.
    pub(in crate::resolve) fn describe(&mut self, Reads { mut columns, inputs }: Reads, scheme: &Scheme) {
        columns.extend(scheme.columns().map(Into::into));
        self.predicts = scheme.names();
        let read: BTreeSet<Input> = columns.into_iter().map(|(_, input)| input).collect();
        let extra = |unit| read.iter().filter(move |input| input.feature().is_none() && input.unit() == unit);
        self.features = read.iter().filter_map(Input::feature).map(|feature| feature.stored()).collect();
        self.extra_mention_columns = extra(Unit::Mention).map(Input::to_string).collect();
        self.extra_pair_columns = extra(Unit::Pair).map(Input::to_string).collect();
        self.inputs = inputs;
    }

    /// The user's columns that the model needs.
    pub(crate) fn extra_columns(&self) -> impl Iterator<Item = Input> {
        let of = |unit, names: &[String]| names.iter().map(|name| Input::Extra(unit, name.clone())).collect::<Vec<_>>();
        [of(Unit::Mention, &self.extra_mention_columns), of(Unit::Pair, &self.extra_pair_columns)].into_iter().flatten()
    }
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
    pub(crate) fn of(corpus: &[Prepared]) -> Self {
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
