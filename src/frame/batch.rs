//! Rows on their way into a frame or a file, built a column at a time.

use polars::prelude::{DataFrame, IntoColumn, PolarsError, Series};
use polars_arrow::array::{ArrayRef, BooleanArray, DictionaryArray, DictionaryKey, PrimitiveArray, Utf8Array};
use polars_arrow::bitmap::{Bitmap, BitmapBuilder};
use polars_arrow::datatypes::{ArrowDataType, IntegerType};
use rayon::prelude::*;
use rustc_hash::FxHashMap;

use crate::output::formula;
use crate::{Error, Result};

/// The type of a column. Categories have signed codes and plain strings, which every reader of Arrow takes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Kind {
    Flag,
    Int32,
    Int64,
    Float,
    Text,
    Category8,
    Category16,
    Category32,
}

impl Kind {
    pub(super) fn arrow_type(self) -> ArrowDataType {
        let category = |codes| ArrowDataType::Dictionary(codes, Box::new(ArrowDataType::LargeUtf8), false);
        match self {
            Self::Flag => ArrowDataType::Boolean,
            Self::Int32 => ArrowDataType::Int32,
            Self::Int64 => ArrowDataType::Int64,
            Self::Float => ArrowDataType::Float64,
            Self::Text => ArrowDataType::LargeUtf8,
            Self::Category8 => category(IntegerType::Int8),
            Self::Category16 => category(IntegerType::Int16),
            Self::Category32 => category(IntegerType::Int32),
        }
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Field {
    pub name: String,
    pub kind: Kind,
}

/// Some rows of a table.
pub(crate) trait Batch: Sync {
    fn rows(&self) -> usize;

    /// The cells of the column at `index`; for a category, their codes in `dictionary`.
    fn column(&self, index: usize, dictionary: &mut Dictionary) -> Result<ArrayRef>;
}

/// The values of a categorical column, numbered as they come.
#[derive(Default)]
pub(crate) struct Dictionary {
    codes: FxHashMap<String, usize>,
}

impl Dictionary {
    pub fn code<K: DictionaryKey>(&mut self, value: &str) -> Result<K> {
        let next = self.codes.len();
        let code = self.codes.get(value).copied().unwrap_or_else(|| *self.codes.entry(value.into()).or_insert(next));
        K::try_from(code).map_err(|_| {
            Error::Data(format!("a column of labels has more than {code} different values, such as `{value}`"))
        })
    }

    pub(super) fn values(&self, spelling: Spelling) -> ArrayRef {
        let mut values = vec![""; self.codes.len()];
        for (value, &code) in &self.codes {
            values[code] = value;
        }
        spelling.array(values.into_iter().map(Some))
    }
}

/// How text is written.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Spelling {
    Verbatim,
    /// So that a spreadsheet does not take it for a formula.
    Guarded,
}

impl Spelling {
    fn array<'a>(self, cells: impl Iterator<Item = Option<&'a str>>) -> ArrayRef {
        let spell = |cell| if self == Self::Guarded { formula::guard(cell) } else { cell.into() };
        Utf8Array::<i64>::from(cells.map(|cell| cell.map(spell)).collect::<Vec<_>>()).boxed()
    }
}

/// A column that stands alone: a category has its own dictionary.
pub(super) fn whole_column(batch: &dyn Batch, index: usize, kind: Kind, spelling: Spelling) -> Result<ArrayRef> {
    fn category<K: DictionaryKey>(codes: ArrayRef, values: ArrayRef) -> Result<ArrayRef> {
        let codes = codes.as_any().downcast_ref::<PrimitiveArray<K>>().expect("codes have their column's width");
        Ok(DictionaryArray::try_from_keys(codes.clone(), values, false).map_err(polars_failure)?.boxed())
    }
    let mut dictionary = Dictionary::default();
    let cells = batch.column(index, &mut dictionary)?;
    match (kind, cells.as_any().downcast_ref::<Utf8Array<i64>>()) {
        (Kind::Category8, _) => category::<i8>(cells, dictionary.values(spelling)),
        (Kind::Category16, _) => category::<i16>(cells, dictionary.values(spelling)),
        (Kind::Category32, _) => category::<i32>(cells, dictionary.values(spelling)),
        (_, Some(text)) if spelling == Spelling::Guarded => Ok(spelling.array(text.iter())),
        _ => Ok(cells),
    }
}

pub(super) fn to_frame(fields: &[Field], batch: &dyn Batch, spelling: Spelling) -> Result<DataFrame> {
    let column = |(index, field): (usize, &Field)| {
        let cells = whole_column(batch, index, field.kind, spelling)?;
        let name = if spelling == Spelling::Guarded { formula::guard(&field.name) } else { field.name.as_str().into() };
        Ok(Series::from_arrow(name.as_ref().into(), cells).map_err(polars_failure)?.into_column())
    };
    let columns = fields.par_iter().enumerate().map(column).collect::<Result<_>>()?;
    DataFrame::new(batch.rows(), columns).map_err(polars_failure)
}

pub(super) fn polars_failure(error: PolarsError) -> Error {
    Error::Data(format!("cannot build the table: {error}"))
}

/// A column under construction, whose cells are null for whole documents or not at all.
pub(super) struct Cells<T> {
    pub values: Vec<T>,
    validity: BitmapBuilder,
}

impl<T: Copy + Default> Cells<T> {
    pub fn with_capacity(rows: usize) -> Self {
        Self { values: Vec::with_capacity(rows), validity: BitmapBuilder::new() }
    }

    pub fn push_nulls(&mut self, count: usize) {
        self.validity.extend_constant(self.values.len() - self.validity.len(), true);
        self.validity.extend_constant(count, false);
        self.values.resize(self.values.len() + count, T::default());
    }

    fn validity(mut self) -> (Vec<T>, Option<Bitmap>) {
        if self.validity.is_empty() {
            return (self.values, None);
        }
        self.push_nulls(0);
        (self.values, Some(self.validity.freeze()))
    }
}

impl<T: polars_arrow::types::NativeType> Cells<T> {
    pub fn into_numbers(self) -> ArrayRef {
        let (values, validity) = self.validity();
        PrimitiveArray::from_vec(values).with_validity(validity).boxed()
    }
}

impl Cells<u8> {
    /// The cells, each 0 or 1, as false and true.
    pub fn into_flags(self) -> ArrayRef {
        /// Multiplying by this moves the lowest bit of each of eight bytes into the highest byte.
        const GATHER: u64 = 0x0102_0408_1020_4080;
        let (mut values, validity) = self.validity();
        let rows = values.len();
        values.resize(rows.next_multiple_of(8), 0);
        let bytes =
            values.as_chunks::<8>().0.iter().map(|eight| (u64::from_le_bytes(*eight).wrapping_mul(GATHER) >> 56) as u8);
        BooleanArray::new(ArrowDataType::Boolean, Bitmap::from_u8_vec(bytes.collect(), rows), validity).boxed()
    }
}
