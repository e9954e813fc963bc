//! Each named model: how it is trained, and what its file holds.

use serde::{Deserialize, Serialize};

use super::boosted::{self, Boosted};
#[cfg(feature = "neural")]
use super::deep::{self, DeepModel, Loss, Stage};
use super::description::{Atom, Description};
use super::entity_centric::{self, PairModels};
use super::linear::{LinearModel, LinearTrainer, Method, Templates};
use super::merging::Stacked;
use super::objective::{Costs, Objective};
use super::pair_tree::{self, PairTree, Sampling};
use super::scorer::Decoded;
use super::sieve::Sieve;
use super::{Decoder, Linker, ModelName, Trained, Training, feature_sets};
use crate::learn::hashed::Rule;
use crate::{Error, Result};

/// The body of a model file. Files name a variant by its position, so new ones go last.
#[derive(Serialize, Deserialize)]
pub(crate) enum Weights {
    Sieve,
    Boosted(Box<Boosted>),
    Tree(Decoded<PairTree>),
    Linear(Decoded<LinearModel>),
    EntityCentric(Box<Stacked<PairModels>>),
    #[cfg(feature = "neural")]
    Deep(Box<Decoded<DeepModel>>),
    #[cfg(feature = "neural")]
    DeepEntity(Box<Stacked<Decoded<DeepModel>>>),
}

impl Weights {
    pub fn linker(&self) -> &dyn Linker {
        match self {
            Self::Sieve => &Sieve,
            Self::Boosted(model) => model.as_ref(),
            Self::Tree(model) => model,
            Self::Linear(model) => model,
            Self::EntityCentric(model) => model.as_ref(),
            #[cfg(feature = "neural")]
            Self::Deep(model) => model.as_ref(),
            #[cfg(feature = "neural")]
            Self::DeepEntity(model) => model.as_ref(),
        }
    }
}

const ADAGRAD: Rule = Rule::AdaGrad { rate: 0.1, l1: 0.001 };

/// One update moves a score by about the number of features, so a perceptron's costs are of that size.
const FERNANDES: Method = Method {
    objective: Objective::LatentMargin(Costs { false_new: 150.0, false_anaphor: 100.0, wrong_link: 100.0 }),
    rule: Rule::AveragedPerceptron,
    anaphors_per_step: 32,
};
const CORT: Method = Method {
    objective: Objective::LatentMargin(Costs { false_new: 200.0, false_anaphor: 100.0, wrong_link: 100.0 }),
    rule: Rule::AveragedPerceptron,
    anaphors_per_step: 1,
};
const BERKELEY: Method = Method {
    objective: Objective::SoftmaxMargin(Costs { false_new: 3.0, false_anaphor: 0.1, wrong_link: 1.0 }),
    rule: ADAGRAD,
    anaphors_per_step: 1,
};
const LINEAR_EPOCHS: usize = 4;
const INDUCED_TEMPLATES: usize = 100;

pub(crate) fn train(training: Training) -> Result<Trained<Weights>> {
    let model = training.settings.model;
    if let Some(decoder) = training.settings.decoder.filter(|_| pair_decoder(model).is_none()) {
        return Err(Error::Usage(format!("--decoder {decoder} is for pair models, and `{model}` is none")));
    }
    if training.settings.vectors.is_some() && !model.is_deep() {
        log::warn!("--vectors is for the deep models; `{model}` does not use it");
    }
    match model {
        ModelName::Sieve => Ok(Trained { model: Weights::Sieve, epoch: 0, dev_score: training.dev_score(&Sieve)? }),
        ModelName::Boosted => Ok(boosted::train(training)?.map(|model| Weights::Boosted(Box::new(model)))),
        ModelName::Soon => tree(feature_sets::soon(), Sampling::Closest, training),
        ModelName::NgCardie => tree(feature_sets::ng_cardie(), Sampling::MostConfident, training),
        ModelName::Fernandes => linear(induced_templates, FERNANDES, training),
        ModelName::BerkeleySurface => linear(|_| feature_sets::berkeley_surface(), BERKELEY, training),
        ModelName::BerkeleyFinal => linear(|_| feature_sets::berkeley_final(), BERKELEY, training),
        ModelName::Cort => linear(|_| feature_sets::cort(true), CORT, training),
        ModelName::CortNonlexical => linear(|_| feature_sets::cort(false), CORT, training),
        ModelName::EntityCentric => {
            let trained = entity_centric::train(feature_sets::entity_centric(), ADAGRAD, training)?;
            Ok(trained.map(|model| Weights::EntityCentric(Box::new(model))))
        }
        ModelName::DeepPairs
        | ModelName::DeepTopPairs
        | ModelName::DeepRanking
        | ModelName::DeepReinforce
        | ModelName::DeepEntity => neural(training),
    }
}

/// The decoder of a model that classifies pairs.
fn pair_decoder(model: ModelName) -> Option<Decoder> {
    match model {
        ModelName::Soon => Some(Decoder::ClosestFirst),
        ModelName::NgCardie | ModelName::DeepPairs | ModelName::DeepTopPairs => Some(Decoder::BestFirst),
        _ => None,
    }
}

fn tree(atoms: Vec<Atom>, sampling: Sampling, training: Training) -> Result<Trained<Weights>> {
    let settings = training.settings;
    let documents = Description::of_all(training.train, &settings.extra);
    let tree = PairTree::train(&documents, atoms, settings.extra.clone(), sampling);
    let model = Decoded::calibrated(tree, pair_decoder(settings.model), training)?;
    Ok(Trained { dev_score: training.dev_score(&model)?, model: Weights::Tree(model), epoch: 1 })
}

fn induced_templates(documents: &[Description]) -> Templates {
    feature_sets::fernandes(pair_tree::induce_templates(documents, &feature_sets::fernandes_atoms(), INDUCED_TEMPLATES))
}

fn linear(
    templates: impl FnOnce(&[Description]) -> Templates,
    method: Method,
    training: Training,
) -> Result<Trained<Weights>> {
    let extra = &training.settings.extra;
    let documents = Description::of_all(training.train, extra);
    let mut trainer = LinearTrainer::new(templates(&documents), extra.clone(), method);
    let mut rng = training.rng();
    let trained = training.best_epoch(LINEAR_EPOCHS, |_| {
        trainer.epoch(&documents, &mut rng);
        Decoded::calibrated(trainer.model(), None, training)
    })?;
    Ok(trained.map(Weights::Linear))
}

#[cfg(feature = "neural")]
fn neural(training: Training) -> Result<Trained<Weights>> {
    const RATE: f64 = 2e-3;
    const MARGIN: Objective = Objective::SlackRescaled(Costs { false_new: 0.8, false_anaphor: 0.4, wrong_link: 1.0 });
    let all_pairs = |epochs| Stage { loss: Loss::Local(Objective::AllPairs), epochs, rate: RATE };
    let top_pairs = |epochs| Stage { loss: Loss::Local(Objective::TopPairs), epochs, rate: RATE };
    let ranking = Stage { loss: Loss::Local(MARGIN), epochs: 3, rate: RATE / 2.0 };

    let model = training.settings.model;
    let (pretraining, last) = match model {
        ModelName::DeepPairs => (vec![], all_pairs(7)),
        ModelName::DeepTopPairs => (vec![all_pairs(2)], top_pairs(10)),
        ModelName::DeepReinforce => (vec![all_pairs(2), top_pairs(3)], Stage { loss: Loss::RewardRescaled, ..ranking }),
        _ => (vec![all_pairs(2), top_pairs(3)], ranking),
    };
    let trained = deep::train(&pretraining, last, pair_decoder(model), training)?;
    if model == ModelName::DeepEntity {
        return Ok(deep::train_entity(trained.model, training)?.map(|model| Weights::DeepEntity(Box::new(model))));
    }
    Ok(trained.map(|model| Weights::Deep(Box::new(model))))
}

#[cfg(not(feature = "neural"))]
fn neural(training: Training) -> Result<Trained<Weights>> {
    Err(Error::Usage(format!("`{}` needs a build with the `neural` feature", training.settings.model)))
}
