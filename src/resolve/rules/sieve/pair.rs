//! A pair as the rules see it.

use super::entities::{Entities, Entity};
use crate::features::Prepared;
use crate::features::view::{Voice, Wording};
use crate::mention::{MentionType, Profile};
use crate::resolve::rules::constraints;

/// One mention of a pair, with its entity so far.
pub(super) struct Side<'a> {
    pub index: usize,
    pub profile: &'a Profile,
    pub wording: &'a Wording,
    pub voice: &'a Voice,
    pub entity: &'a Entity,
}

pub(super) struct Pair<'a> {
    pub prepared: &'a Prepared,
    entities: &'a Entities,
    pub anaphor: Side<'a>,
    pub antecedent: Side<'a>,
}

impl Side<'_> {
    pub fn is_name(&self) -> bool {
        self.profile.kind == MentionType::Proper
    }
}

impl<'a> Pair<'a> {
    #[inline]
    pub fn new(prepared: &'a Prepared, entities: &'a Entities, anaphor: usize, antecedent: usize) -> Self {
        let side = |index| Side {
            index,
            profile: &prepared.mentions[index],
            wording: &prepared.wordings()[index],
            voice: &prepared.voices()[index],
            entity: entities.of(index),
        };
        Self { prepared, entities, anaphor: side(anaphor), antecedent: side(antecedent) }
    }

    pub fn sentence_distance(&self) -> u32 {
        self.anaphor.profile.sentence.0 - self.antecedent.profile.sentence.0
    }

    /// What no rule may do: link a phrase to one inside it (i-within-i), two speakers to each other, or against
    /// the constraints of grammar.
    pub fn is_forbidden(&self) -> bool {
        let together = |a, b| !self.entities.differ(a, b);
        let (ours, theirs) = (self.anaphor.entity.participant, self.antecedent.entity.participant);
        self.prepared.nested(self.anaphor.index, self.antecedent.index)
            || ours.is_some() && theirs.is_some() && ours != theirs
            || self.anaphor.entity.commitments.clash(&self.antecedent.entity.commitments, self.prepared, together)
            || constraints::is_bound(self.prepared, self.anaphor.index, |subject| {
                together(subject, self.antecedent.index)
            })
    }
}
