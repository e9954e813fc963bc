//! The texts that a model learned from, as hashes, so that it is never measured on them.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};

use crate::document::{Document, WordId};
use crate::features::Prepared;
use crate::resolve::model::Section;

#[derive(Serialize, Deserialize)]
pub(crate) struct Texts(BTreeSet<(u32, u32)>);

impl Section for Texts {
    const NAME: &str = "texts";
}

impl Texts {
    pub fn of<'a>(corpus: impl Iterator<Item = &'a Prepared>) -> Self {
        Self(corpus.map(|prepared| hash(&prepared.document)).collect())
    }

    pub fn contains(&self, document: &Document) -> bool {
        self.0.contains(&hash(document))
    }
}

/// The length and checksum of the letters and digits, which no tokeniser or format changes.
fn hash(document: &Document) -> (u32, u32) {
    let letters = (0..document.words.len()).flat_map(|word| document.form(WordId::new(word)).chars());
    let text: String = letters.filter(|letter| letter.is_alphanumeric()).flat_map(char::to_lowercase).collect();
    (text.len() as u32, crc32fast::hash(text.as_bytes()))
}
