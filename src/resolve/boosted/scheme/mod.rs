//! What a corpus marks beside its links: singletons, entity types, and how far a mention reaches from its head.
//!
//! Each is a small model of its own, and a part of the file of any learned resolver whose training data has the thing.

mod singletons;
mod spans;
mod types;

use rand_pcg::Pcg64;
use rustc_hash::FxHashMap;
use singletons::Singletons;
use spans::Spans;
use types::Types;

use super::gold::Gold;
use super::layout::Layout;
use super::texts::Texts;
use crate::document::Extent;
use crate::features::{Column, Items, Prepared};
use crate::learn::boost::{Booster, Forest, Lists, Scale, Settings};
use crate::mention::Source;
use crate::resolve::model::{Response, Section, Sections};
use crate::resolve::training::Training;
use crate::{Result, watch};

const SETTINGS: Settings =
    Settings { depth: 6, learning_rate: 0.2, l2: 8.0, min_curvature: 2.0, column_share: 0.6, sure_gradient: 1.0 };

#[derive(Default)]
pub(in crate::resolve) struct Scheme {
    singletons: Option<Singletons>,
    types: Option<Types>,
    spans: Option<Spans>,
}

impl Scheme {
    pub fn train(training: Training) -> Result<Self> {
        let (documents, texts) =
            (training.train, Texts::new(&Vec::from_iter(training.train.iter().map(|it| Gold::new(it, None)))));
        let layout = Layout::new(Items::default(), Items::default());
        let layout = if training.is_universal() { layout.universal() } else { layout };
        let detects = documents.iter().all(|prepared| prepared.source == Source::Detected);
        let mut scheme = Self { types: Types::train(documents, &texts, training.rng())?, ..Self::default() };
        if detects {
            scheme.singletons = Singletons::train(documents, &texts, &layout, training.rng())?;
        }
        // English detection offers several spans for a head, and the resolver chooses among those.
        if detects && training.is_universal() {
            scheme.spans = Spans::train(documents, training.rng())?;
        }
        Ok(scheme)
    }

    /// The parts that a file has, or what is wrong with one.
    pub fn load(parts: &Sections) -> Result<Self, String> {
        fn checked<P: Section>(parts: &Sections, check: fn(&P) -> Result<(), String>) -> Result<Option<P>, String> {
            let part = parts.get().transpose().map_err(|error| error.to_string())?;
            part.iter().try_for_each(check)?;
            Ok(part)
        }
        Ok(Self {
            singletons: checked(parts, Singletons::check)?,
            types: checked(parts, Types::check)?,
            spans: checked(parts, Spans::check)?,
        })
    }

    pub fn store(&self, parts: Sections) -> postcard::Result<Sections> {
        let parts = self.singletons.iter().try_fold(parts, Sections::with)?;
        let parts = self.types.iter().try_fold(parts, Sections::with)?;
        self.spans.iter().try_fold(parts, Sections::with)
    }

    /// The names of what it predicts.
    pub fn names(&self) -> Vec<String> {
        let has = [self.singletons.is_some(), self.types.is_some(), self.spans.is_some()];
        let names = [Singletons::NAME, Types::NAME, Spans::NAME].into_iter().zip(has);
        names.filter(|(_, has)| *has).map(|(name, _)| name.into()).collect()
    }

    /// The features of the registry that it reads.
    pub fn columns(&self) -> impl Iterator<Item = Column> {
        self.singletons.iter().flat_map(Singletons::columns).chain(self.types.iter().flat_map(Types::columns))
    }

    /// Whether it knows better than a rule which of the document's unlinked candidates are mentions.
    pub fn finds_singletons(&self, prepared: &Prepared) -> bool {
        self.singletons.is_some() && prepared.source == Source::Detected
    }

    /// Adds singletons if they are wanted, gives the entities their types, and redraws the mentions.
    pub fn complete(&self, prepared: &Prepared, response: &mut Response, with_singletons: bool) {
        if self.singletons.is_none() && self.types.is_none() && self.spans.is_none() {
            return;
        }
        let places: FxHashMap<&Extent, usize> =
            prepared.mentions.iter().map(|mention| &mention.extent).zip(0..).collect();
        let chains = |response: &Response| -> Vec<Vec<usize>> {
            let known = |entity: &Vec<(Extent, _)>| {
                entity.iter().filter_map(|(extent, _)| places.get(extent).copied()).collect()
            };
            response.entities.iter().map(known).collect()
        };
        if let Some(singletons) =
            self.singletons.as_ref().filter(|_| with_singletons && self.finds_singletons(prepared))
        {
            let found = singletons.find(prepared, &chains(response).concat());
            response.entities.extend(found.map(|mention| vec![(prepared.mentions[mention].extent.clone(), None)]));
        }
        if let Some(types) = &self.types {
            response.types = chains(response).iter().map(|chain| types.of(prepared, chain).to_owned()).collect();
        }
        let redraws = prepared.source == Source::Detected && prepared.grammar().is_universal();
        if let Some(spans) = self.spans.as_ref().filter(|_| redraws) {
            let drawn = spans.draw(prepared, &chains(response).concat());
            response.replace(|extent| drawn.get(places.get(extent)?).copied());
        }
    }
}

fn fit(scales: &[Scale], examples: &[Lists], trees: usize, rng: Pcg64) -> Result<Forest> {
    let mut booster = Booster::new(SETTINGS, scales, examples, rng);
    let check = watch::checker();
    for _ in 0..trees {
        check()?;
        booster.grow(1);
    }
    Ok(booster.into_forest())
}

/// The position of the highest score; of equal ones, the first.
fn best(scores: &[f32]) -> Option<usize> {
    (0..scores.len()).rev().max_by(|&a, &b| scores[a].total_cmp(&scores[b]))
}
