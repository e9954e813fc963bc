//! Where a document's words and the brackets of its mentions go, for a terminal, a notebook and a page alike.

use std::cmp::Reverse;

use crate::document::{Document, Span, Surface, WordId};
use crate::score::Item;

/// Stands for a mention that has no word, such as a dropped subject.
pub(super) const ZERO: &str = "∅";

/// Why a frame begins or ends.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Edge {
    /// The mention does.
    Whole,
    /// The mention has a gap there.
    Gap,
    /// Frames have to nest, and to stay in their sentence.
    Cut,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Sign {
    ZeroBefore,
    Open(Edge),
    Close(Edge),
    ZeroAfter,
}

/// Something to draw just before or after a word.
#[derive(Clone, Copy)]
pub(super) struct Mark {
    pub word: usize,
    pub sign: Sign,
    pub mention: usize,
}

/// Consecutive words of a mention.
#[derive(Clone, Copy)]
struct Fragment {
    mention: usize,
    span: Span,
    edges: [Edge; 2],
}

/// The marks of these mentions, in the order of drawing, up to word number `end`.
pub(super) fn marks(document: &Document, mentions: &[Item], end: usize) -> Vec<Mark> {
    let (mut parts, mut zeros) = (Vec::new(), Vec::new());
    for (mention, item) in mentions.iter().enumerate() {
        let spans = item.words.spans();
        let edge = |is_outer| if is_outer { Edge::Whole } else { Edge::Gap };
        let part =
            |(index, &span)| Fragment { mention, span, edges: [edge(index == 0), edge(index + 1 == spans.len())] };
        parts.extend(spans.iter().enumerate().map(part));
        if spans.is_empty() {
            let word = item.first().nearest_word();
            let sign = if word.0 < item.first().words_before { Sign::ZeroAfter } else { Sign::ZeroBefore };
            zeros.push(Mark { word: word.index(), sign, mention });
        }
    }
    parts.sort_by_key(|part| part.span.first);
    zeros.sort_by_key(|zero| (zero.word, zero.sign == Sign::ZeroAfter));

    let (mut parts, mut zeros) = (parts.into_iter().peekable(), zeros.into_iter().peekable());
    let (mut marks, mut open, mut waiting) = (Vec::new(), Vec::<Fragment>::new(), Vec::new());
    let words = document.sentences.iter().flat_map(|sentence| sentence.span.words().map(|id| (id, sentence.span.last)));
    for (id, sentence_end) in words.take(end) {
        let word = id.index();
        let mut zero = |sign| zeros.next_if(|zero| (zero.word, zero.sign) == (word, sign));
        marks.extend(std::iter::from_fn(|| zero(Sign::ZeroBefore)));
        waiting.extend(std::iter::from_fn(|| parts.next_if(|part| part.span.first == id)));
        waiting.sort_by_key(|part| Reverse(part.span.last));
        for part in waiting.drain(..) {
            let edge = if part.span.first == id { part.edges[0] } else { Edge::Cut };
            marks.push(Mark { word, sign: Sign::Open(edge), mention: part.mention });
            open.push(part);
        }
        let ends_all = id == sentence_end || word + 1 == end;
        let outermost = open.iter().position(|part| ends_all || part.span.last == id).unwrap_or(open.len());
        for part in open.drain(outermost..).rev() {
            let edge = if part.span.last == id { part.edges[1] } else { Edge::Cut };
            marks.push(Mark { word, sign: Sign::Close(edge), mention: part.mention });
            if edge == Edge::Cut {
                waiting.insert(0, part);
            }
        }
        marks.extend(std::iter::from_fn(|| zero(Sign::ZeroAfter)));
    }
    marks
}

/// The text as it was written, cut into words and what stands between them.
pub(super) struct Writing<'d> {
    document: &'d Document,
    surface: Surface<'d>,
}

/// One step of drawing a text.
pub(super) enum Step<'a> {
    Text(&'a str),
    Mark(Mark),
}

impl<'d> Writing<'d> {
    pub fn of(document: &'d Document) -> Self {
        Self { document, surface: document.surface() }
    }

    /// Whether the document was made from running text, and not from a list of words.
    pub fn is_original(&self) -> bool {
        self.document.source().is_some()
    }

    fn place(&self, word: usize) -> std::ops::Range<usize> {
        self.surface.bytes(Span::new(word, word))
    }

    /// Whether the word is written as one with the word before it, as *el* is in *del*.
    fn is_fused(&self, word: usize) -> bool {
        (1..self.document.words.len()).contains(&word) && self.place(word).start < self.place(word - 1).end
    }

    /// Fused words are spelled out, since a bracket may fall between them.
    pub fn word(&self, word: usize) -> &str {
        match self.is_fused(word) || self.is_fused(word + 1) {
            true => self.document.form(WordId::new(word)),
            false => &self.surface.text()[self.place(word)],
        }
    }

    /// What stands before a word; or, one past the last word, after it.
    pub fn gap(&self, word: usize) -> &str {
        let text = self.surface.text();
        let start = word.checked_sub(1).map_or(0, |before| self.place(before).end);
        let end = if word < self.document.words.len() { self.place(word).start } else { text.len() };
        text.get(start..end).unwrap_or(" ")
    }

    /// Walks through the whole text. A list of words gets a line for each sentence.
    pub fn draw(&self, mentions: &[Item], mut step: impl FnMut(Step)) {
        let mut marks = marks(self.document, mentions, usize::MAX).into_iter().peekable();
        for sentence in &self.document.sentences {
            for word in sentence.range() {
                let gap = self.gap(word);
                let starts_line = word > 0 && word == sentence.range().start && !self.is_original();
                step(Step::Text(if starts_line && gap.trim_matches(' ').is_empty() { "\n" } else { gap }));
                let is_before = |mark: &Mark| matches!(mark.sign, Sign::ZeroBefore | Sign::Open(_));
                while let Some(mark) = marks.next_if(|mark| mark.word == word && is_before(mark)) {
                    step(Step::Mark(mark));
                }
                step(Step::Text(self.word(word)));
                while let Some(mark) = marks.next_if(|mark| mark.word == word) {
                    step(Step::Mark(mark));
                }
            }
        }
        step(Step::Text(self.gap(self.document.words.len())));
    }
}
