//! From the markables of a level to mentions, and from their sets and pointers to entities.

use std::collections::BTreeSet;

use rustc_hash::FxHashMap;

use super::scheme::{Role, Scheme};
use super::words::Positions;
use super::{ENTITY_TYPE, HEAD, MIN_SPAN, RELATION, UNSET};
use crate::document::{Attribute, Document, EntityId, Link, LinkKind, Mention, MentionId, Node, Str};
use crate::format::collect::Collector;
use crate::format::findings::{Findings, quoted};
use crate::format::xml::Element;

/// The markables that an attribute points to, each as its level, which may be empty, and its id.
fn targets(value: &str) -> impl Iterator<Item = (&str, &str)> {
    let targets = value.split(';').map(str::trim).filter(|target| !matches!(*target, "" | UNSET));
    targets.map(|target| target.split_once(':').unwrap_or(("", target)))
}

/// The names of the levels that a level's pointers lead to.
pub(super) fn levels_pointed_to<'x>(level: Element<'x>, scheme: &Scheme) -> BTreeSet<&'x str> {
    let attributes = level.children().flat_map(Element::attributes);
    let pointers = attributes.filter(|(name, value)| scheme.role(name, value).is_some_and(|role| role != Role::Set));
    pointers.flat_map(|(_, value)| targets(value)).map(|(level, _)| level).filter(|level| !level.is_empty()).collect()
}

pub(super) struct Chains<'a, 'x> {
    pub document: &'a mut Document,
    pub findings: &'a mut Findings,
    pub positions: &'a Positions<'x>,
    pub scheme: &'a Scheme,
}

/// Mentions joined into entities: each points towards the one that stands for its entity.
#[derive(Default)]
struct Partition(Vec<usize>);

impl Partition {
    fn find(&mut self, mention: MentionId) -> usize {
        let mut at = mention.index();
        self.0.extend(self.0.len()..=at);
        while self.0[at] != at {
            self.0[at] = self.0[self.0[at]];
            at = self.0[at];
        }
        at
    }

    fn join(&mut self, one: MentionId, other: MentionId) {
        let (one, other) = (self.find(one), self.find(other));
        self.0[one.max(other)] = one.min(other);
    }
}

impl<'x> Chains<'_, 'x> {
    /// Each markable of the level is a mention, and so is one of `others` that a pointer leads to.
    pub fn read(mut self, (name, level): (&str, Element<'x>), others: &[(&'x str, Element<'x>)]) {
        let mut collector = Collector::default();
        let mut known: FxHashMap<(&str, &str), Option<MentionId>> = FxHashMap::default();
        let mut mentions = Vec::new();
        for markable in level.children() {
            let mention = self.mention(markable, markable.line(), &mut collector);
            if let Some(id) = markable.attribute("id")
                && *known.entry(("", id)).or_insert(mention) != mention
            {
                let message = format!("the markable id {} is repeated", quoted(id));
                self.findings.warning(markable.line(), message, "markables with a repeated id kept");
            }
            mentions.extend(mention.map(|mention| (mention, markable)));
        }
        let identify = |level, markable: Element<'x>| Some(((level, markable.attribute("id")?), markable));
        let foreign: FxHashMap<_, _> = others
            .iter()
            .flat_map(|&(level, root)| root.children().filter_map(move |it| identify(level, it)))
            .collect();

        let (mut partition, mut sets, mut links) = (Partition::default(), FxHashMap::default(), Vec::new());
        for (mention, markable) in mentions {
            for (attribute, value) in markable.attributes().filter(|(_, value)| !matches!(*value, "" | UNSET)) {
                let Some(role) = self.scheme.role(attribute, value) else { continue };
                if role == Role::Set {
                    partition.join(mention, *sets.entry(value).or_insert(mention));
                    collector.layer.entities[mention.index()].label = self.document.text.add(value);
                    continue;
                }
                let mut relations = markable.attribute(RELATION).unwrap_or_default().split(';');
                for (level, id) in targets(value) {
                    let key = (if level == name { "" } else { level }, id);
                    if let Some(&target) = foreign.get(&key).filter(|_| !known.contains_key(&key)) {
                        known.insert(key, self.mention(target, markable.line(), &mut collector));
                    }
                    match (known.get(&key).copied().flatten(), role) {
                        (Some(target), Role::Link(kind)) => links.push((kind, mention, target, relations.next())),
                        (Some(target), _) => partition.join(mention, target),
                        (None, _) => {
                            let message = format!("{attribute}={} points to no markable", quoted(value));
                            self.findings.fault(markable.line(), message, "dangling pointers dropped");
                        }
                    }
                }
            }
        }
        let layer = &mut collector.layer;
        for index in 0..layer.mentions.len() {
            layer.mentions[index].entity = EntityId::new(partition.find(MentionId::new(index)));
        }
        for (kind, anaphor, target, relation) in links {
            let relation = relation.filter(|_| kind == LinkKind::Bridging).unwrap_or_default();
            let (antecedent, relation) = (layer.mentions[target.index()].entity, self.document.text.add(relation));
            layer.links.push(Link { kind, anaphor, antecedent, relation });
        }
        collector.finish().install(self.document, self.findings);
    }

    /// Adds a mention with an entity of its own, so that the two have one number.
    fn mention(&mut self, markable: Element, line: u64, collector: &mut Collector) -> Option<MentionId> {
        let extent = self.positions.extent_of(markable, self.findings)?;
        let mut mention = Mention::new(collector.layer.add_entity(Str::EMPTY), extent);
        let (text, attributes) = (&mut self.document.text, &mut collector.layer.attributes);
        let first = attributes.len() as u32;
        for (name, value) in markable.attributes() {
            match name {
                "id" | "span" | "mmax_level" | RELATION => {}
                ENTITY_TYPE => mention.entity_type = text.add(value),
                HEAD if let Some(head) = self.positions.word(value).filter(|&head| mention.extent.contains(head)) => {
                    mention.head = Some(Node::Word(head));
                }
                MIN_SPAN if let Ok(extent) = self.positions.extent(value) => mention.min_span = extent,
                _ if self.scheme.role(name, value).is_some() => {}
                _ => attributes.push(Attribute { name: text.add(name), value: text.add(value) }),
            }
        }
        mention.attributes = first..attributes.len() as u32;
        Some(collector.add(mention, line))
    }
}
