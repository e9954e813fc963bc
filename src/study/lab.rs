//! What the studies of resolvers share: corpora in memory, and trials that train one model and test it.

use std::path::{Path, PathBuf};

use rayon::prelude::*;
use serde::{Deserialize, Serialize};

use super::Cells;
use super::clock::processor_time;
use crate::document::{Document, WordId};
use crate::resolve::{ModelName, Options, Prepared, Resolver, Select, TrainSettings, Training};
use crate::score::{Counts, Scorer};
use crate::{Error, Result, input, progress};

/// The corpora of a study.
pub(crate) struct Data {
    pub train: Vec<Document>,
    pub dev: Vec<Document>,
    /// Each with its name.
    pub tests: Vec<(String, Vec<Document>)>,
}

impl Data {
    /// A checksum of each corpus as it was read, which covers the reading options and pipes.
    pub fn fingerprint(&self) -> Vec<u32> {
        let checksum = |documents: &Vec<Document>| {
            let mut sum = crc32fast::Hasher::new();
            for document in documents {
                let words = (0..document.words.len()).map(|word| document.form(WordId::new(word)));
                words.chain([document.genre.as_str()]).for_each(|text| sum.update(text.as_bytes()));
                for mention in document.mentions() {
                    let numbers = mention.extent.spans().iter().flat_map(|span| [span.first.0, span.last.0]);
                    numbers.chain([mention.entity.0]).for_each(|number| sum.update(&number.to_le_bytes()));
                }
            }
            sum.finalize()
        };
        [&self.train, &self.dev].into_iter().chain(self.tests.iter().map(|(_, test)| test)).map(checksum).collect()
    }
}

/// The settings of training that all trials share.
#[derive(Clone, Debug, Serialize)]
pub(crate) struct Common {
    pub select: Select,
    pub epochs: Option<usize>,
    pub vectors: Option<String>,
}

/// The feature values that a trial adds to its model's own, as `train --features` and `--patterns` give them.
#[derive(Clone, Debug, Default)]
pub(crate) struct Addition {
    pub features: Vec<String>,
    pub patterns: Option<PathBuf>,
}

/// One training, but for its seed.
#[derive(Clone, Debug)]
pub(crate) struct Trial {
    /// `None` for the built-in model, which is not trained.
    pub model: Option<ModelName>,
    pub addition: Addition,
    /// A genre that is left out of the training and development data.
    pub without: Option<String>,
}

impl Trial {
    pub fn of(model: Option<ModelName>) -> Self {
        Self { model, addition: Addition::default(), without: None }
    }

    pub fn model_name(&self) -> String {
        self.model.map_or("built-in".into(), |model| model.to_string())
    }

    /// The model to train, unless the trial runs a ready one.
    fn learner(&self) -> Option<ModelName> {
        self.model.filter(|&model| model != ModelName::Sieve)
    }
}

/// What a trial with one seed gave.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Outcome {
    /// By test corpus and document.
    pub counts: Vec<Vec<Counts>>,
    /// Processor time, from annotated documents to the model.
    pub training_seconds: f64,
    /// Processor time, from annotated documents to entities, over all test corpora.
    pub resolving_seconds: f64,
}

/// F1 scores, as fractions of 1.
#[derive(Clone, Copy, Debug, Default, Serialize)]
pub(crate) struct Figures {
    pub conll: f64,
    pub lea: f64,
}

impl Figures {
    pub fn of<'a>(documents: impl IntoIterator<Item = &'a Counts>) -> Self {
        let scores = documents.into_iter().sum::<Counts>().scores();
        Self { conll: scores.conll.f1, lea: scores.lea.f1 }
    }

    pub fn minus(self, other: Self) -> Self {
        Self { conll: self.conll - other.conll, lea: self.lea - other.lea }
    }
}

/// Figures over several seeds.
#[derive(Clone, Debug, Serialize)]
pub(crate) struct Averaged {
    #[serde(flatten)]
    pub mean: Figures,
    pub by_seed: Vec<Figures>,
}

impl Averaged {
    pub fn new(by_seed: impl IntoIterator<Item = Figures>) -> Self {
        let by_seed: Vec<_> = by_seed.into_iter().collect();
        let of = |figure: fn(&Figures) -> f64| mean(by_seed.iter().map(figure));
        Self { mean: Figures { conll: of(|figures| figures.conll), lea: of(|figures| figures.lea) }, by_seed }
    }

    /// On the whole of one test corpus.
    pub fn on(test: usize, outcomes: &[Outcome]) -> Self {
        Self::new(outcomes.iter().map(|outcome| Figures::of(&outcome.counts[test])))
    }
}

pub(super) fn mean(values: impl ExactSizeIterator<Item = f64>) -> f64 {
    let count = values.len().max(1) as f64;
    values.sum::<f64>() / count
}

/// Runs trials, or recalls them.
pub(crate) struct Lab {
    /// Fully annotated.
    pub data: Data,
    pub common: Common,
    pub options: Options,
    pub scorer: Scorer,
    pub cells: Cells,
}

impl Lab {
    /// An outcome for each seed.
    pub fn run(&self, trial: &Trial, seeds: &[u64]) -> Result<Vec<Outcome>> {
        let checksum = |path: &Path| input::read_bytes(path).map(|bytes| crc32fast::hash(&bytes));
        let patterns = trial.addition.patterns.as_deref().map(checksum).transpose()?;
        let run = |&seed: &u64| {
            let training = trial.learner().map(|_| (seed, &trial.addition.features, patterns, &trial.without));
            self.cells.cell(&(trial.model, training), || self.try_out(trial, seed))
        };
        seeds.iter().map(run).collect()
    }

    fn try_out(&self, trial: &Trial, seed: u64) -> Result<Outcome> {
        let _spinner = progress::spinner(trial.model_name());
        let start = processor_time();
        let resolver = match trial.learner() {
            Some(model) => self.train(model, trial, seed)?,
            None if trial.model.is_some() => Resolver::sieve(),
            None => Resolver::built_in()?,
        };
        let training_seconds = trial.learner().map_or(0.0, |_| (processor_time() - start).as_secs_f64());

        let mut outcome = Outcome { counts: Vec::new(), training_seconds, resolving_seconds: 0.0 };
        for (_, keys) in &self.data.tests {
            let mut responses = keys.clone();
            let start = processor_time();
            responses.par_iter_mut().try_for_each(|document| resolver.resolve(document, &self.options).map(drop))?;
            outcome.resolving_seconds += (processor_time() - start).as_secs_f64();
            let counts = keys.par_iter().zip(&responses).map(|(key, response)| self.scorer.document(key, response));
            outcome.counts.push(counts.collect::<Result<_>>()?);
        }
        Ok(outcome)
    }

    fn train(&self, model: ModelName, trial: &Trial, seed: u64) -> Result<Resolver> {
        let without = trial.without.as_ref().map(|genre| format!(" without the genre {genre}")).unwrap_or_default();
        log::info!("training {model}{without}, seed {seed}");
        let prepare = |documents: &[Document]| -> Result<Vec<Prepared>> {
            let kept = documents.par_iter().filter(|document| Some(&document.genre) != trial.without.as_ref());
            kept.map(|document| self.options.preparation.labelled(document.clone())).collect()
        };
        let (train, dev) = (prepare(&self.data.train)?, prepare(&self.data.dev)?);
        if train.is_empty() {
            return Err(Error::Data(format!("there is no training data{without}")));
        }
        let settings = TrainSettings {
            seed,
            select: self.common.select,
            epochs: self.common.epochs,
            features: trial.addition.features.clone(),
            patterns: trial.addition.patterns.clone(),
            vectors: self.common.vectors.clone().filter(|_| model.is_deep()),
            ..TrainSettings::new(model)
        };
        Resolver::train_prepared(Training { settings: &settings, train: &train, dev: &dev })
    }
}
