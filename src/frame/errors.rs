//! The table of a response's missing and wrong links.

use std::path::Path;

use super::Arrays;
use super::table::Table;
use super::write::TableWriter;
use crate::Result;
use crate::corpus::Corpus;
use crate::score::{DocumentErrors, End, ErrorSummary, Scorer};

/// Documents are gathered until they have this many rows, so that Parquet gets sizeable groups.
const BATCH_ROWS: usize = 1 << 15;

/// Writes a row for each missing or wrong link, and returns what [`Scorer::errors`] does.
pub fn write_errors(scorer: &Scorer, key: &Corpus, response: &Corpus, path: impl AsRef<Path>) -> Result<ErrorSummary> {
    let mut writer = TableWriter::create(path.as_ref(), table(&[]).fields())?;
    let summary = for_each(scorer, key, response, |table| writer.write(&table))?;
    writer.commit().map(|()| summary)
}

/// Gives `sink` the same table in batches. There is at least one.
pub fn error_batches(
    scorer: &Scorer,
    key: &Corpus,
    response: &Corpus,
    mut sink: impl FnMut(Arrays) -> Result<()>,
) -> Result<ErrorSummary> {
    for_each(scorer, key, response, |table| sink(table.arrays()?))
}

fn for_each(
    scorer: &Scorer,
    key: &Corpus,
    response: &Corpus,
    mut sink: impl FnMut(Table) -> Result<()>,
) -> Result<ErrorSummary> {
    let (mut batch, mut rows) = (Vec::new(), 0);
    let summary = scorer.for_each_error(key, response, |errors| {
        rows += errors.links.len();
        batch.push(errors);
        if rows >= BATCH_ROWS {
            sink(table(&std::mem::take(&mut batch)))?;
            rows = 0;
        }
        Ok(())
    })?;
    sink(table(&batch)).map(|()| summary)
}

fn table(documents: &[DocumentErrors]) -> Table {
    let rows = || documents.iter().flat_map(|document| document.links.iter().map(move |link| (document, link)));
    let table = Table::default()
        .category("document", rows().map(|(document, _)| &document.document))
        .category("genre", rows().map(|(document, _)| &document.genre))
        .category("error", rows().map(|(_, link)| link.verdict.name()));
    let table = with_end(table, "ana", &rows().map(|(_, link)| &link.anaphor).collect::<Vec<_>>());
    let table = with_end(table, "ant", &rows().map(|(_, link)| &link.antecedent).collect::<Vec<_>>());
    let distances = rows().map(|(_, link)| i64::from(link.anaphor.sentence.0.abs_diff(link.antecedent.sentence.0)));
    table.integer("sentence_distance", distances)
}

pub(super) fn with_end(table: Table, prefix: &str, ends: &[&End]) -> Table {
    let name = |column| format!("{prefix}_{column}");
    table
        .text(&name("text"), ends.iter().map(|end| &end.text))
        .text(&name("head_text"), ends.iter().map(|end| &end.head))
        .category(&name("type"), ends.iter().map(|end| end.kind.name()))
        .integer(&name("start"), ends.iter().map(|end| i64::from(end.span.first.0)))
        .integer(&name("end"), ends.iter().map(|end| i64::from(end.span.last.0)))
        .flag(&name("matched"), ends.iter().map(|end| end.is_matched))
        .text(&name("context"), ends.iter().map(|end| &end.context))
}
