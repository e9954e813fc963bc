//! A document's strings, held in one buffer.

use std::ops::{Index, Range};

use super::SharedStr;

/// A string in a document's [`Text`]; `document[piece]` reads it. An empty one means "absent".
#[derive(Clone, Copy, Debug, Default)]
pub struct Str {
    start: u32,
    end: u32,
}

impl Str {
    /// The absent value.
    pub const EMPTY: Self = Self { start: 0, end: 0 };

    /// The bytes `start..end` of the buffer.
    #[inline]
    pub(crate) const fn at(start: usize, end: usize) -> Self {
        Self { start: start as u32, end: end as u32 }
    }

    /// Where `part`, a slice of `buffer`, lies in it.
    #[inline]
    pub(crate) fn within(buffer: &str, part: &str) -> Self {
        // An empty part may lie anywhere. Cells are empty at random, so a branch would often be mispredicted.
        let offset = part.as_ptr().addr().wrapping_sub(buffer.as_ptr().addr());
        let start = std::hint::select_unpredictable(part.is_empty(), 0, offset);
        Self::at(start, start + part.len())
    }

    #[inline]
    pub(crate) const fn range(self) -> Range<usize> {
        self.start as usize..self.end as usize
    }

    /// The string, in the buffer that it was made for.
    #[inline]
    pub(crate) fn read(self, buffer: &str) -> &str {
        &buffer[self.range()]
    }

    /// The same as bytes, which spares the tests for the boundaries of characters.
    #[inline]
    pub(crate) fn bytes(self, buffer: &str) -> &[u8] {
        &buffer.as_bytes()[self.range()]
    }

    /// Whether the value is absent.
    #[inline]
    pub const fn is_empty(self) -> bool {
        self.start == self.end
    }
}

/// The buffer behind every [`Str`] of a document. Readers start it with the source text, so
/// that a cell costs two integers and no allocation.
#[derive(Clone, Debug, Default)]
pub struct Text {
    source: SharedStr,
    /// What follows the source.
    added: String,
}

impl Text {
    pub(crate) fn from_source(source: impl Into<SharedStr>) -> Self {
        Self { source: source.into(), added: String::new() }
    }

    /// The size of the buffer in bytes.
    pub(crate) fn len(&self) -> usize {
        self.source.len() + self.added.len()
    }

    /// All of the source that comes before a piece.
    pub(crate) fn before(&self, piece: Str) -> &str {
        self.source.get(..piece.start as usize).unwrap_or(&self.source)
    }

    /// Appends a string and returns its handle.
    pub fn add(&mut self, string: &str) -> Str {
        let start = self.len();
        self.added.push_str(string);
        Str::at(start, self.len())
    }
}

impl Index<Str> for Text {
    type Output = str;

    #[inline]
    fn index(&self, piece: Str) -> &str {
        let (start, end, length) = (piece.start as usize, piece.end as usize, self.source.len());
        if end <= length { &self.source[start..end] } else { &self.added[start - length..end - length] }
    }
}
