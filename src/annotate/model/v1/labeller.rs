//! Names the relations of a finished tree, with the whole tree in view.

use serde::Deserialize;

use crate::annotate::model::cues::{Line, distance_class};
use crate::annotate::model::weights::{ABSENT, Key, Scorer, Weights, features, is_class_count, mix};

/// How many of a word's dependents, and of its siblings on each side, are looked at.
const RELATIVES: usize = 5;
const ROOT: &str = "root";

#[derive(Deserialize)]
pub(super) struct Labeller {
    relations: Vec<String>,
    weights: Weights,
}

impl Labeller {
    pub fn is_sound(&self) -> bool {
        is_class_count(self.relations.len())
    }

    pub fn label(&self, line: &Line, heads: &[Option<usize>]) -> Vec<&str> {
        let mut relations = vec![ROOT; heads.len()];
        sweep(line, heads, |word, features| {
            let relation = self.weights.best(features, self.relations.len());
            relations[word] = &self.relations[relation];
            relation
        });
        relations
    }
}

struct Tree<'a> {
    line: &'a Line,
    heads: &'a [Option<usize>],
    dependents: Vec<Vec<usize>>,
    /// The relations chosen so far.
    relations: Vec<Key>,
}

/// Lets `choose` pick the relation of each word but the root, lower words first.
fn sweep(line: &Line, heads: &[Option<usize>], mut choose: impl FnMut(usize, &[Key]) -> usize) {
    let mut tree =
        Tree { line, heads, dependents: vec![Vec::new(); heads.len()], relations: vec![ABSENT; heads.len()] };
    let mut top_down = Vec::with_capacity(heads.len());
    for (word, head) in heads.iter().enumerate() {
        head.map_or(&mut top_down, |head| &mut tree.dependents[head]).push(word);
    }
    let mut visited = 0;
    while let Some(&head) = top_down.get(visited) {
        top_down.extend(&tree.dependents[head]);
        visited += 1;
    }
    let mut features = Vec::new();
    for &head in top_down.iter().rev() {
        for rank in 0..tree.dependents[head].len() {
            let word = tree.dependents[head][rank];
            features.clear();
            tree.arc_features(word, head, &mut features);
            tree.dependent_features(word, head, &mut features);
            tree.sibling_features(rank, head, &mut features);
            tree.relations[word] = choose(word, &features) as Key;
        }
    }
}

impl Tree<'_> {
    fn arc_features(&self, word: usize, head: usize, out: &mut Vec<Key>) {
        let (this, above) = (self.line.at(word), self.line.at(head));
        let grandparent = self.line.at(self.heads[head].unwrap_or(usize::MAX));
        let (previous, next) = (self.line.before(word, 1), self.line.at(word + 1));
        let side = Key::from(word < head);
        let pair = mix(mix(this.tag, above.tag), side);
        let first = self.line.at(self.dependents[word].first().copied().unwrap_or(usize::MAX));
        #[rustfmt::skip]
        out.extend(features![
            [this.word], [this.word, this.tag, side], [this.tag, side], [above.tag, side], [above.word, side], [pair],
            [this.word, above.tag, side], [above.word, this.tag, side], [this.word, above.word],
            [pair, distance_class(word.abs_diff(head))], [pair, grandparent.tag], [pair, previous.tag], [pair, next.tag],
            [this.tag, previous.word], [this.word, next.word], [this.suffixes[2], side], [pair, above.suffixes[1]],
            [pair, this.shape, above.shape], [pair, first.tag], [above.word, first.word],
            [above.prefixes[2], this.tag, first.tag], [pair, Key::from(this.word == above.word)],
        ]);
    }

    fn dependent_features(&self, word: usize, head: usize, out: &mut Vec<Key>) {
        let (this, above) = (self.line.at(word), self.line.at(head));
        let side = Key::from(word < head);
        for &dependent in self.dependents[word].iter().take(RELATIVES) {
            let (below, relation) = (self.line.at(dependent), self.relations[dependent]);
            let features = features![[relation, side], [relation, this.tag, above.tag], [below.word, relation]];
            out.extend(features.map(|feature| mix(feature, 1)));
        }
    }

    fn sibling_features(&self, rank: usize, head: usize, out: &mut Vec<Key>) {
        let siblings = &self.dependents[head];
        let word = siblings[rank];
        let this = mix(self.line.at(word).tag, Key::from(word < head));
        for &earlier in siblings[..rank].iter().rev().take(RELATIVES) {
            out.push(mix(mix(this, 2), mix(self.relations[earlier], Key::from(earlier < head))));
        }
        for &later in siblings[rank + 1..].iter().take(RELATIVES) {
            let (sibling, is_before_head) = (self.line.at(later), later < head);
            let first = self.dependents[later].first().map_or(ABSENT, |&first| self.relations[first]);
            out.push(mix(mix(this, 3), mix(mix(sibling.tag, first), is_before_head.into())));
            if is_before_head {
                out.push(mix(mix(this, self.line.at(head).tag), sibling.word));
            }
        }
    }
}
