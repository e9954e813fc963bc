//! The network that corrects the trees' score of each shortlisted pair.

use super::segmented::{ATTENTION_STEPS, STATES, View};
use crate::learn::boost::VALUES;
use crate::learn::neural::math::inner;
use crate::learn::neural::{Embedding, Layer, Matrix, Plan, Tape, Var};
use crate::learn::ragged::Ragged;
use crate::mention::MentionType;
use crate::pretrained::Scaling;
use crate::resolve::training::objective::{NO_ANTECEDENT, Objective};

const MENTION: usize = 192;
const KEY: usize = 96;
const HIDDEN: [usize; 2] = [160, 64];
/// The features that the network adds to the trees' columns: their score, whether the encoder saw both heads, and the
/// cosine of each of the mentions' states.
const OWN_FEATURES: usize = 2 + STATES;
/// The score of a pair without a label, which then has no probability and no gradient.
const LEFT_OUT: f32 = -40.0;
/// The weight of a noun in a further corpus, against any other anaphor's.
const FURTHER_NOUN: f32 = 0.5;
/// The only ones of the trees' columns that are read for a pronoun of the third person. With the others, the network
/// learns the training corpus's habits, and does worse on other texts.
pub(super) const GENERAL_COLUMNS: [&str; 18] = [
    "normalised_match",
    "normalised_head_match",
    "sentence_distance",
    "mention_distance",
    "gender_agreement",
    "number_agreement",
    "animacy_agreement",
    "same_identified_speaker",
    "nested_either_way",
    "sieve_joins",
    "ana_fine_type",
    "ant_fine_type",
    "ana_role",
    "ant_role",
    "ana_determiner",
    "ant_determiner",
    "ana_shape",
    "ant_shape",
];

pub(super) struct Links<'a> {
    scaling: &'a Scaling,
    columns: &'a [usize],
    attention_width: usize,
    mention: Layer,
    /// For the anaphor and for the antecedent.
    sides: [Layer; 2],
    keys: [Layer; 2],
    product: Layer,
    attention: Layer,
    features: Embedding,
    upper: Layer,
    output: Layer,
}

/// What is read of a segment. All networks of a model read the same.
#[derive(Clone)]
pub(super) struct Inputs {
    /// A row for each mention that is in a pair.
    states: Matrix,
    /// By pair, the rows of its anaphor and of its antecedent.
    ours: Vec<u32>,
    theirs: Vec<u32>,
    features: Ragged<u32>,
    attention: Matrix,
}

impl<'a> Links<'a> {
    /// `columns` are those of the trees' rows that the network reads too.
    pub fn new(plan: &mut Plan, scaling: &'a Scaling, columns: &'a [usize], attention_width: usize) -> Self {
        Self {
            scaling,
            columns,
            attention_width,
            mention: plan.layer(scaling.width(), MENTION),
            sides: [(); 2].map(|()| plan.layer(MENTION, HIDDEN[0])),
            keys: [(); 2].map(|()| plan.layer(MENTION, KEY)),
            product: plan.layer(KEY, HIDDEN[0]),
            attention: plan.layer(attention_width, HIDDEN[0]),
            features: plan.blank_table((columns.len() + OWN_FEATURES) * VALUES, HIDDEN[0]),
            upper: plan.layer(HIDDEN[0], HIDDEN[1]),
            output: plan.layer(HIDDEN[1], 1),
        }
    }

    pub fn inputs(&self, view: View) -> Inputs {
        let pairs = view.segmented.pairs(view.segment);
        let mut mentions: Vec<_> = pairs.iter().flat_map(|&(anaphor, antecedent, _)| [anaphor, antecedent]).collect();
        mentions.sort_unstable();
        mentions.dedup();
        let row = |mention: usize| mentions.partition_point(|&other| other < mention) as u32;
        let (ours, theirs): (Vec<_>, Vec<_>) =
            pairs.iter().map(|&(anaphor, antecedent, _)| (row(anaphor), row(antecedent))).unzip();
        let states = self.scaling.apply(mentions.iter().map(|&mention| view.mention_states.of(mention)));
        let features = self.features(view, &states, &pairs, ours.iter().zip(&theirs));
        let values = view.output.attention.iter().map(|&steps| f32::from(steps) * ATTENTION_STEPS.recip()).collect();
        Inputs { states, ours, theirs, features, attention: Matrix { width: self.attention_width, values } }
    }

    /// In the first column, what is added to the log odds of each of a segment's pairs.
    pub fn corrections(&self, tape: &mut Tape, Inputs { states, ours, theirs, features, attention }: Inputs) -> Var {
        let features = tape.drop_features(features, 0.1);
        let states = tape.constant(states);
        let states = tape.drop_out(states, 0.3);
        let vectors = tape.sum().layer(self.mention, states).rectify();
        let vectors = tape.drop_out(vectors, 0.2);
        let (sides, keys) = (
            self.sides.map(|layer| tape.linear(layer, vectors)),
            self.keys.map(|layer| tape.sum().layer(layer, vectors).tanh()),
        );
        let products = tape.product([(keys[0], ours.clone()), (keys[1], theirs.clone())]);
        let attention = tape.constant(attention);
        let attention = tape.drop_out(attention, 0.1);
        let hidden = (tape.sum().layer(self.product, products).layer(self.attention, attention))
            .rows(sides[0], ours)
            .rows(sides[1], theirs)
            .bags(self.features, features)
            .rectify();
        let hidden = tape.drop_out(hidden, 0.1);
        let hidden = tape.sum().layer(self.upper, hidden).rectify();
        tape.linear(self.output, hidden)
    }

    /// `rows` are those of each pair's mentions in `states`.
    fn features<'r>(
        &self,
        View { segmented, segment, .. }: View,
        states: &Matrix,
        pairs: &[(usize, usize, usize)],
        rows: impl Iterator<Item = (&'r u32, &'r u32)>,
    ) -> Ragged<u32> {
        let state =
            |row: u32, which: usize| &states[row as usize][which * states.width / STATES..][..states.width / STATES];
        let length =
            |row: u32| std::array::from_fn(|which| inner(state(row, which), state(row, which)).sqrt().max(1e-6));
        let lengths: Vec<[f32; STATES]> = (0..states.height() as u32).map(length).collect();
        let mut bags = Ragged::default();
        for (&(anaphor, antecedent, rank), (&ours, &theirs)) in pairs.iter().zip(rows) {
            let shortlist = &segmented.shortlists[anaphor];
            let cosine = |which: usize| {
                inner(state(ours, which), state(theirs, which))
                    / (lengths[ours as usize][which] * lengths[theirs as usize][which])
            };
            let is_seen = segment.passage.words.contains(&segmented.head(antecedent));
            let own = [(shortlist.log_odds(rank) + 12.0) as usize, usize::from(is_seen)];
            let cosines = (0..STATES).map(|which| (10.0 * cosine(which) + 2.0) as usize);
            let is_pronoun = segmented.prepared.mentions[anaphor].fine_type.is_third_person_pronoun();
            let columns = self.columns.iter().take(if is_pronoun { GENERAL_COLUMNS.len() } else { usize::MAX });
            let cells = columns.map(|&column| usize::from(shortlist.row(rank)[column]));
            let values = own.into_iter().chain(cosines).chain(cells).enumerate();
            bags.push_row(values.map(|(feature, value)| (feature * VALUES + value.min(VALUES - 1)) as u32));
        }
        bags
    }

    /// Raises the likelihood of each anaphor's true antecedents. `labels` are by mention and rank, where they are known.
    /// In a further corpus, a noun teaches only which its antecedent is, and not that it has one.
    pub fn learn(&self, tape: &mut Tape, view: View, labels: &[Vec<Option<bool>>], is_further: bool) {
        let corrections = self.corrections(tape, self.inputs(view));
        let (mut values, mut derivatives) = (tape.column(corrections, 0).into_iter(), Vec::new());
        for &anaphor in &view.segment.mentions {
            let shortlist = &view.segmented.shortlists[anaphor];
            let labels = &labels[anaphor][..shortlist.choices.len()];
            let score = |(rank, more): (usize, f32)| labels[rank].map_or(LEFT_OUT, |_| shortlist.log_odds(rank) + more);
            let is_noun = view.segmented.prepared.mentions[anaphor].kind != MentionType::Pronominal;
            let (none, weight) = if is_further && is_noun { (LEFT_OUT, FURTHER_NOUN) } else { (0.0, 1.0) };
            let scores: Vec<_> = [none].into_iter().chain((0..labels.len()).zip(&mut values).map(score)).collect();
            let mut right: Vec<_> =
                [false].into_iter().chain(labels.iter().map(|&label| label == Some(true))).collect();
            right[NO_ANTECEDENT] = !right.contains(&true);
            // Tiny derivatives would become subnormal numbers further down, and those are very slow.
            let gradient = Objective::LIKELIHOOD.gradient(&scores, &right).into_iter().skip(1);
            derivatives.extend(
                gradient.map(|(_, derivative)| if derivative.abs() < 1e-6 { 0.0 } else { weight * derivative }),
            );
        }
        tape.seed_gradients(corrections, derivatives);
    }
}
