//! A user's columns, as one document has them.

mod column;

use std::ops::Range;
use std::sync::Arc;

pub(crate) use self::column::{ExtraColumn, ExtraKind};
use super::unit::Unit;
use super::value::NONE;

/// One column's rows for one document.
#[derive(Clone)]
pub(crate) struct Rows {
    /// For the whole table: by row, the anaphor and the antecedent, or the mention twice.
    pub(super) keys: Arc<[(u32, u32)]>,
    pub(super) range: Range<usize>,
    pub column: Arc<ExtraColumn>,
}

impl Rows {
    /// The anaphor, antecedent and code of each row. A mention's row has it as both.
    pub fn cells(&self) -> impl Iterator<Item = (usize, usize, u32)> {
        self.range.clone().map(|row| (self.keys[row].0 as usize, self.keys[row].1 as usize, self.column.codes[row]))
    }

    pub(super) fn of_mentions(&self, mentions: usize) -> Vec<u32> {
        debug_assert_eq!(self.column.unit, Unit::Mention);
        let mut codes = vec![NONE; mentions];
        self.cells().for_each(|(mention, _, code)| codes[mention] = code);
        codes
    }

    pub(super) fn of_pairs(&self, anaphor: usize, antecedents: &[u32], codes: &mut Vec<u32>) {
        let keys = &self.keys[self.range.clone()];
        let [start, end] = [anaphor, anaphor + 1].map(|bound| keys.partition_point(|key| (key.0 as usize) < bound));
        codes.extend(antecedents.iter().map(|antecedent| {
            let found = keys[start..end].binary_search_by_key(antecedent, |key| key.1);
            found.map_or(NONE, |row| self.column.codes[self.range.start + start + row])
        }));
    }
}
