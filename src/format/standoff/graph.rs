//! From ranges of a text and the relations between them to mentions and entities.

use std::ops::Range;

use super::identity::Meaning;
use crate::document::{
    Attribute, Document, EmptyNode, EmptyNodeId, EntityId, Extent, Link, LinkKind, Mention, MentionId, Span, Str,
    WordId,
};
use crate::format::collect::Collector;
use crate::format::findings::Findings;

/// An annotated stretch of the text.
#[derive(Default)]
pub(in crate::format) struct Markable {
    /// Its fragments, in bytes. A zero has one, which is empty; a markable that was dropped has none.
    pub ranges: Vec<Range<usize>>,
    pub line: u64,
    pub entity_type: String,
    pub attributes: Vec<(String, String)>,
}

/// Markables, which are known by their order.
#[derive(Default)]
pub(in crate::format) struct Graph {
    pub markables: Vec<Markable>,
    /// For each markable, one of its entity that is nearer the markable that stands for it.
    parents: Vec<usize>,
    /// The kind, the anaphor, the antecedent and the subtype.
    links: Vec<(LinkKind, usize, usize, String)>,
    /// How many relations mean nothing to the model.
    pub unread: usize,
}

impl Graph {
    pub fn add(&mut self, markable: Markable) -> usize {
        self.markables.push(markable);
        self.parents.push(self.parents.len());
        self.parents.len() - 1
    }

    /// The markable that stands for this one's entity.
    pub fn root(&mut self, mut markable: usize) -> usize {
        while self.parents[markable] != markable {
            self.parents[markable] = self.parents[self.parents[markable]];
            markable = self.parents[markable];
        }
        markable
    }

    pub fn join(&mut self, a: usize, b: usize) {
        let (a, b) = (self.root(a), self.root(b));
        self.parents[a.max(b)] = a.min(b);
    }

    /// `name` may have a subtype, as `bridge:def` has.
    pub fn relate(&mut self, name: &str, meaning: Meaning, anaphor: usize, antecedent: usize) {
        let subtype = name.split_once([':', '-']).map_or("", |(_, subtype)| subtype);
        match meaning {
            Meaning::Identity => self.join(anaphor, antecedent),
            Meaning::Link(kind @ LinkKind::Bridging) => self.links.push((kind, anaphor, antecedent, subtype.into())),
            Meaning::Link(kind) => self.links.push((kind, anaphor, antecedent, String::new())),
            Meaning::Other => self.unread += 1,
        }
    }

    /// The ranges at whose ends a word must end.
    pub fn ranges(&self) -> Vec<Range<usize>> {
        self.markables.iter().flat_map(|markable| &markable.ranges).filter(|range| !range.is_empty()).cloned().collect()
    }

    /// Gives the mentions to a document whose words end where the [`ranges`](Self::ranges) do.
    pub fn install(mut self, document: &mut Document, findings: &mut Findings) {
        let places = document.source().map(|source| source.places.clone()).unwrap_or_default();
        let mut extents: Vec<_> = self.markables.iter().map(|markable| words_in(&markable.ranges, &places)).collect();
        self.add_zeros(document, &places, &mut extents);
        let mut collector = Collector::default();
        collector.layer.entities.resize(extents.len(), Default::default());
        for (index, extent) in extents.into_iter().enumerate() {
            let entity = EntityId::new(self.root(index));
            let Markable { ranges, line, entity_type, attributes } = &self.markables[index];
            if extent.is_empty() && !ranges.is_empty() {
                findings.fault(*line, "the span holds no word", "bad spans dropped");
            }
            let first = collector.layer.attributes.len() as u32;
            for (name, value) in attributes {
                let attribute = Attribute { name: document.text.add(name), value: document.text.add(value) };
                collector.layer.attributes.push(attribute);
            }
            let (entity_type, attributes) = (document.text.add(entity_type), first..first + attributes.len() as u32);
            collector.add(Mention { entity_type, attributes, ..Mention::new(entity, extent) }, *line);
        }
        for (kind, anaphor, antecedent, subtype) in std::mem::take(&mut self.links) {
            let relation = if subtype.is_empty() { Str::EMPTY } else { document.text.add(&subtype) };
            let (anaphor, antecedent) = (MentionId::new(anaphor), EntityId::new(self.root(antecedent)));
            collector.layer.links.push(Link { kind, anaphor, antecedent, relation });
        }
        collector.finish().install(document, findings);
    }

    /// A markable of no width becomes an empty node, in the sentence of the word that it touches or else precedes.
    fn add_zeros(&self, document: &mut Document, places: &[Range<u32>], extents: &mut [Extent]) {
        let mut zeros = Vec::new();
        for (index, markable) in self.markables.iter().enumerate().filter(|_| !places.is_empty()) {
            let [range] = &markable.ranges[..] else { continue };
            let before = places.partition_point(|place| (place.start as usize) < range.start);
            let follows = before == places.len() || before > 0 && places[before - 1].end as usize >= range.start;
            let sentence = document.sentence_of(WordId::new(before - usize::from(follows)));
            zeros.extend(range.is_empty().then_some((sentence, before as u32, index)));
        }
        zeros.sort_unstable();
        for in_gap in zeros.chunk_by(|a, b| (a.0, a.1) == (b.0, b.1)) {
            for (&(sentence, words_before, index), ordinal) in in_gap.iter().zip(1..) {
                extents[index] = Extent::new([], vec![EmptyNodeId::new(document.empty_nodes.len())]);
                document.empty_nodes.push(EmptyNode { sentence, words_before, ordinal, ..EmptyNode::default() });
            }
        }
    }
}

fn words_in(ranges: &[Range<usize>], places: &[Range<u32>]) -> Extent {
    let words = |range: &Range<usize>| {
        let first = places.partition_point(|place| (place.start as usize) < range.start);
        let end = places.partition_point(|place| place.end as usize <= range.end);
        (first < end).then(|| Span::new(first, end - 1))
    };
    Extent::new(ranges.iter().filter_map(words), Vec::new())
}
