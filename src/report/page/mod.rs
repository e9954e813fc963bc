//! The report as one HTML page that needs nothing else.

mod corpus;
mod failures;
mod kinds;
mod memorisation;
mod overlap;
mod patterns;
mod systems;
mod table;
mod viewer;

use super::Report;
use crate::chart::Chart;
use crate::diagnose::shape::CorpusShape;
use crate::markup::{Html, html};
use crate::show::page;
use crate::wording::counted;

/// Tables and charts by genre show the largest ones; `--json` has all.
const MOST_GENRES: usize = 30;

struct Section {
    id: &'static str,
    title: &'static str,
    lead: Html,
    body: Html,
}

impl Report {
    /// The report as one page, which makes no network request.
    pub fn to_html(&self) -> String {
        let sections = [
            corpus::section,
            overlap::section,
            systems::section,
            failures::section,
            kinds::section,
            memorisation::section,
            patterns::section,
            viewer::section,
        ];
        let sections: Vec<_> = sections.iter().filter_map(|section| section(self)).collect();
        let link = |section: &Section| html!("<a href=\"#{}\">{}</a>", section.id, section.title);
        let whole = |section: &Section| {
            let Section { id, title, lead, body } = section;
            html!("<section id=\"{}\"><h2>{}</h2>\n<p class=\"lead\">{}</p>\n{}</section>\n", id, title, lead, body)
        };
        let page = html!(
            "{}<header><h1>Robustness report</h1>\n<dl class=\"inputs\">{}</dl></header>\n\
             <nav><div data-theme-switch><a href=\"#findings\">Findings</a>{}</div></nav>\n<main>\n{}{}</main>\n{}",
            page::head(&format!("Robustness report: {}", self.test.path), include_str!("style.css")),
            self.inputs(),
            sections.iter().map(link).collect::<Html>(),
            self.headlines(),
            sections.iter().map(whole).collect::<Html>(),
            page::tail(html!(" Scored with <code>{}</code>.", self.settings.to_string()), include_str!("page.js")),
        );
        page.0
    }

    fn inputs(&self) -> Html {
        let corpus = |role, corpus: &CorpusShape| {
            let sizes = corpus.total.sizes;
            let (documents, words) = (counted(sizes.documents, "document"), counted(sizes.words, "word"));
            html!("<dt>{}</dt><dd>{} <span class=\"faint\">{}, {}</span></dd>", role, corpus.path, documents, words)
        };
        let systems = self.systems.iter().enumerate().map(|(index, system)| {
            html!("{}<span title=\"{}\">{}</span>", (index > 0).then_some(", "), system.path, system.name)
        });
        let systems =
            (!self.systems.is_empty()).then(|| html!("<dt>Systems</dt><dd>{}</dd>", systems.collect::<Html>()));
        html!("{}{}{}", self.train.as_ref().map(|train| corpus("Training", train)), corpus("Test", &self.test), systems)
    }

    fn headlines(&self) -> Html {
        let items = self.findings.iter().map(|finding| {
            let class = if finding.warning { "alert" } else { "plain" };
            html!(
                "<li class=\"{}\"><a href=\"#{}\"><small>{}</small><strong>{}</strong></a><p>{}</p></li>\n",
                class,
                finding.section,
                finding.topic,
                finding.figure,
                finding.text
            )
        });
        html!("<ul class=\"findings\" id=\"findings\" aria-label=\"Findings\">\n{}</ul>\n", items.collect::<Html>())
    }
}

fn card(title: &str, note: &str, content: Html) -> Html {
    html!("<div class=\"card\"><h3>{}</h3><p class=\"note\">{}</p>{}</div>\n", title, note, content)
}

fn chart_card(chart: &Chart, note: &str) -> Html {
    card(&chart.title, note, chart.inline())
}

/// Cards side by side, as far as there is room.
fn row(cards: impl IntoIterator<Item = Html>) -> Html {
    html!("<div class=\"cards\">{}</div>\n", cards.into_iter().collect::<Html>())
}

/// Panels of which the script shows one at a time.
fn tabs<'a>(panels: impl IntoIterator<Item = (&'a str, Html)>) -> Html {
    let panels = panels.into_iter().map(|(name, panel)| html!("<div data-tab=\"{}\">{}</div>", name, panel));
    html!("<div class=\"tabs\">{}</div>\n", panels.collect::<Html>())
}

/// A sentence to append where only some genres are shown.
fn omitted_genres(corpus: &CorpusShape) -> Option<String> {
    let genres = corpus.genres.len();
    (genres > MOST_GENRES).then(|| format!(" Of {genres} genres, the {MOST_GENRES} largest are shown."))
}
