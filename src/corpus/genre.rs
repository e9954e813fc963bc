//! Where a document's genre comes from.

use regex::Regex;

use crate::document::{Document, UNKNOWN_GENRE};

/// The English Web Treebank starts each name with one of these and a hyphen.
const WEB_GENRES: [&str; 5] = ["answers", "email", "newsgroup", "reviews", "weblog"];

/// Sets the genre from the user's pattern, else leaves the one from the metadata, else takes it from the name.
pub(super) fn assign(document: &mut Document, pattern: Option<&Regex>) {
    let genre = match pattern {
        Some(pattern) => {
            pattern.captures(&document.name).and_then(|found| found.get(1).or(found.get(0))).map(|found| found.as_str())
        }
        None if document.genre.is_empty() || document.genre == UNKNOWN_GENRE => from_name(&document.name),
        None => return,
    };
    document.genre = genre.filter(|genre| !genre.is_empty()).unwrap_or(UNKNOWN_GENRE).into();
}

fn from_name(name: &str) -> Option<&str> {
    let is_word = |text: &&str| text.starts_with(char::is_alphabetic);
    let folder = || name.split_once('/').map(|(folder, _)| folder).filter(is_word);
    let after_corpus = || {
        let (corpus, rest) = name.split_once('_')?;
        let (genre, _) = rest.split_once('_')?;
        matches!(corpus, "GUM" | "GENTLE" | "AMALGUM").then_some(genre)
    };
    let web = || name.split_once('-').map(|(genre, _)| genre).filter(|genre| WEB_GENRES.contains(genre));
    folder().or_else(after_corpus).or_else(web)
}
