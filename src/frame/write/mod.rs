//! Writes a table batch by batch, in the format that the file's name says.

mod arrow;
mod delimited;
mod parquet;

use std::path::{Path, PathBuf};

use polars::prelude::PolarsError;
use polars_arrow::datatypes::{ArrowSchema, Field as ArrowField};

pub(crate) use self::delimited::quoted;
use super::batch::{Batch, Field, polars_failure};
use crate::input::{extension, is_standard_stream, uncompressed_name};
use crate::output::{Closed, Output};
use crate::{Error, Result};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum TableFormat {
    Parquet,
    Arrow,
    Csv,
    Tsv,
}

impl TableFormat {
    /// The format that a name ends in, before any `.gz` or `.zst`. Standard output gets TSV.
    pub fn of(path: &Path) -> Option<Self> {
        match extension(uncompressed_name(path)).as_str() {
            "parquet" => Some(Self::Parquet),
            "arrow" | "feather" | "ipc" => Some(Self::Arrow),
            "csv" => Some(Self::Csv),
            "tsv" => Some(Self::Tsv),
            _ => is_standard_stream(path).then_some(Self::Tsv),
        }
    }

    /// Like [`of`](Self::of), with a usage error for any other name.
    pub fn required(path: &Path) -> Result<Self> {
        let advice = "a table's name must end in .parquet, .arrow, .csv or .tsv";
        Self::of(path).ok_or_else(|| Error::Usage(format!("{}: {advice}", path.display())))
    }
}

/// One format's way of writing. Failures of the output come back as [`Failure::Polars`].
trait Encoder: Send {
    fn write(&mut self, fields: &[Field], batch: &dyn Batch) -> Result<(), Failure>;
    fn finish(self: Box<Self>, fields: &[Field]) -> Result<Output, Failure>;
}

#[derive(Debug, thiserror::Error)]
enum Failure {
    #[error(transparent)]
    Ours(#[from] Error),
    #[error(transparent)]
    Polars(#[from] PolarsError),
}

impl Failure {
    fn at(path: &Path) -> impl FnOnce(Self) -> Error {
        move |failure| match failure {
            Self::Ours(error) => error,
            Self::Polars(PolarsError::IO { error, .. }) => {
                Error::io(path)(std::io::Error::new(error.kind(), error.to_string()))
            }
            Self::Polars(error) => Error::Data(format!("{}: {}", path.display(), polars_failure(error))),
        }
    }
}

/// A table file that appears whole on [`commit`](Self::commit), or not at all.
pub(crate) struct TableWriter {
    path: PathBuf,
    fields: Vec<Field>,
    encoder: Box<dyn Encoder>,
}

impl TableWriter {
    pub fn create(path: &Path, fields: Vec<Field>) -> Result<Self> {
        let format = TableFormat::required(path)?;
        let encoder = encoder(format, Output::create(path)?, &fields).map_err(Failure::at(path))?;
        Ok(Self { path: path.into(), fields, encoder })
    }

    /// Appends rows, building their columns in parallel.
    pub fn write(&mut self, batch: &dyn Batch) -> Result<()> {
        if batch.rows() == 0 {
            return Ok(());
        }
        self.encoder.write(&self.fields, batch).map_err(Failure::at(&self.path))
    }

    pub fn close(self) -> Result<Closed> {
        self.encoder.finish(&self.fields).map_err(Failure::at(&self.path))?.close()
    }

    pub fn commit(self) -> Result<()> {
        self.close()?.commit()
    }
}

fn encoder(format: TableFormat, output: Output, fields: &[Field]) -> Result<Box<dyn Encoder>, Failure> {
    Ok(match format {
        TableFormat::Parquet => Box::new(parquet::Parquet::new(output, arrow_schema(fields))?),
        TableFormat::Arrow => Box::new(arrow::Arrow::new(output, arrow_schema(fields))?),
        TableFormat::Csv => Box::new(delimited::Delimited::new(output, b',', fields)?),
        TableFormat::Tsv => Box::new(delimited::Delimited::new(output, b'\t', fields)?),
    })
}

fn arrow_schema(fields: &[Field]) -> ArrowSchema {
    fields.iter().map(|field| ArrowField::new(field.name.as_str().into(), field.kind.arrow_type(), true)).collect()
}
