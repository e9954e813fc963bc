//! Which column holds what.

use std::fmt;
use std::str::FromStr;

use crate::format::cells::{Line, number};
use crate::{Error, Result};

/// The number of columns without any for arguments.
pub(super) const FULL_WIDTH: usize = 12;
/// Document, part, number, word and coreference.
pub(super) const LEAST_STANDARD_WIDTH: usize = 5;

const NO_BREAK_SPACE: &str = "\u{A0}";
const NAMES: [&str; 7] = ["word", "tag", "tree", "lemma", "speaker", "names", "coref"];

/// Which columns of a CoNLL file hold what. It is written `word=1,speaker=2,coref=5`, counting from 1.
/// The names are `word`, `tag`, `tree`, `lemma`, `speaker`, `names` and `coref`, which is the last column by default.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct ConllColumns {
    pub(super) word: Option<usize>,
    pub(super) tag: Option<usize>,
    pub(super) tree: Option<usize>,
    pub(super) lemma: Option<usize>,
    pub(super) speaker: Option<usize>,
    pub(super) names: Option<usize>,
    /// `None` for the last one.
    pub(super) coref: Option<usize>,
}

impl ConllColumns {
    /// Those of CoNLL-2012 that rows of this width have.
    pub(super) fn standard(width: usize) -> Self {
        let [word, tag, tree, lemma, speaker, names] = [3, 4, 5, 6, 9, 10].map(|at| (at + 1 < width).then_some(at));
        Self { word, tag, tree, lemma, speaker, names, coref: None }
    }

    pub(super) fn is_standard(&self) -> bool {
        (LEAST_STANDARD_WIDTH..=FULL_WIDTH).any(|width| *self == Self::standard(width))
    }

    /// The columns from `word` to `names`.
    pub(super) fn of_words(&self) -> [Option<usize>; 6] {
        [self.word, self.tag, self.tree, self.lemma, self.speaker, self.names]
    }
}

impl FromStr for ConllColumns {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let mut columns = [None; NAMES.len()];
        for item in text.split(',').filter(|item| !item.trim().is_empty()) {
            let (name, place) = item.split_once('=').unwrap_or((item, ""));
            let index = NAMES.iter().position(|known| known.eq_ignore_ascii_case(name.trim()));
            let place = number(place.trim()).and_then(|place| place.checked_sub(1));
            let Some(index) = index.filter(|_| place.is_some() && !columns.contains(&place)) else {
                let names = NAMES.join(", ");
                return Err(Error::Usage(format!(
                    "`{item}` must be one of {names}, `=` and a column of its own, from 1"
                )));
            };
            columns[index] = place;
        }
        let [word, tag, tree, lemma, speaker, names, coref] = columns;
        Ok(Self { word, tag, tree, lemma, speaker, names, coref })
    }
}

impl fmt::Display for ConllColumns {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let columns = NAMES.iter().zip(self.of_words().into_iter().chain([self.coref]));
        let items: Vec<_> = columns.filter_map(|(name, at)| Some(format!("{name}={}", at? + 1))).collect();
        f.write_str(&items.join(","))
    }
}

/// Whether a cell could be one of coreference.
pub(super) fn is_coreference(cell: &str) -> bool {
    let has_id = || cell.contains(char::is_alphanumeric) && !cell.contains('*');
    matches!(cell, "-" | "_" | "") || (cell.starts_with('(') || cell.ends_with(')')) && has_id()
}

/// Splits at tabs where a row uses them throughout, as words may then hold spaces; else at any blanks.
/// `width` is that of the file's rows.
#[inline]
pub(super) fn split<'a>(line: Line<'a>, width: usize, cells: &mut Vec<&'a str>) {
    line.split_at_blanks(cells);
    if !line.has([b'\t', b'\r', NO_BREAK_SPACE.as_bytes()[0]]) {
        return;
    }
    if line.has([b'\t']) {
        split_at_tabs(line, width, cells);
    } else if are_apart_by_no_break_spaces(cells) {
        cells.clear();
        cells.extend(line.text.split_whitespace());
    }
    // Files that were pasted side by side keep the line ends of Windows inside their rows.
    if line.has([b'\r']) {
        cells.retain(|&cell| cell != "\r");
        cells.iter_mut().for_each(|cell| *cell = cell.trim_matches('\r'));
    }
}

/// Web pages align columns with them. A word may also hold a few, or be one.
fn are_apart_by_no_break_spaces(cells: &[&str]) -> bool {
    let is_padded = |cell: &&&str| cell.starts_with(NO_BREAK_SPACE) || cell.ends_with(NO_BREAK_SPACE);
    matches!(cells, [only] if only.matches(NO_BREAK_SPACE).count() > 2) || cells.iter().filter(is_padded).count() > 2
}

/// `cells` are those between blanks.
#[inline]
fn split_at_tabs<'a>(line: Line<'a>, width: usize, cells: &mut Vec<&'a str>) {
    let bytes = line.text.trim_ascii_end().as_bytes();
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
        let empty_end = usize::from(line.text.trim_end_matches(' ').ends_with('\t'));
        if cells.len() + empty_end < by_blanks.min(width).min(LEAST_STANDARD_WIDTH) {
            line.split_at_blanks(cells);
        }
    }
    // A final tab marks an empty coreference cell, unless the cell before it can be nothing else.
    let is_whole = |cell: &&str| {
        let is_short = width < FULL_WIDTH - 1 && cells.len() < width;
        !is_short && (*cell == "-" || cell.contains(['(', ')']) && !cell.contains('*'))
    };
    if line.text.trim_end_matches(' ').ends_with('\t') && !cells.last().is_some_and(is_whole) {
        cells.push("");
    }
}
