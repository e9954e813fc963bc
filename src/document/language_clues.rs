//! What some words show of whether they are English.

use std::sync::LazyLock;

use rustc_hash::FxHashMap;

use super::{Document, Language, WordId};

/// How many words are looked at.
const SAMPLE: usize = 600;
/// A text this long has function words, if it is English.
const LONG: usize = 60;

/// Frequent in English and rare in other languages.
const ENGLISH: &str =
    "the of and to that it he she they you we his her their its with this are were be been has have had not but from
     by at which who what would will there or my your him them when about said is was for 's n't";
/// Frequent in another language of the Latin script and rare in English.
const FOREIGN: &str =
    "de la le les des du et est une un il elle que qui dans pas el los las y en es una por con se del der die das und
     ist ein eine nicht sie er ich zu mit den het een van niet och og att ikke det som på av che di non per não uma os
     ja ei oli na nie się je jest ve bir az egy yang dan și su sus ella sa ses avec sur seine ihre ihren auf sua seu zijn";

/// Between two capitalised words, these are part of a name.
const PARTICLES: [&str; 17] =
    ["de", "la", "le", "les", "des", "du", "el", "los", "las", "del", "y", "der", "den", "van", "di", "et", "und"];

/// Whether each listed word is English.
static LISTED: LazyLock<FxHashMap<&str, bool>> = LazyLock::new(|| {
    let list = |words: &'static str, is_english| words.split_whitespace().map(move |word| (word, is_english));
    list(ENGLISH, true).chain(list(FOREIGN, false)).collect()
});

/// Counts of words that have a letter.
#[derive(Clone, Copy, Default)]
pub(crate) struct LanguageClues {
    pub words: usize,
    pub english: usize,
    /// Foreign function words, and small words with an accent. Names do not count, nor does the *de la* in one.
    foreign: usize,
    other_script: usize,
}

impl LanguageClues {
    pub fn of(document: &Document) -> Self {
        Self::in_words((0..document.words.len().min(SAMPLE)).map(|word| document.form(WordId::new(word))))
    }

    pub fn in_text(text: &str) -> Self {
        let words = text.split_whitespace().map(|word| word.trim_matches(|letter: char| !letter.is_alphabetic()));
        Self::in_words(words.take(3 * SAMPLE))
    }

    fn in_words<'a>(words: impl Iterator<Item = &'a str>) -> Self {
        // How many particles have followed a capitalised one, while no other word has.
        let (mut clues, mut particles) = (Self::default(), None);
        for word in words {
            // In OntoNotes, an Arabic word has its transliteration after a `#`.
            let own = word.split('#').next().unwrap_or(word);
            let (listed, is_capitalised) = (LISTED.get(&*word.to_lowercase()), word.starts_with(char::is_uppercase));
            let is_spelled = word.contains(char::is_alphabetic);
            let is_foreign = is_spelled && !is_capitalised && (listed == Some(&false) || !word.is_ascii());
            clues.words += usize::from(is_spelled);
            clues.english += usize::from(listed == Some(&true));
            clues.foreign += usize::from(is_foreign);
            clues.other_script +=
                usize::from(own.contains(char::is_alphabetic) && !own.contains(|it: char| it.is_ascii_alphabetic()));
            if is_capitalised {
                clues.foreign -= particles.replace(0).unwrap_or(0);
            } else {
                particles = particles.filter(|_| is_foreign && PARTICLES.contains(&word)).map(|count: usize| count + 1);
            }
        }
        clues
    }

    pub fn is_in_other_script(self) -> bool {
        2 * self.other_script > self.words
    }

    /// Whether English is the likelier.
    pub fn suggest_english(self) -> bool {
        !self.is_in_other_script()
            && self.english >= self.foreign
            && (self.words < LONG || 16 * self.english >= self.words)
    }

    /// Whether it is surely another language, with at least so many foreign words where those decide.
    pub fn rule_out_english(self, foreign: usize) -> bool {
        self.is_in_other_script()
            || self.foreign >= foreign && self.foreign > 3 * self.english
            || self.words >= LONG && 50 * self.english < self.words && 50 * self.foreign >= self.words
    }

    /// Whether it is surely English.
    pub fn prove_english(self) -> bool {
        self.suggest_english() && self.english >= 3 && self.english > 3 * self.foreign
    }

    /// For a whole input: English, unless that is ruled out.
    pub fn language(self) -> Language {
        if self.rule_out_english(2) { Language::UNDETERMINED } else { Language::ENGLISH }
    }
}
