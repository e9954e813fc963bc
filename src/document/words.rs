//! Words, sentences and the syntax over them.

use std::ops::Range;

use super::{PhraseId, SentenceId, Span, Str, WordId};

/// What a word depends on.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Head {
    /// The corpus does not say.
    #[default]
    Unknown,
    /// The word is the root of its sentence.
    Root,
    /// Another word of the sentence. Readers never deliver a cycle.
    Word(WordId),
}

/// A word and its annotation. A placeholder in a file (`_`, `-`) is an empty [`Str`] here.
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct Word {
    /// The word as the file spells it, Penn escapes included.
    pub form: Str,
    /// The lemma.
    pub lemma: Str,
    /// The universal part of speech.
    pub upos: Str,
    /// The treebank's own tag, such as Penn's.
    pub xpos: Str,
    /// Morphology, as in CoNLL-U: `Number=Sing|Person=3`.
    pub feats: Str,
    /// The word that it depends on.
    pub head: Head,
    /// The relation to that word.
    pub deprel: Str,
    /// Enhanced dependencies, as in CoNLL-U.
    pub deps: Str,
    /// Who says it.
    pub speaker: Str,
    /// What the source format holds for the word and the model does not interpret, in that
    /// format's notation: CoNLL-U's MISC cell, the whole line of CoNLL-2012.
    pub carried: Str,
}

/// A sentence. Sentences cover the words in order, and each has at least one.
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct Sentence {
    /// Its words.
    pub span: Span,
    /// The comment lines before it, whole, each with its `#` and line end.
    pub comments: Str,
}

impl Sentence {
    /// A sentence with no comments.
    pub fn new(span: Span) -> Self {
        Self { span, comments: Str::EMPTY }
    }

    /// The positions of its words.
    #[inline]
    pub fn range(&self) -> Range<usize> {
        self.span.range()
    }
}

/// A node with no word of its own, such as a dropped subject (CoNLL-U's `8.1`).
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct EmptyNode {
    /// Its sentence.
    pub sentence: SentenceId,
    /// How many words of the document come before it.
    pub words_before: u32,
    /// The number after the dot, from 1.
    pub ordinal: u32,
    /// Its annotation.
    pub word: Word,
}

/// Several words written as one token (CoNLL-U's `1-2`).
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct MultiwordToken {
    /// The words.
    pub span: Span,
    /// The token's form, and what else its line holds.
    pub word: Word,
}

/// A phrase of a constituent tree. Tags are no phrases: they are the words' `xpos`.
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct Phrase {
    /// `NP`, `VP`, `TOP`…
    pub label: Str,
    /// Its words.
    pub span: Span,
    /// The phrase directly above it.
    pub parent: Option<PhraseId>,
}

/// A named entity.
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct Name {
    /// `PERSON`, `GPE`, `ORG`…, as the source spells it.
    pub label: Str,
    /// Its words.
    pub span: Span,
}
