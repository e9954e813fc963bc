//! The mention table.

use polars::prelude::DataFrame;
use polars_arrow::array::ArrayRef;

use super::arrays::{Arrays, Gatherer};
use super::batch::{Batch, Dictionary, to_frame};
use super::cells::{self, Run};
use super::partition::{Parts, Target};
use super::schema::{self, ColumnSource};
use crate::Result;
use crate::corpus::Corpus;
use crate::document::Document;
use crate::features::{Extractor, Reader};

const BATCH_ROWS: usize = 1 << 15;

/// The mention table of one document.
pub fn mention_frame(document: Document, extractor: &Extractor) -> Result<DataFrame> {
    let columns = &schema::mention_columns(&extractor.columns, &extractor.extra)?;
    let documents = &[Described::new(document, extractor, columns)?];
    to_frame(&schema::fields(columns), &MentionBatch { columns, documents })
}

/// Streams the mention table of a corpus into a file, and returns the number of rows.
pub fn write_mentions(corpus: &Corpus, extractor: &Extractor, target: &Target) -> Result<u64> {
    let mut columns = schema::mention_columns(&extractor.columns, &extractor.extra)?;
    if !target.has_genre_column() {
        schema::drop_genre(&mut columns);
    }
    let columns = &columns;
    let mut parts = Parts::new(corpus, target, schema::fields(columns), BATCH_ROWS, |writer, documents| {
        writer.write(&MentionBatch { columns, documents })
    })?;
    corpus.for_each(
        |document| Described::new(document, extractor, columns),
        |described| match described.rows {
            0 => Ok(()),
            rows => parts.push(&described.genre.clone(), described, rows),
        },
    )?;
    extractor.extra.check_matches()?;
    parts.commit()
}

/// Gives `sink` the mention table of a corpus, in batches of whole documents. There is at least one batch.
pub fn mention_batches(
    corpus: &Corpus,
    extractor: &Extractor,
    mut sink: impl FnMut(Arrays) -> Result<()>,
) -> Result<()> {
    let columns = &schema::mention_columns(&extractor.columns, &extractor.extra)?;
    let fields = schema::fields(columns);
    let mut batches = Gatherer::new(BATCH_ROWS, |documents: &[Described]| {
        sink(Arrays::of_batch(&fields, &MentionBatch { columns, documents })?)
    });
    corpus.for_each(
        |document| Described::new(document, extractor, columns),
        |described| match described.rows {
            0 => Ok(()),
            rows => batches.push(described, rows),
        },
    )?;
    extractor.extra.check_matches()?;
    batches.finish()
}

/// A document's rows, without the document.
struct Described {
    genre: String,
    rows: usize,
    /// By column.
    readers: Vec<Reader>,
}

impl Described {
    fn new(document: Document, extractor: &Extractor, columns: &[ColumnSource]) -> Result<Self> {
        let inputs = columns.iter().map(|column| &column.input);
        let prepared = extractor.prepare(document, inputs.clone())?;
        let readers = inputs.map(|input| Reader::new(input, &prepared)).collect();
        Ok(Self { rows: prepared.len(), genre: prepared.document.genre, readers })
    }
}

/// All mentions of a document.
impl Run for &Reader {
    fn reader(&self) -> &Reader {
        self
    }

    fn rows(&self) -> usize {
        self.of_mentions().len()
    }

    fn extend<T: Copy>(&self, cells: &mut Vec<T>, translate: impl FnMut(u32) -> T) {
        cells.extend(self.of_mentions().iter().copied().map(translate));
    }
}

struct MentionBatch<'a> {
    columns: &'a [ColumnSource],
    documents: &'a [Described],
}

impl Batch for MentionBatch<'_> {
    fn rows(&self) -> usize {
        self.documents.iter().map(|document| document.rows).sum()
    }

    fn column(&self, index: usize, dictionary: &mut Dictionary) -> Result<ArrayRef> {
        let runs: Vec<_> = self.documents.iter().map(|document| &document.readers[index]).collect();
        cells::array(self.columns[index].field.kind, &runs, dictionary)
    }
}
