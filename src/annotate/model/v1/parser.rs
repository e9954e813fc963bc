//! The dependency parser: a beam search finds the heads, then a classifier names each relation.

use serde::Deserialize;

use super::labeller::Labeller;
use super::{beam, features};
use crate::annotate::Dependency;
use crate::annotate::model::Component;
use crate::annotate::model::cues::Line;
use crate::annotate::model::weights::Weights;
use crate::annotate::token::Token;

/// The search keeps all its states, so text without sentence ends is parsed in pieces that hang from the first.
const LONGEST_PIECE: usize = 1_000;

#[derive(Deserialize)]
pub(in crate::annotate::model) struct Parser {
    moves: Weights,
    labeller: Labeller,
}

impl Component for Parser {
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
}
