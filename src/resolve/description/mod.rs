//! A document's mentions and candidate pairs as small numbers: the atoms that recipes build features from.

mod comparison;
mod property;

use std::fmt;

use rayon::prelude::*;
use serde::{Deserialize, Serialize};

pub(crate) use self::comparison::Comparison;
pub(crate) use self::property::{KINDS, Property};
use super::{ExtraFeatures, Prepared};
use crate::learn::ragged::Ragged;

type Properties = [u32; Property::ALL.len()];
type Comparisons = [u8; Comparison::ALL.len()];

/// One thing that can be asked about a pair.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub(crate) enum Atom {
    Anaphor(Property),
    Antecedent(Property),
    Pair(Comparison),
}

impl Atom {
    /// Whether its values are sizes rather than names.
    pub fn is_ordered(self) -> bool {
        match self {
            Self::Anaphor(property) | Self::Antecedent(property) => property.is_ordered(),
            Self::Pair(comparison) => comparison.is_ordered(),
        }
    }
}

impl fmt::Display for Atom {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Anaphor(property) => write!(f, "ana_{property}"),
            Self::Antecedent(property) => write!(f, "ant_{property}"),
            Self::Pair(comparison) => write!(f, "{comparison}"),
        }
    }
}

/// Every atom's value for every candidate pair, and the extra feature values that hold.
pub(crate) struct Description<'a> {
    pub prepared: &'a Prepared,
    properties: Vec<Properties>,
    /// By anaphor and candidate.
    comparisons: Ragged<Comparisons>,
    /// By mention, its extra feature values as an anaphor.
    pub anaphor_extras: Ragged<u32>,
    /// By mention, its extra feature values as an antecedent.
    pub antecedent_extras: Ragged<u32>,
    /// In the order of the pairs in `comparisons`; no rows when there are no extras.
    pair_extras: Ragged<u32>,
}

impl<'a> Description<'a> {
    pub fn new(prepared: &'a Prepared, extra: &ExtraFeatures) -> Self {
        let reader = extra.reader(prepared);
        let mut description = Self {
            prepared,
            properties: (0..prepared.len()).map(|mention| property::all(prepared, mention)).collect(),
            comparisons: Ragged::default(),
            anaphor_extras: Ragged::default(),
            antecedent_extras: Ragged::default(),
            pair_extras: Ragged::default(),
        };
        for mention in 0..prepared.len() {
            reader.of_anaphor(mention, |id| description.anaphor_extras.push(id));
            description.anaphor_extras.end_row();
            reader.of_antecedent(mention, |id| description.antecedent_extras.push(id));
            description.antecedent_extras.end_row();
            for &antecedent in prepared.candidates(mention) {
                description.comparisons.push(comparison::all(prepared, mention, antecedent as usize));
                if extra.len() > 0 {
                    reader.of_pair(mention, antecedent as usize, |id| description.pair_extras.push(id));
                    description.pair_extras.end_row();
                }
            }
            description.comparisons.end_row();
        }
        description
    }

    pub fn of_all(documents: &'a [Prepared], extra: &ExtraFeatures) -> Vec<Self> {
        documents.par_iter().map(|prepared| Self::new(prepared, extra)).collect()
    }

    #[inline]
    pub fn property(&self, mention: usize, property: Property) -> u32 {
        self.properties[mention][property as usize]
    }

    /// The mention's [`Property::Kind`], which is below [`KINDS`].
    #[inline]
    pub fn kind(&self, mention: usize) -> u32 {
        self.property(mention, Property::Kind)
    }

    /// The anaphor with the candidate at this position in its list.
    #[inline]
    pub fn pair(&self, anaphor: usize, position: usize) -> Pair<'_> {
        let antecedent = self.prepared.candidates(anaphor)[position] as usize;
        Pair {
            description: self,
            anaphor,
            antecedent,
            number: self.comparisons.range(anaphor).start + position,
            of_anaphor: &self.properties[anaphor],
            of_antecedent: &self.properties[antecedent],
            comparisons: &self.comparisons[anaphor][position],
        }
    }

    /// The anaphor with each of its candidates.
    pub fn pairs(&self, anaphor: usize) -> impl Iterator<Item = Pair<'_>> {
        (0..self.comparisons[anaphor].len()).map(move |position| self.pair(anaphor, position))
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
    of_anaphor: &'a Properties,
    of_antecedent: &'a Properties,
    comparisons: &'a Comparisons,
}

impl<'a> Pair<'a> {
    #[inline]
    pub fn value(&self, atom: Atom) -> u32 {
        match atom {
            Atom::Anaphor(property) => self.of_anaphor[property as usize],
            Atom::Antecedent(property) => self.of_antecedent[property as usize],
            Atom::Pair(comparison) => self.comparisons[comparison as usize].into(),
        }
    }

    /// The extra feature values that are about both mentions.
    #[inline]
    pub fn own_extras(&self) -> &'a [u32] {
        let extras = &self.description.pair_extras;
        if self.number < extras.len() { &extras[self.number] } else { &[] }
    }

    /// All the extra feature values that hold.
    #[inline]
    pub fn extras(&self) -> impl Iterator<Item = u32> + 'a {
        let of_mentions =
            [&self.description.anaphor_extras[self.anaphor], &self.description.antecedent_extras[self.antecedent]];
        of_mentions.into_iter().chain([self.own_extras()]).flatten().copied()
    }

    /// `name=value`, for people.
    pub fn show(&self, atom: Atom) -> String {
        let prepared = self.description.prepared;
        let value = match atom {
            Atom::Anaphor(property) => property.show(prepared, self.anaphor),
            Atom::Antecedent(property) => property.show(prepared, self.antecedent),
            Atom::Pair(comparison) => comparison.value_names()[self.comparisons[comparison as usize] as usize].into(),
        };
        format!("{atom}={value}")
    }
}
