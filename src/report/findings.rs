//! The few things that a reader should know first, in plain sentences.

use serde::Serialize;

use super::Report;
use super::systems::System;
use super::wording::{count, counted, percent, points, share, shortened};
use crate::overlap::Unit;
use crate::score::{FEWEST_DOCUMENTS, Matching, Metric, Verdict};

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
        Some(overlap(report)),
        best.map(|best| {
            ranking.get(1).and_then(|second| lead(report, best, second)).unwrap_or_else(|| score(report, best))
        }),
        best.and_then(unseen_recall),
        best.and_then(seen_links),
        best.and_then(genre_spread),
        best.and_then(|best| minimum_span(report, best)),
        overlap_by_genre(report),
        no_duplicates(report),
    ];
    findings.into_iter().flatten().take(MOST_FINDINGS).collect()
}

fn conll(system: &System) -> f64 {
    system.scores.total.conll.f1
}

fn name(text: &str) -> String {
    shortened(text, 60)
}

/// A difference of fractions as `+1.2 points`.
fn gap(difference: f64) -> String {
    format!("{:+.1} points", difference * 100.0).replace('-', "−")
}

fn duplicates(report: &Report) -> Option<Finding> {
    let duplicates = &report.overlap.near_duplicates;
    let (first, documents) = (duplicates.first()?, report.test.total.sizes.documents);
    let text = format!(
        "The training set repeats {} of the {}, wholly or in large part: {} is like {}. Scores on such documents measure memory.",
        count(duplicates.len() as u64),
        counted(documents, "test document"),
        name(&first.test),
        name(&first.train),
    );
    Some(Finding {
        section: "overlap",
        topic: "Duplicates",
        figure: counted(duplicates.len() as u64, "duplicate"),
        text,
        warning: true,
    })
}

fn no_duplicates(report: &Report) -> Option<Finding> {
    let text = "No test document is repeated in the training set, wholly or in large part.".into();
    report.overlap.near_duplicates.is_empty().then(|| Finding {
        section: "overlap",
        topic: "Duplicates",
        figure: "No duplicates".into(),
        text,
        warning: false,
    })
}

fn overlap(report: &Report) -> Finding {
    let seen = |unit| report.overlap.total(unit).and_then(|row| share(row.overall, row.mentions));
    let Some((heads, strings)) = seen(Unit::Head).zip(seen(Unit::String)) else {
        let text =
            "The test set has no coreferent mentions other than pronouns, so there is no overlap to measure.".into();
        return Finding {
            section: "corpus",
            topic: "Overlap with training",
            figure: "No chains".into(),
            text,
            warning: true,
        };
    };
    let text = format!(
        "Pronouns aside, {} of the test set’s coreferent mentions have a head that corefers in the training set too; {} are there word for word.",
        percent(heads),
        percent(strings)
    );
    Finding {
        section: "overlap",
        topic: "Overlap with training",
        figure: format!("{} seen", percent(heads)),
        text,
        warning: heads >= 0.5,
    }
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

fn overlap_by_genre(report: &Report) -> Option<Finding> {
    let mut rows = report.overlap.overlap.rows_of(Unit::Head);
    rows.pop();
    let steady = rows.iter().filter(|row| row.mentions >= FEWEST_CASES);
    let [(low, least), (high, most)] =
        extremes(steady.filter_map(|row| Some((&*row.genre, share(row.overall, row.mentions)?))))?;
    let (least, most) = (percent(least), percent(most));
    let text = format!(
        "Of the genres, {low} has the fewest heads from the training set ({least}), and {high} the most ({most})."
    );
    Some(Finding {
        section: "overlap",
        topic: "Overlap by genre",
        figure: format!("{least} to {most}"),
        text,
        warning: false,
    })
}

fn score(report: &Report, system: &System) -> Finding {
    let interval = system.scores.intervals[&Metric::Conll];
    let text = format!(
        "{} has a CoNLL score of {} and an LEA of {}. With other documents of this kind, expect a CoNLL score from {} to {}.",
        name(&system.name),
        points(conll(system)),
        points(system.scores.total.lea.f1),
        points(interval.low),
        points(interval.high),
    );
    let documents = report.test.total.sizes.documents;
    let is_small = documents < FEWEST_DOCUMENTS as u64;
    let caveat =
        if is_small { format!(" That range rests on only {}.", counted(documents, "document")) } else { String::new() };
    Finding {
        section: "systems",
        topic: "Score",
        figure: format!("{} CoNLL", points(conll(system))),
        text: text + &caveat,
        warning: is_small,
    }
}

fn lead(report: &Report, best: &System, second: &System) -> Option<Finding> {
    let is_one = |name: &String| [&best.name, &second.name].contains(&name);
    let contest = report.comparisons.iter().find(|contest| is_one(&contest.a) && is_one(&contest.b))?;
    let p = contest.differences[&Metric::Conll].p_value;
    let text = format!(
        "{} has a CoNLL score of {}, against {} for {}. {} (p\u{a0}{}).",
        name(&best.name),
        points(conll(best)),
        points(conll(second)),
        name(&second.name),
        if p < SIGNIFICANT { "The lead is significant" } else { "Chance alone could explain the difference" },
        if p < 0.001 { "<\u{a0}0.001".into() } else { format!("=\u{a0}{p:.3}") },
    );
    Some(Finding {
        section: "systems",
        topic: "Best system’s lead",
        figure: gap(conll(best) - conll(second)),
        text,
        warning: p >= SIGNIFICANT,
    })
}

fn unseen_recall(system: &System) -> Option<Finding> {
    let split = system.memorisation.recall.get(&Unit::Head)?;
    let [seen, unseen] = [split.seen, split.unseen]
        .map(|recall| share(recall.resolved, recall.mentions).filter(|_| recall.mentions >= FEWEST_CASES));
    let (seen, unseen) = seen.zip(unseen)?;
    let text = format!(
        "Pronouns aside, {} resolves {} of the mentions whose head is in the training set, and {} of the new ones.",
        name(&system.name),
        percent(seen),
        percent(unseen)
    );
    let figure = format!("{} seen, {} new", percent(seen), percent(unseen));
    Some(Finding {
        section: "memorisation",
        topic: "Seen against new mentions",
        figure,
        text,
        warning: seen - unseen >= WIDE_GAP,
    })
}

fn seen_links(system: &System) -> Option<Finding> {
    let links = [Verdict::Correct, Verdict::Missing].map(|verdict| system.memorisation.links_without_pronouns(verdict));
    let [correct, missed] = links.map(|links| links.share().filter(|_| links.all >= FEWEST_CASES));
    let (correct, missed) = correct.zip(missed)?;
    let text = format!(
        "Of the links without a pronoun that {} gets right, {} join two heads that corefer in the training set. Of those that it misses, {} do.",
        name(&system.name),
        percent(correct),
        percent(missed)
    );
    Some(Finding {
        section: "memorisation",
        topic: "Links seen in training",
        figure: format!("{} known pairs", percent(correct)),
        text,
        warning: false,
    })
}

fn genre_spread(system: &System) -> Option<Finding> {
    let [(low, least), (high, most)] =
        extremes(system.genres.iter().map(|(genre, scores)| (&**genre, scores.conll.f1)))?;
    let text = format!(
        "The CoNLL score of {} runs from {} on {low} to {} on {high}.",
        name(&system.name),
        points(least),
        points(most)
    );
    Some(Finding {
        section: "systems",
        topic: "Score by genre",
        figure: format!("{:.0} to {:.0}", least * 100.0, most * 100.0),
        text,
        warning: false,
    })
}

fn minimum_span(report: &Report, system: &System) -> Option<Finding> {
    let minimum = system.minimum_span.total.conll.f1;
    let text = format!(
        "Matched by minimum spans, which forgive a mention’s modifiers, the CoNLL score of {} is {} in place of {}.",
        name(&system.name),
        points(minimum),
        points(conll(system))
    );
    let finding = Finding {
        section: "systems",
        topic: "Mention boundaries",
        figure: gap(minimum - conll(system)),
        text,
        warning: false,
    };
    (report.settings.settings.matching == Matching::Exact).then_some(finding)
}
