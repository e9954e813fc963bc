//! Correct, wrong and missing links, from spanning trees of the entities (Martschat and Strube's method).
//!
//! The other side cuts an entity into parts. A tree joins the mentions within each part, and then
//! the parts; the links between parts are the errors, and there are as many as MUC counts.

use rustc_hash::FxHashMap;
use schemars::JsonSchema;
use serde::Serialize;

use super::side::{Item, Side};
use crate::document::EntityId;
use crate::mention::MentionType;

/// What a link says of the response.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub(crate) enum LinkOutcome {
    /// Both sides have it.
    Correct,
    /// Only the response has it: a precision error.
    Wrong,
    /// Only the key has it: a recall error.
    Missing,
}

impl LinkOutcome {
    pub fn name(self) -> &'static str {
        match self {
            Self::Correct => "correct",
            Self::Wrong => "wrong",
            Self::Missing => "missing",
        }
    }
}

/// An edge of a spanning tree, between two mentions of one side.
#[derive(Clone, Copy, Debug)]
pub(crate) struct TreeLink {
    pub anaphor: usize,
    pub antecedent: usize,
    /// The other side has both mentions in one entity.
    pub is_shared: bool,
}

/// The latest mentions of an entity, or of a part of one.
#[derive(Clone, Copy, Default)]
struct Recent {
    any: Option<usize>,
    name: Option<usize>,
    nominal: Option<usize>,
}

impl Recent {
    /// Chooses by accessibility, and then notes the mention: a pronoun takes the nearest mention, and
    /// anything else the nearest name, else the nearest nominal, else the nearest mention.
    fn link(&mut self, mention: usize, kind: MentionType) -> Option<usize> {
        let antecedent =
            if kind == MentionType::Pronominal { self.any } else { self.name.or(self.nominal).or(self.any) };
        self.any = Some(mention);
        match kind {
            MentionType::Proper => self.name = Some(mention),
            MentionType::Nominal => self.nominal = Some(mention),
            _ => {}
        }
        antecedent
    }
}

/// The trees of one side. `counterpart` gives a mention's entity on the other side.
pub(super) fn spanning_trees(
    side: &Side,
    kinds: impl Fn(usize) -> MentionType,
    counterpart: impl Fn(usize) -> Option<EntityId>,
) -> Vec<TreeLink> {
    let mut entities = vec![Recent::default(); side.entities];
    let mut parts: FxHashMap<(EntityId, EntityId), Recent> = FxHashMap::default();
    let link = |(anaphor, item): (usize, &Item)| {
        let kind = kinds(anaphor);
        let in_entity = entities[item.entity.index()].link(anaphor, kind);
        let in_part =
            counterpart(anaphor).and_then(|other| parts.entry((item.entity, other)).or_default().link(anaphor, kind));
        Some(TreeLink { anaphor, antecedent: in_part.or(in_entity)?, is_shared: in_part.is_some() })
    };
    side.items.iter().enumerate().filter_map(link).collect()
}
