//! The categorical features of the network, each value a row of its table.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};

use super::words::{MentionVectors, SLOT_NAMES};
use crate::features::{Column, FeatureId, Items, Side};
use crate::resolve::pairwise::atom::Atom;
use crate::resolve::pairwise::description::{Description, Pair};

const PROPERTIES: &str = "type type_or_pronoun length fifth enclosed document_genre shape usage";
const COMPARISONS: &str =
    "normalised_match normalised_head_match refined_head_match content_words_contained same_identified_speaker is_speaker nested
    sentence_distance mention_distance";
/// The rows set aside for each comparison.
const VALUES: u32 = 12;
/// The steps of the cosine between two heads.
const SIMILARITIES: [f32; 4] = [0.2, 0.4, 0.6, 0.8];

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

/// The layout of the table: comparisons, similarities, and then for each role its bias, properties and items.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Features {
    comparisons: Vec<Atom>,
    properties: Vec<Property>,
    pub items: Items,
}

/// A feature of a mention.
#[derive(Clone, Debug, Serialize, Deserialize)]
struct Property {
    /// As the anaphor's.
    atom: Atom,
    /// The values seen in training, sorted.
    values: Vec<u32>,
    /// The row of the first of them, among those of a role's properties.
    first: u32,
}

impl Features {
    /// What a new model reads.
    pub fn recipe() -> Vec<Atom> {
        [Atom::list(PROPERTIES), Atom::list(COMPARISONS)].concat()
    }

    pub fn new(documents: &[Description], items: Items) -> Self {
        let seen = |atom: Atom| {
            let mentions = documents.iter().flat_map(|of| (0..of.prepared.len()).map(move |mention| (of, mention)));
            let values: BTreeSet<u32> = mentions.map(|(of, mention)| of.property(mention, atom.feature)).collect();
            values.into_iter().map(move |value| (atom, value))
        };
        Self::with_values(&anaphor_atoms().into_iter().flat_map(seen).collect::<Vec<_>>(), items)
    }

    /// `seen` has the values of one property together.
    pub fn with_values(seen: &[(Atom, u32)], items: Items) -> Self {
        let property = |atom| Property {
            atom,
            values: seen.iter().filter(|(of, _)| *of == atom).map(|&(_, value)| value).collect(),
            first: seen.iter().position(|(of, _)| *of == atom).unwrap_or_default() as u32,
        };
        Self {
            comparisons: Atom::list(COMPARISONS),
            properties: anaphor_atoms().into_iter().map(property).collect(),
            items,
        }
    }

    pub fn atoms(&self) -> Vec<Atom> {
        let properties = self.properties.iter().flat_map(|property| Column::of(property.atom.feature)).map(Atom);
        properties.chain(self.comparisons.iter().copied()).collect()
    }

    /// Whether all its rows lie in the table.
    pub fn is_sound(&self) -> bool {
        let fits =
            |of: &Property| of.atom.side == Side::Anaphor && of.first as usize + of.values.len() <= self.values();
        let is_small = |atom: &Atom| {
            atom.side == Side::Pair && atom.feature.values.names().is_none_or(|names| names.len() < VALUES as usize)
        };
        self.properties.iter().all(fits) && self.comparisons.iter().all(is_small)
    }

    /// The size of the table.
    pub fn rows(&self) -> usize {
        self.first_item(1) as usize + self.items.len()
    }

    fn values(&self) -> usize {
        self.properties.iter().map(|property| property.values.len()).sum()
    }

    fn first_similarity(&self) -> u32 {
        self.comparisons.len() as u32 * VALUES
    }

    fn role_bias(&self, role: usize) -> u32 {
        self.first_similarity() + (SIMILARITIES.len() + role * (1 + self.values())) as u32
    }

    /// The items have two blocks: one for links, and one for the choice of no antecedent.
    fn first_item(&self, block: usize) -> u32 {
        self.role_bias(Role::ALL.len()) + (block * self.items.len()) as u32
    }

    /// The row that every mention in this role has.
    pub(super) fn bias(&self, role: Role) -> u32 {
        self.role_bias(role as usize)
    }

    /// The other rows of a mention in a role.
    pub(super) fn of_mention<'a>(
        &'a self,
        description: &'a Description,
        mention: usize,
        role: Role,
    ) -> impl Iterator<Item = u32> {
        let (bias, first_item) = (self.bias(role), self.first_item((role == Role::Unlinked).into()));
        let row = move |Property { atom, values, first }: &Property| {
            Some(bias + 1 + first + values.binary_search(&description.property(mention, atom.feature)).ok()? as u32)
        };
        let items = description.items(if role == Role::Antecedent { Side::Antecedent } else { Side::Anaphor }, mention);
        self.properties.iter().filter_map(row).chain(items.iter().map(move |id| first_item + id))
    }

    /// The rows of a pair. The first value of a comparison has none.
    #[inline]
    pub(super) fn of_pair(&self, pair: Pair, vectors: &[MentionVectors], mut visit: impl FnMut(u32)) {
        for (&comparison, number) in self.comparisons.iter().zip(0..) {
            let value = pair.value(comparison);
            if value > 0 {
                visit(number * VALUES + value);
            }
        }
        let similarity = vectors[pair.anaphor].similarity(&vectors[pair.antecedent]);
        if let Some(step) = SIMILARITIES.iter().rposition(|&step| similarity >= step) {
            visit(self.first_similarity() + step as u32);
        }
        if let items @ [_, ..] = pair.own_items() {
            let first = self.first_item(0);
            items.iter().for_each(|id| visit(first + id));
        }
    }

    /// What a row of [`Self::of_pair`] stands for.
    pub fn show(&self, pair: Pair, row: u32) -> String {
        match row.checked_sub(self.first_similarity()).map(|step| SIMILARITIES.get(step as usize)) {
            None => pair.show(self.comparisons[(row / VALUES) as usize]),
            Some(Some(step)) => format!("head_similarity={step}+"),
            Some(None) => self.items.name(row - self.first_item(0)).into(),
        }
    }

    /// Without the items.
    pub fn names(&self, mean_vectors: bool) -> Vec<String> {
        let slots = || SLOT_NAMES.into_iter().filter(|slot| mean_vectors || !slot.starts_with("mean_"));
        let vectors =
            ["ana", "ant"].into_iter().flat_map(|side| slots().map(move |slot| format!("{side}_vector_{slot}")));
        vectors.chain(self.atoms().iter().map(|atom| atom.to_string())).chain(["head_similarity".into()]).collect()
    }
}

fn anaphor_atoms() -> Vec<Atom> {
    FeatureId::list(PROPERTIES).into_iter().map(|feature| Atom(Column { side: Side::Anaphor, feature })).collect()
}
