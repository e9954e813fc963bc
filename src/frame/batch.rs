//! Rows on their way into a frame or a file, built a column at a time.

use polars::prelude::{Categorical32Chunked, Categories, DataFrame, DataType, IntoColumn, IntoSeries, PlSmallStr};
use polars::prelude::{PolarsError, PolarsResult, Series, UInt32Chunked};
use polars_arrow::array::{ArrayRef, DictionaryArray, DictionaryKey, PrimitiveArray, Utf8Array};
use polars_arrow::datatypes::{ArrowDataType, IntegerType};
use rayon::prelude::*;
use rustc_hash::FxHashMap;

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

    /// By code.
    pub(super) fn texts(&self) -> Vec<&str> {
        let mut values = vec![""; self.codes.len()];
        for (value, &code) in &self.codes {
            values[code] = value;
        }
        values
    }

    pub(super) fn values(&self) -> ArrayRef {
        Utf8Array::<i64>::from_slice(self.texts()).boxed()
    }
}

/// A column that stands alone: a category has its own dictionary.
pub(super) fn whole_column(batch: &dyn Batch, index: usize, kind: Kind) -> Result<ArrayRef> {
    let mut dictionary = Dictionary::default();
    with_dictionary(batch.column(index, &mut dictionary)?, kind, &dictionary)
}

pub(super) fn with_dictionary(cells: ArrayRef, kind: Kind, dictionary: &Dictionary) -> Result<ArrayRef> {
    fn category<K: DictionaryKey>(codes: &ArrayRef, values: ArrayRef) -> Result<ArrayRef> {
        Ok(DictionaryArray::try_from_keys(typed::<K>(codes).clone(), values, false).map_err(polars_failure)?.boxed())
    }
    match kind {
        Kind::Category8 => category::<i8>(&cells, dictionary.values()),
        Kind::Category16 => category::<i16>(&cells, dictionary.values()),
        Kind::Category32 => category::<i32>(&cells, dictionary.values()),
        _ => Ok(cells),
    }
}

fn typed<K: DictionaryKey>(codes: &ArrayRef) -> &PrimitiveArray<K> {
    codes.as_any().downcast_ref().expect("codes have their column's width")
}

pub(super) fn to_frame(fields: &[Field], batch: &dyn Batch) -> Result<DataFrame> {
    let column = |(index, field): (usize, &Field)| {
        let mut dictionary = Dictionary::default();
        let (name, cells) = (field.name.as_str().into(), batch.column(index, &mut dictionary)?);
        let series = match field.kind {
            Kind::Category8 => categorical::<i8>(name, &cells, &dictionary),
            Kind::Category16 => categorical::<i16>(name, &cells, &dictionary),
            Kind::Category32 => categorical::<i32>(name, &cells, &dictionary),
            _ => Series::from_arrow(name, cells),
        };
        Ok(series.map_err(polars_failure)?.into_column())
    };
    let columns = fields.par_iter().enumerate().map(column).collect::<Result<_>>()?;
    DataFrame::new(batch.rows(), columns).map_err(polars_failure)
}

/// polars would look up the text of every cell, where each of the dictionary's is enough.
fn categorical<K: DictionaryKey>(name: PlSmallStr, codes: &ArrayRef, dictionary: &Dictionary) -> PolarsResult<Series> {
    let categories = Categories::global();
    let (mapping, codes) = (categories.mapping(), typed::<K>(codes));
    let ids = dictionary.texts().into_iter().map(|text| mapping.insert_cat(text)).collect::<PolarsResult<Vec<_>>>()?;
    let id = |&code: &K| code.try_into().ok().and_then(|code: usize| ids.get(code).copied()).unwrap_or_default();
    let cells =
        PrimitiveArray::from_vec(codes.values().iter().map(id).collect()).with_validity(codes.validity().cloned());
    let dtype = DataType::Categorical(categories, mapping);
    Ok(Categorical32Chunked::from_cats_and_dtype(UInt32Chunked::with_chunk(name, cells), dtype).into_series())
}

pub(super) fn polars_failure(error: PolarsError) -> Error {
    Error::Data(format!("cannot build the table: {error}"))
}
