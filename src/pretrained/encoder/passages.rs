//! Cutting a document into overlapping passages that fit an encoder.

use std::ops::Range;

use rustc_hash::FxHashMap;

use crate::document::{Document, WordId};
use crate::learn::dense::add_scaled;
use crate::learn::neural::Matrix;
use crate::learn::ragged::Ragged;
use crate::pretrained::pieces::Pieces;

/// One part in so many of a passage repeats the end of the one before.
pub(super) const OVERLAP: usize = 4;
pub(super) const SHORT_OVERLAP: usize = 7;
/// A longer word, such as an address on the web, is cut short.
const MOST_PIECES: usize = 16;

#[derive(Hash)]
pub(crate) struct Passage {
    /// With those that are only there as context.
    pub words: Range<usize>,
    /// Every word of the document is in this range of one passage.
    pub own: Range<usize>,
    pub pieces: Vec<u32>,
    /// Where each word starts among the pieces, and where the last ends.
    bounds: Vec<usize>,
    /// The positions of the pieces that are read as halfway to another, with that other.
    blended: Vec<(usize, u32)>,
}

impl Passage {
    /// The positions of a word's pieces, of which there is at least one.
    #[inline]
    pub fn pieces_of(&self, word: usize) -> Range<usize> {
        self.bounds[word - self.words.start]..self.bounds[word - self.words.start + 1]
    }

    /// What the encoder reads, given its vector for each piece.
    pub(super) fn vectors(&self, table: &Matrix) -> Matrix {
        let mut vectors = Matrix::of_rows(table.width, self.pieces.iter().map(|&piece| &table[piece as usize]));
        for &(position, other) in &self.blended {
            vectors[position]
                .iter_mut()
                .zip(&table[other as usize])
                .for_each(|(own, other)| *own = own.midpoint(*other));
        }
        vectors
    }

    /// For each range of words, the mean state of their pieces.
    pub fn means(&self, states: &Matrix, ranges: impl ExactSizeIterator<Item = Range<usize>>) -> Matrix {
        let mut means = Matrix::zeros(ranges.len(), states.width);
        for (mean, words) in means.rows_mut().zip(ranges) {
            let pieces = self.pieces_of(words.start).start..self.pieces_of(words.end - 1).end;
            pieces.clone().for_each(|piece| add_scaled(mean, &states[piece], 1.0 / pieces.len() as f32));
        }
        means
    }

    /// The state of each of its own words.
    pub fn own_states(&self, states: &Matrix) -> Matrix {
        self.means(states, self.own.clone().map(|word| word..word + 1))
    }
}

/// Without `joins`, SentencePiece puts a space before every word.
pub(super) fn cut(
    document: &Document,
    blended: &[(WordId, String)],
    tokenizer: &Pieces,
    (window, overlap): (usize, usize),
    joins: bool,
) -> Vec<Passage> {
    let [opening, closing] = tokenizer.frame();
    let room = window.saturating_sub(opening.len() + closing.len()).max(OVERLAP);
    let most = MOST_PIECES.min(room / OVERLAP);
    let (pieces, others) = pieces(document, blended, tokenizer, most, joins);
    let size = |words: Range<usize>| pieces.range(words.end - 1).end - pieces.range(words.start).start;
    let opens_sentence = |&word: &usize| document[document.sentence_of(WordId::new(word))].span.first.index() == word;

    let (mut passages, mut start) = (Vec::new(), 0);
    while start < pieces.len() {
        let earliest =
            (0..start).rev().take_while(|&first| size(first..start) <= room / overlap).last().unwrap_or(start);
        let first = (earliest..start).find(opens_sentence).unwrap_or(earliest);
        let latest = (start + 1..=pieces.len()).take_while(|&end| size(first..end) <= room).last().unwrap_or(start + 1);
        let end = (start + 1..=latest).rev().find(|end| *end == pieces.len() || opens_sentence(end)).unwrap_or(latest);
        let (mut ids, mut bounds) = (opening.clone(), vec![opening.len()]);
        for word in first..end {
            ids.extend(&pieces[word]);
            bounds.push(ids.len());
        }
        ids.extend(&closing);
        let inside = others[others.partition_point(|&(word, _)| word < first)..].iter().take_while(|it| it.0 < end);
        let blended = inside.map(|&(word, other)| (bounds[word - first], other)).collect();
        passages.push(Passage { words: first..end, own: start..end, pieces: ids, bounds, blended });
        start = end;
    }
    passages
}

/// By word, its pieces; and the blended words of one piece, with the piece of the other word.
fn pieces(
    document: &Document,
    blended: &[(WordId, String)],
    tokenizer: &Pieces,
    most: usize,
    joins: bool,
) -> (Ragged<u32>, Vec<(usize, u32)>) {
    let (mut pieces, mut known, mut previous) = (Ragged::default(), FxHashMap::default(), "(");
    let (mut blended, mut others) = (blended.iter().peekable(), Vec::new());
    for (at, form) in (0..document.words.len()).map(|word| document.form(WordId::new(word))).enumerate() {
        let space = if is_joined(previous, form) { "" } else { " " };
        let is_unmarked = joins && at > 0 && space.is_empty();
        let ids_of = |form: &str| {
            let word = format!("{space}{}", crate::wording::shortened(form, 100));
            let ids = if is_unmarked { tokenizer.of_joined(&word) } else { tokenizer.of(&word) };
            if ids.is_empty() { tokenizer.of("?").into_iter().chain([0]).take(1).collect() } else { ids }
        };
        let ids = known.entry((space, is_unmarked, form)).or_insert_with(|| ids_of(form));
        if let Some((_, other)) = blended.next_if(|(word, _)| word.index() == at)
            && let ([_], &[other]) = (&ids[..], &ids_of(other)[..])
        {
            others.push((at, other));
        }
        pieces.push_row(ids.iter().copied().take(most));
        previous = form;
    }
    (pieces, others)
}

/// Whether print has no space between two words. Most corpora do not say, so it is guessed alike for all.
fn is_joined(previous: &str, word: &str) -> bool {
    let is_mark = word.chars().all(|c| ".,;:!?)]%”’'-/".contains(c)) && word != "--";
    let is_clitic = ["'s", "'m", "'d", "'re", "'ve", "'ll", "n't"].contains(&word.replace('’', "'").as_str());
    is_mark || is_clitic || ["(", "[", "“", "$", "-", "/"].contains(&previous)
}
