//! The rest of a word's analysis, chosen among those that its tag has in the treebank.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::cues::Line;
use super::perceptron::{Perceptron, Recipe};
use super::weights::{ABSENT, Key, Scorer, Weights, features, is_class_count, key, mix};
use super::{Component, Example, Gold, count_words, inventory};
use crate::annotate::token::Token;

const RECIPE: Recipe = Recipe { epochs: 3, weights_per_word: 2, margin: 10, resolution: 1.0 };
/// Features that describe a misspelling or a phrase, not the word.
const IGNORED_FEATURES: [&str; 3] = ["Typo=", "Style=", "ExtPos="];

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(in crate::annotate) struct Analysis {
    pub upos: String,
    pub xpos: String,
    pub feats: String,
}

impl Analysis {
    fn of(gold: &Gold) -> Self {
        let is_kept = |feature: &&str| !IGNORED_FEATURES.iter().any(|ignored| feature.starts_with(ignored));
        let feats = gold.feats.split('|').filter(is_kept).collect::<Vec<_>>().join("|");
        Self { upos: gold.upos.into(), xpos: gold.xpos.into(), feats }
    }
}

#[derive(Serialize, Deserialize)]
pub(in crate::annotate) struct Morphology {
    by_tag: BTreeMap<String, Vec<Analysis>>,
    weights: Weights,
}

impl Component for Morphology {
    fn is_sound(&self) -> bool {
        self.by_tag.values().all(|analyses| is_class_count(analyses.len()))
    }
}

impl Morphology {
    /// `relations` holds each word's dependency relation, or nothing.
    pub fn analyse(&self, tokens: &[Token], relations: &[&str]) -> Vec<Option<&Analysis>> {
        let choose = |(token, features): (&Token, Features)| {
            let analyses = self.by_tag.get(token.tag)?;
            if let [only] = analyses.as_slice() {
                return Some(only);
            }
            Some(&analyses[self.weights.best(&features, analyses.len())])
        };
        tokens.iter().zip(features_of(tokens, relations)).map(choose).collect()
    }

    /// The examples' tokens must have their true tags.
    pub(super) fn train(examples: &[Example]) -> Self {
        let mut seen: BTreeMap<&str, Vec<Analysis>> = BTreeMap::new();
        for gold in examples.iter().flat_map(|example| &example.gold) {
            seen.entry(gold.tag).or_default().push(Analysis::of(gold));
        }
        let by_tag: BTreeMap<String, Vec<Analysis>> =
            seen.into_iter().map(|(tag, analyses)| (tag.into(), inventory(analyses.into_iter()))).collect();
        let mut learner = Perceptron::new(RECIPE, count_words(examples));
        for index in learner.schedule(examples.len()) {
            let Example { tokens, gold, .. } = &examples[index];
            let relations: Vec<&str> = gold.iter().map(|gold| gold.dependency.relation).collect();
            for (gold, features) in gold.iter().zip(features_of(tokens, &relations)) {
                let analyses = &by_tag[gold.tag];
                if let Ok(truth) = analyses.binary_search(&Analysis::of(gold)) {
                    learner.learn(&features, analyses.len(), truth);
                }
            }
        }
        Self { by_tag, weights: learner.finish() }
    }
}

type Features = [Key; 19];

fn features_of(tokens: &[Token], relations: &[&str]) -> Vec<Features> {
    let line = Line::new(tokens);
    let mut subject = line.at(usize::MAX);
    let mut auxiliary = ABSENT;
    let features_at = |at: usize| {
        let (this, previous, next) = (line.at(at), line.before(at, 1), line.at(at + 1));
        let relation = key(relations[at]);
        #[rustfmt::skip]
        let features = features![
            [ABSENT], [this.word], [this.word, this.shape], [this.shape], [this.prefixes[1]],
            [this.suffixes[0]], [this.suffixes[1]], [this.suffixes[2]], [this.suffixes[3]],
            [relation], [relation, this.word], [previous.tag], [previous.word], [previous.suffixes[1]],
            [next.tag, this.word], [next.suffixes[1]], [subject.word], [subject.tag], [auxiliary, relation],
        ];
        if relations[at].starts_with("nsubj") {
            (subject, auxiliary) = (this, ABSENT);
        } else if relations[at].starts_with("aux") {
            auxiliary = this.word;
        }
        features.map(|feature| mix(feature, this.tag))
    };
    (0..tokens.len()).map(features_at).collect()
}
