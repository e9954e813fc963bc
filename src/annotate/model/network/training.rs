//! Trains the network. The result does not depend on the number of threads.

use std::cmp::Reverse;

use rand::seq::SliceRandom;
use rand::{Rng, SeedableRng};
use rand_pcg::Pcg64Mcg;
use rayon::prelude::*;

use super::gradient::Learner;
use super::layers::Sizes;
use super::lessons::{Lesson, Variation};
use super::{Network, ROOT, UNSPECIFIED};
use crate::annotate::model::embeddings::EmbeddingLearner;
use crate::annotate::model::vectors::Vectors;
use crate::annotate::model::{Example, count_words, inventory};
use crate::learn::neural::{Adam, Gradient, Int8Linear, Plan};
use crate::progress;

const SIZES: Sizes = Sizes { embedding: 96, state: 80, depth: 3, arc: 64, relation: 80 };
/// For a treebank too small to fill the other.
const SMALL_SIZES: Sizes = Sizes { embedding: 32, state: 32, depth: 1, arc: 16, relation: 32 };
const SMALL_TREEBANK: usize = 2_000;

const EPOCHS: usize = 24;
/// A small treebank gets more epochs, until it has had so many steps.
const MIN_STEPS: usize = 100;
/// Each step adds the gradients of so many batches, which are computed side by side.
const BATCHES_PER_STEP: usize = 2;
const BATCH_WORDS: usize = 300;
const RATE: f32 = 0.004;
const EMBEDDING_RATE: f32 = 0.05;
const WEIGHT_DECAY: f32 = 0.03;
/// A rarer word or ending gets no embedding.
const MIN_COUNT: u32 = 4;

impl Network {
    pub fn train(examples: &[Example], vectors: &Vectors) -> Self {
        let gold = || examples.iter().flat_map(|example| &example.gold);
        let tags: Vec<String> = inventory(gold().map(|gold| gold.tag));
        let named = gold().map(|gold| gold.dependency.relation).filter(|&name| name != ROOT && !name.is_empty());
        let relations: Vec<String> = inventory(named.chain([UNSPECIFIED]));
        let lessons: Vec<_> = examples.iter().map(|example| Lesson::new(example, &tags, &relations, vectors)).collect();
        let variation = Variation::new(examples, vectors);

        let random = &mut Pcg64Mcg::seed_from_u64(0);
        let sizes = if count_words(examples) < SMALL_TREEBANK { SMALL_SIZES } else { SIZES };
        let (shapes, mut plan) = (sizes.shapes(tags.len(), relations.len()), Plan::default());
        let features = lessons.iter().flat_map(|lesson| &lesson.inputs).flat_map(|input| input.features);
        let mut learner = Learner {
            sizes,
            tags: tags.len(),
            relations: relations.len(),
            embeddings: EmbeddingLearner::new(features, MIN_COUNT, sizes.embedding),
            layers: shapes.iter().map(|&(inputs, outputs)| plan.layer(inputs, outputs)).collect(),
            weights: plan.weights(random),
        };
        let schedule = schedule(&lessons, random);
        let steps = schedule.chunks(BATCHES_PER_STEP);
        let mut adam = Adam::new(&learner.weights, RATE, WEIGHT_DECAY, steps.len());
        for batches in progress::bar(steps.len() as u64, "training the tagger and parser").wrap_iter(steps) {
            step(&mut learner, &mut adam, batches, &variation);
        }
        let layers = learner.layers.iter().map(|&layer| Int8Linear::new(&learner.weights[layer])).collect();
        Self { tags, relations, sizes, embeddings: learner.embeddings.finish(), layers }
    }
}

/// Some sentences of about one length, longest first, and the seed for what is hidden of them.
type Batch<'a, 'b> = (Vec<&'b Lesson<'a>>, u64);

fn schedule<'a, 'b>(lessons: &'b [Lesson<'a>], random: &mut Pcg64Mcg) -> Vec<Batch<'a, 'b>> {
    let (mut batches, mut epochs) = (Vec::new(), 0);
    while epochs < EPOCHS || batches.len() < MIN_STEPS * BATCHES_PER_STEP {
        let mut order: Vec<&Lesson> = lessons.iter().collect();
        order.shuffle(random);
        let start = batches.len();
        // Sorting only a part at a time leaves some variety in each batch.
        for part in order.chunks_mut(100) {
            part.sort_by_key(|lesson| Reverse(lesson.heads.len()));
            let mut words = 0;
            let fits = |lesson: &&Lesson, _: &&Lesson| {
                words = if words + lesson.heads.len() < BATCH_WORDS { words + lesson.heads.len() } else { 0 };
                words > 0
            };
            batches.extend(part.chunk_by(fits).map(|batch| (batch.to_vec(), random.next_u64())));
        }
        batches[start..].shuffle(random);
        epochs += 1;
    }
    batches
}

fn step<'a>(learner: &mut Learner, adam: &mut Adam, batches: &[Batch<'a, '_>], variation: &Variation<'a>) {
    let learn = |(lessons, seed): &Batch<'a, '_>| {
        let mut random = Pcg64Mcg::seed_from_u64(*seed);
        let shown: Vec<_> =
            lessons.iter().flat_map(|it| variation.show(it, &learner.embeddings, &mut random)).collect();
        (learner.gradient(lessons, &shown, random), shown)
    };
    let gradients: Vec<_> = batches.par_iter().map(learn).collect();
    for (gradient, shown) in &gradients {
        for (word, derivatives) in shown.iter().zip(gradient.input().rows()) {
            learner.embeddings.learn(&word.rows, derivatives, EMBEDDING_RATE * adam.pace());
        }
    }
    if let Some(total) = gradients.into_iter().map(|(gradient, _)| gradient).reduce(Gradient::plus) {
        adam.step(&mut learner.weights, &total);
    }
}
