//! The languages that a model was trained on, and the refusal of text in another.

use std::cmp::Reverse;
use std::collections::BTreeSet;

use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};

use crate::document::{Document, Language, LanguageClues, WordId};
use crate::features::Prepared;
use crate::resolve::model::Section;
use crate::{Error, Result, annotate};

/// How many of the commonest words tell a language that nobody named.
const COMMON_WORDS: usize = 100;
/// A text is too short to tell unless this many of its words should be among those.
const LEAST_EXPECTED: f32 = 20.0;
/// A text in the same language has at least this share of the expected number, whatever its genre.
const LEAST_SHARE: f32 = 0.15;

#[derive(Serialize, Deserialize)]
pub(crate) struct Languages {
    codes: BTreeSet<String>,
    /// The keys of the commonest words, and their share of all words.
    common: BTreeSet<u32>,
    coverage: f32,
}

impl Section for Languages {
    const NAME: &str = "languages";
}

impl Languages {
    pub fn english() -> Self {
        Self { codes: [Language::ENGLISH.to_string()].into(), common: BTreeSet::new(), coverage: 0.0 }
    }

    /// A guess can fail on one document, so it counts only where a good part of the corpus bears it out.
    pub fn of(corpus: &[Prepared]) -> Self {
        let (mut votes, mut counts) = (FxHashMap::<Language, usize>::default(), FxHashMap::<u32, usize>::default());
        for prepared in corpus {
            *votes.entry(prepared.language).or_default() += prepared.document.language.map_or(1, |_| corpus.len());
            spelled_words(prepared).for_each(|word| *counts.entry(word).or_default() += 1);
        }
        let codes = votes.into_iter().filter(|(_, votes)| 4 * votes >= corpus.len());
        let (total, mut counts) = (counts.values().sum::<usize>(), Vec::from_iter(counts));
        counts.sort_unstable_by_key(|&(word, count)| (Reverse(count), word));
        counts.truncate(COMMON_WORDS);
        Self {
            codes: codes.map(|(language, _)| language.to_string()).collect(),
            coverage: counts.iter().map(|(_, count)| count).sum::<usize>() as f32 / total.max(1) as f32,
            common: counts.into_iter().map(|(word, _)| word).collect(),
        }
    }

    /// The one code, or ISO 639's for several languages.
    pub fn code(&self) -> String {
        self.codes.first().filter(|_| self.codes.len() == 1).map_or("mul", String::as_str).into()
    }

    /// The language to read a document in, if it states none: the model's own, unless the words clearly deny that.
    pub fn presume(&self, document: &Document) -> Option<Language> {
        let has_english = self.codes.contains(&Language::ENGLISH.to_string());
        match () {
            () if has_english && self.codes.len() > 1 => None,
            () if has_english && annotate::is_foreign(document) => Some(Language::UNDETERMINED),
            () if has_english || LanguageClues::of(document).prove_english() => Some(Language::ENGLISH),
            () => Some(Language::UNDETERMINED),
        }
    }

    /// Fails if the document's language is none of them, as far as codes tell.
    pub fn check_code(&self, document: &Document) -> Result<()> {
        let has = |language: Language| self.codes.contains(&language.to_string());
        let may_be_own = match document.language.filter(|_| !document.words.is_empty()) {
            Some(Language::ENGLISH) => has(Language::ENGLISH),
            Some(Language::UNDETERMINED) => self.code() != Language::ENGLISH.to_string(),
            Some(named) => has(named) || has(Language::UNDETERMINED),
            None => true,
        };
        if may_be_own { Ok(()) } else { Err(self.refusal(document)) }
    }

    /// The same by its words, where either side's language has no name. What the user has `stated` holds.
    pub fn check_words(&self, prepared: &Prepared, stated: Option<Language>) -> Result<()> {
        let is_own = stated.is_some_and(|stated| self.codes.contains(&stated.to_string()));
        let may_be_own =
            is_own || prepared.language == Language::ENGLISH || self.codes.len() > 1 || self.has_words_of(prepared);
        if may_be_own { Ok(()) } else { Err(self.refusal(&prepared.document)) }
    }

    fn refusal(&self, document: &Document) -> Error {
        let name = |code: &String| match code.as_str() {
            "en" => "English (en)".into(),
            "und" => "a language that was not named".into(),
            _ => format!("the language `{}`", code.escape_debug()),
        };
        let named = document.language.filter(|&language| language != Language::UNDETERMINED);
        let theirs =
            named.map_or("seems to be in another language".into(), |it| format!("is in {}", name(&it.to_string())));
        let message = format!(
            "the model was trained on {}, and this document {theirs}; train a model for that or, to use this one all \
             the same, say --language {}",
            Vec::from_iter(self.codes.iter().map(name)).join(" and "),
            self.codes.first().map_or("und", String::as_str)
        );
        Error::input(document.origin.place.clone(), message)
    }

    fn has_words_of(&self, prepared: &Prepared) -> bool {
        let expected = self.coverage * spelled_words(prepared).count() as f32;
        let found = spelled_words(prepared).filter(|word| self.common.contains(word)).count();
        expected < LEAST_EXPECTED || found as f32 >= LEAST_SHARE * expected
    }
}

fn spelled_words(prepared: &Prepared) -> impl Iterator<Item = u32> {
    let words = (0..prepared.document.words.len()).map(WordId::new);
    let spelled = words.filter(|&word| prepared.words.lower(word).starts_with(char::is_alphabetic));
    spelled.map(|word| prepared.words.exact(word).short())
}
