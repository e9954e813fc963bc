//! Tells what each name stands for, by a perceptron whose scores are summed over the name's uses.

use rustc_hash::{FxHashMap, FxHashSet};
use serde::Deserialize;

use crate::annotate::model::Component;
use crate::annotate::model::namer::Use;
use crate::annotate::model::weights::{Key, Scorer, Weights, highest};
use crate::annotate::names::Class;
use crate::annotate::token::Token;
use crate::document::Span;

#[derive(Deserialize)]
pub(in crate::annotate::model) struct Namer {
    weights: Weights,
}

impl Component for Namer {
    fn is_sound(&self) -> bool {
        true
    }
}

impl Namer {
    /// The class of each span of the document's tokens.
    pub fn classify(&self, tokens: &[Token], spans: &[Span]) -> Vec<Class> {
        let uses: Vec<Use> = spans.iter().map(|&span| Use::new(tokens, span)).collect();
        let mut scores: FxHashMap<Key, [i32; Class::ALL.len()]> = FxHashMap::default();
        for name in &uses {
            self.weights.add_scores(&name.features, scores.entry(name.whole).or_default());
        }
        let class = |name: &Use| Class::ALL[highest(&scores[&name.whole])];
        // After *Ann Berlin*, a bare *Berlin* is she.
        let people = uses.iter().filter(|name| class(name) == Class::Person);
        let parts_of_people: FxHashSet<Key> = people.flat_map(|name| [name.first, name.last]).collect();
        uses.iter()
            .map(|name| if parts_of_people.contains(&name.whole) { Class::Person } else { class(name) })
            .collect()
    }
}
