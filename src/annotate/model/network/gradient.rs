//! The gradient of the cross-entropy of tags, heads and relations, for one batch.

use rand_pcg::Pcg64Mcg;

use super::layers::{OUTPUT, PROJECTION, RELATION, Sizes, distance, lstm};
use super::lessons::{Lesson, Shown};
use crate::annotate::model::embeddings::EmbeddingLearner;
use crate::annotate::model::vectors;
use crate::learn::neural::recurrent::{self, Batch};
use crate::learn::neural::{Linear, Matrix, add, drop_out, into_gradient, unrectify};

const DROPOUT: f32 = 0.15;

/// The network in training.
pub(super) struct Learner {
    pub sizes: Sizes,
    pub tags: usize,
    pub relations: usize,
    pub embeddings: EmbeddingLearner,
    pub layers: Vec<Matrix>,
}

pub(super) struct Gradient {
    pub layers: Vec<Matrix>,
    /// For the sum of each word's embeddings, in the order of the lessons.
    pub words: Matrix,
}

impl Learner {
    /// `shown` holds the words of all the lessons, which come longest first, and `transposed` the layers' weights.
    pub fn gradient(
        &self,
        lessons: &[&Lesson],
        shown: &[Shown],
        transposed: &[Matrix],
        random: &mut Pcg64Mcg,
    ) -> Gradient {
        let batch = Batch::new(&lessons.iter().map(|lesson| lesson.heads.len()).collect::<Vec<_>>());
        let rows = batch.sentences.concat();
        let mut vectors = Matrix::zeros(rows.len(), vectors::DIMENSIONS);
        let mut words = Matrix::zeros(rows.len(), self.sizes.embedding);
        for (word, &row) in shown.iter().zip(&rows) {
            word.vector.add_to(&mut vectors[row]);
            self.embeddings.add_to(&word.rows, &mut words[row]);
        }
        self.layers[PROJECTION].add_to(&vectors.values, &mut words.values);
        let mut states = Matrix::zeros(rows.len(), 2 * self.sizes.state);
        let mut levels = Vec::new();
        for level in 0..self.sizes.depth {
            let mut input = if level == 0 { words.clone() } else { states.clone() };
            let kept = drop_out(&mut input, DROPOUT, random);
            let traces = [false, true].map(|backwards| {
                let [direct, recurrent] = lstm(level, backwards).map(|layer| &self.layers[layer]);
                (backwards, recurrent::run(&batch, backwards, direct.apply(&input), recurrent, &mut states, true))
            });
            levels.push((input, kept, traces));
        }
        let kept = drop_out(&mut states, DROPOUT, random);
        let output = self.layers[OUTPUT].apply(&states);

        let mut layers: Vec<_> = self.layers.iter().map(|layer| Matrix::zeros(layer.height(), layer.width)).collect();
        let mut output_derivatives = Matrix::zeros(rows.len(), output.width);
        for (lesson, rows) in lessons.iter().zip(&batch.sentences) {
            self.tag_derivatives(lesson, rows, &output, &mut output_derivatives);
            self.head_derivatives(lesson, rows, &output, &mut output_derivatives);
            self.relation_derivatives(
                lesson,
                rows,
                &output,
                &mut output_derivatives,
                &transposed[RELATION],
                &mut layers[RELATION],
            );
        }
        layers[OUTPUT].add_gradient(&states, &output_derivatives);
        let mut derivatives = output_derivatives.times(&transposed[OUTPUT]);
        derivatives.scale_by(&kept);
        for (level, (input, kept, traces)) in levels.into_iter().enumerate().rev() {
            let mut below = Matrix::zeros(rows.len(), input.width);
            for (backwards, mut trace) in traces {
                let [direct, recurrent] = lstm(level, backwards);
                trace.propagate(&batch, backwards, &derivatives, &transposed[recurrent]);
                layers[direct].add_gradient(&input, &trace.gates);
                layers[recurrent].add_gradient(&trace.states, &trace.gates);
                transposed[direct].add_product_to(&trace.gates.values, trace.gates.width, &mut below.values);
            }
            below.scale_by(&kept);
            if level > 0 {
                add(&mut below.values, &derivatives.values);
            }
            derivatives = below;
        }
        layers[PROJECTION].add_gradient(&vectors, &derivatives);
        Gradient { layers, words: derivatives.select(&rows, 0..derivatives.width) }
    }

    fn tag_derivatives(&self, lesson: &Lesson, rows: &[usize], output: &Matrix, derivatives: &mut Matrix) {
        for (&row, &tag) in rows.iter().zip(&lesson.tags) {
            let scores = &mut derivatives[row][self.sizes.tags()..];
            scores.copy_from_slice(&output[row][self.sizes.tags()..]);
            into_gradient(scores, self.tags, tag);
        }
    }

    fn head_derivatives(&self, lesson: &Lesson, rows: &[usize], output: &Matrix, derivatives: &mut Matrix) {
        let sizes = &self.sizes;
        let mut scores = sizes.arc_scores(output, rows);
        for (word, (scores, &row)) in scores.rows_mut().zip(rows).enumerate() {
            into_gradient(scores, rows.len(), Some(lesson.heads[word]));
            (0..rows.len()).for_each(|head| derivatives[row][sizes.distances() + distance(word, head)] += scores[head]);
            scores[word] = 0.0;
        }
        let queries = scores.times(&output.select(rows, sizes.offer()));
        let mut offers = Matrix::zeros(rows.len(), sizes.arc);
        scores.add_transposed_product(&output.select(rows, sizes.query()), &mut offers.values);
        for (word, &row) in rows.iter().enumerate() {
            add(&mut derivatives[row][sizes.query()], &queries[word]);
            add(&mut derivatives[row][sizes.offer()], &offers[word]);
        }
    }

    fn relation_derivatives(
        &self,
        lesson: &Lesson,
        rows: &[usize],
        output: &Matrix,
        derivatives: &mut Matrix,
        transposed: &Matrix,
        layer: &mut Matrix,
    ) {
        let arcs = self.sizes.arcs(output, rows, &lesson.heads);
        let mut scores = self.layers[RELATION].apply(&arcs);
        scores
            .rows_mut()
            .zip(&lesson.relations)
            .for_each(|(scores, &truth)| into_gradient(scores, self.relations, truth));
        layer.add_gradient(&arcs, &scores);
        let mut arc_derivatives = scores.times(transposed);
        unrectify(&mut arc_derivatives, &arcs);
        for ((&row, &head), arc) in rows.iter().zip(&lesson.heads).zip(arc_derivatives.rows()) {
            add(&mut derivatives[row][self.sizes.as_dependent()], arc);
            add(&mut derivatives[rows[head]][self.sizes.as_head()], arc);
        }
    }
}
