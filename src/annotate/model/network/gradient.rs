//! The gradient of the cross-entropy of tags, heads and relations, for one batch.

use rand_pcg::Pcg64Mcg;

use super::layers::{DISTANCES, OUTPUT, PROJECTION, RELATION, Sizes, distance, lstm};
use super::lessons::{Lesson, Shown};
use crate::annotate::model::embeddings::EmbeddingLearner;
use crate::annotate::model::vectors;
use crate::learn::neural::recurrent::Batch;
use crate::learn::neural::{Gradient, Layer, Lstm, Matrix, Tape, Var, Weights, into_gradient};

const DROPOUT: f32 = 0.15;

/// The network in training.
pub(super) struct Learner {
    pub sizes: Sizes,
    pub tags: usize,
    pub relations: usize,
    pub embeddings: EmbeddingLearner,
    pub layers: Vec<Layer>,
    pub weights: Weights,
}

impl Learner {
    /// `shown` holds the words of all the lessons, which come longest first. The gradient's input has a row for the sum
    /// of each one's embeddings.
    pub fn gradient(&self, lessons: &[&Lesson], shown: &[Shown], random: Pcg64Mcg) -> Gradient {
        let batch = Batch::new(&lessons.iter().map(|lesson| lesson.heads.len()).collect::<Vec<_>>());
        let (mut vectors, mut places) = (Matrix::zeros(shown.len(), vectors::DIMENSIONS), vec![0; shown.len()]);
        let mut embedded = Matrix::zeros(shown.len(), self.sizes.embedding);
        for (at, (word, &row)) in shown.iter().zip(batch.sentences.iter().flatten()).enumerate() {
            word.vector.add_to(&mut vectors[row]);
            self.embeddings.add_to(&word.rows, &mut embedded[at]);
            places[row] = at as u32;
        }
        let mut tape = Tape::new(&self.weights);
        tape.random = Some(random);
        let (vectors, embedded) = (tape.constant(vectors), tape.input(embedded));
        let words = tape.sum().rows(embedded, places).layer(self.layers[PROJECTION], vectors).finish();
        let output = self.read(&mut tape, words, &batch);

        let mut tags = vec![None; shown.len()];
        for (lesson, rows) in lessons.iter().zip(&batch.sentences) {
            rows.iter().zip(&lesson.tags).for_each(|(&row, &tag)| tags[row] = tag);
            self.head_loss(&mut tape, output, lesson, rows);
        }
        let scores = tape.select(output, Vec::from_iter(0..shown.len()), self.sizes.tags()..tape[output].width);
        tape.cross_entropy(scores, self.tags, tags);
        self.relation_loss(&mut tape, output, lessons, &batch);
        tape.backward()
    }

    /// The LSTMs, each of which adds to the states of the one below, and the layer above them.
    fn read(&self, tape: &mut Tape, words: Var, batch: &Batch) -> Var {
        let sentences = Vec::from_iter(batch.sentences.iter().map(|rows| rows.iter().map(|&row| row as u32).collect()));
        let mut states = None;
        for level in 0..self.sizes.depth {
            let directions = [false, true].map(|backwards| lstm(level, backwards).map(|layer| self.layers[layer]));
            let input = tape.drop_out(states.unwrap_or(words), DROPOUT);
            let own =
                tape.lstm(&directions.map(|[input, recurrent]| Lstm { input, recurrent }), input, sentences.clone());
            states = Some(states.map_or(own, |below| tape.sum().whole(below).whole(own).finish()));
        }
        let states = tape.drop_out(states.unwrap_or(words), DROPOUT);
        tape.linear(self.layers[OUTPUT], states)
    }

    /// An arc's score is a product and a score for its distance, so both get its derivative. The root has no product.
    fn head_loss(&self, tape: &mut Tape, output: Var, lesson: &Lesson, rows: &[usize]) {
        let sizes = &self.sizes;
        let [queries, offers] = [sizes.query(), sizes.offer()].map(|columns| tape.select(output, rows.into(), columns));
        let products = tape.inner_products(queries, offers);
        for (word, scores) in sizes.arc_scores(&tape[output], rows).rows_mut().enumerate() {
            into_gradient(scores, rows.len(), Some(lesson.heads[word]));
            for (head, &derivative) in scores[..rows.len()].iter().enumerate().filter(|(_, it)| **it != 0.0) {
                tape.seed_gradient(output, rows[word], sizes.distances() + distance(word, head), derivative);
                tape.seed_gradient(products, word, head, if head == word { 0.0 } else { derivative });
            }
        }
    }

    fn relation_loss(&self, tape: &mut Tape, output: Var, lessons: &[&Lesson], batch: &Batch) {
        let (mut heads, mut distances) = (Vec::new(), Matrix::zeros(batch.words(), DISTANCES));
        for (lesson, rows) in lessons.iter().zip(&batch.sentences) {
            for (word, &head) in lesson.heads.iter().enumerate() {
                distances[heads.len()][distance(word, head)] = 1.0;
                heads.push(rows[head]);
            }
        }
        let dependents = tape.select(output, batch.sentences.concat(), self.sizes.as_dependent());
        let heads = tape.select(output, heads, self.sizes.as_head());
        let (arcs, distances) = (tape.sum().whole(dependents).whole(heads).rectify(), tape.constant(distances));
        let arcs = tape.beside(arcs, distances);
        let scores = tape.linear(self.layers[RELATION], arcs);
        tape.cross_entropy(scores, self.relations, lessons.iter().flat_map(|lesson| lesson.relations.iter().copied()));
    }
}
