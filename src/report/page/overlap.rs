//! The section on what the test set shares with the training set.

use super::table::{Cell, HtmlTable};
use super::{MOST_GENRES, Section, card, chart_card, omitted_genres, row};
use crate::chart;
use crate::diagnose::shape::CorpusShape;
use crate::markup::{Html, html};
use crate::overlap::{self, Unit};
use crate::report::Report;
use crate::report::duplicates::{LEAST_SHARED, RUN};
use crate::report::sharing::Sharing;
use crate::wording::{percent, share};

const MOST_DUPLICATES: usize = 200;

pub(super) fn section(report: &Report) -> Option<Section> {
    let (sharing, test, train) = (report.overlap.as_ref()?, &report.test, report.train.as_ref()?);
    let units = [Unit::Head, Unit::String];
    Some(Section {
        id: "overlap",
        title: "Overlap",
        lead: html!(
            "The more of the test set’s mentions the training set has, the more a system can gain by remembering words. \
             Mentions are counted in lower case, without pronouns and singletons.{}",
            omitted_genres(&report.test)
        ),
        body: Html::from_iter([
            row(units.map(|unit| bars(sharing, test, unit))),
            row(units.map(|unit| heat_map(sharing, test, train, unit))),
            row(units.map(|unit| most_shared(sharing, unit))),
            row([duplicates(sharing)]),
        ]),
    })
}

fn bars(sharing: &Sharing, test: &CorpusShape, unit: Unit) -> Html {
    let genres = test.largest_genres(MOST_GENRES);
    let total = sharing.total(unit).filter(|_| genres.len() > 1);
    let rows = genres.iter().filter_map(|genre| sharing.row(genre, unit)).chain(total);
    let note = format!(
        "Share of each test genre’s mentions whose {unit} is that of a training mention: in the same genre, in another, or in any."
    );
    chart_card(&overlap::bars(unit, rows), &note)
}

fn heat_map(sharing: &Sharing, test: &CorpusShape, train: &CorpusShape, unit: Unit) -> Html {
    let columns = train.largest_genres(MOST_GENRES);
    let shares = |test: &str| {
        let mentions = sharing.row(test, unit).map_or(0, |row| row.mentions);
        columns.iter().map(|train| share(sharing.between(unit, test, train), mentions)).collect()
    };
    let rows: Vec<_> =
        test.largest_genres(MOST_GENRES).into_iter().map(|test| (test.to_owned(), shares(test))).collect();
    let title = format!("Shared {unit}s, genre by genre");
    let note = format!(
        "Per cent of a test genre’s mentions (row) whose {unit} a training genre (column) has. A genre’s own cell is outlined.{}",
        omitted_genres(train).unwrap_or_default()
    );
    let map = chart::heat_map(&title, &columns, &rows);
    let (least, most) = (map.width * 0.85, map.width * 1.2);
    let sized = html!("<div style=\"min-width:{:.0}px;max-width:{:.0}px\">{}</div>", least, most, map.inline());
    card(&title, &note, html!("<div class=\"scroll\">{}</div>", sized))
}

fn most_shared(sharing: &Sharing, unit: Unit) -> Html {
    let shared = sharing.overlap.top.iter().filter(|shared| shared.unit == unit);
    let rows: Vec<_> = shared
        .map(|shared| vec![Cell::text(&shared.text), Cell::count(shared.test), Cell::count(shared.train)])
        .collect();
    let content = if rows.is_empty() {
        html!("<p>None.</p>")
    } else {
        HtmlTable::new(["Text", "Test", "Training"], rows).render()
    };
    card(&format!("Most shared {unit}s"), "Occurrences in each set.", content)
}

fn duplicates(sharing: &Sharing) -> Html {
    let all = &sharing.near_duplicates;
    let rows = all.iter().take(MOST_DUPLICATES);
    let rows = rows.map(|pair| vec![Cell::text(&pair.test), Cell::text(&pair.train), Cell::percent(Some(pair.shared))]);
    let content = match all.len() {
        0 => html!("<p>None.</p>"),
        _ => html!("<div class=\"tall\">{}</div>", HtmlTable::new(["Test", "Training", "Shared"], rows).render()),
    };
    let mut note =
        format!("Pairs in which one has at least {} of the other’s runs of {RUN} words.", percent(LEAST_SHARED));
    if all.len() > MOST_DUPLICATES {
        note += &format!(" The first {MOST_DUPLICATES} of {} are shown.", all.len());
    }
    card("Duplicated documents", &note, content)
}
