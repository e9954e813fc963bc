//! The words to read of a text that holds more, such as markup or time stamps, and the way back from them to the source.

use std::ops::Range;

use crate::document::spacing::PARAGRAPH;

#[derive(Default)]
pub(super) struct Prose {
    /// White space may be pushed freely: it needs no place in the source.
    pub text: String,
    runs: Vec<Run>,
}

/// A stretch of the prose that comes from one stretch of the source.
struct Run {
    start: usize,
    source: Range<usize>,
    /// If not, it is an entity such as `&amp;`, whose characters have no places of their own.
    is_verbatim: bool,
}

impl Prose {
    /// Adds some bytes of the source.
    pub fn copy(&mut self, source: &str, range: Range<usize>) {
        self.add(&source[range.clone()], range, true);
    }

    /// Adds a text that stands for some bytes of the source.
    pub fn put(&mut self, text: &str, range: Range<usize>) {
        self.add(text, range, false);
    }

    fn add(&mut self, text: &str, source: Range<usize>, is_verbatim: bool) {
        // Places must never fall, whatever order a parser gives.
        if self.runs.last().is_none_or(|last| last.source.end <= source.start) && !text.is_empty() {
            self.runs.push(Run { start: self.text.len(), source, is_verbatim });
            self.text.push_str(text);
        }
    }

    pub fn end_paragraph(&mut self) {
        if !self.text.is_empty() && !self.text.ends_with(PARAGRAPH) {
            self.text.push_str(PARAGRAPH);
        }
    }

    /// The bytes of the source that a word of the prose comes from.
    pub fn in_source(&self, word: &Range<u32>) -> Range<u32> {
        let (start, end) = (word.start as usize, word.end as usize);
        let run_at = |byte: usize| &self.runs[self.runs.partition_point(|run| run.start <= byte) - 1];
        let (first, last) = (run_at(start), run_at(end - 1));
        let start = first.source.start + if first.is_verbatim { start - first.start } else { 0 };
        let end = if last.is_verbatim { last.source.start + end - last.start } else { last.source.end };
        start as u32..end as u32
    }
}
