//! Reading, writing and counting.

use std::path::PathBuf;

use corefkit::diagnose::CorpusProfile;
use corefkit::perturb::Perturbation;
use corefkit::score::Singletons;
use corefkit::stats::Stats;
use corefkit::{annotate, convert, frame};
use pyo3::prelude::*;

use crate::arrow::Batch;
use crate::document::Document;
use crate::job::Job;
use crate::keywords::{Keywords, wrong};
use crate::source::Input;

#[pyfunction]
pub fn read(source: Input, keywords: Keywords) -> PyResult<Job> {
    Job::start(keywords, |mut keywords, caller| {
        let options = keywords.reading()?;
        keywords.finish()?;
        let corpus = source.corpus(&options, caller)?;
        caller.ready()?;
        corpus.for_each(Ok, |document| caller.give(Document::from(document)))
    })
}

#[pyfunction]
pub fn write(source: Input, path: PathBuf, keywords: Keywords) -> PyResult<Job> {
    Job::start(keywords, |mut keywords, caller| {
        let (reading, mut options) = (keywords.reading()?, convert::Options::default());
        options.format = keywords.choice("format")?;
        options.replace = keywords.replace()?;
        options.min_confidence = keywords.optional("min_confidence")?;
        options.leave_named = keywords.flag("leave_named")?;
        options.dialect = keywords.choice("dialect")?;
        options.lossless = keywords.flag("lossless")?;
        options.no_derive = keywords.flag("no_derive")?;
        options.join_sentences = keywords.flag("join_sentences")?;
        options.drop_singletons = !keywords.keeps_singletons(Singletons::Keep)?;
        keywords.finish()?;
        let losses = convert::write(&source.corpus(&reading, caller)?, path, &options)?;
        caller.give(Vec::from_iter(losses.iter().map(|(loss, count)| (loss.to_string(), count))))
    })
}

#[pyfunction]
pub fn stats(source: Input, keywords: Keywords) -> PyResult<Job> {
    Job::start(keywords, |mut keywords, caller| {
        let (options, annotation, wants_profile) =
            (keywords.reading()?, keywords.annotation()?, keywords.flag("profile")?);
        keywords.finish()?;
        let corpus = source.corpus(&options, caller)?;
        let corpus = if wants_profile { corpus.rereadable()? } else { corpus };
        caller.give_json(&Stats::of(&corpus)?)?;
        if wants_profile { caller.give_json(&CorpusProfile::of(&corpus, &annotation)?) } else { Ok(()) }
    })
}

#[pyfunction]
#[pyo3(name = "annotate")]
pub fn annotate_all(source: Input, keywords: Keywords) -> PyResult<Job> {
    Job::start(keywords, |mut keywords, caller| {
        let (options, annotation) = (keywords.reading()?, keywords.annotation()?);
        keywords.finish()?;
        let corpus = source.corpus(&options, caller)?;
        caller.ready()?;
        let annotated = |mut document| annotate::require(&mut document, &annotation).map(|()| document);
        corpus.for_each(annotated, |document| caller.give(Document::from(document)))
    })
}

#[pyfunction]
pub fn perturb(source: Input, keywords: Keywords) -> PyResult<Job> {
    Job::start(keywords, |mut keywords, caller| {
        let change = keywords.choice("change")?.ok_or_else(|| wrong("change", "say what is changed"))?;
        let mut perturbation = Perturbation::new(change, keywords.optional("seed")?.unwrap_or_default());
        perturbation.annotation = keywords.annotation()?;
        let options = keywords.reading()?;
        keywords.finish()?;
        let corpus = source.corpus(&options, caller)?;
        caller.ready()?;
        corpus.for_each(|document| perturbation.apply(document), |document| caller.give(Document::from(document)))
    })
}

#[pyfunction]
pub fn tokens(source: Input, keywords: Keywords) -> PyResult<Job> {
    Job::start(keywords, |mut keywords, caller| {
        let (options, annotation) = (keywords.reading()?, keywords.annotation()?);
        keywords.finish()?;
        frame::token_batches(&source.corpus(&options, caller)?, &annotation, |rows| caller.give(Batch::from(rows)))
    })
}
