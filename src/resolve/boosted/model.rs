//! A trained model, and its run through the three stages.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::layout::Layout;
use super::linking::{self, Rows};
use super::mentions::Sheet;
use super::pairs::{NARROW, Pairs, Reach, Shortlist, WIDE};
use super::rates::{Known, Rates};
use crate::Result;
use crate::features::view::Candidates;
use crate::features::{Prepared, Selection};
use crate::learn::boost::Forest;
use crate::resolve::link::{Link, Linker, Linking, Reads};
use crate::resolve::rules::required;

#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Boosted {
    pub layout: Layout,
    /// Shared by the models of all epochs.
    pub shortlister: Arc<Shortlister>,
    pub ranker: Forest,
}

/// The first two stages.
#[derive(Serialize, Deserialize)]
pub(crate) struct Shortlister {
    pub(super) mention_rates: Rates,
    pub(super) in_chain: Forest,
    pub(super) anaphoric: Forest,
    pub(super) pair_rates: Rates,
    pub(super) ranker: Forest,
}

impl Boosted {
    fn shortlists(&self, prepared: &Prepared, reach: Reach) -> (Vec<Shortlist>, Candidates) {
        let Shortlister { mention_rates, in_chain, anaphoric, pair_rates, ranker } = &*self.shortlister;
        let sheet = Sheet::new(prepared, &self.layout, Known { all: mention_rates, own: None });
        let pairs = Pairs::new(prepared, &self.layout, &sheet, sheet.chances(prepared, in_chain, anaphoric));
        (pairs.shortlists(Known { all: pair_rates, own: None }, ranker, reach), pairs.candidates)
    }

    /// By mention, the antecedents that another model may want to raise.
    pub(in crate::resolve) fn wide_shortlists(&self, prepared: &Prepared) -> Vec<Shortlist> {
        self.shortlists(prepared, WIDE).0
    }

    /// The names of the cells in a [`Shortlist::row`].
    pub(in crate::resolve) fn pair_columns(&self) -> Vec<String> {
        self.layout.pair_columns().into_iter().map(|column| column.name).collect()
    }

    /// The third stage. See [`linking::links`] for the corrections.
    pub(in crate::resolve) fn link_corrected(
        &self,
        prepared: &Prepared,
        shortlists: &[Shortlist],
        corrections: &[Vec<f32>],
        explain: bool,
    ) -> Vec<Link> {
        let rows = Rows::new(prepared, &self.layout, shortlists);
        let link = || linking::links(&rows, self.rankers(), corrections, explain);
        let mut links = if prepared.is_long() { rayon::scope(|_| link()) } else { link() };
        required::add(prepared, &rows.commitments, &mut links);
        links
    }

    fn rankers(&self) -> [&Forest; 2] {
        [&self.shortlister.ranker, &self.ranker]
    }
}

impl Linker for Boosted {
    const ATTRIBUTES_SPEECH: bool = true;

    fn link(&self, prepared: &Prepared, linking: Linking) -> Result<Vec<Link>> {
        Ok(self.link_corrected(prepared, &self.shortlists(prepared, NARROW).0, &[], linking.explain))
    }

    fn select(&self, prepared: &Prepared) -> Selection {
        let (shortlists, candidates) = self.shortlists(prepared, NARROW);
        let (rows, mut chosen) = (Rows::new(prepared, &self.layout, &shortlists), vec![None; prepared.len()]);
        linking::links(&rows, self.rankers(), &[], false)
            .iter()
            .for_each(|link| chosen[link.anaphor] = Some(link.antecedent));
        Selection { candidates, expected: rows.expected, chosen }
    }

    fn reads(&self) -> Reads {
        let Layout { own, chosen, .. } = &self.layout;
        let columns = self.layout.columns().map(Into::into).chain(own.inputs()).chain(chosen.inputs()).collect();
        let named = self.layout.mention_columns().into_iter().chain(self.layout.entity_columns());
        Reads { columns, inputs: named.map(|column| column.name).collect() }
    }

    fn check(&self) -> Result<(), String> {
        self.layout.check()?;
        self.shortlister.in_chain.check(self.layout.mention_columns().len())?;
        self.shortlister.anaphoric.check(self.layout.mention_columns().len())?;
        self.shortlister.ranker.check(self.layout.pair_columns().len())?;
        self.ranker.check(self.layout.entity_columns().len())
    }
}
