//! The section on causes, failure patterns and further test sets.

use super::systems::interval_cell;
use super::table::{Cell, HtmlTable};
use super::{Section, card, chart_card, row, tabs};
use crate::markup::{Html, html};
use crate::report::Report;
use crate::report::failures::OnCorpus;
use crate::report::systems::System;
use crate::wording::shortened;
use crate::{Choice, chart};

const MOST_PATTERNS: usize = 10;
const LONGEST_EXAMPLE: usize = 40;

pub(super) fn section(report: &Report) -> Option<Section> {
    let has_further = report.systems.first()?.corpora.len() > 1;
    let system = |system: &System| {
        let details =
            system.corpora.iter().map(|own| (&*own.corpus, html!("{}{}", row([causes(own)]), row([patterns(own)]))));
        html!("{}{}", has_further.then(|| row([drops(system)])), tabs(details))
    };
    Some(Section {
        id: "causes",
        title: "Causes",
        lead: html!(
            "The response is repaired one cause at a time, until it is the key. The first two causes are mostly conventions \
             of annotation, and the other four are errors."
        ),
        body: html!(
            "{}{}",
            has_further.then(|| row([by_corpus(report)])),
            tabs(report.systems.iter().map(|own| (&*own.name, system(own))))
        ),
    })
}

fn by_corpus(report: &Report) -> Html {
    let dots = |corpus: usize| {
        let all = report.systems.iter().map(move |system| &system.corpora[corpus]);
        all.map(|own| (own.conll, Some([own.interval.low, own.interval.high]))).collect()
    };
    let rows: Vec<_> =
        report.systems[0].corpora.iter().enumerate().map(|(at, own)| (own.corpus.clone(), dots(at))).collect();
    chart_card(&chart::dots("CoNLL F1 by corpus", &report.system_names(), &rows), "Each score with its interval.")
}

fn drops(system: &System) -> Html {
    let line = |own: &OnCorpus| {
        let drop = [own.drop.map(Cell::points), own.drop_interval.map(interval_cell)]
            .map(|cell| cell.unwrap_or_else(Cell::absent));
        [Cell::text(&own.corpus), Cell::points(own.conll), interval_cell(own.interval)]
            .into_iter()
            .chain(drop)
            .collect()
    };
    let table = HtmlTable::new(["Corpus", "CoNLL F1", "Interval", "Drop", "Interval"], system.corpora.iter().map(line));
    card("From one corpus to the next", "The documents of each corpus are resampled on their own.", table.render())
}

fn causes(own: &OnCorpus) -> Html {
    let befores = [own.conll].into_iter().chain(own.causes.iter().map(|loss| loss.repaired));
    let lines = own.causes.iter().zip(befores).map(|(loss, before)| {
        let figures =
            [Cell::count(loss.errors as u64), Cell::points(loss.repaired - before), Cell::points(loss.repaired)];
        [loss.cause.name(), loss.cause.help()].map(Cell::text).into_iter().chain(figures).collect()
    });
    let kinds = Vec::from_iter(own.scheme.iter().map(|it| format!("{} ({})", it.kind, it.marked_by))).join(", ");
    let note = if kinds.is_empty() {
        "Both sides mark the same kinds.".into()
    } else {
        format!("Marked by one side alone: {kinds}.")
    };
    card(
        "Loss by cause",
        &note,
        HtmlTable::new(["Cause", "Meaning", "Errors", "Gain", "CoNLL F1 after"], lines).render(),
    )
}

fn patterns(own: &OnCorpus) -> Html {
    let lines = own.patterns.iter().take(MOST_PATTERNS).map(|pattern| {
        let example = pattern.examples.first().map(|[_, antecedent, anaphor]| {
            format!("{} ← {}", shortened(antecedent, LONGEST_EXAMPLE), shortened(anaphor, LONGEST_EXAMPLE))
        });
        let texts = [&pattern.reading, pattern.outcome, &example.unwrap_or_default()].map(Cell::text);
        texts.into_iter().chain([pattern.support, pattern.cover].map(|links| Cell::count(links.into()))).collect()
    });
    let table = HtmlTable::new(["Pattern", "Outcome", "Example", "Links", "Of"], lines);
    card("Failure patterns", "What the missed and the wrong links have in common.", table.render())
}
