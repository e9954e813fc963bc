//! Models that score each pair by itself, and leave the rest to a decoder.

use rayon::prelude::*;
use serde::{Deserialize, Serialize};

use super::atom::Atom;
use super::description::{Description, KIND};
use crate::Result;
use crate::features::{Items, Prepared};
use crate::resolve::decode::{PairScores, Scored, best};
use crate::resolve::training::count;
use crate::resolve::training::objective::{NO_ANTECEDENT, right_choices};
use crate::resolve::{Decoder, Link, Linker, Linking, Reads, Reason, Training};

/// The thresholds tried on dev let through these multiples of the true number of anaphors.
const LINK_RATES: [f32; 9] = [0.7, 0.78, 0.84, 0.89, 0.93, 0.97, 1.01, 1.06, 1.15];

/// What features add to a score.
pub(crate) type Shares = Vec<(String, f32)>;

/// Scores the pairs of a document.
pub(crate) trait PairScorer: Send + Sync {
    /// The features of its recipe.
    fn atoms(&self) -> Vec<Atom>;

    /// The feature values that it reads beyond its recipe's.
    fn items(&self) -> &Items;

    /// The names of what it makes of its atoms.
    fn input_names(&self) -> Vec<String>;

    fn describe<'a>(&self, prepared: &'a Prepared) -> Description<'a> {
        Description::new(prepared, &self.atoms(), self.items())
    }

    fn reads(&self) -> Reads {
        let kinds = Atom::list(KIND).into_iter().filter(|_| self.reads_kinds());
        let columns = self.atoms().into_iter().chain(kinds).map(|atom| atom.0.into()).collect();
        Reads { columns, inputs: self.input_names() }.and(self.items())
    }

    /// Whether it conjoins its features with the mentions' kinds.
    fn reads_kinds(&self) -> bool {
        false
    }

    fn scores(&self, description: &Description) -> Result<PairScores>;

    /// The shares in the score of each pair: an anaphor and a position among its candidates, in text order.
    fn explain(&self, description: &Description, pairs: &[(usize, usize)]) -> Result<Vec<Shares>>;

    /// See [`Linker::check`].
    fn check(&self) -> Result<(), String>;
}

/// An anaphor's candidates with their margins, given the scores of its choices.
pub(crate) fn margins<'a>(candidates: &'a [u32], choices: &'a [f32]) -> impl Iterator<Item = Scored> + 'a {
    let scored = |(&antecedent, score): (&u32, &f32)| Scored { antecedent, margin: score - choices[NO_ANTECEDENT] };
    candidates.iter().zip(&choices[1..]).map(scored)
}

/// A scorer with the rule that turns its scores into links.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Decoded<S> {
    pub scorer: S,
    /// `None` for a ranker, which takes each anaphor's best choice.
    decoder: Option<Decoder>,
    /// The margin that a link needs.
    threshold: f32,
}

impl<S> Decoded<S> {
    /// For migrations.
    pub fn try_map<T>(self, convert: impl FnOnce(S) -> Result<T, String>) -> Result<Decoded<T>, String> {
        Ok(Decoded { scorer: convert(self.scorer)?, decoder: self.decoder, threshold: self.threshold })
    }
}

impl<S: PairScorer> Decoded<S> {
    /// With the threshold that does best on dev. `decoder` is the recipe's, which the user's replaces.
    pub fn calibrated(scorer: S, decoder: Option<Decoder>, training: Training) -> Result<Self> {
        let decoder = decoder.map(|own| training.settings.decoder.unwrap_or(own));
        let scores = training.dev.par_iter().map(|prepared| scorer.scores(&scorer.describe(prepared)));
        let scores = scores.collect::<Result<Vec<_>>>()?;
        let thresholds = thresholds_to_try(training, &scores);
        let threshold =
            best_threshold(training, thresholds, |document, threshold| decode(&scores[document], decoder, threshold))?;
        Ok(Self { scorer, decoder, threshold })
    }

    /// The margins over the threshold.
    pub fn margins(&self, scores: &PairScores) -> PairScores {
        lowered(scores, self.threshold)
    }
}

fn lowered(scores: &PairScores, threshold: f32) -> PairScores {
    scores.map(|&pair| Scored { margin: pair.margin - threshold, ..pair })
}

fn decode(scores: &PairScores, decoder: Option<Decoder>, threshold: f32) -> Vec<Link> {
    decoder.unwrap_or(Decoder::BestFirst).decode(&lowered(scores, threshold))
}

/// Thresholds by how many anaphors pass them, since scores have no common scale.
fn thresholds_to_try(training: Training, scores: &[PairScores]) -> Vec<f32> {
    let rows = scores.iter().flat_map(PairScores::rows);
    let mut margins: Vec<f32> = rows.filter_map(|row| best(row.iter().copied())).map(|pair| pair.margin).collect();
    margins.sort_by(|a, b| b.total_cmp(a));
    let mentions = training.dev.iter().flat_map(|prepared| (0..prepared.len()).map(move |mention| (prepared, mention)));
    let anaphors = mentions.filter(|&(prepared, mention)| !right_choices(prepared, mention)[NO_ANTECEDENT]).count();
    LINK_RATES.iter().filter_map(|rate| margins.get((rate * anaphors as f32) as usize).copied()).collect()
}

/// Of 0 and these thresholds, the first whose links score best on dev. `links` takes a dev document's position.
pub(crate) fn best_threshold(
    training: Training,
    thresholds: impl IntoIterator<Item = f32>,
    links: impl Fn(usize, f32) -> Vec<Link> + Sync,
) -> Result<f32> {
    let count = |threshold, document: usize| Ok(count(&training.dev[document], &links(document, threshold)));
    Ok(training.best_on_dev([0.0].into_iter().chain(thresholds), count)?.0)
}

impl<S: PairScorer> Linker for Decoded<S> {
    fn link(&self, prepared: &Prepared, linking: Linking) -> Result<Vec<Link>> {
        let description = self.scorer.describe(prepared);
        let decoder = self.decoder.map(|own| linking.decoder.unwrap_or(own));
        let mut links = decode(&self.scorer.scores(&description)?, decoder, self.threshold);
        if linking.explain {
            let position = |link: &Link| {
                let position = prepared.candidates(link.anaphor).iter().position(|&c| c as usize == link.antecedent);
                (link.anaphor, position.expect("decoders link only candidates"))
            };
            let shares = self.scorer.explain(&description, &links.iter().map(position).collect::<Vec<_>>())?;
            for (link, shares) in links.iter_mut().zip(shares) {
                if let Reason::Learned { score, .. } = link.reason {
                    link.reason = Reason::explained(score, shares);
                }
            }
        }
        Ok(links)
    }

    fn reads(&self) -> Reads {
        self.scorer.reads()
    }

    fn check(&self) -> Result<(), String> {
        if self.threshold.is_finite() { self.scorer.check() } else { Err("the threshold is not a number".into()) }
    }
}
