//! The section on scores and significance.

use super::table::{Cell, HtmlTable};
use super::{MOST_GENRES, Section, card, chart_card, omitted_genres, row, tabs};
use crate::chart;
use crate::markup::{Html, html};
use crate::overlap::Unit;
use crate::report::findings::SIGNIFICANT;
use crate::report::systems::{Contest, System};
use crate::report::{Report, points};
use crate::score::{Difference, Estimate, Interval, Matching, Metric, percent};
use crate::wording::{count, counted, p_value, share};

const HEADLINE_METRICS: [Metric; 2] = [Metric::Conll, Metric::Lea];

pub(super) fn section(report: &Report) -> Option<Section> {
    report.systems.first()?;
    let details = report.systems.iter().map(|system| (&*system.name, row([all_metrics(report, system)])));
    let by_genre = (report.test.genres.len() > 1).then(|| row([genre_chart(report), genre_table(report)]));
    Some(Section {
        id: "systems",
        title: "Systems",
        lead: html!(
            "Intervals hold {}% of {} resamplings of the {}. Minimum spans leave out a mention’s modifiers, \
             so they forgive errors of boundary.{}",
            (report.resampling.confidence * 1e6).round() / 1e4,
            count(report.resampling.trials.get().into()),
            counted(report.test.total.sizes.documents, "test document"),
            report.systems.iter().map(caveats).collect::<Html>(),
        ),
        body: html!(
            "{}{}{}{}",
            row(HEADLINE_METRICS.map(|metric| intervals(report, metric))),
            tabs(details),
            (!report.comparisons.is_empty()).then(|| significance(report)),
            by_genre
        ),
    })
}

fn own_matching(report: &Report) -> &'static str {
    match report.settings.settings.matching {
        Matching::Exact => "maximum span",
        Matching::Head => "head match",
        Matching::Partial => "partial match",
        Matching::Min => "minimum span",
    }
}

fn intervals(report: &Report, metric: Metric) -> Html {
    let dot = |estimate: &Estimate| {
        let interval = estimate.intervals[&metric];
        (estimate.total.f1(metric), Some([interval.low, interval.high]))
    };
    let rows: Vec<_> = report
        .systems
        .iter()
        .map(|system| (system.name.clone(), vec![dot(&system.scores), dot(&system.minimum_span)]))
        .collect();
    let title = format!("{metric} F1");
    chart_card(&chart::dots(&title, &[own_matching(report), "minimum span"], &rows), "Each score with its interval.")
}

pub(super) fn interval_cell(interval: Interval) -> Cell {
    Cell::figure(
        interval.low,
        html!("<span class=\"faint\">{} to {}</span>", points(interval.low), points(interval.high)),
    )
}

fn all_metrics(report: &Report, system: &System) -> Html {
    let table = |(matching, estimate): (&str, &Estimate)| {
        let rows = Metric::ALL.iter().map(|&metric| {
            let score = estimate.total.get(metric);
            vec![
                Cell::text(&metric.to_string()),
                score.map_or_else(Cell::absent, |score| Cell::points(score.recall)),
                score.map_or_else(Cell::absent, |score| Cell::points(score.precision)),
                Cell::figure(estimate.total.f1(metric), html!("<b>{}</b>", points(estimate.total.f1(metric)))),
                interval_cell(estimate.intervals[&metric]),
            ]
        });
        let table = HtmlTable::new(["Metric", "Recall", "Precision", "F1", "Interval"], rows);
        card(&format!("{}, {matching}", system.name), "In per cent.", table.render())
    };
    let own = format!("by {}", own_matching(report));
    let without_singletons = system.without_singletons.as_ref().map(|estimate| ("without singletons", estimate));
    let estimates =
        [Some((&*own, &system.scores)), without_singletons, Some(("by minimum span", &system.minimum_span))];
    estimates.into_iter().flatten().map(table).collect()
}

/// What lowers a system's scores, apart from its errors.
fn caveats(system: &System) -> Html {
    let singletons = system.without_singletons.as_ref().map(|estimate| {
        html!(
            " Only one of the key and {} has singletons: its CoNLL F1 is {} with them, and <b>{}</b> without.",
            system.name,
            percent(system.scores.total.conll.f1),
            percent(estimate.total.conll.f1)
        )
    });
    let missing = Some(system.missing_documents.len() as u64).filter(|&count| count > 0);
    let missing = missing.map(|count| html!(" {} lacks {}, scored as empty.", system.name, counted(count, "document")));
    html!("{}{}", singletons, missing)
}

fn significance(report: &Report) -> Html {
    let names: Vec<_> = report.comparisons.iter().map(|contest| format!("{} − {}", contest.b, contest.a)).collect();
    tabs(
        names
            .iter()
            .map(String::as_str)
            .zip(report.comparisons.iter().map(|contest| row([contest_table(report, contest)]))),
    )
}

fn contest_table(report: &Report, contest: &Contest) -> Html {
    let line = |(&metric, test): (&Metric, &Difference)| {
        let systems = report.systems.iter().filter(|system| [&contest.a, &contest.b].contains(&&system.name));
        let scores = systems.map(|system| Cell::points(system.scores.total.f1(metric)));
        let p = p_value(test.p_value);
        let p = if test.p_value < SIGNIFICANT {
            html!("<b>{}</b>", p)
        } else {
            html!("<span class=\"faint\">{}</span>", p)
        };
        let outcome = [Cell::points(test.difference), Cell::figure(test.p_value, p), interval_cell(test.interval)];
        [Cell::text(&metric.to_string())].into_iter().chain(scores).chain(outcome).collect()
    };
    let header = ["Metric", &contest.a, &contest.b, "Difference", "p", "Interval"];
    let note = format!(
        "F1, tested by approximate randomisation over documents, two-sided. Bold is p < {SIGNIFICANT}, \
         uncorrected for the number of tests."
    );
    let table = HtmlTable::new(header, contest.differences.iter().map(line));
    card(&format!("Significance: {} minus {}", contest.b, contest.a), &note, table.render())
}

fn genre_chart(report: &Report) -> Html {
    let scores = |genre: &str| report.systems.iter().map(|system| (system.genres[genre].conll.f1, None)).collect();
    let rows: Vec<_> =
        report.test.largest_genres(MOST_GENRES).into_iter().map(|genre| (genre.to_owned(), scores(genre))).collect();
    let (title, note) = (
        "CoNLL F1 by genre",
        format!("By {}.{}", own_matching(report), omitted_genres(&report.test).unwrap_or_default()),
    );
    chart_card(&chart::dots(title, &report.system_names(), &rows), &note)
}

fn genre_table(report: &Report) -> Html {
    let metrics = [Metric::Muc, Metric::Bcub, Metric::Ceafe, Metric::Lea, Metric::Conll];
    let table = |system: &System| {
        let line = |genre: &str| {
            let seen = report.overlap.as_ref().map(|sharing| {
                Cell::percent(sharing.row(genre, Unit::Head).and_then(|row| share(row.overall, row.mentions)))
            });
            let scores = metrics.map(|metric| Cell::points(system.genres[genre].f1(metric)));
            [Cell::text(genre)].into_iter().chain(seen).chain(scores).collect()
        };
        let seen = report.overlap.is_some().then(|| "Heads seen".into());
        let header = ["Genre".into()].into_iter().chain(seen).chain(metrics.map(|metric| metric.to_string()));
        HtmlTable::new(header, report.test.largest_genres(MOST_GENRES).into_iter().map(line)).render()
    };
    let tables = tabs(report.systems.iter().map(|system| (&*system.name, table(system))));
    let title = if report.overlap.is_some() { "Scores beside overlap" } else { "Scores by genre" };
    card(title, "F1 by genre. A genre of few documents has an unsteady score.", tables)
}
