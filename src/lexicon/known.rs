//! The entities that a user knows, with their aliases.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use crate::document::spelling::composed;
use crate::document::{Document, Span, WordId};

/// No alias has more words.
const LONGEST: usize = 12;

/// Known entities. All the names of one are one entity in every text, and two are never one.
#[derive(Clone, Debug, Default)]
pub struct KnownNames(Arc<Rows>);

#[derive(Debug, Default)]
struct Rows {
    names: Vec<String>,
    /// By the letters of an alias.
    aliases: FxHashMap<String, Vec<Alias>>,
    most_letters: usize,
}

#[derive(Clone, Debug)]
struct Alias {
    row: u32,
    /// The document for which this row goes before others with the alias.
    document: String,
    /// It is one word with a capital, so *Bill* is not found in *the bill*.
    needs_capital: bool,
}

/// In lower case, and without what tokenisers and typists treat differently.
fn letters(text: &str) -> String {
    composed(text).chars().filter(|letter| letter.is_alphanumeric()).flat_map(char::to_lowercase).collect()
}

impl KnownNames {
    /// From rows of a name, its aliases with `;` between them, and a document or nothing. Rows with one name are one
    /// entity. An alias can be in two rows only if their documents differ.
    ///
    /// # Errors
    /// A name is empty, or two entities have one alias. The message counts rows from 1.
    pub fn new<'a>(rows: impl IntoIterator<Item = [&'a str; 3]>) -> Result<Self, String> {
        let (mut all, mut first_rows) = (Rows::default(), FxHashMap::default());
        for (number, row) in rows.into_iter().enumerate() {
            let [name, aliases, document] = row.map(str::trim);
            all.names.push(name.into());
            if letters(name).is_empty() && !letters(aliases).is_empty() {
                return Err(format!("row {} has aliases and no name", number + 1));
            }
            let row = *first_rows.entry(letters(name)).or_insert(number as u32);
            for alias in
                [name].into_iter().chain(aliases.split(';').map(str::trim)).filter(|it| !letters(it).is_empty())
            {
                all.most_letters = all.most_letters.max(letters(alias).len());
                let others = all.aliases.entry(letters(alias)).or_default();
                if let Some(other) = others.iter().find(|other| other.row != row && other.document == document) {
                    let (alias, first, second) = (alias.escape_debug(), other.row + 1, number + 1);
                    return Err(format!(
                        "rows {first} and {second} both have `{alias}`; keep it in one, or in neither"
                    ));
                }
                let needs_capital = !alias.contains(char::is_whitespace) && alias.starts_with(char::is_uppercase);
                others.push(Alias { row, document: document.into(), needs_capital });
            }
        }
        Ok(Self(Arc::new(all)))
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.0.names.is_empty()
    }

    pub(crate) fn len(&self) -> usize {
        self.0.names.len()
    }

    pub(crate) fn name(&self, row: u32) -> &str {
        &self.0.names[row as usize]
    }

    /// Where a document has an alias, in order and each with its row. Of two that overlap, the first and longest counts.
    pub(crate) fn places(&self, document: &Document) -> Vec<(Span, u32)> {
        let mut places = Vec::new();
        for sentence in document.sentences.iter().filter(|_| !self.is_empty()) {
            let words: Vec<_> = sentence.span.words().map(|word| (word, letters(document.form(word)))).collect();
            let mut rest = &words[..];
            while !rest.is_empty() {
                let found = self.opening(document, rest);
                rest = &rest[found.map_or(1, |(span, _)| span.words().len())..];
                places.extend(found);
            }
        }
        places
    }

    /// The longest alias that these words start with.
    fn opening(&self, document: &Document, words: &[(WordId, String)]) -> Option<(Span, u32)> {
        let first = words.first().filter(|(_, letters)| !letters.is_empty())?.0;
        let (mut key, mut found) = (String::new(), None);
        for (last, letters) in words.iter().take(LONGEST).filter(|(_, letters)| !letters.is_empty()) {
            key.push_str(letters);
            if key.len() > self.0.most_letters {
                break;
            }
            let fits = |alias: &&Alias| !alias.needs_capital || !document.form(first).starts_with(char::is_lowercase);
            let rows = self.0.aliases.get(&key).map_or(&[][..], Vec::as_slice);
            let alias = rows.iter().filter(fits).min_by_key(|alias| alias.document != document.key());
            found = alias.map(|alias| (Span { first, last: *last }, alias.row)).or(found);
        }
        found
    }
}
