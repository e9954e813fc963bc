//! The feature columns of the pair table, and the lists that choose among them.

use std::fmt;

use super::{Distance, Feature, Flag, Group, Property};
use crate::{Error, Result};

/// A feature column of the pair table. It prints as its name.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum PairColumn {
    Anaphor(Property),
    Antecedent(Property),
    Flag(Flag),
    Distance(Distance),
}

impl PairColumn {
    /// Every column, in the table's order.
    pub fn all() -> impl Iterator<Item = Self> {
        let properties = || Property::ALL.iter().copied();
        (properties().map(Self::Anaphor))
            .chain(properties().map(Self::Antecedent))
            .chain(Flag::ALL.iter().copied().map(Self::Flag))
            .chain(Distance::ALL.iter().copied().map(Self::Distance))
    }

    /// The columns that are written unless others are asked for.
    pub fn defaults() -> impl Iterator<Item = Self> {
        Self::all().filter(|column| column.feature().group.is_default())
    }

    pub fn feature(self) -> &'static Feature {
        match self {
            Self::Anaphor(property) | Self::Antecedent(property) => property.feature(),
            Self::Flag(flag) => flag.feature(),
            Self::Distance(distance) => distance.feature(),
        }
    }

    /// The columns that a list of features, columns, groups, `default` and `all` names, in the table's order.
    /// An item that starts with `-` takes its columns away again, from the default ones if it comes first.
    pub fn select(list: &[impl AsRef<str>]) -> Result<Vec<Self>> {
        let mut chosen: Vec<_> = Vec::new();
        if list.first().is_none_or(|first| first.as_ref().starts_with('-')) {
            chosen.extend(Self::defaults());
        }
        for item in list.iter().map(|item| item.as_ref().trim()) {
            let name = item.strip_prefix('-').unwrap_or(item);
            let named: Vec<_> = Self::all().filter(|column| column.answers_to(name)).collect();
            if named.is_empty() {
                return Err(unknown_feature(name));
            }
            chosen.retain(|column| !named.contains(column));
            if name == item {
                chosen.extend(named);
            }
        }
        chosen.sort();
        Ok(chosen)
    }

    fn answers_to(self, name: &str) -> bool {
        let Feature { name: own, group, .. } = *self.feature();
        match name {
            "default" => group.is_default(),
            // What leaks the label has to be named.
            "all" => group != Group::Gold,
            _ => name == own || name == group.name() || name == self.to_string(),
        }
    }
}

fn unknown_feature(name: &str) -> Error {
    let mut features: Vec<_> = Property::ALL.iter().map(|property| property.feature().name).collect();
    features.extend(PairColumn::all().skip(2 * Property::ALL.len()).map(|column| column.feature().name));
    Error::Usage(format!(
        "there is no feature `{name}`\n  groups: default, all, {}\n  features: {}",
        Group::NAMES.join(", "),
        features.join(", ")
    ))
}

impl fmt::Display for PairColumn {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let prefix = match self {
            Self::Anaphor(_) => "ana_",
            Self::Antecedent(_) => "ant_",
            Self::Flag(_) | Self::Distance(_) => "",
        };
        write!(f, "{prefix}{}", self.feature().name)
    }
}
