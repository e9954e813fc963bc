//! Lines and cells of the column formats.

use std::ops::Range;

use super::findings::Findings;
use super::search::{Positions, WINDOW, find, find_in_two, first_bits, first_in, pieces, take_lowest};
use crate::limits;
use crate::parallel::vectorised;

/// A line of a block.
#[derive(Clone, Copy)]
pub(crate) struct Line<'a> {
    pub number: u64,
    /// The line without its line end.
    pub text: &'a str,
    /// Where it starts in the block.
    pub start: usize,
    /// Where the next line starts.
    pub end: usize,
    /// The block from this line on, so that a window may reach past the line's end.
    pub onward: &'a [u8],
}

/// The lines of a block, which end in LF or CRLF.
pub(crate) fn lines(block: &str, first_line: u64) -> Lines<'_> {
    Lines { block, start: 0, number: first_line, ends: [0; _], left: 0..0, searched: 0 }
}

/// Lists the ends of some lines ahead, so that work on one line never waits for the search of the one before.
pub(crate) struct Lines<'a> {
    block: &'a str,
    /// Where the next line starts, and its number.
    start: usize,
    number: u64,
    /// `ends[left]` are the line feeds from `start` to `searched`.
    ends: [usize; 2 * WINDOW],
    left: Range<usize>,
    searched: usize,
}

impl Lines<'_> {
    #[inline(always)]
    fn search(&mut self) {
        let (mut count, mut offset) = (0, self.searched);
        while count < WINDOW && offset < self.block.len() {
            let mut bits = find(&self.block.as_bytes()[offset..], b'\n');
            let (ends, found) = (&mut self.ends[count..count + WINDOW], bits.count_ones() as usize);
            // How many there are is a toss-up, so three are always written. Later ones overwrite what is too many.
            for end in &mut ends[..3] {
                *end = offset + take_lowest(&mut bits);
            }
            if bits != 0 {
                ends[3..found].fill_with(|| offset + take_lowest(&mut bits));
            }
            (count, offset) = (count + found, offset + WINDOW);
        }
        (self.left, self.searched) = (0..count, offset);
    }
}

impl<'a> Iterator for Lines<'a> {
    type Item = Line<'a>;

    #[inline(always)]
    fn next(&mut self) -> Option<Line<'a>> {
        let (block, start, number) = (self.block, self.start, self.number);
        let onward = block.as_bytes().get(start..).filter(|onward| !onward.is_empty())?;
        if self.left.is_empty() {
            vectorised(
                #[inline(always)]
                || self.search(),
            );
        }
        let end = self.left.next().map_or(block.len(), |at| self.ends[at]);
        (self.start, self.number) = (block.len().min(end + 1), number + 1);
        // SAFETY: the line lies between line feeds or the ends of the block.
        let text = unsafe { block.get_unchecked(start..end) };
        let text = if text.as_bytes().last() == Some(&b'\r') { &text[..text.len() - 1] } else { text };
        Some(Line { number, text, start, end: self.start, onward })
    }
}

impl<'a> Line<'a> {
    /// A bit for each tab, if all lie in the first two windows and the line is within the limit.
    #[inline(always)]
    pub fn tabs(&self) -> Option<u128> {
        let (tabs, length) = (find_in_two(self.onward, b'\t')?, self.text.len());
        if length < 2 * WINDOW {
            return Some(tabs & ((1 << length) - 1));
        }
        let mut further = Positions::new(&self.onward[2 * WINDOW..], length - 2 * WINDOW, b'\t');
        (length <= limits::LINE_BYTES && further.next().is_none()).then_some(tabs)
    }

    /// Whether it has any of these bytes.
    #[inline(always)]
    pub fn has<const N: usize>(&self, bytes: [u8; N]) -> bool {
        first_in(self.onward, self.text.len(), bytes).is_some()
    }

    /// Notes a line over the limit.
    #[inline]
    pub fn is_too_long(&self, findings: &mut Findings) -> bool {
        let too_long = self.text.len() > limits::LINE_BYTES;
        if too_long {
            let limit = limits::in_mebibytes(limits::LINE_BYTES);
            findings.fault(self.number, format!("the line is longer than the limit of {limit}"), "lines skipped");
        }
        too_long
    }

    /// The cells between tabs.
    #[inline]
    pub fn split_at_tabs(&self, cells: &mut Vec<&'a str>) {
        cells.clear();
        cells.extend(pieces(self.text, Positions::new(self.onward, self.text.len(), b'\t')));
    }

    /// The cells between runs of spaces and tabs.
    #[inline(always)]
    pub fn split_at_blanks(&self, cells: &mut Vec<&'a str>) {
        cells.clear();
        let mut open = None;
        for offset in (0..self.text.len()).step_by(WINDOW) {
            let window = &self.onward[offset..];
            let filled = !(find(window, b' ') | find(window, b'\t')) & first_bits(self.text.len() - offset);
            let mut edges = filled ^ (filled << 1 | u64::from(open.is_some()));
            let mut next_edge = || (edges != 0).then(|| offset + take_lowest(&mut edges));
            open = open.or_else(&mut next_edge);
            while let Some(start) = open
                && let Some(end) = next_edge()
            {
                // SAFETY: edges ascend within the line, and each lies at its start or end or beside an ASCII blank.
                cells.push(unsafe { self.text.get_unchecked(start..end) });
                open = next_edge();
            }
        }
        cells.extend(open.map(|start| &self.text[start..]));
    }
}

/// A cell of digits as a number.
#[inline(always)]
pub(crate) fn number(cell: &(impl AsRef<[u8]> + ?Sized)) -> Option<usize> {
    let cell = cell.as_ref();
    // Whether a word's number has one digit or two is a toss-up, so a branch on that would often be mispredicted.
    if let [_] | [_, _] = cell {
        let [first, last] = [cell[0], cell[cell.len() - 1]].map(|byte| usize::from(byte.wrapping_sub(b'0')));
        return (first.max(last) < 10).then_some(first * 10 * (cell.len() - 1) + last);
    }
    let digit = |value: usize, byte: &u8| byte.is_ascii_digit().then(|| value * 10 + usize::from(byte - b'0'));
    if (1..=9).contains(&cell.len()) { cell.iter().try_fold(0, digit) } else { None }
}
