//! A mention property as a column of either table.

use std::ops::Range;

use polars_arrow::array::{ArrayRef, DictionaryKey, Utf8Array};

use super::batch::{Cells, Dictionary, Kind};
use super::schema::kind_of;
use crate::Result;
use crate::features::{Properties, Property};

/// Some rows of one document, each of which shows a property of one of its mentions.
pub(super) trait MentionRows {
    fn properties(&self) -> &Properties;
    fn rows(&self) -> usize;
    /// The mentions that the rows can show.
    fn mentions(&self) -> Range<usize>;
    /// Appends each row's value, given the values of [`mentions`](Self::mentions).
    fn spread<T: Copy>(&self, values: &[T], cells: &mut Vec<T>);
}

pub(super) fn column(property: Property, pieces: &[impl MentionRows], dictionary: &mut Dictionary) -> Result<ArrayRef> {
    match kind_of(property.feature()) {
        Kind::Category8 => category::<i8>(property, pieces, dictionary),
        Kind::Category16 => category::<i16>(property, pieces, dictionary),
        Kind::Flag => Ok(cells(property, pieces, |_, code| Ok(code as u8))?.into_flags()),
        _ => {
            let words = cells(property, pieces, |properties, code| Ok(properties.value(property, code)))?;
            Ok(Utf8Array::<i64>::from_trusted_len_values_iter(words.values.into_iter()).boxed())
        }
    }
}

/// A column with one value for each document.
pub(super) fn constant<'a, K: DictionaryKey>(
    runs: impl Iterator<Item = (&'a str, usize)>,
    dictionary: &mut Dictionary,
) -> Result<ArrayRef> {
    let mut cells = Cells::<K>::with_capacity(0);
    for (value, rows) in runs {
        cells.values.extend(std::iter::repeat_n(dictionary.code::<K>(value)?, rows));
    }
    Ok(cells.into_numbers())
}

fn category<K: DictionaryKey>(
    property: Property,
    pieces: &[impl MentionRows],
    dictionary: &mut Dictionary,
) -> Result<ArrayRef> {
    Ok(cells(property, pieces, |properties, code| dictionary.code::<K>(properties.value(property, code)))?
        .into_numbers())
}

/// Translates each code of a document once, however many rows show it.
fn cells<'p, T: Copy + Default>(
    property: Property,
    pieces: &'p [impl MentionRows],
    mut translate: impl FnMut(&'p Properties, u32) -> Result<T>,
) -> Result<Cells<T>> {
    let mut cells = Cells::with_capacity(pieces.iter().map(MentionRows::rows).sum());
    let (mut known, mut values) = (Vec::new(), Vec::new());
    for piece in pieces {
        let properties = piece.properties();
        let Some(codes) = properties.codes(property) else {
            cells.push_nulls(piece.rows());
            continue;
        };
        known.clear();
        known.resize(properties.code_count(property), None);
        values.clear();
        for &code in &codes[piece.mentions()] {
            values.push(match known[code as usize] {
                Some(value) => value,
                None => *known[code as usize].insert(translate(properties, code)?),
            });
        }
        piece.spread(&values, &mut cells.values);
    }
    Ok(cells)
}
