//! Finds separators in short strings, a window of 64 bytes at a time.

pub(super) const WINDOW: usize = 64;

/// Splits `part`, a slice of `source`, at an ASCII byte. On cells, it is several times as fast as `str::split`.
#[inline(always)]
pub(super) fn split<'a>(source: &'a str, part: &'a str, separator: u8) -> impl Iterator<Item = &'a str> {
    pieces(part, Positions::within(source, part, separator))
}

/// The bytes of `source` from the start of its slice `part`, so that a window may reach past that one's end.
#[inline(always)]
fn onward<'a>(source: &'a str, part: &'a str) -> &'a [u8] {
    let start = part.as_ptr().addr().wrapping_sub(source.as_ptr().addr());
    source.as_bytes().get(start..).unwrap_or(part.as_bytes())
}

/// Where any of some bytes first stands in `part`, a slice of `source`. On cells, it is faster than a call of memchr.
#[inline(always)]
pub(super) fn first_of<const N: usize>(source: &str, part: &str, bytes: [u8; N]) -> Option<usize> {
    first_in(onward(source, part), part.len(), bytes)
}

/// The same among the first `length` bytes of `onward`.
#[inline(always)]
pub(super) fn first_in<const N: usize>(onward: &[u8], length: usize, bytes: [u8; N]) -> Option<usize> {
    let mut offset = 0;
    while offset < length {
        let mut bits = 0;
        for byte in bytes {
            bits |= find(&onward[offset..], byte);
        }
        if bits != 0 {
            return Some(offset + bits.trailing_zeros() as usize).filter(|&at| at < length);
        }
        offset += WINDOW;
    }
    None
}

/// `separators` are places in the bytes of `text`.
#[inline(always)]
pub(super) fn pieces<'a>(text: &'a str, mut separators: Positions<'a>) -> impl Iterator<Item = &'a str> {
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
pub(super) struct Positions<'a> {
    onward: &'a [u8],
    length: usize,
    byte: u8,
    /// The start of the current window, and a bit for each place in it that is still to come.
    offset: usize,
    bits: u64,
}

impl<'a> Positions<'a> {
    /// Those in `part`, a slice of `source`.
    #[inline(always)]
    pub fn within(source: &'a str, part: &'a str, byte: u8) -> Self {
        Self::new(onward(source, part), part.len(), byte)
    }

    #[inline(always)]
    pub fn new(onward: &'a [u8], length: usize, byte: u8) -> Self {
        assert!(byte.is_ascii());
        Self { onward, length, byte, offset: 0, bits: find(onward, byte) & first_bits(length) }
    }
}

impl Iterator for Positions<'_> {
    type Item = usize;

    #[inline(always)]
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

#[inline(always)]
pub(super) fn first_bits(count: usize) -> u64 {
    if count >= WINDOW { u64::MAX } else { (1 << count) - 1 }
}

/// Clears the lowest set bit, and returns its place.
#[inline(always)]
pub(super) fn take_lowest(bits: &mut u64) -> usize {
    let place = bits.trailing_zeros() as usize;
    *bits &= bits.wrapping_sub(1);
    place
}

/// A bit for each `byte` in the window at the start of `bytes`.
#[inline(always)]
pub(super) fn find(bytes: &[u8], byte: u8) -> u64 {
    match bytes.first_chunk() {
        Some(window) => find_in_window(window, byte),
        None => find_slowly(bytes, byte),
    }
}

/// The same for two windows, if `bytes` has them.
#[inline(always)]
pub(super) fn find_in_two(bytes: &[u8], byte: u8) -> Option<u128> {
    let (first, rest) = bytes.split_first_chunk()?;
    Some(u128::from(find_in_window(rest.first_chunk()?, byte)) << WINDOW | u128::from(find_in_window(first, byte)))
}

#[cfg_attr(target_arch = "x86_64", cold, inline(never))]
fn find_slowly(bytes: &[u8], byte: u8) -> u64 {
    bytes.iter().rev().fold(0, |bits, &other| bits << 1 | u64::from(other == byte))
}

#[cfg(target_arch = "x86_64")]
#[inline(always)]
fn find_in_window(window: &[u8; WINDOW], byte: u8) -> u64 {
    use std::arch::x86_64::{_mm_cmpeq_epi8, _mm_loadu_si128, _mm_movemask_epi8, _mm_set1_epi8};
    let lane = |at: usize| {
        // SAFETY: every x86-64 processor has SSE2, and the unaligned load reads 16 bytes of the window.
        let found = unsafe {
            let lane = _mm_loadu_si128(window[at..at + 16].as_ptr().cast());
            _mm_movemask_epi8(_mm_cmpeq_epi8(lane, _mm_set1_epi8(byte.cast_signed())))
        };
        u32::from(found as u16)
    };
    // With AVX2, the compiler makes one comparison of each pair.
    u64::from(lane(48) << 16 | lane(32)) << 32 | u64::from(lane(16) << 16 | lane(0))
}

#[cfg(not(target_arch = "x86_64"))]
#[inline(always)]
fn find_in_window(window: &[u8; WINDOW], byte: u8) -> u64 {
    find_slowly(window, byte)
}
