//! The network that chooses a mention's first and last word, among all words around its head.

use std::ops::Range;

use rand::RngExt;

use super::segmented::View;
use crate::document::Span;
use crate::learn::neural::{Embedding, Layer, Plan, Tape, Var};
use crate::learn::ragged::Ragged;
use crate::pretrained::Scaling;
use crate::resolve::neural::spans::bin;
use crate::resolve::training::objective::{highest, softmax};

const WORD: usize = 128;
const HIDDEN: usize = 64;
/// How far from its head a mention may start, and how far it may end.
const REACH: [usize; 2] = [12, 40];
/// Up to this distance from the parser's edge, each distance is a feature.
const NEAR: usize = 4;
const FEATURES: usize = 10 + 2 * NEAR + 1 + 1;
/// The share of the training mentions whose parse is hidden. The parser knows the training texts too well.
const UNPARSED: f64 = 0.3;

pub(super) struct Edges<'a> {
    scaling: &'a Scaling,
    words: Layer,
    /// For the first word and for the last.
    sides: [Side; 2],
}

struct Side {
    /// For the word at the edge, the one beyond it, and the head.
    places: [Layer; 3],
    features: Embedding,
    output: Layer,
}

/// A mention, and the words that may be its edge on one side.
type Question = (usize, Range<usize>);

impl<'a> Edges<'a> {
    pub fn new(plan: &mut Plan, scaling: &'a Scaling) -> Self {
        let words = plan.layer(scaling.width(), WORD);
        let side = |()| Side {
            places: [(); 3].map(|()| plan.layer(WORD, HIDDEN)),
            features: plan.table(FEATURES, HIDDEN),
            output: plan.layer(HIDDEN, 1),
        };
        Self { scaling, words, sides: [(); 2].map(side) }
    }

    /// For each side: the wanted mentions of a segment whose own edge is within reach, and the scores of their words.
    fn scores(
        &self,
        tape: &mut Tape,
        View { segmented, segment, output, .. }: View,
        is_wanted: impl Fn(usize) -> bool,
    ) -> [(Vec<Question>, Var); 2] {
        let (own, prepared) = (&segment.passage.own, segmented.prepared);
        let states = tape.constant(self.scaling.apply(output.words.rows()));
        let states = tape.drop_out(states, 0.3);
        let words = tape.sum().layer(self.words, states).rectify();
        let row = |word: usize| (word.clamp(own.start, own.end - 1) - own.start) as u32;
        [0, 1].map(|side| {
            let (mut questions, mut rows, mut features) = (Vec::new(), <[Vec<u32>; 3]>::default(), Ragged::default());
            for &mention in segment.mentions.iter().filter(|&&mention| is_wanted(mention)) {
                let (site, head) = (prepared.site(mention), segmented.head(mention));
                let sentence = site.sentence_span().range();
                let reach = if side == 0 { head.saturating_sub(REACH[0])..head + 1 } else { head..head + REACH[1] + 1 };
                let reach = reach.start.max(sentence.start).max(own.start)..reach.end.min(sentence.end).min(own.end);
                let parsed = edge(site.span, side);
                if !reach.contains(&parsed) || site.extent.spans().len() != 1 {
                    continue;
                }
                let rivals = site.before().chain(site.after()).filter(|other| other.root == site.root);
                let offered: Vec<_> = rivals.map(|other| edge(other.span, side)).collect();
                let sees_parse = tape.random.as_mut().is_none_or(|random| !random.random_bool(UNPARSED));
                for word in reach.clone() {
                    let beyond = if side == 0 { word.saturating_sub(1) } else { word + 1 };
                    rows.iter_mut().zip([word, beyond, head]).for_each(|(rows, word)| rows.push(row(word)));
                    let offset = 10 + (word + NEAR).saturating_sub(parsed).min(2 * NEAR);
                    let of_parse = [offset].into_iter().chain(offered.contains(&word).then_some(FEATURES - 1));
                    features.push(bin(word.abs_diff(head)));
                    features.push_row(of_parse.filter(|_| sees_parse).map(|feature| feature as u32));
                }
                questions.push((mention, reach));
            }
            let Side { places, features: table, output } = &self.sides[side];
            let places = places.map(|layer| tape.linear(layer, words));
            let sum = places
                .into_iter()
                .zip(rows)
                .fold(tape.sum().bags(*table, features), |sum, (place, rows)| sum.rows(place, rows));
            let hidden = sum.rectify();
            (questions, tape.linear(*output, hidden))
        })
    }

    /// `gold` has, by mention, the span of the gold mention with its head.
    pub fn learn(&self, tape: &mut Tape, view: View, gold: &[Option<Span>]) {
        let sides = self.scores(tape, view, |mention| gold[mention].is_some());
        for (side, (questions, scores)) in sides.into_iter().enumerate() {
            let (mut values, mut derivatives) = (tape.column(scores, 0).into_iter(), Vec::new());
            for (mention, words) in questions {
                let truth = gold[mention].map(|span| edge(span, side)).filter(|word| words.contains(word));
                let shares = softmax(values.by_ref().take(words.len()).collect());
                let derivative =
                    |(word, share): (usize, f32)| truth.map_or(0.0, |truth| share - f32::from(word == truth));
                derivatives.extend(
                    words
                        .zip(shares)
                        .map(derivative)
                        .map(|derivative| if derivative.abs() < 1e-6 { 0.0 } else { derivative }),
                );
            }
            tape.seed_gradients(scores, derivatives);
        }
    }

    /// The mentions of a segment, each with its best span.
    pub fn draw(&self, tape: &mut Tape, view: View) -> Vec<(usize, Span)> {
        let (segmented, mentions) = (view.segmented, &view.segment.mentions);
        let mut drawn: Vec<_> =
            mentions.iter().map(|&mention| (mention, segmented.prepared.mentions[mention].span)).collect();
        for (side, (questions, scores)) in self.scores(tape, view, |_| true).into_iter().enumerate() {
            let mut values = tape.column(scores, 0).into_iter();
            for (mention, words) in questions {
                let scores: Vec<_> = values.by_ref().take(words.len()).collect();
                let best = words.start + highest(scores.len(), |word| Some(scores[word])).unwrap_or_default();
                let (_, span) = &mut drawn[mentions.partition_point(|&other| other < mention)];
                *span = if side == 0 { Span::new(best, edge(*span, 1)) } else { Span::new(edge(*span, 0), best) };
            }
        }
        drawn.retain(|&(mention, span)| span != segmented.prepared.mentions[mention].span);
        drawn
    }
}

fn edge(span: Span, side: usize) -> usize {
    [span.first, span.last][side].index()
}
