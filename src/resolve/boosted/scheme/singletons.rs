//! Which candidates are mentions, linked or not.

use rand_pcg::Pcg64;
use rayon::prelude::*;
use rustc_hash::FxHashSet;
use serde::{Deserialize, Serialize};

use super::{best, fit};
use crate::Result;
use crate::features::{Column, Prepared};
use crate::learn::boost::Forest;
use crate::resolve::boosted::gold::Gold;
use crate::resolve::boosted::layout::{self, Layout};
use crate::resolve::boosted::mentions::{Labels, Sheet};
use crate::resolve::boosted::rates::{Known, Rates};
use crate::resolve::boosted::texts::Texts;
use crate::resolve::model::Section;

/// A corpus marks singletons if this share of its entities have one mention. Fewer are leftovers of a conversion.
const LEAST_SHARE: f32 = 0.15;
const TREES: usize = 100;
/// A candidate that is less likely to be a mention lowers F1 more often than it raises it.
const LEAST_CHANCE: f32 = 0.45;

#[derive(Serialize, Deserialize)]
pub(super) struct Singletons {
    layout: Layout,
    rates: Rates,
    forest: Forest,
}

impl Section for Singletons {
    const NAME: &str = "singletons";
}

impl Singletons {
    pub fn train(documents: &[Prepared], texts: &Texts, layout: &Layout, rng: Pcg64) -> Result<Option<Self>> {
        let is_complete = |prepared: &Prepared| Gold::new(prepared, None).is_complete();
        let complete = documents.iter().filter(|prepared| is_complete(prepared));
        let sizes: Vec<_> = complete.flat_map(|prepared| prepared.document.coreference().entity_sizes()).collect();
        if sizes.is_empty()
            || (sizes.iter().filter(|&&size| size == 1).count() as f32) < LEAST_SHARE * sizes.len() as f32
        {
            return Ok(None);
        }
        log::info!("training the scorer of singletons");
        let is_mention =
            |prepared: &Prepared| prepared.mentions.iter().map(|mention| mention.entity.is_some()).collect();
        // Both kinds of key count mentions here.
        let label = |prepared| Labels { in_chain: is_mention(prepared), anaphoric: is_mention(prepared) };
        let labels: Vec<_> = documents.iter().map(label).collect();
        let rates = texts.count(|document| labels[document].sightings(&documents[document], layout));
        let examples = (0..documents.len()).into_par_iter().filter(|&document| is_complete(&documents[document])).map(
            |document| {
                Sheet::new(&documents[document], layout, rates.known(document)).examples(&labels[document].in_chain)
            },
        );
        let forest = fit(&layout::scales(&layout.mention_columns()), &examples.collect::<Vec<_>>(), TREES, rng)?;
        Ok(Some(Self { layout: layout.clone(), rates: rates.all, forest }))
    }

    /// The likely mentions among the heads that have no `linked` span.
    pub fn find(&self, prepared: &Prepared, linked: &[usize]) -> impl Iterator<Item = usize> + use<> {
        let sheet = Sheet::new(prepared, &self.layout, Known { all: &self.rates, own: None });
        let (chances, linked) = (sheet.probabilities(&self.forest), FxHashSet::from_iter(linked.iter().copied()));
        let free =
            sheet.rivals.into_iter().filter(move |rivals| !rivals.iter().any(|mention| linked.contains(mention)));
        free.filter_map(move |rivals| {
            let chances: Vec<_> = rivals.iter().map(|&mention| chances[mention]).collect();
            best(&chances).filter(|&best| chances[best] >= LEAST_CHANCE).map(|best| rivals[best])
        })
    }

    pub fn columns(&self) -> impl Iterator<Item = Column> {
        let Layout { traits, details, rated, .. } = &self.layout;
        [traits, details, rated].into_iter().flatten().flat_map(|&id| Column::of(id))
    }

    pub fn check(&self) -> Result<(), String> {
        self.layout.check()?;
        self.forest.check(self.layout.mention_columns().len())
    }
}
