//! e2e-coref (Lee et al. 2017): every short span is scored as a mention, and the best ones are ranked as antecedents.

use std::ops::Range;
use std::sync::Arc;

use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};

use super::fit::{Recipe, fit};
use super::ranking::{Ranking, SpanModel, Thresholded, mean};
use super::spans::{Found, HALF, SpanScorer, Words, gold_spans, in_text_order, sentences_in};
use crate::document::{Document, EntityId, Span, WordId};
use crate::learn::neural::{Embedding, Lstm, Matrix, Plan, Rates, Rounded, Tape};
use crate::learn::ragged::Ragged;
use crate::pretrained::Frozen;
use crate::pretrained::vectors::{WIDTH, WordVectors};
use crate::resolve::decode::sigmoid;
use crate::resolve::training::objective::{GRADIENT_FLOOR, thin};
use crate::resolve::training::{Trained, Training};
use crate::{Result, watch};

/// The widths of the character CNN's windows, in bytes, and the filters of each.
const WINDOWS: [usize; 3] = [3, 4, 5];
const FILTERS: usize = 32;
const LONGEST_WORD: usize = 24;
const STATE: usize = 208;
const LONGEST_SPAN: usize = 10;
const SPANS_PER_WORD: f32 = 0.4;
/// The most words that are read and pruned together. In training, antecedents come from these too.
const SEGMENT: usize = 400;

type Vectors = WordVectors<{ HALF / WIDTH }>;

#[derive(Serialize, Deserialize)]
pub(in crate::resolve) struct EndToEnd {
    vectors: Arc<Vectors>,
    /// Several for an ensemble.
    networks: Vec<Rounded>,
}

struct Network {
    filters: [Embedding; 3],
    lstms: [Lstm; 2],
    spans: SpanScorer,
}

/// Some whole sentences of a document.
struct Segment<'a> {
    document: &'a Document,
    words: Range<usize>,
    vectors: Matrix,
}

impl<'a> Segment<'a> {
    /// A sentence is cut only if it is longer than a segment.
    fn all_of(document: &'a Document, vectors: &Vectors) -> impl Iterator<Item = Result<Self>> {
        let (count, mut start) = (document.words.len(), 0);
        let opening = |word| document[document.sentence_of(WordId::new(word))].span.first.index();
        let stretches = std::iter::from_fn(move || {
            let limit = count.min(start + SEGMENT);
            let end = if limit < count && opening(limit) > start { opening(limit) } else { limit };
            Some(std::mem::replace(&mut start, end)..end).filter(|words| !words.is_empty())
        });
        stretches.map(move |words| {
            let values = vectors.of_words(document, words.clone())?.into_flattened();
            Ok(Self { document, words, vectors: Matrix { width: HALF, values } })
        })
    }

    /// In text order.
    fn spans(&self) -> Vec<Range<usize>> {
        let from =
            |first: usize, end: usize| (first + 1..=end.min(first + LONGEST_SPAN)).rev().map(move |end| first..end);
        let of_sentence = |words: Range<usize>| words.clone().flat_map(move |first| from(first, words.end));
        sentences_in(self.document, &self.words).into_iter().flat_map(of_sentence).collect()
    }

    /// The best spans of which no two cross, in text order.
    fn prune(&self, spans: &[Range<usize>], scores: &[f32]) -> Vec<Range<usize>> {
        let mut order: Vec<_> = (0..spans.len()).collect();
        order.sort_by(|&a, &b| scores[b].total_cmp(&scores[a]));
        let crosses = |a: &Range<usize>, b: &Range<usize>| a.start < b.start && b.start < a.end && a.end < b.end;
        let (mut kept, wanted) = (Vec::new(), (SPANS_PER_WORD * self.words.len() as f32).ceil() as usize);
        for span in order.into_iter().map(|span| &spans[span]) {
            if kept.len() < wanted && !kept.iter().any(|other| crosses(span, other) || crosses(other, span)) {
                kept.push(span.clone());
            }
        }
        in_text_order(kept)
    }

    fn found(&self, spans: &[Range<usize>]) -> Vec<Found> {
        spans.iter().map(|rows| Found::new(self.document, &self.vectors, self.words.start, rows.clone())).collect()
    }
}

impl Network {
    fn new() -> (Self, Plan) {
        let mut plan = Plan::default();
        let filters = WINDOWS.map(|window| plan.table(window * 256, FILTERS));
        let lstms = [(); 2].map(|()| plan.lstm(HALF + WINDOWS.len() * FILTERS, STATE));
        (Self { filters, lstms, spans: SpanScorer::new(&mut plan, 2 * STATE) }, plan)
    }

    fn read(&self, tape: &mut Tape, segment: &Segment) -> Words {
        let spelling = |word: usize| {
            let letters = segment.document.form(WordId::new(word)).bytes().take(LONGEST_WORD);
            // Spaces mark both ends, and fill the widest window.
            Vec::from_iter([b' '].into_iter().chain(letters).chain([b' '; 3]))
        };
        let spellings: Vec<_> = segment.words.clone().map(spelling).collect();
        let vectors = tape.constant(segment.vectors.clone());
        let mut input = vectors;
        for (&table, window) in self.filters.iter().zip(WINDOWS) {
            let (mut bags, mut ranges) = (Ragged::default(), Vec::new());
            for spelling in &spellings {
                let first = bags.len();
                for bytes in spelling.windows(window) {
                    bags.push_row(bytes.iter().zip(0..).map(|(&byte, place)| 256 * place + u32::from(byte)));
                }
                ranges.push(first..bags.len());
            }
            let responses = tape.sum().bags(table, bags).finish();
            let strongest = tape.highest(responses, ranges.into_iter());
            input = tape.beside(input, strongest);
        }
        let input = tape.drop_out(input, 0.35);
        let sentences = sentences_in(segment.document, &segment.words).into_iter();
        let states =
            tape.lstm(&self.lstms, input, sentences.map(|words| words.map(|word| word as u32).collect()).collect());
        let (states, values) = (tape.drop_out(states, 0.25), tape.drop_out(vectors, 0.25));
        self.spans.read(tape, states, values)
    }

    fn mention_scores(&self, tape: &mut Tape, words: &Words, spans: &[Range<usize>]) -> Vec<f32> {
        let of_some = |spans: &[Range<usize>]| {
            tape.aside(|tape| {
                let vectors = self.spans.describe(tape, words, spans);
                let scores = self.spans.mentions(tape, vectors);
                tape.column(scores, 0)
            })
        };
        spans.chunks(256).flat_map(of_some).collect()
    }

    fn learn(&self, tape: &mut Tape, segment: &Segment, gold: &FxHashMap<Span, EntityId>) {
        let (words, spans) = (self.read(tape, segment), segment.spans());
        let scores = self.mention_scores(tape, &words, &spans);
        let kept = segment.prune(&spans, &scores);
        let (vectors, found) = (self.spans.describe(tape, &words, &kept), segment.found(&kept));
        let candidates = self.spans.candidates(tape, vectors, &found);
        self.spans.learn(tape, &candidates, gold);

        // From the links alone, a small corpus would teach what a mention is only in hundreds of epochs.
        let start = segment.words.start;
        let is_gold = |span: &Range<usize>| gold.contains_key(&Span::new(start + span.start, start + span.end - 1));
        let derivatives = spans.iter().zip(scores).map(|(span, score)| sigmoid(score) - f32::from(is_gold(span)));
        let mut gradient = derivatives.enumerate().collect();
        thin(&mut gradient, GRADIENT_FLOOR, tape.random());
        let (wrong, derivatives): (Vec<_>, Vec<_>) =
            gradient.into_iter().map(|(span, derivative)| (spans[span].clone(), derivative)).unzip();
        let vectors = self.spans.describe(tape, &words, &wrong);
        let scores = self.spans.mentions(tape, vectors);
        tape.seed_gradients(scores, derivatives);
    }
}

impl SpanModel for EndToEnd {
    const CHOOSES_ENTITIES: bool = false;
    const INPUTS: &[&str] = &["word_vectors", "characters", "sentences", "speakers"];

    /// An ensemble prunes by its mean mention scores, and then averages the scores of the pairs.
    fn rank(&self, document: &Document, ranking: &mut Ranking) -> Result<()> {
        let ((network, _), check) = (Network::new(), watch::checker());
        for segment in Segment::all_of(document, &self.vectors) {
            let segment = check().and(segment)?;
            let spans = segment.spans();
            let read = |weights| {
                let mut tape = Tape::new(weights);
                let words = network.read(&mut tape, &segment);
                (network.mention_scores(&mut tape, &words, &spans), (tape, words))
            };
            let (scores, runs): (Vec<_>, Vec<_>) = self.networks.iter().map(|weights| &**weights).map(read).unzip();
            let kept = segment.prune(&spans, &mean(scores.iter().map(|scores| &scores[..])));
            let vectors = runs.into_iter().map(|(mut tape, words)| {
                let vectors = network.spans.describe(&mut tape, &words, &kept);
                tape[vectors].clone()
            });
            ranking.add(&network.spans, &self.networks, vectors.collect(), segment.found(&kept));
        }
        Ok(())
    }

    fn stands_alone(score: f32) -> bool {
        score > 0.0
    }

    fn encoder(&self) -> Option<&Frozen> {
        None
    }

    fn check(&self) -> Result<(), String> {
        self.networks.first().ok_or("it has no network")?;
        self.networks.iter().try_for_each(|weights| Network::new().1.check(weights))?;
        self.vectors.check()
    }
}

pub(in crate::resolve) fn train(training: Training) -> Result<Trained<Thresholded<EndToEnd>>> {
    let documents = || training.train.iter().map(|prepared| &prepared.document);
    let vectors = Arc::new(Vectors::load(training.settings.vectors.as_deref(), documents())?);
    let (gold, mut examples) = (Vec::from_iter(documents().map(gold_spans)), Vec::new());
    for (document, gold) in documents().zip(&gold) {
        for segment in Segment::all_of(document, &vectors) {
            examples.push((segment?, gold));
        }
    }
    let (network, plan) = Network::new();
    let rates = Rates { layers: 1.5e-3, decay: 0.1, tables: 0.1 };
    let recipe = Recipe { plan, rates, epochs: 16, networks: training.settings.ensemble.get() };
    let finish = |networks| {
        let model = EndToEnd { vectors: vectors.clone(), networks };
        Thresholded::calibrated(model, training, |model, document, ranking| {
            model.rank(&training.dev[document].document, ranking)
        })
    };
    fit(training, recipe, &examples, |(segment, gold), _, tape| network.learn(tape, segment, gold), finish)
}
