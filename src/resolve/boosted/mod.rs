//! A mention ranker on gradient-boosted trees, in three stages.
//!
//! 1. [`mentions`] picks one span for each head word, and drops those that are surely in no chain.
//! 2. [`pairs`] ranks each anaphor's candidates and keeps a shortlist.
//! 3. [`linking`] ranks the shortlist again, from left to right, knowing the entities so far.

mod cell;
mod echoes;
mod entities;
mod layout;
mod linking;
mod mention_features;
mod mentions;
mod pair_features;
mod pairs;
mod rates;
mod train;

use std::sync::Arc;

use mentions::Sheet;
use pairs::{Pairs, Shortlist};
use rates::{Known, Rates};
use serde::{Deserialize, Serialize};
pub(super) use train::train;

use super::{ExtraFeatures, Link, Linker, Linking, Prepared};
use crate::Result;
use crate::learn::boost::Forest;

#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Boosted {
    /// The names of the columns that it was trained on. They must be this build's.
    columns: Vec<String>,
    /// Shared by the models of all epochs.
    shortlister: Arc<Shortlister>,
    extra: ExtraFeatures,
    ranker: Forest,
}

/// The first two stages.
#[derive(Serialize, Deserialize)]
struct Shortlister {
    mention_rates: Rates,
    in_chain: Forest,
    anaphoric: Forest,
    pair_rates: Rates,
    ranker: Forest,
}

impl Shortlister {
    fn shortlists(&self, prepared: &Prepared) -> Vec<Shortlist> {
        let sheet = Sheet::new(prepared, Known { all: &self.mention_rates, own: None });
        let chances = sheet.chances(prepared.source, &self.in_chain, &self.anaphoric);
        Pairs::new(prepared, &sheet, chances).shortlists(Known { all: &self.pair_rates, own: None }, &self.ranker)
    }
}

fn column_names(extra: &ExtraFeatures) -> Vec<String> {
    layout::mention_columns().into_iter().chain(layout::entity_columns(extra)).map(|column| column.name).collect()
}

impl Linker for Boosted {
    fn link(&self, prepared: &Prepared, linking: Linking) -> Result<Vec<Link>> {
        Ok(linking::links(self, prepared, &self.shortlister.shortlists(prepared), linking.explain))
    }

    fn feature_names(&self) -> Vec<String> {
        self.columns.clone()
    }

    fn check(&self) -> Result<(), String> {
        if self.columns != column_names(&self.extra) {
            return Err("its features are not those of this corefkit".into());
        }
        self.shortlister.in_chain.check(mentions::WIDTH)?;
        self.shortlister.anaphoric.check(mentions::WIDTH)?;
        self.shortlister.ranker.check(pairs::WIDTH)?;
        self.ranker.check(entities::WIDTH + self.extra.len())
    }
}
