//! The part-of-speech tagger: greedy, from left to right.

use rustc_hash::FxHashMap;
use serde::Deserialize;

use crate::annotate::model::Component;
use crate::annotate::model::cues::{Line, is_verb};
use crate::annotate::model::weights::{ABSENT, Key, Scorer, Weights, features, is_class_count, mix};
use crate::annotate::token::Token;

#[derive(Deserialize)]
pub(in crate::annotate::model) struct Tagger {
    tags: Vec<String>,
    /// For a frequent word, the hash of the tags that it usually has.
    tag_sets: FxHashMap<Key, Key>,
    weights: Weights,
}

impl Component for Tagger {
    fn is_sound(&self) -> bool {
        is_class_count(self.tags.len())
    }
}

impl Tagger {
    pub fn tag(&self, tokens: &[Token]) -> Vec<&str> {
        let Self { tags, tag_sets, weights } = self;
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
            let tag = weights.best(&features, tags.len());
            (tag_1, tag_2) = (tag as Key, tag_1);
            if is_verb(&tags[tag]) {
                (verb_tag, verb) = (tag_1, this.word);
            }
            chosen.push(tags[tag].as_str());
        }
        chosen
    }
}
