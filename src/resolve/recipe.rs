//! All that the rest of corefkit knows of a kind of resolver. Each family declares its own, and [`RECIPES`] lists them.

use std::sync::Arc;

use super::model::Model;
use super::pairwise::recipes as pairwise;
use super::rules::sieve;
use super::{Decoder, ModelName, Trained, Training, boosted};
#[cfg(feature = "neural")]
use super::{deep::recipes as deep, neural};
use crate::mention::Source;
use crate::{Error, Result};

const RECIPES: &[&[Recipe]] = &[
    &[sieve::RECIPE, boosted::RECIPE],
    pairwise::RECIPES,
    #[cfg(feature = "neural")]
    deep::RECIPES,
    #[cfg(feature = "neural")]
    neural::RECIPES,
];

pub(super) struct Recipe {
    pub name: ModelName,
    pub takes: &'static [Takes],
    /// That of a model which classifies pairs. Only such a model takes another.
    pub decoder: Option<Decoder>,
    pub train: fn(Training) -> TrainedModel,
}

/// The options that only some resolvers take.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Takes {
    /// Prepared mentions. A resolver that finds its own reads only words.
    Mentions,
    Features,
    Epochs,
    Vectors,
    MeanVectors,
    Encoder,
    Ensemble,
    /// Further corpora. These are also the resolvers whose scores are probabilities, and which give a confidence.
    Corpora,
}

pub(super) type TrainedModel = Result<Trained<Arc<dyn Model>>>;

impl<M: Model + 'static> Trained<M> {
    pub(super) fn shared(self) -> TrainedModel {
        Ok(self.map(|model| Arc::new(model) as _))
    }
}

fn recipes() -> impl Iterator<Item = &'static Recipe> {
    RECIPES.iter().copied().flatten()
}

impl ModelName {
    pub(super) fn recipe(self) -> Result<&'static Recipe> {
        let recipe = recipes().find(|recipe| recipe.name == self);
        recipe.ok_or_else(|| Error::Usage(format!("`{self}` needs a build with the `neural` feature")))
    }

    pub(crate) fn takes(self, option: Takes) -> bool {
        recipes().any(|recipe| recipe.name == self && recipe.takes.contains(&option))
    }

    /// Fails if it would ignore an option that was `given`.
    pub(super) fn require(self, option: Takes, given: &str) -> Result<()> {
        if self.takes(option) {
            return Ok(());
        }
        let others = recipes().filter(|recipe| recipe.takes.contains(&option)).map(|recipe| recipe.name.to_string());
        let others = Vec::from_iter(others).join(", ");
        Err(Error::Usage(format!("`{self}` does not take {given}, which is for these models: {others}")))
    }

    pub(super) fn require_pairs(self, decoder: Option<Decoder>) -> Result<()> {
        match (decoder, self.recipe()?.decoder) {
            (Some(decoder), None) => {
                Err(Error::Usage(format!("--decoder {decoder} is for pair models, and `{self}` is none")))
            }
            _ => Ok(()),
        }
    }
}

impl Training<'_> {
    /// Trains by the model's recipe, unless that would ignore a setting.
    pub(super) fn run(self) -> TrainedModel {
        let (settings, model) = (self.settings, self.settings.model);
        model.require_pairs(settings.decoder)?;
        let options = [
            (self.train.iter().any(|prepared| prepared.source == Source::Gold), Takes::Mentions, "--mentions gold"),
            (settings.added.all().len() > 0, Takes::Features, "--features, --patterns or --extra"),
            (settings.epochs > Some(1), Takes::Epochs, "--epochs"),
            (!self.also.is_empty(), Takes::Corpora, "--also"),
            (settings.vectors.is_some(), Takes::Vectors, "--vectors"),
            (!settings.mean_vectors, Takes::MeanVectors, "--no-mean-vectors"),
            (settings.encoder.is_some(), Takes::Encoder, "--encoder"),
            (settings.ensemble.get() > 1, Takes::Ensemble, "--ensemble"),
        ];
        options
            .into_iter()
            .filter(|option| option.0)
            .try_for_each(|(_, option, given)| model.require(option, given))?;
        (model.recipe()?.train)(self)
    }

    /// The decoder of the model's recipe.
    pub(super) fn own_decoder(self) -> Option<Decoder> {
        self.settings.model.recipe().ok()?.decoder
    }
}
