//! Leaving one genre out of training (the thesis's Tables 5.2, 5.3 and 8.11).

use std::collections::BTreeSet;

use serde::Serialize;

use super::figures::{Averaged, Figures};
use super::trials::{Addition, Outcome, ResolverSettings, ResolverStudy, Trial};
use crate::document::Document;
use crate::overlap::{Overlap, Sample, Seen, TestIndex, Unit};
use crate::resolve::ModelName;
use crate::{Error, Result};

/// The result of [`ResolverStudy::genres`].
#[derive(Debug, Serialize)]
#[non_exhaustive]
pub struct GenreTable {
    /// How the models were trained and scored.
    pub settings: ResolverSettings,
    /// By genre, then model.
    pub rows: Vec<GenreRow>,
}

/// One model on the test documents of one genre.
#[derive(Debug, Serialize)]
#[non_exhaustive]
pub struct GenreRow {
    /// The genre.
    pub genre: String,
    /// The model.
    pub model: ModelName,
    /// The number of its test documents.
    pub documents: usize,
    /// Absent if the genre's test documents have no coreferent mention but pronouns.
    pub overlap: Option<Ratios>,
    /// Trained on all genres.
    pub in_domain: Averaged,
    /// Trained, and its epoch chosen, without this genre.
    pub out_of_domain: Averaged,
    /// The first less the second.
    pub drop: Figures,
}

/// The share of the test mentions whose strings are in the training data, as `overlap` counts it.
#[derive(Clone, Copy, Debug, Serialize)]
#[non_exhaustive]
pub struct Ratios {
    /// In the same genre; absent if the training data lacks it.
    pub in_genre: Option<f64>,
    /// In another genre.
    pub out_of_genre: f64,
    /// In any genre.
    pub overall: f64,
}

impl ResolverStudy {
    /// Trains each of `models` with and without each of `genres`; with none given, those of the test data are taken.
    ///
    /// # Errors
    /// The test data lacks one of the genres, or the training data has no other.
    pub fn genres(&self, models: &[ModelName], addition: &Addition, genres: &[String]) -> Result<GenreTable> {
        let test: Vec<&Document> = self.tests.iter().flat_map(|(_, documents)| documents).collect();
        let overlap = overlap(&self.train, &test);
        let mut rows = Vec::new();
        for genre in chosen_genres(&self.train, &test, genres)? {
            let figures = |outcome: &Outcome| {
                let documents = outcome.counts.iter().flatten().zip(&test);
                Figures::of(documents.filter(|(_, document)| document.genre == genre).map(|(counts, _)| counts))
            };
            let is_trained_on = self.train.iter().chain(&self.dev).any(|document| document.genre == genre);
            let ratios = overlap.rows.iter().find(|row| row.genre == genre).and_then(|row| {
                let [in_genre, out_of_genre, overall] = row.measured_ratios();
                Some(Ratios { in_genre, out_of_genre: out_of_genre?, overall: overall? })
            });
            for &model in models {
                let scores = |without: Option<String>| {
                    let trial = Trial { model: Some(model), addition: addition.clone(), without };
                    Ok::<_, Error>(Averaged::new(self.run(&trial, &self.settings.seeds)?.iter().map(figures)))
                };
                let (in_domain, out_of_domain) = (scores(None)?, scores(is_trained_on.then(|| genre.to_owned()))?);
                rows.push(GenreRow {
                    genre: genre.to_owned(),
                    model,
                    documents: test.iter().filter(|document| document.genre == genre).count(),
                    overlap: ratios,
                    drop: in_domain.mean.minus(out_of_domain.mean),
                    in_domain,
                    out_of_domain,
                });
            }
        }
        Ok(GenreTable { settings: self.settings.clone(), rows })
    }
}

fn chosen_genres<'a>(train: &[Document], test: &[&'a Document], wanted: &[String]) -> Result<BTreeSet<&'a str>> {
    let mut genres: BTreeSet<&str> = test.iter().map(|document| document.genre.as_str()).collect();
    if let Some(absent) = wanted.iter().find(|genre| !genres.contains(genre.as_str())) {
        let known = Vec::from_iter(genres).join(", ");
        return Err(Error::Usage(format!("the test data has no genre `{absent}`; it has {known}")));
    }
    genres.retain(|genre| wanted.is_empty() || wanted.iter().any(|wanted| wanted == genre));
    match genres.iter().find(|&&genre| train.iter().all(|document| document.genre == genre)) {
        Some(only) => Err(Error::Data(format!(
            "all the training data has the genre `{only}`, so it cannot be left out; --genre-pattern takes genres from names"
        ))),
        None => Ok(genres),
    }
}

fn overlap(train: &[Document], test: &[&Document]) -> Overlap {
    let units = [Unit::String];
    let (mut index, mut seen) = (TestIndex::default(), Seen::default());
    test.iter().for_each(|document| index.add(&Sample::of(document, &units)));
    train.iter().for_each(|document| seen.add(index.matches(&Sample::of(document, &units))));
    index.overlap(&seen, &units, 0)
}
