//! Decision trees over pairs: the classifiers of Soon et al. and of Ng and Cardie, and template induction.

use std::collections::BTreeMap;

use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};

use super::atom::Atom;
use super::description::{Description, Pair};
use super::scorer::{PairScorer, Shares};
use crate::Result;
use crate::features::{Items, Prepared};
use crate::learn::decision_tree::{Criterion, DecisionTree};
use crate::learn::ragged::Ragged;
use crate::learn::templates;
use crate::mention::MentionType;
use crate::resolve::decode::{PairScores, Scored};

/// The most atoms in an induced template, as in Fernandes et al.
const TEMPLATE_LENGTH: usize = 5;
/// A value has to occur in one example of so many to be asked about.
const RAREST_VALUE: usize = 2_000;

/// Which pairs a tree learns from: an anaphor's chosen antecedent, and as negatives the wrong candidates in between.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Sampling {
    /// The closest antecedent.
    Closest,
    /// The closest antecedent, which for an anaphor that is no pronoun must be no pronoun either.
    MostConfident,
    /// The closest antecedent; a mention without one gives some of its candidates as negatives.
    WithNonAnaphors,
}

impl Sampling {
    /// Positions among the anaphor's candidates, with their labels.
    fn pairs(self, prepared: &Prepared, anaphor: usize) -> Vec<(usize, bool)> {
        let candidates = prepared.candidates(anaphor);
        let is_pronoun = |mention: usize| prepared.mentions[mention].kind == MentionType::Pronominal;
        let is_right = |position: usize| prepared.coreferent(anaphor, candidates[position] as usize);
        let is_confident = |position: usize| is_pronoun(anaphor) || !is_pronoun(candidates[position] as usize);
        let eligible =
            |&position: &usize| is_right(position) && (!matches!(self, Self::MostConfident) || is_confident(position));
        let negatives =
            |end: usize| (0..end).filter(move |&position| !is_right(position)).map(|position| (position, false));
        match (0..candidates.len()).find(eligible) {
            Some(chosen) => negatives(chosen).chain([(chosen, true)]).collect(),
            None if matches!(self, Self::WithNonAnaphors) => {
                negatives(candidates.len()).skip(anaphor % 8).step_by(8).collect()
            }
            None => Vec::new(),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
enum Question {
    Is(Atom, u32),
    AtMost(Atom, u32),
    Item(u32),
}

impl Question {
    #[inline]
    fn ask(self, pair: Pair) -> bool {
        match self {
            Self::Is(atom, value) => pair.value(atom) == value,
            Self::AtMost(atom, limit) => pair.value(atom) <= limit,
            Self::Item(id) => pair.items().any(|active| active == id),
        }
    }

    fn atom(self) -> Option<Atom> {
        match self {
            Self::Is(atom, _) | Self::AtMost(atom, _) => Some(atom),
            Self::Item(_) => None,
        }
    }
}

fn grow(documents: &[Description], atoms: &[Atom], sampling: Sampling, criterion: Criterion) -> DecisionTree<Question> {
    let (mut pairs, mut labels) = (Vec::new(), Vec::new());
    for description in documents {
        for anaphor in 0..description.prepared.len() {
            for (position, label) in sampling.pairs(description.prepared, anaphor) {
                pairs.push(description.pair(anaphor, position));
                labels.push(label);
            }
        }
    }
    let mut questions: Vec<Question> = atoms.iter().flat_map(|&atom| questions_about(atom, &pairs)).collect();
    let numbered = questions.iter().copied().zip(0..);
    let mut ids: FxHashMap<Question, u32> = numbered.clone().collect();
    let ordered: Vec<_> = numbered.filter(|(question, _)| matches!(question, Question::AtMost(..))).collect();
    let mut examples = Ragged::default();
    for &pair in &pairs {
        for item in pair.items().map(Question::Item) {
            examples.push(*ids.entry(item).or_insert_with(|| {
                questions.push(item);
                questions.len() as u32 - 1
            }));
        }
        let equal = atoms.iter().filter_map(|&atom| ids.get(&Question::Is(atom, pair.value(atom))).copied());
        examples.push_row(equal.chain(ordered.iter().filter(|(question, _)| question.ask(pair)).map(|&(_, id)| id)));
    }
    DecisionTree::grow(&questions, &examples, &labels, criterion)
}

fn questions_about(atom: Atom, pairs: &[Pair]) -> Vec<Question> {
    let mut counts = FxHashMap::<u32, usize>::default();
    pairs.iter().for_each(|pair| *counts.entry(pair.value(atom)).or_default() += 1);
    let mut values: Vec<u32> =
        counts.into_iter().filter(|&(_, n)| n * RAREST_VALUE >= pairs.len()).map(|(v, _)| v).collect();
    values.sort_unstable();
    let question = if atom.is_ordered() { Question::AtMost } else { Question::Is };
    values.into_iter().map(|value| question(atom, value)).collect()
}

/// Entropy-guided feature induction: the sets of atoms on the paths from a tree's root, most informative first.
pub(crate) fn induce_templates(documents: &[Description], atoms: &[Atom], count: usize) -> Vec<Vec<Atom>> {
    let tree = grow(documents, atoms, Sampling::WithNonAnaphors, Criterion::Gain);
    let place = |question: &&Question| atoms.iter().position(|&atom| Some(atom) == question.atom());
    let paths = tree.paths().into_iter().map(|(path, gain)| (path.iter().filter_map(place).collect(), gain));
    let templates = templates::induce(paths, 2..=TEMPLATE_LENGTH).into_iter().take(count);
    templates.map(|places| places.into_iter().map(|place| atoms[place]).collect()).collect()
}

/// A pair classifier. A pair's margin is the log odds at its leaf.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct PairTree {
    atoms: Vec<Atom>,
    items: Items,
    tree: DecisionTree<Question>,
}

impl PairTree {
    pub fn train(documents: &[Description], atoms: Vec<Atom>, items: Items, sampling: Sampling) -> Self {
        Self { tree: grow(documents, &atoms, sampling, Criterion::GainRatio).pruned(), atoms, items }
    }

    fn describe(&self, question: Question, yes: bool, pair: Pair) -> String {
        match question {
            Question::Is(atom, _) | Question::AtMost(atom, _) => pair.show(atom),
            Question::Item(id) => format!("{}{}", if yes { "" } else { "not " }, self.items.name(id)),
        }
    }
}

impl PairScorer for PairTree {
    fn atoms(&self) -> Vec<Atom> {
        self.atoms.clone()
    }

    fn items(&self) -> &Items {
        &self.items
    }

    fn scores(&self, description: &Description) -> Result<PairScores> {
        let mut scores = PairScores::default();
        for anaphor in 0..description.prepared.len() {
            let margin = |pair: Pair| self.tree.log_odds(|question| question.ask(pair));
            scores.push_row(
                description
                    .pairs(anaphor)
                    .map(|pair| Scored { antecedent: pair.antecedent as u32, margin: margin(pair) }),
            );
        }
        Ok(scores)
    }

    fn explain(&self, description: &Description, pairs: &[(usize, usize)]) -> Result<Vec<Shares>> {
        let explain = |&(anaphor, position): &(usize, usize)| {
            let pair = description.pair(anaphor, position);
            let mut shares = BTreeMap::new();
            for (&question, yes, share) in self.tree.steps(|question| question.ask(pair)) {
                *shares.entry(self.describe(question, yes, pair)).or_default() += share;
            }
            shares.into_iter().collect()
        };
        Ok(pairs.iter().map(explain).collect())
    }

    fn input_names(&self) -> Vec<String> {
        self.atoms.iter().map(|atom| atom.to_string()).collect()
    }

    fn check(&self) -> Result<(), String> {
        let known = |question: &Question| match *question {
            Question::Is(atom, _) | Question::AtMost(atom, _) => self.atoms.contains(&atom),
            Question::Item(id) => (id as usize) < self.items.len(),
        };
        if self.tree.is_sound() && self.tree.questions().all(known) {
            Ok(())
        } else {
            Err("the decision tree is broken".into())
        }
    }
}
