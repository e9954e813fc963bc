//! What was mined, in short: a few patterns that cover different cases, and how common each item is.

pub(super) mod choose;
pub(super) mod evidence;
mod retest;
pub(super) mod row;
mod sample;
mod text;

use std::collections::BTreeMap;

use rustc_hash::FxHashMap;
use serde::Serialize;

use self::row::{Example, SummaryRow};
use super::dataset::Dataset;
use super::item::FeatureValue;
use super::patterns::{Group, Patterns};
use super::settings::Settings;
use crate::Result;

/// What `corefkit patterns` shows. [`Patterns::summary`] makes it.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Summary {
    /// The column whose values the groups are.
    pub by: Option<String>,
    /// False for a file of version 1, whose rows are chosen by their counts alone and have no documents or examples.
    pub complete: bool,
    /// The runs.
    pub groups: Vec<GroupSummary>,
}

/// The summary of one run.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct GroupSummary {
    /// The value of the column `by`.
    pub group: Option<String>,
    /// The number of rows that were mined.
    pub rows: usize,
    /// The number of patterns that were kept.
    pub patterns: usize,
    /// For each feature value, the share of all those patterns that have it.
    pub shares: BTreeMap<FeatureValue, f64>,
    /// At most 25 patterns, the most telling first.
    pub summary: Vec<SummaryRow>,
}

impl Summary {
    /// `read` puts a pattern's items into words.
    pub(crate) fn new(patterns: &Patterns, read: impl Fn(&[FeatureValue]) -> String) -> Self {
        let stored: FxHashMap<_, _> = patterns.summaries.iter().map(|stored| (&stored.group, &stored.rows)).collect();
        let summarise = |group: &Group| {
            // A file of version 1 has no summaries.
            let strongest = || group.patterns.iter().take(row::MOST_ROWS).map(SummaryRow::from).collect();
            let mut summary = stored.get(&group.group).map_or_else(strongest, |rows| rows.to_vec());
            summary.iter_mut().for_each(|row| row.reading = read(&row.items));
            let (rows, patterns) = (group.rows, group.patterns.len());
            GroupSummary { group: group.group.clone(), rows, patterns, shares: shares(group), summary }
        };
        let groups = patterns.groups.iter().map(summarise).collect();
        Self { by: patterns.settings.by.clone(), complete: !stored.is_empty(), groups }
    }

    /// The rows of all groups.
    pub(crate) fn rows(&mut self) -> impl Iterator<Item = &mut SummaryRow> {
        self.groups.iter_mut().flat_map(|group| &mut group.summary)
    }

    /// Measures the rows on `dataset`, and returns the examples that each of [`Self::rows`] has there.
    pub(crate) fn test(&mut self, settings: &Settings, dataset: &Dataset) -> Result<Vec<Vec<Example>>> {
        let mut examples = Vec::new();
        for group in &mut self.groups {
            examples.extend(retest::measure(&mut group.summary, group.group.as_deref(), settings, dataset)?);
        }
        Ok(examples)
    }
}

impl Group {
    /// The share of the patterns that have at least one of `items`; 0 if there are no patterns.
    pub fn share_with_any(&self, items: &[FeatureValue]) -> f64 {
        let having = self.patterns.iter().filter(|pattern| pattern.items.iter().any(|item| items.contains(item)));
        having.count() as f64 / self.patterns.len().max(1) as f64
    }
}

fn shares(group: &Group) -> BTreeMap<FeatureValue, f64> {
    let mut counts = FxHashMap::<_, u32>::default();
    group.patterns.iter().flat_map(|pattern| &pattern.items).for_each(|item| *counts.entry(item).or_default() += 1);
    counts.into_iter().map(|(item, count)| (item.clone(), f64::from(count) / group.patterns.len() as f64)).collect()
}
