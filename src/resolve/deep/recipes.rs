//! The stages in which each variant of deep-coref learns.

use super::train::{Loss, Stage, train, train_entity};
use crate::resolve::recipe::Takes::{Epochs, Features, MeanVectors, Mentions, Vectors};
use crate::resolve::recipe::{Recipe, TrainedModel};
use crate::resolve::training::objective::{Costs, Objective};
use crate::resolve::{Decoder, ModelName, Training};

pub(in crate::resolve) const RECIPES: &[Recipe] = &[
    deep(ModelName::DeepPairs, Some(Decoder::BestFirst), |training| train(&[], all_pairs(7), training)?.shared()),
    deep(ModelName::DeepTopPairs, Some(Decoder::BestFirst), |training| {
        train(&[all_pairs(2)], top_pairs(10), training)?.shared()
    }),
    deep(ModelName::DeepRanking, None, |training| train(PRETRAINING, RANKING, training)?.shared()),
    deep(ModelName::DeepReinforce, None, |training| {
        train(PRETRAINING, Stage { loss: Loss::RewardRescaled, ..RANKING }, training)?.shared()
    }),
    deep(ModelName::DeepEntity, None, |training| {
        train_entity(train(PRETRAINING, RANKING, training)?.model, training)?.shared()
    }),
];

const RATE: f64 = 2e-3;
const PRETRAINING: &[Stage] = &[all_pairs(2), top_pairs(3)];
const MARGIN: Objective = Objective::SlackRescaled(Costs { false_new: 0.8, false_anaphor: 0.4, wrong_link: 1.0 });
const RANKING: Stage = Stage { loss: Loss::Local(MARGIN), epochs: 3, rate: RATE / 2.0 };

const fn deep(name: ModelName, decoder: Option<Decoder>, train: fn(Training) -> TrainedModel) -> Recipe {
    Recipe { name, takes: &[Mentions, Features, Epochs, Vectors, MeanVectors], decoder, train }
}

const fn all_pairs(epochs: usize) -> Stage {
    Stage { loss: Loss::Local(Objective::AllPairs), epochs, rate: RATE }
}

const fn top_pairs(epochs: usize) -> Stage {
    Stage { loss: Loss::Local(Objective::TopPairs), epochs, rate: RATE }
}
