//! Lemmas by the longest known ending: the whole word first, then ever shorter suffixes.

use std::collections::BTreeMap;

use rustc_hash::{FxHashMap, FxHashSet};
use serde::{Deserialize, Serialize};

use super::weights::{Key, key, mix};
use super::{Component, Example};
use crate::annotate::token::Token;

const LONGEST_SUFFIX: usize = 6;
/// The endings of a word: its suffixes from the empty one up, then the whole word.
const LEVELS: usize = LONGEST_SUFFIX + 2;
/// How many different words must back the rule of a suffix.
const MIN_WORDS_FOR_SUFFIX: u32 = 2;

/// How a word becomes its lemma.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
struct Edit {
    keeps_case: bool,
    /// How many letters go.
    strip: usize,
    append: String,
}

impl Edit {
    fn between(token: &Token, lemma: &str) -> Self {
        let shared = |word: &str| word.chars().zip(lemma.chars()).take_while(|(a, b)| a == b).count();
        let keeps_case = shared(&token.form) > shared(&token.lower);
        let word = if keeps_case { &token.form } else { &token.lower };
        let kept = shared(word);
        Self { keeps_case, strip: word.chars().count() - kept, append: lemma.chars().skip(kept).collect() }
    }

    fn apply(&self, token: &Token) -> String {
        let word = if self.keeps_case { &token.form } else { &token.lower };
        let kept = word.chars().count().saturating_sub(self.strip);
        word.chars().take(kept).chain(self.append.chars()).collect()
    }
}

#[derive(Serialize, Deserialize)]
pub(in crate::annotate) struct Lemmatiser {
    /// By the hash of a tag and an ending. A rule is left out where a shorter ending has the same.
    rules: FxHashMap<Key, Edit>,
}

impl Component for Lemmatiser {
    fn is_sound(&self) -> bool {
        true
    }
}

impl Lemmatiser {
    pub fn lemma(&self, token: &Token) -> String {
        let lemma = self.edit(&endings(token)).map(|edit| edit.apply(token));
        lemma.filter(|lemma| !lemma.is_empty()).unwrap_or_else(|| token.form.to_string())
    }

    fn edit(&self, endings: &[Key]) -> Option<&Edit> {
        endings.iter().rev().find_map(|ending| self.rules.get(ending))
    }

    /// The examples' tokens must have their true tags. `None` for a treebank without lemmas.
    pub(super) fn train(examples: &[Example]) -> Option<Self> {
        let mut votes: BTreeMap<[Key; LEVELS], BTreeMap<Edit, u32>> = BTreeMap::new();
        for (token, gold) in examples.iter().flat_map(Example::words).filter(|(_, gold)| !gold.lemma.is_empty()) {
            *votes.entry(endings(token)).or_default().entry(Edit::between(token, gold.lemma)).or_default() += 1;
        }
        let words: Vec<_> = votes.iter().filter_map(|(endings, edits)| Some((endings, winner(edits)?.0))).collect();
        let mut lemmatiser = Self { rules: FxHashMap::default() };
        for level in 0..LEVELS {
            lemmatiser.learn_level(level, &words);
        }
        (!words.is_empty()).then_some(lemmatiser)
    }

    fn learn_level(&mut self, level: usize, words: &[(&[Key; LEVELS], &Edit)]) {
        let is_whole_word = level == LEVELS - 1;
        let mut votes: FxHashMap<Key, BTreeMap<&Edit, u32>> = FxHashMap::default();
        // A rule may only strip letters that it has seen.
        for (endings, edit) in words.iter().filter(|(_, edit)| is_whole_word || edit.strip <= level) {
            *votes.entry(endings[level]).or_default().entry(edit).or_default() += 1;
        }
        let mut decided = FxHashSet::default();
        for (endings, _) in words.iter().filter(|(endings, _)| decided.insert(endings[level])) {
            let Some((&edit, count)) = votes.get(&endings[level]).and_then(winner) else { continue };
            if (is_whole_word || count >= MIN_WORDS_FOR_SUFFIX) && self.edit(&endings[..level]) != Some(edit) {
                self.rules.insert(endings[level], edit.clone());
            }
        }
    }
}

fn winner<T>(votes: &BTreeMap<T, u32>) -> Option<(&T, u32)> {
    votes.iter().rev().map(|(item, &count)| (item, count)).max_by_key(|&(_, count)| count)
}

fn endings(token: &Token) -> [Key; LEVELS] {
    let start = mix(key(token.tag), token.is_capitalised().into());
    let mut endings = [start; LEVELS];
    let mut letters = token.lower.chars().rev();
    for level in 1..=LONGEST_SUFFIX {
        endings[level] = mix(endings[level - 1], letters.next().map_or(0, Key::from));
    }
    endings[LEVELS - 1] = mix(start, key(&token.lower));
    endings
}
