//! Parquet and Arrow, through polars' own decoders, a row group at a time.
//!
//! The arrays never become a data frame, which would need a cargo feature for every type that a table may have.

mod cells;
mod times;

use std::fs::File;
use std::io::{BufReader, Cursor, Read, Seek, SeekFrom};
use std::panic::{self, AssertUnwindSafe};
use std::path::{Path, PathBuf};

pub(crate) use cells::{rows, speller, typed};
use polars::prelude::{PolarsError, PolarsResult};
use polars_arrow::array::Array;
use polars_arrow::datatypes::{ArrowSchema, Field};
use polars_arrow::io::ipc::read as ipc;
use polars_parquet::parquet::page::CompressedPage;
use polars_parquet::read::{self as parquet, BasicDecompressor, ColumnChunkMetadata, PageReader, RowGroupMetadata};
use rayon::prelude::*;
use serde_json::{Map, Value};

use super::{InputStream, is_standard_stream};
use crate::{Error, Place, Result, limits};

/// Some rows, as the arrays of each column.
pub(crate) type Batch = Vec<Vec<Box<dyn Array>>>;

#[derive(Clone, Copy, Debug)]
pub(crate) enum Format {
    Parquet,
    Arrow,
    /// Arrow as it is sent through a pipe, with no footer.
    ArrowStream,
}

impl Format {
    /// The format of a file that starts so.
    pub(crate) fn of(start: &[u8]) -> Option<Self> {
        match start {
            // A CSV file may well have a first column named PAR1.
            [b'P', b'A', b'R', b'1', next, ..] if !next.is_ascii_graphic() && *next != b'\t' => Some(Self::Parquet),
            [b'A', b'R', b'R', b'O', b'W', b'1', 0, ..] => Some(Self::Arrow),
            [0xFF, 0xFF, 0xFF, 0xFF, ..] => Some(Self::ArrowStream),
            _ => None,
        }
    }

    /// Polars panics on some damaged files, which for us are bad input like any other.
    pub(crate) fn guard<T>(self, path: &Path, read: impl FnOnce() -> PolarsResult<T>) -> Result<T> {
        let hook = panic::take_hook();
        panic::set_hook(Box::new(|_| {}));
        let result = panic::catch_unwind(AssertUnwindSafe(read));
        panic::set_hook(hook);
        let name = if matches!(self, Self::Parquet) { "Parquet" } else { "Arrow" };
        let unreadable = |why: &str| Error::input(Place::file(path), format!("cannot read this {name} file: {why}"));
        result.map_err(|_| unreadable("it is damaged"))?.map_err(|error| unreadable(&error.to_string()))
    }
}

trait Seekable: Read + Seek + Send {}

impl<T: Read + Seek + Send> Seekable for T {}

/// An open file whose schema has been read.
pub(crate) struct ColumnarFile {
    path: PathBuf,
    format: Format,
    file: Box<dyn Seekable>,
    schema: ArrowSchema,
    metadata: Metadata,
}

enum Metadata {
    Parquet(parquet::FileMetadata),
    Arrow(ipc::FileMetadata),
    ArrowStream(ipc::StreamMetadata),
}

impl ColumnarFile {
    pub fn open(path: &Path, source: InputStream, format: Format) -> Result<Self> {
        let mut file: Box<dyn Seekable> = match on_disk(path) {
            Some(file) => Box::new(BufReader::new(file)),
            None => Box::new(Cursor::new(drain(source)?)),
        };
        let (schema, metadata) = format.guard(path, || match format {
            Format::Parquet => {
                let metadata = parquet::read_metadata(&mut file)?;
                Ok((parquet::infer_schema(&metadata)?, Metadata::Parquet(metadata)))
            }
            Format::Arrow => {
                ipc::read_file_metadata(&mut file).map(|about| ((*about.schema).clone(), Metadata::Arrow(about)))
            }
            Format::ArrowStream => {
                ipc::read_stream_metadata(&mut file).map(|about| (about.schema.clone(), Metadata::ArrowStream(about)))
            }
        })?;
        Ok(Self { path: path.into(), format, file, schema, metadata })
    }

    pub fn names(&self) -> Vec<&str> {
        self.schema.iter_names().map(|name| name.as_str()).collect()
    }

    pub fn fields(&self) -> impl Iterator<Item = &Field> {
        self.schema.iter_values()
    }

    /// How many batches there are, where the file says so.
    pub fn batch_count(&self) -> Option<usize> {
        match &self.metadata {
            Metadata::Parquet(metadata) => Some(metadata.row_groups.len()),
            Metadata::Arrow(metadata) => Some(metadata.blocks.len()),
            Metadata::ArrowStream(_) => None,
        }
    }

    /// The columns at these positions, which must rise.
    pub fn batches(self, positions: Vec<usize>) -> impl Iterator<Item = Result<Batch>> + Send {
        let Self { path, format, mut file, schema, metadata } = self;
        let apart = |arrays: &[Box<dyn Array>]| arrays.iter().map(|array| vec![array.clone()]).collect();
        let mut batches: Box<dyn Iterator<Item = PolarsResult<Batch>> + Send> = match metadata {
            Metadata::Parquet(metadata) => {
                let is_wanted = |(at, _): &(usize, &Field)| positions.contains(at);
                let fields: Vec<_> =
                    schema.iter_values().enumerate().filter(is_wanted).map(|(_, field)| field.clone()).collect();
                Box::new(metadata.row_groups.into_iter().map(move |group| {
                    let columns = fields.iter().map(|field| Column::read(&mut file, &group, field));
                    columns.collect::<PolarsResult<Vec<_>>>()?.into_par_iter().map(Column::decode).collect()
                }))
            }
            Metadata::Arrow(metadata) => Box::new(
                ipc::FileReader::new(file, metadata, Some(positions), None)
                    .map(move |batch| Ok(apart(batch?.arrays()))),
            ),
            Metadata::ArrowStream(metadata) => {
                Box::new(ipc::StreamReader::new(file, metadata, Some(positions)).map_while(move |state| match state {
                    Ok(ipc::StreamState::Some(batch)) => Some(Ok(apart(batch.arrays()))),
                    // A stream may end with its last batch, where the reader would wait for more.
                    Ok(ipc::StreamState::Waiting) => None,
                    Err(error) => Some(Err(error)),
                }))
            }
        };
        std::iter::from_fn(move || format.guard(&path, || batches.next().transpose()).transpose())
    }

    /// Each row, with all its cells.
    pub fn rows(self) -> impl Iterator<Item = Result<Map<String, Value>>> + Send {
        let names: Vec<String> = self.names().into_iter().map(Into::into).collect();
        let (path, format) = (self.path.clone(), self.format);
        let mut rows = self.batches((0..names.len()).collect()).flat_map(move |batch| {
            let (batch, error) = batch.map_or_else(|error| (Vec::new(), Some(Err(error))), |batch| (batch, None));
            rows(names.clone(), batch).map(Ok).chain(error)
        });
        // A cell may hold what its type cannot, such as a time of day beyond midnight.
        std::iter::from_fn(move || format.guard(&path, || Ok(rows.next())).unwrap_or_else(|error| Some(Err(error))))
    }
}

/// One column of one row group, not yet decoded. A list or a struct has several chunks.
struct Column<'a> {
    field: &'a Field,
    chunks: Vec<(&'a ColumnChunkMetadata, Vec<u8>)>,
}

impl<'a> Column<'a> {
    fn read(file: &mut impl Seekable, group: &'a RowGroupMetadata, field: &'a Field) -> PolarsResult<Self> {
        let mut chunks = Vec::new();
        for metadata in group.columns_under_root_iter(&field.name).into_iter().flatten() {
            let (range, mut bytes) = (metadata.byte_range(), Vec::new());
            file.seek(SeekFrom::Start(range.start))?;
            file.take(range.end.saturating_sub(range.start)).read_to_end(&mut bytes)?;
            chunks.push((metadata, bytes));
        }
        Ok(Self { field, chunks })
    }

    fn decode(self) -> PolarsResult<Vec<Box<dyn Array>>> {
        let (mut pages, mut types) = (Vec::new(), Vec::new());
        for (metadata, bytes) in self.chunks {
            let bytes = Cursor::new(bytes.into());
            check_counts(PageReader::new(bytes.clone(), metadata, Vec::new(), usize::MAX), metadata)?;
            pages.push(BasicDecompressor::new(PageReader::new(bytes, metadata, Vec::new(), usize::MAX), Vec::new()));
            types.push(&metadata.descriptor().descriptor.primitive_type);
        }
        Ok(parquet::column_iter_to_arrays(pages, types, self.field.clone(), None)?.0)
    }
}

/// Polars makes room for as many values as a page claims, and an allocation that fails ends the process. The footer
/// has the same counts, and damage seldom changes both alike.
fn check_counts(mut pages: PageReader, metadata: &ColumnChunkMetadata) -> PolarsResult<()> {
    let mut left = u64::try_from(metadata.num_values()).ok();
    pages.read_dict()?;
    for page in pages {
        if let CompressedPage::Data(page) = page? {
            left = left.and_then(|left| left.checked_sub(page.num_values() as u64));
        }
    }
    if left == Some(0) { Ok(()) } else { Err(PolarsError::ComputeError("it is damaged".into())) }
}

/// The file, unless it is a pipe or is compressed as a whole.
fn on_disk(path: &Path) -> Option<File> {
    let mut file = (!is_standard_stream(path) && path.is_file()).then(|| File::open(path).ok())??;
    let mut start = [0; 8];
    file.read_exact(&mut start).and_then(|()| file.rewind()).ok()?;
    Format::of(&start).map(|_| file)
}

fn drain(mut source: InputStream) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    while let Some(block) = source.next_block(|pending| (!pending.is_empty()).then_some(pending.len()))? {
        bytes.extend_from_slice(&block.bytes);
        if bytes.len() > limits::WHOLE_FILE_BYTES {
            let limit = limits::in_mebibytes(limits::WHOLE_FILE_BYTES);
            return Err(Error::Data(format!("a piped or compressed table is limited to {limit}; give the plain file")));
        }
    }
    Ok(bytes)
}
