//! The units of a test set, and where the training set has them.
//!
//! The test set is the one held in memory, so a training set of any size only streams past it.

use std::collections::BTreeMap;

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::{Duplicate, Overlap, Row, Sample, Shared, TOTAL, Unit};

/// A genre's place in [`Occurrences::genres`].
type GenreId = u32;

/// The distinct units and documents of a test set.
#[derive(Default)]
pub(crate) struct TestIndex {
    /// By unit, each text's place in `counts`.
    ids: [FxHashMap<Box<str>, u32>; Unit::COUNT],
    counts: Occurrences,
    by_name: FxHashMap<String, u32>,
    by_fingerprint: FxHashMap<u64, SmallVec<[u32; 1]>>,
    names: Vec<String>,
}

/// What one training document shares with the test set.
pub(crate) struct Matches {
    genre: String,
    units: Vec<(u32, u64)>,
    duplicates: Vec<Duplicate>,
}

/// How often each of the test set's units occurs in each genre.
#[derive(Default)]
struct Occurrences {
    genres: Vec<String>,
    by_unit: Vec<SmallVec<[(GenreId, u64); 1]>>,
}

/// What the training documents so far share with the test set.
#[derive(Default)]
pub(crate) struct Seen {
    counts: Occurrences,
    duplicates: Vec<Duplicate>,
}

impl Occurrences {
    fn add(&mut self, genre: &str, units: impl Iterator<Item = (u32, u64)>) {
        let genre = self.genres.iter().position(|known| known == genre).unwrap_or_else(|| {
            self.genres.push(genre.into());
            self.genres.len() - 1
        }) as GenreId;
        for (id, count) in units {
            self.by_unit.resize_with(self.by_unit.len().max(id as usize + 1), SmallVec::new);
            let counts = &mut self.by_unit[id as usize];
            match counts.iter_mut().find(|(known, _)| *known == genre) {
                Some((_, total)) => *total += count,
                None => counts.push((genre, count)),
            }
        }
    }

    fn of(&self, id: u32) -> impl Iterator<Item = (&str, u64)> {
        let counts = self.by_unit.get(id as usize).into_iter().flatten();
        counts.map(|&(genre, count)| (self.genres[genre as usize].as_str(), count))
    }

    fn total(&self, id: u32) -> u64 {
        self.of(id).map(|(_, count)| count).sum()
    }
}

impl Seen {
    pub fn add(&mut self, matches: Matches) {
        self.counts.add(&matches.genre, matches.units.into_iter());
        self.duplicates.extend(matches.duplicates);
    }
}

impl TestIndex {
    /// Adds a test document.
    pub fn add(&mut self, sample: &Sample) {
        let mut next = self.counts.by_unit.len() as u32;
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

        let document = self.names.len() as u32;
        self.names.push(sample.name.clone());
        if !sample.unnamed {
            self.by_name.insert(sample.name.clone(), document);
        }
        if let Some(fingerprint) = sample.fingerprint {
            self.by_fingerprint.entry(fingerprint).or_default().push(document);
        }
    }

    /// Looks a training document up. Many threads may do so at once.
    pub fn matches(&self, sample: &Sample) -> Matches {
        let units = sample.units().filter_map(|(unit, text, count)| Some((*self.ids[unit as usize].get(text)?, count)));
        let same_text = sample.fingerprint.and_then(|fingerprint| self.by_fingerprint.get(&fingerprint));
        let same_text = same_text.map_or(&[][..], |documents| documents);
        let same_name = self.by_name.get(&sample.name).filter(|document| !same_text.contains(document));
        let duplicates = same_text.iter().chain(same_name).map(|document| Duplicate {
            test: self.names[*document as usize].clone(),
            train: sample.name.clone(),
            same_words: same_text.contains(document),
        });
        Matches { genre: sample.genre.clone(), units: units.collect(), duplicates: duplicates.collect() }
    }

    /// The training genres that have one of the test set's units.
    pub fn training_genres<'s>(
        &self,
        seen: &'s Seen,
        unit: Unit,
        text: &str,
    ) -> impl Iterator<Item = &'s str> + use<'s> {
        self.ids[unit as usize].get(text).copied().into_iter().flat_map(|id| seen.counts.of(id)).map(|(genre, _)| genre)
    }

    /// The figures for these units, with the `top` most shared texts of each.
    pub fn overlap(&self, seen: &Seen, units: &[Unit], top: usize) -> Overlap {
        let mut rows: Vec<_> = units.iter().flat_map(|&unit| self.rows(seen, unit)).collect();
        rows.sort_by(|a, b| (&a.genre, a.unit).cmp(&(&b.genre, b.unit)));
        let top = units.iter().flat_map(|&unit| self.most_shared(seen, unit, top)).collect();
        Overlap { rows, top, duplicates: seen.duplicates.clone() }
    }

    fn rows(&self, seen: &Seen, unit: Unit) -> Vec<Row> {
        let mut total = Row::empty(TOTAL, unit);
        let mut rows: BTreeMap<_, _> =
            self.counts.genres.iter().map(|genre| (&**genre, Row::empty(genre, unit))).collect();
        for &id in self.ids[unit as usize].values() {
            for (genre, count) in self.counts.of(id) {
                let in_genre = seen.counts.of(id).any(|(other, _)| other == genre);
                let out_of_genre = seen.counts.of(id).any(|(other, _)| other != genre);
                for row in rows.get_mut(genre).into_iter().chain([&mut total]) {
                    row.mentions += count;
                    row.in_genre += count * u64::from(in_genre);
                    row.out_of_genre += count * u64::from(out_of_genre);
                    row.overall += count * u64::from(in_genre || out_of_genre);
                }
            }
        }
        rows.into_values().chain([total]).collect()
    }

    fn most_shared(&self, seen: &Seen, unit: Unit, top: usize) -> Vec<Shared> {
        if top == 0 {
            return Vec::new();
        }
        let counted =
            self.ids[unit as usize].iter().map(|(text, &id)| (self.counts.total(id), seen.counts.total(id), text));
        let mut shared: Vec<_> = counted.filter(|&(_, train, _)| train > 0).collect();
        shared.sort_unstable_by(|a, b| (b.0, b.1, a.2).cmp(&(a.0, a.1, b.2)));
        shared
            .iter()
            .take(top)
            .map(|&(test, train, text)| Shared { unit, text: text.to_string(), test, train })
            .collect()
    }
}
