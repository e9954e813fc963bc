//! The first stage: which detected spans are mentions of a chain, and which of them look back.

use rayon::prelude::*;
use rustc_hash::{FxHashMap, FxHashSet};

use super::cell;
use super::layout::{Layout, MENTION_RATES, UserCells};
use super::lexical::{self};
use super::rates::Known;
use crate::features::{Feature, Prepared, Read, Side, Site};
use crate::learn::boost::{Forest, Lists, softmax};
use crate::lexicon::Key;
use crate::mention::{self, Relation, SemanticClass, Shape, Source};
use crate::parallel;
use crate::resolve::rules::required;

/// The share of detected mentions that are in a chain, roughly.
const PRIOR: f32 = 0.3;
/// A span that is less likely to be in a chain is dropped.
const LEAST_CHANCE: f32 = 0.03;

/// The features of all mentions of a document.
pub(super) struct Sheet {
    cells: Vec<u8>,
    width: usize,
    /// How many cells at the start of a row are traits, and how many at its end are the user's.
    shown: [usize; 2],
    /// The spans that compete for one head word.
    pub rivals: Vec<Vec<usize>>,
}

/// What the first stage makes of a document's mentions.
pub(super) struct Chances {
    /// Whether the mention goes on to the rankers.
    pub active: Vec<bool>,
    /// The chance that it is in a chain, and that it is not the chain's first mention, as cells.
    pub cells: Vec<[u8; 2]>,
}

impl Sheet {
    pub fn new(prepared: &Prepared, layout: &Layout, known: Known) -> Self {
        prepared.describe_ahead();
        let (users, items) = (UserCells::new(&layout.own, Side::Anaphor), layout.own.reader(prepared));
        let registered = layout.traits.len() + layout.details.len();
        let rated = MENTION_RATES.len() + 2 * layout.rated.len();
        let width = registered + rated + users.width;
        let (is_long, features) = (prepared.is_long(), Vec::from_iter(layout.traits.iter().chain(&layout.details)));
        let columns = parallel::map(is_long, features.len(), |column| match **features[column] {
            Feature { read: Read::Mention { code, .. }, values, .. } => {
                prepared.sites().map(|site| cell::of(values, code(site))).collect()
            }
            _ => vec![0; prepared.len()],
        });
        let mut cells = vec![0; prepared.len() * width];
        let write = |(mention, row): (usize, &mut [u8])| {
            row.iter_mut().zip(&columns).for_each(|(cell, column)| *cell = column[mention]);
            let (rates, of_user) = row[registered..].split_at_mut(rated);
            for (cell, (key, _)) in rates.iter_mut().zip(lexical::of_mention(prepared.site(mention), layout)) {
                *cell = cell::of_share(known.rate(key, PRIOR));
            }
            users.write(items.of_mention(Side::Anaphor, mention), of_user);
        };
        match is_long {
            true => cells.par_chunks_exact_mut(width).enumerate().for_each(write),
            false => cells.chunks_exact_mut(width).enumerate().for_each(write),
        }
        Self { cells, width, shown: [layout.traits.len(), users.width], rivals: rivals(prepared) }
    }

    fn row(&self, mention: usize) -> &[u8] {
        &self.cells[mention * self.width..][..self.width]
    }

    /// What the rankers see of each mention, end to end.
    pub fn sides(&self, chances: &Chances) -> Vec<u8> {
        let [traits, users] = self.shown;
        let mut sides = Vec::new();
        for (row, chances) in self.cells.chunks_exact(self.width).zip(&chances.cells) {
            [&row[..traits], chances, &row[self.width - users..]].iter().for_each(|part| sides.extend_from_slice(part));
        }
        sides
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

    /// By mention, the probability that it is the span of its head that the forest was trained to find.
    pub fn probabilities(&self, forest: &Forest) -> Vec<f32> {
        let mut scores = forest.scores_on_threads(self.cells.len() >= mention::MANY * self.width, &self.cells);
        for rivals in &self.rivals {
            let mut list: Vec<f32> = rivals.iter().map(|&mention| scores[mention]).collect();
            softmax(&mut list);
            rivals.iter().zip(list).for_each(|(&mention, probability)| scores[mention] = probability);
        }
        scores
    }

    pub fn chances(&self, prepared: &Prepared, in_chain: &Forest, anaphoric: &Forest) -> Chances {
        let (in_chain, anaphoric) =
            parallel::both(prepared.is_long(), || self.probabilities(in_chain), || self.probabilities(anaphoric));
        let mut active = vec![prepared.source == Source::Gold; in_chain.len()];
        // A person's name is a mention, and so is any name that is settled and comes again.
        let is_named = |mention: usize| {
            let recurs =
                || prepared.cast().uses(mention) > Some(1) && required::bearer(prepared.site(mention)).is_some();
            prepared.cast().is_person(mention) || recurs()
        };
        for rivals in &self.rivals {
            let whole = rivals
                .iter()
                .copied()
                .filter(|&mention| !prepared.cast().is_piece(mention) && !joins_unlike(prepared.site(mention)));
            let best = whole.max_by(|&a, &b| in_chain[a].total_cmp(&in_chain[b]));
            if let Some(best) = best.filter(|&best| in_chain[best] >= LEAST_CHANCE || is_named(best)) {
                active[best] = true;
            }
        }
        Chances {
            active,
            cells: in_chain.into_iter().zip(anaphoric).map(|(a, b)| [a, b].map(cell::of_share)).collect(),
        }
    }
}

/// *Madam Speaker, the Congress*: the parser has taken a person and a thing that follow each other for an apposition.
fn joins_unlike(mention: Site) -> bool {
    let (words, cast) = (mention.words(), mention.prepared.cast());
    let apposition = words.child(mention.root_word(), Relation::Appos).filter(|&word| mention.span.contains(word));
    let Some(word) = apposition.filter(|_| mention.prepared.source == Source::Detected) else { return false };
    let inside = mention.prepared.sites().skip(mention.index + 1).take_while(|other| other.span.first <= word);
    let is_thing = |it: Site| {
        use SemanticClass::{Organisation, Place, Time};
        matches!(it.class, Organisation | Place | Time) && !cast.is_person(it.index)
    };
    inside.filter(|other| other.root_word() == word).take(1).any(|other| {
        cast.is_person(mention.index) && is_thing(other) || is_thing(mention) && cast.is_person(other.index)
    })
}

/// A coordination shares a head with its first conjunct, yet both can be mentions.
fn rivals(prepared: &Prepared) -> Vec<Vec<usize>> {
    if prepared.source == Source::Gold {
        return (0..prepared.len()).map(|mention| vec![mention]).collect();
    }
    let by_root = prepared.grammar().is_universal();
    let mut places = FxHashMap::default();
    let mut rivals: Vec<Vec<usize>> = Vec::new();
    for (mention, profile) in prepared.mentions.iter().enumerate() {
        let head = if by_root { profile.root } else { profile.head };
        let place = *places.entry((head, profile.shape == Shape::Coordination)).or_insert(rivals.len());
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
    pub fn sightings<'a>(&'a self, prepared: &'a Prepared, layout: &'a Layout) -> impl Iterator<Item = (Key, bool)> {
        prepared.sites().flat_map(move |site| {
            let label = move |anaphoric| if anaphoric { &self.anaphoric } else { &self.in_chain }[site.index];
            lexical::of_mention(site, layout).map(move |(key, anaphoric)| (key, label(anaphoric)))
        })
    }
}
