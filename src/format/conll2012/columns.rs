//! Which column holds what.

use crate::format::cells::number;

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
    pub fn of(row: &[&str]) -> Self {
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
            2 if !is_number(0) => Some(0),
            _ => None,
        };
        Self { word, width, ..Self::default() }
    }
}
