//! What is said about a corpus's findings while it is read.

use std::collections::BTreeMap;
use std::path::Path;

use crate::format::findings::{Finding, Severity};
use crate::{Error, Result};

/// Of each kind of finding, this many are shown with their place; the rest are counted.
const SHOWN_OF_A_KIND: usize = 3;

/// Turns a fault into an error, unless the reading is lenient.
pub(super) fn refuse_faults(path: &Path, findings: &[Finding]) -> Result<()> {
    match findings.iter().find(|finding| finding.severity == Severity::Fault) {
        Some(fault) => Err(Error::input(fault.place(path), &fault.message)),
        None => Ok(()),
    }
}

/// Counts findings by what was done about them.
#[derive(Default)]
pub(super) struct Tally(BTreeMap<(Severity, &'static str), usize>);

impl Tally {
    pub fn add(&mut self, path: &Path, findings: &[Finding]) {
        for finding in findings {
            let count = self.0.entry((finding.severity, finding.remedy)).or_default();
            *count += 1;
            if *count <= SHOWN_OF_A_KIND {
                log::warn!("{}: {}", finding.place(path), finding.message);
            }
        }
    }

    /// Logs the totals.
    pub fn report(&self, corpus: &str) {
        for (&(severity, remedy), &count) in &self.0 {
            match severity {
                Severity::Fault => log::warn!("{corpus}: read leniently; {remedy}: {count}"),
                Severity::Warning if count > SHOWN_OF_A_KIND => log::warn!("{corpus}: {remedy}: {count} in all"),
                Severity::Warning => {}
            }
        }
    }
}
