//! The second stage: a small forest ranks every candidate and keeps a shortlist.

use std::ops::Range;

use super::cell;
use super::gold::Gold;
use super::layout::{Layout, UserCells};
use super::lexical::{self, Half};
use super::mentions::{Chances, Sheet};
use super::rates::Known;
use crate::features::view::Candidates;
use crate::features::{ItemReader, Prepared, Read, Side};
use crate::learn::boost::{Forest, Lists, softmax};
use crate::learn::ragged::Ragged;
use crate::lexicon::Key;
use crate::mention::FineType;
use crate::parallel;
use crate::resolve::link::Clusters;
use crate::resolve::rules::constraints::{self, Commitments};
use crate::resolve::rules::sieve;

/// The share of candidate pairs that are coreferent, roughly.
const PRIOR: f32 = 0.05;
/// A mention that the first stage thinks less likely to be an anaphor gets only so few of the nearest candidates.
const LEAST_ANAPHORIC: f32 = 0.02;
const FEWEST: usize = 2;
/// The pairs of so many mentions are scored together.
const RUN: usize = 128;

/// What a shortlist keeps.
#[derive(Clone, Copy)]
pub(super) struct Reach {
    /// How many antecedents at most.
    most: usize,
    /// How probable each is at least.
    pub least: f32,
    /// Their rows are dropped if it is more probable than this that the anaphor has none.
    pub hopeless: f32,
}

pub(super) const TRAINING: Reach = Reach { most: 10, least: 0.004, hopeless: f32::INFINITY };
/// If the first ranker is this sure that a mention has no antecedent, the second hardly ever disagrees.
pub(super) const NARROW: Reach = Reach { hopeless: 0.9, ..TRAINING };
/// For a model that knows what the trees do not.
pub(super) const WIDE: Reach = Reach { most: 20, least: 0.0001, ..TRAINING };

/// The candidate pairs of a document.
pub(super) struct Pairs<'a> {
    prepared: &'a Prepared,
    layout: &'a Layout,
    active: Vec<bool>,
    pub candidates: Candidates,
    /// See [`Sheet::sides`].
    sides: Vec<u8>,
    halves: Vec<Half>,
    /// For each of [`Layout::rated_pairs`], by mention, its keys as an anaphor and as an antecedent.
    values: Vec<Vec<[Key; 2]>>,
    users: (UserCells, ItemReader<'a>),
    /// By mention, the entity that the sieve puts it in.
    sieve_entities: Vec<usize>,
    commitments: Vec<Commitments>,
}

/// A shortlisted antecedent.
#[derive(Clone, Copy)]
pub(in crate::resolve) struct Choice {
    pub antecedent: usize,
    pub probability: f32,
}

/// What the first ranker makes of one anaphor.
#[derive(Default)]
pub(in crate::resolve) struct Shortlist {
    /// The most probable first.
    pub choices: Vec<Choice>,
    /// Their rows, end to end.
    cells: Vec<u8>,
    /// For each, a flag for every item that `--features` and `--patterns` chose.
    flags: Vec<u8>,
    /// The probability that it has no antecedent.
    pub none: f32,
    /// Whether the first stage kept the mention.
    pub is_active: bool,
}

impl<'a> Pairs<'a> {
    pub fn new(prepared: &'a Prepared, layout: &'a Layout, sheet: &Sheet, chances: Chances) -> Self {
        // A mention that seldom has a near antecedent in other words needs few near candidates.
        let universal = prepared.grammar().is_universal();
        let unlikely = cell::of_share(LEAST_ANAPHORIC);
        let nearest = |anaphor: usize| match prepared.mentions[anaphor].fine_type {
            _ if chances.cells[anaphor][1] < unlikely => FEWEST,
            // Without features, any pronoun is `Other`, and without articles any noun is `Indefinite`.
            FineType::Other if universal => 40,
            FineType::Indefinite if universal => 20,
            FineType::I | FineType::You | FineType::We | FineType::Indefinite | FineType::Other => 12,
            FineType::Proper | FineType::Demonstrative => 20,
            _ => 40,
        };
        let is_long = prepared.is_long();
        let (candidates, commitments) = parallel::both(
            is_long,
            || prepared.find_candidates(&chances.active, nearest),
            || Commitments::of_all(prepared),
        );
        let of_sieve = || {
            let mut clusters = Clusters::from_links(prepared.len(), &sieve::run(prepared, &candidates, &commitments));
            (0..prepared.len()).map(|mention| clusters.find(mention)).collect()
        };
        let of_mentions = || {
            // The other thread is busy for long, so this is the time for a view that only pairs need.
            prepared.clauses();
            let values_of =
                |pair: &[_; 2]| prepared.sites().map(|site| pair.map(|id| lexical::of_value(site, id))).collect();
            let values = layout.rated_pairs.iter().map(values_of).collect();
            (sheet.sides(&chances), prepared.sites().map(Half::new).collect(), values)
        };
        let (sieve_entities, (sides, halves, values)) = parallel::both(is_long, of_sieve, of_mentions);
        let users = (UserCells::new(&layout.own, Side::Pair), layout.own.reader(prepared));
        Self {
            prepared,
            layout,
            values,
            active: chances.active,
            candidates,
            sides,
            halves,
            users,
            sieve_entities,
            commitments,
        }
    }

    fn keys(&self, anaphor: usize, antecedent: u32) -> Option<[Key; 3]> {
        lexical::of_pair(&self.halves[anaphor], &self.halves[antecedent as usize])
    }

    fn rated_keys(&self, anaphor: usize, antecedent: u32) -> impl Iterator<Item = Key> {
        let key = move |(keys, place): (&Vec<[Key; 2]>, u64)| {
            keys[anaphor][0].then(keys[antecedent as usize][1]).then(Key(place))
        };
        self.values.iter().zip(0..).map(key)
    }

    /// Appends a row for those at these places among the anaphor's candidates. `codes` is scratch space.
    fn write_rows(&self, anaphor: usize, places: &[usize], known: Known, cells: &mut Vec<u8>, codes: &mut Vec<u32>) {
        let (antecedents, at, (users, items)) = (self.candidates.of(anaphor), self.layout.pair_row(), &self.users);
        let width = at.width;
        if places.is_empty() {
            return;
        }
        let start = cells.len();
        cells.resize(start + places.len() * width, 0);
        let cells = &mut cells[start..];
        for (column, feature) in at.features.clone().zip(&self.layout.pair) {
            let (Read::Pair(read), values) = (feature.read, feature.values) else { continue };
            codes.clear();
            // Some features count the nearer candidates, so all are read.
            read(self.prepared, anaphor, antecedents, codes);
            cells.chunks_exact_mut(width).zip(places).for_each(|(row, &at)| row[column] = cell::of(values, codes[at]));
        }
        let mut held = Ragged::default();
        items.of_pairs(self.prepared, anaphor, antecedents, &mut held);
        let side = |mention: usize| &self.sides[mention * at.anaphor.len()..][..at.anaphor.len()];
        let prior = cell::of_share(PRIOR);
        for (row, &place) in cells.chunks_exact_mut(width).zip(places) {
            let antecedent = antecedents[place];
            let own = &mut row[at.own.clone()];
            let rate = |key| known.find(key, PRIOR).map_or(prior, cell::of_share);
            own[0] = u8::from(self.sieve_entities[anaphor] == self.sieve_entities[antecedent as usize]);
            own[1..].copy_from_slice(&self.keys(anaphor, antecedent).map_or([prior; 3], |keys| keys.map(rate)));
            let rated = row[at.rated.clone()].iter_mut().zip(self.rated_keys(anaphor, antecedent));
            rated.for_each(|(cell, key)| *cell = rate(key));
            users.write(&held[place], &mut row[at.users.clone()]);
            row[at.anaphor.clone()].copy_from_slice(side(anaphor));
            row[at.antecedent.clone()].copy_from_slice(side(antecedent as usize));
        }
    }

    /// The lexical keys of each pair that has a label, and that label.
    pub fn sightings<'s>(&'s self, gold: &'s Gold) -> impl Iterator<Item = (Key, bool)> + 's {
        (0..self.prepared.len()).filter(|&anaphor| gold.knows(anaphor)).flat_map(move |anaphor| {
            self.candidates.of(anaphor).iter().flat_map(move |&antecedent| {
                let label = gold.label(anaphor, antecedent as usize);
                let keys = self.keys(anaphor, antecedent).into_iter().flatten();
                keys.chain(self.rated_keys(anaphor, antecedent)).filter_map(move |key| Some((key, label?)))
            })
        })
    }

    /// A list of candidates for each anaphor.
    pub fn examples(&self, known: Known, gold: &Gold) -> Lists {
        let (mut lists, mut cells, mut codes) = (Lists::default(), Vec::new(), Vec::new());
        for anaphor in (0..self.prepared.len()).filter(|&anaphor| self.active[anaphor] && gold.knows(anaphor)) {
            cells.clear();
            let all = Vec::from_iter(0..self.candidates.of(anaphor).len());
            self.write_rows(anaphor, &all, known, &mut cells, &mut codes);
            let label = |&antecedent: &u32| {
                gold.label(anaphor, antecedent as usize).filter(|_| !self.is_barred(anaphor, antecedent))
            };
            gold.push(anaphor, &mut lists, &cells, self.candidates.of(anaphor).iter().map(label).collect());
        }
        lists
    }

    /// Whether the constraints keep the two apart, whatever else their entities hold.
    fn is_barred(&self, anaphor: usize, antecedent: u32) -> bool {
        self.commitments[anaphor].clash(&self.commitments[antecedent as usize], self.prepared, |_, _| true)
            || constraints::is_bound(self.prepared, anaphor, |subject| subject == antecedent as usize)
    }

    /// By mention, its shortlist.
    pub fn shortlists(&self, known: Known, ranker: &Forest, reach: Reach) -> Vec<Shortlist> {
        let (mentions, chosen) = (self.prepared.len(), self.layout.chosen.reader(self.prepared));
        let run =
            |run: usize| self.shortlists_of(run * RUN..mentions.min((run + 1) * RUN), known, (ranker, reach), &chosen);
        parallel::map(self.prepared.is_long(), mentions.div_ceil(RUN), run).into_iter().flatten().collect()
    }

    fn shortlists_of(
        &self,
        anaphors: Range<usize>,
        known: Known,
        (ranker, Reach { most, least, hopeless }): (&Forest, Reach),
        chosen: &ItemReader,
    ) -> Vec<Shortlist> {
        let (width, flags) = (self.layout.pair_row().width, self.layout.chosen.len());
        // By anaphor, the places of the candidates that are not barred. Only those get a row.
        let mut allowed = Ragged::default();
        for anaphor in anaphors.clone() {
            let antecedents = self.candidates.of(anaphor);
            allowed.push_row((0..antecedents.len()).filter(|&place| !self.is_barred(anaphor, antecedents[place])));
        }
        let rows: usize = allowed.rows().map(<[usize]>::len).sum();
        let (mut cells, mut codes) = (Vec::with_capacity(rows * width), Vec::new());
        for (anaphor, places) in anaphors.clone().zip(allowed.rows()) {
            self.write_rows(anaphor, places, known, &mut cells, &mut codes);
        }
        let (mut scores, mut end) = (ranker.scores(&cells), 0);
        let shortlist = |(anaphor, places): (usize, &[usize])| {
            let (antecedents, start) = (self.candidates.of(anaphor), end);
            end += places.len();
            let probabilities = &mut scores[start..end];
            let mut shortlist =
                Shortlist { none: softmax(probabilities), is_active: self.active[anaphor], ..Shortlist::default() };
            let mut best: Vec<usize> = (0..places.len()).filter(|&row| probabilities[row] >= least).collect();
            best.sort_by(|&a, &b| probabilities[b].total_cmp(&probabilities[a]));
            best.truncate(most);
            let choice = |&row: &usize| Choice {
                antecedent: antecedents[places[row]] as usize,
                probability: probabilities[row],
            };
            shortlist.choices = best.iter().map(choice).collect();
            if shortlist.none > hopeless && !needs_antecedent(self.prepared, anaphor) {
                return shortlist;
            }
            shortlist.cells.reserve_exact(best.len() * width);
            for &row in &best {
                shortlist.cells.extend_from_slice(&cells[(start + row) * width..][..width]);
            }
            shortlist.flags = vec![0; best.len() * flags];
            if !shortlist.flags.is_empty() {
                chosen.for_each(self.prepared, anaphor, antecedents, |position, id| {
                    if let Some(rank) = best.iter().position(|&row| places[row] == position) {
                        shortlist.flags[rank * flags + id as usize] = 1;
                    }
                });
            }
            shortlist
        };
        anaphors.zip(allowed.rows()).map(shortlist).collect()
    }
}

/// *He*, *she* and the possessives of the third person hardly ever refer to nothing.
pub(super) fn needs_antecedent(prepared: &Prepared, mention: usize) -> bool {
    let mention = &prepared.mentions[mention];
    let is_personal = matches!(mention.fine_type, FineType::He | FineType::She);
    let is_marked = mention.fine_type.is_third_person_pronoun() && (mention.possessive || mention.reflexive);
    !prepared.grammar().is_universal() && (is_personal || is_marked)
}

impl Shortlist {
    /// The first ranker's row for the antecedent of this rank.
    pub fn row(&self, rank: usize) -> &[u8] {
        self.of_rank(&self.cells, rank)
    }

    /// That antecedent's share of [`flags`](Self::flags).
    pub fn flags_of(&self, rank: usize) -> &[u8] {
        self.of_rank(&self.flags, rank)
    }

    fn of_rank<'a>(&self, all: &'a [u8], rank: usize) -> &'a [u8] {
        let width = all.len() / self.choices.len();
        &all[rank * width..][..width]
    }

    pub fn clear(&mut self) {
        (self.choices, self.cells, self.flags) = Default::default();
    }

    /// Of that antecedent against having none.
    pub fn log_odds(&self, rank: usize) -> f32 {
        (self.choices[rank].probability / self.none.max(1e-9)).ln()
    }

    /// The antecedent that the first ranker would choose.
    pub fn best(&self) -> Option<usize> {
        self.choices.first().filter(|_| self.none < 0.5).map(|choice| choice.antecedent)
    }
}
