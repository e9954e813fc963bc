//! The mention table, the pair table, and overlap.

use std::path::PathBuf;

use corefkit::features::Extractor;
use corefkit::frame::{self, Arrays};
use corefkit::mention::Source as Mentions;
use corefkit::mining::Patterns;
use corefkit::overlap::{self as overlaps, Overlap, Unit};
use corefkit::resolve::Preparation;
use corefkit::{Choice, Error, Result};
use pyo3::prelude::*;

use crate::arrow::Batch;
use crate::failure::exception;
use crate::job::{Job, json};
use crate::keywords::Keywords;
use crate::resolving::Resolver;
use crate::source::Input;

fn extractor(Preparation { mentions, lexicon, annotation, extra, .. }: Preparation) -> Extractor {
    Extractor::default().mentions(mentions).lexicon(lexicon).annotation(annotation).extra(extra)
}

#[pyfunction]
pub fn mentions(source: Input, extra: Vec<Input>, keywords: Keywords) -> PyResult<Job> {
    Job::start(keywords, move |mut keywords, caller| {
        let (reading, mut features) = (keywords.reading_unique()?, keywords.names("features")?);
        features.extend(keywords.flag("gold_attributes")?.then(|| "gold".into()));
        let extractor = extractor(keywords.preparation(Mentions::Gold, &extra)?).mention_features(&features)?;
        keywords.finish()?;
        frame::mention_batches(&source.corpus(&reading, caller)?, &extractor, |rows| caller.give(Batch::from(rows)))
    })
}

#[pyfunction]
pub fn features(
    source: Input,
    extra: Vec<Input>,
    model: Option<PyRef<Resolver>>,
    is_whole: bool,
    keywords: Keywords,
) -> PyResult<Job> {
    let model = model.map(|model| model.0.clone());
    Job::start(keywords, move |mut keywords, caller| {
        let (reading, features) = (keywords.reading_unique()?, keywords.names("features")?);
        let (window, batch_size) = (keywords.optional("window")?, keywords.optional("batch_size")?);
        let extractor = match model {
            Some(_) if window.is_some() => return Err(Error::Usage("give window or for_model, not both".into())),
            Some(model) => {
                let usual = model.header().map_or(Mentions::Detected, |header| header.mentions);
                model.extractor(&keywords.preparation(usual, &extra)?, &features)?
            }
            None => extractor(keywords.preparation(Mentions::Gold, &extra)?).window(window).features(&features)?,
        };
        let top = keywords.optional("top")?.unwrap_or(usize::MAX);
        let whole = keywords.flag("whole_patterns")?.then_some(top);
        let indicators = keywords.optional::<PathBuf>("patterns")?.map(|path| Patterns::load_indicators(path, whole));
        let extractor = extractor.indicators(indicators.transpose()?.unwrap_or_default());
        keywords.finish()?;
        let corpus = source.corpus(&reading, caller)?;
        caller.ready()?;
        let give = |rows| caller.give(Batch::from(rows));
        if is_whole {
            frame::pair_table(&corpus, &extractor, give)
        } else {
            frame::pair_batches(&corpus, &extractor, batch_size, give)
        }
    })
}

#[pyfunction]
pub fn overlap(train: Input, test: Input, keywords: Keywords) -> PyResult<Job> {
    Job::start(keywords, |mut keywords, caller| {
        let (reading, mut settings) = (keywords.reading_unique()?, overlaps::Settings::default());
        let units = keywords.names("unit")?;
        if !units.is_empty() {
            settings.units = units.iter().map(|name| Unit::named(name)).collect::<Result<_>>()?;
        }
        settings.annotation = keywords.annotation()?;
        keywords.finish()?;
        let (train, test) = (train.corpus(&reading.unnarrowed(), caller)?, test.corpus(&reading, caller)?);
        let counts = frame::overlap_frame(&Overlap::between(&train, &test, &settings)?)?;
        caller.give(Batch::from(Arrays::from(&counts)))
    })
}

#[pyfunction]
pub fn feature_registry() -> PyResult<String> {
    json(&frame::feature_registry()).map_err(exception)
}
