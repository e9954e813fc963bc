//! What a reader has to say about a document.
//!
//! A reader never stops at a fault: it notes it, repairs or skips, and goes on. Its caller decides whether the
//! first fault is an error (strict reading), is counted (`--lenient`), or is listed with the rest (`validate`).

use std::path::Path;
use std::sync::Arc;

use super::jsonlines::Widths;
use crate::Place;

/// More than this many findings in one document are a file of the wrong kind, not slips.
const MOST_FINDINGS: usize = 100_000;
const MOST_NOTES: usize = 50;
const LONGEST_QUOTE: usize = 80;

/// Whether a finding stops a strict reading.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Severity {
    /// Nothing is wrong: it says how the file was understood. Its remedy is a topic, and its message an item of that.
    Note,
    /// It changes no number.
    Warning,
    /// It is an error unless the reading is lenient.
    Fault,
}

/// Something wrong at a line of a file.
#[derive(Clone, Debug)]
pub(crate) struct Finding {
    pub severity: Severity,
    /// The file, where a document has several.
    pub file: Option<Arc<Path>>,
    pub line: u64,
    /// What is wrong, with the offending text.
    pub message: String,
    /// What the reader did about it, worded to follow a count: `unclosed mentions dropped`.
    pub remedy: &'static str,
}

impl Finding {
    /// Its place, given the file that the document was read from.
    pub fn place(&self, path: &Path) -> Place {
        Place::line(self.file.as_deref().unwrap_or(path), self.line)
    }
}

/// The findings in one document.
#[derive(Debug, Default)]
pub(crate) struct Findings {
    list: Vec<Finding>,
    file: Option<Arc<Path>>,
    has_faults: bool,
    notes: Vec<(&'static str, String)>,
    /// The document has no coreference where the reader looked for it.
    pub lacks_coreference: bool,
    /// The document's own format, in a file that may hold several.
    pub format: Option<crate::document::Format>,
    /// What its spans show of how they end, where nobody has said that.
    pub widths: Option<Widths>,
}

impl Findings {
    #[cold]
    pub fn fault(&mut self, line: u64, message: impl Into<String>, remedy: &'static str) {
        if !std::mem::replace(&mut self.has_faults, true) || self.list.len() < MOST_FINDINGS {
            self.push(Severity::Fault, line, message.into(), remedy);
        }
    }

    #[cold]
    pub fn warning(&mut self, line: u64, message: impl Into<String>, remedy: &'static str) {
        if self.list.len() < MOST_FINDINGS {
            self.push(Severity::Warning, line, message.into(), remedy);
        }
    }

    /// A text to be resolved needs no coreference, so only scoring makes an error of this.
    pub fn unread_coreference(&mut self, line: u64, message: impl Into<String>) {
        self.lacks_coreference = true;
        self.warning(line, message, "documents read without mentions");
    }

    /// Notes an item, such as a type of relation, under a topic. Each is told once for a corpus.
    pub fn note(&mut self, topic: &'static str, item: &str) {
        if !self.notes.iter().any(|note| note.0 == topic && note.1 == item) && self.notes.len() < MOST_NOTES {
            self.notes.push((topic, item.into()));
        }
    }

    fn push(&mut self, severity: Severity, line: u64, message: String, remedy: &'static str) {
        self.list.push(Finding { severity, file: self.file.clone(), line, message, remedy });
    }

    pub fn has_faults(&self) -> bool {
        self.has_faults
    }

    /// The findings from here on are in this file.
    pub fn move_to(&mut self, file: &Path) {
        self.file = Some(file.into());
    }

    /// The findings in the order of their files and lines.
    pub fn into_sorted(mut self) -> Vec<Finding> {
        for (topic, item) in std::mem::take(&mut self.notes) {
            self.push(Severity::Note, 1, item, topic);
        }
        self.list.sort_by(|a, b| (&a.file, a.line).cmp(&(&b.file, b.line)));
        self.list
    }
}

/// A user's text for a message: quoted, short, and free of control characters.
pub(crate) fn quoted(text: &str) -> String {
    let shown: String = text.chars().take(LONGEST_QUOTE).map(|c| if c.is_control() { ' ' } else { c }).collect();
    let more = if text.chars().nth(LONGEST_QUOTE).is_some() { "…" } else { "" };
    format!("`{shown}{more}`")
}
