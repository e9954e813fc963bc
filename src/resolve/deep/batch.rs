//! A run of anaphors, with their candidates, as the network sees it.

use std::ops::Range;

use rand::{Rng, RngExt};
use rand_pcg::Pcg64;

use super::features::{Features, Role};
use super::network::{Choices, INPUT, Network, Parameters};
use super::words::MentionVectors;
use crate::learn::neural::{Matrix, Tape, Var};
use crate::learn::ragged::Ragged;
use crate::pretrained::vectors::WIDTH;
use crate::resolve::pairwise::description::Description;
use crate::resolve::training::objective::NO_ANTECEDENT;

/// The most anaphors in a batch.
const ANAPHORS: usize = 200;
/// How many choices go through the upper layers at once. More would leave the cache.
const CHOICES: usize = 1_000;
/// In training, the share of a mention's categorical features that is hidden.
const FEATURE_DROPOUT: f64 = 0.1;

/// What the network reads of one document.
#[derive(Clone, Copy)]
pub(super) struct Input<'a> {
    pub description: &'a Description<'a>,
    pub vectors: &'a [MentionVectors],
    pub features: &'a Features,
}

impl Input<'_> {
    /// The document's mentions in runs of about equal length.
    pub fn batches(&self) -> impl Iterator<Item = Range<usize>> + use<> {
        self.description.runs(ANAPHORS)
    }
}

pub(super) struct Batch<'a> {
    input: Input<'a>,
    pub anaphors: Range<usize>,
    /// The candidates that come before the anaphors, sorted.
    earlier: Vec<usize>,
    network: &'a Network,
    tape: Tape<'a>,
    /// For each role, a row for each anaphor, then for each earlier candidate, and last one of zeros.
    projected: [Var; Role::ALL.len()],
}

impl<'a> Batch<'a> {
    /// With a generator, some of the input is dropped.
    pub fn new(
        input: Input<'a>,
        anaphors: Range<usize>,
        network: &'a Network,
        mut dropout: Option<&mut Pcg64>,
    ) -> Self {
        let candidates = anaphors.clone().flat_map(|anaphor| input.description.prepared.candidates(anaphor));
        let mut earlier: Vec<usize> =
            candidates.map(|&other| other as usize).filter(|&other| other < anaphors.start).collect();
        earlier.sort_unstable();
        earlier.dedup();

        let mut words = Vec::with_capacity((anaphors.len() + earlier.len() + 1) * INPUT);
        let mut features = Role::ALL.map(|_| Ragged::default());
        for mention in anaphors.clone().chain(earlier.iter().copied()) {
            words.extend_from_slice(input.vectors[mention].slots.as_flattened());
            for (role, features) in Role::ALL.into_iter().zip(&mut features) {
                features.push(input.features.bias(role));
                let is_kept = |_: &u32| dropout.as_mut().is_none_or(|rng| !rng.random_bool(FEATURE_DROPOUT));
                features.push_row(input.features.of_mention(input.description, mention, role).filter(is_kept));
            }
        }
        if let Some(rng) = dropout {
            drop_values(&mut words, rng);
        }
        words.extend([0.0; INPUT]);
        features.iter_mut().for_each(Ragged::end_row);
        let mut tape = Tape::new(&network.weights);
        let projected = network.project(&mut tape, Matrix { width: INPUT, values: words }, features);
        Self { input, anaphors, earlier, network, tape, projected }
    }

    #[inline]
    fn row(&self, mention: usize) -> u32 {
        let among_earlier = || self.anaphors.len() + self.earlier.partition_point(|&other| other < mention);
        mention.checked_sub(self.anaphors.start).unwrap_or_else(among_earlier) as u32
    }

    /// What the network reads of some anaphors' choices.
    pub fn describe(&self, choices: &[(usize, usize)]) -> Choices {
        let (mut described, nobody) = (Choices::default(), (self.anaphors.len() + self.earlier.len()) as u32);
        for &(anaphor, choice) in choices {
            let by_role = if choice == NO_ANTECEDENT {
                [nobody, nobody, self.row(anaphor)]
            } else {
                let pair = self.input.description.pair(anaphor, choice - 1);
                self.input.features.of_pair(pair, self.input.vectors, |row| described.features.push(row));
                [self.row(anaphor), self.row(pair.antecedent), nobody]
            };
            described.features.end_row();
            described.mentions.iter_mut().zip(by_role).for_each(|(rows, row)| rows.push(row));
        }
        described
    }

    /// The scores of some choices, outside any gradient. `hidden` receives their last hidden layers.
    pub fn score(&mut self, choices: Choices, hidden: Option<&mut Vec<f32>>) -> Vec<f32> {
        self.tape.aside(|tape| {
            let [layers, scores] = self.network.forward(tape, self.projected, choices);
            hidden.into_iter().for_each(|hidden| hidden.extend(&tape[layers].values));
            tape.column(scores, 0)
        })
    }

    /// The same for all choices, by anaphor.
    pub fn scores(&mut self, mut hidden: Option<&mut Vec<f32>>) -> Ragged<f32> {
        let prepared = self.input.description.prepared;
        let count = |anaphor: usize| 1 + prepared.candidates(anaphor).len();
        let choices: Vec<_> =
            self.anaphors.clone().flat_map(|a| (0..count(a)).map(move |choice| (a, choice))).collect();
        let mut flat = Vec::with_capacity(choices.len());
        for chunk in choices.chunks(CHOICES) {
            flat.extend(self.score(self.describe(chunk), hidden.as_deref_mut()));
        }
        let (mut flat, mut scores) = (flat.into_iter(), Ragged::default());
        self.anaphors.clone().for_each(|anaphor| scores.push_row(flat.by_ref().take(count(anaphor))));
        scores
    }

    /// The gradient of a loss with these derivatives by the choices' scores.
    pub fn gradient(mut self, choices: &[(usize, usize)], derivatives: Vec<f32>) -> Parameters {
        let choices = self.describe(choices);
        let [_, scores] = self.network.forward(&mut self.tape, self.projected, choices);
        self.tape.seed_gradients(scores, derivatives);
        self.network.of_parameters(&self.tape.backward())
    }
}

/// Zeroes a quarter of the values, and enlarges the rest to match.
fn drop_values(words: &mut [f32], rng: &mut Pcg64) {
    for vector in words.as_chunks_mut::<WIDTH>().0 {
        let dropped = rng.next_u64() & rng.next_u64();
        for (bit, value) in vector.iter_mut().enumerate() {
            *value *= f32::from(dropped >> bit & 1 == 0) * (4.0 / 3.0);
        }
    }
}
