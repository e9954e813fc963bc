//! The cells of Arrow arrays as nominal values. Each different value is spelled once, not once for each cell.

use std::hash::Hash;

use polars_arrow::array::{Array, BooleanArray, DictionaryArray, DictionaryKey, PrimitiveArray, Utf8ViewArray};
use polars_arrow::datatypes::{ArrowDataType, IntegerType, IntervalUnit, PhysicalType, PrimitiveType};
use polars_arrow::types::NativeType;
use rustc_hash::FxHashMap;

use crate::input::columnar::{speller, typed};
use crate::mining::{ColumnBuilder, MISSING};
use crate::{Error, Result};

pub(in crate::frame) fn refuse_nested(column: &str, dtype: &ArrowDataType) -> Result<()> {
    use PhysicalType::{FixedSizeList, LargeList, List, Map, Struct, Union};
    // Parquet's interval is read as a struct, and has no physical type of its own.
    let is_interval = matches!(dtype, ArrowDataType::Interval(IntervalUnit::MonthDayMillis));
    match if is_interval { Struct } else { dtype.to_physical_type() } {
        FixedSizeList | LargeList | List | Map | Struct | Union => {
            Err(Error::Data(format!("the cells of `{column}` are not single values; --exclude it")))
        }
        _ => Ok(()),
    }
}

/// Appends the cells of `array`. Nulls and NaNs are missing.
pub(in crate::frame) fn append_array(column: &mut ColumnBuilder, array: &dyn Array) {
    match array.dtype().to_physical_type() {
        PhysicalType::Dictionary(IntegerType::Int8) => append_categories::<i8>(column, array),
        PhysicalType::Dictionary(IntegerType::Int16) => append_categories::<i16>(column, array),
        PhysicalType::Dictionary(IntegerType::Int32) => append_categories::<i32>(column, array),
        PhysicalType::Dictionary(IntegerType::UInt8) => append_categories::<u8>(column, array),
        PhysicalType::Dictionary(IntegerType::UInt16) => append_categories::<u16>(column, array),
        PhysicalType::Dictionary(IntegerType::UInt32) => append_categories::<u32>(column, array),
        PhysicalType::Primitive(PrimitiveType::Int8) => append_numbers::<i8>(column, array),
        PhysicalType::Primitive(PrimitiveType::Int16) => append_numbers::<i16>(column, array),
        PhysicalType::Primitive(PrimitiveType::Int32) => append_numbers::<i32>(column, array),
        PhysicalType::Primitive(PrimitiveType::Int64) => append_numbers::<i64>(column, array),
        PhysicalType::Boolean => {
            let codes = ["false", "true"].map(|flag| column.code_of(flag));
            let flags = typed::<BooleanArray>(array).iter();
            column.extend(flags.map(|flag| flag.map_or(MISSING, |flag| codes[usize::from(flag)])));
        }
        PhysicalType::Utf8View => typed::<Utf8ViewArray>(array).iter().for_each(|text| column.push(text.unwrap_or(""))),
        _ => {
            let spell = speller(array);
            (0..array.len()).for_each(|row| column.push(&spell(row)));
        }
    }
}

fn append_categories<K: DictionaryKey>(column: &mut ColumnBuilder, array: &dyn Array) {
    let array = typed::<DictionaryArray<K>>(array);
    let spell = speller(&**array.values());
    let codes: Vec<u32> = (0..array.values().len()).map(|key| column.code_of(&spell(key))).collect();
    column.extend(array.keys_iter().map(|key| key.map_or(MISSING, |key| codes[key])));
}

fn append_numbers<T: NativeType + Eq + Hash>(column: &mut ColumnBuilder, array: &dyn Array) {
    let spell = speller(array);
    let mut codes = FxHashMap::default();
    for (row, number) in typed::<PrimitiveArray<T>>(array).iter().enumerate() {
        let code = match codes.get(&number) {
            Some(&code) => code,
            None => *codes.entry(number).or_insert(column.code_of(&spell(row))),
        };
        column.push_code(code);
    }
}
