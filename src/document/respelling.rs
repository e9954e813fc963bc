//! Other words in place of a document's own, with every other layer kept.

use std::collections::BTreeMap;
use std::ops::Range;

use super::{Document, SourceText, Span, WordId};
use crate::{Error, Result};

impl Document {
    /// The same document with other words, one for each that it has. Chains, tags, trees and speakers stay, and so
    /// does what stands between the words of a text. A lemma that repeated its word follows it.
    ///
    /// ```
    /// use corefkit::document::Document;
    ///
    /// let document = Document::from_text("note", "Zoë  rows.").with_words(["Annabel", "rows", "."])?;
    /// assert_eq!(document.surface().text(), "Annabel  rows.");
    /// # Ok::<(), corefkit::Error>(())
    /// ```
    pub fn with_words(mut self, words: impl IntoIterator<Item = impl Into<String>>) -> Result<Self> {
        let words: Vec<String> = words.into_iter().map(Into::into).collect();
        if words.len() != self.words.len() {
            return Err(Error::Data(format!("the document has {} words, not {}", self.words.len(), words.len())));
        }
        let changes: BTreeMap<_, _> = (0..).map(WordId).zip(words).filter(|(id, new)| self.form(*id) != new).collect();
        if let Some((id, _)) = changes.iter().find(|(_, new)| new.is_empty() || new.contains(['\n', '\r', '\t'])) {
            return Err(Error::Data(format!("word {} is empty, or has a tab or a line break", id.0)));
        }
        for (&id, new) in &changes {
            let (old, lemma) = (self.form(id), &self[self[id].lemma]);
            let lemma =
                (lemma == old).then(|| new.clone()).or((lemma == old.to_lowercase()).then(|| new.to_lowercase()));
            lemma.into_iter().for_each(|lemma| self.words[id.index()].lemma = self.text.add(&lemma));
        }
        self.respell(&changes);
        Ok(self)
    }

    /// Changes some words, and the tokens, the text and the comments that repeat them.
    pub(crate) fn respell(&mut self, changes: &BTreeMap<WordId, String>) {
        let is_changed = |span: Span| changes.range(span.first..=span.last).next().is_some();
        let joined = |document: &Self, span: Span| span.words().map(|word| document.form(word)).collect::<String>();
        // A token such as `del` is not its words joined, so it cannot follow them.
        let tokens = self.multiword_tokens.iter().enumerate();
        let tokens: Vec<_> = tokens
            .filter(|(_, token)| is_changed(token.span) && joined(self, token.span) == self[token.word.form])
            .map(|(at, token)| (at, token.span))
            .collect();
        if let Some(source) = self.source() {
            let (text, places) = spliced(&self[source.text], &source.places, changes);
            self.source = Some(SourceText { columns: source.columns.clone(), text: self.text.add(&text), places });
            // A standoff file's offsets were into the old text.
            self.carried_brackets_hold = false;
        }
        changes.iter().for_each(|(id, new)| self.words[id.index()].form = self.text.add(new));
        for (at, span) in tokens {
            self.multiword_tokens[at].word.form = self.text.add(&joined(self, span));
        }
        let surface = self.surface();
        let sentences =
            self.sentences.iter().enumerate().filter(|(_, it)| is_changed(it.span) && !it.comments.is_empty());
        let comments: Vec<_> =
            sentences.map(|(at, it)| (at, current_comments(&self[it.comments], surface.slice(it.span)))).collect();
        comments.into_iter().for_each(|(at, comments)| self.sentences[at].comments = self.text.add(&comments));
    }
}

/// Words that share a place keep what is written there.
fn spliced(text: &str, places: &[Range<u32>], changes: &BTreeMap<WordId, String>) -> (String, Vec<Range<u32>>) {
    let (mut new, mut moved, mut end) = (String::new(), Vec::with_capacity(places.len()), 0);
    for (at, place) in places.iter().enumerate() {
        let is_own = place.start as usize >= end && places.get(at + 1).is_none_or(|next| next.start >= place.end);
        let start = (new.len() + place.start as usize - end) as u32;
        match changes.get(&WordId::new(at)).filter(|_| is_own) {
            Some(word) => new.extend([&text[end..place.start as usize], word]),
            None => new.push_str(&text[end..place.end as usize]),
        }
        end = place.end as usize;
        moved.push(start..new.len() as u32);
    }
    (new + &text[end..], moved)
}

/// A tree in a comment has the old words too. Its writer makes it anew.
fn current_comments(comments: &str, text: &str) -> String {
    let current = |line: &str| match line.trim_start_matches('#').split_once('=').map(|(key, _)| key.trim()) {
        Some("text") => Some(format!("# text = {}\n", Vec::from_iter(text.split_whitespace()).join(" "))),
        Some("constituency") => None,
        _ => Some(line.to_owned()),
    };
    comments.split_inclusive('\n').filter_map(current).collect()
}
