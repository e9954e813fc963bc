//! What words say about gender, number, animacy and semantic class.

mod agreement;
mod category;
mod counts;
mod embedded;
mod file;
mod key;
mod known;

use std::path::Path;

use rustc_hash::FxHashMap;

use crate::document::spelling::composed;

pub(crate) use agreement::Traits;
pub use agreement::{Animacy, Gender, Number, Person, SemanticClass};
pub(crate) use category::category;
pub(crate) use counts::PronounCounts;
pub(crate) use embedded::{Noun, lists};
pub(crate) use key::{Bag, Key};
pub use known::KnownNames;

use crate::Result;

/// The embedded English word lists, and a user's entries, which win over them.
///
/// The default has no user entries, and costs nothing until a word is looked up.
#[derive(Clone, Debug, Default)]
pub struct Lexicon {
    entries: FxHashMap<Box<str>, Traits>,
    pub(crate) known: KnownNames,
}

impl Lexicon {
    /// Adds the entries of some files, of which later ones win. A line is a phrase, a tab, and
    /// either values (`female singular`) or Bergsma and Lin's four pronoun counts.
    pub fn with_files(paths: &[impl AsRef<Path>]) -> Result<Self> {
        let mut lexicon = Self::default();
        for path in paths {
            file::read(path.as_ref(), &mut lexicon.entries)?;
        }
        Ok(lexicon)
    }

    /// With entities that the user knows, as `resolve --names` gives them. No model depends on those.
    pub fn with_names(self, known: KnownNames) -> Self {
        Self { known, ..self }
    }

    /// What a model's header says of it: `built-in`, or a checksum of the user's entries, whatever their order.
    pub(crate) fn name(&self) -> String {
        let key = |(phrase, traits): (&str, &Traits)| {
            let values = [traits.gender.name(), traits.number.name(), traits.animacy.name(), traits.class.name()];
            Key::of_all([phrase].into_iter().chain(values).map(Key::of)).short()
        };
        let sum = self.entries.iter().map(|(phrase, traits)| key((phrase, traits))).reduce(u32::wrapping_add);
        sum.map_or("built-in".into(), |sum| format!("{sum:08x}"))
    }

    pub(crate) fn has_no_entries(&self) -> bool {
        self.entries.is_empty()
    }

    /// The user's entry for a phrase in lower case.
    pub(crate) fn entry(&self, phrase: &str) -> Option<Traits> {
        if self.entries.is_empty() {
            return None;
        }
        let phrase = &*composed(phrase);
        // Bergsma and Lin write every digit as `#`.
        let masked = || self.entries.get(phrase.replace(|c: char| c.is_ascii_digit(), "#").as_str());
        self.entries.get(phrase).or_else(masked).copied()
    }

    /// The user's entry for any phrase that starts with the word.
    pub(crate) fn entry_starting(&self, word: &str) -> Option<Traits> {
        if self.entries.is_empty() { None } else { self.entry(&format!("{word} !")).or_else(|| self.entry(word)) }
    }

    /// The user's entry for any phrase that ends with the word.
    pub(crate) fn entry_ending(&self, word: &str) -> Option<Traits> {
        if self.entries.is_empty() { None } else { self.entry(word).or_else(|| self.entry(&format!("! {word}"))) }
    }
}

/// Whether a list of short words, with white space between them, has this one in any case.
pub(crate) fn is_listed(list: &str, word: &str) -> bool {
    const LONGEST: usize = 12;
    word.len() <= LONGEST && list.split_ascii_whitespace().any(|entry| entry.eq_ignore_ascii_case(word))
}

/// *Ze*, *xem* and their like, which taggers take for nouns and names.
pub(crate) fn is_neopronoun(word: &str) -> bool {
    is_listed("ze zie hir hirs zir zirs xe xem xyr xyrs xir xirs ey eir ne nem nir ae aer", word)
        && !word.ends_with(char::is_uppercase)
}
