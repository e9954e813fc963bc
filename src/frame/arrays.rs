//! A table as plain Arrow arrays, which pass to and from other programs without a copy.

use polars::prelude::{CompatLevel, DataFrame};
use polars_arrow::array::ArrayRef;
use rayon::prelude::*;

use super::batch::{Batch, Field, whole_column};
use super::read::Choose;
use super::read::arrays::{append_array, refuse_nested};
use crate::corpus::{Corpus, ReadOptions};
use crate::input::columnar;
use crate::mining::{ColumnBuilder, Dataset};
use crate::{Result, watch};

/// Named columns, each in any number of chunks. Unlike a data frame, it can hold every Arrow type.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Arrays {
    /// Each column's name and chunks.
    pub columns: Vec<(String, Vec<ArrayRef>)>,
}

impl Arrays {
    /// The corpus of the texts in [`ReadOptions::text_column`]. The other columns go along, as those of a file do.
    pub fn text_corpus(&self, options: &ReadOptions) -> Result<Corpus> {
        let (names, batch): (Vec<_>, columnar::Batch) = self.columns.iter().cloned().unzip();
        Corpus::from_rows(&self.names(), move || columnar::rows(names.clone(), batch.clone()), options)
    }

    /// Each column is one chunk, and a category is a dictionary array.
    pub(super) fn of_batch(fields: &[Field], batch: &dyn Batch) -> Result<Self> {
        let column =
            |(index, field): (usize, &Field)| Ok((field.name.clone(), vec![whole_column(batch, index, field.kind)?]));
        Ok(Self { columns: fields.par_iter().enumerate().with_max_len(1).map(column).collect::<Result<_>>()? })
    }

    /// The chosen columns, for a miner.
    pub(super) fn dataset(&self, choose: Choose) -> Result<Dataset> {
        let (chosen, check) = (choose(&self.names())?, watch::checker());
        let columns = self.columns.par_iter().zip(chosen).filter(|(_, chosen)| *chosen).map(|((name, chunks), _)| {
            check()?;
            chunks.iter().try_for_each(|chunk| refuse_nested(name, chunk.dtype()))?;
            let mut cells = ColumnBuilder::default();
            chunks.iter().for_each(|chunk| append_array(&mut cells, &**chunk));
            Ok(cells.finish(name))
        });
        Dataset::new(columns.collect::<Result<_>>()?)
    }

    fn names(&self) -> Vec<&str> {
        self.columns.iter().map(|(name, _)| name.as_str()).collect()
    }
}

impl From<&DataFrame> for Arrays {
    fn from(frame: &DataFrame) -> Self {
        let columns = frame.columns().iter().map(|column| {
            let series = column.as_materialized_series();
            let chunks = (0..series.n_chunks()).map(|chunk| series.to_arrow(chunk, CompatLevel::newest()));
            (series.name().to_string(), chunks.collect())
        });
        Self { columns: columns.collect() }
    }
}

/// A table in memory: a polars `DataFrame`, or [`Arrays`]. As a trait, it keeps the code of data frames out of programs
/// that have none.
pub trait InMemory: std::fmt::Debug + Sync {
    /// Its columns, which are not copied.
    fn arrays(&self) -> Arrays;
}

impl InMemory for DataFrame {
    fn arrays(&self) -> Arrays {
        self.into()
    }
}

impl InMemory for Arrays {
    fn arrays(&self) -> Arrays {
        self.clone()
    }
}

/// Gathers pieces of a table, and hands them on whenever they have enough rows.
pub(super) struct Gatherer<P, F> {
    pieces: Vec<P>,
    rows: usize,
    batch_rows: usize,
    has_given: bool,
    give: F,
}

impl<P, F: FnMut(&[P]) -> Result<()>> Gatherer<P, F> {
    pub fn new(batch_rows: usize, give: F) -> Self {
        Self { pieces: Vec::new(), rows: 0, batch_rows, has_given: false, give }
    }

    /// How many more rows the batch takes.
    pub fn room(&self) -> usize {
        self.batch_rows - self.rows
    }

    pub fn push(&mut self, piece: P, rows: usize) -> Result<()> {
        self.pieces.push(piece);
        self.rows += rows;
        if self.rows < self.batch_rows {
            return Ok(());
        }
        (self.rows, self.has_given) = (0, true);
        (self.give)(&std::mem::take(&mut self.pieces))
    }

    /// A table with no rows is still one batch, which tells its columns.
    pub fn finish(mut self) -> Result<()> {
        if self.rows > 0 || !self.has_given { (self.give)(&self.pieces) } else { Ok(()) }
    }
}
