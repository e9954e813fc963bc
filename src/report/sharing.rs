//! What the test set shares with the training set.

use std::collections::BTreeMap;

use serde::Serialize;

use super::duplicates::NearDuplicate;
use crate::diagnose::shape::CorpusShape;
use crate::overlap::{Overlap, Row, Seen, TestIndex, Unit};

pub(super) const UNITS: [Unit; 2] = [Unit::String, Unit::Head];
const MOST_SHARED: usize = 12;
/// The matrix grows with the square of this.
const MOST_CROSSED_GENRES: usize = 100;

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
    /// The shapes are those of the test set and the training set.
    pub fn new(index: &TestIndex, seen: &Seen, shapes: [&CorpusShape; 2], near_duplicates: Vec<NearDuplicate>) -> Self {
        let [test, train] = shapes.map(|shape| shape.largest_genres(MOST_CROSSED_GENRES));
        let by_genre = UNITS.map(|unit| (unit, index.by_genre(seen, unit, [&test, &train]))).into();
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
