//! Pairs the words of two copies of a text, whose tokenisation and spelling may differ a little.

use std::ops::Range;

use rustc_hash::FxHashMap;
use similar::{Algorithm, DiffTag, capture_diff_slices};

use super::same_word::without_slash;
use crate::document::{Document, Span, WordId, spelling};

/// Copies that share less than this part of their words are different texts.
const LEAST_SHARED: f64 = 0.5;

/// A map from our words to those of another copy. It is total and keeps the order.
pub(crate) struct Alignment {
    /// For each of our words, the word of the copy at its place.
    partners: Vec<WordId>,
    /// For each word of the copy and one more, the first of our words at or after its place.
    starts: Vec<usize>,
    /// For each of our words, whether the copy has anything for it.
    matched: Vec<bool>,
    /// How many of our words the copy spells or divides differently, or lacks.
    pub differing: usize,
}

impl Alignment {
    /// `None` if the documents are not copies of one text.
    pub fn new(ours: &Document, copy: &Document) -> Option<Self> {
        let mut vocabulary = FxHashMap::default();
        let (left, right) = (word_types(ours, &mut vocabulary), word_types(copy, &mut vocabulary));
        let is_enough = |shared: usize| shared as f64 >= LEAST_SHARED * left.len().min(right.len()) as f64;
        // The diff is slow on unrelated texts, so those are refused by their vocabulary first.
        if left.is_empty() != right.is_empty() || !is_enough(shared(&left, &right, vocabulary.len())) {
            return None;
        }
        let mut alignment = Self { partners: Vec::new(), starts: Vec::new(), matched: Vec::new(), differing: 0 };
        for change in capture_diff_slices(Algorithm::Patience, &left, &right) {
            let (tag, here, there) = change.as_tag_tuple();
            if tag != DiffTag::Equal {
                alignment.differing += here.len();
            }
            alignment.pair_stretch(ours, here, copy, there);
        }
        let start = |word| alignment.partners.partition_point(|partner| partner.index() < word);
        alignment.starts = (0..=right.len()).map(start).collect();
        is_enough(left.len() - alignment.differing).then_some(alignment)
    }

    fn pair_stretch(&mut self, ours: &Document, here: Range<usize>, copy: &Document, there: Range<usize>) {
        self.matched.extend(here.clone().map(|_| !there.is_empty()));
        if there.is_empty() {
            let before = self.partners.last().copied().unwrap_or_default();
            self.partners.extend(here.map(|_| before));
        } else if here.len() == there.len() {
            self.partners.extend(there.map(WordId::new));
        } else {
            // By characters: a word's partner is the one that covers its middle.
            let (our_ends, their_ends) = (ends(ours, here), ends(copy, there.clone()));
            let total = |ends: &[usize]| ends.last().copied().unwrap_or(1);
            let mut start = 0;
            for &end in &our_ends {
                let middle = (start + end) * total(&their_ends) / (2 * total(&our_ends));
                self.partners.push(WordId::new(there.start + their_ends.partition_point(|&end| end <= middle)));
                start = end;
            }
        }
    }

    /// The word of the copy at this word's place, even if only a neighbour.
    pub fn nearest(&self, word: WordId) -> WordId {
        self.partners[word.index()]
    }

    /// The word of the copy that stands for this one.
    pub fn partner(&self, word: WordId) -> Option<WordId> {
        self.matched[word.index()].then(|| self.nearest(word))
    }

    /// Our words for a span of the copy.
    pub fn project(&self, span: Span) -> Option<Span> {
        let (start, end) = (self.starts[span.first.index()], self.starts[span.last.index() + 1]);
        (start < end).then(|| Span::new(start, end - 1))
    }

    /// The same, without the words at its edges that the copy lacks.
    pub fn project_tightly(&self, span: Span) -> Option<Span> {
        let mut shared = self.project(span)?.range().filter(|&word| self.matched[word]);
        let first = shared.next()?;
        Some(Span::new(first, shared.next_back().unwrap_or(first)))
    }
}

/// A number for each word, equal for spellings that differ only in case, escapes or kind of quote.
fn word_types(document: &Document, vocabulary: &mut FxHashMap<String, usize>) -> Vec<usize> {
    let mut word_type = |form: &str| {
        let mut folded = String::new();
        let form = match form {
            "``" | "''" | "“" | "”" => "\"",
            "`" | "‘" | "’" => "'",
            "–" | "—" => "--",
            _ => without_slash(form),
        };
        spelling::push_folded(&mut folded, form);
        let next = vocabulary.len();
        *vocabulary.entry(folded).or_insert(next)
    };
    document.words.iter().map(|word| word_type(&document[word.form])).collect()
}

fn shared(left: &[usize], right: &[usize], types: usize) -> usize {
    let mut counts = vec![(0, 0); types];
    left.iter().for_each(|&word| counts[word].0 += 1);
    right.iter().for_each(|&word| counts[word].1 += 1);
    counts.into_iter().map(|(left, right)| usize::min(left, right)).sum()
}

/// Where each word ends, in characters from the start of the stretch.
fn ends(document: &Document, words: Range<usize>) -> Vec<usize> {
    let mut end = 0;
    let advance = |word| {
        end += document.form(WordId::new(word)).chars().count().max(1);
        end
    };
    words.map(advance).collect()
}
