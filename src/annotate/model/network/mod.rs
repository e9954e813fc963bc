//! The tagger and parser: one small bidirectional LSTM scores tags, arcs and relations (after Dozat and Manning 2017).

mod capitals;
mod gradient;
mod inputs;
mod layers;
mod lessons;
mod training;
mod tree;

use std::cmp::Reverse;

use serde::{Deserialize, Serialize};

pub(in crate::annotate) use self::capitals::Capitals;
use self::inputs::Input;
use self::layers::{OUTPUT, PROJECTION, RELATION, Sizes, lstm};
use super::embeddings::Embeddings;
use super::vectors::{self, Vectors};
use super::weights::is_class_count;
use super::{Component, Syntax};
use crate::annotate::Dependency;
use crate::annotate::token::Token;
use crate::learn::neural::recurrent::{self, Batch};
use crate::learn::neural::{Int8Linear, Linear, Matrix, best, padded};
use crate::parallel::vectorised;

/// Finding a tree takes cubic time, so text without sentence ends is parsed in pieces that hang from the first.
const LONGEST_PIECE: usize = 250;
/// So many words share each pass over the weights, and their states still fit the processor's cache.
const BATCH_WORDS: usize = 200;
const ROOT: &str = "root";
const UNSPECIFIED: &str = "dep";

#[derive(Serialize, Deserialize)]
pub(super) struct Network {
    tags: Vec<String>,
    relations: Vec<String>,
    sizes: Sizes,
    embeddings: Embeddings,
    layers: Vec<Int8Linear>,
}

impl Component for Network {
    fn is_sound(&self) -> bool {
        let Sizes { embedding, state, depth, arc, relation } = self.sizes;
        let is_width = |size: usize| (1..=4096).contains(&size) && padded(size) == size;
        [self.tags.len(), self.relations.len(), depth].into_iter().all(is_class_count)
            && [embedding, state, arc, relation].into_iter().all(is_width)
            && self.layers.iter().map(Int8Linear::shape).eq(self.sizes.shapes(self.tags.len(), self.relations.len()))
            && self.embeddings.has_width(embedding)
    }
}

impl Network {
    /// The tags of each sentence and, on request, a projective tree with one root. Tags that the tokens have are
    /// taken as hints. A sentence's result does not depend on those that come with it.
    pub fn analyse(
        &self,
        sentences: &[Vec<Token>],
        capitals: &Capitals,
        vectors: &Vectors,
        parse: bool,
    ) -> Vec<Syntax<'_>> {
        let inputs: Vec<_> = sentences.iter().map(|tokens| Input::of_sentence(tokens, capitals, vectors)).collect();
        let mut pieces: Vec<(usize, &[Input])> = (inputs.iter().enumerate())
            .flat_map(|(sentence, words)| words.chunks(LONGEST_PIECE).map(move |piece| (sentence, piece)))
            .collect();
        // The sort is stable, and a sentence's last piece is its shortest, so its pieces stay in order.
        pieces.sort_by_key(|(_, piece)| Reverse(piece.len()));
        let mut results = vec![Syntax::default(); sentences.len()];
        let mut rest = pieces.as_slice();
        while let Some((_, longest)) = rest.first() {
            let (group, later) =
                rest.split_at((BATCH_WORDS / longest.len()).next_multiple_of(4).max(4).min(rest.len()));
            let batch = Batch::new(&group.iter().map(|(_, piece)| piece.len()).collect::<Vec<_>>());
            let output = self.encode(&batch, group.iter().flat_map(|(_, piece)| *piece));
            for (&(sentence, _), rows) in group.iter().zip(&batch.sentences) {
                let tag = |&row: &usize| self.tags[best(&output[row][self.sizes.tags()..][..self.tags.len()])].as_str();
                results[sentence].tags.extend(rows.iter().map(tag));
                if parse {
                    self.attach(&output, rows, &mut results[sentence].dependencies);
                }
            }
            rest = later;
        }
        results
    }

    fn encode<'a>(&self, batch: &Batch, inputs: impl Iterator<Item = &'a Input<'a>>) -> Matrix {
        let mut vectors = Matrix::zeros(batch.words(), vectors::DIMENSIONS);
        let mut words = Matrix::zeros(batch.words(), self.sizes.embedding);
        vectorised(
            #[inline(always)]
            || {
                for (input, &row) in inputs.zip(batch.sentences.iter().flatten()) {
                    input.vector.add_to(&mut vectors[row]);
                    self.embeddings.add_to(&input.features, &mut words[row]);
                }
            },
        );
        self.layers[PROJECTION].add_to(&vectors.values, &mut words.values);
        // Each level adds to what the levels below it found.
        let mut states = Matrix::zeros(batch.words(), 2 * self.sizes.state);
        for level in 0..self.sizes.depth {
            let input = if level == 0 { &words } else { &states };
            let gates = [false, true].map(|backwards| (backwards, self.layers[lstm(level, backwards)[0]].apply(input)));
            for (backwards, gates) in gates {
                recurrent::run(batch, backwards, gates, &self.layers[lstm(level, backwards)[1]], &mut states, false);
            }
        }
        self.layers[OUTPUT].apply(&states)
    }

    /// Adds the dependencies of a sentence's next piece.
    fn attach<'a>(&'a self, output: &Matrix, rows: &[usize], dependencies: &mut Vec<Dependency<'a>>) {
        let heads = tree::best_heads(&self.sizes.arc_scores(output, rows));
        let scores = self.layers[RELATION].apply(&self.sizes.arcs(output, rows, &heads));
        let (start, root) = (dependencies.len(), dependencies.iter().position(|word| word.head.is_none()));
        dependencies.extend(heads.iter().zip(scores.rows()).enumerate().map(|(word, (&head, scores))| {
            if head == word {
                Dependency { head: root, relation: if root.is_some() { UNSPECIFIED } else { ROOT } }
            } else {
                Dependency {
                    head: Some(start + head),
                    relation: &self.relations[best(&scores[..self.relations.len()])],
                }
            }
        }));
    }
}
