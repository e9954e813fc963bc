//! Features as columns of the pair table, and the lists that choose among them.

use std::fmt;

use super::feature::Group;
use super::registry::FeatureId;
use super::unit::Unit;
use crate::{Error, Result};

/// What a column of the pair table describes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum Side {
    Anaphor,
    Antecedent,
    Pair,
}

impl Side {
    /// The sides that something of this unit has columns for.
    pub fn of(unit: Unit) -> &'static [Self] {
        if unit == Unit::Mention { &[Self::Anaphor, Self::Antecedent] } else { &[Self::Pair] }
    }

    pub fn prefix(self) -> &'static str {
        ["ana_", "ant_", ""][self as usize]
    }

    /// The side of a mention that a column's name starts with, and the rest of the name.
    pub fn split(name: &str) -> Option<(Self, &str)> {
        Self::of(Unit::Mention).iter().find_map(|&side| Some((side, name.strip_prefix(side.prefix())?)))
    }
}

/// A column of the pair table. It prints as its name.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Column {
    pub side: Side,
    pub feature: FeatureId,
}

impl Column {
    /// The columns of a feature: two for a mention's, else one.
    pub fn of(feature: FeatureId) -> impl Iterator<Item = Self> + Clone {
        Side::of(feature.unit()).iter().map(move |&side| Self { side, feature })
    }

    /// The columns that identify a row, and the label.
    pub fn keys() -> Vec<Self> {
        let keys = FeatureId::list("document genre anaphor antecedent coreferent numbering");
        keys.into_iter().filter_map(|key| Self::of(key).next()).collect()
    }

    /// The columns of all features, in the table's order.
    pub fn all() -> Vec<Self> {
        Self::in_order(FeatureId::all().flat_map(Self::of))
    }

    /// The columns that are written unless others are asked for.
    pub fn defaults() -> Vec<Self> {
        Self::in_order(FeatureId::all().filter(|feature| feature.is_default()).flat_map(Self::of))
    }

    /// Each once, by side and then by group.
    pub fn in_order(columns: impl IntoIterator<Item = Self>) -> Vec<Self> {
        let mut columns: Vec<_> = columns.into_iter().collect();
        columns.sort_by_key(|column| (column.side, column.feature));
        columns.dedup();
        columns
    }

    /// The column of this name, which may end in `@revision`.
    pub fn named(name: &str) -> Option<Self> {
        let of_mention = || {
            let (side, name) = Side::split(name)?;
            let feature = FeatureId::named(name).filter(|id| id.unit() == Unit::Mention && id.group != Group::Keys)?;
            Some(Self { side, feature })
        };
        let whole = |feature: FeatureId| match (feature.group, feature.unit()) {
            (Group::Keys, _) => Self::keys().into_iter().find(|key| key.feature == feature),
            (_, Unit::Mention) => None,
            _ => Some(Self { side: Side::Pair, feature }),
        };
        FeatureId::named(name).and_then(whole).or_else(of_mention)
    }

    /// The columns that a list of features, columns, groups, `default` and `all` names, in the table's order.
    /// An item that starts with `-` takes its columns away again, from the default ones if it comes first.
    pub fn select(list: &[impl AsRef<str>]) -> Result<Vec<Self>> {
        let starts_with_default = list.first().is_none_or(|first| first.as_ref().starts_with('-'));
        Self::adjust(if starts_with_default { Self::defaults() } else { Vec::new() }, list)
    }

    /// Some columns, with those that such a list adds and without those that it takes away.
    pub fn adjust(mut chosen: Vec<Self>, list: &[impl AsRef<str>]) -> Result<Vec<Self>> {
        for item in list.iter().map(|item| item.as_ref().trim()) {
            let name = item.strip_prefix('-').unwrap_or(item);
            let named = Self::answering_to(name);
            if named.is_empty() {
                return Err(unknown_feature(name));
            }
            chosen.retain(|column| !named.contains(column));
            if name == item {
                chosen.extend(named);
            }
        }
        Ok(Self::in_order(chosen))
    }

    fn answering_to(name: &str) -> Vec<Self> {
        let of_groups = |is_wanted: &dyn Fn(Group) -> bool| {
            FeatureId::all().filter(|feature| is_wanted(feature.group)).flat_map(Self::of).collect()
        };
        let mut columns: Vec<Self> = match (name, Group::from_name(name)) {
            ("default", _) => Self::defaults(),
            // What leaks the label has to be named, and so has what describes nothing or needs a resolver.
            ("all", _) => of_groups(&|group| !matches!(group, Group::Gold | Group::Source | Group::Entities)),
            (_, Some(group)) => of_groups(&|other| other == group),
            _ => FeatureId::named(name).into_iter().flat_map(Self::of).chain(Self::named(name)).collect(),
        };
        columns.retain(|column| column.feature.group != Group::Keys);
        columns
    }
}

fn unknown_feature(name: &str) -> Error {
    let names: Vec<_> = FeatureId::all().map(|feature| feature.name).collect();
    let bare = Side::split(name).map_or(name, |(_, bare)| bare);
    let close = similar::get_close_matches(bare, &names, 3, 0.6);
    let advice = if close.is_empty() { String::new() } else { format!("; did you mean `{}`?", close.join("`, `")) };
    let groups: Vec<_> = Group::ALL.iter().filter(|&&group| group != Group::Keys).map(|group| group.name()).collect();
    Error::Usage(format!(
        "there is no feature `{name}`{advice}\n  groups: default, all, {}\n  `corefkit schema reference` lists the features",
        groups.join(", ")
    ))
}

impl fmt::Display for Column {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let prefix = if self.feature.group == Group::Keys { "" } else { self.side.prefix() };
        write!(f, "{prefix}{}", self.feature)
    }
}
