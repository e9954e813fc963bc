//! A response document, cut down to what scoring needs, and laid over the words of its key.

use std::hash::BuildHasher;

use rustc_hash::FxBuildHasher;

use super::side::{Edits, Item, Side};
use crate::align::{Alignment, SameLetters, is_same_word};
use crate::document::{Document, Format, Origin, Span, WordId};
use crate::format::Holds;
use crate::format::findings::quoted;
use crate::input::line_ends;
use crate::{Error, Place, Result};

const END_OF_WORD: char = '\0';

/// The words of a document, without annotation.
pub(super) struct Wording {
    text: String,
    count: usize,
}

impl Wording {
    pub fn of(document: &Document) -> Self {
        let mut text = String::with_capacity(document.words.len() * 6);
        for word in (0..document.words.len()).map(WordId::new) {
            text.push_str(document.form(word));
            text.push(END_OF_WORD);
        }
        Self { text, count: document.words.len() }
    }

    /// Equal for equal words, however they are divided; `None` where the file has only positions.
    pub fn fingerprint(&self) -> Option<u64> {
        (!self.is_blank()).then(|| FxBuildHasher.hash_one(self.text.replace([END_OF_WORD, ' ', '_', '/'], "")))
    }

    fn is_blank(&self) -> bool {
        self.text.len() == self.count
    }

    fn words(&self) -> impl Iterator<Item = &str> {
        self.text.split(END_OF_WORD).take(self.count)
    }

    /// The positions, within the shorter of the two, at which the words differ.
    fn differences<'a>(&'a self, other: &'a Self) -> impl Iterator<Item = usize> {
        let comparable = if self.is_blank() || other.is_blank() || self.text == other.text { 0 } else { self.count };
        let pairs = self.words().zip(other.words()).take(comparable);
        pairs.enumerate().filter(move |(_, (a, b))| !is_same_word(a, b)).map(|(position, _)| position)
    }
}

/// The line of each word, kept only where it is not the one after the last.
struct Lines(Vec<(usize, u64)>);

impl Lines {
    fn of(document: &Document) -> Self {
        let mut jumps = Vec::new();
        let Some(mut line) = document.origin.place.line else { return Self(jumps) };
        if document.origin.format.descriptor().notation != crate::format::Notation::Columns {
            return Self(jumps);
        }
        let mut counted = 0;
        for (position, word) in document.words.iter().enumerate() {
            let before = document.text.before(if word.form.is_empty() { word.carried } else { word.form }).as_bytes();
            let step = line_ends(before.get(counted..).unwrap_or_default());
            (line, counted) = (line + step, counted.max(before.len()));
            if step != 1 || position == 0 {
                jumps.push((position, line));
            }
        }
        Self(jumps)
    }

    fn place(&self, origin: &Origin, position: usize) -> Place {
        let jump = self.0.iter().rev().find(|(start, _)| *start <= position);
        let line = |&(start, line): &(usize, u64)| Place::line(&origin.place.path, line + (position - start) as u64);
        jump.map_or_else(|| origin.place.clone(), line)
    }
}

/// A response's mentions and words. It takes a small part of the memory of its [`Document`].
pub(super) struct ResponseDocument {
    pub name: String,
    pub origin: Origin,
    pub wording: Wording,
    /// Its words were cut from a running text.
    has_source: bool,
    lines: Lines,
    side: Side,
}

impl ResponseDocument {
    pub fn of(document: &Document) -> Self {
        Self {
            name: document.key(),
            origin: document.origin.clone(),
            wording: Wording::of(document),
            has_source: document.source().is_some(),
            lines: Lines::of(document),
            side: Side::of(document),
        }
    }

    /// The mentions, as positions in the key. Words that differ are an error, unless `lenient`.
    pub fn lay_over(self, key: &Document, key_wording: &Wording, lenient: bool) -> Result<Side> {
        let Some(position) = self.first_difference(key, key_wording) else { return Ok(self.side) };
        let may_be_cut_otherwise = self.has_source || key.source().is_some() || key.origin.format.holds(Holds::Marks);
        if let Some(letters) =
            may_be_cut_otherwise.then(|| SameLetters::new(key_wording.words(), self.wording.words())).flatten()
        {
            return Ok(self.recut(&letters));
        }
        if self.origin.format.holds(Holds::Marks) && !key_wording.is_blank() {
            return self.aligned(key, lenient);
        }
        let error = self.mismatch(key, position);
        if !lenient {
            return Err(error);
        }
        let count = key_wording.count;
        let realigns = !self.wording.is_blank() && !key_wording.is_blank();
        let copy = realigns.then(|| Document::from_sentences("", [self.wording.words()]));
        let (mut side, place) = (self.side, &self.origin.place);
        let items = std::mem::take(&mut side.items);
        let given = items.len();
        let (differing, method) = match copy.and_then(|copy| Alignment::new(key, &copy)) {
            Some(alignment) => {
                side.items =
                    items.into_iter().filter_map(|item| item.moved(|span| alignment.project_tightly(span))).collect();
                (alignment.differing, "by aligning the texts")
            }
            None if realigns && count != self.wording.count => {
                let message =
                    format!("{} is another text than the key's: they share too few words", quoted(&self.name));
                return Err(Error::input(place.clone(), message));
            }
            None => {
                let inside = |span: Span| Some(span).filter(|span| span.last.index() < count);
                side.items = items.into_iter().filter_map(|item| item.moved(inside)).collect();
                (self.wording.differences(key_wording).count() + count.abs_diff(self.wording.count), "by position")
            }
        };
        let (name, lost) = (quoted(&self.name), given - side.items.len());
        log::warn!(
            "{place}: words of {name} that differ from the key, paired {method}: {differing}; mentions lost: {lost}"
        );
        side.sort();
        Ok(side)
    }

    /// A language model drops, adds and changes words, so its response is always aligned.
    fn aligned(mut self, key: &Document, lenient: bool) -> Result<Side> {
        let alignment = Alignment::new(key, &Document::from_sentences("", [self.wording.words()]));
        if alignment.is_none() && !lenient {
            let message = format!(
                "this is another text than the key's {}: they share too few words. Documents without names pair by \
                 their order; --lenient scores this one as empty",
                quoted(&key.key())
            );
            return Err(Error::input(self.origin.place, message));
        }
        let (items, words) = (std::mem::take(&mut self.side.items), key.words.len());
        let (given, changed) = (items.len(), alignment.as_ref().map_or(words, |alignment| alignment.differing));
        let moved = |item: Item| item.moved(|span| alignment.as_ref()?.project_tightly(span));
        self.side.items = items.into_iter().filter_map(moved).collect();
        let added = self.wording.count.saturating_sub(words - changed);
        self.side.edits = Edits { changed, added, lost: given - self.side.items.len() };
        self.side.sort();
        Ok(self.side)
    }

    /// The mentions over the key's division of the same text.
    fn recut(mut self, letters: &SameLetters) -> Side {
        let cuts = |item: &&Item| item.words.spans().iter().any(|&span| letters.cuts_a_word(span));
        let count = self.side.items.iter().filter(cuts).count();
        if count > 0 {
            let (place, name) = (&self.origin.place, quoted(&self.name));
            log::warn!(
                "{place}: mentions of {name} that cut a word of the key, and count as having all of it: {count}"
            );
        }
        self.side.items =
            self.side.items.into_iter().filter_map(|item| item.moved(|span| letters.project(span))).collect();
        self.side.sort();
        self.side
    }

    fn first_difference(&self, key: &Document, key_wording: &Wording) -> Option<usize> {
        let (ours, theirs) = (self.wording.count, key_wording.count);
        // A file of clusters alone does not say where its text ends.
        let is_open = |origin: &Origin, wording: &Wording| origin.format == Format::Jsonlines && wording.is_blank();
        let ends_differ = (ours < theirs && !is_open(&self.origin, &self.wording))
            || (theirs < ours && !is_open(&key.origin, key_wording));
        self.wording.differences(key_wording).next().or(ends_differ.then_some(ours.min(theirs)))
    }

    fn mismatch(&self, key: &Document, position: usize) -> Error {
        let shown = |word: Option<&str>| match word {
            Some("") => "a word".to_owned(),
            Some(word) => quoted(word),
            None => "the end of the document".to_owned(),
        };
        let ours = shown(self.wording.words().nth(position));
        let theirs = shown((position < key.words.len()).then(|| key.form(WordId::new(position))));
        let key_place = Lines::of(key).place(&key.origin, position);
        let message = format!(
            "word {position} of {} is {ours} here, but {theirs} in the key at {key_place}; --lenient scores it anyway",
            quoted(&self.name)
        );
        Error::input(self.lines.place(&self.origin, position), message)
    }
}
