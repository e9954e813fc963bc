//! Findings on the best system.

use super::{FEWEST_CASES, Finding, SIGNIFICANT, WIDE_GAP, conll, extremes, gap, name};
use crate::overlap::Unit;
use crate::report::kinds::{Kind, KindRow};
use crate::report::memorisation::Memorisation;
use crate::report::systems::System;
use crate::report::{Report, points};
use crate::score::{FEWEST_DOCUMENTS, LinkOutcome, Matching, Metric};
use crate::wording::{count, counted, percent, share};

pub(super) fn score(report: &Report, system: &System) -> Finding {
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

pub(super) fn lead(report: &Report, best: &System, second: &System) -> Option<Finding> {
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

pub(super) fn unseen_recall(report: &Report, system: &System) -> Option<Finding> {
    let recalls = |memorisation: &Option<Memorisation>| {
        let split = memorisation.as_ref()?.recall.get(&Unit::Head)?;
        let [seen, unseen] = [split.seen, split.unseen]
            .map(|recall| share(recall.resolved, recall.mentions).filter(|_| recall.mentions >= FEWEST_CASES));
        seen.zip(unseen)
    };
    let ((seen, unseen), baseline) = (recalls(&system.memorisation)?, recalls(&report.baseline));
    let beside = baseline.map_or(String::new(), |(seen, unseen)| {
        format!(" Rules that were never trained resolve {} and {}.", percent(seen), percent(unseen))
    });
    let text = format!(
        "Pronouns aside, {} resolves {} of the mentions whose head is in the training set, and {} of the new ones.{beside}",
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
        warning: seen - unseen - baseline.map_or(0.0, |(seen, unseen)| (seen - unseen).max(0.0)) >= WIDE_GAP,
    })
}

pub(super) fn seen_links(system: &System) -> Option<Finding> {
    let memorisation = system.memorisation.as_ref()?;
    let links =
        [LinkOutcome::Correct, LinkOutcome::Missing].map(|verdict| memorisation.links_without_pronouns(verdict));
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

pub(super) fn genre_spread(system: &System) -> Option<Finding> {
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

pub(super) fn minimum_span(report: &Report, system: &System) -> Option<Finding> {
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

/// The recall of a kind's anaphors, where there are enough of them.
fn steady_recall(row: &KindRow) -> Option<f64> {
    row.anaphors.recall.filter(|_| row.anaphors.key.all >= FEWEST_CASES)
}

pub(super) fn type_spread(system: &System) -> Option<Finding> {
    let types = system.types.iter().filter(|row| !matches!(row.kind, Kind::He | Kind::She | Kind::Other));
    let [(low, least), (high, most)] = extremes(types.filter_map(|row| Some((row.kind.label(), steady_recall(row)?))))?;
    let (least, most) = (percent(least), percent(most));
    let text = format!(
        "Of the mentions that refer back, {} links {most} of the {high} to a right antecedent, and {least} of the {low}.",
        name(&system.name)
    );
    Some(Finding {
        section: "types",
        topic: "Recall by type",
        figure: format!("{least} to {most}"),
        text,
        warning: false,
    })
}

/// Only a wide gap is a finding.
pub(super) fn he_against_she(system: &System) -> Option<Finding> {
    let rows = [Kind::He, Kind::She].map(|kind| &system.types[kind as usize]);
    let (he, she) = steady_recall(rows[0]).zip(steady_recall(rows[1]))?;
    let [he_count, she_count] = rows.map(|row| count(row.anaphors.key.all));
    let text = format!(
        "Of the {he_count} forms of “he” that refer back, {} links {} to a right antecedent; of the {she_count} forms of “she”, {}.",
        name(&system.name),
        percent(he),
        percent(she)
    );
    let figure = format!("{} he, {} she", percent(he), percent(she));
    ((he - she).abs() >= WIDE_GAP).then_some(Finding {
        section: "types",
        topic: "He against she",
        figure,
        text,
        warning: true,
    })
}
