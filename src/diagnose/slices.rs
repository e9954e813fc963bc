//! Recall and precision of kinds of link.

use std::collections::BTreeMap;

use serde::Serialize;

use super::Side;
use super::examine::{Examined, Link};
use crate::score::Resampling;

/// Some links of one side, and how many of them the other has.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Slice {
    /// `type`, `fine_type`, `distance`, `entity_size`, `seen` or `genre`.
    pub by: &'static str,
    /// What these links have for that.
    pub value: String,
    /// The key's links give recall, and the response's give precision.
    pub side: Side,
    /// How many there are.
    pub links: u32,
    /// How many are right.
    pub right: u32,
    /// The lower end of that share's interval.
    pub low: f64,
    /// The upper end.
    pub high: f64,
}

/// Gives a link's value, after what that is sorted by.
type Way = for<'a> fn(&'a Examined, &Link) -> Option<(u32, &'a str)>;

const DISTANCES: [(u32, &str); 6] = [(0, "0"), (1, "1"), (2, "2"), (3, "3-5"), (6, "6-10"), (11, "11+")];
const SIZES: [(u32, &str); 4] = [(2, "2"), (3, "3-4"), (5, "5-9"), (10, "10+")];

const WAYS: [(&str, Way); 6] = [
    ("type", |_, link| Some((link.ends[0].kind as u32, link.ends[0].kind.name()))),
    ("fine_type", |_, link| Some((link.fine_type as u32, link.fine_type.name()))),
    ("distance", |_, link| DISTANCES.into_iter().rfind(|&(least, _)| least <= link.sentence_distance())),
    ("entity_size", |_, link| SIZES.into_iter().rfind(|&(least, _)| least <= link.entity_size)),
    ("seen", |_, link| link.is_seen().map(|is_seen| if is_seen { (0, "seen") } else { (1, "unseen") })),
    ("genre", |document, _| Some((0, &document.genre))),
];

pub(super) fn of(documents: &[Examined], resampling: &Resampling) -> Vec<Slice> {
    let mut slices = BTreeMap::<_, Vec<[u32; 2]>>::new();
    for (number, document) in documents.iter().enumerate() {
        for (link, (way, (_, value))) in
            document.links.iter().flat_map(|link| std::iter::repeat(link).zip(WAYS.iter().enumerate()))
        {
            let Some(value) = value(document, link) else { continue };
            let [right, all] =
                &mut slices.entry((way, value, link.side)).or_insert_with(|| vec![[0; 2]; documents.len()])[number];
            (*right, *all) = (*right + u32::from(link.is_right), *all + 1);
        }
    }
    let by_document: Vec<Vec<_>> =
        (0..documents.len()).map(|at| slices.values().map(|counts| counts[at]).collect()).collect();
    let sum = |counts: &[[u32; 2]], part: usize| counts.iter().map(|counts| counts[part]).sum();
    (slices.iter().zip(resampling.shares(&by_document)))
        .map(|((&(way, (_, value), side), counts), interval)| Slice {
            by: WAYS[way].0,
            value: value.into(),
            side,
            links: sum(counts, 1),
            right: sum(counts, 0),
            low: interval.low,
            high: interval.high,
        })
        .collect()
}
