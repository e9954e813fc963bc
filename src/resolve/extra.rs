//! Values of the catalogue's features as binary features: the thesis's "+all", "+EPM" and "+JIM".

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use serde::{Deserialize, Serialize};

use super::Prepared;
use crate::features::{Distance, Flag, Group, PairColumn, Pairs, Properties, Property};
use crate::mining::{FeatureValue, Patterns};
use crate::{Error, Place, Result};

/// A value that fewer training mentions have could only be memorised.
const MIN_MENTIONS: usize = 10;
/// The bins of a distance when all features are taken. Mined values bring their own.
const DISTANCE_BINS: [&str; 10] = ["0", "1", "2", "3", "4", "[5,8)", "[8,16)", "[16,32)", "[32,64)", "[64,inf)"];
/// Distances from here on are not told apart.
const FAR: usize = 1024;

/// Feature-values, each known by its position. The default is none.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(try_from = "Vec<String>", into = "Vec<String>")]
pub(crate) struct ExtraFeatures {
    names: Vec<String>,
    anaphor: ByProperty,
    antecedent: ByProperty,
    flags: Vec<(Flag, bool, u32)>,
    /// By distance, the feature-values that hold.
    distances: BTreeMap<Distance, Vec<Vec<u32>>>,
}

type ByProperty = BTreeMap<Property, Vec<(FeatureValue, u32)>>;

impl ExtraFeatures {
    /// Every value of these columns that is not rare in the training data.
    pub fn all(columns: &[PairColumn], train: &[Prepared]) -> Result<Self> {
        let wanted = |property| {
            columns.contains(&PairColumn::Anaphor(property)) || columns.contains(&PairColumn::Antecedent(property))
        };
        let mut counts = BTreeMap::<(Property, String), usize>::new();
        for prepared in train {
            let properties = Properties::new(&prepared.document, &prepared.mentions, wanted);
            for &property in Property::ALL {
                let mut by_code = BTreeMap::<u32, usize>::new();
                properties
                    .codes(property)
                    .into_iter()
                    .flatten()
                    .for_each(|&code| *by_code.entry(code).or_default() += 1);
                for (code, count) in by_code {
                    *counts.entry((property, properties.value(property, code).to_owned())).or_default() += count;
                }
            }
        }
        let values = |column: PairColumn| match column {
            PairColumn::Anaphor(property) | PairColumn::Antecedent(property) => {
                let common = counts.iter().filter(|((of, _), count)| *of == property && **count >= MIN_MENTIONS);
                common.map(|((_, value), _)| value.as_str()).collect()
            }
            PairColumn::Flag(_) => vec!["true"],
            PairColumn::Distance(_) => DISTANCE_BINS.to_vec(),
        };
        let names =
            columns.iter().flat_map(|&column| values(column).into_iter().map(move |value| format!("{column}={value}")));
        Self::try_from(names.collect::<Vec<_>>()).map_err(Error::Usage)
    }

    /// The values that occur in mined patterns, as far as their columns are among `columns`.
    pub fn mined(patterns: &Patterns, columns: &[PairColumn]) -> Result<Self, String> {
        let (mut names, mut foreign) = (Vec::new(), BTreeSet::new());
        for value in patterns.feature_values() {
            match column_named(value.column()) {
                Some(column) if columns.contains(&column) => names.push(value.as_str().to_owned()),
                Some(_) => {}
                None => drop(foreign.insert(value.column())),
            }
        }
        let foreign = foreign.into_iter().collect::<Vec<_>>().join(", ");
        match (foreign.is_empty(), names.is_empty()) {
            (false, true) => {
                return Err(format!("these patterns are not from a pair table: their columns are {foreign}"));
            }
            (false, false) => {
                log::warn!("the patterns' values of {foreign} are left out: no resolver has such a feature")
            }
            (true, true) => log::warn!("the patterns add no feature"),
            (true, false) => {}
        }
        Self::try_from(names)
    }

    /// What `--features` and `--patterns` ask for. With both, the list narrows the patterns.
    pub(super) fn chosen(list: &[String], patterns: Option<&Path>, train: &[Prepared]) -> Result<Self> {
        // The thesis's "all" has no word forms.
        let list: Vec<_> = list.iter().map(|item| if item == "all" { "default" } else { item }).collect();
        let columns = PairColumn::select(if list.is_empty() { &["all"] } else { &list[..] })?;
        match patterns {
            Some(path) => {
                Self::mined(&Patterns::load(path)?, &columns).map_err(|fault| Error::input(Place::file(path), fault))
            }
            None if list.is_empty() => Ok(Self::default()),
            None => Self::all(&columns, train),
        }
    }

    /// `column=value`, by position.
    pub fn names(&self) -> &[String] {
        &self.names
    }

    pub fn len(&self) -> usize {
        self.names.len()
    }

    pub fn reader<'a>(&'a self, prepared: &Prepared) -> ExtraReader<'a> {
        let (document, mentions) = (&prepared.document, &prepared.mentions);
        let wanted = |property| self.anaphor.contains_key(&property) || self.antecedent.contains_key(&property);
        let properties = (self.len() > 0).then(|| Properties::new(document, mentions, wanted));
        let holding =
            |values| properties.as_ref().map_or_else(Vec::new, |known| holding(values, known, mentions.len()));
        let compares = !self.flags.is_empty() || !self.distances.is_empty();
        ExtraReader {
            features: self,
            as_anaphor: holding(&self.anaphor),
            as_antecedent: holding(&self.antecedent),
            pairs: compares.then(|| Pairs::new(document, mentions)),
        }
    }
}

fn column_named(name: &str) -> Option<PairColumn> {
    PairColumn::all().find(|column| column.to_string() == name)
}

/// By mention, the feature-values that it has.
fn holding(values: &ByProperty, properties: &Properties, mentions: usize) -> Vec<Vec<u32>> {
    let mut holding = vec![Vec::new(); mentions];
    for (&property, values) in values {
        let mut by_code = BTreeMap::new();
        for (held, &code) in holding.iter_mut().zip(properties.codes(property).unwrap_or_default()) {
            let matching = || values.iter().filter(|(value, _)| value.matches(properties.value(property, code)));
            held.extend_from_slice(
                by_code.entry(code).or_insert_with(|| matching().map(|(_, id)| *id).collect::<Vec<_>>()),
            );
        }
    }
    holding
}

impl TryFrom<Vec<String>> for ExtraFeatures {
    type Error = String;

    fn try_from(names: Vec<String>) -> Result<Self, String> {
        let mut features = Self::default();
        for (id, name) in (0..).zip(&names) {
            let value = FeatureValue::try_from(name.clone())?;
            let column =
                column_named(value.column()).ok_or_else(|| format!("there is no feature `{}`", value.column()))?;
            if column.feature().group == Group::Gold {
                return Err(format!("`{column}` comes from the gold annotation, which no resolver reads"));
            }
            match column {
                PairColumn::Anaphor(property) => features.anaphor.entry(property).or_default().push((value, id)),
                PairColumn::Antecedent(property) => features.antecedent.entry(property).or_default().push((value, id)),
                PairColumn::Flag(flag) => features.flags.push((flag, value.matches("true"), id)),
                PairColumn::Distance(distance) => {
                    let table = features.distances.entry(distance).or_insert_with(|| vec![Vec::new(); FAR + 1]);
                    let matching = table.iter_mut().enumerate().filter(|(steps, _)| value.matches(&steps.to_string()));
                    matching.for_each(|(_, ids)| ids.push(id));
                }
            }
        }
        Ok(Self { names, ..features })
    }
}

impl From<ExtraFeatures> for Vec<String> {
    fn from(features: ExtraFeatures) -> Self {
        features.names
    }
}

/// Finds the feature-values that hold in one document. Each method calls back with their positions.
pub(crate) struct ExtraReader<'a> {
    features: &'a ExtraFeatures,
    /// Empty if there are no features at all.
    as_anaphor: Vec<Vec<u32>>,
    as_antecedent: Vec<Vec<u32>>,
    pairs: Option<Pairs>,
}

impl ExtraReader<'_> {
    pub fn of_anaphor(&self, mention: usize, holds: impl FnMut(u32)) {
        self.as_anaphor.get(mention).into_iter().flatten().copied().for_each(holds);
    }

    pub fn of_antecedent(&self, mention: usize, holds: impl FnMut(u32)) {
        self.as_antecedent.get(mention).into_iter().flatten().copied().for_each(holds);
    }

    /// Only those that compare the two mentions.
    pub fn of_pair(&self, anaphor: usize, antecedent: usize, mut holds: impl FnMut(u32)) {
        let Some(pairs) = &self.pairs else { return };
        let flags = pairs.flags(anaphor, antecedent);
        for &(flag, value, id) in &self.features.flags {
            if flags.has(flag) == value && !pairs.lacks(flag) {
                holds(id);
            }
        }
        for (&distance, table) in &self.features.distances {
            let steps = pairs.distance(distance, anaphor, antecedent) as usize;
            table[steps.min(FAR)].iter().copied().for_each(&mut holds);
        }
    }

    /// Those of both mentions and of the pair.
    pub fn for_each(&self, anaphor: usize, antecedent: usize, mut holds: impl FnMut(u32)) {
        self.of_anaphor(anaphor, &mut holds);
        self.of_antecedent(antecedent, &mut holds);
        self.of_pair(anaphor, antecedent, holds);
    }
}
