//! The addition of 2016: an LSTM reads each entity's mentions, and a choice is also scored against its state.

use rustc_hash::FxHashMap;

use super::inputs::Inputs;
use super::local::{HIDDEN_FEATURES, MENTION_UNITS as UNITS, Run};
use crate::features::Side;
use crate::learn::dense::add_scaled;
use crate::learn::neural::recurrent::HiddenState;
use crate::learn::neural::{Embedding, Layer, Lstm, Matrix, Plan, Tape, Var};
use crate::resolve::training::objective::{NO_ANTECEDENT, highest};

/// In training, the gold entities are read from so many mentions before a run, and from its candidates.
const CONTEXT: usize = 150;

pub(super) struct Global {
    mention: Embedding,
    lstm: Lstm,
    /// Weighs the product of an anaphor and an entity.
    agreement: Layer,
    /// For having no antecedent: the anaphor's features, all entities so far, and the score.
    novelty: (Embedding, Layer, Layer),
}

/// The mean state of all entities so far.
struct Census {
    sum: Vec<f32>,
    entities: usize,
}

impl Census {
    fn new() -> Self {
        Self { sum: vec![0.0; UNITS], entities: 0 }
    }

    fn note(&mut self, before: Option<&[f32]>, after: &[f32]) {
        add_scaled(&mut self.sum, before.unwrap_or_default(), -1.0);
        add_scaled(&mut self.sum, after, 1.0);
        self.entities += usize::from(before.is_none());
    }

    fn mean(&self) -> impl Iterator<Item = f32> {
        self.sum.iter().map(|sum| sum / self.entities.max(1) as f32)
    }
}

/// A run's choices against the gold entities.
pub(super) struct Oracle {
    mentions: Var,
    states: Var,
    /// By anaphor, the score of having no antecedent.
    pub novelty: Var,
    /// By anaphor: its row, and for each candidate the row of that entity's latest mention.
    rows: Vec<(u32, Vec<u32>)>,
}

/// The entities that greedy decoding has made so far.
pub(super) struct Entities {
    memories: Vec<HiddenState>,
    /// By mention, its entity.
    owners: Vec<usize>,
    census: Census,
}

impl Entities {
    pub fn new() -> Self {
        Self { memories: Vec::new(), owners: Vec::new(), census: Census::new() }
    }
}

impl Global {
    pub fn new(plan: &mut Plan, inputs: &Inputs) -> Self {
        Self {
            mention: plan.table(inputs.mention_rows(), UNITS),
            lstm: plan.lstm(UNITS, UNITS),
            agreement: plan.layer(UNITS, 1),
            novelty: (plan.table(inputs.mention_rows(), UNITS), plan.layer(UNITS, UNITS), plan.layer(UNITS, 1)),
        }
    }

    fn mentions(&self, tape: &mut Tape, run: &Run, mentions: impl Iterator<Item = usize>) -> Var {
        let bags =
            tape.drop_features(run.inputs.of_mentions(run.description, mentions, Side::Anaphor), HIDDEN_FEATURES);
        tape.sum().bags(self.mention, bags).tanh()
    }

    fn agreement(&self, tape: &mut Tape, factors: [(Var, Vec<u32>); 2]) -> Var {
        let products = tape.product(factors);
        tape.linear(self.agreement, products)
    }

    fn novelty(&self, tape: &mut Tape, run: &Run, anaphors: std::ops::Range<usize>, means: Vec<f32>) -> Var {
        let bags =
            tape.drop_features(run.inputs.of_mentions(run.description, anaphors, Side::Anaphor), HIDDEN_FEATURES);
        let means = tape.constant(Matrix { width: UNITS, values: means });
        let hidden = tape.sum().bags(self.novelty.0, bags).layer(self.novelty.1, means).tanh();
        tape.linear(self.novelty.2, hidden)
    }

    pub fn oracle(&self, tape: &mut Tape, run: &Run) -> Oracle {
        let (prepared, first) = (run.description.prepared, run.anaphors.start.saturating_sub(CONTEXT));
        let earlier = run.candidates.iter().copied().take_while(|&mention| mention < first);
        let read: Vec<_> = earlier.chain(first..run.anaphors.end).collect();
        let (mut numbers, mut sequences) = (FxHashMap::default(), Vec::<Vec<u32>>::new());
        let mut owners = FxHashMap::default();
        for (&mention, row) in read.iter().zip(0..) {
            let owner = *numbers.entry(prepared.entity(mention).ok_or(mention)).or_insert(sequences.len());
            sequences.resize(numbers.len(), Vec::new());
            sequences[owner].push(row);
            owners.insert(mention, owner);
        }
        let mentions = self.mentions(tape, run, read.iter().copied());
        let mut latest: Vec<Option<u32>> = vec![None; sequences.len()];
        let states = tape.lstm(&[self.lstm], mentions, sequences);
        let states = tape.drop_out(states, 0.3);

        let (mut census, mut means, mut rows) = (Census::new(), Vec::new(), Vec::new());
        for (&mention, row) in read.iter().zip(0..) {
            if run.anaphors.contains(&mention) {
                let entities = prepared.candidates(mention).iter().map(|&other| owners[&(other as usize)]);
                rows.push((row, entities.filter_map(|entity| latest[entity]).collect()));
                means.extend(census.mean());
            }
            let before = latest[owners[&mention]].replace(row);
            census.note(before.map(|before| &tape[states][before as usize]), &tape[states][row as usize]);
        }
        Oracle { mentions, states, novelty: self.novelty(tape, run, run.anaphors.clone(), means), rows }
    }

    /// In the first column, the score of each anaphor with the gold entity of the candidate at this position.
    pub fn pairs(&self, tape: &mut Tape, run: &Run, oracle: &Oracle, pairs: &[(usize, usize)]) -> Var {
        let rows = |&(anaphor, position): &(usize, usize)| {
            let (own, entities) = &oracle.rows[anaphor - run.anaphors.start];
            (*own, entities[position])
        };
        let (ours, theirs) = pairs.iter().map(rows).unzip();
        self.agreement(tape, [(oracle.mentions, ours), (oracle.states, theirs)])
    }

    /// Adds to the scores of an anaphor's choices what the gold entities say.
    pub fn add_gold(&self, tape: &mut Tape, run: &Run, oracle: &Oracle, anaphor: usize, choices: &mut [f32]) {
        let pairs: Vec<_> = (0..choices.len() - 1).map(|position| (anaphor, position)).collect();
        choices[NO_ANTECEDENT] += tape[oracle.novelty][anaphor - run.anaphors.start][0];
        tape.aside(|tape| {
            let scores = self.pairs(tape, run, oracle, &pairs);
            add_scaled(&mut choices[1..], &tape.column(scores, 0), 1.0);
        });
    }

    /// The same for the entities so far. The anaphor then joins the best one.
    pub fn add_greedy(&self, tape: &mut Tape, run: &Run, so_far: &mut Entities, anaphor: usize, choices: &mut [f32]) {
        let Entities { memories, owners, census } = so_far;
        let candidates = run.description.prepared.candidates(anaphor);
        tape.aside(|tape| {
            let own = self.mentions(tape, run, [anaphor].into_iter());
            let states = candidates.iter().map(|&other| &memories[owners[other as usize]].state[..]);
            let states = tape.constant(Matrix::of_rows(UNITS, states));
            let factors = [(own, vec![0; candidates.len()]), (states, (0..candidates.len() as u32).collect())];
            let (scores, novelty) =
                (self.agreement(tape, factors), self.novelty(tape, run, anaphor..anaphor + 1, census.mean().collect()));
            add_scaled(choices, &[tape.column(novelty, 0), tape.column(scores, 0)].concat(), 1.0);

            let position = highest(choices.len(), |choice| Some(choices[choice])).and_then(|best| best.checked_sub(1));
            let owner = position.map_or(memories.len(), |position| owners[candidates[position] as usize]);
            memories.extend(position.is_none().then(|| HiddenState::new(UNITS)));
            owners.push(owner);
            let before = tape.constant(Matrix { width: UNITS, values: memories[owner].state.clone() });
            let gates = tape.sum().layer(self.lstm.input, own).layer(self.lstm.recurrent, before).finish();
            memories[owner].advance(&mut tape[gates].values.clone());
            census.note(position.map(|_| &tape[before][0]), &memories[owner].state);
        });
    }
}
