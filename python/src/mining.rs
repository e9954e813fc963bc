//! Mining, and what it finds.

use std::path::PathBuf;
use std::sync::Arc;

use corefkit::corpus::Corpus;
use corefkit::frame::{self, Arrays, PairOptions, Rows};
use corefkit::mining::{self, Options};
use corefkit::{Error, Result};
use pyo3::prelude::*;

use crate::arrow::Batch;
use crate::failure::briefly;
use crate::job::{Caller, Job, json};
use crate::keywords::Keywords;
use crate::source::Input;

#[pyclass(frozen, module = "corefkit._corefkit")]
pub struct Patterns(Arc<mining::Patterns>);

#[pyfunction]
pub fn mine(rows: Input, keywords: Keywords) -> PyResult<Job> {
    Job::start(keywords, |mut keywords, caller| {
        let options: Options = keywords.fill()?;
        let patterns = with_rows(rows, keywords, caller, |rows, pairs| frame::mine(rows, &options, pairs))?;
        caller.give(Patterns(Arc::new(patterns)))
    })
}

#[pyfunction]
pub fn load_patterns(py: Python, path: PathBuf) -> PyResult<Patterns> {
    briefly(py, || mining::Patterns::load(path)).map(|patterns| Patterns(Arc::new(patterns)))
}

/// Takes the last of the keywords: those that make pairs of a corpus.
fn with_rows<T>(
    rows: Input,
    mut keywords: Keywords,
    caller: &Caller,
    work: impl FnOnce(Rows, &PairOptions) -> Result<T>,
) -> Result<T> {
    let mut pairs = PairOptions::default();
    pairs.mentions = keywords.choice("mentions")?;
    pairs.window = keywords.optional("window")?;
    pairs.lexicon = keywords.lexicon()?;
    pairs.annotation = keywords.annotation()?;
    pairs.read = keywords.reading_unique()?;
    keywords.finish()?;
    match rows {
        Input::Paths(paths) => work(Rows::Paths(&paths), &pairs),
        Input::Table(arrays) => work(Rows::Frame(&arrays), &pairs),
        documents => documents.corpus(&pairs.read, caller).and_then(|own: Corpus| work(Rows::Corpus(&own), &pairs)),
    }
}

#[pymethods]
impl Patterns {
    #[staticmethod]
    fn from_json(py: Python, text: &str) -> PyResult<Self> {
        let unreadable = |error| Error::Data(format!("these are no patterns: {error}"));
        briefly(py, || serde_json::from_str(text).map_err(unreadable)).map(|patterns| Self(Arc::new(patterns)))
    }

    fn to_json(&self, py: Python) -> PyResult<String> {
        briefly(py, || json(&*self.0))
    }

    fn count(&self) -> usize {
        self.0.groups.iter().map(|group| group.patterns.len()).sum()
    }

    fn to_frame(&self, keywords: Keywords) -> PyResult<Job> {
        let patterns = self.0.clone();
        Job::start(keywords, move |_, caller| caller.give(Batch::from(Arrays::from(&patterns.to_frame()?))))
    }

    fn save(&self, path: PathBuf, keywords: Keywords) -> PyResult<Job> {
        let patterns = self.0.clone();
        Job::start(keywords, move |_, caller| caller.give(patterns.export(path)?))
    }

    fn in_words(&self) -> String {
        let summary = self.0.summary();
        Vec::from_iter(summary.groups.iter().map(|group| self.0.in_words(&summary, group, 1))).join("\n")
    }

    fn summary(&self, test: Option<Input>, keywords: Keywords) -> PyResult<Job> {
        let patterns = self.0.clone();
        Job::start(keywords, move |keywords, caller| {
            caller.give_json(&match test {
                Some(test) => {
                    with_rows(test, keywords, caller, |rows, pairs| frame::test_patterns(&patterns, rows, pairs))?
                }
                None => keywords.finish().map(|()| patterns.summary())?,
            })
        })
    }
}
