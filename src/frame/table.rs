//! A small table of plain Rust values.

use std::path::Path;

use polars_arrow::array::{ArrayRef, BooleanArray, PrimitiveArray, Utf8Array};

use super::TableWriter;
use super::batch::{Batch, Dictionary, Field, Kind};
use crate::Result;

/// Columns of equal length, added one by one: `Table::default().text("word", words).integer("count", counts)`.
/// A number or a flag may be an `Option`, where `None` is null.
#[derive(Default)]
pub(crate) struct Table {
    fields: Vec<Field>,
    /// A category's cells are held as text.
    columns: Vec<ArrayRef>,
}

impl Table {
    pub fn text(self, name: &str, cells: impl IntoIterator<Item = impl AsRef<str>>) -> Self {
        self.optional_text(name, cells.into_iter().map(Some))
    }

    pub fn optional_text(self, name: &str, cells: impl IntoIterator<Item = Option<impl AsRef<str>>>) -> Self {
        self.with(name, Kind::Text, Utf8Array::<i64>::from(Vec::from_iter(cells)).boxed())
    }

    pub fn category(self, name: &str, cells: impl IntoIterator<Item = impl AsRef<str>>) -> Self {
        self.with(name, Kind::Category32, Utf8Array::<i64>::from_slice(Vec::from_iter(cells)).boxed())
    }

    pub fn integer(self, name: &str, cells: impl IntoIterator<Item = impl Into<Option<i64>>>) -> Self {
        self.with(name, Kind::Int64, cells.into_iter().map(Into::into).collect::<PrimitiveArray<i64>>().boxed())
    }

    pub fn float(self, name: &str, cells: impl IntoIterator<Item = impl Into<Option<f64>>>) -> Self {
        self.with(name, Kind::Float, cells.into_iter().map(Into::into).collect::<PrimitiveArray<f64>>().boxed())
    }

    pub fn flag(self, name: &str, cells: impl IntoIterator<Item = impl Into<Option<bool>>>) -> Self {
        self.with(name, Kind::Flag, cells.into_iter().map(Into::into).collect::<BooleanArray>().boxed())
    }

    fn with(mut self, name: &str, kind: Kind, cells: ArrayRef) -> Self {
        self.fields.push(Field { name: name.into(), kind });
        self.columns.push(cells);
        self
    }

    /// For a [`TableWriter`] that takes several tables of these columns, one after the other.
    pub fn fields(&self) -> Vec<Field> {
        self.fields.clone()
    }

    /// For a caller that keeps it in memory.
    pub fn arrays(&self) -> Result<super::Arrays> {
        super::Arrays::of_batch(&self.fields, self)
    }

    /// Writes the table to a file, in the format that its name says.
    pub fn write(&self, path: &Path) -> Result<()> {
        let mut writer = TableWriter::create(path, self.fields())?;
        writer.write(self)?;
        writer.commit()
    }
}

impl Batch for Table {
    fn rows(&self) -> usize {
        self.columns.first().map_or(0, |column| column.len())
    }

    fn column(&self, index: usize, dictionary: &mut Dictionary) -> Result<ArrayRef> {
        let cells = &self.columns[index];
        match cells.as_any().downcast_ref::<Utf8Array<i64>>() {
            Some(text) if self.fields[index].kind == Kind::Category32 => {
                let codes = text.values_iter().map(|value| dictionary.code::<i32>(value)).collect::<Result<_>>()?;
                Ok(PrimitiveArray::from_vec(codes).boxed())
            }
            _ => Ok(cells.clone()),
        }
    }
}
