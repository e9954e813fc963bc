//! The part-of-speech tagger: greedy, from left to right.

use std::collections::BTreeMap;

use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};

use super::cues::{Line, is_verb, word_key};
use super::perceptron::{Perceptron, Recipe};
use super::weights::{ABSENT, Key, Scorer, Weights, features, is_class_count, key, mix};
use super::{Example, Part, count_words, inventory};
use crate::annotate::token::Token;

const RECIPE: Recipe = Recipe { epochs: 8, weights_per_word: 8, margin: 40, resolution: 1.5 };
/// A rarer word's tags in the treebank would give its answer away in training.
const MIN_COUNT_FOR_TAG_SET: u32 = 5;
/// A word's tag is in its set if it has it once in so many times.
const TAG_SET_ODDS: u32 = 20;

#[derive(Serialize, Deserialize)]
pub(in crate::annotate) struct Tagger {
    tags: Vec<String>,
    /// For a frequent word, the hash of the tags that it usually has.
    tag_sets: FxHashMap<Key, Key>,
    weights: Weights,
}

impl Part for Tagger {
    fn is_sound(&self) -> bool {
        is_class_count(self.tags.len())
    }
}

impl Tagger {
    pub fn tag(&self, tokens: &[Token]) -> Vec<&str> {
        let classes = self.tags.len();
        let tags = sweep(&self.tags, &self.tag_sets, tokens, |_, features| self.weights.best(features, classes));
        tags.into_iter().map(|tag| self.tags[tag].as_str()).collect()
    }

    pub(super) fn train(examples: &[&Example]) -> Self {
        Self::train_by(RECIPE, examples)
    }

    /// A slightly worse tagger in less time.
    pub(super) fn train_briefly(examples: &[&Example]) -> Self {
        Self::train_by(Recipe { epochs: 3, ..RECIPE }, examples)
    }

    fn train_by(recipe: Recipe, examples: &[&Example]) -> Self {
        let tags = inventory(examples.iter().flat_map(|example| &example.gold).map(|gold| gold.tag));
        let tag_sets = tag_sets(examples);
        let mut learner = Perceptron::new(recipe, count_words(examples.iter().copied()));
        for index in learner.schedule(examples.len()) {
            let example = examples[index];
            sweep(&tags, &tag_sets, &example.tokens, |position, features| {
                match tags.binary_search_by(|tag| tag.as_str().cmp(example.gold[position].tag)) {
                    Ok(truth) => learner.learn(features, tags.len(), truth),
                    Err(_) => learner.best(features, tags.len()),
                }
            });
        }
        Self { tags, tag_sets, weights: learner.finish() }
    }
}

fn tag_sets(examples: &[&Example]) -> FxHashMap<Key, Key> {
    let mut counts: FxHashMap<Key, BTreeMap<&str, u32>> = FxHashMap::default();
    for (token, gold) in examples.iter().flat_map(|example| example.words()) {
        *counts.entry(word_key(&token.lower)).or_default().entry(gold.tag).or_default() += 1;
    }
    let set_of = |(word, tags): (Key, BTreeMap<&str, u32>)| {
        let total: u32 = tags.values().sum();
        let usual = tags.iter().filter(|(_, count)| **count * TAG_SET_ODDS >= total);
        (total >= MIN_COUNT_FOR_TAG_SET).then(|| (word, usual.fold(0, |set, (tag, _)| mix(set, key(tag)))))
    };
    counts.into_iter().filter_map(set_of).collect()
}

/// Lets `choose` pick each word's tag from its features, which include the earlier picks.
fn sweep(
    tags: &[String],
    tag_sets: &FxHashMap<Key, Key>,
    tokens: &[Token],
    mut choose: impl FnMut(usize, &[Key]) -> usize,
) -> Vec<usize> {
    let line = Line::new(tokens);
    // The ending of a rare word stands in for its set of tags.
    let set_at = |at: usize| {
        let cues = line.at(at);
        tag_sets.get(&cues.word).copied().unwrap_or_else(|| mix(cues.suffixes[1], cues.shape))
    };
    let sets: Vec<Key> = (0..line.len() + 2).map(set_at).collect();
    let is_title = Key::from(2 * tokens.iter().filter(|token| token.is_capitalised()).count() > tokens.len());
    let (mut tag_1, mut tag_2, mut verb_tag, mut verb) = (ABSENT, ABSENT, ABSENT, ABSENT);
    let mut chosen = Vec::with_capacity(tokens.len());
    for at in 0..tokens.len() {
        let (this, previous, next) = (line.at(at), line.before(at, 1), line.at(at + 1));
        let [set, next_set, later_set] = [sets[at], sets[at + 1], sets[at + 2]];
        let is_first = Key::from(at == 0);
        #[rustfmt::skip]
        let features = features![
            [this.word], [this.word, this.shape, is_first], [this.tail],
            [this.suffixes[0]], [this.suffixes[1]], [this.suffixes[2]], [this.suffixes[3]], [this.suffixes[4]],
            [this.prefixes[0]], [this.prefixes[1]], [this.prefixes[2]],
            [this.shape], [this.shape, is_first, is_title], [this.shape, this.suffixes[1]],
            [previous.shape, this.shape, next.shape], [set], [set, this.shape, is_first],
            [tag_1], [tag_1, tag_2], [tag_1, this.word], [tag_1, set], [tag_1, next_set], [tag_1, set, next_set],
            [previous.word], [line.before(at, 2).word], [previous.suffixes[2]], [previous.word, this.word],
            [next.word], [line.at(at + 2).word], [next.suffixes[2]], [this.word, next.word],
            [next_set], [next_set, later_set], [this.word, next_set], [this.word, later_set],
            [verb_tag, set], [verb, this.suffixes[1]],
        ];
        let tag = choose(at, &features);
        (tag_1, tag_2) = (tag as Key, tag_1);
        if is_verb(&tags[tag]) {
            (verb_tag, verb) = (tag_1, this.word);
        }
        chosen.push(tag);
    }
    chosen
}
