//! The sparse features of a mention and of a pair, each value a row of a table.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::features::{Column, Items, Side};
use crate::learn::ragged::Ragged;
use crate::resolve::pairwise::atom::Atom;
use crate::resolve::pairwise::description::{Description, Pair};

/// A value that fewer training mentions have is unknown.
const MIN_MENTIONS: usize = 10;
/// The rows set aside for each comparison.
const VALUES: u32 = 12;

#[derive(Clone, Serialize, Deserialize)]
pub(super) struct Inputs {
    /// Each feature of a mention, as the anaphor's, with its known values in order.
    properties: Vec<(Atom, Vec<u32>)>,
    comparisons: Vec<Atom>,
    pub items: Items,
}

impl Inputs {
    pub fn new(documents: &[Description], atoms: &[Atom], items: Items) -> Self {
        let on = |side| atoms.iter().copied().filter(move |atom| atom.side == side);
        let known = |atom: Atom| {
            let mut counts = BTreeMap::<u32, usize>::new();
            for of in documents {
                (0..of.prepared.len())
                    .for_each(|mention| *counts.entry(of.property(mention, atom.feature)).or_default() += 1);
            }
            (atom, counts.into_iter().filter(|&(_, count)| count >= MIN_MENTIONS).map(|(value, _)| value).collect())
        };
        Self { properties: on(Side::Anaphor).map(known).collect(), comparisons: on(Side::Pair).collect(), items }
    }

    pub fn atoms(&self) -> Vec<Atom> {
        let properties = self.properties.iter().flat_map(|(atom, _)| Column::of(atom.feature)).map(Atom);
        properties.chain(self.comparisons.iter().copied()).collect()
    }

    pub fn is_sound(&self) -> bool {
        self.properties.iter().all(|(atom, _)| atom.side == Side::Anaphor)
            && self.comparisons.iter().all(|atom| atom.side == Side::Pair)
    }

    /// A bias, the items, and the properties' values.
    pub fn mention_rows(&self) -> usize {
        1 + self.items.len() + self.properties.iter().map(|(_, values)| values.len()).sum::<usize>()
    }

    /// The comparisons' values, and the items.
    pub fn pair_rows(&self) -> usize {
        self.comparisons.len() * VALUES as usize + self.items.len()
    }

    /// The rows of each of these mentions on one side of a pair.
    pub fn of_mentions(&self, of: &Description, mentions: impl Iterator<Item = usize>, side: Side) -> Ragged<u32> {
        let mut bags = Ragged::default();
        for mention in mentions {
            let mut first = 1 + self.items.len();
            for (atom, values) in &self.properties {
                if let Ok(place) = values.binary_search(&of.property(mention, atom.feature)) {
                    bags.push((first + place) as u32);
                }
                first += values.len();
            }
            bags.push_row(of.items(side, mention).iter().map(|id| 1 + id).chain([0]));
        }
        bags
    }

    /// The first value of a comparison has no row.
    #[inline]
    pub fn of_pair(&self, pair: Pair) -> impl Iterator<Item = u32> {
        let values = self.comparisons.iter().map(move |&comparison| pair.value(comparison).min(VALUES - 1));
        let rows = values.zip(0..).filter(|&(value, _)| value > 0).map(|(value, number)| number * VALUES + value);
        rows.chain(pair.own_items().iter().map(|id| self.comparisons.len() as u32 * VALUES + id))
    }

    /// What a row of [`Self::of_pair`] stands for.
    pub fn show(&self, pair: Pair, row: u32) -> String {
        match self.comparisons.get((row / VALUES) as usize) {
            Some(&comparison) => pair.show(comparison),
            None => self.items.name(row - self.comparisons.len() as u32 * VALUES).into(),
        }
    }
}
