//! deep-coref (Clark and Manning 2016), sized for a CPU.

mod batch;
mod features;
mod network;
pub(super) mod recipes;
mod rewards;
mod train;
mod words;

use std::fmt;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use self::batch::{Batch, Input};
pub(super) use self::features::Features;
pub(super) use self::network::Parameters;
use self::network::{Network, THIRD};
use self::words::MentionVectors;
use super::decode::{PairScores, sigmoid};
use super::pairwise::atom::Atom;
use super::pairwise::description::{Description, Pair};
use super::pairwise::merging::{PairGraph, PairViewer};
use super::pairwise::scorer::{Decoded, PairScorer, Shares, margins};
use super::{Linker, Reads};
use crate::Result;
use crate::features::{Items, Prepared};
use crate::pretrained::vectors::WordVectors;

#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct DeepModel {
    pub(super) vectors: Arc<WordVectors>,
    pub(super) features: Features,
    pub(super) parameters: Parameters,
    /// Whether it reads the means of word vectors, beside those of single words.
    pub(super) mean_vectors: bool,
}

impl fmt::Debug for DeepModel {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("DeepModel").field("features", &self.features).finish_non_exhaustive()
    }
}

impl DeepModel {
    /// Hands over the batches of a document in order.
    fn for_each_batch(&self, description: &Description, mut visit: impl FnMut(&mut Batch)) -> Result<()> {
        let network = Network::new(&self.parameters);
        let vectors = MentionVectors::of_all(description.prepared, &self.vectors, self.mean_vectors)?;
        let input = Input { description, vectors: &vectors, features: &self.features };
        input.batches().for_each(|anaphors| visit(&mut Batch::new(input, anaphors, &network, None)));
        Ok(())
    }

    /// `hidden` receives the last hidden layer of every choice.
    fn score(&self, description: &Description, mut hidden: Option<&mut Vec<f32>>) -> Result<PairScores> {
        let mut scores = PairScores::default();
        self.for_each_batch(description, |batch| {
            for choices in batch.scores(hidden.as_deref_mut()).rows() {
                scores.push_row(margins(description.prepared.candidates(scores.len()), choices));
            }
        })?;
        Ok(scores)
    }

    /// How much a pair's score falls without each of its pair features.
    fn occlude(&self, batch: &mut Batch, pair: Pair, position: usize) -> Shares {
        let mut choices = batch.describe(&[(pair.anaphor, position + 1)]);
        let rows = choices.features[0].to_vec();
        rows.iter().for_each(|removed| choices.features.push_row(rows.iter().copied().filter(|row| row != removed)));
        choices.mentions = choices.mentions.map(|mention| mention.repeat(1 + rows.len()));
        let scores = batch.score(choices, None);
        rows.iter()
            .zip(&scores[1..])
            .map(|(&row, without)| (self.features.show(pair, row), scores[0] - without))
            .collect()
    }
}

impl PairScorer for DeepModel {
    fn atoms(&self) -> Vec<Atom> {
        self.features.atoms()
    }

    fn items(&self) -> &Items {
        &self.features.items
    }

    fn scores(&self, description: &Description) -> Result<PairScores> {
        self.score(description, None)
    }

    fn explain(&self, description: &Description, pairs: &[(usize, usize)]) -> Result<Vec<Shares>> {
        let mut pairs = pairs.iter().peekable();
        let mut shares = Vec::new();
        self.for_each_batch(description, |batch| {
            while let Some(&(anaphor, position)) = pairs.next_if(|(anaphor, _)| batch.anaphors.contains(anaphor)) {
                shares.push(self.occlude(batch, description.pair(anaphor, position), position));
            }
        })?;
        Ok(shares)
    }

    fn input_names(&self) -> Vec<String> {
        self.features.names(self.mean_vectors)
    }

    fn check(&self) -> Result<(), String> {
        if !self.features.is_sound() || !self.parameters.fit(self.features.rows()) {
            return Err("the network's parameters do not fit its features".into());
        }
        self.vectors.check()
    }
}

/// The ranker describes a pair by its probability and by the network's last hidden layer.
impl PairViewer for Decoded<DeepModel> {
    fn view_names(&self) -> Vec<String> {
        let units = (1..=THIRD).map(|unit| format!("hidden_unit_{unit}"));
        std::iter::once("ranker_probability".into()).chain(units).collect()
    }

    fn graph(&self, prepared: &Prepared) -> Result<PairGraph> {
        let mut hidden = Vec::new();
        let scores = self.scorer.score(&self.scorer.describe(prepared), Some(&mut hidden))?;
        let scores = self.margins(&scores);
        let (mut layers, mut views) = (hidden.chunks_exact(THIRD), Vec::new());
        for row in scores.rows() {
            // An anaphor's first choice is to have no antecedent, which is no pair.
            layers.next();
            for (pair, layer) in row.iter().zip(&mut layers) {
                views.push(sigmoid(pair.margin));
                views.extend(layer.iter().map(|unit| unit.tanh()));
            }
        }
        Ok(PairGraph::new(prepared, scores, views, 1 + THIRD))
    }

    fn reads(&self) -> Reads {
        self.scorer.reads()
    }

    fn check(&self) -> Result<(), String> {
        Linker::check(self)
    }
}
