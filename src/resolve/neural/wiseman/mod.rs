//! The mention rankers of Wiseman et al. (2015 and 2016), which learn their own conjunctions of sparse features.

mod global;
mod inputs;
mod local;

use std::ops::Range;

use serde::{Deserialize, Serialize};

use self::global::{Entities, Global};
use self::inputs::Inputs;
use self::local::{Local, Run};
use super::fit::{Recipe, fit};
use crate::Result;
use crate::features::Items;
use crate::learn::neural::{Plan, Rates, Rounded, Tape};
use crate::learn::ragged::Ragged;
use crate::resolve::decode::{PairScores, sigmoid};
use crate::resolve::pairwise::atom::Atom;
use crate::resolve::pairwise::atom::COMPARISONS;
use crate::resolve::pairwise::description::Description;
use crate::resolve::pairwise::recipes::{BROAD, atoms};
use crate::resolve::pairwise::scorer::{Decoded, PairScorer, Shares, margins};
use crate::resolve::training::objective::{
    Costs, GRADIENT_FLOOR, Gradient, NO_ANTECEDENT, Objective, right_choices, thin,
};
use crate::resolve::training::{Trained, Training};

/// The most anaphors that are read together.
const RUN: usize = 100;
const EPOCHS: usize = 6;
/// So many of the epochs train each network on its own task, if any are left after them.
const PRETRAINING: usize = 2;
const MARGIN: Objective = Objective::SlackRescaled(Costs { false_new: 1.2, false_anaphor: 0.5, wrong_link: 1.0 });

#[derive(Serialize, Deserialize)]
pub(in crate::resolve) struct Wiseman {
    inputs: Inputs,
    reads_entities: bool,
    weights: Rounded,
}

struct Network {
    local: Local,
    global: Option<Global>,
}

impl Network {
    fn new(inputs: &Inputs, reads_entities: bool) -> (Self, Plan) {
        let mut plan = Plan::default();
        let local = Local::new(&mut plan, inputs);
        (Self { local, global: reads_entities.then(|| Global::new(&mut plan, inputs)) }, plan)
    }

    /// One network learns which mentions are anaphoric, and the other which candidate is right for those that are.
    fn pretrain(&self, tape: &mut Tape, run: &Run) {
        let (mut pairs, mut derivatives) = (Vec::new(), Vec::new());
        for (row, anaphor) in run.anaphors.clone().enumerate() {
            let right = right_choices(run.description.prepared, anaphor);
            let own = &tape[run.anaphoricity][row];
            let derivative = sigmoid(own[NO_ANTECEDENT] - own[1]) - f32::from(right[NO_ANTECEDENT]);
            tape.seed_gradient(run.anaphoricity, row, NO_ANTECEDENT, derivative);
            tape.seed_gradient(run.anaphoricity, row, 1, -derivative);
            if !right[NO_ANTECEDENT] {
                let mut gradient = Objective::LIKELIHOOD.gradient(&self.local.links(tape, run, anaphor), &right[1..]);
                thin(&mut gradient, GRADIENT_FLOOR, tape.random());
                pairs.extend(gradient.iter().map(|&(position, _)| (anaphor, position)));
                derivatives.extend(gradient.iter().map(|&(_, derivative)| derivative));
            }
        }
        let scores = self.local.pairs(tape, run, &pairs);
        tape.seed_gradients(scores, derivatives);
    }

    fn learn(&self, tape: &mut Tape, run: &Run) {
        let global = self.global.as_ref().map(|global| (global, global.oracle(tape, run)));
        let (mut pairs, mut derivatives) = (Vec::new(), Vec::new());
        for (row, anaphor) in run.anaphors.clone().enumerate() {
            let mut choices = self.local.choices(tape, run, anaphor);
            global.iter().for_each(|(global, oracle)| global.add_gold(tape, run, oracle, anaphor, &mut choices));
            let gradient: Gradient = MARGIN.gradient(&choices, &right_choices(run.description.prepared, anaphor));
            for (choice, derivative) in gradient {
                tape.seed_gradient(run.anaphoricity, row, choice.min(1), derivative);
                if let Some(position) = choice.checked_sub(1) {
                    pairs.push((anaphor, position));
                    derivatives.push(derivative);
                } else if let Some((_, oracle)) = &global {
                    tape.seed_gradient(oracle.novelty, row, 0, derivative);
                }
            }
        }
        let of_entities = global.map(|(global, oracle)| global.pairs(tape, run, &oracle, &pairs));
        for scores in of_entities.into_iter().chain([self.local.pairs(tape, run, &pairs)]) {
            tape.seed_gradients(scores, derivatives.clone());
        }
    }
}

impl PairScorer for Wiseman {
    fn atoms(&self) -> Vec<Atom> {
        self.inputs.atoms()
    }

    fn items(&self) -> &Items {
        &self.inputs.items
    }

    fn input_names(&self) -> Vec<String> {
        let entities = self.reads_entities.then(|| "entity_states".into());
        self.atoms().iter().map(|atom| atom.to_string()).chain(entities).collect()
    }

    fn scores(&self, description: &Description) -> Result<PairScores> {
        let (Network { local, global }, _) = Network::new(&self.inputs, self.reads_entities);
        let (mut scores, mut entities) = (PairScores::default(), Entities::new());
        for anaphors in description.runs(RUN) {
            let tape = &mut Tape::new(&self.weights);
            let run = local.read(tape, &self.inputs, description, anaphors.clone());
            for anaphor in anaphors {
                let mut choices = local.choices(tape, &run, anaphor);
                global.iter().for_each(|global| global.add_greedy(tape, &run, &mut entities, anaphor, &mut choices));
                scores.push_row(margins(description.prepared.candidates(anaphor), &choices));
            }
        }
        Ok(scores)
    }

    /// How much a pair's score falls without each of its pair features.
    fn explain(&self, description: &Description, pairs: &[(usize, usize)]) -> Result<Vec<Shares>> {
        let (Network { local, .. }, _) = Network::new(&self.inputs, self.reads_entities);
        let explain = |&(anaphor, position): &(usize, usize)| {
            let (pair, tape) = (description.pair(anaphor, position), &mut Tape::new(&self.weights));
            let (rows, mut bags) = (Vec::from_iter(self.inputs.of_pair(pair)), Ragged::default());
            rows.iter().for_each(|&removed| bags.push_row(rows.iter().copied().filter(|&row| row != removed)));
            bags.push_row(rows.iter().copied());
            let run = local.read(tape, &self.inputs, description, anaphor..anaphor + 1);
            let scores = local.pairs_with(tape, &run, &vec![(anaphor, position); bags.len()], bags);
            let scores = tape.column(scores, 0);
            rows.iter()
                .zip(&scores)
                .map(|(&row, without)| (self.inputs.show(pair, row), scores[rows.len()] - without))
                .collect()
        };
        Ok(pairs.iter().map(explain).collect())
    }

    fn check(&self) -> Result<(), String> {
        if !self.inputs.is_sound() {
            return Err("a feature is on the wrong side".into());
        }
        Network::new(&self.inputs, self.reads_entities).1.check(&self.weights)
    }
}

pub(in crate::resolve) fn train(training: Training, reads_entities: bool) -> Result<Trained<Decoded<Wiseman>>> {
    let own = "type_or_pronoun type last_form ancestry animacy fifth enclosed quoted";
    let (atoms, items) = (atoms(&[own, BROAD], &[COMPARISONS]), training.settings.added.all());
    let documents = Description::of_all(training.train, &atoms, &items);
    let inputs = Inputs::new(&documents, &atoms, items);
    let examples = documents.iter().flat_map(|of| of.runs(RUN).map(move |anaphors| (of, anaphors)));
    let (network, plan) = Network::new(&inputs, reads_entities);
    let pretraining = PRETRAINING.min(training.settings.epochs.unwrap_or(EPOCHS).saturating_sub(1));
    let learn = |(description, anaphors): &(&Description, Range<usize>), epoch: usize, tape: &mut Tape| {
        let run = network.local.read(tape, &inputs, description, anaphors.clone());
        if epoch <= pretraining { network.pretrain(tape, &run) } else { network.learn(tape, &run) }
    };
    let finish = |mut networks: Vec<Rounded>| {
        let model = Wiseman { inputs: inputs.clone(), reads_entities, weights: networks.remove(0) };
        let model = Decoded::calibrated(model, None, training)?;
        training.dev_score(&model).map(|score| (model, score))
    };
    let recipe = Recipe { plan, rates: Rates { layers: 1e-3, decay: 0.1, tables: 0.05 }, epochs: EPOCHS, networks: 1 };
    fit(training, recipe, &Vec::from_iter(examples), learn, finish)
}
