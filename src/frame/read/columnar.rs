//! Parquet and Arrow, through polars.

use std::fs::File;
use std::io::{Cursor, Read};
use std::panic::{self, AssertUnwindSafe};
use std::path::Path;

use polars::io::mmap::MmapBytesReader;
use polars::prelude::{DataFrame, DataType, IpcReader, ParquetReader, PolarsError, PolarsResult, SerReader, Series};
use rayon::prelude::*;
use rustc_hash::FxHashMap;

use super::{Choose, Columns};
use crate::input::{self, Source};
use crate::mining::{ColumnBuilder, MISSING};
use crate::{Error, Result, limits, progress};

/// Polars holds a cell in up to 16 bytes and we in one, so only a few columns are decoded at a time.
const COLUMNS_AT_ONCE: usize = 2;

#[derive(Clone, Copy, Debug)]
pub(super) enum Format {
    Parquet,
    Arrow,
}

impl Format {
    /// The format of a file that starts so.
    pub(super) fn of(start: &[u8]) -> Option<Self> {
        match start {
            // A CSV file may well have a first column named PAR1.
            [b'P', b'A', b'R', b'1', next, ..] if !next.is_ascii_graphic() && *next != b'\t' => Some(Self::Parquet),
            [b'A', b'R', b'R', b'O', b'W', b'1', 0, ..] => Some(Self::Arrow),
            _ => None,
        }
    }

    fn names(self, file: impl MmapBytesReader) -> PolarsResult<Vec<String>> {
        let schema = match self {
            Self::Parquet => ParquetReader::new(file).schema()?,
            Self::Arrow => IpcReader::new(file).schema()?,
        };
        Ok(schema.iter_names().map(ToString::to_string).collect())
    }

    fn columns(self, file: impl MmapBytesReader, names: &[String]) -> PolarsResult<DataFrame> {
        match self {
            Self::Parquet => ParquetReader::new(file).with_columns(Some(names.to_vec())).finish(),
            Self::Arrow => IpcReader::new(file).with_columns(Some(names.to_vec())).finish(),
        }
    }
}

pub(super) fn read(path: &Path, source: Source, format: Format, choose: Choose) -> Result<Columns> {
    let in_memory = if lies_on_disk(path) { None } else { Some(drain(source)?) };
    let open = || -> PolarsResult<Box<dyn MmapBytesReader + '_>> {
        Ok(match &in_memory {
            Some(bytes) => Box::new(Cursor::new(bytes.as_slice())),
            None => Box::new(File::open(path)?),
        })
    };
    let names = guarded(format, || format.names(open()?))?;
    let chosen = choose(&names.iter().map(String::as_str).collect::<Vec<_>>())?;
    let names: Vec<String> =
        names.into_iter().zip(chosen).filter_map(|(name, chosen)| chosen.then_some(name)).collect();
    let bar = progress::bar(names.len() as u64, "reading");
    let mut columns = Columns::new();
    for names in names.chunks(COLUMNS_AT_ONCE) {
        columns.extend(guarded(format, || {
            let frame = format.columns(open()?, names)?;
            let code = |name: &String| Ok((name.clone(), coded(frame.column(name)?.as_materialized_series())?));
            names.par_iter().map(code).collect::<PolarsResult<Columns>>()
        })?);
        bar.inc(names.len() as u64);
    }
    Ok(columns)
}

/// Whether polars can open the file itself: it is no pipe, and not compressed as a whole.
fn lies_on_disk(path: &Path) -> bool {
    let mut start = [0; 8];
    !input::is_standard_stream(path)
        && path.is_file()
        && File::open(path).and_then(|mut file| file.read_exact(&mut start)).is_ok()
        && Format::of(&start).is_some()
}

fn drain(mut source: Source) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    while let Some(block) = source.next_block(|pending| (!pending.is_empty()).then_some(pending.len()))? {
        bytes.extend(block.bytes);
        if bytes.len() > limits::WHOLE_FILE_BYTES {
            let limit = limits::in_mebibytes(limits::WHOLE_FILE_BYTES);
            return Err(Error::Data(format!("a piped or compressed table is limited to {limit}; give the plain file")));
        }
    }
    Ok(bytes)
}

/// Polars panics on some damaged files, which for us are bad input like any other.
fn guarded<T>(format: Format, read: impl FnOnce() -> PolarsResult<T>) -> Result<T> {
    let hook = panic::take_hook();
    panic::set_hook(Box::new(|_| {}));
    let result = panic::catch_unwind(AssertUnwindSafe(read));
    panic::set_hook(hook);
    let unreadable = |why: &str| Error::Data(format!("cannot read this {format:?} file: {why}"));
    result
        .map_err(|_| unreadable("it is damaged, or has a column type that is not supported"))?
        .map_err(|error| unreadable(&error.to_string()))
}

fn coded(series: &Series) -> PolarsResult<ColumnBuilder> {
    let mut column = ColumnBuilder::default();
    let dtype = series.dtype();
    if dtype.is_nested() {
        let message = format!("the cells of `{}` are not single values; --exclude it", series.name());
        return Err(PolarsError::InvalidOperation(message.into()));
    }
    let physical = dtype.to_physical();
    if physical.is_bool()
        || matches!(physical, DataType::Int32 | DataType::Int64 | DataType::UInt8 | DataType::UInt16 | DataType::UInt32)
    {
        // Categories, booleans and integers are spelled once for each value, not once for each cell.
        let mut codes = FxHashMap::default();
        for (row, number) in series.to_physical_repr().cast(&DataType::Int64)?.i64()?.iter().enumerate() {
            let code = match codes.get(&number) {
                Some(&code) => code,
                None => {
                    let code = if number.is_some() { column.code_of(&series.get(row)?.str_value()) } else { MISSING };
                    *codes.entry(number).or_insert(code)
                }
            };
            column.push_code(code);
        }
    } else {
        let is_present = |text: &&str| !(dtype.is_float() && *text == "NaN");
        series
            .cast(&DataType::String)?
            .str()?
            .iter()
            .for_each(|text| column.push(text.filter(is_present).unwrap_or("")));
    }
    Ok(column)
}
