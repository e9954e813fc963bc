//! Coreference as text (Zhang et al. 2023): a decoder copies the words, and writes brackets and entity numbers.

mod brackets;
mod decoder;

use std::ops::Range;
use std::path::Path;

use rayon::prelude::*;
use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};

use self::decoder::Decoder;
use super::fit::{Recipe, fit};
use super::ranking::{Ranking, SpanModel, Thresholded};
use super::spans::{Found, gold_spans, in_text_order, sentences_in};
use crate::document::{Document, EntityId, Span};
use crate::features::Prepared;
use crate::learn::neural::{Matrix, Rates, Rounded, Tape};
use crate::pretrained::{Depth, Encoder, Frozen, Passage, Scaling, States};
use crate::resolve::training::checkpoint::Checkpoint;
use crate::resolve::training::{Trained, Training};
use crate::{Error, Result, progress, watch};

const DEFAULT_ENCODER: &str = "hf:google-t5/t5-small";
/// How many of the encoder's passages the decoder takes at once.
const PASSAGES: usize = 2;

#[derive(Serialize, Deserialize)]
pub(in crate::resolve) struct Seq2Seq {
    encoder: Frozen,
    scaling: Scaling,
    weights: Rounded,
}

/// Some words with their states.
struct Segment {
    words: Range<usize>,
    states: Vec<States>,
}

impl Segment {
    fn new(encoder: &Encoder, passages: &[Passage], folder: Option<&Path>) -> Result<Self> {
        let encode = |passage: &Passage| {
            let checkpoint = Checkpoint::new(folder, "states", (encoder.identity(), passage));
            let all = Vec::from_iter(0..passage.pieces.len());
            checkpoint.or_else(|| Ok(States::new(&passage.own_states(&encoder.run(passage, &all, |_| (), |_| ())?))))
        };
        let words = passages[0].own.start..passages[passages.len() - 1].own.end;
        Ok(Self { words, states: passages.par_iter().map(encode).collect::<Result<_>>()? })
    }

    fn rows(&self) -> impl Iterator<Item = &[[u8; 2]]> {
        self.states.iter().flat_map(States::rows)
    }

    fn found(&self, document: &Document, states: &Matrix, spans: &[Range<usize>]) -> Vec<Found> {
        spans.iter().map(|rows| Found::new(document, states, self.words.start, rows.clone())).collect()
    }
}

impl Seq2Seq {
    fn rank_segments<S: std::borrow::Borrow<Segment>>(
        &self,
        document: &Document,
        segments: impl Iterator<Item = Result<S>>,
        ranking: &mut Ranking,
    ) -> Result<()> {
        let (decoder, _) = Decoder::new(self.scaling.width());
        for segment in segments {
            let segment = segment?;
            let (segment, tape) = (segment.borrow(), &mut Tape::new(&self.weights));
            let states = self.scaling.apply(segment.rows());
            let source = decoder.read(tape, states.clone());
            let spans = decoder.write_brackets(tape, &source, &sentences_in(document, &segment.words));
            let vectors = decoder.spans.describe(tape, &source.words, &spans);
            let (vectors, found) = (vec![tape[vectors].clone()], segment.found(document, &states, &spans));
            ranking.add(&decoder.spans, std::slice::from_ref(&self.weights), vectors, found);
        }
        Ok(())
    }
}

impl SpanModel for Seq2Seq {
    const CHOOSES_ENTITIES: bool = true;
    const INPUTS: &[&str] = &["encoder_states", "sentences", "speakers"];

    fn rank(&self, document: &Document, ranking: &mut Ranking) -> Result<()> {
        let encoder = self.encoder.load(None)?;
        if encoder.width() != self.scaling.width() {
            return Err(Error::Data("the model does not fit its encoder".into()));
        }
        let (passages, check) = (encoder.passages(document, &[]), watch::checker());
        let segment = |passages| check().and_then(|()| Segment::new(&encoder, passages, None));
        self.rank_segments(document, passages.chunks(PASSAGES).map(segment), ranking)
    }

    fn stands_alone(_: f32) -> bool {
        true
    }

    fn encoder(&self) -> Option<&Frozen> {
        Some(&self.encoder)
    }

    fn check(&self) -> Result<(), String> {
        Decoder::new(self.scaling.width()).1.check(&self.weights)
    }
}

struct Example<'a> {
    document: &'a Document,
    segment: &'a Segment,
    gold: &'a FxHashMap<Span, EntityId>,
}

impl Example<'_> {
    fn learn(&self, decoder: &Decoder, scaling: &Scaling, tape: &mut Tape) {
        let Self { document, segment, gold } = *self;
        let (words, states) = (&segment.words, scaling.apply(segment.rows()));
        let inside =
            gold.keys().map(|span| span.range()).filter(|span| span.start >= words.start && span.end <= words.end);
        let mentions = in_text_order(inside.map(|span| span.start - words.start..span.end - words.start).collect());
        let (source, sentences) = (decoder.read(tape, states.clone()), sentences_in(document, words));
        decoder.learn_brackets(tape, &source, &sentences, &mentions);

        // It has to learn to give its own wrong brackets a new number. At first there are thousands of those.
        let mut written = decoder.write_brackets(tape, &source, &sentences);
        written.truncate(words.len() / 2);
        let spans = in_text_order([mentions, written].concat());
        let (vectors, found) =
            (decoder.spans.describe(tape, &source.words, &spans), segment.found(document, &states, &spans));
        let candidates = decoder.spans.candidates(tape, vectors, &found);
        decoder.spans.learn(tape, &candidates, gold);
    }
}

pub(in crate::resolve) fn train(training: Training) -> Result<Trained<Thresholded<Seq2Seq>>> {
    let frozen = Frozen::new(training.settings.encoder.as_deref().unwrap_or(DEFAULT_ENCODER), Depth::All)?;
    let (encoder, check) = (frozen.load(None)?, watch::checker());
    let bar = progress::bar((training.train.len() + training.dev.len()) as u64, "encoding");
    let encode = |prepared: &Prepared| -> Result<Vec<_>> {
        let folder = training.settings.checkpoint.as_deref();
        let segment = |passages| check().and_then(|()| Segment::new(&encoder, passages, folder));
        let passages = encoder.passages(&prepared.document, &[]);
        passages.chunks(PASSAGES).map(segment).collect::<Result<_>>().inspect(|_| bar.inc(1))
    };
    let encode_all = |documents: &[Prepared]| documents.par_iter().map(encode).collect::<Result<Vec<_>>>();
    let (train, dev) = (encode_all(training.train)?, encode_all(training.dev)?);
    bar.finish_and_clear();

    let scaling = Scaling::fit(encoder.width(), train.iter().flatten().flat_map(Segment::rows));
    let gold: Vec<_> = training.train.iter().map(|prepared| gold_spans(&prepared.document)).collect();
    let mut examples = Vec::new();
    for ((Prepared { document, .. }, segments), gold) in training.train.iter().zip(&train).zip(&gold) {
        examples.extend(segments.iter().map(|segment| Example { document, segment, gold }));
    }
    let (decoder, plan) = Decoder::new(encoder.width());
    let recipe = Recipe { plan, rates: Rates { layers: 1.5e-3, decay: 0.1, tables: 0.1 }, epochs: 10, networks: 1 };
    let finish = |mut networks: Vec<Rounded>| {
        let model = Seq2Seq { encoder: frozen.clone(), scaling: scaling.clone(), weights: networks.remove(0) };
        Thresholded::calibrated(model, training, |model, document, ranking| {
            model.rank_segments(&training.dev[document].document, dev[document].iter().map(Ok), ranking)
        })
    };
    fit(training, recipe, &examples, |example, _, tape| example.learn(&decoder, &scaling, tape), finish)
}
