//! Mentions, entities and the links between them.

use std::cmp::Reverse;
use std::ops::Range;

use super::{EmptyNode, EmptyNodeId, EntityId, Extent, MentionId, Node, Span, Str, WordId};

/// A mention of an entity.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Mention {
    /// The entity that it refers to.
    pub entity: EntityId,
    /// What it covers.
    pub extent: Extent,
    /// The head, where the corpus declares one.
    pub head: Option<Node>,
    /// The minimum span, where the corpus declares one; else empty.
    pub min_span: Extent,
    /// The entity type that the coreference annotation gives it.
    pub entity_type: Str,
    /// The probability that it refers to what its chain's name refers to. A corpus's own mentions have none.
    pub confidence: Option<f32>,
    /// The head of the first noun on its path of links to that name, and the probability that it refers to that.
    pub(crate) nearest_noun: Option<(WordId, f32)>,
    /// Its other attributes, as a range of [`Coreference::attributes`].
    pub attributes: Range<u32>,
}

impl Mention {
    /// A mention with no further annotation.
    pub fn new(entity: EntityId, extent: impl Into<Extent>) -> Self {
        Self { entity, extent: extent.into(), ..Self::default() }
    }
}

/// A chain of mentions.
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct Entity {
    /// Its id in the source file, if it had one.
    pub label: Str,
    /// The name that the user has given it, if any.
    pub name: Str,
}

/// A named value that the model carries and does not interpret.
#[derive(Clone, Copy, Debug, Default)]
pub struct Attribute {
    /// The name.
    pub name: Str,
    /// The value.
    pub value: Str,
}

/// The kinds of [`Link`].
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, serde::Serialize, serde::Deserialize, schemars::JsonSchema,
)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum LinkKind {
    /// The anaphor is inferred from the antecedent (*a house … the door*).
    Bridging,
    /// The antecedent is one member of the anaphor (*Ann … Bo … they*).
    SplitAntecedent,
}

/// A relation other than identity, from a mention to an entity.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Link {
    /// What kind of relation it is.
    pub kind: LinkKind,
    /// The mention that bears it.
    pub anaphor: MentionId,
    /// The entity that it points to.
    pub antecedent: EntityId,
    /// The corpus's name for the relation, such as `part`.
    pub relation: Str,
}

/// A stretch of direct speech.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Quote {
    /// Its words, with the quotation marks.
    pub span: Span,
    /// Who says it, and the probability of that.
    pub speaker: Option<(EntityId, f32)>,
}

impl Quote {
    pub(crate) fn new(span: Span, speaker: Option<(EntityId, f32)>) -> Self {
        Self { span, speaker: speaker.map(|(entity, confidence)| (entity, super::rounded(confidence) as f32)) }
    }
}

/// The coreference layer. Inside a [`Document`](super::Document), mentions are in text order
/// (start, then longer first), entities are in the order of their first mentions, no entity is
/// empty, and none has the same extent twice.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Coreference {
    /// The mentions.
    pub mentions: Vec<Mention>,
    /// The entities.
    pub entities: Vec<Entity>,
    /// Bridging and split antecedents.
    pub links: Vec<Link>,
    /// The quotations that a resolver has found, in text order.
    pub quotations: Vec<Quote>,
    /// The attributes of all mentions.
    pub attributes: Vec<Attribute>,
}

impl Coreference {
    /// An entity for each cluster of spans or extents.
    pub fn from_clusters<C, E>(clusters: impl IntoIterator<Item = C>) -> Self
    where
        C: IntoIterator<Item = E>,
        E: Into<Extent>,
    {
        let mut layer = Self::default();
        for cluster in clusters {
            let entity = layer.add_entity(Str::EMPTY);
            layer.mentions.extend(cluster.into_iter().map(|extent| Mention::new(entity, extent)));
        }
        layer
    }

    /// Adds an entity that has no mentions yet.
    pub fn add_entity(&mut self, label: Str) -> EntityId {
        self.entities.push(Entity { label, name: Str::EMPTY });
        EntityId::new(self.entities.len() - 1)
    }

    /// A mention's carried attributes.
    pub fn attributes_of(&self, mention: &Mention) -> &[Attribute] {
        &self.attributes[mention.attributes.start as usize..mention.attributes.end as usize]
    }

    /// How many mentions each entity has.
    pub fn entity_sizes(&self) -> Vec<u32> {
        let mut sizes = vec![0; self.entities.len()];
        for mention in &self.mentions {
            sizes[mention.entity.index()] += 1;
        }
        sizes
    }

    /// The mentions of each entity.
    pub fn chains(&self) -> Vec<Vec<MentionId>> {
        let mut chains = vec![Vec::new(); self.entities.len()];
        for (index, mention) in self.mentions.iter().enumerate() {
            chains[mention.entity.index()].push(MentionId::new(index));
        }
        chains
    }

    /// Whether no mention and no entity has to move or go, as in most files.
    fn is_in_order(&self, empty_nodes: &[EmptyNode]) -> bool {
        let (mut previous, mut entities) = (None, 0);
        let follows = |mention: &Mention| {
            let position = Some(position(&mention.extent, empty_nodes));
            entities += u32::from(mention.entity.0 == entities);
            !mention.extent.is_empty()
                && mention.entity.0 < entities
                && std::mem::replace(&mut previous, position) < position
        };
        self.mentions.iter().all(follows) && entities as usize == self.entities.len()
    }

    /// Establishes the invariants. Mentions that cover nothing are dropped with their links.
    pub(super) fn normalise(&mut self, empty_nodes: &[EmptyNode]) -> Renumbering {
        if self.quotations.is_empty() && self.is_in_order(empty_nodes) {
            self.links.sort_by_key(|link| link.anaphor);
            let new_ids = (0..self.mentions.len()).map(|index| Some(MentionId::new(index))).collect();
            return Renumbering { repeats: Vec::new(), new_ids };
        }
        let mut order: Vec<_> = (self.mentions.iter().enumerate())
            .filter(|(_, mention)| !mention.extent.is_empty())
            .map(|(index, mention)| (position(&mention.extent, empty_nodes), index as u32))
            .collect();
        order.sort_by(|a, b| {
            let identity = |index: u32| {
                let mention = &self.mentions[index as usize];
                (&mention.extent, mention.entity)
            };
            a.0.cmp(&b.0).then_with(|| identity(a.1).cmp(&identity(b.1)))
        });

        let mut outcome = Renumbering { repeats: Vec::new(), new_ids: vec![None; self.mentions.len()] };
        let mut new_entity = vec![None; self.entities.len()];
        let mut entities = Vec::with_capacity(self.entities.len());
        let mut mentions: Vec<Mention> = Vec::with_capacity(order.len());
        let mut sorted_until = 0;
        for at in 0..order.len() {
            if at == sorted_until {
                // Of equal extents, an entity met earlier comes first, so that the order is a fixed point.
                let mention = |index: u32| &self.mentions[index as usize];
                let extent = &mention(order[at].1).extent;
                sorted_until += 1 + order[at + 1..].iter().take_while(|next| mention(next.1).extent == *extent).count();
                let known = |index| new_entity[mention(index).entity.index()].map_or(u32::MAX, |id: EntityId| id.0);
                order[at..sorted_until].sort_by_key(|&(_, index)| known(index));
            }
            let index = order[at].1;
            let mut mention = std::mem::take(&mut self.mentions[index as usize]);
            let former = mention.entity.index();
            mention.entity = *new_entity[former].get_or_insert_with(|| {
                entities.push(self.entities[former]);
                EntityId::new(entities.len() - 1)
            });
            match mentions.last() {
                Some(last) if last.entity == mention.entity && last.extent == mention.extent => {
                    outcome.repeats.push(MentionId(index));
                }
                _ => mentions.push(mention),
            }
            outcome.new_ids[index as usize] = Some(MentionId::new(mentions.len() - 1));
        }
        self.links.retain_mut(|link| {
            let ends = outcome.new_ids[link.anaphor.index()].zip(new_entity[link.antecedent.index()]);
            ends.map(|ends| (link.anaphor, link.antecedent) = ends).is_some()
        });
        self.links.sort_by_key(|link| link.anaphor);
        for Quote { speaker, .. } in &mut self.quotations {
            *speaker = speaker.and_then(|(entity, confidence)| Some(((*new_entity.get(entity.index())?)?, confidence)));
        }
        (self.mentions, self.entities) = (mentions, entities);
        outcome
    }
}

/// What became of the mentions that a reader collected.
pub(crate) struct Renumbering {
    /// The former ids of mentions that repeated an extent within their entity.
    pub repeats: Vec<MentionId>,
    /// By former id, the mention that stands for it now.
    pub new_ids: Vec<Option<MentionId>>,
}

/// A key for text order in which a zero lies between its neighbouring words.
#[inline]
fn position(extent: &Extent, empty_nodes: &[EmptyNode]) -> (u64, Reverse<u64>) {
    let key = |words_before: u32, rank: u32| u64::from(words_before) << 32 | u64::from(rank);
    if let Some(hull) = extent.hull() {
        return (key(hull.first.0, u32::MAX), Reverse(key(hull.last.0, u32::MAX)));
    }
    let node_key = |node: Option<&EmptyNodeId>| node.map_or(0, |id| key(empty_nodes[id.index()].words_before, id.0));
    (node_key(extent.empty_nodes().first()), Reverse(node_key(extent.empty_nodes().last())))
}
