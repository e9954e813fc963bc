//! The loop that trains these networks.

use rand::SeedableRng;
use rand::seq::SliceRandom;
use rand_pcg::Pcg64Mcg;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use crate::learn::neural::{Learner, Plan, Rates, Rounded, Tape};
use crate::resolve::training::checkpoint::Checkpoint;
use crate::resolve::training::{Trained, Training};
use crate::{Error, Result, progress, watch};

/// The examples of one step. They are also as many as there can be threads at work.
const BATCH: usize = 2;

#[derive(Debug)]
pub(super) struct Recipe {
    pub plan: Plan,
    pub rates: Rates,
    pub epochs: usize,
    /// How many networks are trained side by side, each from its own start.
    pub networks: usize,
}

#[derive(Serialize, Deserialize)]
struct Progress<M> {
    epochs: usize,
    learners: Vec<Learner>,
    best: Option<Trained<M>>,
}

/// `learn` runs an example in an epoch, which is counted from 1, and seeds the gradient of its loss. `finish` makes a model of
/// the networks after an epoch, and gives its score on dev.
pub(super) fn fit<M: Serialize + DeserializeOwned, E: Sync>(
    training: Training,
    recipe: Recipe,
    examples: &[E],
    learn: impl Fn(&E, usize, &mut Tape) + Sync,
    finish: impl Fn(Vec<Rounded>) -> Result<(M, Option<f64>)>,
) -> Result<Trained<M>> {
    let settings = training.settings;
    let (epochs, steps) = (settings.epochs.unwrap_or(recipe.epochs), examples.len().div_ceil(BATCH));
    let documents = training.train.iter().chain(training.also.iter().flatten()).chain(training.dev);
    let data: Vec<_> = documents.map(|prepared| crc32fast::hash(&prepared.document.to_bytes())).collect();
    let checkpoint = Checkpoint::new(
        settings.checkpoint.as_deref(),
        "epoch",
        (format!("{settings:?}{recipe:?}"), settings.inputs, data),
    );
    let random = |epoch: usize, network: usize| {
        Pcg64Mcg::seed_from_u64(settings.seed ^ ((epoch as u64) << 48) ^ ((network as u64) << 32))
    };
    let start = |network| Learner::new(&recipe.plan, recipe.rates, epochs * steps, &mut random(0, network));
    let resumed =
        checkpoint.load().inspect(|so_far: &Progress<M>| log::info!("resuming after epoch {}", so_far.epochs));
    let mut so_far = resumed.unwrap_or_else(|| Progress {
        epochs: 0,
        learners: (0..recipe.networks).map(start).collect(),
        best: None,
    });

    let bar = progress::bar(((epochs - so_far.epochs) * steps * recipe.networks) as u64, "training");
    let check = watch::checker();
    for epoch in so_far.epochs + 1..=epochs {
        for (network, learner) in so_far.learners.iter_mut().enumerate() {
            let (mut order, mut random) = (Vec::from_iter(examples), random(epoch, network));
            order.shuffle(&mut random);
            for batch in order.chunks(BATCH) {
                check()?;
                let batch = batch.iter().map(|&example| (example, Pcg64Mcg::from_rng(&mut random))).collect();
                learner.step(batch, |example, tape| learn(example, epoch, tape));
                bar.inc(1);
            }
        }
        let (model, dev_score) =
            finish(so_far.learners.iter().map(|learner| Rounded::new(&learner.weights)).collect())?;
        so_far.epochs = epoch;
        let ended = Trained { model, epoch, dev_score };
        let report = training.report(&ended, epochs);
        ended.compete(&mut so_far.best);
        checkpoint.store(&so_far)?;
        log::info!("{report}");
    }
    checkpoint.remove();
    so_far.best.ok_or_else(|| Error::Usage("training needs at least one epoch".into()))
}
