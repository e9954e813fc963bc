//! Lists everything that is wrong with a corpus.

use std::fmt;

use rustc_hash::FxHashMap;

use super::parse::Parsed;
use super::{Corpus, claim_name};
use crate::format::findings::Severity;
use crate::format::jsonlines::EndsCheck;
use crate::{Error, Place, Result};

/// Something wrong in a corpus.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Problem {
    /// Where it is.
    pub place: Place,
    /// What is wrong, with the offending text.
    pub message: String,
    /// Whether it stops a strict reading. If not, it is a warning.
    pub is_fault: bool,
}

impl Problem {
    fn from_error(error: Error, is_fault: bool) -> Result<Self> {
        match error {
            Error::Input { place, message } => Ok(Self { place, message, is_fault }),
            Error::Io { path, source } => Ok(Self { place: Place::file(path), message: source.to_string(), is_fault }),
            other => Err(other),
        }
    }
}

impl fmt::Display for Problem {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}: {}{}", self.place, if self.is_fault { "" } else { "warning: " }, self.message)
    }
}

impl Corpus {
    /// Reads on past every fault, hands each problem to `sink` in order, and returns the number of documents.
    pub fn validate(&self, mut sink: impl FnMut(Problem) -> Result<()>) -> Result<usize> {
        let examine = |parsed: Result<Parsed>| {
            let Parsed { path, document, findings, widths } = match parsed {
                Ok(parsed) => parsed,
                Err(error) => return Ok((vec![Problem::from_error(error, true)?], None)),
            };
            let problems =
                findings.into_iter().filter(|finding| finding.severity != Severity::Note).map(|finding| Problem {
                    place: finding.place(&path),
                    is_fault: finding.severity == Severity::Fault,
                    message: finding.message,
                });
            Ok((
                problems.collect(),
                document.map(|document| (document.key(), document.origin.place, path.clone(), widths)),
            ))
        };
        let (mut places, mut documents, mut ends) = (FxHashMap::default(), 0, EndsCheck::default());
        self.for_each_parsed(examine, |(problems, identity)| {
            if let Some((key, place, path, widths)) = identity {
                ends.add(&path, widths);
                documents += 1;
                claim_name(&mut places, key, place).or_else(|error| sink(Problem::from_error(error, false)?))?;
            }
            problems.into_iter().try_for_each(&mut sink)
        })?;
        ends.finish().or_else(|fault| sink(Problem::from_error(fault, true)?))?;
        Ok(documents)
    }
}
