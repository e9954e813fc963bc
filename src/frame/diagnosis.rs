//! The tables of a response's links, right and wrong, and of what annotators differ on.

use std::path::Path;

use super::errors::with_end;
use super::{Arrays, Table};
use crate::corpus::Corpus;
use crate::diagnose::Diagnosis;
use crate::features::Values;
use crate::score::{Agreement, Disagreement, Scorer};
use crate::{Choice, Result};

impl Diagnosis {
    /// Writes a row for every link of the key and of the response.
    pub fn write_links(&self, path: impl AsRef<Path>) -> Result<()> {
        self.table().write(path.as_ref())
    }

    /// The same table in memory.
    pub fn links(&self) -> Result<Arrays> {
        self.table().arrays()
    }

    fn table(&self) -> Table {
        let responses = [("first", self)].into_iter().chain(self.second.as_deref().map(|second| ("second", second)));
        let documents =
            responses.flat_map(|(response, own)| own.documents.iter().map(move |document| (response, document)));
        let rows: Vec<_> = documents
            .flat_map(|(response, document)| document.links.iter().map(move |link| (response, document, link)))
            .collect();
        let links = || rows.iter().map(|&(.., link)| link);
        let mut table = Table::default()
            .category("document", rows.iter().map(|(_, document, _)| &document.name))
            .category("genre", rows.iter().map(|(_, document, _)| &document.genre));
        if self.second.is_some() {
            table = table.category("response", rows.iter().map(|(response, ..)| response));
        }
        table = table
            .category("side", links().map(|link| link.side.name()))
            .flag("right", links().map(|link| link.is_right))
            .optional_text("cause", links().map(|link| link.cause.map(Choice::name)))
            .optional_text("kind", links().map(|link| link.convention));
        for (end, prefix) in ["ana", "ant"].into_iter().enumerate() {
            table = with_end(table, prefix, &Vec::from_iter(links().map(|link| &link.ends[end])))
                .flag(&format!("{prefix}_seen"), links().map(|link| link.seen[end]));
        }
        table = table
            .integer("sentence_distance", links().map(|link| i64::from(link.sentence_distance())))
            .integer("entity_size", links().map(|link| i64::from(link.entity_size)))
            .flag("seen", links().map(|link| link.is_seen()));
        for (at, (column, _)) in self.columns.iter().enumerate().filter(|(_, (_, is_asked))| *is_asked) {
            let (name, cells) =
                (column.to_string(), links().map(|link| Some(&*link.cells[at]).filter(|cell| !cell.is_empty())));
            table = match column.feature.values {
                _ if table.fields().iter().any(|field| field.name == name) => table,
                Values::Flag => table.flag(&name, cells.map(|cell| cell?.parse::<bool>().ok())),
                Values::Count => table.integer(&name, cells.map(|cell| cell?.parse::<i64>().ok())),
                Values::Share => table.float(&name, cells.map(|cell| cell?.parse::<f64>().ok())),
                _ => table.optional_text(&name, cells),
            };
        }
        table
    }
}

/// What [`Scorer::agreement`] returns, and a row for each annotator at each mention that they differ on.
pub fn disagreements(scorer: &Scorer, annotators: &[(String, Corpus)]) -> Result<(Agreement, Arrays)> {
    let (agreement, table) = disagreement_table(scorer, annotators)?;
    Ok((agreement, table.arrays()?))
}

/// The same, with the table as a file.
pub fn write_disagreements(
    scorer: &Scorer,
    annotators: &[(String, Corpus)],
    path: impl AsRef<Path>,
) -> Result<Agreement> {
    let (agreement, table) = disagreement_table(scorer, annotators)?;
    table.write(path.as_ref()).map(|()| agreement)
}

fn disagreement_table(scorer: &Scorer, annotators: &[(String, Corpus)]) -> Result<(Agreement, Table)> {
    let mut all = Vec::<Disagreement>::new();
    let agreement = scorer.for_each_disagreement(annotators, |more| {
        all.extend(more);
        Ok(())
    })?;
    let rows = || {
        all.iter()
            .flat_map(|row| annotators.iter().zip(&row.antecedents).map(move |((name, _), said)| (row, name, said)))
    };
    let table = Table::default()
        .category("document", rows().map(|(row, ..)| &row.document))
        .integer("start", rows().map(|(row, ..)| i64::from(row.mention.span.first.0)))
        .integer("end", rows().map(|(row, ..)| i64::from(row.mention.span.last.0)))
        .text("text", rows().map(|(row, ..)| &row.mention.text))
        .category("annotator", rows().map(|(_, name, _)| name))
        .flag("marked", rows().map(|(.., said)| said.is_some()))
        .integer("ant_start", rows().map(|(.., said)| Some(i64::from(said.as_ref()?.as_ref()?.0))))
        .optional_text("ant_text", rows().map(|(.., said)| Some(&said.as_ref()?.as_ref()?.1)))
        .text("context", rows().map(|(row, ..)| &row.mention.context));
    Ok((agreement, table))
}
