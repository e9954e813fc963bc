//! A run of anaphors, with their candidates, as the network sees it.

use std::ops::Range;

use candle_core::{Result, Tensor};
use rand::{Rng, RngExt};
use rand_pcg::Pcg64;

use super::features::{Features, Role};
use super::network::{INPUT, Network};
use super::words::MentionVectors;
use crate::learn::ragged::Ragged;
use crate::pretrained::vectors::WIDTH;
use crate::resolve::pairwise::description::Description;
use crate::resolve::training::objective::NO_ANTECEDENT;

/// The most anaphors in a batch.
const ANAPHORS: usize = 200;
/// How many choices go through the upper layers at once. More would leave the cache, and make candle start threads.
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
    /// See [`Network::table`].
    pub table: Tensor,
}

impl<'a> Batch<'a> {
    /// With a generator, some of the input is dropped.
    pub fn new(
        input: Input<'a>,
        anaphors: Range<usize>,
        network: &Network,
        mut dropout: Option<&mut Pcg64>,
    ) -> Result<Self> {
        let candidates = anaphors.clone().flat_map(|anaphor| input.description.prepared.candidates(anaphor));
        let mut earlier: Vec<usize> =
            candidates.map(|&other| other as usize).filter(|&other| other < anaphors.start).collect();
        earlier.sort_unstable();
        earlier.dedup();

        let mut words = Vec::with_capacity((anaphors.len() + earlier.len()) * INPUT);
        let mut features = Ragged::default();
        for mention in anaphors.clone().chain(earlier.iter().copied()) {
            words.extend_from_slice(input.vectors[mention].slots.as_flattened());
            for role in Role::ALL {
                features.push(input.features.bias(role));
                let is_kept = |_: &u32| dropout.as_mut().is_none_or(|rng| !rng.random_bool(FEATURE_DROPOUT));
                features.push_row(input.features.of_mention(input.description, mention, role).filter(is_kept));
            }
        }
        if let Some(rng) = dropout {
            drop_values(&mut words, rng);
        }
        Ok(Self { input, anaphors, earlier, table: network.table(words, features)? })
    }

    #[inline]
    fn row(&self, mention: usize, role: Role) -> u32 {
        let position = match mention.checked_sub(self.anaphors.start) {
            Some(position) => position,
            None => self.anaphors.len() + self.earlier.partition_point(|&other| other < mention),
        };
        (self.input.features.rows() + position * Role::ALL.len() + role as usize) as u32
    }

    /// Visits the table's rows that make up a choice: those of its mentions, then those of the pair.
    #[inline]
    pub fn rows_of(&self, anaphor: usize, choice: usize, mut visit: impl FnMut(u32)) {
        if choice == NO_ANTECEDENT {
            return visit(self.row(anaphor, Role::Unlinked));
        }
        let pair = self.input.description.pair(anaphor, choice - 1);
        visit(self.row(anaphor, Role::Anaphor));
        visit(self.row(pair.antecedent, Role::Antecedent));
        self.input.features.of_pair(pair, self.input.vectors, visit);
    }

    pub fn bags(&self, choices: &[(usize, usize)]) -> Ragged<u32> {
        let mut bags = Ragged::default();
        for &(anaphor, choice) in choices {
            self.rows_of(anaphor, choice, |row| bags.push(row));
            bags.end_row();
        }
        bags
    }

    /// By anaphor, the scores of its choices, outside any gradient. `hidden` receives their last hidden layers.
    pub fn scores(&self, network: &Network, mut hidden: Option<&mut Vec<f32>>) -> Result<Ragged<f32>> {
        let count = |anaphor: usize| 1 + self.input.description.prepared.candidates(anaphor).len();
        let choices: Vec<_> =
            self.anaphors.clone().flat_map(|a| (0..count(a)).map(move |choice| (a, choice))).collect();
        let table = self.table.detach();
        let mut flat = Vec::with_capacity(choices.len());
        for chunk in choices.chunks(CHOICES) {
            let (layers, scores) = network.forward(&table, self.bags(chunk))?;
            flat.extend(scores.to_vec1::<f32>()?);
            if let Some(hidden) = &mut hidden {
                hidden.extend(layers.flatten_all()?.to_vec1::<f32>()?);
            }
        }
        let (mut flat, mut scores) = (flat.into_iter(), Ragged::default());
        self.anaphors.clone().for_each(|anaphor| scores.push_row(flat.by_ref().take(count(anaphor))));
        Ok(scores)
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
