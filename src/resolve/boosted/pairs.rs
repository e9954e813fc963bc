//! The second stage: a small forest ranks every candidate and keeps a shortlist.

use super::mention_features::TRAITS;
use super::mentions::{Chances, Sheet};
use super::pair_features::{Between, Findings, PAIR, PRIOR, Pair, Side, write_pair};
use super::rates::Known;
use crate::learn::boost::{Forest, Lists, softmax};
use crate::mention::FineType;
use crate::resolve::candidates::Candidates;
use crate::resolve::view::Key;
use crate::resolve::{Clusters, Prepared, sieve};

/// A row is the pair's features, then each mention's traits and its two chances.
pub(super) const WIDTH: usize = PAIR.len() + 2 * (TRAITS.len() + 2);
const SHORTLIST: usize = 10;
const LEAST_PROBABILITY: f32 = 0.004;

/// The candidate pairs of a document.
pub(super) struct Pairs<'a> {
    prepared: &'a Prepared,
    sheet: &'a Sheet,
    chances: Chances,
    candidates: Candidates,
    /// By mention, the entity that the sieve puts it in.
    sieve_entities: Vec<usize>,
}

/// A shortlisted antecedent.
#[derive(Clone, Copy)]
pub(super) struct Choice {
    pub antecedent: usize,
    pub probability: f32,
}

/// What the first ranker makes of one anaphor.
#[derive(Default)]
pub(super) struct Shortlist {
    /// The most probable first.
    pub choices: Vec<Choice>,
    /// Their rows, end to end.
    pub cells: Vec<u8>,
    /// The probability that it has no antecedent.
    pub none: f32,
}

impl<'a> Pairs<'a> {
    pub fn new(prepared: &'a Prepared, sheet: &'a Sheet, chances: Chances) -> Self {
        // A mention that seldom has a near antecedent in other words needs few near candidates.
        let nearest = |anaphor: usize| match prepared.mentions[anaphor].fine_type {
            FineType::I | FineType::You | FineType::We | FineType::Indefinite | FineType::Other => 12,
            FineType::Proper | FineType::Demonstrative => 20,
            _ => 40,
        };
        let candidates = Candidates::new(prepared, &chances.active, nearest);
        let mut clusters = Clusters::from_links(prepared.len(), &sieve::run(prepared, &candidates));
        let sieve_entities = (0..prepared.len()).map(|mention| clusters.find(mention)).collect();
        Self { prepared, sheet, chances, candidates, sieve_entities }
    }

    fn of(&self, anaphor: usize) -> impl Iterator<Item = Pair<'a>> {
        let side = Side::new(self.prepared, anaphor);
        self.candidates.of(anaphor).iter().map(move |&antecedent| Pair::new(self.prepared, side, antecedent as usize))
    }

    fn write_rows(&self, anaphor: usize, known: Known, cells: &mut Vec<u8>) {
        cells.clear();
        let mut between = Between::default();
        for pair in self.of(anaphor) {
            let findings = Findings {
                between,
                path: pair.path(),
                rates: pair.lexical_keys().map_or([PRIOR; _], |keys| keys.map(|key| known.rate(key, PRIOR))),
                sieve_joins: self.sieve_entities[anaphor] == self.sieve_entities[pair.ant.index],
                echoes: &self.sheet.echoes,
            };
            write_pair(&pair, &pair.ana, &pair.ant, &findings, cells);
            for mention in [anaphor, pair.ant.index] {
                cells.extend_from_slice(self.sheet.traits(mention));
                cells.extend_from_slice(&self.chances.cells[mention]);
            }
            between.pass(&pair);
        }
    }

    /// Each pair's lexical keys, and whether it is coreferent.
    pub fn sightings(&self) -> impl Iterator<Item = (Key, bool)> {
        (0..self.prepared.len()).flat_map(|anaphor| self.of(anaphor)).flat_map(|pair| {
            let coreferent = self.prepared.coreferent(pair.ana.index, pair.ant.index);
            pair.lexical_keys().into_iter().flatten().map(move |key| (key, coreferent))
        })
    }

    /// A list of candidates for each anaphor.
    pub fn examples(&self, known: Known) -> Lists {
        let (mut lists, mut cells) = (Lists::default(), Vec::new());
        for anaphor in (0..self.prepared.len()).filter(|&anaphor| self.chances.active[anaphor]) {
            self.write_rows(anaphor, known, &mut cells);
            lists.push(&cells, self.of(anaphor).map(|pair| self.prepared.coreferent(anaphor, pair.ant.index)));
        }
        lists
    }

    /// By mention, its shortlist.
    pub fn shortlists(&self, known: Known, ranker: &Forest) -> Vec<Shortlist> {
        let mut cells = Vec::new();
        let shortlist = |anaphor: usize| {
            self.write_rows(anaphor, known, &mut cells);
            let mut probabilities = ranker.scores(&cells);
            let mut shortlist = Shortlist { none: softmax(&mut probabilities), ..Shortlist::default() };
            let mut places: Vec<usize> =
                (0..probabilities.len()).filter(|&place| probabilities[place] >= LEAST_PROBABILITY).collect();
            places.sort_by(|&a, &b| probabilities[b].total_cmp(&probabilities[a]));
            for &place in places.iter().take(SHORTLIST) {
                let antecedent = self.candidates.of(anaphor)[place] as usize;
                shortlist.choices.push(Choice { antecedent, probability: probabilities[place] });
                shortlist.cells.extend_from_slice(&cells[place * WIDTH..][..WIDTH]);
            }
            shortlist
        };
        (0..self.prepared.len()).map(shortlist).collect()
    }
}

impl Shortlist {
    /// The antecedent that the first ranker would choose.
    pub fn best(&self) -> Option<usize> {
        self.choices.first().filter(|_| self.none < 0.5).map(|choice| choice.antecedent)
    }
}
