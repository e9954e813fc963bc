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
    let (mut next, mut numbers) = (0, first_line..);
    std::iter::from_fn(move || {
        let (start, onward) = (next, block.as_bytes().get(next..).filter(|onward| !onward.is_empty())?);
        // Whether a line ends in its first window or in its second is a toss-up, so both are searched at once.
        let near = find_in_two(onward, b'\n').filter(|&ends| ends != 0).map(|ends| ends.trailing_zeros() as usize);
        let length = near.or_else(|| memchr::memchr(b'\n', onward)).unwrap_or(onward.len());
        next = block.len().min(start + length + 1);
        let text = &block[start..start + length];
        Some(Line { number: numbers.next()?, text: text.strip_suffix('\r').unwrap_or(text), start, end: next, onward })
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

    /// Fills in the cells between tabs, and says whether there are just `N`.
    #[inline]
    pub fn split_exactly<const N: usize>(&self, cells: &mut [&'a str; N]) -> bool {
        if let Some(tabs) = find_in_two(self.onward, b'\t') {
            let length = self.text.len();
            let mut tabs = tabs
                & (u128::from(first_bits(length.saturating_sub(WINDOW))) << WINDOW | u128::from(first_bits(length)));
            let (mut start, mut has_all) = (0, true);
            for cell in &mut cells[..N - 1] {
                if tabs == 0 {
                    has_all = false;
                    break;
                }
                let end = tabs.trailing_zeros() as usize;
                // SAFETY: as in `pieces`.
                (*cell, start) = (unsafe { self.text.get_unchecked(start..end) }, end + 1);
                tabs &= tabs - 1;
            }
            if has_all {
                cells[N - 1] = &self.text[start..];
                let further = || Positions::new(&self.onward[2 * WINDOW..], length - 2 * WINDOW, b'\t').next();
                return tabs == 0 && (length <= 2 * WINDOW || further().is_none());
            }
        }
        self.split_slowly(cells)
    }

    #[cold]
    fn split_slowly(&self, cells: &mut [&'a str]) -> bool {
        let mut found = pieces(self.text, Positions::new(self.onward, self.text.len(), b'\t'));
        cells.iter_mut().all(|cell| found.next().map(|piece| *cell = piece).is_some()) && found.next().is_none()
    }

    /// The cells between tabs.
    #[inline]
    pub fn split_at_tabs(&self, cells: &mut Vec<&'a str>) {
        cells.clear();
        cells.extend(pieces(self.text, Positions::new(self.onward, self.text.len(), b'\t')));
    }

    /// The cells between runs of spaces and tabs.
    #[inline]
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

/// Splits `part`, a slice of `source`, at an ASCII byte. On cells, it is several times as fast as `str::split`.
#[inline]
pub(crate) fn split<'a>(source: &'a str, part: &'a str, separator: u8) -> impl Iterator<Item = &'a str> {
    pieces(part, Positions::new(onward(source, part), part.len(), separator))
}

/// The bytes of `source` from the start of its slice `part`, so that a window may reach past that one's end.
#[inline]
fn onward<'a>(source: &'a str, part: &'a str) -> &'a [u8] {
    let start = part.as_ptr().addr().wrapping_sub(source.as_ptr().addr());
    source.as_bytes().get(start..).unwrap_or(part.as_bytes())
}

/// Where either of two bytes first stands in `part`, a slice of `source`. On cells, it is faster than a call of memchr.
#[inline]
pub(crate) fn first_of(source: &str, part: &str, [a, b]: [u8; 2]) -> Option<usize> {
    let onward = onward(source, part);
    (0..part.len()).step_by(WINDOW).find_map(|offset| {
        let bits = (find(&onward[offset..], a) | find(&onward[offset..], b)) & first_bits(part.len() - offset);
        (bits != 0).then(|| offset + bits.trailing_zeros() as usize)
    })
}

/// `separators` are places in the bytes of `text`.
#[inline]
fn pieces<'a>(text: &'a str, mut separators: Positions<'a>) -> impl Iterator<Item = &'a str> {
    let mut next = Some(0);
    std::iter::from_fn(move || {
        let (start, end) = (next?, separators.next());
        next = end.map(|end| end + 1);
        // SAFETY: the places ascend within the text, and each is that of an ASCII byte, so a character ends on both
        // sides of it. Checking that again would take an eighth of a reader's time.
        Some(unsafe { text.get_unchecked(start..end.unwrap_or(text.len())) })
    })
}

/// The places of a byte among the first `length` of `onward`, whose further bytes only fill the last window.
struct Positions<'a> {
    onward: &'a [u8],
    length: usize,
    byte: u8,
    /// The start of the current window, and a bit for each place in it that is still to come.
    offset: usize,
    bits: u64,
}

impl<'a> Positions<'a> {
    #[inline]
    fn new(onward: &'a [u8], length: usize, byte: u8) -> Self {
        assert!(byte.is_ascii());
        Self { onward, length, byte, offset: 0, bits: find(onward, byte) & first_bits(length) }
    }
}

impl Iterator for Positions<'_> {
    type Item = usize;

    #[inline]
    fn next(&mut self) -> Option<usize> {
        while self.bits == 0 {
            if self.offset + WINDOW >= self.length {
                return None;
            }
            self.offset += WINDOW;
            self.bits = find(&self.onward[self.offset..], self.byte) & first_bits(self.length - self.offset);
        }
        Some(self.offset + take_lowest(&mut self.bits))
    }
}

#[inline]
fn first_bits(count: usize) -> u64 {
    if count >= WINDOW { u64::MAX } else { (1 << count) - 1 }
}

/// Clears the lowest set bit, and returns its place.
#[inline]
fn take_lowest(bits: &mut u64) -> usize {
    let place = bits.trailing_zeros() as usize;
    *bits &= *bits - 1;
    place
}

/// A bit for each `byte` in the window at the start of `bytes`.
#[inline]
fn find(bytes: &[u8], byte: u8) -> u64 {
    bytes.first_chunk().map_or_else(|| find_slowly(bytes, byte), |window| find_in_window(window, byte))
}

/// The same for two windows, if `bytes` has them.
#[inline]
fn find_in_two(bytes: &[u8], byte: u8) -> Option<u128> {
    let (first, rest) = bytes.split_first_chunk()?;
    Some(u128::from(find_in_window(rest.first_chunk()?, byte)) << WINDOW | u128::from(find_in_window(first, byte)))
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
    // Whether a word's number has one digit or two is a toss-up, so a branch on that would often be mispredicted.
    if let bytes @ ([_] | [_, _]) = cell.as_bytes() {
        let [first, last] = [bytes[0], bytes[bytes.len() - 1]].map(|byte| usize::from(byte.wrapping_sub(b'0')));
        return (first.max(last) < 10).then_some(first * 10 * (bytes.len() - 1) + last);
    }
    let digit = |value: usize, byte: u8| byte.is_ascii_digit().then(|| value * 10 + usize::from(byte - b'0'));
    if (1..=9).contains(&cell.len()) { cell.bytes().try_fold(0, digit) } else { None }
}
