//! The rows of a table as an SVM's binary features: one for each item, and one for each mined pattern.

use rustc_hash::FxHashMap;

use crate::learn::svm::Bundles;
use crate::mining::{Cell, Column, Kept, MISSING};

/// Rows go this many at a time, so that a pattern is a conjunction of words.
const CHUNK_ROWS: usize = u64::BITS as usize;
/// Sorted patterns share items with their neighbours, so this many of them are on in only a few combinations.
const BUNDLE_PATTERNS: usize = u16::BITS as usize;

/// The bundles of each row, and what they hold.
pub(super) fn encode(columns: &[&Column], patterns: &[Kept]) -> (Vec<Vec<u32>>, Bundles) {
    let mut items = 0;
    let first_of_column: Vec<u32> = columns
        .iter()
        .map(|column| {
            items += column.code_count() as u32;
            items - column.code_count() as u32
        })
        .collect();
    let mut members: Vec<_> = (0..items).map(|item| vec![item]).collect();
    let mut known: FxHashMap<(u32, u16), u32> = FxHashMap::default();

    let mut rows = vec![Vec::new(); columns[0].len()];
    for (chunk, first_row) in rows.chunks_mut(CHUNK_ROWS).zip((0..).step_by(CHUNK_ROWS)) {
        let mut rows_with: FxHashMap<Cell, u64> = FxHashMap::default();
        for (row, at) in chunk.iter_mut().zip(0..) {
            let cells =
                columns.iter().zip(0..).map(|(values, column)| Cell { column, code: values.code(first_row + at) });
            for cell in cells.filter(|cell| cell.code != MISSING) {
                row.push(first_of_column[cell.column as usize] + cell.code);
                *rows_with.entry(cell).or_default() |= 1 << at;
            }
        }
        for (neighbours, first) in patterns.chunks(BUNDLE_PATTERNS).zip((items..).step_by(BUNDLE_PATTERNS)) {
            for (row, on) in chunk.iter_mut().zip(patterns_by_row(neighbours, &rows_with)).filter(|&(_, on)| on != 0) {
                row.push(*known.entry((first, on)).or_insert_with(|| {
                    members.push((0..u16::BITS).filter(|at| on >> at & 1 == 1).map(|at| first + at).collect());
                    members.len() as u32 - 1
                }));
            }
        }
        chunk.iter_mut().for_each(Vec::shrink_to_fit);
    }
    (rows, Bundles { members, features: items as usize + patterns.len() })
}

/// For each row of a chunk, a bit for each of `patterns` that it has.
fn patterns_by_row(patterns: &[Kept], rows_with: &FxHashMap<Cell, u64>) -> [u16; CHUNK_ROWS] {
    let mut by_row = [0; CHUNK_ROWS];
    for (at, pattern) in patterns.iter().enumerate() {
        let mut covered = pattern.cells.iter().fold(!0, |all, cell| all & rows_with.get(cell).unwrap_or(&0));
        while covered != 0 {
            by_row[covered.trailing_zeros() as usize] |= 1 << at;
            covered &= covered - 1;
        }
    }
    by_row
}
