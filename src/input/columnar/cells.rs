//! The cells of Arrow arrays, as text and as JSON.

use polars_arrow::array::{Array, BinaryArray, BinaryViewArray, DictionaryArray, DictionaryKey, FixedSizeListArray};
use polars_arrow::array::{FixedSizeBinaryArray, MapArray};
use polars_arrow::array::{ListArray, PrimitiveArray, StructArray, Utf8ViewArray, get_display};
use polars_arrow::datatypes::{ArrowDataType, IntegerType};
use polars_arrow::types::i256;
use serde_json::{Map, Value};

use super::{Batch, times};

/// The rows of a batch whose columns have these names.
pub(crate) fn rows(names: Vec<String>, batch: Batch) -> impl Iterator<Item = Map<String, Value>> + Send {
    let cells = |array: Box<dyn Array>| (0..array.len()).map(move |row| value(&*array, row));
    let mut columns: Vec<_> = batch.into_iter().map(|arrays| arrays.into_iter().flat_map(cells)).collect();
    std::iter::from_fn(move || {
        let row = names.iter().zip(&mut columns).map(|(name, column)| Some((name.clone(), column.next()?)));
        row.collect::<Option<Map<_, _>>>().filter(|row| !row.is_empty())
    })
}

/// Numbers, flags, lists and structs stay what they are; dates and the like become text.
fn value(array: &dyn Array, row: usize) -> Value {
    use ArrowDataType::*;
    let list = |items: Box<dyn Array>| (0..items.len()).map(|at| value(&*items, at)).collect();
    match array.dtype().to_storage() {
        _ if array.is_null(row) => Value::Null,
        Boolean | Int8 | Int16 | Int32 | Int64 | UInt8 | UInt16 | UInt32 | UInt64 | Float16 | Float32 | Float64 => {
            let text = speller(array)(row);
            // JSON has no infinite number, and a period is stored as an integer.
            let is_plain = !matches!(array.dtype(), Extension(_));
            let number = serde_json::from_str(&text).ok().filter(|_| is_plain);
            number.unwrap_or_else(|| if text.is_empty() { Value::Null } else { text.into() })
        }
        Binary | LargeBinary | BinaryView if bytes(array, row).is_some_and(|it| str::from_utf8(it).is_err()) => {
            serde_json::json!({"hex": hex(bytes(array, row).unwrap_or_default())})
        }
        Map(..) => list(typed::<MapArray>(array).value(row)),
        Dictionary(IntegerType::Int64, ..) => category::<i64>(array, row),
        Dictionary(IntegerType::Int8, ..) => category::<i8>(array, row),
        Dictionary(IntegerType::Int16, ..) => category::<i16>(array, row),
        Dictionary(IntegerType::Int32, ..) => category::<i32>(array, row),
        Dictionary(IntegerType::UInt8, ..) => category::<u8>(array, row),
        Dictionary(IntegerType::UInt16, ..) => category::<u16>(array, row),
        Dictionary(IntegerType::UInt32, ..) => category::<u32>(array, row),
        List(_) => list(typed::<ListArray<i32>>(array).value(row)),
        LargeList(_) => list(typed::<ListArray<i64>>(array).value(row)),
        FixedSizeList(..) => list(typed::<FixedSizeListArray>(array).value(row)),
        Struct(fields) => {
            let parts = fields.iter().zip(typed::<StructArray>(array).values());
            parts.map(|(field, part)| (field.name.to_string(), value(&**part, row))).collect()
        }
        _ => speller(array)(row).into(),
    }
}

fn category<K: DictionaryKey>(array: &dyn Array, row: usize) -> Value {
    let array = typed::<DictionaryArray<K>>(array);
    value(&**array.values(), array.key_value(row))
}

pub(crate) fn typed<A: 'static>(array: &dyn Array) -> &A {
    array.as_any().downcast_ref().expect("an array has the type that it declares")
}

/// The text of the cell in a row; empty if it is missing.
pub(crate) fn speller(array: &dyn Array) -> impl Fn(usize) -> String {
    // Polars cannot display every type that is spelled here.
    let display = std::cell::LazyCell::new(|| get_display::<String>(array, ""));
    move |row| match array.dtype().to_storage() {
        _ if array.is_null(row) => String::new(),
        _ if let Some(time) = times::spelled(array, row) => time,
        // Polars would show these as lists of bytes.
        ArrowDataType::Utf8View => typed::<Utf8ViewArray>(array).value(row).to_owned(),
        _ if let Some(bytes) = bytes(array, row) => str::from_utf8(bytes).map_or_else(|_| hex(bytes), str::to_owned),
        ArrowDataType::FixedSizeBinary(_) => match typed::<FixedSizeBinaryArray>(array).value(row) {
            uuid if uuid.len() == 16 => [0..4, 4..6, 6..8, 8..10, 10..16].map(|part| hex(&uuid[part])).join("-"),
            other => hex(other),
        },
        // Polars would drop the zero of 1.05.
        ArrowDataType::Decimal(_, scale) => decimal(typed::<PrimitiveArray<i128>>(array).value(row), *scale),
        ArrowDataType::Decimal32(_, scale) => decimal(typed::<PrimitiveArray<i32>>(array).value(row), *scale),
        ArrowDataType::Decimal64(_, scale) => decimal(typed::<PrimitiveArray<i64>>(array).value(row), *scale),
        ArrowDataType::Decimal256(_, scale) => decimal(typed::<PrimitiveArray<i256>>(array).value(row).0, *scale),
        dtype => {
            let mut text = String::new();
            display(&mut text, row).expect("writing to a string does not fail");
            let is_float = matches!(dtype, ArrowDataType::Float16 | ArrowDataType::Float32 | ArrowDataType::Float64);
            if is_float && text == "NaN" { String::new() } else { text }
        }
    }
}

fn bytes(array: &dyn Array, row: usize) -> Option<&[u8]> {
    match array.dtype().to_storage() {
        ArrowDataType::LargeBinary => Some(typed::<BinaryArray<i64>>(array).value(row)),
        ArrowDataType::BinaryView => Some(typed::<BinaryViewArray>(array).value(row)),
        ArrowDataType::Binary => Some(typed::<BinaryArray<i32>>(array).value(row)),
        _ => None,
    }
}

fn hex(bytes: &[u8]) -> String {
    bytes.iter().map(|byte| format!("{byte:02x}")).collect()
}

fn decimal(unscaled: impl ToString, scale: usize) -> String {
    let unscaled = unscaled.to_string();
    let (sign, digits) = unscaled.split_at(usize::from(unscaled.starts_with('-')));
    let digits = format!("{digits:0>width$}", width = scale + 1);
    let (whole, fraction) = digits.split_at(digits.len() - scale);
    format!("{sign}{whole}{}{fraction}", if scale > 0 { "." } else { "" })
}
