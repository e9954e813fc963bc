//! A summary for people.

use indicatif::HumanCount;

use super::row::{Example, Excerpt, SummaryRow, Tested};
use super::{GroupSummary, Summary};
use crate::mining::{FeatureValue, Patterns};

impl Patterns {
    /// One group of their summary, as `corefkit patterns` prints it, with so many examples for each row.
    pub fn in_words(&self, summary: &Summary, group: &GroupSummary, examples: usize) -> String {
        let has_classes = self.settings.target.is_none();
        let rows = group.summary.iter().zip(1..).map(|(row, number)| entry(row, number, has_classes, examples));
        headline(summary, group) + &rows.collect::<String>()
    }
}

/// A corpus's text must not steer the terminal.
fn line(text: &str) -> String {
    text.replace(char::is_control, " ") + "\n"
}

fn counted(number: impl TryInto<u64>, noun: &str) -> String {
    crate::wording::counted(number.try_into().unwrap_or(u64::MAX), noun)
}

fn percent(share: f64) -> String {
    format!("{:.0}%", 100.0 * share)
}

fn headline(summary: &Summary, group: &GroupSummary) -> String {
    let name = summary.by.as_ref().map(|by| format!("{by}={}: ", group.group.as_deref().unwrap_or_default()));
    let verdicts: Vec<bool> = group.summary.iter().filter_map(|row| row.test?.holds).collect();
    let shown = match (group.patterns, group.summary.len(), verdicts.iter().filter(|&&holds| holds).count()) {
        (0, ..) => String::new(),
        (_, 0, _) => "; none occurs in three documents".to_owned(),
        (_, shown, _) if verdicts.is_empty() => format!("; {shown} shown"),
        (_, shown, holding) => format!("; {shown} shown; on the test data {holding} of {} hold", verdicts.len()),
    };
    let (patterns, rows) = (counted(group.patterns, "pattern"), counted(group.rows, "row"));
    line(&format!("{}{patterns} in {rows}{shown}", name.unwrap_or_default()))
}

fn entry(row: &SummaryRow, number: usize, has_classes: bool, examples: usize) -> String {
    let class = if has_classes { format!(" are {}", row.class) } else { String::new() };
    let counts = format!(
        "{} of {}{class} ({})",
        HumanCount(row.support.into()),
        counted(row.cover, "row"),
        percent(row.probability)
    );
    let figures = [
        Some(counts),
        row.lift.map(|lift| format!("lift {lift:.*}", usize::from(lift < 10.0))),
        row.documents.map(|documents| counted(documents, "document")),
        (row.similar > 0).then(|| counted(row.similar, "similar pattern")),
    ];
    let items = Vec::from_iter(row.items.iter().map(FeatureValue::as_str)).join(" & ");
    let details =
        [items, Vec::from_iter(figures.into_iter().flatten()).join(", ")].into_iter().chain(row.test.map(verdict));
    let details = details.chain(row.examples.iter().take(examples).flat_map(example));
    let details: String = details.map(|detail| line(&format!("    {detail}"))).collect();
    format!("\n{}{details}", line(&format!("{number:>2}. {}", row.reading)))
}

fn verdict(test: Tested) -> String {
    let probability = test.probability.map(|share| format!(" ({})", percent(share))).unwrap_or_default();
    let verdict = test.holds.map_or("too rare to judge", |holds| if holds { "holds" } else { "DOES NOT HOLD" });
    format!("test: {} of {}{probability}, {verdict}", HumanCount(test.support.into()), counted(test.cover, "row"))
}

fn example(example: &Example) -> Vec<String> {
    let place = example.document.as_ref().map(|name| format!("{name}: ")).unwrap_or_default();
    let quoted = |Excerpt { mention, before, text, after }: &Excerpt| match text.is_empty() {
        true => format!("mention {mention}"),
        false => format!("{before} [{text}] {after}").trim().to_owned(),
    };
    match example.antecedent.as_ref().zip(example.anaphor.as_ref()) {
        Some((earlier, later)) => vec![
            format!("- {place}{}", quoted(earlier)),
            format!("  {:>width$}{}", "→ ", quoted(later), width = place.chars().count()),
        ],
        None => vec![format!("- {place}row {}", example.row)],
    }
}
