//! A document's mentions and candidate pairs as the published systems see them: each feature as a small number.

use rayon::prelude::*;

use super::atom::Atom;
use crate::features::{Column, FeatureId, Items, Prepared, Read, Side};
use crate::learn::ragged::Ragged;

/// The feature that linear models conjoin every other with.
pub(crate) const KIND: &str = "type_or_pronoun";
/// The number of its values.
pub(crate) const KINDS: u32 = 12;

/// Some atoms' values for every candidate pair, and the items that hold.
pub(crate) struct Description<'a> {
    pub prepared: &'a Prepared,
    /// By feature: its value for each mention or for each pair; none if it was not asked for.
    of_mentions: Vec<Vec<u32>>,
    of_pairs: Vec<Vec<u8>>,
    kind: FeatureId,
    /// By anaphor, the position of its first pair among all the document's.
    starts: Vec<usize>,
    /// By side, then mention.
    mention_items: [Ragged<u32>; 2],
    /// By pair; no rows when there are no items.
    pair_items: Ragged<u32>,
}

impl<'a> Description<'a> {
    pub fn new(prepared: &'a Prepared, atoms: &[Atom], items: &Items) -> Self {
        let (anaphors, kind) = (0..prepared.len(), FeatureId::known(KIND));
        let (mut of_mentions, mut of_pairs) =
            (vec![Vec::new(); FeatureId::count()], vec![Vec::new(); FeatureId::count()]);
        let mut features: Vec<_> = atoms.iter().map(|atom| atom.feature).chain([kind]).collect();
        features.sort_unstable();
        features.dedup();
        for feature in features {
            let coding = Atom::coding(feature);
            match feature.read {
                Read::Mention { code, .. } => {
                    of_mentions[feature.index()] = prepared.sites().map(|site| coding.of(code(site))).collect();
                }
                Read::Pair(read) => {
                    let mut codes = Vec::new();
                    anaphors
                        .clone()
                        .for_each(|anaphor| read(prepared, anaphor, prepared.candidates(anaphor), &mut codes));
                    of_pairs[feature.index()] = codes.into_iter().map(|code| coding.of(code) as u8).collect();
                }
                Read::Entity(_) => unreachable!("an atom is about a mention or a pair"),
            }
        }
        let starts = anaphors
            .clone()
            .scan(0, |next, anaphor| Some(std::mem::replace(next, *next + prepared.candidates(anaphor).len())));

        let (reader, mut pair_items) = (items.reader(prepared), Ragged::default());
        for anaphor in anaphors.filter(|_| items.len() > 0) {
            reader.of_pairs(prepared, anaphor, prepared.candidates(anaphor), &mut pair_items);
        }
        let (starts, mention_items) = (starts.collect(), reader.into_mentions());
        Self { prepared, of_mentions, of_pairs, kind, starts, mention_items, pair_items }
    }

    pub fn of_all(documents: &'a [Prepared], atoms: &[Atom], items: &Items) -> Vec<Self> {
        documents.par_iter().map(|prepared| Self::new(prepared, atoms, items)).collect()
    }

    /// The mentions in runs of about equal length, none longer than `most`.
    #[cfg(feature = "neural")]
    pub fn runs(&self, most: usize) -> impl Iterator<Item = std::ops::Range<usize>> + use<> {
        let (mentions, count) = (self.prepared.len(), self.prepared.len().div_ceil(most));
        (0..count).map(move |run| run * mentions / count..(run + 1) * mentions / count)
    }

    #[inline]
    pub fn property(&self, mention: usize, feature: FeatureId) -> u32 {
        self.of_mentions[feature.index()][mention]
    }

    /// The mention's value of [`KIND`].
    #[inline]
    pub fn kind(&self, mention: usize) -> u32 {
        self.property(mention, self.kind)
    }

    /// The items of a mention as the anaphor or as the antecedent.
    #[inline]
    pub fn items(&self, side: Side, mention: usize) -> &[u32] {
        &self.mention_items[side as usize][mention]
    }

    /// The anaphor with the candidate at this position in its list.
    #[inline]
    pub fn pair(&self, anaphor: usize, position: usize) -> Pair<'_> {
        let antecedent = self.prepared.candidates(anaphor)[position] as usize;
        Pair { description: self, anaphor, antecedent, number: self.starts[anaphor] + position }
    }

    /// The anaphor with each of its candidates.
    pub fn pairs(&self, anaphor: usize) -> impl Iterator<Item = Pair<'_>> {
        (0..self.prepared.candidates(anaphor).len()).map(move |position| self.pair(anaphor, position))
    }
}

/// An anaphor and one of its candidates.
#[derive(Clone, Copy)]
pub(crate) struct Pair<'a> {
    pub description: &'a Description<'a>,
    pub anaphor: usize,
    pub antecedent: usize,
    /// Its position among all the document's pairs.
    number: usize,
}

impl<'a> Pair<'a> {
    #[inline]
    pub fn value(&self, Atom(Column { side, feature }): Atom) -> u32 {
        match side {
            Side::Anaphor => self.description.property(self.anaphor, feature),
            Side::Antecedent => self.description.property(self.antecedent, feature),
            Side::Pair => self.description.of_pairs[feature.index()][self.number].into(),
        }
    }

    /// The items that are about both mentions.
    #[inline]
    pub fn own_items(&self) -> &'a [u32] {
        let items = &self.description.pair_items;
        if self.number < items.len() { &items[self.number] } else { &[] }
    }

    /// All the items that hold.
    #[inline]
    pub fn items(&self) -> impl Iterator<Item = u32> + 'a {
        let of = |side, mention| self.description.items(side, mention);
        [of(Side::Anaphor, self.anaphor), of(Side::Antecedent, self.antecedent), self.own_items()]
            .into_iter()
            .flatten()
            .copied()
    }

    /// `name=value`, for people.
    pub fn show(&self, atom: Atom) -> String {
        let mention = if atom.side == Side::Anaphor { self.anaphor } else { self.antecedent };
        let value = match atom.feature.read {
            Read::Mention { spell, .. } if atom.feature.values.is_open() => {
                spell(self.description.prepared.site(mention)).into()
            }
            _ => Atom::coding(atom.feature).show(atom.feature, self.value(atom)),
        };
        format!("{}={value}", atom.0)
    }
}
