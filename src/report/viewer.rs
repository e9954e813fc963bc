//! The documents that the page's viewer shows, as the JSON that its script reads.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use rustc_hash::FxHashMap;
use serde_json::{Value, json};

use super::wording::shortened;
use crate::document::{Document, Span};
use crate::score::{Descriptions, Item, Matched, Side, Verdict};

/// With the limits on the other sections, this keeps the page under 15 MB.
const MOST_BYTES: usize = 8_000_000;
pub(super) const MOST_WORDS: usize = 12_000;
const LONGEST_WORD: usize = 80;
const LONGEST_NAME: usize = 200;

/// JSON that cannot end the script element that holds it.
pub(super) fn embeddable(value: &Value) -> String {
    value.to_string().replace('<', "\\u003c")
}

/// A document with a view for each system, or with one of the key alone.
pub(super) fn entry(document: &Document, systems: &[Matched], descriptions: &Descriptions) -> String {
    let words = |span: Span| span.words().take_while(|word| word.index() < MOST_WORDS);
    let sentences = document.sentences.iter().take_while(|sentence| sentence.span.first.index() < MOST_WORDS);
    let sentences: Vec<Vec<_>> = sentences
        .map(|sentence| words(sentence.span).map(|word| shortened(document.form(word), LONGEST_WORD)).collect())
        .collect();
    let views: Vec<_> = match systems {
        [] => vec![json!({"key": rows(&Side::of(document), |entity| entity, &[], &FxHashMap::default())})],
        _ => systems.iter().map(|matched| view(matched, descriptions)).collect(),
    };
    let (name, omitted) = (shortened(&document.key(), LONGEST_NAME), document.words.len().saturating_sub(MOST_WORDS));
    embeddable(&json!({"name": name, "sentences": sentences, "omitted": omitted, "views": views}))
}

fn view(matched: &Matched, descriptions: &Descriptions) -> Value {
    let links = matched.links(descriptions);
    let faults = |verdict| {
        links.iter().filter(|link| link.verdict == verdict).map(|link| (link.anaphor, link.antecedent)).collect()
    };
    let chains = response_chains(matched);
    json!({
        "key": rows(&matched.key, |entity| entity, &matched.partners, &faults(Verdict::Missing)),
        "response": rows(&matched.response, |entity| chains[entity], &matched.key_partners(), &faults(Verdict::Wrong)),
    })
}

/// A response chain takes the number, and so the colour, of the key chain that it shares most with.
fn response_chains(matched: &Matched) -> Vec<usize> {
    let mut shared = BTreeMap::<_, usize>::new();
    for (key, response) in matched.pairs() {
        *shared
            .entry((matched.key.items[key].entity.index(), matched.response.items[response].entity.index()))
            .or_default() += 1;
    }
    let mut shared: Vec<_> = shared.into_iter().collect();
    shared.sort_by_key(|&(_, count)| Reverse(count));
    let (mut is_taken, mut numbers) = (vec![false; matched.key.entities], vec![None; matched.response.entities]);
    for ((key, response), _) in shared {
        if !is_taken[key] && numbers[response].is_none() {
            (is_taken[key], numbers[response]) = (true, Some(key));
        }
    }
    let mut fresh = matched.key.entities..;
    numbers.into_iter().filter_map(|number| number.or_else(|| fresh.next())).collect()
}

/// For each mention its chain, its spans, its partner, and the antecedent of its faulty link; -1 is none.
fn rows(
    side: &Side,
    chain: impl Fn(usize) -> usize,
    partners: &[Option<usize>],
    faults: &FxHashMap<usize, usize>,
) -> Vec<Value> {
    let or_none = |index: Option<usize>| index.map_or(-1, |index| index as i64);
    let shown = side.items.iter().take_while(|item| (item.first().words_before as usize) < MOST_WORDS);
    let row = |(index, item): (usize, &Item)| {
        let (partner, fault) = (partners.get(index).copied().flatten(), faults.get(&index).copied());
        json!([chain(item.entity.index()), ends(item), or_none(partner), or_none(fault)])
    };
    shown.enumerate().map(row).collect()
}

/// The first and last word of each part. A zero ends before it starts.
fn ends(item: &Item) -> Vec<i64> {
    match item.words.spans() {
        [] => [0, -1].map(|step| i64::from(item.first().words_before) + step).into(),
        spans => spans.iter().flat_map(|span| [span.first.0, span.last.0].map(i64::from)).collect(),
    }
}

/// Keeps the first documents of each genre in turn, within a number and a size.
pub(super) struct Selection {
    limit: usize,
    /// By rank within the genre, then by place in the corpus.
    entries: BTreeMap<(usize, usize), String>,
    ranks: FxHashMap<String, usize>,
    bytes: usize,
    pub offered: usize,
}

impl Selection {
    pub fn new(limit: usize) -> Self {
        Self { limit, entries: BTreeMap::new(), ranks: FxHashMap::default(), bytes: 0, offered: 0 }
    }

    pub fn offer(&mut self, genre: &str, entry: Option<String>) {
        self.offered += 1;
        let Some(entry) = entry.filter(|entry| entry.len() <= MOST_BYTES) else { return };
        let rank = self.ranks.entry(genre.into()).or_default();
        *rank += 1;
        self.bytes += entry.len();
        self.entries.insert((*rank, self.offered), entry);
        while self.entries.len() > self.limit || self.bytes > MOST_BYTES {
            self.bytes -= self.entries.pop_last().map_or(0, |(_, entry)| entry.len());
        }
    }

    /// In the corpus's order.
    pub fn entries(&self) -> Vec<&str> {
        let mut entries: Vec<_> = self.entries.iter().collect();
        entries.sort_by_key(|((_, place), _)| place);
        entries.into_iter().map(|(_, entry)| entry.as_str()).collect()
    }
}
