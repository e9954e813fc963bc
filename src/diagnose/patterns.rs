//! EPM over right against wrong links.

use serde::Serialize;

use super::Side;
use super::examine::{Examined, Link, Links};
use crate::Result;
use crate::features::{Column, Group, Values};
use crate::mining::{self, Dataset, FeatureValue};

const LABEL: &str = "outcome";
/// A pattern has at least so many links, and at least so large a share of its outcome's.
const LEAST: (u32, u32) = (5, 100);
const MOST_SHOWN: usize = 20;
const BINS: usize = 5;

/// What some links have in common that fare alike.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Pattern {
    /// Each `column=value`.
    pub items: Vec<FeatureValue>,
    /// The same in plain words.
    pub reading: String,
    /// `missed` or `wrong`; between two responses, `first` or `second` for the one that finds them.
    pub outcome: &'static str,
    /// How many links have all the items.
    pub cover: u32,
    /// How many of those have the outcome.
    pub support: u32,
    /// Support over cover.
    pub probability: f64,
    /// The probability over the outcome's share of all links.
    pub lift: f64,
    /// Some of them: the document, the antecedent and the anaphor.
    pub examples: Vec<[String; 3]>,
}

pub(super) fn of_errors(documents: &[Examined], columns: &[(Column, bool)]) -> Result<Vec<Pattern>> {
    let mut patterns = Vec::new();
    for (side, outcome) in Side::BOTH.into_iter().zip(["missed", "wrong"]) {
        let links = documents.iter().flat_map(|document| document.links.iter().map(move |link| (document, link)));
        patterns.extend(mine(&Vec::from_iter(links.filter(|(_, link)| link.side == side)), (false, outcome), columns)?);
    }
    Ok(ranked(patterns))
}

/// `contested` is by document.
pub(super) fn of_differences(
    documents: &[Examined],
    contested: &[Links],
    columns: &[(Column, bool)],
) -> Result<Vec<Pattern>> {
    let links =
        documents.iter().zip(contested).flat_map(|(document, links)| links.iter().map(move |link| (document, link)));
    let links = Vec::from_iter(links);
    Ok(ranked([mine(&links, (true, "first"), columns)?, mine(&links, (false, "second"), columns)?].concat()))
}

/// Each summary keeps its own order, in which a pattern counts for what it adds to those before it.
fn ranked(mut patterns: Vec<(f64, Pattern)>) -> Vec<Pattern> {
    patterns.sort_by(|a, b| b.0.total_cmp(&a.0));
    patterns.into_iter().take(MOST_SHOWN).map(|(_, pattern)| pattern).collect()
}

/// The patterns of the links for which `is_right` is as wanted, each with how many more it has than chance would give.
fn mine(
    links: &[(&Examined, &Link)],
    (wanted, outcome): (bool, &'static str),
    columns: &[(Column, bool)],
) -> Result<Vec<(f64, Pattern)>> {
    let count = links.iter().filter(|(_, link)| link.is_right == wanted).count();
    if count < LEAST.0 as usize || count == links.len() {
        return Ok(Vec::new());
    }
    let labels = links.iter().map(|(_, link)| Some(if link.is_right == wanted { outcome } else { "other" }));
    let mut table = vec![mining::Column::from_cells(LABEL, labels)];
    for (at, (column, _)) in columns.iter().enumerate() {
        if !matches!(column.feature.group, Group::Gold | Group::Source)
            && !matches!(column.feature.values, Values::Words)
        {
            table.push(mining::Column::from_cells(
                &column.to_string(),
                links.iter().map(|(_, link)| Some(&link.cells[at])),
            ));
        }
    }
    let mut settings = mining::Settings::new(LABEL);
    (settings.target, settings.bins) = (Some(outcome.into()), Some(BINS));
    settings.min_count = Some(LEAST.0.max(count as u32 / LEAST.1));
    let summary = mining::search(&Dataset::new(table)?, &settings)?.summary_of_pairs();
    let (base, mut bound) = (count as f64 / links.len() as f64, f64::INFINITY);
    let pattern = |row: mining::SummaryRow| {
        let example = |example: &mining::Example| {
            let (document, Link { ends: [anaphor, antecedent], .. }) = links[example.row as usize];
            [document.name.clone(), antecedent.text.clone(), anaphor.text.clone()]
        };
        bound = bound.min(f64::from(row.support) * (row.probability - base));
        let (examples, lift) = (row.examples.iter().map(example).collect(), row.probability / base);
        let mining::SummaryRow { items, reading, cover, support, probability, .. } = row;
        (bound, Pattern { items, reading, outcome, cover, support, probability, lift, examples })
    };
    Ok(summary.groups.into_iter().flat_map(|group| group.summary).map(pattern).collect())
}
