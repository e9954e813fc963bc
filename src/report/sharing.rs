//! What the test set shares with the training set.

use std::collections::BTreeMap;

use serde::Serialize;

use super::duplicates::NearDuplicate;
use crate::overlap::{Overlap, Row, Sample, Seen, TestIndex, Unit};

pub(super) const UNITS: [Unit; 2] = [Unit::String, Unit::Head];
const MOST_SHARED: usize = 12;

/// By test genre, then by training genre: how many of the former's mentions the latter has.
type Matrix = BTreeMap<String, BTreeMap<String, u64>>;

#[derive(Serialize)]
pub(super) struct Sharing {
    /// As `overlap` gives it.
    #[serde(flatten)]
    pub overlap: Overlap,
    pub by_genre: BTreeMap<Unit, Matrix>,
    pub near_duplicates: Vec<NearDuplicate>,
}

impl Sharing {
    pub fn new(index: &TestIndex, seen: &Seen, samples: &[Sample], near_duplicates: Vec<NearDuplicate>) -> Self {
        let mut counts = BTreeMap::<_, u64>::new();
        for sample in samples {
            for (unit, text, count) in sample.units() {
                for genre in index.training_genres(seen, unit, text) {
                    *counts.entry((unit, &sample.genre, genre)).or_default() += count;
                }
            }
        }
        let mut by_genre: BTreeMap<_, _> = UNITS.map(|unit| (unit, Matrix::new())).into();
        for ((unit, test, train), count) in counts {
            by_genre.entry(unit).or_default().entry(test.clone()).or_default().insert(train.into(), count);
        }
        Self { overlap: index.overlap(seen, &UNITS, MOST_SHARED), by_genre, near_duplicates }
    }

    pub fn row(&self, genre: &str, unit: Unit) -> Option<&Row> {
        self.overlap.rows.iter().find(|row| row.genre == genre && row.unit == unit)
    }

    /// The sum over genres. It comes after any genre of its name.
    pub fn total(&self, unit: Unit) -> Option<&Row> {
        self.overlap.rows_of(unit).pop()
    }

    pub fn between(&self, unit: Unit, test: &str, train: &str) -> u64 {
        self.by_genre.get(&unit).and_then(|matrix| matrix.get(test)?.get(train)).copied().unwrap_or(0)
    }
}
