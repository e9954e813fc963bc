//! Each named model: its features, its learner and its decoder.

use std::sync::Arc;

use super::atom::Atom;
#[cfg(feature = "neural")]
use super::deep::{self, Loss, Stage};
use super::description::Description;
use super::linear::{LinearTrainer, Method, Templates};
use super::model::Model;
#[cfg(feature = "neural")]
use super::neural::{e2e, seq2seq, transformer, wiseman};
use super::objective::{Costs, Objective};
use super::pair_tree::{self, PairTree, Sampling};
use super::scorer::Decoded;
use super::sieve::Sieve;
use super::{Decoder, ModelName, Trained, Training, boosted, entity_centric, feature_sets};
use crate::learn::hashed::Rule;
use crate::mention::Source;
use crate::{Error, Result};

type Learned = Result<Trained<Arc<dyn Model>>>;

fn learned(trained: Trained<impl Model + 'static>) -> Learned {
    Ok(trained.map(|model| Arc::new(model) as _))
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

pub(crate) fn train(training: Training) -> Learned {
    let model = training.settings.model;
    if let Some(decoder) = training.settings.decoder.filter(|_| pair_decoder(model).is_none()) {
        return Err(Error::Usage(format!("--decoder {decoder} is for pair models, and `{model}` is none")));
    }
    let settings = training.settings;
    let ignored = [
        (settings.vectors.is_some() && !model.reads_vectors(), "--vectors is for the deep models and e2e-coref"),
        (!settings.mean_vectors && !model.is_deep(), "--no-mean-vectors is for the deep models"),
        (settings.ensemble.get() > 1 && model != ModelName::E2eCoref, "--ensemble is for e2e-coref"),
        (settings.epochs > Some(1) && !model.has_epochs(), "--epochs is for models that learn in several passes"),
        (
            settings.added.all().len() > 0 && model == ModelName::Sieve,
            "--features, --patterns and --extra are for models that learn",
        ),
    ];
    if let Some((_, rule)) = ignored.iter().find(|(is_ignored, _)| *is_ignored) {
        return Err(Error::Usage(format!("{rule}, not for `{model}`")));
    }
    if training.settings.encoder.is_some() && !model.has_encoder() {
        return Err(model.refuse_encoder());
    }
    let has_gold_mentions = training.train.iter().any(|prepared| prepared.source == Source::Gold);
    if model.finds_mentions() && (has_gold_mentions || training.settings.added.all().len() > 0) {
        let options = "--mentions gold, --features, --patterns or --extra";
        return Err(Error::Usage(format!("`{model}` finds its own mentions, so it does not take {options}")));
    }
    match model {
        ModelName::Sieve => learned(Trained { model: Sieve, epoch: 0, dev_score: training.dev_score(&Sieve)? }),
        ModelName::Boosted => learned(boosted::train(training)?),
        ModelName::Soon => tree(feature_sets::soon(), Sampling::Closest, training),
        ModelName::NgCardie => tree(feature_sets::ng_cardie(), Sampling::MostConfident, training),
        ModelName::Fernandes => fernandes(training),
        ModelName::BerkeleySurface => linear(feature_sets::berkeley_surface(), BERKELEY, training),
        ModelName::BerkeleyFinal => linear(feature_sets::berkeley_final(), BERKELEY, training),
        ModelName::Cort => linear(feature_sets::cort(true), CORT, training),
        ModelName::CortNonlexical => linear(feature_sets::cort(false), CORT, training),
        ModelName::EntityCentric => learned(entity_centric::train(feature_sets::entity_centric(), ADAGRAD, training)?),
        ModelName::DeepPairs
        | ModelName::DeepTopPairs
        | ModelName::DeepRanking
        | ModelName::DeepReinforce
        | ModelName::DeepEntity
        | ModelName::Wiseman2015
        | ModelName::Wiseman2016
        | ModelName::E2eCoref
        | ModelName::Seq2seq
        | ModelName::Transformer => neural(training),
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

fn tree(atoms: Vec<Atom>, sampling: Sampling, training: Training) -> Learned {
    let settings = training.settings;
    let items = settings.added.all();
    let tree = PairTree::train(&Description::of_all(training.train, &atoms, &items), atoms, items, sampling);
    let model = Decoded::calibrated(tree, pair_decoder(settings.model), training)?;
    learned(Trained { dev_score: training.dev_score(&model)?, model, epoch: 1 })
}

fn fernandes(training: Training) -> Learned {
    let atoms = feature_sets::fernandes_atoms();
    let documents = Description::of_all(training.train, &atoms, &training.settings.added.all());
    let templates = feature_sets::fernandes(pair_tree::induce_templates(&documents, &atoms, INDUCED_TEMPLATES));
    learn_templates(&documents, templates, FERNANDES, training)
}

fn linear(templates: Templates, method: Method, training: Training) -> Learned {
    let documents = Description::of_all(training.train, &templates.atoms(), &training.settings.added.all());
    learn_templates(&documents, templates, method, training)
}

fn learn_templates(documents: &[Description], templates: Templates, method: Method, training: Training) -> Learned {
    let mut trainer = LinearTrainer::new(templates, training.settings.added.all(), method);
    let mut rng = training.rng();
    let trained = training.best_epoch(LINEAR_EPOCHS, |_| {
        trainer.epoch(documents, &mut rng);
        Decoded::calibrated(trainer.model(), None, training)
    })?;
    learned(trained)
}

#[cfg(feature = "neural")]
fn neural(training: Training) -> Learned {
    match training.settings.model {
        ModelName::Wiseman2015 => learned(wiseman::train(training, false)?),
        ModelName::Wiseman2016 => learned(wiseman::train(training, true)?),
        ModelName::E2eCoref => learned(e2e::train(training)?),
        ModelName::Seq2seq => learned(seq2seq::train(training)?),
        ModelName::Transformer => learned(transformer::train(training)?),
        _ => deep_coref(training),
    }
}

#[cfg(feature = "neural")]
fn deep_coref(training: Training) -> Learned {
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
        return learned(deep::train_entity(trained.model, training)?);
    }
    learned(trained)
}

#[cfg(not(feature = "neural"))]
fn neural(training: Training) -> Learned {
    Err(Error::Usage(format!("`{}` needs a build with the `neural` feature", training.settings.model)))
}
