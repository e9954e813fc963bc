//! The dependency parser: a beam search finds the heads, then a classifier names each relation.

mod beam;
mod features;
mod labeller;
mod oracle;

use serde::{Deserialize, Serialize};

use self::labeller::Labeller;
use super::cues::Line;
use super::weights::Weights;
use super::{Example, Part};
use crate::annotate::Dependency;
use crate::annotate::token::Token;

/// The search keeps all its states, so text without sentence ends is parsed in pieces that hang from the first.
const LONGEST_PIECE: usize = 1_000;

#[derive(Serialize, Deserialize)]
pub(in crate::annotate) struct Parser {
    moves: Weights,
    labeller: Labeller,
}

impl Part for Parser {
    fn is_sound(&self) -> bool {
        self.labeller.is_sound()
    }
}

impl Parser {
    /// A projective tree with one root.
    pub fn parse(&self, tokens: &[Token]) -> Vec<Dependency<'_>> {
        let mut heads = Vec::with_capacity(tokens.len());
        let mut root = None;
        for piece in tokens.chunks(LONGEST_PIECE) {
            let start = heads.len();
            let found = beam::parse(&self.moves, &features::Input::new(piece));
            heads.extend(found.iter().map(|head| head.map(|head| start + head).or(root)));
            root = root.or_else(|| found.iter().position(Option::is_none));
        }
        let relations = self.labeller.label(&Line::new(tokens), &heads);
        heads.into_iter().zip(relations).map(|(head, relation)| Dependency { head, relation }).collect()
    }

    /// The examples' tokens should have tags as the tagger would give them.
    pub(in crate::annotate::model) fn train(examples: &[Example]) -> Self {
        let (moves, labeller) = rayon::join(|| beam::train(examples), || Labeller::train(examples));
        Self { moves, labeller }
    }
}
