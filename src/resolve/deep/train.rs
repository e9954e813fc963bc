//! Training the network in stages, each with its own loss.
//!
//! A step scores every choice outside the gradient, asks the loss which choices matter, and
//! runs only those through the network again for the backward pass.

use std::ops::Range;
use std::sync::Arc;

use rand::seq::SliceRandom;
use rand_pcg::Pcg64;
use rayon::prelude::*;

use super::DeepModel;
use super::batch::{Batch, Input};
use super::features::Features;
use super::network::{Network, Parameters};
use super::rewards::LinkRewards;
use super::words::MentionVectors;
use crate::features::Prepared;
use crate::learn::neural::Moments;
use crate::learn::ragged::Ragged;
use crate::pretrained::vectors::WordVectors;
use crate::resolve::pairwise::description::Description;
use crate::resolve::pairwise::merging::{Agenda, PairViewer, Stacked};
use crate::resolve::pairwise::scorer::Decoded;
use crate::resolve::training::objective::{
    GRADIENT_FLOOR, Gradient, Objective, highest, right_choices, slack_rescaled, thin,
};
use crate::resolve::{Trained, Training};
use crate::{Result, progress, watch};

const WEIGHT_DECAY: f32 = 0.05;
/// Adam's β₂.
const MEMORY: f32 = 0.99;
/// A mistake costs at most this much under [`Loss::RewardRescaled`], however large the entities that it joins.
const MAX_REGRET: f64 = 3.0;
/// How many mentions before a batch count in its rewards, so that a book costs no more for each word than an article.
const REWARD_CONTEXT: usize = 1_000;

#[derive(Clone, Copy, Debug)]
pub(crate) enum Loss {
    Local(Objective),
    /// The slack-rescaled margin, with the B³ that a choice loses as its cost.
    RewardRescaled,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Stage {
    pub loss: Loss,
    pub epochs: usize,
    /// In the last stage it falls evenly from epoch to epoch.
    pub rate: f64,
}

/// Runs the pretraining stages, then picks an epoch of the last stage on dev.
pub(crate) fn train(pretraining: &[Stage], last: Stage, training: Training) -> Result<Trained<Decoded<DeepModel>>> {
    let settings = training.settings;
    let vectors =
        WordVectors::load(settings.vectors.as_deref(), training.train.iter().map(|prepared| &prepared.document))?;
    let items = settings.added.all();
    let descriptions = Description::of_all(training.train, &Features::recipe(), &items);
    let embed = |prepared: &Prepared| MentionVectors::of_all(prepared, &vectors, settings.mean_vectors);
    let embedded = training.train.par_iter().map(embed).collect::<Result<Vec<_>>>()?;
    let features = Features::new(&descriptions, items);
    let inputs = descriptions.iter().zip(&embedded).map(|(description, vectors)| Input {
        description,
        vectors,
        features: &features,
    });
    let mut trainer = Trainer::new(inputs, features.rows(), training.rng());

    // Asking for a short training shortens every stage.
    let length = |stage: &Stage| stage.epochs.min(settings.epochs.unwrap_or(usize::MAX));
    let bar = progress::bar(pretraining.iter().map(length).sum::<usize>() as u64, "pretraining");
    for stage in pretraining {
        bar.wrap_iter(0..length(stage)).try_for_each(|_| trainer.epoch(stage.loss, stage.rate))?;
    }
    bar.finish_and_clear();

    let vectors = Arc::new(vectors);
    let epochs = settings.epochs.unwrap_or(last.epochs);
    training.best_epoch(epochs, |epoch| {
        trainer.epoch(last.loss, last.rate * (epochs + 1 - epoch) as f64 / epochs as f64)?;
        let parameters = trainer.parameters.clone();
        Decoded::calibrated(
            DeepModel {
                vectors: Arc::clone(&vectors),
                features: features.clone(),
                parameters,
                mean_vectors: settings.mean_vectors,
            },
            training.own_decoder(),
            training,
        )
    })
}

/// Learns to merge clusters on top of a trained ranker.
pub(crate) fn train_entity(
    ranker: Decoded<DeepModel>,
    training: Training,
) -> Result<Trained<Stacked<Decoded<DeepModel>>>> {
    let examples = training.train.par_iter().map(|prepared| Ok((prepared, ranker.graph(prepared)?)));
    let examples = examples.collect::<Result<_>>()?;
    Stacked::train(ranker, Agenda::Mentions, examples, training, &mut training.rng())
}

struct Trainer<'a> {
    batches: Vec<(Input<'a>, Range<usize>)>,
    parameters: Parameters,
    moments: Moments,
    rng: Pcg64,
}

impl<'a> Trainer<'a> {
    fn new(inputs: impl Iterator<Item = Input<'a>>, feature_rows: usize, mut rng: Pcg64) -> Self {
        let batches = inputs.flat_map(|input| input.batches().map(move |anaphors| (input, anaphors))).collect();
        let parameters = Parameters::random(feature_rows, &mut rng);
        Self { batches, moments: Moments::new(parameters.0.iter().map(Vec::len), MEMORY), parameters, rng }
    }

    fn epoch(&mut self, loss: Loss, rate: f64) -> Result<()> {
        self.batches.shuffle(&mut self.rng);
        let check = watch::checker();
        for (input, anaphors) in &self.batches {
            check()?;
            let network = Network::new(&self.parameters);
            let mut batch = Batch::new(*input, anaphors.clone(), &network, Some(&mut self.rng));
            let scores = batch.scores(None);
            let (mut choices, mut derivatives) = (Vec::new(), Vec::new());
            for (anaphor, mut gradient) in
                anaphors.clone().zip(loss.gradients(input.description.prepared, anaphors, &scores))
            {
                thin(&mut gradient, GRADIENT_FLOOR, &mut self.rng);
                choices.extend(gradient.iter().map(|&(choice, _)| (anaphor, choice)));
                derivatives.extend(gradient.iter().map(|&(_, derivative)| derivative));
            }
            if !choices.is_empty() {
                let (gradient, correction) = (batch.gradient(&choices, derivatives), self.moments.bias_correction());
                let cells = self.parameters.0.iter_mut().zip(&gradient.0);
                self.moments.step(cells, rate as f32 * correction, WEIGHT_DECAY / correction);
            }
        }
        Ok(())
    }
}

impl Loss {
    fn gradients(self, prepared: &Prepared, anaphors: &Range<usize>, scores: &Ragged<f32>) -> Vec<Gradient> {
        let rows = anaphors.clone().zip(scores.rows());
        match self {
            Self::Local(objective) => {
                rows.map(|(anaphor, row)| objective.gradient(row, &right_choices(prepared, anaphor))).collect()
            }
            Self::RewardRescaled => {
                let rewards = Rewards::new(prepared, anaphors, scores);
                rows.map(|(anaphor, row)| reward_rescaled(prepared, anaphor, row, &rewards)).collect()
            }
        }
    }
}

fn antecedent(prepared: &Prepared, anaphor: usize, choice: usize) -> Option<usize> {
    choice.checked_sub(1).map(|position| prepared.candidates(anaphor)[position] as usize)
}

/// For the batch's anaphors, which choose by their scores, and the mentions just before them, which choose correctly.
struct Rewards {
    first: usize,
    forest: LinkRewards,
}

impl Rewards {
    fn new(prepared: &Prepared, anaphors: &Range<usize>, scores: &Ragged<f32>) -> Self {
        let first = anaphors.start.saturating_sub(REWARD_CONTEXT);
        let earlier =
            (first..anaphors.start).map(|anaphor| right_choices(prepared, anaphor).iter().position(|&right| right));
        let predicted = scores.rows().map(|row| highest(row.len(), |choice| Some(row[choice])));
        let link =
            |(anaphor, choice): (usize, Option<usize>)| antecedent(prepared, anaphor, choice?)?.checked_sub(first);
        let antecedents: Vec<_> = (first..).zip(earlier.chain(predicted)).map(link).collect();
        let entities: Vec<_> = (first..anaphors.end).map(|mention| prepared.entity(mention)).collect();
        Self { first, forest: LinkRewards::new(&entities, &antecedents) }
    }

    fn of(&self, anaphor: usize, antecedent: Option<usize>) -> f64 {
        self.forest.reward(anaphor - self.first, antecedent.and_then(|mention| mention.checked_sub(self.first)))
    }
}

fn reward_rescaled(prepared: &Prepared, anaphor: usize, scores: &[f32], rewards: &Rewards) -> Gradient {
    let right = right_choices(prepared, anaphor);
    let reward = |choice: usize| rewards.of(anaphor, antecedent(prepared, anaphor, choice));
    let best = (0..right.len()).filter(|&choice| right[choice]).map(reward).fold(f64::MIN, f64::max);
    slack_rescaled(scores, &right, |choice| (best - reward(choice)).clamp(0.0, MAX_REGRET) as f32)
}
