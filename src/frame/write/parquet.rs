//! Parquet: a row group for each batch.

use polars::prelude::{PolarsError, PolarsResult};
use polars_arrow::datatypes::ArrowSchema;
use polars_parquet::write::{
    CompressedPage, CompressionOptions, DynIter, DynStreamingIterator, Encoding, FileWriter, ParquetType,
    StatisticsOptions, Version, WriteOptions, ZstdLevel, array_to_columns, compress, fallible_streaming_iterator,
};
use rayon::prelude::*;

use super::{Encoder, Failure};
use crate::frame::batch::{Batch, Field, Kind, whole_column};
use crate::output::Output;

/// Higher levels take longer and save little: the pages are run-length encoded already.
const ZSTD_LEVEL: i32 = 1;

pub(super) struct Parquet {
    writer: FileWriter<Output>,
}

impl Parquet {
    pub fn new(output: Output, schema: ArrowSchema) -> PolarsResult<Self> {
        let options = WriteOptions {
            statistics: StatisticsOptions::default(),
            compression: CompressionOptions::Zstd(Some(ZstdLevel::try_new(ZSTD_LEVEL)?)),
            version: Version::V1,
            data_page_size: None,
        };
        Ok(Self { writer: FileWriter::try_new(output, schema, options)? })
    }
}

impl Encoder for Parquet {
    fn write(&mut self, fields: &[Field], batch: &dyn Batch) -> Result<(), Failure> {
        let options = self.writer.options();
        let columns = fields.par_iter().zip(self.writer.parquet_schema().fields()).enumerate().with_max_len(1);
        let columns: Vec<_> = columns
            .map(|(index, (field, stored))| pages(batch, index, field.kind, stored, options))
            .collect::<Result<_, _>>()?;
        let row_group = columns.iter().map(|pages| {
            let pages = pages.iter().map(Ok::<_, PolarsError>);
            Ok(DynStreamingIterator::new(fallible_streaming_iterator::convert(pages)))
        });
        Ok(self.writer.write(batch.rows() as u64, DynIter::new(row_group))?)
    }

    fn finish(mut self: Box<Self>, _: &[Field]) -> Result<Output, Failure> {
        self.writer.end(None)?;
        Ok(self.writer.into_inner())
    }
}

fn pages(
    batch: &dyn Batch,
    index: usize,
    kind: Kind,
    stored: &ParquetType,
    options: WriteOptions,
) -> Result<Vec<CompressedPage>, Failure> {
    let encoding = match kind {
        Kind::Flag | Kind::Float | Kind::Text => Encoding::Plain,
        _ => Encoding::RleDictionary,
    };
    let cells = whole_column(batch, index, kind)?;
    let pages = array_to_columns(cells, stored.clone(), options, &[encoding])?.into_iter().flatten();
    pages.map(|page| Ok(compress(page?, Vec::new(), options.compression).map_err(PolarsError::from)?)).collect()
}
