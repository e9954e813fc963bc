//! Linear models over templates: the perceptrons of Fernandes et al. and cort, and the log-linear rankers.

mod templates;

use std::collections::BTreeMap;
use std::ops::Range;

use rand::seq::SliceRandom;
use rand_pcg::Pcg64;
use serde::{Deserialize, Serialize};

pub(crate) use self::templates::Templates;
use self::templates::{Origin, conjoin};
use super::atom::Atom;
use super::description::Description;
use super::scorer::{PairScorer, Shares, margins};
use crate::Result;
use crate::features::Items;
use crate::learn::hashed::{HashedWeights, OnlineLearner, Rule};
use crate::resolve::decode::PairScores;
use crate::resolve::training::objective::{Gradient, NO_ANTECEDENT, Objective, right_choices, thin};

/// Smaller gradients are applied only now and then.
const GRADIENT_FLOOR: f32 = 0.02;
/// Neighbouring anaphors read many of the same weights, so they are shuffled in runs of this length.
const RUN: usize = 32;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct LinearModel {
    templates: Templates,
    items: Items,
    weights: HashedWeights,
}

/// The scores of an anaphor's choices.
fn choice_scores(
    templates: &Templates,
    weights: &HashedWeights,
    description: &Description,
    anaphor: usize,
) -> Vec<f32> {
    let mut no_link = 0.0;
    templates.of_no_link(description, anaphor, |slot| no_link += weights.get(slot));
    let links = description.pairs(anaphor).map(|pair| {
        let mut score = 0.0;
        templates.of_link(pair, |_, slot| score += weights.get(slot));
        score
    });
    std::iter::once(no_link).chain(links).collect()
}

impl LinearModel {
    /// By anaphor, the scores of its choices.
    pub fn choices<'a>(&'a self, description: &'a Description) -> impl Iterator<Item = Vec<f32>> + 'a {
        (0..description.prepared.len())
            .map(|anaphor| choice_scores(&self.templates, &self.weights, description, anaphor))
    }
}

impl PairScorer for LinearModel {
    fn atoms(&self) -> Vec<Atom> {
        self.templates.atoms()
    }

    fn reads_kinds(&self) -> bool {
        true
    }

    fn items(&self) -> &Items {
        &self.items
    }

    fn scores(&self, description: &Description) -> Result<PairScores> {
        let mut scores = PairScores::default();
        for (anaphor, choices) in self.choices(description).enumerate() {
            scores.push_row(margins(description.prepared.candidates(anaphor), &choices));
        }
        Ok(scores)
    }

    fn explain(&self, description: &Description, pairs: &[(usize, usize)]) -> Result<Vec<Shares>> {
        let explain = |&(anaphor, position): &(usize, usize)| {
            let pair = description.pair(anaphor, position);
            let mut shares = BTreeMap::new();
            self.templates.of_link(pair, |origin, slot| {
                let name = match origin {
                    Origin::Template(atoms) => conjoin(atoms.iter().map(|&atom| pair.show(atom))),
                    Origin::Item(id) => self.items.name(id).into(),
                };
                *shares.entry(name).or_default() += self.weights.get(slot);
            });
            shares.into_iter().collect()
        };
        Ok(pairs.iter().map(explain).collect())
    }

    fn input_names(&self) -> Vec<String> {
        self.templates.all().map(|atoms| conjoin(atoms.iter().map(|atom| atom.to_string()))).collect()
    }

    fn check(&self) -> Result<(), String> {
        Ok(())
    }
}

/// How a linear model learns.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Method {
    pub objective: Objective,
    pub rule: Rule,
    /// How many consecutive anaphors are decided before the weights change. With more than one,
    /// the structure learned from is a tree of antecedents rather than a single choice.
    pub anaphors_per_step: usize,
}

fn cut(range: Range<usize>, size: usize) -> impl Iterator<Item = Range<usize>> {
    range.clone().step_by(size).map(move |first| first..range.end.min(first + size))
}

pub(crate) struct LinearTrainer {
    templates: Templates,
    items: Items,
    method: Method,
    learner: OnlineLearner,
}

impl LinearTrainer {
    pub fn new(templates: Templates, items: Items, method: Method) -> Self {
        Self { templates, items, method, learner: OnlineLearner::new(method.rule) }
    }

    /// One pass over the documents, in random order.
    pub fn epoch<'a>(&mut self, documents: impl IntoIterator<Item = &'a Description<'a>>, rng: &mut Pcg64) {
        let size = self.method.anaphors_per_step;
        let run = RUN.max(size);
        let mut runs = Vec::new();
        for description in documents {
            let mentions = description.prepared.len();
            runs.extend(cut(0..mentions, run).map(|anaphors| (description, anaphors)));
        }
        runs.shuffle(rng);
        let steps = runs.into_iter().flat_map(|(description, run)| cut(run, size).map(move |step| (description, step)));
        for (description, anaphors) in steps {
            let gradients: Vec<_> = anaphors.clone().map(|anaphor| self.gradient(description, anaphor, rng)).collect();
            anaphors.zip(gradients).for_each(|(anaphor, gradient)| self.descend(description, anaphor, gradient));
            self.learner.end_step();
        }
    }

    fn gradient(&self, description: &Description, anaphor: usize, rng: &mut Pcg64) -> Gradient {
        let scores = choice_scores(&self.templates, self.learner.current(), description, anaphor);
        let mut gradient = self.method.objective.gradient(&scores, &right_choices(description.prepared, anaphor));
        thin(&mut gradient, GRADIENT_FLOOR, rng);
        gradient
    }

    fn descend(&mut self, description: &Description, anaphor: usize, gradient: Gradient) {
        for (choice, derivative) in gradient {
            let mut descend = |slot| self.learner.descend(slot, derivative);
            match choice {
                NO_ANTECEDENT => self.templates.of_no_link(description, anaphor, descend),
                _ => self.templates.of_link(description.pair(anaphor, choice - 1), |_, slot| descend(slot)),
            }
        }
    }

    /// The model as it stands.
    pub fn model(&self) -> LinearModel {
        LinearModel { templates: self.templates.clone(), items: self.items.clone(), weights: self.learner.result() }
    }
}
