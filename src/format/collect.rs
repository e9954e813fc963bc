//! Gathers a document's mentions as a reader meets them.

use rustc_hash::FxHashMap;

use super::findings::{Findings, quoted};
use crate::document::{Coreference, Document, EntityId, Mention, MentionId, Str, WordId};
use crate::limits::OPEN_MENTIONS;

const SHOWN_WORDS: usize = 40;
const BYTES_PER_MENTION: usize = 256;
const MOST_RESERVED: usize = 4096;

/// A coreference layer under construction, whose entities are known by their labels in the file.
#[derive(Default)]
pub(crate) struct Collector<'a> {
    pub layer: Coreference,
    by_label: FxHashMap<&'a str, EntityId>,
    /// Most labels fit into a number, which is quicker to hash and to compare.
    by_short_label: FxHashMap<u64, EntityId>,
    /// The line on which each mention starts.
    lines: Vec<u64>,
}

impl<'a> Collector<'a> {
    /// A collector with room for the mentions that so much text in columns usually has.
    pub fn for_columns(source: &str) -> Self {
        let mentions = (source.len() / BYTES_PER_MENTION).min(MOST_RESERVED);
        let mut collector = Self::default();
        collector.layer.mentions.reserve(mentions);
        collector.lines.reserve(mentions);
        collector.layer.entities.reserve(mentions / 2);
        collector.by_short_label.reserve(mentions / 2);
        collector
    }

    /// The entity with this label, which is a slice of `source`; a new one if need be.
    #[inline(always)]
    pub fn entity(&mut self, source: &str, label: &'a str) -> EntityId {
        let mut add = || self.layer.add_entity(Str::within(source, label));
        match as_number(label) {
            Some(short) => self.by_short_label.get(&short).copied().unwrap_or_else(|| {
                let entity = add();
                self.by_short_label.insert(short, entity);
                entity
            }),
            None => *self.by_label.entry(label).or_insert_with(add),
        }
    }

    #[inline]
    pub fn known_entity(&self, label: &str) -> Option<EntityId> {
        as_number(label).map_or_else(|| self.by_label.get(label), |short| self.by_short_label.get(&short)).copied()
    }

    /// Adds a mention of an entity, to be filled in. Building it in its place spares a slow copy.
    #[inline(always)]
    pub fn open(&mut self, entity: EntityId, line: u64) -> (MentionId, &mut Mention) {
        let id = MentionId::new(self.lines.len());
        self.layer.mentions.push(Mention::default());
        self.lines.push(line);
        let mention = &mut self.layer.mentions[id.index()];
        mention.entity = entity;
        (id, mention)
    }

    /// Adds a mention. One whose extent stays empty is dropped in the end.
    #[inline]
    pub fn add(&mut self, mention: Mention, line: u64) -> MentionId {
        self.layer.mentions.push(mention);
        self.lines.push(line);
        MentionId::new(self.lines.len() - 1)
    }

    /// Ends the borrow of the source text, so that it can move into the document.
    pub fn finish(self) -> Collected {
        Collected { layer: self.layer, lines: self.lines }
    }
}

#[inline]
fn as_number(label: &str) -> Option<u64> {
    (label.len() < size_of::<u64>()).then(|| label.bytes().fold(1, |number, byte| number << 8 | u64::from(byte)))
}

/// All mentions of a document, with their lines.
#[derive(Default)]
pub(crate) struct Collected {
    pub layer: Coreference,
    pub lines: Vec<u64>,
}

impl Collected {
    /// Whatever spells out mentions takes time and memory for each word of each, which nesting makes quadratic.
    fn drop_too_deep(&mut self, words: usize, findings: &mut Findings) {
        let mut opened = vec![0_i64; words + 1];
        for span in self.layer.mentions.iter().flat_map(|mention| mention.extent.spans()) {
            opened[span.first.index().min(words)] += 1;
            opened[span.range().end.min(words)] -= 1;
        }
        let mut depths = opened.into_iter().scan(0, |depth, opened| {
            *depth += opened;
            Some(*depth)
        });
        let Some(word) = depths.position(|depth| depth > OPEN_MENTIONS as i64) else { return };
        let holder = self.layer.mentions.iter().rposition(|mention| mention.extent.contains(WordId::new(word)));
        let message = format!("more mentions hold word {word} than the limit of {OPEN_MENTIONS}");
        findings.fault(holder.map_or(1, |at| self.lines[at]), message, "documents read without their mentions");
        *self = Self::default();
    }

    /// Gives the mentions to the document, and warns of spans that occur twice.
    pub fn install(mut self, document: &mut Document, findings: &mut Findings) {
        if self.layer.mentions.len() > OPEN_MENTIONS {
            self.drop_too_deep(document.words.len(), findings);
        }
        let renumbering = document.adopt_coreference(self.layer);
        let text = |id: MentionId| {
            let words = document[id].extent.words().take(SHOWN_WORDS).map(|word| document.form(word));
            quoted(&words.collect::<Vec<_>>().join(" "))
        };
        for former in &renumbering.repeats {
            let shown = renumbering.new_ids[former.index()].map(text).unwrap_or_default();
            let message = format!("the span {shown} is repeated in its entity; it counts once");
            findings.warning(self.lines[former.index()], message, "repeated mentions counted once");
        }
        let shares_span = |id: &MentionId| id.0 > 0 && document[*id].extent == document[MentionId(id.0 - 1)].extent;
        for (id, &line) in renumbering.new_ids.iter().zip(&self.lines) {
            if let Some(id) = id.filter(shares_span) {
                findings.warning(
                    line,
                    format!("the span {} is in two entities", text(id)),
                    "spans in two entities kept",
                );
            }
        }
    }
}
