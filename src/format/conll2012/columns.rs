//! Which column holds what.

use crate::format::cells::{Line, number};

/// The number of columns without any for arguments.
const FULL_WIDTH: usize = 12;

/// The positions of the columns that the model interprets. Coreference is always the last one.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Columns {
    pub word: Option<usize>,
    pub tag: Option<usize>,
    pub tree: Option<usize>,
    pub lemma: Option<usize>,
    pub speaker: Option<usize>,
    pub names: Option<usize>,
    /// The number of cells in the row that this was read from.
    pub width: usize,
}

impl Columns {
    /// The layout of a sentence's rows, from the first of them.
    pub fn of(row: &[&str], document_name: &str) -> Self {
        let width = row.len();
        let before_last = |index: usize| (index + 1 < width).then_some(index);
        let is_number = |index: usize| before_last(index).is_some_and(|index| number(row[index]).is_some());
        if width >= 5 && (is_number(2) || !is_number(0)) {
            let [word, tag, tree, lemma, speaker, names] = [3, 4, 5, 6, 9, 10].map(before_last);
            return Self { word, tag, tree, lemma, speaker, names, width };
        }
        // Short rows are some of document, part and word number, then perhaps the word.
        let word = match width {
            4 if is_number(1) && is_number(2) => None,
            4 if is_number(1) => Some(2),
            3 if !is_number(0) && is_number(1) => None,
            3.. => Some(1),
            2 if !is_number(0) && row[0] != document_name => Some(0),
            _ => None,
        };
        Self { word, width, ..Self::default() }
    }
}

/// Splits at tabs where a row uses them throughout, as words may then hold spaces; else at any blanks.
#[inline]
pub(super) fn split<'a>(line: Line<'a>, cells: &mut Vec<&'a str>) {
    line.split_at_blanks(cells);
    let bytes = line.text.trim_ascii_end().as_bytes();
    if memchr::memchr(b'\t', line.text.as_bytes()).is_none() {
        return;
    }
    let by_blanks = cells.len();
    if memchr::memchr(b' ', bytes).is_some() || memchr::memchr_iter(b'\t', bytes).count() >= by_blanks {
        line.split_at_tabs(cells);
        cells.iter_mut().for_each(|cell| *cell = cell.trim_ascii());
        while cells.pop_if(|cell| cell.is_empty()).is_some() {}
        // Tabs in a row leave a cell empty if the row would be short without it; else they only align.
        let filled = cells.iter().filter(|cell| !cell.is_empty()).count();
        if filled >= FULL_WIDTH || cells.len() < FULL_WIDTH - 1 || cells[..3].contains(&"") {
            cells.retain(|cell| !cell.is_empty());
        }
        if cells.len() < by_blanks.min(5) {
            line.split_at_blanks(cells);
        }
    }
    // A final tab marks an empty coreference cell, unless the cell before it can be nothing else.
    let is_coreference =
        |cell: &&str| *cell == "-" || (cell.contains(['(', ')']) && !cell.contains('*') && cells.len() != 4);
    if line.text.trim_end_matches(' ').ends_with('\t') && !cells.last().is_some_and(is_coreference) {
        cells.push("");
    }
}
