//! The network's layers, and what the columns of its output mean.

use std::ops::Range;

use serde::{Deserialize, Serialize};

use crate::annotate::model::vectors;
use crate::learn::neural::recurrent::GATES;
use crate::learn::neural::{Matrix, add, padded, rectify};

/// Positions in the list of layers. The LSTMs' follow.
pub(super) const PROJECTION: usize = 0;
pub(super) const OUTPUT: usize = 1;
pub(super) const RELATION: usize = 2;

/// Classes of signed distance from a word to its head. The first is that of the root, which is its own head here.
pub(super) const DISTANCES: usize = 32;

#[derive(Clone, Copy, Serialize, Deserialize)]
pub(super) struct Sizes {
    pub embedding: usize,
    /// Of one direction of an LSTM.
    pub state: usize,
    pub depth: usize,
    /// Of the two vectors whose product scores an arc.
    pub arc: usize,
    /// Of the hidden layer that names a relation.
    pub relation: usize,
}

/// The positions of an LSTM's two layers: for the word, and for the state before it.
pub(super) fn lstm(level: usize, backwards: bool) -> [usize; 2] {
    let first = RELATION + 1 + 4 * level + 2 * usize::from(backwards);
    [first, first + 1]
}

pub(super) fn distance(word: usize, head: usize) -> usize {
    let class = match word.abs_diff(head) {
        near @ 0..=8 => near,
        9..=10 => 9,
        11..=13 => 10,
        14..=17 => 11,
        18..=23 => 12,
        24..=31 => 13,
        32..=47 => 14,
        _ => 15,
    };
    if head > word { DISTANCES / 2 + class } else { class }
}

impl Sizes {
    /// The numbers of inputs and outputs of each layer.
    pub fn shapes(&self, tags: usize, relations: usize) -> Vec<(usize, usize)> {
        let mut shapes = vec![
            (vectors::DIMENSIONS, self.embedding),
            (2 * self.state, self.tags() + padded(tags)),
            (self.relation + DISTANCES, padded(relations)),
        ];
        for level in 0..self.depth {
            let inputs = if level == 0 { self.embedding } else { 2 * self.state };
            shapes.extend([(inputs, GATES * self.state), (self.state, GATES * self.state)].repeat(2));
        }
        shapes
    }

    /// What a word looks for in a head.
    pub fn query(&self) -> Range<usize> {
        0..self.arc
    }

    /// What it offers as a head.
    pub fn offer(&self) -> Range<usize> {
        self.arc..2 * self.arc
    }

    /// The first of its scores for how far away its head is.
    pub fn distances(&self) -> usize {
        2 * self.arc
    }

    /// What it says about the relation to its head.
    pub fn as_dependent(&self) -> Range<usize> {
        let start = self.distances() + DISTANCES;
        start..start + self.relation
    }

    /// What it says about the relations of its dependents.
    pub fn as_head(&self) -> Range<usize> {
        self.as_dependent().end..self.as_dependent().end + self.relation
    }

    /// The first of its scores for the tags.
    pub fn tags(&self) -> usize {
        self.as_head().end
    }

    /// For each word of the sentence in these rows, the score of each word as its head, and its own as the root.
    pub fn arc_scores(&self, output: &Matrix, rows: &[usize]) -> Matrix {
        let offers = output.select(rows, self.offer()).transposed(rows.len());
        let mut scores = output.select(rows, self.query()).times(&offers);
        for (word, (scores, &row)) in scores.rows_mut().zip(rows).enumerate() {
            let by_distance = &output[row][self.distances()..][..DISTANCES];
            scores[word] = 0.0;
            (0..rows.len()).for_each(|head| scores[head] += by_distance[distance(word, head)]);
        }
        scores
    }

    /// The input of the layer that names relations, for each word of a sentence.
    pub fn arcs(&self, output: &Matrix, rows: &[usize], heads: &[usize]) -> Matrix {
        let mut arcs = Matrix::zeros(rows.len(), self.relation + DISTANCES);
        for (word, (arc, &head)) in arcs.rows_mut().zip(heads).enumerate() {
            add(arc, &output[rows[word]][self.as_dependent()]);
            add(arc, &output[rows[head]][self.as_head()]);
            arc[self.relation + distance(word, head)] = 1.0;
        }
        rectify(&mut arcs);
        arcs
    }
}
