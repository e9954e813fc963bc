//! Each named model: how it is trained, and what its file holds.

use serde::{Deserialize, Serialize};

use super::boosted::{self, Boosted};
use super::sieve::Sieve;
use super::{Linker, ModelName, Trained, Training};
use crate::{Error, Result};

/// The body of a model file. Files name a variant by its position, so new ones go last.
#[derive(Serialize, Deserialize)]
pub(crate) enum Weights {
    Sieve,
    Boosted(Box<Boosted>),
}

impl Weights {
    pub fn linker(&self) -> &dyn Linker {
        match self {
            Self::Sieve => &Sieve,
            Self::Boosted(model) => model.as_ref(),
        }
    }
}

pub(crate) fn train(training: Training) -> Result<Trained<Weights>> {
    match training.settings.model {
        ModelName::Sieve => Ok(Trained { model: Weights::Sieve, epoch: 0, dev_score: training.dev_score(&Sieve)? }),
        ModelName::Boosted => Ok(boosted::train(training)?.map(|model| Weights::Boosted(Box::new(model)))),
        other => Err(Error::Usage(format!("this build cannot train `{other}`"))),
    }
}
