//! The one interface to what depends on the language.

use super::cast::{Spelling, Title};
use super::english::English;
use super::universal::Universal;
use super::view::View;
use super::{Determiner, Profile, Shape};
use crate::annotate;
use crate::document::{Document, EmptyNodeId, Language, Span, WordId};
use crate::lexicon::{Key, Lexicon};
use crate::syntax::Words;

/// What corefkit knows of a language. Mention detection, features and resolvers ask nothing else about it.
pub(crate) trait Grammar: Sync {
    /// Whether it has rules for no one language, so that a resolver must learn from the corpus what they would say.
    fn is_universal(&self) -> bool;

    /// The words, with the tags and stems that everything else reads.
    fn words(&self, document: &Document) -> Words;

    /// The title that a common noun, in lower case, can be before a name.
    fn rank(&self, _noun: &str) -> Option<Title> {
        None
    }

    /// Corrects the tags that mention rules read.
    fn retag(&self, _view: &mut View) {}

    /// The candidate mentions that have words. Of two with one span, the first counts.
    fn candidates(&self, view: &View) -> Vec<(Span, Shape)>;

    /// Whether an empty node is a candidate.
    fn is_zero(&self, document: &Document, node: EmptyNodeId) -> bool;

    /// Fills in each mention's type, agreement, usage and modifiers.
    fn describe(&self, view: &View, lexicon: &Lexicon, profiles: &mut [Profile]);

    /// Whether a word beside a quotation may say who speaks it.
    fn is_verb_of_saying(&self, view: &View, word: WordId) -> bool;

    /// The same by its spelling in lower case alone.
    fn says(&self, _word: &str) -> bool {
        false
    }

    /// The parts of a mention that string matching tells apart. `near` is as much of it as is looked at.
    fn parts(&self, document: &Document, words: &Words, mention: &Profile, near: Span) -> Parts;

    /// By mention, the parts of its name, if it has one.
    fn spellings(&self, _document: &Document, _words: &Words, mentions: &[Profile]) -> Vec<Option<Spelling>> {
        vec![None; mentions.len()]
    }

    /// Whether the words between two names say that they are one's.
    fn declares_alias(&self, _words: &Words, _gap: Span) -> bool {
        false
    }

    /// Whether a noun in lower case says its bearer's gender by its meaning.
    fn is_gendered(&self, _noun: &str) -> bool {
        false
    }

    /// The kind, such as city or company, that a noun's stem means.
    fn kind_of_noun(&self, _stem: Key) -> Option<Key> {
        None
    }

    /// The kind of what a name stands for.
    fn kind_of_name(&self, _words: Key) -> Option<Key> {
        None
    }
}

/// See [`Grammar::parts`].
pub(crate) struct Parts {
    /// The word that ties the mention to its sentence, and the word that it depends on.
    pub root: WordId,
    pub governor: Option<WordId>,
    /// The head with its determiner, its adjectives and the rest of its name.
    pub core: Span,
    pub determiner: Determiner,
    /// The head of its possessor.
    pub owner: Option<WordId>,
    /// The start of the head, in a form that its variants share.
    pub opening: [u8; 8],
    /// The place whose people the head names.
    pub homeland: Key,
}

/// The language that a document states, else English if it looks so, else undetermined.
pub(crate) fn language_of(document: &Document) -> Language {
    let guess = || if annotate::is_english(document) { Language::ENGLISH } else { Language::UNDETERMINED };
    document.language.unwrap_or_else(guess)
}

pub(crate) fn grammar_of(language: Language) -> &'static dyn Grammar {
    if language == Language::ENGLISH { &English } else { &Universal }
}
