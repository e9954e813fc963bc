//! The section on recall and precision by kind of mention.

use super::table::{Cell, HtmlTable};
use super::{Section, card, chart_card, row, tabs};
use crate::chart;
use crate::markup::{Html, html};
use crate::report::Report;
use crate::report::kinds::{Kind, KindRow, Measure};
use crate::report::systems::System;

pub(super) fn section(report: &Report) -> Option<Section> {
    report.systems.first()?;
    let is_used = |row: &KindRow| row.mentions.key.all + row.mentions.response.all > 0;
    let has = |kind: &Kind| report.systems.iter().any(|system| is_used(&system.types[*kind as usize]));
    let kinds: Vec<_> = Kind::ALL.into_iter().filter(has).collect();
    let charts = [
        bars(report, &kinds, "Recall of anaphors", "key’s anaphors that the response", |measure| measure.recall),
        bars(report, &kinds, "Precision of anaphors", "response’s anaphors that the key", |measure| {
            measure.precision
        }),
    ];
    let details = report.systems.iter().map(|system| {
        let anaphors = table(system, &kinds, "Anaphors linked", |row| row.anaphors);
        (&*system.name, row([anaphors, table(system, &kinds, "Mentions found", |row| row.mentions)]))
    });
    Some(Section {
        id: "types",
        title: "Mention types",
        lead: html!(
            "One score hides which mentions a system gets right. An anaphor is a mention that is not the first of its \
             chain.{}{}",
            kinds.contains(&Kind::Zero).then_some(" A zero (∅) is a pronoun that is understood but not written."),
            (kinds.contains(&Kind::He) || kinds.contains(&Kind::She))
                .then_some(" The forms of he and she count as pronouns too; a gap between them may be a bias.")
        ),
        body: html!("{}{}", row(charts), tabs(details)),
    })
}

fn bars(report: &Report, kinds: &[Kind], title: &str, sides: &str, value: fn(Measure) -> Option<f64>) -> Html {
    let values = |kind: Kind| report.systems.iter().map(|system| value(system.types[kind as usize].anaphors)).collect();
    let rows: Vec<_> = kinds.iter().map(|&kind| (kind.label().into(), values(kind))).collect();
    let note = format!("Share of the {sides} also puts with an earlier mention of their chain.");
    chart_card(&chart::bars(title, &report.system_names(), &rows), &note)
}

fn table(system: &System, kinds: &[Kind], title: &str, measure: fn(&KindRow) -> Measure) -> Html {
    let line = |&kind: &Kind| {
        let Measure { key, response, recall, precision } = measure(&system.types[kind as usize]);
        let [recall, precision] = [recall, precision].map(|share| share.map_or_else(Cell::absent, Cell::points));
        vec![Cell::text(kind.label()), Cell::count(key.all), recall, Cell::count(response.all), precision]
    };
    let table = HtmlTable::new(["Type", "In key", "Recall", "In response", "Precision"], kinds.iter().map(line));
    card(title, &format!("{}: recall and precision in per cent.", system.name), table.render())
}
