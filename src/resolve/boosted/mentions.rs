//! The first stage: which detected spans are mentions of a chain, and which of them look back.

use rustc_hash::{FxHashMap, FxHashSet};

use super::cell::Cell;
use super::echoes::Echoes;
use super::mention_features::{DETAILS, FIRST_ANAPHORIC_KEY, Site, Sources, TRAITS, write_details, write_traits};
use super::rates::Known;
use crate::learn::boost::{Forest, Lists, softmax};
use crate::mention::{Shape, Source};
use crate::resolve::Prepared;
use crate::resolve::view::Key;
use crate::syntax::Constituents;

pub(super) const WIDTH: usize = TRAITS.len() + DETAILS.len();
/// A span that is less likely to be in a chain is dropped.
const LEAST_CHANCE: f32 = 0.03;

/// The features of all mentions of a document.
pub(super) struct Sheet {
    cells: Vec<u8>,
    /// The spans that compete for one head word.
    rivals: Vec<Vec<usize>>,
    pub echoes: Echoes,
}

/// What the first stage makes of a document's mentions.
pub(super) struct Chances {
    /// Whether the mention goes on to the rankers.
    pub active: Vec<bool>,
    /// The chance that it is in a chain, and that it is not the chain's first mention, as cells.
    pub cells: Vec<[u8; 2]>,
}

impl Sheet {
    pub fn new(prepared: &Prepared, known: Known) -> Self {
        let echoes = Echoes::new(prepared);
        let sources = Sources { echoes: &echoes, phrases: &Constituents::new(&prepared.document) };
        let mut cells = Vec::with_capacity(prepared.len() * WIDTH);
        for site in (0..prepared.len()).map(|mention| Site::new(prepared, mention)) {
            write_traits(&site, &echoes, &mut cells);
            write_details(&site, &sources, site.rates(known), &mut cells);
        }
        Self { cells, rivals: rivals(prepared), echoes }
    }

    fn row(&self, mention: usize) -> &[u8] {
        &self.cells[mention * WIDTH..][..WIDTH]
    }

    #[inline]
    pub fn traits(&self, mention: usize) -> &[u8] {
        &self.row(mention)[..TRAITS.len()]
    }

    /// A list for each head word, whose correct rows are the mentions with a true label.
    pub fn examples(&self, labels: &[bool]) -> Lists {
        let mut lists = Lists::default();
        for rivals in &self.rivals {
            let cells: Vec<u8> = rivals.iter().flat_map(|&mention| self.row(mention)).copied().collect();
            lists.push(&cells, rivals.iter().map(|&mention| labels[mention]));
        }
        lists
    }

    fn probabilities(&self, forest: &Forest) -> Vec<f32> {
        let mut scores = forest.scores(&self.cells);
        for rivals in &self.rivals {
            let mut list: Vec<f32> = rivals.iter().map(|&mention| scores[mention]).collect();
            softmax(&mut list);
            rivals.iter().zip(list).for_each(|(&mention, probability)| scores[mention] = probability);
        }
        scores
    }

    pub fn chances(&self, source: Source, in_chain: &Forest, anaphoric: &Forest) -> Chances {
        let (in_chain, anaphoric) = (self.probabilities(in_chain), self.probabilities(anaphoric));
        let mut active = vec![source == Source::Gold; in_chain.len()];
        for rivals in &self.rivals {
            let best = rivals.iter().copied().max_by(|&a, &b| in_chain[a].total_cmp(&in_chain[b]));
            if let Some(best) = best.filter(|&best| in_chain[best] >= LEAST_CHANCE) {
                active[best] = true;
            }
        }
        Chances { active, cells: in_chain.into_iter().zip(anaphoric).map(|(a, b)| [a.cell(), b.cell()]).collect() }
    }
}

/// A coordination shares a head with its first conjunct, yet both can be mentions.
fn rivals(prepared: &Prepared) -> Vec<Vec<usize>> {
    if prepared.source == Source::Gold {
        return (0..prepared.len()).map(|mention| vec![mention]).collect();
    }
    let mut places = FxHashMap::default();
    let mut rivals: Vec<Vec<usize>> = Vec::new();
    for (mention, profile) in prepared.mentions.iter().enumerate() {
        let place = *places.entry((profile.head, profile.shape == Shape::Coordination)).or_insert(rivals.len());
        if place == rivals.len() {
            rivals.push(Vec::new());
        }
        rivals[place].push(mention);
    }
    rivals
}

/// By mention, whether it is in a gold chain, and whether it is a later mention of one.
pub(super) struct Labels {
    pub in_chain: Vec<bool>,
    pub anaphoric: Vec<bool>,
}

impl Labels {
    pub fn new(prepared: &Prepared) -> Self {
        let sizes = prepared.document.coreference().entity_sizes();
        let entities = || prepared.mentions.iter().map(|mention| mention.entity);
        let mut seen = FxHashSet::default();
        Self {
            in_chain: entities().map(|entity| entity.is_some_and(|entity| sizes[entity.index()] > 1)).collect(),
            anaphoric: entities().map(|entity| entity.is_some_and(|entity| !seen.insert(entity))).collect(),
        }
    }

    /// Each mention's lexical keys, with the label that they count.
    pub fn sightings<'a>(&'a self, prepared: &'a Prepared) -> impl Iterator<Item = (Key, bool)> + 'a {
        (0..prepared.len()).flat_map(move |mention| {
            let label =
                move |place| if place < FIRST_ANAPHORIC_KEY { self.in_chain[mention] } else { self.anaphoric[mention] };
            Site::new(prepared, mention)
                .lexical_keys()
                .into_iter()
                .enumerate()
                .map(move |(place, key)| (key, label(place)))
        })
    }
}
