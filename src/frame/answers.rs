//! The tables of a corpus's entities and of its quotations.

use std::path::Path;

use super::Arrays;
use super::table::Table;
use super::write::TableWriter;
use crate::Result;
use crate::corpus::Corpus;
use crate::resolve::{EntityRow, Options, QuotationRow, Resolver};

/// Documents are gathered until they have this many rows, so that Parquet gets sizeable groups.
const BATCH_ROWS: usize = 1 << 14;

/// A table of what a text says of its entities.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub enum Answers {
    /// That of `corefkit entities`.
    Entities,
    /// That of `corefkit quotations`.
    Quotations,
}

impl Answers {
    /// Streams the table of a corpus into a file. Texts without chains are resolved first.
    pub fn write(self, corpus: &Corpus, resolver: &Resolver, options: &Options, path: impl AsRef<Path>) -> Result<()> {
        let (path, fields) = (
            path.as_ref(),
            match self {
                Self::Entities => entities(&[]).fields(),
                Self::Quotations => quotations(&[]).fields(),
            },
        );
        corpus.refuse_output(path)?;
        let mut writer = TableWriter::create(path, fields)?;
        self.for_each(corpus, resolver, options, |table| writer.write(&table))?;
        writer.commit()
    }

    /// Gives `sink` the same table in batches. There is at least one.
    pub fn batches(
        self,
        corpus: &Corpus,
        resolver: &Resolver,
        options: &Options,
        mut sink: impl FnMut(Arrays) -> Result<()>,
    ) -> Result<()> {
        self.for_each(corpus, resolver, options, |table| sink(table.arrays()?))
    }

    fn for_each(
        self,
        corpus: &Corpus,
        resolver: &Resolver,
        options: &Options,
        sink: impl FnMut(Table) -> Result<()>,
    ) -> Result<()> {
        resolver.check(options)?;
        match self {
            Self::Entities => gather(corpus, |document| resolver.entities(document, options), entities, sink),
            Self::Quotations => gather(corpus, |document| resolver.quotations(document, options), quotations, sink),
        }
    }
}

fn gather<R: Send>(
    corpus: &Corpus,
    rows: impl Fn(crate::document::Document) -> Result<Vec<R>> + Sync + Send,
    table: fn(&[R]) -> Table,
    mut sink: impl FnMut(Table) -> Result<()>,
) -> Result<()> {
    let mut batch = Vec::new();
    corpus.for_each(rows, |rows| {
        batch.extend(rows);
        if batch.len() >= BATCH_ROWS { sink(table(&std::mem::take(&mut batch))) } else { Ok(()) }
    })?;
    sink(table(&batch))
}

fn entities(rows: &[EntityRow]) -> Table {
    Table::default()
        .category("document", rows.iter().map(|row| &row.document))
        .integer("entity", rows.iter().map(|row| row.entity as i64))
        .text("name", rows.iter().map(|row| &row.name))
        .text("aliases", rows.iter().map(|row| row.aliases.join("; ")))
        .category("type", rows.iter().map(|row| row.r#type))
        .category("gender", rows.iter().map(|row| row.gender))
        .category("number", rows.iter().map(|row| row.number))
        .integer("mentions", rows.iter().map(|row| row.mentions as i64))
        .integer("quotations", rows.iter().map(|row| row.quotations as i64))
}

fn quotations(rows: &[QuotationRow]) -> Table {
    Table::default()
        .category("document", rows.iter().map(|row| &row.document))
        .integer("char_start", rows.iter().map(|row| row.char_start as i64))
        .integer("char_end", rows.iter().map(|row| row.char_end as i64))
        .text("text", rows.iter().map(|row| &row.text))
        .integer("entity", rows.iter().map(|row| row.entity.map(|entity| entity as i64)))
        .optional_text("speaker", rows.iter().map(|row| row.speaker.as_ref()))
        .float("confidence", rows.iter().map(|row| row.confidence))
}
