//! Whether a document is in English.

use crate::document::{Document, Language, LanguageClues, Layer};

/// How many words' tags are looked at.
const SAMPLE: usize = 600;
/// A treebank's document of this length has an English function word, if it is English.
const SHORT: usize = 15;
/// It takes so many foreign words to set one text apart from the English around it.
const FOREIGN_WORDS: usize = 5;

pub(crate) fn is_english(document: &Document) -> bool {
    if let Some(stated) = document.language {
        return stated == Language::ENGLISH;
    }
    if document.presumed_language.is_none() && is_tagged_english(document) {
        return true;
    }
    let clues = LanguageClues::of(document);
    match document.presumed_language {
        Some(Language::ENGLISH) => !clues.rule_out_english(FOREIGN_WORDS),
        Some(_) => clues.prove_english(),
        None if clues.is_in_other_script() => false,
        None => has_penn_tags(document, clues) || clues.suggest_english() && !is_foreign_treebank(document, clues),
    }
}

/// Whether nobody would take it for English, where [`is_english`] says only what is likelier.
pub(crate) fn is_foreign(document: &Document) -> bool {
    let is_told = document.language.or(document.presumed_language).is_some() || has_own_parse(document);
    !is_english(document) && (is_told || LanguageClues::of(document).language() != Language::ENGLISH)
}

/// Tags tell even where the words are masked, as in the free skeleton of OntoNotes.
fn has_penn_tags(document: &Document, clues: LanguageClues) -> bool {
    8 * penn_tags(document) > clues.words
}

fn penn_tags(document: &Document) -> usize {
    let tags = document.words.iter().take(SAMPLE).map(|word| &document[word.xpos]);
    tags.filter(|tag| matches!(*tag, "NNP" | "NNS" | "PRP" | "VBD" | "VBZ" | "IN")).count()
}

/// What the clues would say of a usual English corpus, without counting them.
fn is_tagged_english(document: &Document) -> bool {
    let forms = || document.words.iter().take(SAMPLE).map(|word| &document[word.form]);
    let is_latin = |form: &&str| form.starts_with(|first: char| first.is_ascii_alphabetic());
    8 * penn_tags(document) > forms().len() && 2 * forms().filter(is_latin).count() >= forms().len()
}

fn has_own_parse(document: &Document) -> bool {
    document.has(Layer::Dependencies) && !document.derived.contains(&Layer::Dependencies)
}

fn is_foreign_treebank(document: &Document, clues: LanguageClues) -> bool {
    has_own_parse(document) && clues.english == 0 && clues.words >= SHORT
}
