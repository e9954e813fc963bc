//! Reads the parse and named-entity columns, in which `*` stands for the word.

use crate::document::{Name, Phrase, PhraseId, Span, Str, WordId};
use crate::format::findings::{Findings, quoted};
use crate::limits;

#[derive(Default)]
pub(super) struct TreeReader {
    open: Vec<PhraseId>,
    /// How many phrases the earlier sentences have.
    kept: usize,
    last_line: u64,
    /// The first fault in the current sentence's tree.
    fault: Option<(u64, String)>,
}

impl TreeReader {
    #[inline]
    pub fn read(&mut self, cell: &str, source: &str, word: WordId, line: u64, phrases: &mut Vec<Phrase>) {
        self.last_line = line;
        if matches!(cell, "*" | "-" | "_" | "") || self.fault.is_some() {
            return;
        }
        if let Err(problem) = self.read_brackets(cell, source, word, phrases) {
            self.fault = Some((line, format!("the parse cell {} {problem}", quoted(cell))));
        }
    }

    fn read_brackets(
        &mut self,
        cell: &str,
        source: &str,
        word: WordId,
        phrases: &mut Vec<Phrase>,
    ) -> Result<(), String> {
        let mut rest = cell;
        while let Some(opened) = rest.strip_prefix('(') {
            if self.open.len() >= limits::TREE_DEPTH {
                return Err(format!("nests phrases deeper than the limit of {}", limits::TREE_DEPTH));
            }
            let end = opened.bytes().position(|byte| matches!(byte, b'(' | b'*' | b')')).unwrap_or(opened.len());
            let (label, parent) = (Str::within(source, &opened[..end]), self.open.last().copied());
            self.open.push(PhraseId::new(phrases.len()));
            phrases.push(Phrase { label, span: Span { first: word, last: word }, parent });
            rest = &opened[end..];
        }
        for byte in rest.strip_prefix('*').ok_or("has no `*` for the word")?.bytes() {
            let phrase = self.open.pop().filter(|_| byte == b')').ok_or("closes a phrase that is not open")?;
            phrases[phrase.index()].span.last = word;
        }
        Ok(())
    }

    /// Keeps the sentence's tree, or drops it whole if it is broken.
    pub fn end_sentence(&mut self, phrases: &mut Vec<Phrase>, findings: &mut Findings) {
        let unclosed = || (self.last_line, format!("the sentence's tree leaves {} phrases open", self.open.len()));
        if let Some((line, message)) = self.fault.take().or_else(|| (!self.open.is_empty()).then(unclosed)) {
            findings.fault(line, message, "broken trees dropped");
            phrases.truncate(self.kept);
        }
        self.open.clear();
        self.kept = phrases.len();
    }
}

/// Names are bracketed like phrases, but a name of one word may leave out the `*`.
#[derive(Default)]
pub(super) struct NameReader {
    /// The index and line of each open name.
    open: Vec<(usize, u64)>,
    stray: Vec<(u64, String)>,
}

impl NameReader {
    #[inline]
    pub fn read(&mut self, cell: &str, source: &str, word: WordId, line: u64, names: &mut Vec<Name>) {
        if matches!(cell, "*" | "-" | "_" | "") {
            return;
        }
        let opening = cell.trim_end_matches(')');
        for label in opening.trim_end_matches('*').split('(').skip(1) {
            self.open.push((names.len(), line));
            names.push(Name { label: Str::within(source, label), span: Span { first: word, last: word } });
        }
        for _ in opening.len()..cell.len() {
            match self.open.pop() {
                Some((index, _)) => names[index].span.last = word,
                None => return self.stray.push((line, format!("{} closes a name that is not open", quoted(cell)))),
            }
        }
    }

    pub fn end_sentence(&mut self, names: &mut Vec<Name>, findings: &mut Findings) {
        for (line, message) in self.stray.drain(..) {
            findings.fault(line, message, "broken names dropped");
        }
        while let Some((index, line)) = self.open.pop() {
            findings.fault(line, "the name that opens here is not closed in its sentence", "broken names dropped");
            names.remove(index);
        }
    }
}
