//! Resolvers side by side, and one resolver with different sets of added feature values.

use std::path::PathBuf;

use serde::Serialize;

use super::figures::{Averaged, Figures, mean};
use super::trials::{Addition, Outcome, ResolverSettings, ResolverStudy, Trial, scores_on};
use crate::mention::Source;
use crate::mining::{Miner, Patterns, Preset};
use crate::resolve::{ModelName, Takes};
use crate::score::{BlancClasses, Metric, Resampling};
use crate::{Choice, Error, Result, features};

/// The result of [`ResolverStudy::models`].
#[derive(Debug, Serialize)]
#[non_exhaustive]
pub struct ModelTable {
    /// How the models were trained and scored.
    pub settings: ResolverSettings,
    /// A row for each model.
    pub models: Vec<ModelRow>,
    /// The comparison of feature sets, if one was asked for.
    pub variants: Option<VariantTable>,
}

/// A model's figures, as means over the seeds.
#[derive(Debug, Serialize)]
#[non_exhaustive]
pub struct ModelRow {
    /// Its name.
    pub model: String,
    /// Its scores on each test corpus.
    pub tests: Vec<OnTest>,
    /// Processor time.
    pub training_seconds: f64,
    /// Annotated words for each second of processor time.
    pub words_per_second: f64,
}

/// The scores on one test corpus.
#[derive(Debug, Serialize)]
#[non_exhaustive]
pub struct OnTest {
    /// The corpus's name.
    pub test: String,
    /// With mentions matched exactly.
    #[serde(flatten)]
    pub scores: Averaged,
    /// With mentions matched by their minimum spans.
    pub minimum_span: Averaged,
}

/// Asks for one model as it is, with all features, and with the feature values of each patterns file.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Variants {
    /// The model.
    pub model: ModelName,
    /// The files, each with a name for its row.
    pub patterns: Vec<(String, PathBuf)>,
    /// The seeds.
    pub seeds: Vec<u64>,
    /// The preset whose features "all" stands for; `None` for the default features.
    pub preset: Option<Preset>,
}

impl Variants {
    /// `deep-top-pairs` with three seeds.
    pub fn new(patterns: Vec<(String, PathBuf)>) -> Self {
        Self { model: ModelName::DeepTopPairs, patterns, seeds: vec![1, 2, 3], preset: None }
    }

    fn additions(&self) -> Result<Vec<(String, Addition)>> {
        let features = match self.preset {
            None => vec!["all".into()],
            Some(Preset::Thesis) => features::all_of_thesis(),
            Some(preset) => features::preset(preset, Miner::Epm).columns,
        };
        let all = Addition { features, patterns: None };
        let mut additions = vec![("base".into(), Addition::default()), ("+all".into(), all)];
        for (name, path) in &self.patterns {
            // A faulty file should stop the study now, not after the first table.
            Patterns::load(path)?;
            additions.push((format!("+{name}"), Addition { features: Vec::new(), patterns: Some(path.clone()) }));
        }
        Ok(additions)
    }
}

/// The answer to [`Variants`].
#[derive(Debug, Serialize)]
#[non_exhaustive]
pub struct VariantTable {
    /// The model.
    pub model: ModelName,
    /// The seeds.
    pub seeds: Vec<u64>,
    /// By test corpus, then variant.
    pub rows: Vec<VariantRow>,
}

/// One variant of a model on one test corpus.
#[derive(Debug, Serialize)]
#[non_exhaustive]
pub struct VariantRow {
    /// What was added to the model, or taken away.
    pub variant: String,
    /// The corpus, and the scores on it.
    #[serde(flatten)]
    pub on: OnTest,
    /// Absent for the first variant.
    pub against_first: Option<Contrast>,
}

/// How a variant differs from the first.
#[derive(Debug, Serialize)]
#[non_exhaustive]
pub struct Contrast {
    /// Of the means.
    pub difference: Figures,
    /// By seed, the test that `compare` makes between the two models of that seed.
    pub p_values: Vec<Figures>,
}

impl ResolverStudy {
    /// Trains and tests each of `models`, where `None` is the built-in one. An empty list stands for all that
    /// can take the study's mentions; of those, one whose default encoder cannot be had is left out with a warning.
    ///
    /// # Errors
    /// A patterns file cannot be read, or a model cannot be trained on the data.
    pub fn models(&self, models: &[Option<ModelName>], variants: Option<&Variants>) -> Result<ModelTable> {
        let additions = variants.map(Variants::additions).transpose()?;
        let rows = match models {
            [] => self.all_rows()?,
            _ => models.iter().map(|&model| self.model_row(model)).collect::<Result<_>>()?,
        };
        let compare = |(Variants { model, seeds, .. }, additions): (&Variants, Vec<_>)| {
            self.variants(*model, &additions, seeds).map(|rows| VariantTable {
                model: *model,
                seeds: seeds.clone(),
                rows,
            })
        };
        Ok(ModelTable {
            settings: self.settings.clone(),
            models: rows,
            variants: variants.zip(additions).map(compare).transpose()?,
        })
    }

    fn all_rows(&self) -> Result<Vec<ModelRow>> {
        let is_bare = self.settings.mentions == Source::Detected && self.settings.lexicons.is_empty();
        let suits = |model: &ModelName| is_bare || model.takes(Takes::Mentions);
        let row = |model: Option<ModelName>| match (self.model_row(model), model) {
            // A study without a network still gives the other rows.
            (Err(Error::Data(why)), Some(model)) if model.takes(Takes::Encoder) && self.settings.encoder.is_none() => {
                log::warn!("`{model}` is left out: {why}");
                None
            }
            // The corpus is in another language, or is its own training data.
            (Err(why @ (Error::Input { .. } | Error::Data(_))), None) => {
                log::warn!("the built-in model is left out: {why}");
                None
            }
            (row, _) => Some(row),
        };
        ModelName::CHOICES.iter().copied().filter(suits).map(Some).chain([None]).filter_map(row).collect()
    }

    fn model_row(&self, model: Option<ModelName>) -> Result<ModelRow> {
        let documents = self.tests.iter().flat_map(|(_, documents)| documents);
        let words: usize = documents.map(|document| document.words.len()).sum();
        let trial = Trial::of(model);
        let outcomes = self.run(&trial, &self.settings.seeds)?;
        Ok(ModelRow {
            model: trial.model_name(),
            tests: (0..self.tests.len()).map(|test| self.on_test(test, &outcomes)).collect(),
            training_seconds: mean(outcomes.iter().map(|outcome| outcome.training_seconds)),
            words_per_second: words as f64 / mean(outcomes.iter().map(|outcome| outcome.resolving_seconds)).max(1e-9),
        })
    }

    fn on_test(&self, test: usize, outcomes: &[Outcome]) -> OnTest {
        let (scores, minimum_span) = scores_on(test, outcomes);
        OnTest { test: self.tests[test].0.clone(), scores, minimum_span }
    }

    /// Trains a model with each named addition, and compares every one with the first.
    pub(super) fn variants(
        &self,
        model: ModelName,
        additions: &[(String, Addition)],
        seeds: &[u64],
    ) -> Result<Vec<VariantRow>> {
        let run = |(_, addition): &(String, Addition)| {
            self.run(&Trial { addition: addition.clone(), ..Trial::of(Some(model)) }, seeds)
        };
        let outcomes = additions.iter().map(run).collect::<Result<Vec<_>>>()?;
        let mut rows = Vec::new();
        for test in 0..self.tests.len() {
            for (number, (variant, _)) in additions.iter().enumerate() {
                rows.push(VariantRow {
                    variant: variant.clone(),
                    on: self.on_test(test, &outcomes[number]),
                    against_first: (number > 0).then(|| contrast(test, &outcomes[0], &outcomes[number])),
                });
            }
        }
        Ok(rows)
    }
}

fn contrast(test: usize, first: &[Outcome], second: &[Outcome]) -> Contrast {
    let p_values = |(a, b): (&Outcome, &Outcome)| {
        let documents: Vec<_> = a.counts[test].iter().zip(&b.counts[test]).map(|(&a, &b)| [a, b]).collect();
        let differences = Resampling::default().compare(&documents, BlancClasses::default());
        Figures { conll: differences[&Metric::Conll].p_value, lea: differences[&Metric::Lea].p_value }
    };
    Contrast {
        difference: scores_on(test, second).0.mean.minus(scores_on(test, first).0.mean),
        p_values: first.iter().zip(second).map(p_values).collect(),
    }
}
