//! Scores of corpora, and of plain clusters.

use corefkit::cli::ConventionArgs;
use corefkit::corpus::ReadOptions;
use corefkit::score::{self, RunningScorer, Singletons};
use corefkit::{Choice, Error, Result};
use pyo3::prelude::*;
use pyo3::types::{PyBytes, PyDict, PyInt, PyList, PyString, PyTuple};
use pyo3::{exceptions::PyTypeError, intern};

use crate::failure::{exception, usage};
use crate::job::{Caller, Job, json};
use crate::keywords::Keywords;
use crate::source::Input;

/// Below this many lists within lists, a mention is taken as it is.
const DEEPEST: usize = 8;

#[pyfunction]
#[pyo3(name = "score")]
pub fn score_corpus(key: Input, response: Input, detected: Option<Input>, keywords: Keywords) -> PyResult<Job> {
    Job::start(keywords, |mut keywords, caller| {
        let intervals = keywords.flag("intervals")?.then(|| keywords.fill()).transpose()?;
        let (scorer, reading) = scorer(keywords, detected, caller)?;
        let scorer = intervals.into_iter().fold(scorer, score::Scorer::with_intervals);
        caller.give_json(&scorer.corpus(&key.corpus(&reading, caller)?, &response.response(&reading, caller)?)?)
    })
}

#[pyfunction]
pub fn compare(key: Input, a: Input, b: Input, detected: Option<Input>, keywords: Keywords) -> PyResult<Job> {
    Job::start(keywords, |mut keywords, caller| {
        let resampling = keywords.fill()?;
        let (scorer, reading) = scorer(keywords, detected, caller)?;
        let (a, b) = (a.response(&reading, caller)?, b.response(&reading, caller)?);
        caller.give_json(&scorer.compare(&key.corpus(&reading, caller)?, &a, &b, resampling)?)
    })
}

/// Takes the last of the keywords. The options are the key's.
pub fn scorer(
    mut keywords: Keywords,
    detected: Option<Input>,
    caller: &Caller,
) -> Result<(score::Scorer, ReadOptions)> {
    let settings = keywords.fill::<ConventionArgs>()?.settings();
    let (scorer, reading) =
        (score::Scorer::new(settings).with_annotation(keywords.annotation()?), keywords.reading_unique()?);
    keywords.finish()?;
    match detected {
        Some(detected) => Ok((scorer.with_detected(detected.response(&reading, caller)?), reading)),
        None => Ok((scorer, reading)),
    }
}

#[pyclass(module = "corefkit._corefkit")]
pub struct Scorer(RunningScorer);

#[pymethods]
impl Scorer {
    #[new]
    fn new(singletons: &str) -> PyResult<Self> {
        Singletons::named(singletons).map(|singletons| Self(RunningScorer::new(singletons))).map_err(exception)
    }

    #[staticmethod]
    fn from_json(text: &str) -> PyResult<Self> {
        serde_json::from_str(text).map(Self).map_err(|error| exception(Error::Data(error.to_string())))
    }

    fn to_json(&self) -> PyResult<String> {
        json(&self.0).map_err(exception)
    }

    /// Borrows the totals only at the end, as reading the clusters may run Python, and so another thread.
    fn update(this: &Bound<Self>, key: &Bound<PyAny>, response: &Bound<PyAny>) -> PyResult<()> {
        let py = this.py();
        let numbers = PyDict::new(py);
        let both = numbered(key, &numbers).and_then(|key| Ok((key, numbered(response, &numbers)?)));
        let (key, response) = both.map_err(|error| match error.is_instance_of::<PyTypeError>(py) {
            true => usage(format!("clusters are lists of lists of hashable mentions: {}", error.value(py))),
            false => error,
        })?;
        this.borrow_mut().0.update(&key, &response);
        Ok(())
    }

    fn plus(&self, other: &Self) -> PyResult<Self> {
        if self.0.singletons() != other.0.singletons() {
            return Err(usage("one of these scorers keeps singletons, and the other drops them"));
        }
        Ok(Self(self.0 + other.0))
    }

    fn result(&self) -> PyResult<String> {
        json(&self.0.result()).map_err(exception)
    }

    fn documents(&self) -> u64 {
        self.0.documents()
    }

    fn singletons(&self) -> &'static str {
        self.0.singletons().name()
    }
}

/// The clusters, with one number for all mentions that Python holds equal.
fn numbered(clusters: &Bound<PyAny>, numbers: &Bound<PyDict>) -> PyResult<Vec<Vec<u32>>> {
    let number = |mention: PyResult<Bound<PyAny>>| {
        let (mention, next) = (hashable(mention?, DEEPEST)?, numbers.len() as u32);
        match numbers.get_item(&mention)? {
            Some(number) => number.extract(),
            None => numbers.set_item(mention, next).map(|()| next),
        }
    };
    let cluster = |cluster: PyResult<Bound<PyAny>>| {
        let cluster = cluster?;
        if cluster.is_instance_of::<PyString>() || cluster.is_instance_of::<PyBytes>() {
            return Err(PyTypeError::new_err(format!("{cluster:?} is no cluster")));
        }
        cluster.try_iter()?.map(number).collect()
    };
    clusters.try_iter()?.map(cluster).collect()
}

/// A list, as JSON gives a span, becomes a tuple. So does an array or a tensor, which would hash by its identity.
fn hashable(value: Bound<PyAny>, depth: usize) -> PyResult<Bound<PyAny>> {
    let py = value.py();
    let is_plain = |value: &Bound<PyAny>| value.is_exact_instance_of::<PyInt>() || value.is_instance_of::<PyString>();
    if depth == 0 || is_plain(&value) {
        return Ok(value);
    }
    let tuple = match value.cast::<PyList>() {
        Ok(list) => list.to_tuple(),
        Err(_) if value.is_instance_of::<PyTuple>() => value.cast_into()?,
        Err(_) => {
            return match value.getattr_opt(intern!(py, "tolist"))? {
                Some(to_list) => hashable(to_list.call0()?, depth - 1),
                None => Ok(value),
            };
        }
    };
    if tuple.iter_borrowed().all(|item| is_plain(&item)) {
        return Ok(tuple.into_any());
    }
    let items = tuple.iter().map(|item| hashable(item, depth - 1)).collect::<PyResult<Vec<_>>>()?;
    Ok(PyTuple::new(py, items)?.into_any())
}
