//! Parquet: a row group for each batch.

mod pages;

use polars::prelude::{PolarsError, PolarsResult};
use polars_arrow::datatypes::ArrowSchema;
use polars_parquet::write::{
    CompressedPage, CompressionOptions, DynIter, DynStreamingIterator, Encoding, FileWriter, ParquetType,
    StatisticsOptions, Version, WriteOptions, ZstdLevel, array_to_columns, compress, fallible_streaming_iterator,
    to_parquet_leaves,
};
use rayon::prelude::*;

use self::pages::Chunk;
use super::{Encoder, Failure};
use crate::frame::batch::{Batch, Dictionary, Field, Kind, with_dictionary};
use crate::output::Output;

/// Higher levels take longer and save little.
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
    let mut dictionary = Dictionary::default();
    let cells = batch.column(index, &mut dictionary)?;
    let chunk = to_parquet_leaves(stored.clone()).remove(0);
    let chunk = Chunk { cells: &*cells, stored: &chunk, options };
    let (quick, encoding) = match kind {
        Kind::Flag => (chunk.flags()?, Encoding::Plain),
        Kind::Float | Kind::Text => (None, Encoding::Plain),
        Kind::Int32 => (chunk.small_numbers()?, Encoding::RleDictionary),
        Kind::Int64 => (None, Encoding::RleDictionary),
        _ => (chunk.labels(&*dictionary.values())?, Encoding::RleDictionary),
    };
    let pages = match quick {
        Some(pages) => pages,
        None => {
            let cells = with_dictionary(cells, kind, &dictionary)?;
            array_to_columns(cells, stored.clone(), options, &[encoding])?
                .into_iter()
                .flatten()
                .collect::<Result<_, _>>()?
        }
    };
    pages
        .into_iter()
        .map(|page| Ok(compress(page, Vec::new(), options.compression).map_err(PolarsError::from)?))
        .collect()
}
