//! Clark and Manning 2015: a classifier and a ranker of pairs, stacked under a policy that merges clusters.

use rand::seq::SliceRandom;
use rayon::prelude::*;
use serde::{Deserialize, Serialize};

use super::description::Description;
use super::linear::{LinearModel, LinearTrainer, Method, Templates};
use super::merging::{Agenda, PairGraph, PairViewer, Stacked};
use super::scorer::{PairScorer, margins};
use crate::features::Prepared;
use crate::learn::hashed::Rule;
use crate::resolve::decode::{PairScores, sigmoid};
use crate::resolve::training::objective::{NO_ANTECEDENT, Objective};
use crate::resolve::{Reads, Trained, Training};
use crate::{Result, progress};

const VIEWS: [&str; 5] =
    ["classifier_probability", "ranker_probability", "classifier_log_odds", "ranker_log_odds", "not_anaphoric"];
/// One document in so many is kept from the pair models until the policy has seen how they fare on it.
const HELD_OUT: usize = 3;
const PAIR_EPOCHS: usize = 2;
/// Brings log odds near the range of the probabilities.
const LOG_ODDS_SCALE: f32 = 0.25;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct PairModels {
    classifier: LinearModel,
    ranker: LinearModel,
}

impl PairViewer for PairModels {
    fn view_names(&self) -> Vec<String> {
        VIEWS.map(String::from).into()
    }

    fn graph(&self, prepared: &Prepared) -> Result<PairGraph> {
        let description = self.ranker.describe(prepared);
        let (mut scores, mut views) = (PairScores::default(), Vec::new());
        let choices = self.classifier.choices(&description).zip(self.ranker.choices(&description));
        for (anaphor, (classified, ranked)) in choices.enumerate() {
            let mean: Vec<f32> = classified.iter().zip(&ranked).map(|(a, b)| (a + b) / 2.0).collect();
            scores.push_row(margins(prepared.candidates(anaphor), &mean));
            let alone = sigmoid(classified[NO_ANTECEDENT]);
            for (&classified, &ranked) in classified.iter().zip(&ranked).skip(1) {
                let log_odds = [classified, ranked].map(|score| score * LOG_ODDS_SCALE);
                views.extend([sigmoid(classified), sigmoid(ranked), log_odds[0], log_odds[1], alone]);
            }
        }
        Ok(PairGraph::new(prepared, scores, views, VIEWS.len()))
    }

    fn reads(&self) -> Reads {
        self.ranker.reads()
    }

    fn check(&self) -> Result<(), String> {
        if self.classifier.atoms() != self.ranker.atoms() {
            return Err("its two pair models read different features".into());
        }
        self.classifier.check().and(self.ranker.check())
    }
}

pub(crate) fn train(templates: Templates, rule: Rule, training: Training) -> Result<Trained<Stacked<PairModels>>> {
    let mut rng = training.rng();
    let items = training.settings.added.all();
    let mut documents = Description::of_all(training.train, &templates.atoms(), &items);
    documents.shuffle(&mut rng);
    let (held_out, rest) = documents.split_at(documents.len().div_ceil(HELD_OUT));

    let mut trainers = [Objective::AllPairs, Objective::TopPairs].map(|objective| {
        LinearTrainer::new(templates.clone(), items.clone(), Method { objective, rule, anaphors_per_step: 1 })
    });
    let spinner = progress::spinner("training the pair models");
    let mut learn = |documents: &[Description]| {
        for trainer in &mut trainers {
            (0..PAIR_EPOCHS).for_each(|_| trainer.epoch(documents, &mut rng));
        }
        PairModels { classifier: trainers[0].model(), ranker: trainers[1].model() }
    };
    let early = learn(if rest.is_empty() { held_out } else { rest });
    let examples = held_out.par_iter().map(|document| Ok((document.prepared, early.graph(document.prepared)?)));
    let examples = examples.collect::<Result<_>>()?;
    let models = learn(&documents);
    spinner.finish_and_clear();
    Stacked::train(models, Agenda::Pairs, examples, training, &mut rng)
}
