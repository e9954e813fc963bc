//! CSV and TSV, with cells guarded against being read as formulas.

use polars::prelude::{CsvWriter, DataFrame, DataType, IntoColumn, PolarsResult, SerWriter, Series};

use super::{Encoder, Failure};
use crate::frame::batch::{Batch, Field, Spelling, to_frame};
use crate::output::{Output, formula};

pub(super) struct Delimited {
    output: Output,
    separator: u8,
}

impl Delimited {
    pub fn new(output: Output, separator: u8, fields: &[Field]) -> PolarsResult<Self> {
        let empty = |field: &Field| Series::new_empty(formula::guard(&field.name).as_ref().into(), &DataType::String);
        let mut header = DataFrame::new(0, fields.iter().map(|field| empty(field).into_column()).collect())?;
        let mut writer = Self { output, separator };
        writer.csv().finish(&mut header)?;
        Ok(writer)
    }

    fn csv(&mut self) -> CsvWriter<&mut Output> {
        CsvWriter::new(&mut self.output).with_separator(self.separator)
    }
}

impl Encoder for Delimited {
    fn write(&mut self, fields: &[Field], batch: &dyn Batch) -> Result<(), Failure> {
        let mut frame = to_frame(fields, batch, Spelling::Guarded)?;
        Ok(self.csv().include_header(false).finish(&mut frame)?)
    }

    fn finish(self: Box<Self>, _: &[Field]) -> Result<Output, Failure> {
        Ok(self.output)
    }
}
