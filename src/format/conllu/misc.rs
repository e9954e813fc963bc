//! The items of the MISC column.

use crate::document::{Document, Name, Span, Str, WordId};
use crate::format::search::split;

pub(super) fn key(item: &str) -> &str {
    item.split_once('=').map_or(item, |(key, _)| key)
}

pub(super) fn value<'c>(cell: &'c str, key: &str) -> Option<&'c str> {
    cell.split('|').find_map(|item| item.strip_prefix(key)?.strip_prefix('='))
}

/// Whether a cell has an item that the model does not hold.
pub(in crate::format) fn has_extras(cell: &str) -> bool {
    let is_held =
        |item| matches!(key(item), "" | "Entity" | "Bridge" | "SplitAnte" | "Split" | "NER" | "ner" | "Speaker");
    !cell.split('|').all(|item| is_held(item) || super::notations::KEYS.contains(&key(item)))
}

/// The values of the items that the model holds; empty where a cell has none.
#[derive(Default)]
pub(super) struct Items<'a> {
    pub entity: &'a str,
    pub repeats_entity: bool,
    pub bridge: &'a str,
    pub split: &'a str,
    pub name_tag: &'a str,
    pub speaker: Option<&'a str>,
}

impl<'a> Items<'a> {
    /// `cell` is a slice of `source`.
    #[inline(always)]
    pub fn of(source: &'a str, cell: &'a str) -> Self {
        let mut items = Self::default();
        for item in split(source, cell, b'|') {
            match item {
                // Most items are of no interest, and one look at their start spares a test for each key.
                _ if !matches!(item.as_bytes(), [b'E' | b'B' | b'S' | b'N' | b'n', ..]) => {}
                item if let Some(value) = item.strip_prefix("Entity=") => {
                    items.repeats_entity |= !std::mem::replace(&mut items.entity, value).is_empty();
                }
                item if let Some(value) = item.strip_prefix("Bridge=") => items.bridge = value,
                item if let Some(value) = item.strip_prefix("SplitAnte=") => items.split = value,
                item if let Some(value) = item.strip_prefix("Split=") => items.split = value,
                item if let Some(value) = item.strip_prefix("NER=") => items.name_tag = value,
                item if let Some(value) = item.strip_prefix("ner=") => items.name_tag = value,
                item if let Some(value) = item.strip_prefix("Speaker=") => items.speaker = Some(value),
                _ => {}
            }
        }
        items
    }
}

/// Takes in a word's `B-PERSON`, in the BIO or the BIOES scheme. `tag` is a slice of `source`.
pub(super) fn read_name(tag: &str, source: &str, word: WordId, names: &mut Vec<Name>) {
    let Some((prefix @ ("B" | "I" | "E" | "S" | "L" | "U"), label)) = tag.split_once('-') else { return };
    let goes_on = |name: &&mut Name| name.span.last.0 + 1 == word.0 && name.label.read(source) == label;
    match names.last_mut().filter(goes_on) {
        Some(name) if matches!(prefix, "I" | "E" | "L") => name.span.last = word,
        _ => names.push(Name { label: Str::within(source, label), span: Span { first: word, last: word } }),
    }
}

/// The first key that seems to hold coreference in a notation that is not read, and a cell that has it.
pub(super) fn unread_coreference(document: &Document) -> Option<(&str, Str)> {
    const PARTS: [&str; 4] = ["coref", "cluster", "chain", "mentionspan"];
    let has =
        |key: &str, part: &str| key.as_bytes().windows(part.len()).any(|it| it.eq_ignore_ascii_case(part.as_bytes()));
    let is_suspect =
        |key: &&str| matches!(*key, "entity" | "ENTITY" | "IDENTITY") || PARTS.iter().any(|part| has(key, part));
    let mut cells = document.words.iter().map(|word| word.carried).filter(|cell| !cell.is_empty());
    cells.find_map(|cell| Some((document[cell].split('|').map(key).find(is_suspect)?, cell)))
}
