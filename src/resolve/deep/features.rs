//! The categorical features of the network, each value a row of its table.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};

use super::words::{MentionVectors, SLOT_NAMES};
use crate::resolve::ExtraFeatures;
use crate::resolve::description::{Atom, Comparison, Description, Pair, Property};

const PROPERTIES: [Property; 8] = [
    Property::Type,
    Property::Kind,
    Property::Length,
    Property::Position,
    Property::Nested,
    Property::Genre,
    Property::Shape,
    Property::Usage,
];
const COMPARISONS: [Comparison; 9] = [
    Comparison::ExactMatch,
    Comparison::HeadMatch,
    Comparison::RefinedHeadMatch,
    Comparison::WordsContained,
    Comparison::SameSpeaker,
    Comparison::IsSpeaker,
    Comparison::Nested,
    Comparison::SentenceDistance,
    Comparison::MentionDistance,
];
/// The rows set aside for each comparison.
const VALUES: u32 = 12;
/// The steps of the cosine between two heads.
const SIMILARITIES: [f32; 4] = [0.2, 0.4, 0.6, 0.8];
const FIRST_SIMILARITY: u32 = COMPARISONS.len() as u32 * VALUES;
const FIRST_ROLE: u32 = FIRST_SIMILARITY + SIMILARITIES.len() as u32;

/// The part that a mention plays in a choice.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Role {
    Anaphor,
    Antecedent,
    /// An anaphor that takes no antecedent.
    Unlinked,
}

impl Role {
    pub const ALL: [Self; 3] = [Self::Anaphor, Self::Antecedent, Self::Unlinked];
}

/// The layout of the table: comparisons, similarities, and then for each role its bias, properties and extras.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct Features {
    /// The values seen in training, sorted.
    values: Vec<(Property, u32)>,
    pub extra: ExtraFeatures,
}

impl Features {
    pub fn new(documents: &[Description], extra: ExtraFeatures) -> Self {
        let mut values = BTreeSet::new();
        for description in documents {
            for mention in 0..description.prepared.len() {
                values.extend(PROPERTIES.map(|property| (property, description.property(mention, property))));
            }
        }
        Self { values: values.into_iter().collect(), extra }
    }

    /// The size of the table.
    pub fn rows(&self) -> usize {
        self.first_extra(1) as usize + self.extra.len()
    }

    fn role_bias(&self, role: usize) -> u32 {
        FIRST_ROLE + (role * (1 + self.values.len())) as u32
    }

    /// The extras have two blocks: one for links, and one for the choice of no antecedent.
    fn first_extra(&self, block: usize) -> u32 {
        self.role_bias(Role::ALL.len()) + (block * self.extra.len()) as u32
    }

    /// The row that every mention in this role has.
    pub fn bias(&self, role: Role) -> u32 {
        self.role_bias(role as usize)
    }

    /// The other rows of a mention in a role.
    pub fn of_mention<'a>(
        &'a self,
        description: &'a Description,
        mention: usize,
        role: Role,
    ) -> impl Iterator<Item = u32> {
        let position = move |&p: &Property| self.values.binary_search(&(p, description.property(mention, p))).ok();
        let properties =
            PROPERTIES.iter().filter_map(position).map(move |position| self.bias(role) + 1 + position as u32);
        let extras =
            if role == Role::Antecedent { &description.antecedent_extras } else { &description.anaphor_extras };
        let first_extra = self.first_extra((role == Role::Unlinked).into());
        properties.chain(extras[mention].iter().map(move |id| first_extra + id))
    }

    /// The rows of a pair. The first value of a comparison has none.
    #[inline]
    pub fn of_pair(&self, pair: Pair, vectors: &[MentionVectors], mut visit: impl FnMut(u32)) {
        for (&comparison, number) in COMPARISONS.iter().zip(0..) {
            let value = pair.value(Atom::Pair(comparison));
            if value > 0 {
                visit(number * VALUES + value);
            }
        }
        let similarity = vectors[pair.anaphor].similarity(&vectors[pair.antecedent]);
        if let Some(step) = SIMILARITIES.iter().rposition(|&step| similarity >= step) {
            visit(FIRST_SIMILARITY + step as u32);
        }
        pair.own_extras().iter().for_each(|id| visit(self.first_extra(0) + id));
    }

    /// What a row of [`Self::of_pair`] stands for.
    pub fn show(&self, pair: Pair, row: u32) -> String {
        match row {
            ..FIRST_SIMILARITY => pair.show(Atom::Pair(COMPARISONS[(row / VALUES) as usize])),
            FIRST_SIMILARITY..FIRST_ROLE => {
                format!("head_similarity={}+", SIMILARITIES[(row - FIRST_SIMILARITY) as usize])
            }
            _ => self.extra.names()[(row - self.first_extra(0)) as usize].clone(),
        }
    }

    /// Without the extra ones.
    pub fn names() -> Vec<String> {
        let vectors =
            ["ana", "ant"].into_iter().flat_map(|side| SLOT_NAMES.map(|slot| format!("{side}_vector_{slot}")));
        let atoms = [PROPERTIES.map(Atom::Anaphor), PROPERTIES.map(Atom::Antecedent)].concat();
        let atoms = atoms.into_iter().chain(COMPARISONS.map(Atom::Pair)).map(|atom| atom.to_string());
        vectors.chain(atoms).chain(["head_similarity".into()]).collect()
    }
}
