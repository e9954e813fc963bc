//! Why a response fails, what annotators differ on, and the report.

use std::path::PathBuf;

use corefkit::diagnose::{self, Diagnosis};
use corefkit::report::{self, Report};
use corefkit::{Result, frame, score};
use pyo3::prelude::*;

use crate::arrow::Batch;
use crate::job::Job;
use crate::keywords::{Keywords, wrong};
use crate::scoring::scorer;
use crate::source::Input;

/// Gives the result as JSON, and then the table.
#[pyfunction]
#[pyo3(name = "diagnose")]
pub fn diagnose_response(
    key: Input,
    response: Input,
    second: Option<Input>,
    train: Option<Input>,
    keywords: Keywords,
) -> PyResult<Job> {
    Job::start(keywords, |mut keywords, caller| {
        let mut settings = diagnose::Settings::default();
        (settings.features, settings.lexicon) = (keywords.names("features")?, keywords.lexicon()?);
        settings.resampling = keywords.fill()?;
        let (scorer, reading) = scorer(keywords, None, caller)?;
        settings.scorer = scorer;
        settings.train = train.map(|train| train.corpus(&score::unselective(&reading), caller)).transpose()?;
        let (key, response) = (key.corpus(&reading, caller)?, response.response(&reading, caller)?);
        let diagnosis = match second {
            Some(second) => Diagnosis::of_two(&key, [&response, &second.response(&reading, caller)?], &settings)?,
            None => Diagnosis::of(&key, &response, &settings)?,
        };
        caller.give_json(&diagnosis)?;
        caller.give(Batch::from(diagnosis.links()?))
    })
}

#[pyfunction]
pub fn errors(key: Input, response: Input, keywords: Keywords) -> PyResult<Job> {
    Job::start(keywords, |keywords, caller| {
        let (scorer, reading) = scorer(keywords, None, caller)?;
        let (key, response) = (key.corpus(&reading, caller)?, response.response(&reading, caller)?);
        frame::error_batches(&scorer, &key, &response, |rows| caller.give(Batch::from(rows))).map(drop)
    })
}

/// Gives the result as JSON, and then the table.
#[pyfunction]
pub fn agree(annotators: Vec<(String, Input)>, keywords: Keywords) -> PyResult<Job> {
    Job::start(keywords, |keywords, caller| {
        let (scorer, reading) = scorer(keywords, None, caller)?;
        let open = |(name, source): (String, Input)| Ok((name, source.corpus(&reading, caller)?));
        let (agreement, rows) =
            frame::disagreements(&scorer, &annotators.into_iter().map(open).collect::<Result<Vec<_>>>()?)?;
        caller.give_json(&agreement)?;
        caller.give(Batch::from(rows))
    })
}

#[pyfunction]
#[pyo3(name = "report")]
pub fn write_report(
    test: Input,
    responses: Vec<(String, Input)>,
    train: Option<Input>,
    keywords: Keywords,
) -> PyResult<Job> {
    Job::start(keywords, |mut keywords, caller| {
        let (mut settings, page) = (report::Settings::default(), keywords.optional::<PathBuf>("output")?);
        if page.as_ref().is_some_and(|page| !page.extension().is_some_and(|end| end == "html" || end == "htm")) {
            return Err(wrong("output", "the name must end in .html"));
        }
        keywords.set("viewer", &mut settings.viewer_documents)?;
        settings.patterns =
            keywords.optional::<PathBuf>("patterns")?.map(corefkit::mining::Patterns::load).transpose()?;
        (settings.resampling, settings.lexicon) = (keywords.fill()?, keywords.lexicon()?);
        let (scorer, reading) = scorer(keywords, None, caller)?;
        settings.scorer = scorer;
        settings.train = train.map(|train| train.corpus(&score::unselective(&reading), caller)).transpose()?;
        let open = |(name, source): (String, Input)| Ok((name, source.response(&reading, caller)?));
        settings.responses = responses.into_iter().map(open).collect::<Result<_>>()?;
        let test = test.corpus(&reading, caller)?;
        let report = Report::of(&test, &settings)?;
        page.iter().try_for_each(|page| report.save(page))?;
        caller.give_json(&report)
    })
}
