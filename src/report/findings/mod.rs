//! The few things that a reader should know first, in plain sentences.

mod corpus;
mod systems;

use corpus::{chains, duplicates, no_duplicates, overlap, overlap_by_genre};
use serde::Serialize;
use systems::{genre_spread, he_against_she, lead, minimum_span, score, seen_links, type_spread, unseen_recall};

use super::Report;
use super::systems::System;
use crate::wording::shortened;

const MOST_FINDINGS: usize = 6;
pub(super) const SIGNIFICANT: f64 = 0.05;
/// A share of fewer mentions or links than this is too unsteady for a headline.
const FEWEST_CASES: u64 = 20;
/// A gap in recall from which a finding is shown as a warning.
const WIDE_GAP: f64 = 0.1;

#[derive(Serialize)]
pub(super) struct Finding {
    /// The id of the page's section that has the details.
    pub section: &'static str,
    pub topic: &'static str,
    pub figure: String,
    pub text: String,
    /// Whether it is a reason to doubt the scores.
    pub warning: bool,
}

pub(super) fn of(report: &Report) -> Vec<Finding> {
    let mut ranking: Vec<_> = report.systems.iter().collect();
    ranking.sort_by(|a, b| conll(b).total_cmp(&conll(a)));
    let best = ranking.first().copied();
    let findings = [
        duplicates(report),
        overlap(report),
        best.map(|best| {
            ranking.get(1).and_then(|second| lead(report, best, second)).unwrap_or_else(|| score(report, best))
        }),
        best.and_then(|best| unseen_recall(report, best)),
        best.and_then(seen_links),
        best.and_then(he_against_she),
        best.and_then(genre_spread),
        best.and_then(|best| minimum_span(report, best)),
        best.and_then(type_spread),
        overlap_by_genre(report),
        no_duplicates(report),
        report.train.is_none().then(|| chains(report)),
    ];
    findings.into_iter().flatten().take(MOST_FINDINGS).collect()
}

fn conll(system: &System) -> f64 {
    system.scores.total.conll.f1
}

fn name(text: &str) -> String {
    shortened(text, 160)
}

/// A difference of fractions as `+1.2 points`.
fn gap(difference: f64) -> String {
    format!("{:+.1} points", difference * 100.0).replace('-', "−")
}

/// The names and values of the lowest and the highest, if there are several.
fn extremes<'a>(values: impl Iterator<Item = (&'a str, f64)>) -> Option<[(String, f64); 2]> {
    let mut values: Vec<_> = values.collect();
    values.sort_by(|a, b| a.1.total_cmp(&b.1));
    match values[..] {
        [low, .., high] => Some([low, high].map(|(genre, value)| (name(genre), value))),
        _ => None,
    }
}
