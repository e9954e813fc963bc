//! The scorers of spans and of pairs of spans (Lee et al. 2017), for models that find their own mentions.

use std::ops::Range;

use rustc_hash::FxHashMap;

use crate::document::{Document, EntityId, Span, WordId};
use crate::learn::dense::normalise;
use crate::learn::neural::math::inner;
use crate::learn::neural::{Embedding, Layer, Matrix, Plan, Tape, Var, add};
use crate::learn::ragged::Ragged;
use crate::lexicon::Key;
use crate::resolve::training::objective::{GRADIENT_FLOOR, NO_ANTECEDENT, Objective, thin};

/// The length of each half of a span's vector: that for its edges, and that for its head.
pub(super) const HALF: usize = 128;
const HIDDEN: usize = 160;
/// How many spans before one may be its antecedent.
pub(super) const ANTECEDENTS: usize = 250;
/// The bins of a length or a distance.
const BINS: u32 = 10;
/// The steps of a cosine from 0 to 1.
const STEPS: u32 = 10;
const PAIR_FEATURES: u32 = BINS + STEPS + 3 + 3;

/// 0 to 4, and then by powers of two.
pub(super) fn bin(count: usize) -> u32 {
    if count < 5 { count as u32 } else { (count.ilog2() + 3).min(BINS - 1) }
}

/// The sentences of a stretch of words, as positions within it.
pub(super) fn sentences_in(document: &Document, words: &Range<usize>) -> Vec<Range<usize>> {
    let first = document.sentence_of(WordId::new(words.start)).index();
    let sentences = document.sentences[first..].iter().map(|sentence| sentence.range());
    let within =
        |sentence: Range<usize>| sentence.start.saturating_sub(words.start)..sentence.end.min(words.end) - words.start;
    sentences.take_while(|sentence| sentence.start < words.end).map(within).collect()
}

pub(super) fn in_text_order(mut spans: Vec<Range<usize>>) -> Vec<Range<usize>> {
    spans.sort_by_key(|span| (span.start, std::cmp::Reverse(span.end)));
    spans.dedup();
    spans
}

/// The entity of each gold mention that is an unbroken span.
pub(super) fn gold_spans(document: &Document) -> FxHashMap<Span, EntityId> {
    let whole = document.mentions().iter().filter(|mention| !mention.extent.is_discontinuous());
    whole.filter_map(|mention| Some((mention.extent.hull()?, mention.entity))).collect()
}

/// A span that may be a mention, with what is compared of it beside its vector.
pub(super) struct Found {
    pub span: Span,
    speaker: Key,
    words: Key,
    last_word: Key,
    /// The direction of its words' mean vector.
    gist: Vec<f32>,
}

impl Found {
    /// `vectors` are those of the words from `start` on, and `rows` the span's among them.
    pub fn new(document: &Document, vectors: &Matrix, start: usize, rows: Range<usize>) -> Self {
        let span = Span::new(start + rows.start, start + rows.end - 1);
        let mut gist = vec![0.0; vectors.width];
        rows.for_each(|row| add(&mut gist, &vectors[row]));
        normalise(&mut gist);
        let key = |word| Key::of(&document.form(word).to_lowercase());
        let speaker = Key::of(&document[document[span.first].speaker]);
        Self { span, speaker, words: Key::of_all(span.words().map(key)), last_word: key(span.last), gist }
    }

    fn compare(&self, earlier: &Self, distance: usize) -> [u32; 4] {
        let similarity = ((inner(&self.gist, &earlier.gist) * STEPS as f32) as u32).min(STEPS - 1);
        let strings = u32::from(self.words == earlier.words) + u32::from(self.last_word == earlier.last_word);
        let is_nested = earlier.span.last >= self.span.first;
        let place = if is_nested { 2 } else { u32::from(self.speaker == earlier.speaker) };
        [bin(distance - 1), BINS + similarity, BINS + STEPS + strings, BINS + STEPS + 3 + place]
    }
}

pub(super) struct SpanScorer {
    attention: Layer,
    edges: [Layer; 2],
    lengths: Embedding,
    mention: [Layer; 2],
    /// For the anaphor and for the antecedent.
    sides: [Layer; 2],
    product: Layer,
    features: Embedding,
    pair: Layer,
}

/// What each word gives to the spans that have it.
pub(super) struct Words {
    attention: Var,
    edges: [Var; 2],
    values: Var,
}

/// Some spans in text order, ready to be paired.
pub(super) struct Candidates<'a> {
    found: &'a [Found],
    vectors: Var,
    pub mentions: Var,
    sides: [Var; 2],
}

impl SpanScorer {
    /// For words whose states have this length.
    pub fn new(plan: &mut Plan, state: usize) -> Self {
        Self {
            attention: plan.layer(state, 1),
            edges: [(); 2].map(|()| plan.layer(state, HALF)),
            lengths: plan.table(BINS as usize, HALF),
            mention: [plan.layer(2 * HALF, HIDDEN), plan.layer(HIDDEN, 1)],
            sides: [(); 2].map(|()| plan.layer(2 * HALF, HIDDEN)),
            product: plan.layer(2 * HALF, HIDDEN),
            features: plan.table(PAIR_FEATURES as usize, HIDDEN),
            pair: plan.layer(HIDDEN, 1),
        }
    }

    /// A span's head is a mean of its words' `values`, which are [`HALF`] long.
    pub fn read(&self, tape: &mut Tape, states: Var, values: Var) -> Words {
        let edges = self.edges.map(|layer| tape.linear(layer, states));
        Words { attention: tape.linear(self.attention, states), edges, values }
    }

    /// A vector for each range of words.
    pub fn describe(&self, tape: &mut Tape, words: &Words, spans: &[Range<usize>]) -> Var {
        let mut lengths = Ragged::default();
        spans.iter().for_each(|span| lengths.push_row([bin(span.len() - 1)]));
        let (firsts, lasts) = spans.iter().map(|span| (span.start as u32, span.end as u32 - 1)).unzip();
        let edges =
            tape.sum().rows(words.edges[0], firsts).rows(words.edges[1], lasts).bags(self.lengths, lengths).rectify();
        let heads = tape.attend(words.attention, words.values, spans.to_vec());
        tape.beside(edges, heads)
    }

    /// In the first column, how much each span looks like a mention.
    pub fn mentions(&self, tape: &mut Tape, vectors: Var) -> Var {
        let hidden = tape.sum().layer(self.mention[0], vectors).rectify();
        tape.linear(self.mention[1], hidden)
    }

    pub fn candidates<'a>(&self, tape: &mut Tape, vectors: Var, found: &'a [Found]) -> Candidates<'a> {
        let sides = self.sides.map(|layer| tape.linear(layer, vectors));
        Candidates { found, vectors, mentions: self.mentions(tape, vectors), sides }
    }

    /// In the first column, the score of each anaphor with the span that lies so many before it.
    fn pairs(&self, tape: &mut Tape, spans: &Candidates, pairs: &[(usize, usize)]) -> Var {
        let mut features = Ragged::default();
        for &(anaphor, distance) in pairs {
            features.push_row(spans.found[anaphor].compare(&spans.found[anaphor - distance], distance));
        }
        let (anaphors, antecedents): (Vec<_>, Vec<_>) =
            pairs.iter().map(|&(anaphor, distance)| (anaphor as u32, (anaphor - distance) as u32)).unzip();
        let products = tape.product([(spans.vectors, anaphors.clone()), (spans.vectors, antecedents.clone())]);
        let hidden = (tape.sum().layer(self.product, products).bags(self.features, features))
            .rows(spans.sides[0], anaphors.clone())
            .rows(spans.sides[1], antecedents.clone())
            .rectify();
        tape.sum().layer(self.pair, hidden).rows(spans.mentions, anaphors).rows(spans.mentions, antecedents).finish()
    }

    /// By span from `first` on, the scores of its choices: 0 for no antecedent, then the spans before it, nearest first.
    pub fn scores(&self, tape: &mut Tape, spans: &Candidates, first: usize) -> Ragged<f32> {
        let mut scores = Ragged::default();
        for anaphor in first..spans.found.len() {
            let pairs: Vec<_> = (1..=anaphor.min(ANTECEDENTS)).map(|distance| (anaphor, distance)).collect();
            scores.push(0.0);
            scores.push_row(tape.aside(|tape| {
                let scores = self.pairs(tape, spans, &pairs);
                tape.column(scores, 0)
            }));
        }
        scores
    }

    /// Raises the likelihood of all of each span's true antecedents together.
    pub fn learn(&self, tape: &mut Tape, spans: &Candidates, gold: &FxHashMap<Span, EntityId>) {
        let entities: Vec<_> = spans.found.iter().map(|found| gold.get(&found.span)).collect();
        let (mut pairs, mut derivatives) = (Vec::new(), Vec::new());
        for (anaphor, scores) in self.scores(tape, spans, 0).rows().enumerate() {
            let corefers = |distance| {
                distance > 0 && entities[anaphor].is_some_and(|entity| entities[anaphor - distance] == Some(entity))
            };
            let mut right: Vec<bool> = (0..scores.len()).map(corefers).collect();
            right[NO_ANTECEDENT] = !right.contains(&true);
            let mut gradient = Objective::LIKELIHOOD.gradient(scores, &right).split_off(1);
            thin(&mut gradient, GRADIENT_FLOOR, tape.random());
            pairs.extend(gradient.iter().map(|&(distance, _)| (anaphor, distance)));
            derivatives.extend(gradient.iter().map(|&(_, derivative)| derivative));
        }
        let scores = self.pairs(tape, spans, &pairs);
        tape.seed_gradients(scores, derivatives);
    }
}
