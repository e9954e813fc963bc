//! Stretches of words, and the extent of a mention.

use std::cmp::Reverse;
use std::ops::Range;

use smallvec::SmallVec;

use super::{EmptyNodeId, WordId};

/// Consecutive words, both ends included.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Span {
    /// The first word.
    pub first: WordId,
    /// The last word.
    pub last: WordId,
}

impl Span {
    /// The words from position `first` to position `last`.
    #[inline]
    pub const fn new(first: usize, last: usize) -> Self {
        Self { first: WordId::new(first), last: WordId::new(last) }
    }

    /// The positions, as a range of array indexes.
    #[inline]
    pub const fn range(self) -> Range<usize> {
        self.first.index()..self.last.index() + 1
    }

    /// The words, in order.
    #[inline]
    pub fn words(self) -> impl DoubleEndedIterator<Item = WordId> + ExactSizeIterator + Clone {
        self.range().map(WordId::new)
    }

    /// Whether the word lies in the span.
    #[inline]
    pub fn contains(self, word: WordId) -> bool {
        self.first <= word && word <= self.last
    }

    /// Whether all of `other` lies in the span.
    #[inline]
    pub fn covers(self, other: Self) -> bool {
        self.first <= other.first && other.last <= self.last
    }

    /// A sort key: by start, then longer first.
    #[inline]
    pub(crate) fn text_order(self) -> (WordId, Reverse<WordId>) {
        (self.first, Reverse(self.last))
    }
}

/// A word or an empty node.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Node {
    /// A word.
    Word(WordId),
    /// An empty node.
    Empty(EmptyNodeId),
}

/// What a mention covers: word ranges and empty nodes. Equal sets compare equal.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Extent {
    spans: SmallVec<[Span; 2]>,
    /// Few mentions have any, and behind one pointer they keep all mentions small enough to move cheaply.
    empty_nodes: Option<Box<SmallVec<[EmptyNodeId; 4]>>>,
}

impl Extent {
    /// Sorts the parts, and joins those that touch or overlap.
    pub fn new(spans: impl IntoIterator<Item = Span>, mut empty_nodes: Vec<EmptyNodeId>) -> Self {
        let mut spans: SmallVec<[Span; 2]> = spans.into_iter().collect();
        if spans.len() > 1 {
            spans.sort_unstable();
            spans.dedup_by(|next, kept| {
                let touches = next.first.0 <= kept.last.0.saturating_add(1);
                if touches {
                    kept.last = kept.last.max(next.last);
                }
                touches
            });
        }
        empty_nodes.sort_unstable();
        empty_nodes.dedup();
        Self { spans, empty_nodes: (!empty_nodes.is_empty()).then(|| Box::new(empty_nodes.into())) }
    }

    /// Covers some more words.
    #[inline(always)]
    pub(crate) fn add(&mut self, span: Span) {
        match self.spans.last_mut() {
            Some(last) if last.last.0 + 1 == span.first.0 => last.last = span.last,
            Some(last) if last.last >= span.first => {
                self.spans = Self::new([span].into_iter().chain(self.spans.drain(..)), Vec::new()).spans
            }
            _ => self.spans.push(span),
        }
    }

    /// The word ranges, in order, with a gap between any two.
    #[inline]
    pub fn spans(&self) -> &[Span] {
        &self.spans
    }

    /// Every empty node covered, in order.
    #[inline]
    pub fn empty_nodes(&self) -> &[EmptyNodeId] {
        self.empty_nodes.as_deref().map_or(&[], |nodes| nodes)
    }

    /// From the first word to the last, gaps included; `None` for a zero.
    #[inline]
    pub fn hull(&self) -> Option<Span> {
        Some(Span { first: self.spans.first()?.first, last: self.spans.last()?.last })
    }

    /// The words, in order.
    pub fn words(&self) -> impl DoubleEndedIterator<Item = WordId> + Clone + '_ {
        self.spans.iter().flat_map(|span| span.words())
    }

    /// Whether the word is covered.
    #[inline]
    pub fn contains(&self, word: WordId) -> bool {
        self.spans.iter().any(|span| span.contains(word))
    }

    /// Whether it covers nothing at all.
    pub fn is_empty(&self) -> bool {
        self.spans.is_empty() && self.empty_nodes.is_none()
    }

    /// Whether it has empty nodes and no word.
    pub fn is_zero(&self) -> bool {
        self.spans.is_empty() && self.empty_nodes.is_some()
    }

    /// Whether its words have a gap.
    pub fn is_discontinuous(&self) -> bool {
        self.spans.len() > 1
    }
}

impl From<Span> for Extent {
    #[inline]
    fn from(span: Span) -> Self {
        Self { spans: SmallVec::from_buf_and_len([span, span], 1), empty_nodes: None }
    }
}
