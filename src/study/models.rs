//! Resolvers side by side, and one resolver with different sets of added feature values.

use serde::Serialize;

use super::lab::{Addition, Averaged, Figures, Lab, Outcome, Trial, mean};
use crate::Result;
use crate::resolve::ModelName;
use crate::score::{BlancClasses, Metric, Resampling};

/// A model's figures, as means over the seeds.
#[derive(Debug, Serialize)]
pub(crate) struct ModelRow {
    pub model: String,
    pub tests: Vec<OnTest>,
    /// Processor time.
    pub training_seconds: f64,
    /// Annotated words for each second of processor time.
    pub words_per_second: f64,
}

#[derive(Debug, Serialize)]
pub(crate) struct OnTest {
    pub test: String,
    #[serde(flatten)]
    pub scores: Averaged,
}

/// Trains and tests each model; `None` is the built-in one.
pub(crate) fn side_by_side(lab: &Lab, models: &[Option<ModelName>], seeds: &[u64]) -> Result<Vec<ModelRow>> {
    let documents = lab.data.tests.iter().flat_map(|(_, documents)| documents);
    let words: usize = documents.map(|document| document.words.len()).sum();
    let row = |&model| {
        let trial = Trial::of(model);
        let outcomes = lab.run(&trial, seeds)?;
        let tests = lab.data.tests.iter().enumerate();
        Ok(ModelRow {
            model: trial.model_name(),
            tests: tests
                .map(|(test, (name, _))| OnTest { test: name.clone(), scores: Averaged::on(test, &outcomes) })
                .collect(),
            training_seconds: mean(outcomes.iter().map(|outcome| outcome.training_seconds)),
            words_per_second: words as f64 / mean(outcomes.iter().map(|outcome| outcome.resolving_seconds)).max(1e-9),
        })
    };
    models.iter().map(row).collect()
}

/// One variant of a model on one test corpus.
#[derive(Debug, Serialize)]
pub(crate) struct VariantRow {
    pub test: String,
    pub variant: String,
    #[serde(flatten)]
    pub scores: Averaged,
    /// Absent for the first variant.
    pub against_first: Option<Contrast>,
}

#[derive(Debug, Serialize)]
pub(crate) struct Contrast {
    /// Of the means.
    pub difference: Figures,
    /// By seed, the test that `compare` makes between the two models of that seed.
    pub p_values: Vec<Figures>,
}

/// Trains a model with each named addition, and compares every one with the first.
pub(crate) fn variants(
    lab: &Lab,
    model: ModelName,
    additions: &[(String, Addition)],
    seeds: &[u64],
) -> Result<Vec<VariantRow>> {
    let run = |(_, addition): &(String, Addition)| {
        lab.run(&Trial { addition: addition.clone(), ..Trial::of(Some(model)) }, seeds)
    };
    let outcomes = additions.iter().map(run).collect::<Result<Vec<_>>>()?;
    let mut rows = Vec::new();
    for (test, (test_name, _)) in lab.data.tests.iter().enumerate() {
        for (number, (variant, _)) in additions.iter().enumerate() {
            rows.push(VariantRow {
                test: test_name.clone(),
                variant: variant.clone(),
                scores: Averaged::on(test, &outcomes[number]),
                against_first: (number > 0).then(|| contrast(test, &outcomes[0], &outcomes[number])),
            });
        }
    }
    Ok(rows)
}

fn contrast(test: usize, first: &[Outcome], second: &[Outcome]) -> Contrast {
    let p_values = |(a, b): (&Outcome, &Outcome)| {
        let documents: Vec<_> = a.counts[test].iter().zip(&b.counts[test]).map(|(&a, &b)| [a, b]).collect();
        let differences = Resampling::default().compare(&documents, BlancClasses::default());
        Figures { conll: differences[&Metric::Conll].p_value, lea: differences[&Metric::Lea].p_value }
    };
    Contrast {
        difference: Averaged::on(test, second).mean.minus(Averaged::on(test, first).mean),
        p_values: first.iter().zip(second).map(p_values).collect(),
    }
}
