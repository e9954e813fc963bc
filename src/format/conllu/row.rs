//! The cells of a row, and a quick way to those of a tidy one.

use crate::document::{Head, Str, Word};
use crate::format::cells::{Line, number};
use crate::format::search::take_lowest;

pub(super) const COLUMNS: usize = 10;
pub(super) const ID: usize = 0;
pub(super) const FORM: usize = 1;
pub(super) const HEAD: usize = 6;
pub(super) const MISC: usize = 9;

/// A row's word. `filled` gives a column's cell, or nothing for `_`.
#[inline(always)]
pub(super) fn word(form: Str, head: Head, speaker: Str, filled: impl Fn(usize) -> Str) -> Word {
    Word {
        form,
        lemma: filled(2),
        upos: filled(3),
        xpos: filled(4),
        feats: filled(5),
        head,
        deprel: filled(7),
        deps: filled(8),
        speaker,
        carried: filled(MISC),
    }
}

/// A row with nine tabs and no blank at its end. The lengths of cells are a toss-up, so no branch depends on them.
pub(super) struct TidyRow<'a> {
    /// The block from the row on. No cell starts so late that an index must be tested.
    onward: &'a [u8; 256],
    start: usize,
    /// Where each cell ends, from the row's start.
    ends: [usize; COLUMNS],
}

impl<'a> TidyRow<'a> {
    /// This also declines a row with very long cells, and those at the end of a block.
    #[inline(always)]
    pub fn of(line: &Line<'a>) -> Option<Self> {
        let onward = line.onward.first_chunk()?;
        let tabs = line.tabs().filter(|tabs| tabs.count_ones() as usize == COLUMNS - 1)?;
        // FEATS is the one long cell, so the tabs before it fit into 64 bits, and so do those after it.
        let mut bits = tabs as u64;
        let [id, form, lemma, upos, xpos] = std::array::from_fn(|_| take_lowest(&mut bits));
        let later = tabs >> 64 << 64 | u128::from(bits);
        let feats = later.trailing_zeros() as usize % 128;
        bits = (later >> feats) as u64 & !1;
        let [head, deprel, deps] = std::array::from_fn(|_| feats + take_lowest(&mut bits));
        let ends = [id, form, lemma, upos, xpos, feats, head, deprel, deps, line.text.len()];
        let is_tidy = xpos < 64 && deps < feats + 64 && *line.text.as_bytes().last()? > b' ';
        is_tidy.then_some(Self { onward, start: line.start, ends })
    }

    #[inline(always)]
    fn bounds(&self, column: usize) -> (usize, usize) {
        (if column == 0 { 0 } else { self.ends[column - 1] + 1 }, self.ends[column])
    }

    #[inline(always)]
    pub fn cell(&self, column: usize) -> Str {
        let (start, end) = self.bounds(column);
        Str::at(self.start + start, self.start + end)
    }

    /// The cell, or nothing for `_`.
    #[inline(always)]
    pub fn filled(&self, column: usize) -> Str {
        let (start, end) = self.bounds(column);
        let is_blank = match column {
            MISC => (self.onward[start] == b'_') & (end == start + 1),
            _ => self.onward[start..start + 2] == *b"_\t",
        };
        Str::at(self.start + start, self.start + end - usize::from(is_blank))
    }

    #[inline(always)]
    pub fn number(&self, column: usize) -> Option<usize> {
        let (start, end) = self.bounds(column);
        number(self.onward.get(start..end)?)
    }
}
