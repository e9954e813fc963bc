//! A document's constituent trees, readable from the top down and from the words up.

use crate::document::{Document, PhraseId, Span, WordId};

/// What a phrase directly holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Child {
    Phrase(PhraseId),
    Word(WordId),
}

/// The children of every phrase, and the phrase above every word.
pub(crate) struct Constituents<'d> {
    document: &'d Document,
    above_word: Vec<Option<PhraseId>>,
    /// The children of phrase `i` are `children[starts[i]..starts[i + 1]]`.
    starts: Vec<u32>,
    children: Vec<Child>,
}

impl<'d> Constituents<'d> {
    pub fn new(document: &'d Document) -> Self {
        let phrases = &document.phrases;
        let mut above_word = vec![None; document.words.len()];
        let mut edges: Vec<(PhraseId, Child)> = Vec::with_capacity(phrases.len() + above_word.len());
        let mut open: Vec<PhraseId> = Vec::new();
        let mut next = 0;
        for (word, above) in (0..).map(WordId::new).zip(&mut above_word) {
            while open.pop_if(|phrase| document[*phrase].span.last < word).is_some() {}
            while let Some(phrase) = phrases.get(next).filter(|phrase| phrase.span.first <= word) {
                edges.extend(phrase.parent.map(|parent| (parent, Child::Phrase(PhraseId::new(next)))));
                open.push(PhraseId::new(next));
                next += 1;
            }
            *above = open.last().copied();
            edges.extend(above.map(|parent| (parent, Child::Word(word))));
        }

        let mut starts = vec![0; phrases.len() + 1];
        for (parent, _) in &edges {
            starts[parent.index()] += 1;
        }
        let mut total = 0;
        for start in &mut starts {
            total += *start;
            *start = total;
        }
        let mut children = vec![Child::Word(WordId::default()); edges.len()];
        for &(parent, child) in edges.iter().rev() {
            starts[parent.index()] -= 1;
            children[starts[parent.index()] as usize] = child;
        }
        Self { document, above_word, starts, children }
    }

    /// What the phrase directly holds, in text order.
    #[inline]
    pub fn children(&self, phrase: PhraseId) -> &[Child] {
        &self.children[self.starts[phrase.index()] as usize..self.starts[phrase.index() + 1] as usize]
    }

    /// The lowest phrase that holds the word.
    #[inline]
    pub fn above(&self, word: WordId) -> Option<PhraseId> {
        self.above_word[word.index()]
    }

    /// The phrase's label without function tags: `NP` for `NP-SBJ-1`.
    pub fn label(&self, phrase: PhraseId) -> &'d str {
        let label = &self.document[self.document[phrase].label];
        label.split(['-', '=']).next().unwrap_or(label)
    }

    pub fn span(&self, child: Child) -> Span {
        match child {
            Child::Phrase(phrase) => self.document[phrase].span,
            Child::Word(word) => Span { first: word, last: word },
        }
    }

    /// The lowest phrase that holds all of the span.
    pub fn covering(&self, span: Span) -> Option<PhraseId> {
        std::iter::successors(self.above(span.first), |&phrase| self.document[phrase].parent)
            .find(|&phrase| self.document[phrase].span.covers(span))
    }
}
