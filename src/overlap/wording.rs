//! Pronouns and stems, by the rules of a document's language.

use std::borrow::Cow;

use rust_stemmers::{Algorithm, Stemmer};

use crate::document::{Document, Extent, Language, Layer, Node, WordId};
use crate::mention::{grammar_of, is_pronoun, language_of};
use crate::syntax::Words;
use crate::{Error, Result};

pub(super) struct Wording<'d> {
    document: &'d Document,
    /// Outside English, what the universal grammar makes of the words.
    words: Option<Words>,
    stemmer: Option<Stemmer>,
}

impl<'d> Wording<'d> {
    pub fn of(document: &'d Document) -> Self {
        let language = language_of(document);
        let is_english = language == Language::ENGLISH;
        let stemmer = snowball(language).filter(|_| is_english || !document.has(Layer::Lemmas)).map(Stemmer::create);
        Self { document, words: (!is_english).then(|| grammar_of(language).words(document)), stemmer }
    }

    pub fn is_pronoun(&self, extent: &Extent, head: WordId) -> bool {
        let is_tagged_so = self.words.as_ref().is_some_and(|words| words.tag(head).is_pronoun());
        is_tagged_so || is_pronoun(self.document, extent, Node::Word(head))
    }

    /// `form` is the word in lower case.
    pub fn stem<'a>(&self, word: WordId, form: &'a str) -> Cow<'a, str> {
        match (&self.stemmer, &self.words) {
            (Some(stemmer), _) => stemmer.stem(form),
            (None, Some(words)) => words.lemma(word).to_lowercase().into(),
            (None, None) => form.into(),
        }
    }
}

pub(super) fn require_stems(document: &Document) -> Result<()> {
    if document.has(Layer::Lemmas) || document.mentions().is_empty() || snowball(language_of(document)).is_some() {
        return Ok(());
    }
    let message = "--unit stem needs lemmas, or a --language that Snowball has a stemmer for";
    Err(Error::input(document.origin.place.clone(), message))
}

fn snowball(language: Language) -> Option<Algorithm> {
    use Algorithm::*;
    let codes = "ar da de el en es fi fr hu it nl no pt ro ru sv ta tr";
    let stemmers = [
        Arabic, Danish, German, Greek, English, Spanish, Finnish, French, Hungarian, Italian, Dutch, Norwegian,
        Portuguese, Romanian, Russian, Swedish, Tamil, Turkish,
    ];
    let code = language.to_string();
    codes.split(' ').zip(stemmers).find(|(own, _)| *own == code).map(|(_, stemmer)| stemmer)
}
