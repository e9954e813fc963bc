//! Beam search over moves, and its training by max-violation updates (Huang, Fayong and Guo 2012).

use std::cmp::Reverse;

use super::features::{self, Input, Subtree};
use super::oracle::{self, Move};
use crate::annotate::model::perceptron::{Dropout, Perceptron, Recipe};
use crate::annotate::model::weights::{Key, Scorer, Weights};
use crate::annotate::model::{Example, count_words};
use crate::progress;

const RECIPE: Recipe = Recipe { epochs: 16, weights_per_word: 18, margin: 130, resolution: 3.0 };
const WIDTH: usize = 8;
const MOVES: [Move; 3] = [Move::Shift, Move::Left, Move::Right];
/// The state before any move. It also stands for the bottom of the stack.
const START: usize = 0;

/// A state shares the rest of its stack with an earlier one, so that a move costs the same in any sentence.
#[derive(Clone, Copy)]
struct State {
    top: Subtree,
    /// The state whose top lies below this one's.
    below: usize,
    /// The first word that is not yet on the stack.
    next: usize,
    previous: usize,
    last_move: Move,
    score: i64,
}

struct Search<'a> {
    input: &'a Input,
    states: Vec<State>,
    /// The states that are still in the race, best first.
    beam: Vec<usize>,
    candidates: Vec<(Reverse<i64>, usize, usize)>,
}

impl<'a> Search<'a> {
    fn new(input: &'a Input) -> Self {
        let start =
            State { top: Subtree::NONE, below: START, next: 0, previous: START, last_move: Move::Shift, score: 0 };
        Self { input, states: vec![start], beam: vec![START], candidates: Vec::new() }
    }

    fn features(&self, state: usize) -> features::Features {
        let mut at = state;
        let stack = std::array::from_fn(|_| {
            let state = &self.states[at];
            at = state.below;
            &state.top
        });
        features::of(self.input, stack, self.states[state].next)
    }

    /// The dependent and the head that a move joins.
    fn arc(&self, state: usize, step: Move) -> Option<(usize, usize)> {
        let state = &self.states[state];
        let (top, below) = (state.top.head, self.states[state.below].top.head);
        match step {
            Move::Shift => None,
            Move::Left => Some((below, top)),
            Move::Right => Some((top, below)),
        }
    }

    fn apply(&mut self, previous: usize, step: Move, score: i64) -> usize {
        let state = &self.states[previous];
        let second = &self.states[state.below];
        let (top, below, next) = match step {
            Move::Shift => (Subtree::word(state.next), previous, state.next + 1),
            Move::Left => (state.top.with_left(&second.top, self.input), second.below, state.next),
            Move::Right => (second.top.with_right(&state.top, self.input), second.below, state.next),
        };
        self.states.push(State { top, below, next, previous, last_move: step, score });
        self.states.len() - 1
    }

    /// Takes the beam one move further; `scores` gives the worth of each move from a state.
    fn advance(&mut self, mut scores: impl FnMut(&Self, usize) -> [i32; 3]) {
        let mut candidates = std::mem::take(&mut self.candidates);
        for &index in &self.beam {
            let state = &self.states[index];
            for (step, score) in scores(self, index).into_iter().enumerate() {
                let is_possible =
                    if MOVES[step] == Move::Shift { state.next < self.input.len() } else { state.below != START };
                if is_possible {
                    candidates.push((Reverse(state.score + i64::from(score)), index, step));
                }
            }
        }
        candidates.sort_unstable();
        self.beam.clear();
        for (Reverse(score), index, step) in candidates.drain(..).take(WIDTH) {
            let state = self.apply(index, MOVES[step], score);
            self.beam.push(state);
        }
        self.candidates = candidates;
    }

    /// The moves that led to a state, last first, each with the state that it was made in.
    fn history(&self, state: usize) -> impl Iterator<Item = (usize, Move)> {
        let states = std::iter::successors(Some(state), |&state| Some(self.states[state].previous));
        states
            .take_while(|&state| state != START)
            .map(|state| (self.states[state].previous, self.states[state].last_move))
    }
}

fn score(scorer: &impl Scorer, features: &[Key]) -> [i32; 3] {
    let mut scores = [0; 3];
    scorer.add_scores(features, &mut scores);
    scores
}

pub(super) fn parse(weights: &Weights, input: &Input) -> Vec<Option<usize>> {
    let mut search = Search::new(input);
    for _ in 1..2 * input.len() {
        search.advance(|search, state| score(weights, &search.features(state)));
    }
    let mut heads = vec![None; input.len()];
    for (dependent, head) in search.history(search.beam[0]).filter_map(|(state, step)| search.arc(state, step)) {
        heads[dependent] = Some(head);
    }
    heads
}

pub(super) fn train(examples: &[Example]) -> Weights {
    let lessons: Vec<Lesson> = examples.iter().map(Lesson::new).collect();
    let mut learner = Perceptron::new(RECIPE, count_words(examples));
    let schedule = learner.schedule(lessons.len());
    for index in progress::bar(schedule.len() as u64, "training the parser").wrap_iter(schedule.into_iter()) {
        lessons[index].teach(&mut learner);
    }
    learner.finish()
}

struct Lesson {
    input: Input,
    heads: Vec<Option<usize>>,
    moves: Vec<Move>,
}

impl Lesson {
    fn new(example: &Example) -> Self {
        let heads = example.heads();
        Self { input: Input::new(&example.tokens), moves: oracle::moves(heads.clone()), heads }
    }

    fn teach(&self, learner: &mut Perceptron) {
        let dropout = learner.begin_example();
        let mut search = Search::new(&self.input);
        let Some((right, wrong)) = self.worst_violation(&mut search, learner, dropout) else { return };
        let mut kept = Vec::new();
        let paths = search.history(right).zip(search.history(wrong));
        for (right, wrong) in paths.take_while(|(right, wrong)| right != wrong) {
            for ((state, step), change) in [(right, 1), (wrong, -1)] {
                dropout.keep(&search.features(state), &mut kept);
                learner.update(&kept, step as usize, change);
            }
        }
    }

    /// The true state and the best one, at the move where the best is furthest ahead.
    fn worst_violation(&self, search: &mut Search, learner: &Perceptron, dropout: Dropout) -> Option<(usize, usize)> {
        let mut kept = Vec::new();
        let mut scores_of = |search: &Search, state: usize| {
            dropout.keep(&search.features(state), &mut kept);
            score(learner, &kept)
        };
        let (mut truth, mut worst, mut worst_lead) = (START, None, 0);
        for &true_move in &self.moves {
            search.advance(|search, state| {
                let mut scores = scores_of(search, state);
                // A mistake gets a head start, so that training goes on until the truth wins clearly.
                for step in MOVES {
                    let is_wrong_arc = search.arc(state, step).is_some_and(|(dependent, head)| {
                        self.heads.get(dependent).is_some_and(|&true_head| true_head != Some(head))
                    });
                    let is_mistake = if state == truth { step != true_move } else { is_wrong_arc };
                    scores[step as usize] += if is_mistake { RECIPE.margin } else { 0 };
                }
                scores
            });
            let follows = |&state: &usize| search.history(state).next() == Some((truth, true_move));
            truth = search.beam.iter().copied().find(follows).unwrap_or_else(|| {
                let score = search.states[truth].score + i64::from(scores_of(search, truth)[true_move as usize]);
                search.apply(truth, true_move, score)
            });
            let best = search.beam[0];
            let lead = search.states[best].score - search.states[truth].score;
            if best != truth && lead >= worst_lead {
                (worst, worst_lead) = (Some((truth, best)), lead);
            }
        }
        worst
    }
}
