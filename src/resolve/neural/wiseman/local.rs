//! The mention ranker of 2015: one network for anaphoricity, and one for pairs.

use std::ops::Range;

use super::inputs::Inputs;
use crate::features::Side;
use crate::learn::neural::{Embedding, Layer, Plan, Tape, Var};
use crate::learn::ragged::Ragged;
use crate::resolve::pairwise::description::Description;
use crate::resolve::training::objective::NO_ANTECEDENT;

/// The papers' 200 and 700, as multiples of 16.
pub(super) const MENTION_UNITS: usize = 208;
const PAIR_UNITS: usize = 704;
/// The share of a mention's features that training hides.
pub(super) const HIDDEN_FEATURES: f32 = 0.2;

pub(super) struct Local {
    mention: Embedding,
    /// Its first column is for [`NO_ANTECEDENT`], and its second for any antecedent.
    anaphoricity: Layer,
    /// The anaphor's features, the antecedent's, and the pair's.
    pair: [Embedding; 3],
    link: Layer,
}

/// Some anaphors, with each of their mentions read once.
pub(super) struct Run<'a> {
    pub inputs: &'a Inputs,
    pub description: &'a Description<'a>,
    pub anaphors: Range<usize>,
    /// All their candidates, sorted.
    pub candidates: Vec<usize>,
    pub anaphoricity: Var,
    sides: [Var; 2],
}

impl Local {
    pub fn new(plan: &mut Plan, inputs: &Inputs) -> Self {
        Self {
            mention: plan.table(inputs.mention_rows(), MENTION_UNITS),
            anaphoricity: plan.layer(MENTION_UNITS, 2),
            pair: [inputs.mention_rows(), inputs.mention_rows(), inputs.pair_rows()]
                .map(|rows| plan.table(rows, PAIR_UNITS)),
            link: plan.layer(PAIR_UNITS, 1),
        }
    }

    pub fn read<'a>(
        &self,
        tape: &mut Tape,
        inputs: &'a Inputs,
        of: &'a Description,
        anaphors: Range<usize>,
    ) -> Run<'a> {
        let candidates = anaphors.clone().flat_map(|anaphor| of.prepared.candidates(anaphor));
        let mut candidates: Vec<_> = candidates.map(|&mention| mention as usize).collect();
        candidates.sort_unstable();
        candidates.dedup();
        let ours = tape.drop_features(inputs.of_mentions(of, anaphors.clone(), Side::Anaphor), HIDDEN_FEATURES);
        let theirs =
            tape.drop_features(inputs.of_mentions(of, candidates.iter().copied(), Side::Antecedent), HIDDEN_FEATURES);
        let hidden = tape.sum().bags(self.mention, ours.clone()).tanh();
        let hidden = tape.drop_out(hidden, 0.4);
        let sides = [tape.sum().bags(self.pair[0], ours).finish(), tape.sum().bags(self.pair[1], theirs).finish()];
        Run {
            inputs,
            description: of,
            anaphors,
            candidates,
            anaphoricity: tape.linear(self.anaphoricity, hidden),
            sides,
        }
    }

    /// In the first column, the pair network's score of each anaphor with the candidate at this position.
    pub fn pairs(&self, tape: &mut Tape, run: &Run, pairs: &[(usize, usize)]) -> Var {
        let mut bags = Ragged::default();
        for &(anaphor, position) in pairs {
            bags.push_row(run.inputs.of_pair(run.description.pair(anaphor, position)));
        }
        self.pairs_with(tape, run, pairs, bags)
    }

    /// The same with these features for each pair.
    pub fn pairs_with(&self, tape: &mut Tape, run: &Run, pairs: &[(usize, usize)], bags: Ragged<u32>) -> Var {
        let rows = |&(anaphor, position): &(usize, usize)| {
            let antecedent = run.description.prepared.candidates(anaphor)[position] as usize;
            ((anaphor - run.anaphors.start) as u32, run.candidates.partition_point(|&other| other < antecedent) as u32)
        };
        let (ours, theirs) = pairs.iter().map(rows).unzip();
        let hidden = tape.sum().rows(run.sides[0], ours).rows(run.sides[1], theirs).bags(self.pair[2], bags).tanh();
        tape.linear(self.link, hidden)
    }

    /// The pair network's scores of an anaphor's candidates.
    pub fn links(&self, tape: &mut Tape, run: &Run, anaphor: usize) -> Vec<f32> {
        let pairs: Vec<_> =
            (0..run.description.prepared.candidates(anaphor).len()).map(|position| (anaphor, position)).collect();
        tape.aside(|tape| {
            let scores = self.pairs(tape, run, &pairs);
            tape.column(scores, 0)
        })
    }

    /// The scores of an anaphor's choices.
    pub fn choices(&self, tape: &mut Tape, run: &Run, anaphor: usize) -> Vec<f32> {
        let links = self.links(tape, run, anaphor);
        let own = &tape[run.anaphoricity][anaphor - run.anaphors.start];
        [own[NO_ANTECEDENT]].into_iter().chain(links.into_iter().map(|link| link + own[1])).collect()
    }
}
