//! Leaving one genre out of training (the thesis's Tables 5.2, 5.3 and 8.11).

use std::collections::BTreeSet;

use serde::Serialize;

use super::lab::{Addition, Averaged, Figures, Lab, Outcome, Trial};
use crate::document::Document;
use crate::overlap::{Overlap, Sample, Seen, TestIndex, Unit};
use crate::resolve::ModelName;
use crate::{Error, Result};

/// One model on the test documents of one genre.
#[derive(Debug, Serialize)]
pub(crate) struct GenreRow {
    pub genre: String,
    pub model: ModelName,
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
pub(crate) struct Ratios {
    pub in_genre: f64,
    pub out_of_genre: f64,
    pub overall: f64,
}

/// The rows by genre and model. With no genres given, those of the test data are taken.
pub(crate) fn run(
    lab: &Lab,
    models: &[ModelName],
    addition: &Addition,
    genres: &[String],
    seeds: &[u64],
) -> Result<Vec<GenreRow>> {
    let test: Vec<&Document> = lab.data.tests.iter().flat_map(|(_, documents)| documents).collect();
    let overlap = overlap(&lab.data.train, &test);
    let mut rows = Vec::new();
    for genre in chosen_genres(&lab.data.train, &test, genres)? {
        let figures = |outcome: &Outcome| {
            let documents = outcome.counts.iter().flatten().zip(&test);
            Figures::of(documents.filter(|(_, document)| document.genre == genre).map(|(counts, _)| counts))
        };
        let is_trained_on = lab.data.train.iter().chain(&lab.data.dev).any(|document| document.genre == genre);
        let ratios = overlap.rows.iter().find(|row| row.genre == genre).and_then(|row| row.ratios());
        for &model in models {
            let scores = |without: Option<String>| {
                let trial = Trial { model: Some(model), addition: addition.clone(), without };
                Ok::<_, Error>(Averaged::new(lab.run(&trial, seeds)?.iter().map(figures)))
            };
            let (in_domain, out_of_domain) = (scores(None)?, scores(is_trained_on.then(|| genre.to_owned()))?);
            rows.push(GenreRow {
                genre: genre.to_owned(),
                model,
                documents: test.iter().filter(|document| document.genre == genre).count(),
                overlap: ratios.map(|[in_genre, out_of_genre, overall]| Ratios { in_genre, out_of_genre, overall }),
                drop: in_domain.mean.minus(out_of_domain.mean),
                in_domain,
                out_of_domain,
            });
        }
    }
    Ok(rows)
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
