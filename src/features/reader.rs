//! One column's values in one document, computed when they are asked for.

use std::fmt;
use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::column::{Column, Side};
use super::extra::Extra;
use super::feature::{Group, Read, ReadPairs};
use super::joined::{ExtraColumn, Rows};
use super::prepared::Prepared;
use super::registry::FeatureId;
use super::unit::Unit;
use super::value::{Cell, NONE, Values};
use crate::learn::ragged::Ragged;

/// Where a column's values come from. It prints as the column's name, without a side.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum Input {
    Feature(FeatureId),
    /// The user's column of this name.
    Extra(Unit, String),
}

impl Input {
    pub fn unit(&self) -> Unit {
        match self {
            Self::Feature(feature) => feature.unit(),
            Self::Extra(unit, _) => *unit,
        }
    }

    pub fn feature(&self) -> Option<FeatureId> {
        if let Self::Feature(feature) = *self { Some(feature) } else { None }
    }

    /// Its name in the pair table.
    pub fn name_on(&self, side: Side) -> String {
        match *self {
            Self::Feature(feature) => Column { side, feature }.to_string(),
            Self::Extra(..) => format!("{}{self}", side.prefix()),
        }
    }

    /// The column of the pair table with this name. The user's columns hide all of ours but those written by default.
    pub fn named(name: &str, extra: &Extra) -> Option<(Side, Self)> {
        let ours = Column::named(name);
        let is_hidden = ours.is_none_or(|ours| !ours.feature.is_default() && ours.feature.group != Group::Keys);
        let theirs = Self::all_of(extra).find(|(side, input)| is_hidden && input.name_on(*side) == name);
        theirs.or(ours.map(Into::into))
    }

    /// The columns that the user's tables add to the pair table.
    pub fn all_of(extra: &Extra) -> impl Iterator<Item = (Side, Self)> {
        extra.columns().flat_map(|column| Side::of(column.unit).iter().map(move |&side| (side, column.into())))
    }
}

impl From<Column> for (Side, Input) {
    fn from(column: Column) -> Self {
        (column.side, Input::Feature(column.feature))
    }
}

impl From<&ExtraColumn> for Input {
    fn from(column: &ExtraColumn) -> Self {
        Self::Extra(column.unit, column.name.clone())
    }
}

impl fmt::Display for Input {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Feature(feature) => feature.fmt(f),
            Self::Extra(_, name) => f.write_str(name),
        }
    }
}

/// An input's codes in one document, and what they stand for there.
pub(crate) struct Reader {
    codes: Codes,
    spelling: Spelling,
    /// Whether a cell can be null.
    pub is_nullable: bool,
}

enum Codes {
    Mentions(Vec<u32>),
    Pairs(ReadPairs),
    Rows(Rows),
    /// By anaphor and candidate.
    Listed(Ragged<u32>),
    Null,
}

enum Spelling {
    Fixed(Values),
    /// By code.
    Open(Vec<String>),
    Extra(Arc<ExtraColumn>),
    Null,
}

impl Reader {
    /// All cells are null where the document lacks the feature's layer, or the user's column was not given.
    pub fn new(input: &Input, prepared: &Prepared) -> Self {
        let found = match input {
            Input::Feature(feature) => Self::of_feature(*feature, prepared),
            Input::Extra(..) => {
                prepared.extra_columns.iter().find(|rows| Input::from(&*rows.column) == *input).map(|rows| {
                    let spelling = Spelling::Extra(rows.column.clone());
                    let is_of_mentions = rows.column.unit == Unit::Mention;
                    let codes = if is_of_mentions {
                        Codes::Mentions(rows.of_mentions(prepared.len()))
                    } else {
                        Codes::Rows(rows.clone())
                    };
                    Self { codes, spelling, is_nullable: true }
                })
            }
        };
        found.unwrap_or_else(|| {
            let codes =
                if input.unit() == Unit::Mention { Codes::Mentions(vec![NONE; prepared.len()]) } else { Codes::Null };
            Self { codes, spelling: Spelling::Null, is_nullable: true }
        })
    }

    fn of_feature(feature: FeatureId, prepared: &Prepared) -> Option<Self> {
        if feature.needs.is_some_and(|layer| !prepared.has(layer)) {
            return None;
        }
        Some(match feature.read {
            Read::Mention { spell, .. } if feature.values.is_open() => {
                let mut known = FxHashMap::default();
                let code = |site| {
                    let next = known.len() as u32;
                    *known.entry(spell(site)).or_insert(next)
                };
                let codes = prepared.sites().map(code).collect();
                let mut spellings = vec![String::new(); known.len()];
                known.into_iter().for_each(|(text, code)| spellings[code as usize] = text.into_owned());
                Self { codes: Codes::Mentions(codes), spelling: Spelling::Open(spellings), is_nullable: false }
            }
            Read::Mention { code, .. } => Self::fixed(feature, Codes::Mentions(prepared.sites().map(code).collect())),
            Read::Pair(read) => {
                // This computes the feature's view now, while documents are still handled in parallel.
                prepared.sites().take(1).for_each(|site| read(prepared, site.index, &[], &mut Vec::new()));
                Self::fixed(feature, Codes::Pairs(read))
            }
            Read::Entity(_) => return None,
        })
    }

    /// An entity feature, whose codes for each anaphor's candidates were noted while the entities grew.
    pub(super) fn listed(feature: FeatureId, codes: Ragged<u32>) -> Self {
        Self::fixed(feature, Codes::Listed(codes))
    }

    fn fixed(feature: FeatureId, codes: Codes) -> Self {
        let is_nullable = feature.optional && feature.values.names().is_none();
        Self { codes, spelling: Spelling::Fixed(feature.values), is_nullable }
    }

    /// Each mention's code; none if the input is about pairs.
    #[inline]
    pub fn of_mentions(&self) -> &[u32] {
        if let Codes::Mentions(codes) = &self.codes { codes } else { &[] }
    }

    /// Appends the code of an anaphor with each of its candidates, which come nearest first.
    #[inline]
    pub fn of_pairs(&self, prepared: &Prepared, anaphor: usize, antecedents: &[u32], codes: &mut Vec<u32>) {
        match &self.codes {
            Codes::Pairs(read) => read(prepared, anaphor, antecedents, codes),
            Codes::Rows(rows) => rows.of_pairs(anaphor, antecedents, codes),
            Codes::Listed(listed) => codes.extend_from_slice(&listed[anaphor]),
            Codes::Mentions(_) | Codes::Null => codes.resize(codes.len() + antecedents.len(), NONE),
        }
    }

    #[inline]
    pub fn cell(&self, code: u32) -> Cell<'_> {
        match &self.spelling {
            Spelling::Fixed(values) => values.cell(code),
            Spelling::Open(spellings) => Cell::Text(&spellings[code as usize]),
            Spelling::Extra(column) => column.cell(code),
            Spelling::Null => Cell::Null,
        }
    }

    /// How many codes, from 0, stand for text. [`NONE`] may, too.
    pub fn text_codes(&self) -> usize {
        match &self.spelling {
            Spelling::Fixed(Values::Flag) => 2,
            Spelling::Fixed(values) => values.names().map_or(0, <[_]>::len),
            Spelling::Open(spellings) => spellings.len(),
            Spelling::Extra(column) => column.code_count(),
            Spelling::Null => 0,
        }
    }
}
