//! A frozen transformer encoder on top of the linguistic features.
//!
//! The `boosted` trees shortlist each anaphor's antecedents. Small networks correct their scores from the encoder's
//! states and from its attention between the two heads, and another redraws the mentions' edges.

mod edges;
mod links;
mod neutral;
mod segmented;
mod train;

use rayon::prelude::*;
use serde::{Deserialize, Serialize};

use self::edges::Edges;
use self::links::Links;
use self::segmented::{MentionStates, STATES, Segmented, View, attention_width};
pub(in crate::resolve) use self::train::train;
use super::ranking::mean;
use crate::document::{Span, WordId};
use crate::features::{Prepared, Selection, Site};
use crate::learn::neural::{Plan, Rounded, Tape, Weights};
use crate::mention::Source;
use crate::pretrained::{Frozen, Scaling};
use crate::resolve::boosted::Boosted;
use crate::resolve::link::{Link, Linker, Linking, Reads};
use crate::resolve::model::{Model, Response, Sections};
use crate::{Error, Result, watch};

#[derive(Serialize, Deserialize)]
pub(in crate::resolve) struct Transformer {
    trees: Boosted,
    encoder: Frozen,
    shape: Shape,
    weights: Rounded,
    calibration: Calibration,
}

/// What the networks read.
#[derive(Clone, Serialize, Deserialize)]
struct Shape {
    mentions: Scaling,
    words: Scaling,
    /// Of the trees' rows for pairs, the [general ones](links::GENERAL_COLUMNS) first.
    columns: Vec<usize>,
    attention: usize,
}

/// A correction is multiplied by `factor`, and then `shift` is added.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
struct Calibration {
    factor: f32,
    shift: f32,
}

/// What the networks say of some mentions: the corrections of each one's shortlist, and the spans that they would change.
#[derive(Default)]
struct Prediction {
    corrections: Vec<(usize, Vec<f32>)>,
    spans: Vec<(usize, Span)>,
}

impl Shape {
    /// With so many networks for the links.
    fn networks(&self, count: usize) -> (Vec<Links<'_>>, Edges<'_>, Plan) {
        let mut plan = Plan::default();
        let links = (0..count).map(|_| Links::new(&mut plan, &self.mentions, &self.columns, self.attention)).collect();
        (links, Edges::new(&mut plan, &self.words), plan)
    }

    /// Those that these are the weights of. The edges have two tables, and each network for the links has one.
    fn networks_of(&self, weights: &Weights) -> (Vec<Links<'_>>, Edges<'_>, Plan) {
        self.networks(weights.tables().saturating_sub(2).max(1))
    }

    /// Adds the prediction on some segments.
    fn judge(&self, weights: &Weights, views: &[View], prediction: &mut Prediction) {
        let (links, edges, _) = self.networks_of(weights);
        let of_segment = |&view: &View| {
            let (tape, inputs) = (&mut Tape::new(weights), links[0].inputs(view));
            let of_network = |links: &Links| {
                tape.aside(|tape| {
                    let corrections = links.corrections(tape, inputs.clone());
                    tape.column(corrections, 0)
                })
            };
            let mut values = mean(Vec::from_iter(links.iter().map(of_network)).iter().map(Vec::as_slice)).into_iter();
            let of_anaphor = |&anaphor: &usize| {
                (anaphor, values.by_ref().take(view.segmented.shortlists[anaphor].choices.len()).collect())
            };
            let corrections: Vec<_> = view.segment.mentions.iter().map(of_anaphor).collect();
            let prepared = view.segmented.prepared;
            let mut spans = redraws(prepared).then(|| edges.draw(tape, view));
            spans
                .iter_mut()
                .for_each(|spans| spans.retain(|&(mention, span)| keeps_name(prepared.site(mention), span)));
            (corrections, spans)
        };
        for (corrections, spans) in views.par_iter().map(of_segment).collect::<Vec<_>>() {
            prediction.corrections.extend(corrections);
            prediction.spans.extend(spans.into_iter().flatten());
        }
    }
}

/// Outside English, the [scheme](crate::resolve::boosted::Scheme) draws the spans.
fn redraws(prepared: &Prepared) -> bool {
    prepared.source == Source::Detected && !prepared.grammar().is_universal()
}

/// *Tanaka Motors Inc.* may lose an apposition, but none of the proper nouns around its head.
fn keeps_name(mention: Site, span: Span) -> bool {
    let is_in_name = |word: &WordId| mention.span.contains(*word) && mention.words().tag(*word).is_proper();
    let (before, after) = ((0..mention.head_word().0).rev().map(WordId), (mention.head_word().0..).map(WordId));
    let mut name = before.take_while(is_in_name).chain(after.take_while(is_in_name));
    mention.prepared.cast().name(mention.index).is_none() || name.all(|word| span.contains(word))
}

impl Prediction {
    fn links(&self, trees: &Boosted, segmented: &Segmented, calibration: Calibration, explain: bool) -> Vec<Link> {
        let mut by_mention = vec![Vec::new(); segmented.prepared.len()];
        for (anaphor, corrections) in &self.corrections {
            by_mention[*anaphor] =
                corrections.iter().map(|value| value * calibration.factor + calibration.shift).collect();
        }
        trees.link_corrected(segmented.prepared, &segmented.shortlists, &by_mention, explain)
    }
}

impl Model for Transformer {
    fn resolve(&self, prepared: &Prepared, linking: Linking, singletons: bool) -> Result<Response> {
        let (encoder, check) = (self.encoder.load(None)?, watch::checker());
        if (encoder.width(), attention_width(&encoder)) != (self.shape.words.width(), self.shape.attention) {
            return Err(Error::Data("the model does not fit its encoder".into()));
        }
        let segmented = Segmented::new(prepared, &prepared.document, self.trees.wide_shortlists(prepared), &encoder);
        let (mut mention_states, mut prediction) = (MentionStates::default(), Prediction::default());
        let (last_segments, mut done) = (segmented.last_segments(), 0);
        for segments in segmented.segments.chunks(4 * rayon::current_num_threads()) {
            let read = |segment| check().and_then(|()| segmented.read(&encoder, segment, None));
            let mut outputs = segments.par_iter().map(read).collect::<Result<Vec<_>>>()?;
            mention_states.take(segments, &mut outputs);
            self.shape.judge(&self.weights, &segmented.views(segments, &outputs, &mention_states), &mut prediction);
            done += segments.len();
            mention_states.retain(|mention| last_segments[mention] >= done);
        }
        let links = prediction.links(&self.trees, &segmented, self.calibration, linking.explain);
        let mut response = Response::with_quotations(prepared, links, singletons);
        response.redrawn =
            prediction.spans.iter().map(|&(mention, span)| (prepared.mentions[mention].extent.clone(), span)).collect();
        Ok(response)
    }

    fn select(&self, prepared: &Prepared) -> Selection {
        Linker::select(&self.trees, prepared)
    }

    fn reads(&self) -> Reads {
        let mut reads = Linker::reads(&self.trees);
        reads.inputs.extend(["encoder_states", "encoder_attention"].map(String::from));
        reads
    }

    fn encoder(&self) -> Option<&Frozen> {
        Some(&self.encoder)
    }

    fn check(&self) -> Result<(), String> {
        Linker::check(&self.trees)?;
        let (Shape { mentions, words, columns, .. }, names) = (&self.shape, self.trees.pair_columns());
        if mentions.width() != STATES * words.width() || columns.iter().any(|&column| column >= names.len()) {
            return Err("the network does not fit the trees".into());
        }
        self.shape.networks_of(&self.weights).2.check(&self.weights)
    }

    fn store(&self) -> postcard::Result<Sections> {
        Sections::default().with(self)
    }
}
