//! The columns of a Parquet or Arrow file.

use std::path::Path;

use rayon::prelude::*;

use super::arrays::{append_array, refuse_nested};
use super::request::{Choose, Columns, TableOptions};
use crate::input::InputStream;
use crate::input::columnar::ColumnarFile;
pub(super) use crate::input::columnar::Format;
use crate::mining::{ColumnBuilder, check_table};
use crate::{Result, progress};

pub(super) fn read(
    path: &Path,
    source: InputStream,
    format: Format,
    options: &TableOptions,
    choose: Choose,
) -> Result<Columns> {
    let table = ColumnarFile::open(path, source, format)?;
    let chosen = choose(&table.names())?;
    let (positions, fields): (Vec<_>, Vec<_>) = table.fields().enumerate().filter(|&(at, _)| chosen[at]).unzip();
    fields.iter().try_for_each(|field| refuse_nested(&field.name, &field.dtype))?;
    let mut columns: Columns = fields.iter().map(|field| (field.name.to_string(), ColumnBuilder::default())).collect();
    let bar = table
        .batch_count()
        .map_or_else(|| progress::spinner("reading"), |count| progress::bar(count as u64, "reading"));
    for batch in bar.wrap_iter(table.batches(positions)) {
        let batch = batch?;
        format.guard(path, || {
            let columns = columns.par_iter_mut().zip(batch);
            columns.for_each(|((_, column), arrays)| arrays.iter().for_each(|array| append_array(column, &**array)));
            Ok(())
        })?;
        check_table(columns.iter().map(|(_, column)| column), options.max_memory)?;
    }
    Ok(columns)
}
