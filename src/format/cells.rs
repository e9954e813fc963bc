//! Lines and cells of the column formats, found 64 bytes at a time.

use super::findings::Findings;
use crate::limits;

const WINDOW: usize = 64;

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
    onward: &'a [u8],
}

/// The lines of a block, which end in LF or CRLF.
pub(crate) fn lines(block: &str, first_line: u64) -> impl Iterator<Item = Line<'_>> {
    let unterminated = (!block.is_empty() && !block.ends_with('\n')).then_some(block.len());
    let mut next = 0;
    memchr::memchr_iter(b'\n', block.as_bytes()).chain(unterminated).zip(first_line..).map(move |(line_end, number)| {
        let start = std::mem::replace(&mut next, block.len().min(line_end + 1));
        let text = &block[start..line_end];
        let text = text.strip_suffix('\r').unwrap_or(text);
        Line { number, text, start, end: next, onward: &block.as_bytes()[start..] }
    })
}

impl<'a> Line<'a> {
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
        let mut start = 0;
        for offset in (0..self.text.len()).step_by(WINDOW) {
            let tabs = self.find(offset, b'\t') & self.within(offset);
            for tab in set_bits(tabs, offset) {
                cells.push(&self.text[start..tab]);
                start = tab + 1;
            }
        }
        cells.push(&self.text[start..]);
    }

    /// The cells between runs of spaces and tabs.
    #[inline]
    pub fn split_at_blanks(&self, cells: &mut Vec<&'a str>) {
        cells.clear();
        let mut open = None;
        for offset in (0..self.text.len()).step_by(WINDOW) {
            let filled = !(self.find(offset, b' ') | self.find(offset, b'\t')) & self.within(offset);
            let edges = filled ^ (filled << 1 | u64::from(open.is_some()));
            for edge in set_bits(edges, offset) {
                match open.take() {
                    Some(start) => cells.push(&self.text[start..edge]),
                    None => open = Some(edge),
                }
            }
        }
        cells.extend(open.map(|start| &self.text[start..]));
    }

    /// A bit for each byte of the window at `offset` that belongs to the line.
    #[inline]
    fn within(&self, offset: usize) -> u64 {
        u64::MAX >> WINDOW.saturating_sub(self.text.len() - offset)
    }

    /// A bit for each `byte` in the window at `offset`.
    #[inline]
    fn find(&self, offset: usize, byte: u8) -> u64 {
        let bytes = &self.onward[offset..];
        bytes.first_chunk().map_or_else(|| find_slowly(bytes, byte), |window| find_in_window(window, byte))
    }
}

#[inline]
fn set_bits(mut bits: u64, offset: usize) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let lowest = (bits != 0).then(|| offset + bits.trailing_zeros() as usize);
        bits &= bits.wrapping_sub(1);
        lowest
    })
}

fn find_slowly(bytes: &[u8], byte: u8) -> u64 {
    bytes.iter().rev().fold(0, |bits, &other| bits << 1 | u64::from(other == byte))
}

#[cfg(target_arch = "x86_64")]
#[inline]
fn find_in_window(window: &[u8; WINDOW], byte: u8) -> u64 {
    use std::arch::x86_64::{_mm_cmpeq_epi8, _mm_loadu_si128, _mm_movemask_epi8, _mm_set1_epi8};
    window.as_chunks::<16>().0.iter().rev().fold(0, |bits, lane| {
        // SAFETY: every x86-64 processor has SSE2, and the unaligned load reads the 16 bytes of `lane`.
        let found = unsafe {
            _mm_movemask_epi8(_mm_cmpeq_epi8(_mm_loadu_si128(lane.as_ptr().cast()), _mm_set1_epi8(byte.cast_signed())))
        };
        bits << 16 | u64::from(found as u16)
    })
}

#[cfg(not(target_arch = "x86_64"))]
#[inline]
fn find_in_window(window: &[u8; WINDOW], byte: u8) -> u64 {
    find_slowly(window, byte)
}

/// A cell of digits as a number.
#[inline]
pub(crate) fn number(cell: &str) -> Option<usize> {
    let digit = |value: usize, byte: u8| byte.is_ascii_digit().then(|| value * 10 + usize::from(byte - b'0'));
    if (1..=9).contains(&cell.len()) { cell.bytes().try_fold(0, digit) } else { None }
}
