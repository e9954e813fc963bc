//! What a reader has to say about a document.
//!
//! A reader never stops at a fault: it notes it, repairs or skips, and goes on. Its caller decides whether the
//! first fault is an error (strict reading), is counted (`--lenient`), or is listed with the rest (`validate`).

/// More than this many findings in one document are a file of the wrong kind, not slips.
const MOST_FINDINGS: usize = 100_000;
const LONGEST_QUOTE: usize = 80;

/// Whether a finding stops a strict reading.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Severity {
    /// It changes no number.
    Warning,
    /// It is an error unless the reading is lenient.
    Fault,
}

/// Something wrong at a line of a file.
#[derive(Clone, Debug)]
pub(crate) struct Finding {
    pub severity: Severity,
    pub line: u64,
    /// What is wrong, with the offending text.
    pub message: String,
    /// What the reader did about it, worded to follow a count: `unclosed mentions dropped`.
    pub remedy: &'static str,
}

/// The findings in one document.
#[derive(Debug, Default)]
pub(crate) struct Findings(Vec<Finding>);

impl Findings {
    #[cold]
    pub fn fault(&mut self, line: u64, message: impl Into<String>, remedy: &'static str) {
        if self.0.len() < MOST_FINDINGS || self.0.last().is_some_and(|last| last.severity == Severity::Warning) {
            self.0.push(Finding { severity: Severity::Fault, line, message: message.into(), remedy });
        }
    }

    #[cold]
    pub fn warning(&mut self, line: u64, message: impl Into<String>, remedy: &'static str) {
        if self.0.len() < MOST_FINDINGS {
            self.0.push(Finding { severity: Severity::Warning, line, message: message.into(), remedy });
        }
    }

    /// The findings in the order of their lines.
    pub fn into_sorted(mut self) -> Vec<Finding> {
        self.0.sort_by_key(|finding| finding.line);
        self.0
    }
}

/// A user's text for a message: quoted, short, and free of control characters.
pub(crate) fn quoted(text: &str) -> String {
    let shown: String = text.chars().take(LONGEST_QUOTE).map(|c| if c.is_control() { ' ' } else { c }).collect();
    let more = if text.chars().nth(LONGEST_QUOTE).is_some() { "…" } else { "" };
    format!("`{shown}{more}`")
}
