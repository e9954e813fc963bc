//! Reads the coreference column.

use rustc_hash::FxHashMap;

use crate::document::{EntityId, MentionId, Span, WordId};
use crate::format::collect::{Collected, Collector};
use crate::format::findings::{Findings, quoted};

struct Open {
    id: MentionId,
    first: WordId,
    line: u64,
}

pub(super) struct BracketReader<'a> {
    source: &'a str,
    collector: Collector<'a>,
    /// Each entity's open mentions, the innermost last.
    open: FxHashMap<EntityId, smallvec::SmallVec<[Open; 1]>>,
    /// No bracket had to be skipped.
    sound: bool,
}

impl<'a> BracketReader<'a> {
    pub fn new(source: &'a str) -> Self {
        Self { source, collector: Collector::for_columns(source), open: FxHashMap::default(), sound: true }
    }

    /// Reads a cell from left to right, with or without `|` between its brackets.
    #[inline]
    pub fn read(&mut self, cell: &'a str, word: WordId, line: u64, findings: &mut Findings) {
        if !matches!(cell, "-" | "_" | "*" | "") {
            self.read_brackets(cell, word, line, findings);
        }
    }

    fn read_brackets(&mut self, cell: &'a str, word: WordId, line: u64, findings: &mut Findings) {
        let mut rest = cell;
        while !rest.is_empty() {
            let opens = rest.starts_with('(');
            rest = &rest[usize::from(opens)..];
            let end = rest.bytes().position(|byte| matches!(byte, b'(' | b')' | b'|')).unwrap_or(rest.len());
            let (label, closes) = (rest[..end].trim_ascii(), rest[end..].starts_with(')'));
            rest = rest[end + usize::from(closes)..].trim_start_matches(['|', ' ', '_']);
            // Some converters join brackets with `_`.
            let label = if !closes && rest.starts_with('(') { label.trim_end_matches('_') } else { label };

            let problem = if label.is_empty() && (opens || closes) {
                Some("has a bracket with no entity id")
            } else if label.contains('*') {
                Some(
                    "looks like a tree or a name: the last column must hold coreference, or --conll-columns name the one that does",
                )
            } else if !opens && !closes {
                Some("has an entity id with no bracket")
            } else {
                if opens {
                    self.open(label, word, line);
                }
                (closes && self.close(label, word).is_none()).then_some("closes a mention that is not open")
            };
            if let Some(problem) = problem {
                let message = format!("the coreference cell {} {problem}", quoted(cell));
                findings.fault(line, message, "stray brackets and ids skipped");
                self.sound = false;
            }
        }
    }

    fn open(&mut self, label: &'a str, first: WordId, line: u64) {
        let entity = self.collector.entity(self.source, label);
        let (id, _) = self.collector.open(entity, line);
        self.open.entry(entity).or_default().push(Open { id, first, line });
    }

    fn close(&mut self, label: &str, last: WordId) -> Option<()> {
        let open = self.open.get_mut(&self.collector.known_entity(label)?)?.pop()?;
        self.collector.layer.mentions[open.id.index()].extent = Span { first: open.first, last }.into();
        Some(())
    }

    /// The mentions, and whether the brackets were free of faults.
    pub fn finish(self, findings: &mut Findings) -> (Collected, bool) {
        let mut unclosed: Vec<_> = self.open.into_values().flatten().collect();
        unclosed.sort_by_key(|open| open.id);
        for open in &unclosed {
            let layer = &self.collector.layer;
            let label = layer.entities[layer.mentions[open.id.index()].entity.index()].label.read(self.source);
            let message = format!("the mention {} is never closed", quoted(&format!("({label}")));
            findings.fault(open.line, message, "unclosed mentions dropped");
        }
        (self.collector.finish(), self.sound && unclosed.is_empty())
    }
}
