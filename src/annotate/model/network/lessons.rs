//! A treebank as the network learns it, changed a little at each showing.

use std::collections::BTreeMap;

use rand::RngExt;
use rand::seq::IndexedRandom;
use rand_pcg::Pcg64Mcg;

use super::capitals::{AS_A_NAME, IN_A_NAME, IN_LOWER_CASE, Usage, is_opening};
use super::inputs::{GIVEN_TAG, Input, Position, WORD};
use crate::annotate::model::Example;
use crate::annotate::model::embeddings::EmbeddingLearner;
use crate::annotate::model::vectors::{Vector, Vectors};
use crate::annotate::token::Token;
use crate::lexicon;
use crate::wording::capitalised;

/// The shares of sentences that come with their tags, of words that are hidden, and of their vectors.
const WITH_TAGS: f64 = 0.08;
const HIDDEN_WORDS: f64 = 0.2;
const HIDDEN_VECTORS: f64 = 0.05;
/// Treebanks have few names that are also common words. So a name that opens a sentence is sometimes replaced by a
/// common word that the document is said to use as a name, or by a given name such as *Rose*.
const DISGUISED_NAMES: f64 = 0.25;
const AMBIGUOUS_NAMES: f64 = 0.12;
/// The share of other opening words that are said to be names elsewhere, as in *Will you come?*
const FALSE_WITNESSES: f64 = 0.015;
const NAME_USAGES: [Usage; 5] =
    [AS_A_NAME, AS_A_NAME | IN_LOWER_CASE, AS_A_NAME | IN_A_NAME, AS_A_NAME | IN_A_NAME | IN_LOWER_CASE, IN_A_NAME];

pub(super) struct Lesson<'a> {
    example: &'a Example<'a>,
    pub inputs: Vec<Input<'a>>,
    pub tags: Vec<Option<usize>>,
    /// The root is its own.
    pub heads: Vec<usize>,
    pub relations: Vec<Option<usize>>,
}

/// A word as it is shown once.
pub(super) struct Shown<'a> {
    /// In the table of embeddings.
    pub rows: Vec<usize>,
    pub vector: Vector<'a>,
}

impl<'a> Lesson<'a> {
    pub fn new(example: &'a Example<'a>, tags: &[String], relations: &[String], vectors: &'a Vectors) -> Self {
        let class = |names: &[String], name: &str| names.binary_search_by(|other| other.as_str().cmp(name)).ok();
        Self {
            example,
            inputs: Input::of_sentence(&example.tokens, example.capitals, vectors),
            tags: example.gold.iter().map(|gold| class(tags, gold.tag)).collect(),
            heads: example.heads().iter().enumerate().map(|(word, head)| head.unwrap_or(word)).collect(),
            relations: example.gold.iter().map(|gold| class(relations, gold.dependency.relation)).collect(),
        }
    }
}

pub(super) struct Variation<'a> {
    vectors: &'a Vectors,
    /// Both with capitals.
    common_words: Vec<String>,
    given_names: Vec<String>,
}

impl<'a> Variation<'a> {
    pub fn new(examples: &[Example], vectors: &'a Vectors) -> Self {
        let mut counts: BTreeMap<&str, usize> = BTreeMap::new();
        for (token, gold) in examples.iter().flat_map(Example::words) {
            let is_content = matches!(gold.upos, "NOUN" | "VERB" | "ADJ" | "AUX");
            if is_content && token.form.chars().all(char::is_lowercase) {
                *counts.entry(&token.form).or_default() += usize::from(token.form == gold.lemma);
            }
        }
        let is_given = |word: &&&str| lexicon::lists().first_name(word).is_some();
        let given_names = counts.keys().filter(is_given).map(|word| capitalised(word)).collect();
        let frequent = counts.iter().filter(|(_, count)| **count >= 5);
        Self { vectors, common_words: frequent.map(|(word, _)| capitalised(word)).collect(), given_names }
    }

    pub fn show(&self, lesson: &Lesson<'a>, embeddings: &EmbeddingLearner, random: &mut Pcg64Mcg) -> Vec<Shown<'a>> {
        let has_tags = random.random_bool(WITH_TAGS);
        let show = |at: usize| {
            let input = self.other_opening(lesson.example, at, random).unwrap_or(lesson.inputs[at]);
            let has_word = !random.random_bool(HIDDEN_WORDS);
            let is_shown = |feature: &usize| (*feature != WORD || has_word) && (*feature != GIVEN_TAG || has_tags);
            let rows = (0..input.features.len()).filter(is_shown).filter_map(|at| embeddings.row(input.features[at]));
            let vector = if random.random_bool(HIDDEN_VECTORS) { Vector::default() } else { input.vector };
            Shown { rows: rows.collect(), vector }
        };
        (0..lesson.inputs.len()).map(show).collect()
    }

    fn other_opening(&self, example: &Example, at: usize, random: &mut Pcg64Mcg) -> Option<Input<'a>> {
        let (token, gold) = (&example.tokens[at], &example.gold[at]);
        if !token.is_capitalised() || !is_opening(&example.tokens, at) {
            return None;
        }
        let (form, usage) = if gold.upos != "PROPN" {
            random.random_bool(FALSE_WITNESSES).then_some((token.form.as_ref(), AS_A_NAME | IN_LOWER_CASE))?
        } else if random.random_bool(DISGUISED_NAMES) {
            let words = if random.random_bool(0.3) { &self.given_names } else { &self.common_words };
            (words.choose(random)?.as_str(), *NAME_USAGES.choose(random)?)
        } else if gold.dependency.relation.starts_with("nsubj") && random.random_bool(AMBIGUOUS_NAMES) {
            (self.given_names.choose(random)?.as_str(), 0)
        } else {
            return None;
        };
        Some(Input::new(&Token::new(form, token.tag), Position::Opening, usage, self.vectors))
    }
}
