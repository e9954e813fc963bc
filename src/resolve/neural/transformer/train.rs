//! Trains the trees, runs the encoder once, and trains the networks on the mistakes that the trees make on unseen text.

use rayon::prelude::*;
use rustc_hash::FxHashMap;

use super::links::GENERAL_COLUMNS;
use super::segmented::{EncoderOutput, MentionStates, STATES, Segmented, View, attention_width};
use super::{Calibration, Prediction, Shape, Transformer, redraws};
use crate::document::Span;
use crate::learn::neural::{Rates, Rounded, Tape};
use crate::pretrained::{Depth, Frozen, Scaling};
use crate::resolve::boosted::{self, Shortlist, Unseen};
use crate::resolve::neural::fit::{Recipe, fit};
use crate::resolve::training::{Trained, Training, count_by, scored_extent};
use crate::{Result, mention, perturb, progress, watch};

const ENGLISH_ENCODER: &str = "hf:FacebookAI/roberta-base";
const MULTILINGUAL_ENCODER: &str = "hf:FacebookAI/xlm-roberta-base";
/// So many networks learn the links, each from its own start, and their corrections are averaged.
const NETWORKS: usize = 2;
/// Those that are tried on dev. The first is taken without one.
const CALIBRATIONS: [(f32, f32); 6] = [(0.8, 0.0), (0.6, 0.0), (1.0, 0.0), (0.8, -0.5), (0.8, 0.4), (1.0, -0.5)];

/// The encoder reads so many words of each further corpus.
const MOST_FURTHER_WORDS: usize = 320_000;

/// A document with all that the encoder says of it.
struct Encoded<'a> {
    segmented: Segmented<'a>,
    outputs: Vec<EncoderOutput>,
    mention_states: MentionStates,
}

impl Encoded<'_> {
    fn views(&self) -> Vec<View<'_>> {
        self.segmented.views(&self.segmented.segments, &self.outputs, &self.mention_states)
    }
}

/// By mention.
struct Answers {
    labels: Vec<Vec<Option<bool>>>,
    /// Only the first corpus teaches the edges.
    spans: Option<Vec<Option<Span>>>,
}

impl Answers {
    /// A mention stands for the gold mention with its head, as its edges are learned apart.
    fn of_chains(segmented: &Segmented) -> Self {
        let (prepared, paired) =
            (segmented.prepared, || segmented.segments.iter().flat_map(|segment| &segment.mentions));
        let mut profiles: Vec<_> = paired().map(|&mention| prepared.mentions[mention].clone()).collect();
        mention::match_gold_by_head(&prepared.document, &prepared.words, &mut profiles);
        let (mut entities, mut spans) = (vec![None; prepared.len()], vec![None; prepared.len()]);
        for (&mention, profile) in paired().zip(profiles) {
            entities[mention] = profile.entity;
            spans[mention] = profile.gold.and_then(|gold| prepared.document[gold].extent.hull());
        }
        let labels = |(anaphor, shortlist): (usize, &Shortlist)| {
            let corefers = |other: usize| Some(entities[anaphor].is_some() && entities[anaphor] == entities[other]);
            shortlist.choices.iter().map(|choice| corefers(choice.antecedent)).collect()
        };
        Self { labels: segmented.shortlists.iter().enumerate().map(labels).collect(), spans: Some(spans) }
    }
}

pub(in crate::resolve) fn train<'a>(training: Training<'a>) -> Result<Trained<Transformer>> {
    let default = if training.is_universal() { MULTILINGUAL_ENCODER } else { ENGLISH_ENCODER };
    let frozen = Frozen::new(training.settings.encoder.as_deref().unwrap_or(default), Depth::Most)?;
    let encoder = frozen.load(None)?;
    let (trees, unseen) = boosted::train_for_correction(training, MOST_FURTHER_WORDS)?;

    let lesson = |Unseen { prepared, turn, shortlists, labels }: Unseen<'a>| {
        // The encoder reads every second text or copy with its genders swapped, so that a stereotype predicts nothing.
        let is_swapped = turn % 2 == 1 && !prepared.grammar().is_universal();
        let swapped = is_swapped.then(|| perturb::with_gender_swapped(&prepared.document));
        let segmented = Segmented::new(prepared, swapped.as_ref().unwrap_or(&prepared.document), shortlists, &encoder);
        let answers = labels.map_or_else(|| Answers::of_chains(&segmented), |labels| Answers { labels, spans: None });
        (segmented, answers)
    };
    let (all_segmented, answers): (Vec<_>, Vec<_>) = unseen.into_par_iter().map(lesson).unzip();
    let dev: Vec<_> = training
        .dev
        .par_iter()
        .map(|prepared| Segmented::new(prepared, &prepared.document, trees.wide_shortlists(prepared), &encoder))
        .collect();
    log::info!("running the encoder");
    let bar = progress::bar(
        all_segmented.iter().chain(&dev).map(|segmented| segmented.segments.len() as u64).sum(),
        "encoding",
    );
    let check = watch::checker();
    let encode = |segmented| -> Result<_> {
        let Segmented { segments, .. } = &segmented;
        let folder = training.settings.checkpoint.as_deref();
        let read = |segment| check().and_then(|()| segmented.read(&encoder, segment, folder)).inspect(|_| bar.inc(1));
        let (mut outputs, mut mention_states) =
            (segments.par_iter().map(read).collect::<Result<Vec<_>>>()?, MentionStates::default());
        mention_states.take(segments, &mut outputs);
        Ok(Encoded { segmented, outputs, mention_states })
    };
    let lessons = all_segmented.into_par_iter().map(encode).collect::<Result<Vec<_>>>()?;
    let dev = dev.into_par_iter().map(encode).collect::<Result<Vec<_>>>()?;
    bar.finish_and_clear();

    let passages = lessons.iter().zip(&answers);
    let passages = passages.flat_map(|(lesson, answers)| lesson.views().into_iter().map(move |view| (view, answers)));
    let (complete, partial): (Vec<_>, Vec<_>) = passages.partition(|(_, answers)| answers.spans.is_some());
    // A passage with few labels would be a poor step of its own, so each goes with one of the first corpus.
    let mut examples: Vec<_> = complete.iter().map(|&passage| vec![passage]).collect();
    (0..examples.len()).cycle().zip(partial).for_each(|(at, passage)| examples[at].push(passage));
    let (views, names) = (|| complete.iter().map(|&(view, _)| view), trees.pair_columns());
    let of_mentions =
        views().flat_map(|view| view.segment.mentions.iter().map(|&mention| view.mention_states.of(mention)));
    let mut columns = Vec::from_iter(0..names.len());
    columns.sort_by_key(|&column| !GENERAL_COLUMNS.contains(&names[column].as_str()));
    let shape = Shape {
        mentions: Scaling::fit(STATES * encoder.width(), of_mentions),
        words: Scaling::fit(encoder.width(), views().flat_map(|view| view.output.words.rows())),
        columns,
        attention: attention_width(&encoder),
    };
    let (links, edges, plan) = shape.networks(NETWORKS);
    let learn = |example: &Vec<(View, &Answers)>, _, tape: &mut Tape| {
        for &(view, answers) in example {
            links.iter().for_each(|links| links.learn(tape, view, &answers.labels, answers.spans.is_none()));
            if let Some(spans) = answers.spans.as_ref().filter(|_| redraws(view.segmented.prepared)) {
                edges.learn(tape, view, spans);
            }
        }
    };
    let finish = |mut networks: Vec<Rounded>| {
        let weights = networks.remove(0);
        let judge = |document: &Encoded| {
            let mut prediction = Prediction::default();
            shape.judge(&weights, &document.views(), &mut prediction);
            prediction
        };
        let predictions: Vec<_> = dev.par_iter().map(judge).collect();
        let calibrations = CALIBRATIONS.map(|(factor, shift)| Calibration { factor, shift });
        let count = |calibration, document: usize| {
            let (segmented, prediction) = (&dev[document].segmented, &predictions[document]);
            let spans: FxHashMap<_, _> = prediction.spans.iter().copied().collect();
            let extent = |mention| {
                spans.get(&mention).map_or_else(|| scored_extent(segmented.prepared, mention), |&span| span.into())
            };
            Ok(count_by(
                &segmented.prepared.document,
                segmented.prepared.len(),
                &prediction.links(&trees, segmented, calibration, false),
                extent,
            ))
        };
        let (calibration, score) = training.best_on_dev(calibrations, count)?;
        Ok((
            Transformer { trees: trees.clone(), encoder: frozen.clone(), shape: shape.clone(), weights, calibration },
            score,
        ))
    };
    let recipe = Recipe { plan, rates: Rates { layers: 1e-3, decay: 0.3, tables: 0.05 }, epochs: 4, networks: 1 };
    fit(training, recipe, &examples, learn, finish)
}
