//! Where a document's genre comes from.

use regex::Regex;

use crate::document::{Document, UNKNOWN_GENRE};
use crate::format::naming::genre_in;

/// Sets the genre from the user's pattern, else leaves the one from the metadata, else takes it from the name.
pub(super) fn assign(document: &mut Document, pattern: Option<&Regex>) {
    let genre = match pattern {
        Some(pattern) => {
            pattern.captures(&document.name).and_then(|found| found.get(1).or(found.get(0))).map(|found| found.as_str())
        }
        None if document.genre.is_empty() || document.genre == UNKNOWN_GENRE => genre_in(&document.name),
        None => return,
    };
    document.genre = genre.filter(|genre| !genre.is_empty()).unwrap_or(UNKNOWN_GENRE).into();
}
