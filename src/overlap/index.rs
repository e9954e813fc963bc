//! The units of a test set, and where the training set has them.
//!
//! The test set is the one held in memory, so a training set of any size only streams past it.

use std::collections::BTreeMap;

use rustc_hash::{FxHashMap, FxHashSet};

use super::{Duplicate, Overlap, Row, Sample, Shared, TOTAL, Unit};

/// Genres are numbered as they are met.
type GenreId = u32;

/// The distinct units and documents of a test set.
#[derive(Default)]
pub(crate) struct TestIndex {
    /// By unit, each text's place in `counts`.
    ids: [FxHashMap<Box<str>, u32>; Unit::COUNT],
    counts: Occurrences,
    /// Each document's name, and what a copy of it would share with it.
    documents: Vec<(String, Vec<Likeness>)>,
    likenesses: FxHashSet<Likeness>,
}

#[derive(Clone, PartialEq, Eq, Hash)]
enum Likeness {
    Words(u64),
    Name(String),
}

/// What one training document shares with the test set.
pub(crate) struct Matches {
    name: String,
    genre: String,
    units: Vec<(u32, u64)>,
    likenesses: Vec<Likeness>,
}

/// How often each of the test set's units occurs in each genre.
#[derive(Default)]
struct Occurrences {
    genres: FxHashMap<String, GenreId>,
    counts: FxHashMap<(u32, GenreId), u64>,
    /// By unit.
    totals: Vec<Total>,
}

#[derive(Clone, Copy, Default)]
struct Total {
    occurrences: u64,
    genres: u32,
}

/// What the training documents so far share with the test set.
#[derive(Default)]
pub(crate) struct Seen {
    counts: Occurrences,
    /// The name of the first training document with each.
    likenesses: FxHashMap<Likeness, String>,
}

impl Occurrences {
    fn add(&mut self, genre: &str, units: impl Iterator<Item = (u32, u64)>) {
        let next = self.genres.len() as GenreId;
        let genre = *self.genres.entry(genre.into()).or_insert(next);
        for (id, count) in units {
            self.totals.resize(self.totals.len().max(id as usize + 1), Total::default());
            let (total, in_genre) = (&mut self.totals[id as usize], self.counts.entry((id, genre)).or_default());
            total.genres += u32::from(*in_genre == 0);
            total.occurrences += count;
            *in_genre += count;
        }
    }

    fn total(&self, id: u32) -> Total {
        self.totals.get(id as usize).copied().unwrap_or_default()
    }

    fn has(&self, id: u32, genre: &str) -> bool {
        self.genres.get(genre).is_some_and(|&genre| self.counts.contains_key(&(id, genre)))
    }
}

impl Seen {
    pub fn add(&mut self, matches: Matches) {
        self.counts.add(&matches.genre, matches.units.into_iter());
        for likeness in matches.likenesses {
            self.likenesses.entry(likeness).or_insert_with(|| matches.name.clone());
        }
    }
}

impl TestIndex {
    /// Adds a test document.
    pub fn add(&mut self, sample: &Sample) {
        let mut next = self.counts.totals.len() as u32;
        let units = sample.units().map(|(unit, text, count)| {
            let ids = &mut self.ids[unit as usize];
            let id = ids.get(text).copied().unwrap_or_else(|| {
                ids.insert(text.into(), next);
                next += 1;
                next - 1
            });
            (id, count)
        });
        self.counts.add(&sample.genre, units);

        let name = (!sample.unnamed).then(|| Likeness::Name(sample.name.clone()));
        let likenesses: Vec<_> = sample.fingerprint.map(Likeness::Words).into_iter().chain(name).collect();
        self.likenesses.extend(likenesses.iter().cloned());
        self.documents.push((sample.name.clone(), likenesses));
    }

    /// Looks a training document up. Many threads may do so at once.
    pub fn matches(&self, sample: &Sample) -> Matches {
        let units = sample.units().filter_map(|(unit, text, count)| Some((self.id(unit, text)?, count)));
        let likenesses =
            sample.fingerprint.map(Likeness::Words).into_iter().chain([Likeness::Name(sample.name.clone())]);
        Matches {
            name: sample.name.clone(),
            genre: sample.genre.clone(),
            units: units.collect(),
            likenesses: likenesses.filter(|likeness| self.likenesses.contains(likeness)).collect(),
        }
    }

    fn id(&self, unit: Unit, text: &str) -> Option<u32> {
        self.ids[unit as usize].get(text).copied()
    }

    /// Whether the training set has one of the test set's units.
    pub fn is_seen(&self, seen: &Seen, unit: Unit, text: &str) -> bool {
        self.id(unit, text).is_some_and(|id| seen.counts.total(id).genres > 0)
    }

    /// By test genre and then by training genre, among those named: how many of the former's units the latter has.
    pub fn by_genre(
        &self,
        seen: &Seen,
        unit: Unit,
        [test, train]: [&[&str]; 2],
    ) -> BTreeMap<String, BTreeMap<String, u64>> {
        let mut matrix = BTreeMap::<_, BTreeMap<_, _>>::new();
        let train: Vec<_> = train.iter().filter_map(|&name| Some((name, *seen.counts.genres.get(name)?))).collect();
        let test: FxHashMap<_, _> =
            test.iter().filter_map(|&name| Some((*self.counts.genres.get(name)?, name))).collect();
        let mut sums = FxHashMap::<_, Vec<u64>>::default();
        for (id, genre, count) in self.occurrences(unit).filter(|&(id, ..)| seen.counts.total(id).genres > 0) {
            let Some(&name) = test.get(&genre) else { continue };
            let sums = sums.entry(name).or_insert_with(|| vec![0; train.len()]);
            for (sum, &(_, genre)) in sums.iter_mut().zip(&train) {
                *sum += count * u64::from(seen.counts.counts.contains_key(&(id, genre)));
            }
        }
        for (test, sums) in sums {
            let cells = train.iter().zip(sums).filter(|&(_, sum)| sum > 0).map(|(&(name, _), sum)| (name.into(), sum));
            matrix.insert(test.into(), cells.collect());
        }
        matrix.retain(|_, cells| !cells.is_empty());
        matrix
    }

    /// The figures for these units, with the `top` most shared texts of each.
    pub fn overlap(&self, seen: &Seen, units: &[Unit], top: usize) -> Overlap {
        let mut rows: Vec<_> = units.iter().flat_map(|&unit| self.rows(seen, unit)).collect();
        rows.sort_by(|a, b| (&a.genre, a.unit).cmp(&(&b.genre, b.unit)));
        let top = units.iter().flat_map(|&unit| self.most_shared(seen, unit, top)).collect();
        let duplicate = |(test, likenesses): &(String, Vec<Likeness>)| {
            let (likeness, train) = likenesses.iter().find_map(|likeness| seen.likenesses.get_key_value(likeness))?;
            Some(Duplicate {
                test: test.clone(),
                train: train.clone(),
                same_words: matches!(likeness, Likeness::Words(_)),
            })
        };
        Overlap { rows, top, duplicates: self.documents.iter().filter_map(duplicate).collect() }
    }

    /// Each text of one unit in each test genre that has it, with its count there.
    fn occurrences(&self, unit: Unit) -> impl Iterator<Item = (u32, GenreId, u64)> {
        let mut is_wanted = vec![false; self.counts.totals.len()];
        self.ids[unit as usize].values().for_each(|&id| is_wanted[id as usize] = true);
        let counts = self.counts.counts.iter().map(|(&(id, genre), &count)| (id, genre, count));
        counts.filter(move |&(id, ..)| is_wanted[id as usize])
    }

    fn rows(&self, seen: &Seen, unit: Unit) -> Vec<Row> {
        let mut total = Row::empty(TOTAL, unit);
        let mut rows = vec![total.clone(); self.counts.genres.len()];
        self.counts.genres.iter().for_each(|(name, &genre)| rows[genre as usize].genre.clone_from(name));
        for (id, genre, count) in self.occurrences(unit) {
            let row = &mut rows[genre as usize];
            let (in_genre, genres) = (seen.counts.has(id, &row.genre), seen.counts.total(id).genres);
            for row in [row, &mut total] {
                row.mentions += count;
                row.in_genre += count * u64::from(in_genre);
                row.out_of_genre += count * u64::from(genres > u32::from(in_genre));
                row.overall += count * u64::from(genres > 0);
            }
        }
        for row in &mut rows {
            row.genre_not_in_training = !seen.counts.genres.contains_key(&row.genre);
            row.no_other_genre = !row.genre_not_in_training && seen.counts.genres.len() == 1;
        }
        total.genre_not_in_training = rows.iter().all(|row| row.genre_not_in_training);
        total.no_other_genre = rows.iter().all(|row| row.no_other_genre);
        rows.into_iter().chain([total]).collect()
    }

    fn most_shared(&self, seen: &Seen, unit: Unit, top: usize) -> Vec<Shared> {
        if top == 0 {
            return Vec::new();
        }
        let counted = self.ids[unit as usize]
            .iter()
            .map(|(text, &id)| (self.counts.total(id).occurrences, seen.counts.total(id).occurrences, text));
        let mut shared: Vec<_> = counted.filter(|&(_, train, _)| train > 0).collect();
        shared.sort_unstable_by(|a, b| (b.0, b.1, a.2).cmp(&(a.0, a.1, b.2)));
        shared
            .iter()
            .take(top)
            .map(|&(test, train, text)| Shared { unit, text: text.to_string(), test, train })
            .collect()
    }
}
