//! The section on what the two corpora are made of.

use super::table::{Cell, HtmlTable};
use super::{MOST_GENRES, Section, card, omitted_genres, row, tabs};
use crate::chart::{self, Palette};
use crate::diagnose::shape::{CorpusShape, Histogram, Shape};
use crate::markup::{Html, html};
use crate::report::Report;
use crate::wording::share;

pub(super) fn section(report: &Report) -> Option<Section> {
    let sets = [("Test set", Some(&report.test)), ("Training set", report.train.as_ref())];
    Some(Section {
        id: "corpus",
        title: "Corpus",
        lead: html!(
            "Genres differ in how they refer. A score carries over only to text that is built like the test set."
        ),
        body: tabs(sets.into_iter().filter_map(|(role, corpus)| Some((role, panel(role, corpus?))))),
    })
}

fn panel(role: &str, corpus: &CorpusShape) -> Html {
    let genres: Vec<_> =
        corpus.largest_genres(MOST_GENRES).into_iter().map(|genre| (genre, &corpus.genres[genre])).collect();
    let header =
        ["Genre", "Documents", "Sentences", "Words", "Mentions", "Entities", "Singletons", "Mentions per entity"];
    let table = HtmlTable::new(header, genres.iter().map(|&(genre, shape)| sizes(genre, shape)))
        .with_total(sizes("all", &corpus.total));
    let histogram = |title: &str, note, palette, of: fn(&Shape) -> &Histogram| {
        let rows = genres.iter().copied().chain((genres.len() > 1).then_some(("all", &corpus.total)));
        let rows: Vec<_> = rows.map(|(genre, shape)| (genre.to_owned(), of(shape).counts.clone())).collect();
        card(title, note, chart::stacks(&format!("{role}: {title}"), &of(&corpus.total).names, &rows, palette).inline())
    };
    let charts = row([
        histogram("Mention types", "Share of mentions.", Palette::Categories, |shape| &shape.mention_types),
        histogram("Chain lengths", "Share of entities, by number of mentions.", Palette::Ordered, |shape| {
            &shape.chain_lengths
        }),
        histogram("Distances", "Sentences back to the chain’s last mention.", Palette::Ordered, |shape| {
            &shape.distances
        }),
    ]);
    let note = format!("{}{}", corpus.path, omitted_genres(corpus).map(|more| format!(".{more}")).unwrap_or_default());
    html!("{}{}", charts, row([card(&format!("{role}: sizes"), &note, table.render())]))
}

fn sizes(genre: &str, shape: &Shape) -> Vec<Cell> {
    let sizes = shape.sizes;
    let counts = [sizes.documents, sizes.sentences, sizes.words, sizes.mentions, sizes.entities, sizes.singletons];
    [Cell::text(genre)]
        .into_iter()
        .chain(counts.map(Cell::count))
        .chain([Cell::decimal(share(sizes.mentions, sizes.entities))])
        .collect()
}
