//! Tells what each name stands for, from its words, its neighbours and its other uses in the document.

mod training;
mod uses;

use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};

pub(super) use self::uses::Use;
use super::Component;
use super::cues::word_key;
use super::embeddings::Embeddings;
use super::vectors::{DIMENSIONS, Vector, Vectors};
use super::weights::{ABSENT, Key, features, key, mix};
use crate::annotate::names::Class;
use crate::annotate::token::Token;
use crate::document::{Document, Head, Span, WordId};
use crate::learn::neural::{Int8Linear, Linear, Matrix, add, best, padded, rectify};
use crate::parallel;

const CLASSES: usize = Class::ALL.len();
/// The word vectors of a use: the mean of its words, its head, its first word, and the word that it depends on.
const VECTORS: usize = 4;
const HIDDEN: usize = 64;
/// How much a person's full name counts for its first or last word standing alone.
const FULL_NAME_WEIGHT: f32 = 1.5;
/// A document with so many names takes all threads.
const MANY: usize = 1_000;
const SHAPES: [(usize, usize); 2] = [(VECTORS * DIMENSIONS, HIDDEN), (HIDDEN, padded(CLASSES))];

/// A network with one hidden layer, which sums the word vectors' projection and the features' embeddings.
#[derive(Serialize, Deserialize)]
pub(super) struct Namer {
    embeddings: Embeddings,
    layers: Vec<Int8Linear>,
}

impl Component for Namer {
    fn is_sound(&self) -> bool {
        self.layers.iter().map(Int8Linear::shape).eq(SHAPES) && self.embeddings.has_width(HIDDEN)
    }
}

/// What the network is told about one use of a name.
struct Sighting {
    features: Vec<Key>,
    /// How many of the features do not spell out the name.
    general: usize,
    vectors: Vec<f32>,
}

impl Sighting {
    fn new(name: &Use, document: &Document, tokens: &[Token], span: Span, vectors: &Vectors) -> Self {
        let words: Vec<Vector> = tokens[span.range()].iter().map(|token| vectors.of(token)).collect();
        let outside = |word: WordId| match document[word].head {
            Head::Word(head) if !span.contains(head) => {
                Some((key(&document[document[word].deprel]), &tokens[head.index()]))
            }
            _ => None,
        };
        let governor = span.words().find_map(outside);
        let (relation, above) = governor.map_or((ABSENT, ABSENT), |(relation, word)| (relation, word_key(&word.lower)));
        let rarity = Key::from(words[name.head].rarity() / 3);
        let added = features![[relation], [relation, above], [rarity]].map(|feature| mix(feature, 3));

        let mut all = Matrix::zeros(VECTORS, DIMENSIONS);
        words.iter().for_each(|word| word.add_to(&mut all[0]));
        all[0].iter_mut().for_each(|sum| *sum /= (words.len() as f32).sqrt());
        words[name.head].add_to(&mut all[1]);
        if words.len() > 1 {
            words[0].add_to(&mut all[2]);
        }
        governor.map(|(_, word)| vectors.of(word)).unwrap_or_default().add_to(&mut all[3]);
        Self {
            features: [&added[..], &name.features].concat(),
            general: added.len() + name.general,
            vectors: all.values,
        }
    }
}

/// The scores of all uses of one name.
#[derive(Clone, Copy, Default)]
struct Votes {
    sums: [f32; CLASSES],
    uses: f32,
}

impl Votes {
    fn means(&self) -> [f32; CLASSES] {
        self.sums.map(|sum| sum / self.uses)
    }
}

impl Namer {
    /// The class of each span of the document's tokens. All uses of one name get the same.
    pub fn classify(&self, document: &Document, tokens: &[Token], spans: &[Span], vectors: &Vectors) -> Vec<Class> {
        let judge = |at: usize| {
            let name = Use::new(tokens, spans[at]);
            let scores = self.scores(Sighting::new(&name, document, tokens, spans[at], vectors));
            (name, scores)
        };
        let (names, scores): (Vec<_>, Vec<_>) =
            parallel::map(spans.len() >= MANY, spans.len(), judge).into_iter().unzip();
        let mut votes: FxHashMap<Key, Votes> = FxHashMap::default();
        for (name, scores) in names.iter().zip(scores) {
            let votes = votes.entry(name.whole).or_default();
            add(&mut votes.sums, &scores.values);
            votes.uses += 1.0;
        }
        // After *Ann Berlin*, a bare *Berlin* is likely to be she, the more so the surer it is that she is a person.
        let mut leads: FxHashMap<Key, f32> = FxHashMap::default();
        for name in names.iter().filter(|name| name.whole != name.first) {
            let mut scores = votes[&name.whole].means();
            let as_person = std::mem::replace(&mut scores[Class::Person as usize], f32::MIN);
            for part in [name.first, name.last] {
                let lead = leads.entry(part).or_default();
                *lead = lead.max(as_person - scores[best(&scores)]);
            }
        }
        let class = |name: &Use| {
            let mut scores = votes[&name.whole].means();
            scores[Class::Person as usize] += leads.get(&name.whole).map_or(0.0, |lead| FULL_NAME_WEIGHT * lead);
            Class::ALL[best(&scores)]
        };
        names.iter().map(class).collect()
    }

    fn scores(&self, Sighting { features, vectors, .. }: Sighting) -> Matrix {
        let mut hidden = self.layers[0].apply(&Matrix { width: vectors.len(), values: vectors });
        self.embeddings.add_to(&features, &mut hidden.values);
        rectify(&mut hidden);
        self.layers[1].apply(&hidden)
    }
}
