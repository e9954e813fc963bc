//! The features that a user adds to a recipe, each value a binary feature: the thesis's "+all", "+EPM" and "+JIM",
//! and the user's own columns.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use crate::features::{Cell, Column, Extra, ExtraKind, Group, Input, Items, Prepared, Reader, Side, Unit, Values};
use crate::mining::Patterns;
use crate::{Error, Place, Result};

/// A value that fewer training mentions have could only be memorised.
const MIN_MENTIONS: usize = 10;
/// The bins of a count when all its values are taken. Mined values bring their own.
const COUNT_BINS: [&str; 10] = ["0", "1", "2", "3", "4", "[5,8)", "[8,16)", "[16,32)", "[32,64)", "[64,inf)"];
/// The most items of one of the user's columns. With "unknown", they fill the values that a boosted tree can tell apart.
pub(crate) const MOST_VALUES: usize = 63;
/// A user's numbers are cut into so many equal shares, of the coreferent rows and of the others.
const QUANTILES: usize = 12;

/// What a training's settings add to its recipe.
#[derive(Clone, Debug, Default)]
pub(crate) struct Added {
    /// What `--features` and `--patterns` ask for.
    pub chosen: Items,
    /// The values of the user's columns. A number's items are that it is at least this or that much.
    pub own: Items,
}

impl Added {
    /// With a list and patterns, the list narrows the patterns.
    pub fn new(list: &[String], patterns: Option<&Path>, extra: &Extra, train: &[Prepared]) -> Result<Self> {
        // The thesis's "all" has neither word forms nor the resolvers' own features.
        let list: Vec<_> = list.iter().map(|item| if item == "all" { "default" } else { item }).collect();
        let columns = (!list.is_empty()).then(|| Column::select(&list)).transpose()?;
        let chosen = match (patterns, &columns) {
            (Some(path), _) => mined(&Patterns::load(path)?, columns.as_deref(), extra)
                .map_err(|fault| Error::input(Place::file(path), fault))?,
            (None, Some(columns)) => every_value(columns, train)?,
            (None, None) => Items::default(),
        };
        Ok(Self { chosen, own: own_values(extra, train)? })
    }

    pub fn all(&self) -> Items {
        self.chosen.and(&self.own)
    }
}

/// Every value of these columns that is not rare in the training data.
fn every_value(columns: &[Column], train: &[Prepared]) -> Result<Items> {
    let mut items = Items::default();
    for &column in columns {
        let values = match (column.feature.unit(), column.feature.values) {
            _ if column.feature.group == Group::Gold => {
                return Err(Error::Usage(format!(
                    "`{column}` comes from the gold annotation, which no resolver reads"
                )));
            }
            (Unit::Entity, _) => {
                return Err(Error::Usage(format!("`{column}` describes entities, so it cannot be added")));
            }
            (_, Values::Count) => COUNT_BINS.map(String::from).into(),
            (Unit::Mention, _) => common_values(&Input::Feature(column.feature), train),
            (_, values) => values.names().unwrap_or(&["true"]).iter().map(|&name| name.into()).collect(),
        };
        values.iter().for_each(|value| items.push(column.into(), value));
    }
    Ok(items)
}

fn common_values(input: &Input, train: &[Prepared]) -> Vec<String> {
    let mut counts = BTreeMap::<String, usize>::new();
    for reader in train.iter().map(|prepared| Reader::new(input, prepared)) {
        let mut by_code = BTreeMap::<u32, usize>::new();
        reader.of_mentions().iter().for_each(|&code| *by_code.entry(code).or_default() += 1);
        for (code, count) in by_code {
            if let Cell::Text(value) = reader.cell(code) {
                *counts.entry(value.into()).or_default() += count;
            }
        }
    }
    counts.into_iter().filter(|(_, count)| *count >= MIN_MENTIONS).map(|(value, _)| value).collect()
}

/// The values that occur in mined patterns, as far as their columns are among those `wanted`.
fn mined(patterns: &Patterns, wanted: Option<&[Column]>, extra: &Extra) -> Result<Items, String> {
    let (mut items, mut foreign) = (Items::default(), BTreeSet::new());
    for item in patterns.feature_values() {
        // The pair table's key is a feature under another name.
        let column = if item.column() == "genre" { "ana_document_genre" } else { item.column() };
        match Input::named(column, extra) {
            Some((side, Input::Feature(feature))) if feature.is_for_models() && feature.unit() != Unit::Entity => {
                if wanted.is_none_or(|wanted| wanted.contains(&Column { side, feature })) {
                    items.push((side, Input::Feature(feature)), item.value());
                }
            }
            Some(column @ (_, Input::Extra(..))) => items.push(column, item.value()),
            _ => drop(foreign.insert(item.column())),
        }
    }
    let foreign = foreign.into_iter().collect::<Vec<_>>().join(", ");
    if !foreign.is_empty() && (wanted.is_none() || items.len() == 0) {
        return Err(format!(
            "the patterns have columns that no resolver reads and no --extra table has: {foreign}; mine a pair table \
             without them, or choose among the others with --features"
        ));
    }
    if items.len() == 0 && wanted.is_none() {
        return Err("there are no patterns in it".into());
    }
    if items.len() == 0 {
        log::warn!("the patterns have no value of the chosen --features, so none is added");
    }
    Ok(items)
}

fn own_values(extra: &Extra, train: &[Prepared]) -> Result<Items> {
    let mut items = Items::default();
    for (place, column) in extra.columns().enumerate() {
        // Those of the rows that are not coreferent, and of those that are.
        let mut cells = [Vec::new(), Vec::new()];
        for prepared in train {
            for (a, b, code) in prepared.extra_columns[place].cells() {
                cells[usize::from(prepared.coreferent(a, b))].push(column.cell(code));
            }
        }
        let values = match column.kind {
            ExtraKind::Integer | ExtraKind::Number => thresholds(&cells),
            ExtraKind::Flag | ExtraKind::Category => commonest(&column.name, &cells),
        };
        if values.is_empty() {
            return Err(Error::Data(format!("the extra column `{}` has no value in the training data", column.name)));
        }
        for &side in Side::of(column.unit) {
            values.iter().for_each(|value| items.push((side, column.into()), value));
        }
    }
    Ok(items)
}

/// Coreferent pairs are so few that quantiles of all rows would lump them together.
fn thresholds(cells: &[Vec<Cell>; 2]) -> Vec<String> {
    let mut edges = Vec::new();
    for cells in cells {
        let mut numbers: Vec<f64> = cells.iter().filter_map(|cell| cell.number()).collect();
        numbers.sort_unstable_by(f64::total_cmp);
        let quantiles = (0..=QUANTILES).map(|step| step * numbers.len().saturating_sub(1) / QUANTILES);
        let quantiles: Vec<f64> = quantiles.filter_map(|place| numbers.get(place).copied()).collect();
        numbers.dedup();
        edges.extend(if numbers.len() <= 2 * QUANTILES { numbers } else { quantiles });
    }
    edges.sort_unstable_by(f64::total_cmp);
    edges.dedup();
    // The first item says only that the value is known.
    edges.iter_mut().take(1).for_each(|least| *least = f64::NEG_INFINITY);
    edges.iter().map(|edge| format!("[{edge},inf)")).collect()
}

fn commonest(column: &str, cells: &[Vec<Cell>; 2]) -> Vec<String> {
    let mut counts = BTreeMap::<&str, usize>::new();
    for cell in cells.iter().flatten() {
        if let Cell::Text(value) = cell {
            *counts.entry(value).or_default() += 1;
        }
    }
    let mut counts: Vec<_> = counts.into_iter().collect();
    counts.sort_by_key(|&(_, count)| std::cmp::Reverse(count));
    if counts.len() > MOST_VALUES {
        log::warn!(
            "`{column}` has {} values: the {MOST_VALUES} commonest are used, and the others are unknown",
            counts.len()
        );
    }
    counts.into_iter().take(MOST_VALUES).map(|(value, _)| value.into()).collect()
}
