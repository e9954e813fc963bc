//! The small decoder that is trained over the frozen encoder.

use std::ops::Range;

use super::brackets::{ACTIONS, Cursor, FEATURES, View, linearise};
use crate::learn::neural::recurrent::HiddenState;
use crate::learn::neural::{Embedding, Layer, Lstm, Matrix, Plan, Tape, Var};
use crate::learn::ragged::Ragged;
use crate::resolve::neural::spans::{HALF, SpanScorer, Words, in_text_order};
use crate::resolve::training::objective::{highest, softmax};

const WORD: usize = 256;
const STATE: usize = 160;
/// By action. A bracket too many is a singleton, which is dropped, and one too few is lost for good.
const BONUSES: [f32; 3] = [0.0, 1.5, 0.0];

pub(super) struct Decoder {
    words: Layer,
    /// For each word of a [`View`].
    places: [Layer; 3],
    features: Embedding,
    lstm: Lstm,
    /// From a step's input, and from the state after it.
    hidden: [Layer; 2],
    actions: Layer,
    values: Layer,
    /// Chooses the entity's number.
    pub spans: SpanScorer,
}

/// What the decoder makes of the encoder's states.
pub(super) struct EncoderContext {
    places: [Var; 3],
    /// The row that stands for no word.
    nothing: usize,
    pub words: Words,
}

impl Decoder {
    /// For an encoder of this width.
    pub fn new(width: usize) -> (Self, Plan) {
        let mut plan = Plan::default();
        let decoder = Self {
            words: plan.layer(width, WORD),
            places: [(); 3].map(|()| plan.layer(WORD, STATE)),
            features: plan.table(FEATURES, STATE),
            lstm: plan.lstm(STATE, STATE),
            hidden: [(); 2].map(|()| plan.layer(STATE, STATE)),
            actions: plan.layer(STATE, ACTIONS.len()),
            values: plan.layer(WORD, HALF),
            spans: SpanScorer::new(&mut plan, WORD),
        };
        (decoder, plan)
    }

    pub fn read(&self, tape: &mut Tape, mut states: Matrix) -> EncoderContext {
        let nothing = states.height();
        states.values.resize(states.values.len() + states.width, 0.0);
        let states = tape.constant(states);
        let states = tape.drop_out(states, 0.25);
        let words = tape.sum().layer(self.words, states).rectify();
        let words = tape.drop_out(words, 0.2);
        let (places, values) = (self.places.map(|layer| tape.linear(layer, words)), tape.linear(self.values, words));
        EncoderContext { places, nothing, words: self.spans.read(tape, words, values) }
    }

    fn input(&self, tape: &mut Tape, source: &EncoderContext, views: &[View]) -> Var {
        let mut features = Ragged::default();
        views.iter().for_each(|view| features.push_row(view.features));
        let mut sum = tape.sum().bags(self.features, features);
        for (place, &vectors) in source.places.iter().enumerate() {
            sum = sum
                .rows(vectors, views.iter().map(|view| view.words[place].unwrap_or(source.nothing) as u32).collect());
        }
        sum.rectify()
    }

    fn action_scores(&self, tape: &mut Tape, input: Var, states: Var) -> Var {
        let hidden = tape.sum().layer(self.hidden[0], input).layer(self.hidden[1], states).rectify();
        tape.linear(self.actions, hidden)
    }

    /// Raises the likelihood of each action that writes these mentions, given the true ones before it.
    pub fn learn_brackets(
        &self,
        tape: &mut Tape,
        source: &EncoderContext,
        sentences: &[Range<usize>],
        gold: &[Range<usize>],
    ) {
        let (mut steps, mut sequences) = (Vec::new(), Vec::new());
        for sentence in sentences {
            let first = steps.len() as u32;
            steps.extend(linearise(sentence.clone(), gold));
            sequences.push((first..steps.len() as u32).collect());
        }
        let (views, truths): (Vec<_>, Vec<_>) = steps.into_iter().unzip();
        let input = self.input(tape, source, &views);
        let states = tape.lstm(&[self.lstm], input, sequences);
        let scores = self.action_scores(tape, input, states);
        for (step, (view, truth)) in views.iter().zip(truths).enumerate() {
            let allowed = view.allowed.iter().zip(&tape[scores][step]);
            let shares = softmax(allowed.map(|(&allowed, &score)| if allowed { score } else { f32::MIN }).collect());
            for (action, share) in ACTIONS.into_iter().zip(shares) {
                tape.seed_gradient(scores, step, action as usize, share - f32::from(action == truth));
            }
        }
    }

    /// The mentions of some sentences, which are written side by side, in text order.
    pub fn write_brackets(
        &self,
        tape: &mut Tape,
        source: &EncoderContext,
        sentences: &[Range<usize>],
    ) -> Vec<Range<usize>> {
        let start = |sentence: &Range<usize>| (Cursor::new(sentence.clone()), HiddenState::new(STATE));
        let (mut active, mut mentions): (Vec<_>, _) = (sentences.iter().map(start).collect(), Vec::new());
        let remembered = |active: &[(Cursor, HiddenState)]| {
            Matrix::of_rows(STATE, active.iter().map(|(_, memory)| &memory.state[..]))
        };
        loop {
            mentions
                .extend(active.extract_if(.., |(cursor, _)| cursor.is_done()).flat_map(|(cursor, _)| cursor.closed));
            if active.is_empty() {
                break;
            }
            tape.aside(|tape| {
                let views: Vec<_> = active.iter().map(|(cursor, _)| cursor.view()).collect();
                let (input, before) = (self.input(tape, source, &views), tape.constant(remembered(&active)));
                let gates = tape.sum().layer(self.lstm.input, input).layer(self.lstm.recurrent, before).finish();
                active
                    .iter_mut()
                    .zip(tape[gates].clone().rows_mut())
                    .for_each(|((_, memory), gates)| memory.advance(gates));
                let after = tape.constant(remembered(&active));
                let scores = self.action_scores(tape, input, after);
                for (((cursor, _), view), scores) in active.iter_mut().zip(&views).zip(tape[scores].rows()) {
                    let score = |action: usize| view.allowed[action].then(|| scores[action] + BONUSES[action]);
                    cursor.take(ACTIONS[highest(ACTIONS.len(), score).expect("an unfinished sentence has a way on")]);
                }
            });
        }
        in_text_order(mentions)
    }
}
