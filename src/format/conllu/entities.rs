//! Reads `Entity=`, `Bridge=` and `SplitAnte=` from the MISC column.

use std::ops::Range;

use crate::document::{
    Attribute, Document, EmptyNodeId, EntityId, Extent, Link, LinkKind, Mention, MentionId, Node, Span, Str, WordId,
};
use crate::format::cells::number;
use crate::format::collect::{Collected, Collector};
use crate::format::findings::{Findings, quoted};

/// The fields of an opening bracket where a file declares none.
pub(super) const DEFAULT_LAYOUT: &str = "eid-etype-head-other";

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
    pub fn word(document: &Document) -> Self {
        let before = Gap { words: document.words.len(), empty_nodes: document.empty_nodes.len() };
        Self { before, after: Gap { words: before.words + 1, ..before } }
    }

    pub fn empty_node(document: &Document) -> Self {
        let before = Self::word(document).before;
        Self { before, after: Gap { empty_nodes: before.empty_nodes + 1, ..before } }
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Field {
    Id,
    Type,
    Head,
    MinSpan,
    Other,
}

/// A mention whose last bracket has not closed yet.
struct Unfinished<'a> {
    id: MentionId,
    label: &'a str,
    line: u64,
    /// The current part and the number of parts: `(1, 1)` for a continuous mention.
    part: (usize, usize),
    /// Where the current part began; `None` between parts.
    start: Option<Gap>,
    /// The parts so far.
    extent: Extent,
    head: &'a str,
    min_span: &'a str,
}

/// A link whose antecedent may not have been read yet.
struct PendingLink<'a> {
    kind: LinkKind,
    anaphor: MentionId,
    antecedent: &'a str,
    relation: &'a str,
    line: u64,
}

pub(super) struct EntityReader<'a> {
    source: &'a str,
    layout: Vec<(Field, Str)>,
    collector: Collector<'a>,
    unfinished: Vec<Unfinished<'a>>,
    links: Vec<PendingLink<'a>>,
    /// For each empty node so far, the number of words before it.
    empty_nodes: Vec<usize>,
    /// No bracket or link had to be repaired.
    sound: bool,
}

impl<'a> EntityReader<'a> {
    pub fn new(source: &'a str, layout: &'a str) -> Self {
        let mut reader = Self {
            source,
            layout: Vec::new(),
            collector: Collector::default(),
            unfinished: Vec::new(),
            links: Vec::new(),
            empty_nodes: Vec::new(),
            sound: true,
        };
        reader.set_layout(layout);
        reader
    }

    pub fn set_layout(&mut self, layout: &'a str) {
        let field = |name| match name {
            "eid" | "GRP" => Field::Id,
            "etype" | "entity" => Field::Type,
            "head" => Field::Head,
            "minspan" | "MIN" => Field::MinSpan,
            _ => Field::Other,
        };
        self.layout = layout.split('-').map(|name| (field(name), Str::within(self.source, name))).collect();
        if self.layout.iter().all(|&(field, _)| field != Field::Id) {
            self.layout[0].0 = Field::Id;
        }
    }

    /// Reads a row's MISC cell.
    #[inline]
    pub fn read(&mut self, misc: &'a str, position: Position, line: u64, findings: &mut Findings) {
        if position.after.words == position.before.words {
            self.empty_nodes.push(position.before.words);
        }
        if misc.len() > "Entity=".len() {
            self.read_items(misc, position, line, findings);
        }
    }

    fn read_items(&mut self, misc: &'a str, position: Position, line: u64, findings: &mut Findings) {
        let first_new = self.collector.layer.mentions.len();
        let mut links = [(LinkKind::Bridging, ""), (LinkKind::SplitAntecedent, "")];
        let mut rest = misc;
        while !rest.is_empty() {
            let end = memchr::memchr(b'|', rest.as_bytes()).unwrap_or(rest.len());
            let item = &rest[..end];
            if let Some(brackets) = item.strip_prefix("Entity=") {
                self.brackets(brackets, position, line, findings);
            } else if let Some(list) = item.strip_prefix("Bridge=") {
                links[0].1 = list;
            } else if let Some(list) = item.strip_prefix("SplitAnte=").or_else(|| item.strip_prefix("Split=")) {
                links[1].1 = list;
            }
            rest = rest.get(end + 1..).unwrap_or_default();
        }
        for (kind, list) in links.into_iter().filter(|(_, list)| !list.is_empty()) {
            for link in list.split(',') {
                self.link(kind, link, first_new, line, findings);
            }
        }
    }

    fn brackets(&mut self, cell: &'a str, position: Position, line: u64, findings: &mut Findings) {
        let mut rest = cell;
        while !rest.is_empty() {
            let opens = rest.starts_with('(');
            rest = &rest[usize::from(opens)..];
            let end = memchr::memchr2(b'(', b')', rest.as_bytes()).unwrap_or(rest.len());
            let (body, closes) = (&rest[..end], rest[end..].starts_with(')'));
            rest = &rest[end + usize::from(closes)..];
            let opened = if opens { self.open(body, position.before, line) } else { None };
            let problem = match (opens, closes) {
                (true, _) if opened.is_none() => "opens a mention with no id, or a part with no part before it",
                (true, false) => continue,
                (_, true) => match opened.or_else(|| self.find_open(body)) {
                    Some(index) => {
                        self.close(index, position.after, findings);
                        continue;
                    }
                    None => "closes a mention that is not open",
                },
                (false, false) => "has an id with no bracket",
            };
            findings.fault(line, format!("{} {problem}", quoted(&format!("Entity={cell}"))), "stray brackets skipped");
            self.sound = false;
        }
    }

    /// Opens a mention or its next part, and returns its place among the unfinished.
    fn open(&mut self, body: &'a str, start: Gap, line: u64) -> Option<usize> {
        let attributes = &mut self.collector.layer.attributes;
        let first_attribute = attributes.len();
        let [mut id, mut entity_type, mut head, mut min_span] = [""; 4];
        let mut rest = body;
        for (index, &(field, name)) in self.layout.iter().enumerate() {
            // The last field keeps any further hyphens.
            let hyphen = (index + 1 < self.layout.len()).then(|| rest.bytes().position(|byte| byte == b'-')).flatten();
            let value = &rest[..hyphen.unwrap_or(rest.len())];
            match field {
                Field::Id => id = value,
                Field::Type => entity_type = value,
                Field::Head => head = value,
                Field::MinSpan => min_span = value,
                Field::Other if value.is_empty() => {}
                Field::Other => attributes.push(Attribute { name, value: Str::within(self.source, value) }),
            }
            let Some(hyphen) = hyphen else { break };
            rest = &rest[hyphen + 1..];
        }
        let (label, part) = split_part(id)?;
        if part.0 > 1 {
            attributes.truncate(first_attribute);
            return self.resume(label, part, start);
        }
        let attributes = first_attribute as u32..attributes.len() as u32;
        let entity = self.collector.entity(self.source, label);
        let mention =
            Mention { entity, entity_type: Str::within(self.source, entity_type), attributes, ..Mention::default() };
        let id = self.collector.add(mention, line);
        let extent = Extent::default();
        self.unfinished.push(Unfinished { id, label, line, part, start: Some(start), extent, head, min_span });
        Some(self.unfinished.len() - 1)
    }

    fn resume(&mut self, label: &str, part: (usize, usize), start: Gap) -> Option<usize> {
        let waits =
            |open: &Unfinished| open.label == label && open.start.is_none() && open.part == (part.0 - 1, part.1);
        let index = self.unfinished.iter().rposition(waits)?;
        (self.unfinished[index].part, self.unfinished[index].start) = (part, Some(start));
        Some(index)
    }

    fn find_open(&self, id: &str) -> Option<usize> {
        let (label, part) = split_part(id)?;
        let matching = |exact: bool| {
            let is_it =
                |open: &Unfinished| open.label == label && open.start.is_some() && (!exact || open.part == part);
            self.unfinished.iter().rposition(is_it)
        };
        // Some writers leave the part off a closing bracket.
        matching(true).or_else(|| if part == (1, 1) { matching(false) } else { None })
    }

    fn close(&mut self, index: usize, end: Gap, findings: &mut Findings) {
        let open = &mut self.unfinished[index];
        let Some(start) = open.start.take() else { return };
        let words = (end.words > start.words).then(|| Span::new(start.words, end.words - 1));
        let nodes = (start.empty_nodes..end.empty_nodes).map(EmptyNodeId::new);
        open.extent = match words {
            Some(span) if open.part.1 == 1 && nodes.len() == 0 => span.into(),
            _ => {
                let nodes = open.extent.empty_nodes().iter().copied().chain(nodes).collect();
                Extent::new(open.extent.spans().iter().copied().chain(words), nodes)
            }
        };
        if open.part.0 < open.part.1 {
            return;
        }
        let Unfinished { id, extent, head, min_span, line, .. } = self.unfinished.remove(index);
        let node_at = |cell: &str| nth_node(&extent, number(cell)?.checked_sub(1)?, &self.empty_nodes);
        let mention = &mut self.collector.layer.mentions[id.index()];
        mention.head = node_at(head);
        if mention.head.is_none() && !head.is_empty() {
            findings.fault(line, format!("the head {} lies outside its mention", quoted(head)), "bad heads dropped");
            self.sound = false;
        }
        if !min_span.is_empty() {
            let word_at = |cell| match node_at(cell)? {
                Node::Word(word) => Some(Span { first: word, last: word }),
                Node::Empty(_) => None,
            };
            mention.min_span = Extent::new(min_span.split(',').filter_map(word_at), Vec::new());
        }
        mention.extent = extent;
    }

    /// Notes `antecedent<anaphor:relation`, whose anaphor opens on this row.
    fn link(&mut self, kind: LinkKind, text: &'a str, first_new: usize, line: u64, findings: &mut Findings) {
        let (ends, relation) = text.split_once(':').unwrap_or((text, ""));
        let link = ends.split_once('<').and_then(|(antecedent, anaphor)| {
            let entity = self.collector.known_entity(anaphor)?;
            let anaphor = self.mention_of(entity, first_new..self.collector.layer.mentions.len())?;
            Some(PendingLink { kind, anaphor, antecedent, relation, line })
        });
        match link {
            Some(link) => self.links.push(link),
            None => findings.warning(line, format!("the link {} has no mention here", quoted(text)), "links skipped"),
        }
    }

    /// The entity's first mention among `new`, else its latest one.
    fn mention_of(&self, entity: EntityId, new: Range<usize>) -> Option<MentionId> {
        let mut candidates = new.clone().chain((0..new.start).rev());
        candidates.find(|&index| self.collector.layer.mentions[index].entity == entity).map(MentionId::new)
    }

    /// The mentions, and whether the brackets were free of faults.
    pub fn finish(mut self, findings: &mut Findings) -> (Collected, bool) {
        for open in &self.unfinished {
            let what = if open.start.is_some() { "is never closed" } else { "lacks its later parts" };
            findings.fault(
                open.line,
                format!("the mention of {} {what}", quoted(open.label)),
                "unclosed mentions dropped",
            );
        }
        for PendingLink { kind, anaphor, antecedent: label, relation, line } in self.links {
            match self.collector.known_entity(label) {
                Some(antecedent) => {
                    let relation = Str::within(self.source, relation);
                    self.collector.layer.links.push(Link { kind, anaphor, antecedent, relation });
                }
                None => {
                    findings.warning(line, format!("the linked entity {} is missing", quoted(label)), "links skipped")
                }
            }
        }
        (self.collector.finish(), self.sound && self.unfinished.is_empty())
    }
}

/// `e5[2/3]` as the label and the part.
fn split_part(id: &str) -> Option<(&str, (usize, usize))> {
    let Some((label, part)) = id.strip_suffix(']').and_then(|id| id.rsplit_once('[')) else {
        return (!id.is_empty()).then_some((id, (1, 1)));
    };
    let (index, count) = part.split_once('/').and_then(|(index, count)| number(index).zip(number(count)))?;
    (1..=count).contains(&index).then_some((label, (index, count)))
}

/// The node at `index` of a mention, counting words and empty nodes in the order of their rows.
fn nth_node(extent: &Extent, index: usize, words_before: &[usize]) -> Option<Node> {
    if let ([span], []) = (extent.spans(), extent.empty_nodes()) {
        return Some(WordId::new(span.first.index() + index)).filter(|&word| word <= span.last).map(Node::Word);
    }
    let (mut words, mut nodes) = (extent.words().peekable(), extent.empty_nodes().iter().copied().peekable());
    let mut next = || {
        let node = nodes.next_if(|node| words.peek().is_none_or(|word| words_before[node.index()] <= word.index()));
        node.map(Node::Empty).or_else(|| words.next().map(Node::Word))
    };
    std::iter::from_fn(&mut next).nth(index)
}
