//! The same corpus with other words, to see what a system's answers rest on.
//!
//! ```
//! use corefkit::document::Document;
//! use corefkit::perturb::{Change, Perturbation};
//!
//! let document = Document::from_text("note", "Her brother thanked her.");
//! let swapped = Perturbation::new(Change::Gender, 0).apply(document)?;
//! assert_eq!(swapped.surface().text(), "His sister thanked him.");
//! # Ok::<(), corefkit::Error>(())
//! ```

mod gender;
mod names;

use std::collections::BTreeMap;

use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64Mcg;

#[cfg(feature = "neural")]
pub(crate) use self::gender::other_pronoun;
use crate::document::{Document, WordId};
use crate::lexicon::Key;
use crate::{Error, Result, annotate};

/// The share of the words of four letters or more that get a typing error.
const TYPOS: f64 = 0.1;

crate::choices! {
    /// What is changed.
    #[derive(serde::Serialize)]
    #[serde(rename_all = "lowercase")]
    #[non_exhaustive]
    pub enum Change {
        /// People and places get other names; a first name keeps its gender
        Names = "names",
        /// Men become women and women men: pronouns, nouns, titles and first names
        Gender = "gender",
        /// Everything is in lower case
        Case = "case",
        /// A tenth of the longer words get a typing error
        Typos = "typos",
    }
}

/// A change, with its seed.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Perturbation {
    /// What is changed.
    pub change: Change,
    /// The same seed gives the same words.
    pub seed: u64,
    /// How names and possessives are found where a document does not mark them. Nothing is added to the document.
    pub annotation: annotate::Settings,
}

/// By word, what takes its place.
type Changes = BTreeMap<WordId, String>;

impl Perturbation {
    /// With the built-in annotator.
    pub fn new(change: Change, seed: u64) -> Self {
        Self { change, seed, annotation: annotate::Settings::default() }
    }

    /// The document with other words. Its chains and its other layers stay.
    pub fn apply(&self, mut document: Document) -> Result<Document> {
        let changes = match self.change {
            Change::Names => names::renamed(&self.annotated(&document)?, self.seed),
            Change::Gender if !annotate::is_english(&document) => {
                return Err(Error::input(document.origin.place, "--change gender knows only English"));
            }
            Change::Gender => gender::swapped(&self.annotated(&document)?, self.seed),
            Change::Case => {
                for token in &mut document.multiword_tokens {
                    token.word.form = document.text.add(&document.text[token.word.form].to_lowercase());
                }
                each_word(&document, |form| Some(form.to_lowercase()))
            }
            Change::Typos => {
                let mut random = random(self.seed, &document.key());
                each_word(&document, |form| mistyped(form, &mut random))
            }
        };
        match self.change {
            Change::Names => names::follow_with_lemmas(&mut document, &changes),
            Change::Gender => gender::follow_with_morphology(&mut document, &changes),
            Change::Case | Change::Typos => {}
        }
        document.respell(&changes);
        Ok(document)
    }

    fn annotated(&self, document: &Document) -> Result<Document> {
        let mut copy = document.clone();
        annotate::complete(&mut copy, &self.annotation)?;
        Ok(copy)
    }
}

/// Of an English document that has its annotation.
#[cfg(feature = "neural")]
pub(crate) fn with_gender_swapped(document: &Document) -> Document {
    let mut copy = document.clone();
    copy.respell(&gender::swapped(document, 0));
    copy
}

fn each_word(document: &Document, mut change: impl FnMut(&str) -> Option<String>) -> Changes {
    let changed = |word| Some((word, change(document.form(word)).filter(|new| new != document.form(word))?));
    (0..document.words.len()).map(WordId::new).filter_map(changed).collect()
}

fn random(seed: u64, text: &str) -> Pcg64Mcg {
    Pcg64Mcg::seed_from_u64(Key::of(text).then(Key(seed)).0)
}

/// After the first letter, one is dropped, doubled, or exchanged with the next.
fn mistyped(form: &str, random: &mut Pcg64Mcg) -> Option<String> {
    let mut letters: Vec<_> = form.chars().collect();
    if letters.len() < 4 || !letters.iter().all(|letter| letter.is_alphabetic()) || !random.random_bool(TYPOS) {
        return None;
    }
    let at = random.random_range(1..letters.len() - 1);
    match random.random_range(0..3) {
        0 => drop(letters.remove(at)),
        1 => letters.insert(at, letters[at]),
        _ => letters.swap(at, at + 1),
    }
    Some(letters.into_iter().collect())
}

/// A word in lower case, with the capitals of the one that it replaces.
fn cased_like(old: &str, new: &str) -> String {
    if old.chars().count() > 1 && !old.contains(char::is_lowercase) {
        new.to_uppercase()
    } else if old.starts_with(char::is_uppercase) {
        crate::wording::capitalised(new)
    } else {
        new.into()
    }
}
