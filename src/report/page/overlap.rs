//! The section on what the test set shares with the training set.

use super::markup::{Html, html};
use super::table::{Cell, Table};
use super::{MOST_GENRES, Section, card, chart, omitted_genres, row};
use crate::overlap::{Row, Unit};
use crate::report::Report;
use crate::report::duplicates::{LEAST_SHARED, RUN};
use crate::report::wording::{percent, share};

const MOST_DUPLICATES: usize = 200;

pub(super) fn section(report: &Report) -> Option<Section> {
    Some(Section {
        id: "overlap",
        title: "Overlap",
        lead: html!(
            "The more of the test set’s mentions the training set has, the more a system can gain by remembering words. \
             Mentions are counted in lower case, without pronouns and singletons.{}",
            omitted_genres(&report.test)
        ),
        body: Html::from_iter([
            row([bars(report, Unit::Head), bars(report, Unit::String)]),
            row([heat_map(report, Unit::Head), heat_map(report, Unit::String)]),
            row([most_shared(report, Unit::Head), most_shared(report, Unit::String)]),
            row([duplicates(report)]),
        ]),
    })
}

fn bars(report: &Report, unit: Unit) -> Html {
    let genres = report.test.largest_genres(MOST_GENRES);
    let total = report.overlap.total(unit).filter(|_| genres.len() > 1);
    let rows = genres.iter().filter_map(|genre| report.overlap.row(genre, unit)).chain(total);
    let values =
        |row: &Row| [row.in_genre, row.out_of_genre, row.overall].map(|count| share(count, row.mentions)).into();
    let rows: Vec<_> = rows.map(|row| (row.genre.clone(), values(row))).collect();
    let title = format!("Mention {unit}s seen in training");
    let note = format!("Share of each test genre’s mentions whose {unit} is that of a training mention.");
    card(&title, &note, chart::bars(&title, &["in the same genre", "in another genre", "in any"], &rows))
}

fn heat_map(report: &Report, unit: Unit) -> Html {
    let columns = report.train.largest_genres(MOST_GENRES);
    let shares = |test: &str| {
        let mentions = report.overlap.row(test, unit).map_or(0, |row| row.mentions);
        columns.iter().map(|train| share(report.overlap.between(unit, test, train), mentions)).collect()
    };
    let rows: Vec<_> =
        report.test.largest_genres(MOST_GENRES).into_iter().map(|test| (test.to_owned(), shares(test))).collect();
    let title = format!("Shared {unit}s, genre by genre");
    let note = format!(
        "Per cent of a test genre’s mentions (row) whose {unit} a training genre (column) has. A genre’s own cell is outlined.{}",
        omitted_genres(&report.train).unwrap_or_default()
    );
    card(&title, &note, chart::heat_map(&title, &columns, &rows))
}

fn most_shared(report: &Report, unit: Unit) -> Html {
    let shared = report.overlap.overlap.top.iter().filter(|shared| shared.unit == unit);
    let rows: Vec<_> = shared
        .map(|shared| vec![Cell::text(&shared.text), Cell::count(shared.test), Cell::count(shared.train)])
        .collect();
    let content =
        if rows.is_empty() { html!("<p>None.</p>") } else { Table::new(["Text", "Test", "Training"], rows).render() };
    card(&format!("Most shared {unit}s"), "Occurrences in each set.", content)
}

fn duplicates(report: &Report) -> Html {
    let all = &report.overlap.near_duplicates;
    let rows = all.iter().take(MOST_DUPLICATES);
    let rows = rows.map(|pair| vec![Cell::text(&pair.test), Cell::text(&pair.train), Cell::percent(Some(pair.shared))]);
    let content = match all.len() {
        0 => html!("<p>None.</p>"),
        _ => html!("<div class=\"tall\">{}</div>", Table::new(["Test", "Training", "Shared"], rows).render()),
    };
    let mut note =
        format!("Pairs in which one has at least {} of the other’s runs of {RUN} words.", percent(LEAST_SHARED));
    if all.len() > MOST_DUPLICATES {
        note += &format!(" The first {MOST_DUPLICATES} of {} are shown.", all.len());
    }
    card("Duplicated documents", &note, content)
}
