//! What the studies of resolvers share: corpora in memory, and trials that train one model and test it.

use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};

use rayon::prelude::*;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::cache::{Cache, checksum_of_documents};
use super::clock::processor_time;
use super::figures::{Averaged, Figures};
use super::unseen::refuse_training_texts;
use crate::corpus::Corpus;
use crate::document::Document;
use crate::features::Prepared;
use crate::input::checksums_of_files;
use crate::lexicon::Lexicon;
use crate::mention::Source;
use crate::resolve::{ModelName, Options, Preparation, Resolver, Select, Takes, TrainSettings, Training};
use crate::score::{Counts, Scorer, Settings, Singletons};
use crate::{Error, Result, annotate, progress};

/// What all trainings of a [`ResolverStudy`] share.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct ResolverSettings {
    /// A model is trained with each, and the figures are means. By default there is one, 1.
    pub seeds: Vec<u64>,
    /// The metric that picks the epoch.
    pub select: Select,
    /// Replaces each model's own number of epochs.
    pub epochs: Option<NonZeroUsize>,
    /// The word vectors of the deep models, as `train --vectors` names them.
    pub vectors: Option<String>,
    /// The encoder of the models that have one, as `train --encoder` names it; by default each one's own.
    pub encoder: Option<String>,
    /// Whether the deep models read averaged vectors too, as they do by default.
    pub mean_vectors: bool,
    /// Whether the key's entities of one mention count.
    pub singletons: Singletons,
    /// Where mentions come from: detection, by default.
    pub mentions: Source,
    /// Files with more entries for the lexicon.
    pub lexicons: Vec<PathBuf>,
    /// How missing layers are filled in.
    pub annotation: annotate::Settings,
    /// Where finished trainings are kept; by default in the user's cache folder.
    pub cache: Option<PathBuf>,
}

impl Default for ResolverSettings {
    fn default() -> Self {
        let (select, epochs, vectors, encoder, singletons, lexicons, annotation, cache) = Default::default();
        Self {
            seeds: vec![1],
            mentions: Source::Detected,
            select,
            epochs,
            vectors,
            encoder,
            mean_vectors: true,
            singletons,
            lexicons,
            annotation,
            cache,
        }
    }
}

impl ResolverSettings {
    /// What every trial depends on, apart from files.
    fn conditions(&self) -> Value {
        let Self { select, epochs, vectors, mean_vectors, encoder, .. } = self;
        let mut training =
            json!({"select": select, "epochs": epochs, "vectors": vectors, "mean_vectors": mean_vectors});
        encoder.iter().for_each(|encoder| training["encoder"] = json!(encoder));
        json!({"mentions": self.mentions, "singletons": self.singletons, "training": training})
    }
}

impl Serialize for ResolverSettings {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut settings = self.conditions();
        settings["seeds"] = json!(self.seeds);
        settings.serialize(serializer)
    }
}

/// The feature values that are added to a model's own. The default is none.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Addition {
    /// As for `train --features`.
    pub features: Vec<String>,
    /// As for `train --patterns`.
    pub patterns: Option<PathBuf>,
}

/// One training, but for its seed.
#[derive(Clone, Debug)]
pub(super) struct Trial {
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
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(super) struct Outcome {
    /// By test corpus and document.
    pub counts: Vec<Vec<Counts>>,
    /// The same, with mentions matched by their minimum spans.
    pub minimum_counts: Vec<Vec<Counts>>,
    /// Processor time, from annotated documents to the model.
    pub training_seconds: f64,
    /// Processor time, from annotated documents to entities, over all test corpora.
    pub resolving_seconds: f64,
}

/// The figures on one test corpus: by whole spans, and by minimum spans.
pub(super) fn scores_on(test: usize, outcomes: &[Outcome]) -> (Averaged, Averaged) {
    let average = |counts: fn(&Outcome) -> &Vec<Vec<Counts>>| {
        Averaged::new(outcomes.iter().map(|outcome| Figures::of(&counts(outcome)[test])))
    };
    (average(|outcome| &outcome.counts), average(|outcome| &outcome.minimum_counts))
}

/// Annotated corpora in memory, on which resolvers are trained and scored.
///
/// Each finished training is kept on disk, and is used again for the same documents, annotation and settings.
pub struct ResolverStudy {
    pub(super) settings: ResolverSettings,
    pub(super) train: Vec<Document>,
    pub(super) dev: Vec<Document>,
    /// Each with its name.
    pub(super) tests: Vec<(String, Vec<Document>)>,
    options: Options,
    cache: Cache,
}

impl ResolverStudy {
    /// Reads and annotates the corpora. Each of `tests` is scored apart, under its name; without any, `dev` is.
    ///
    /// # Errors
    /// A corpus cannot be read, or there is nothing to score against.
    pub fn open(
        train: &Corpus,
        dev: Option<&Corpus>,
        tests: &[(String, Corpus)],
        settings: ResolverSettings,
    ) -> Result<Self> {
        if settings.seeds.is_empty() || tests.is_empty() && dev.is_none() {
            return Err(Error::Usage("a study needs a seed, and a test or development corpus".into()));
        }
        let annotation = settings.annotation.clone();
        let read = |corpus: &Corpus| {
            corpus.map(|mut document| annotate::complete(&mut document, &annotation).map(|_| document))
        };
        let (train, dev) = (read(train)?, dev.map(read).transpose()?.unwrap_or_default());
        let tests = match tests {
            [] => vec![("dev".to_owned(), dev.clone())],
            _ => tests.iter().map(|(name, corpus)| Ok((name.clone(), read(corpus)?))).collect::<Result<_>>()?,
        };
        if let Some((name, _)) =
            tests.iter().find(|(_, test)| test.iter().all(|document| document.mentions().is_empty()))
        {
            return Err(Error::Data(format!("the corpus `{name}` has no mentions to score against")));
        }

        let corpora = [&train, &dev].into_iter().chain(tests.iter().map(|(_, test)| test));
        let corpora: Vec<_> = corpora.map(|documents| checksum_of_documents(documents)).collect();
        let pretrained = settings.vectors.iter().chain(&settings.encoder);
        let pretrained: Vec<_> = pretrained.map(Path::new).filter(|path| path.exists()).collect();
        let files = [checksums_of_files(&settings.lexicons)?, checksums_of_files(&pretrained)?];
        let cache = Cache::new(settings.cache.as_deref(), &(settings.conditions(), corpora, files));
        let lexicon = Lexicon::with_files(&settings.lexicons)?;
        let preparation = Preparation { mentions: settings.mentions, annotation, lexicon, ..Preparation::default() };
        Ok(Self { settings, train, dev, tests, options: Options { preparation, ..Options::default() }, cache })
    }

    /// An outcome for each seed.
    pub(super) fn run(&self, trial: &Trial, seeds: &[u64]) -> Result<Vec<Outcome>> {
        let patterns = checksums_of_files(trial.addition.patterns.as_slice())?;
        let run = |&seed: &u64| {
            let training = trial.learner().map(|_| (seed, &trial.addition.features, &patterns, &trial.without));
            self.cache.cell(&(trial.model, training), || self.try_out(trial, seed))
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
        for (name, keys) in self.tests.iter().filter(|_| trial.model.is_none()) {
            refuse_training_texts(name, keys.iter().map(|key| resolver.has_learned_from(key)))?;
        }
        let training_seconds = trial.learner().map_or(0.0, |_| (processor_time() - start).as_secs_f64());

        let scorer = Scorer::new(Settings { singletons: self.settings.singletons, ..Settings::default() });
        let scorer = scorer.with_annotation(self.settings.annotation.clone());
        let mut outcome = Outcome { training_seconds, ..Outcome::default() };
        for (_, keys) in &self.tests {
            let mut responses = keys.clone();
            let start = processor_time();
            responses.par_iter_mut().try_for_each(|document| resolver.resolve(document, &self.options).map(drop))?;
            outcome.resolving_seconds += (processor_time() - start).as_secs_f64();
            let count = |scorer: &Scorer| -> Result<_> {
                keys.par_iter().zip(&responses).map(|(key, response)| scorer.document(key, response)).collect()
            };
            outcome.counts.push(count(&scorer)?);
            outcome.minimum_counts.push(count(&scorer.by_minimum_span())?);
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
        let (train, dev) = (prepare(&self.train)?, prepare(&self.dev)?);
        if train.is_empty() {
            return Err(Error::Data(format!("there is no training data{without}")));
        }
        let settings = TrainSettings {
            seed,
            select: self.settings.select,
            epochs: self.settings.epochs.map(NonZeroUsize::get).filter(|_| model.takes(Takes::Epochs)),
            features: trial.addition.features.clone(),
            patterns: trial.addition.patterns.clone(),
            vectors: self.settings.vectors.clone().filter(|_| model.takes(Takes::Vectors)),
            encoder: self.settings.encoder.clone().filter(|_| model.takes(Takes::Encoder)),
            checkpoint: self.cache.checkpoints(),
            mean_vectors: self.settings.mean_vectors || !model.takes(Takes::MeanVectors),
            ..TrainSettings::new(model)
        };
        let training = Training { settings: &settings, train: &train, also: &[], dev: &dev };
        Resolver::train_prepared(training, &[], &self.options.preparation)
    }
}
