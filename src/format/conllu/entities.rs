//! Reads the brackets of `Entity=`.

use std::cmp::Ordering;

use super::layout::{Field, Layout, Opening, Strings};
use super::links::LinkReader;
use super::misc::Items;
use crate::document::{Document, EmptyNodeId, Extent, LinkKind, MentionId, Node, Span, Str, WordId};
use crate::format::cells::number;
use crate::format::collect::{Collected, Collector};
use crate::format::findings::{Findings, quoted};
use crate::format::search::first_of;
use crate::limits::{MENTION_PARTS, OPEN_MENTIONS};
use crate::parallel::vectorised;

/// A place between two rows: how many words and empty nodes come before it.
#[derive(Clone, Copy)]
struct Gap {
    words: usize,
    empty_nodes: usize,
}

/// The row being read.
#[derive(Clone, Copy)]
pub(super) struct Position {
    before: Gap,
    after: Gap,
}

impl Position {
    #[inline]
    pub fn word(index: usize, document: &Document) -> Self {
        let before = Gap { words: index, empty_nodes: document.empty_nodes.len() };
        Self { before, after: Gap { words: before.words + 1, ..before } }
    }

    pub fn empty_node(document: &Document) -> Self {
        let before = Self::word(document.words.len(), document).before;
        Self { before, after: Gap { empty_nodes: before.empty_nodes + 1, ..before } }
    }
}

/// A mention whose last bracket has not closed yet.
struct Unfinished<'a> {
    id: MentionId,
    label: &'a str,
    line: u64,
    /// The current part and the number of parts: `(1, 1)` for a continuous mention.
    part: (u32, u32),
    /// Where the current part began; `None` between parts.
    start: Option<Gap>,
    head: Str,
    min_span: Str,
}

pub(super) struct EntityReader<'a> {
    strings: Strings<'a>,
    layout: Layout<'a>,
    collector: Collector<'a>,
    unfinished: Vec<Unfinished<'a>>,
    links: LinkReader<'a>,
    /// For each empty node so far, the number of words before it.
    empty_nodes: Vec<usize>,
}

impl<'a> EntityReader<'a> {
    pub fn new(source: &'a str, layout: &'a str) -> Self {
        let (layout, mut collector) = (Layout::new(layout), Collector::for_columns(source));
        collector.layer.attributes.reserve(collector.layer.mentions.capacity() * layout.fields().len().min(8) / 2);
        Self {
            strings: Strings::new(source, &layout),
            layout,
            collector,
            unfinished: Vec::new(),
            links: LinkReader::default(),
            empty_nodes: Vec::new(),
        }
    }

    /// Takes in a `# global.Entity`.
    pub fn declare(&mut self, layout: &'a str) {
        self.layout = Layout::new(layout);
        self.strings.name_fields(&self.layout);
    }

    /// Reads a row's items. Every empty node must be told, even one with none.
    #[inline(always)]
    pub fn read(&mut self, items: &Items<'a>, position: Position, line: u64, findings: &mut Findings) {
        if position.after.words == position.before.words {
            self.empty_nodes.push(position.before.words);
        }
        if items.repeats_entity {
            findings.fault(line, "MISC has `Entity=` twice: join its values", "stray brackets skipped");
        }
        if !items.entity.is_empty() {
            vectorised(
                #[inline(always)]
                || self.brackets(items.entity, position, line, findings),
            );
        }
        for (kind, list) in [(LinkKind::Bridging, items.bridge), (LinkKind::SplitAntecedent, items.split)] {
            if !list.is_empty() {
                self.links.read(kind, list, &self.collector, line, findings);
            }
        }
    }

    #[inline(always)]
    fn brackets(&mut self, cell: &'a str, position: Position, line: u64, findings: &mut Findings) {
        let mut rest = cell;
        while !rest.is_empty() {
            let opens = rest.starts_with('(');
            rest = &rest[usize::from(opens)..];
            let end = first_of(self.strings.source, rest, [b'(', b')']).unwrap_or(rest.len());
            let (body, closes) = (&rest[..end], rest[end..].starts_with(')'));
            rest = &rest[end + usize::from(closes)..];
            if opens && self.unfinished.len() >= OPEN_MENTIONS {
                let message = format!("more mentions are open here than the limit of {OPEN_MENTIONS}");
                return findings.fault(line, message, "stray brackets skipped");
            }
            let opened = if opens { self.open(body, position.before, line) } else { None };
            let problem = match (opens, closes) {
                (true, _) if opened.is_none() => "opens a mention with no id, or a part with no part before it",
                (true, false) => continue,
                (_, true) => match if opens { opened } else { self.find_open(body) } {
                    Some(index) => {
                        self.close(index, position.after, findings);
                        continue;
                    }
                    None => "closes a mention that is not open",
                },
                (false, false) => "has an id with no bracket",
            };
            findings.fault(line, format!("the Entity value {} {problem}", quoted(cell)), "stray brackets skipped");
        }
    }

    /// Opens a mention or its next part, and returns its place among the unfinished.
    #[inline(always)]
    fn open(&mut self, body: &'a str, start: Gap, line: u64) -> Option<usize> {
        let attributes = &mut self.collector.layer.attributes;
        let first_attribute = attributes.len();
        let Opening { id, entity_type, head, min_span } = self.layout.read(body, &mut self.strings, attributes);
        let id = id.read(self.strings.source);
        let has_ids = !id.is_empty() || self.layout.has(Field::Id);
        let (label, part) = if has_ids { split_part(id)? } else { (body, (1, 1)) };
        if part.0 > 1 {
            attributes.truncate(first_attribute);
            return self.resume(label, part, start);
        }
        let attributes = first_attribute as u32..attributes.len() as u32;
        let entity = match if has_ids { Some(label) } else { self.layout.identity(body) } {
            Some(label) => self.collector.entity(self.strings.source, label),
            None => self.collector.layer.add_entity(Str::EMPTY),
        };
        let (id, mention) = self.collector.open(entity, line);
        (mention.entity_type, mention.attributes) = (entity_type, attributes);
        self.links.note_mention(entity.index(), id, line);
        self.unfinished.push(Unfinished { id, label, line, part, start: Some(start), head, min_span });
        Some(self.unfinished.len() - 1)
    }

    fn resume(&mut self, label: &str, part: (u32, u32), start: Gap) -> Option<usize> {
        let waits =
            |open: &Unfinished| open.label == label && open.start.is_none() && open.part == (part.0 - 1, part.1);
        let index = self.unfinished.iter().rposition(waits)?;
        (self.unfinished[index].part, self.unfinished[index].start) = (part, Some(start));
        Some(index)
    }

    /// Older files repeat more than the id in a closing bracket. With no ids, it repeats some or all fields.
    #[inline(always)]
    fn find_open(&self, body: &'a str) -> Option<usize> {
        let is_innermost = self.unfinished.last().is_some_and(|last| last.label == body && last.part == (1, 1));
        if is_innermost && !body.ends_with(']') {
            return Some(self.unfinished.len() - 1);
        }
        self.find_by_id(body).or_else(|| match self.layout.value(body, Field::Id) {
            Some(id) => self.find_by_id(id),
            None => self.unfinished.iter().rposition(|open| {
                open.start.is_some() && open.label.strip_prefix(body).is_some_and(|rest| rest.starts_with('-'))
            }),
        })
    }

    fn find_by_id(&self, id: &str) -> Option<usize> {
        let (label, part) = split_part(id)?;
        let matching = |exact: bool| {
            let is_it =
                |open: &Unfinished| open.label == label && open.start.is_some() && (!exact || open.part == part);
            self.unfinished.iter().rposition(is_it)
        };
        // Some writers leave the part off a closing bracket.
        matching(true).or_else(|| if part == (1, 1) { matching(false) } else { None })
    }

    #[inline(always)]
    fn close(&mut self, index: usize, end: Gap, findings: &mut Findings) {
        let open = &mut self.unfinished[index];
        let Some(start) = open.start.take() else { return };
        let Unfinished { id, head, min_span, line, part, .. } = *open;
        let mention = &mut self.collector.layer.mentions[id.index()];
        let words = (end.words > start.words).then(|| Span::new(start.words, end.words - 1));
        let nodes = (start.empty_nodes..end.empty_nodes).map(EmptyNodeId::new);
        let earlier = &mention.extent;
        if let Some(span) = words.filter(|_| part.1 == 1 && nodes.len() == 0) {
            mention.extent.add(span);
        } else if part.1 as usize + earlier.empty_nodes().len() + nodes.len() <= MENTION_PARTS {
            let nodes = earlier.empty_nodes().iter().copied().chain(nodes).collect();
            mention.extent = Extent::new(earlier.spans().iter().copied().chain(words), nodes);
        } else {
            mention.extent = Extent::default();
            let message = format!("the mention has more parts and empty nodes than the limit of {MENTION_PARTS}");
            return findings.fault(self.unfinished.remove(index).line, message, "oversized mentions dropped");
        }
        if part.0 < part.1 {
            return;
        }
        // Nearly always it is the innermost, and `remove` would call for a copy of nothing.
        if index + 1 == self.unfinished.len() {
            self.unfinished.pop();
        } else {
            self.unfinished.remove(index);
        }
        let source = self.strings.source;
        if !head.is_empty() {
            mention.head = node_at(&mention.extent, head.bytes(source), &self.empty_nodes);
            if mention.head.is_none() {
                let message = format!("the head {} lies outside its mention", quoted(head.read(source)));
                findings.fault(line, message, "bad heads dropped");
            }
        }
        if !min_span.is_empty() {
            for cell in min_span.bytes(source).split(|byte| matches!(byte, b',' | b'%')).take(MENTION_PARTS) {
                let node = node_at(&mention.extent, cell.strip_prefix(b"2C").unwrap_or(cell), &self.empty_nodes);
                if let Some(Node::Word(word)) = node {
                    mention.min_span.add(Span { first: word, last: word });
                }
            }
        }
    }

    /// The mentions, and the text to append to the source.
    pub fn finish(mut self, findings: &mut Findings) -> (Collected, String) {
        for open in &self.unfinished {
            self.collector.layer.mentions[open.id.index()].extent = Extent::default();
            let what = if open.start.is_some() { "is never closed" } else { "lacks its later parts" };
            findings.fault(
                open.line,
                format!("the mention of {} {what}", quoted(open.label)),
                "unclosed mentions dropped",
            );
        }
        self.links.finish(&mut self.collector, &mut self.strings, findings);
        (self.collector.finish(), self.strings.appended)
    }
}

/// `e5[2/3]` as the label and the part.
#[inline(always)]
fn split_part(id: &str) -> Option<(&str, (u32, u32))> {
    let Some((label, part)) = id.strip_suffix(']').and_then(|id| id.rsplit_once('[')) else {
        return (!id.is_empty()).then_some((id, (1, 1)));
    };
    let (index, count) = part.split_once('/').and_then(|(index, count)| number(index).zip(number(count)))?;
    (1..=count).contains(&index).then_some((label, (index as u32, count as u32)))
}

/// The node that a cell names, counting from 1 a mention's words and empty nodes in the order of their rows.
#[inline(always)]
fn node_at(extent: &Extent, cell: &[u8], words_before: &[usize]) -> Option<Node> {
    let index = number(cell)?.checked_sub(1)?;
    if let ([span], []) = (extent.spans(), extent.empty_nodes()) {
        return Some(WordId::new(span.first.index() + index)).filter(|&word| word <= span.last).map(Node::Word);
    }
    nth_node(extent, index, words_before)
}

fn nth_node(extent: &Extent, index: usize, words_before: &[usize]) -> Option<Node> {
    let mut skipped = 0;
    for (rank, &node) in extent.empty_nodes().iter().enumerate() {
        let before =
            |span: &Span| words_before[node.index()].clamp(span.first.index(), span.range().end) - span.first.index();
        match (rank + extent.spans().iter().map(before).sum::<usize>()).cmp(&index) {
            Ordering::Less => skipped += 1,
            Ordering::Equal => return Some(Node::Empty(node)),
            Ordering::Greater => break,
        }
    }
    let mut rest = index - skipped;
    extent.spans().iter().find_map(|span| {
        let word = span.range().nth(rest).map(|word| Node::Word(WordId::new(word)));
        rest = rest.saturating_sub(span.range().len());
        word
    })
}
