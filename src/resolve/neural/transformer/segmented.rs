//! A document's shortlisted pairs, and what the encoder says of them.

use std::ops::Range;
use std::path::Path;

use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};

use super::neutral;
use crate::Result;
use crate::document::Document;
use crate::features::Prepared;
use crate::learn::bytes;
use crate::learn::neural::{Matrix, add};
use crate::pretrained::{Encoder, Passage, States};
use crate::resolve::boosted::Shortlist;
use crate::resolve::training::checkpoint::Checkpoint;

/// A mention has so many states: its head's in the middle layers, its head's in the upper ones, and the mean of its
/// words' in the middle ones.
pub(super) const STATES: usize = 3;
/// A share of attention is stored as so many steps for each unit of `ln(1 + 100 share)`.
pub(super) const ATTENTION_STEPS: f32 = 55.0;

pub(super) struct Segmented<'a> {
    pub prepared: &'a Prepared,
    pub shortlists: Vec<Shortlist>,
    pub segments: Vec<Segment>,
}

/// A passage, with the mentions that start in it and are in some pair.
pub(super) struct Segment {
    pub passage: Passage,
    pub mentions: Vec<usize>,
}

/// What the encoder says of a segment.
#[derive(Serialize, Deserialize)]
pub(super) struct EncoderOutput {
    /// Empty once a [`MentionStates`] has them.
    mentions: States,
    /// The passage's own words, in the middle layers.
    pub words: States,
    /// For each of [`Segmented::pairs`] and each attention head, the attention from one head word to the other and back.
    #[serde(with = "bytes")]
    pub attention: Vec<u8>,
}

/// By mention, its states.
#[derive(Default)]
pub(super) struct MentionStates(FxHashMap<usize, Box<[[u8; 2]]>>);

impl MentionStates {
    /// Takes the mentions' states out of the segments' outputs.
    pub fn take(&mut self, segments: &[Segment], outputs: &mut [EncoderOutput]) {
        for (segment, output) in segments.iter().zip(outputs) {
            let states = std::mem::take(&mut output.mentions);
            self.0.extend(segment.mentions.iter().copied().zip(states.rows().map(Box::from)));
        }
    }

    pub fn retain(&mut self, is_needed: impl Fn(usize) -> bool) {
        self.0.retain(|&mention, _| is_needed(mention));
    }

    pub fn of(&self, mention: usize) -> &[[u8; 2]] {
        &self.0[&mention]
    }
}

/// A segment, with all that the networks read of it.
#[derive(Clone, Copy)]
pub(super) struct View<'a> {
    pub segmented: &'a Segmented<'a>,
    pub segment: &'a Segment,
    pub output: &'a EncoderOutput,
    pub mention_states: &'a MentionStates,
}

/// The number of a pair's values in [`EncoderOutput::attention`].
pub(super) fn attention_width(encoder: &Encoder) -> usize {
    2 * encoder.layers() * encoder.heads()
}

impl<'a> Segmented<'a> {
    /// `text` is what the encoder reads: the document itself, or a copy with other words.
    pub fn new(prepared: &'a Prepared, text: &Document, shortlists: Vec<Shortlist>, encoder: &Encoder) -> Self {
        let mut is_paired: Vec<_> = shortlists.iter().map(|shortlist| !shortlist.choices.is_empty()).collect();
        shortlists
            .iter()
            .flat_map(|shortlist| &shortlist.choices)
            .for_each(|choice| is_paired[choice.antecedent] = true);
        let mut paired = (0..prepared.len()).filter(|&mention| is_paired[mention]).peekable();
        let mut segments = Vec::new();
        for passage in encoder.passages(text, &neutral::pronouns(prepared, text, &shortlists)) {
            let starts_here = |&mention: &usize| prepared.mentions[mention].span.first.index() < passage.own.end;
            let mentions: Vec<_> = std::iter::from_fn(|| paired.next_if(starts_here)).collect();
            segments.extend((!mentions.is_empty()).then_some(Segment { passage, mentions }));
        }
        Self { prepared, shortlists, segments }
    }

    /// Each anaphor of a segment with each of its shortlisted antecedents, and that one's rank.
    pub fn pairs(&self, segment: &Segment) -> Vec<(usize, usize, usize)> {
        let of = |&anaphor: &usize| {
            self.shortlists[anaphor]
                .choices
                .iter()
                .enumerate()
                .map(move |(rank, choice)| (anaphor, choice.antecedent, rank))
        };
        segment.mentions.iter().flat_map(of).collect()
    }

    /// By mention, the last segment that pairs it.
    pub fn last_segments(&self) -> Vec<usize> {
        let mut last = vec![0; self.prepared.len()];
        for (number, segment) in self.segments.iter().enumerate() {
            self.pairs(segment).into_iter().for_each(|(_, antecedent, _)| last[antecedent] = number);
        }
        last
    }

    /// `outputs` are those of `segments`.
    pub fn views(
        &'a self,
        segments: &'a [Segment],
        outputs: &'a [EncoderOutput],
        mention_states: &'a MentionStates,
    ) -> Vec<View<'a>> {
        segments
            .iter()
            .zip(outputs)
            .map(|(segment, output)| View { segmented: self, segment, output, mention_states })
            .collect()
    }

    pub fn head(&self, mention: usize) -> usize {
        self.prepared.mentions[mention].head_word().index()
    }

    /// With a folder, the output is kept there.
    pub fn read(&self, encoder: &Encoder, segment: &Segment, folder: Option<&Path>) -> Result<EncoderOutput> {
        let Segment { passage, mentions } = segment;
        let inside = |word: usize| word.clamp(passage.words.start, passage.words.end - 1);
        let within = |words: Range<usize>| inside(words.start)..inside(words.end - 1) + 1;
        let heads: Vec<_> =
            mentions.iter().map(|&mention| within(self.head(mention)..self.head(mention) + 1)).collect();
        let spans: Vec<_> =
            mentions.iter().map(|&mention| within(self.prepared.mentions[mention].span.range())).collect();
        let pieces = |mention| {
            Some(self.head(mention)).filter(|head| passage.words.contains(head)).map(|head| passage.pieces_of(head))
        };
        let pairs: Vec<_> = self
            .pairs(segment)
            .into_iter()
            .map(|(anaphor, antecedent, _)| pieces(anaphor).zip(pieces(antecedent)))
            .collect();
        Checkpoint::new(folder, "output", (encoder.identity(), passage, &heads, &spans, &pairs)).or_else(|| {
            let (attention, [middle, upper]) = encode(encoder, passage, &heads, &pairs)?;
            let sources = [(&middle, &heads), (&upper, &heads), (&middle, &spans)];
            let means = sources.map(|(states, ranges)| passage.means(states, ranges.iter().cloned()));
            let rows = (0..mentions.len()).flat_map(|mention| means.iter().map(move |means| &means[mention]));
            let mentions = States::new(&Matrix::of_rows(STATES * encoder.width(), rows));
            Ok(EncoderOutput { mentions, words: States::new(&passage.own_states(&middle)), attention })
        })
    }
}

/// The attention between the pieces of each pair, and the summed states of the middle and of the upper layers. The
/// latter are only those of the `heads`.
fn encode(
    encoder: &Encoder,
    passage: &Passage,
    heads: &[Range<usize>],
    pairs: &[Option<(Range<usize>, Range<usize>)>],
) -> Result<(Vec<u8>, [Matrix; 2])> {
    let (layers, width) = (encoder.layers(), attention_width(encoder));
    // Of ten layers, the fifth to the seventh and the eighth to the tenth.
    let bands = [layers * 4 / 10..(layers * 7).div_ceil(10), layers * 7 / 10..layers];
    let all = Vec::from_iter(0..passage.pieces.len());
    let mut is_wanted = vec![bands[0].end == layers; all.len()];
    let antecedents = pairs.iter().flatten().map(|(_, antecedent)| antecedent.clone());
    for pieces in heads.iter().map(|head| passage.pieces_of(head.start)).chain(antecedents) {
        is_wanted[pieces].fill(true);
    }
    let wanted = Vec::from_iter(all.iter().copied().filter(|&piece| is_wanted[piece]));
    let pieces_in = |layer: usize| if layer + 1 == layers { &wanted } else { &all };
    let places = Vec::from_iter(all.iter().map(|piece| wanted.partition_point(|other| other < piece)));

    let (mut attention, mut column) = (vec![0; pairs.len() * width], 0);
    let attend = |shares: &Matrix| {
        let is_last_layer = column >= width - width / layers;
        let rows = if is_last_layer { &places } else { &all };
        let between = |from: &Range<usize>, to: &Range<usize>| {
            let share =
                from.clone().flat_map(|piece| &shares[rows[piece]][to.clone()]).sum::<f32>() / from.len() as f32;
            ((1.0 + 100.0 * share).ln() * ATTENTION_STEPS + 0.5) as u8
        };
        for (row, pair) in attention.chunks_exact_mut(width).zip(pairs) {
            if let Some((a, b)) = pair {
                row[column..column + 2].copy_from_slice(&[between(a, b), between(b, a)]);
            }
        }
        column += 2;
    };
    let (mut sums, mut layer) = ([(); 2].map(|()| Matrix::zeros(all.len(), encoder.width())), 0);
    let watch = |states: &Matrix| {
        for (sum, _) in sums.iter_mut().zip(&bands).filter(|(_, band)| band.contains(&layer)) {
            pieces_in(layer).iter().zip(states.rows()).for_each(|(&piece, state)| add(&mut sum[piece], state));
        }
        layer += 1;
    };
    encoder.run(passage, &wanted, attend, watch)?;
    Ok((attention, sums))
}
