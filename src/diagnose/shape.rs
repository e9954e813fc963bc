//! What a corpus is made of, by genre.

use std::collections::BTreeMap;

use serde::ser::{Serialize, Serializer};

use crate::document::Document;
use crate::mention::{MentionType, Profile};
use crate::stats::Counts;

/// Each bin's name, and the least value in it.
type Bins = [(&'static str, u32); 5];

const CHAIN_LENGTHS: Bins = [("1", 1), ("2", 2), ("3–5", 3), ("6–10", 6), ("11+", 11)];
const DISTANCES: Bins = [("0", 0), ("1", 1), ("2–3", 2), ("4–10", 4), ("11+", 11)];

/// Counts in named bins. In JSON it is an object, in the bins' order.
#[derive(Clone)]
pub(crate) struct Histogram {
    pub names: Vec<&'static str>,
    pub counts: Vec<u64>,
}

impl Histogram {
    pub fn new(names: &[&'static str], bins: impl Iterator<Item = usize>) -> Self {
        let mut counts = vec![0; names.len()];
        bins.for_each(|bin| counts[bin] += 1);
        Self { names: names.to_vec(), counts }
    }

    fn binned(bins: &Bins, values: impl Iterator<Item = u32>) -> Self {
        let bin = |value| bins.iter().rposition(|&(_, least)| least <= value).unwrap_or(0);
        Self::new(&bins.map(|(name, _)| name), values.map(bin))
    }

    pub fn add(&mut self, other: &Self) {
        self.counts.iter_mut().zip(&other.counts).for_each(|(count, more)| *count += more);
    }
}

impl Serialize for Histogram {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.names.iter().zip(&self.counts))
    }
}

#[derive(Clone, serde::Serialize)]
pub(crate) struct Shape {
    #[serde(flatten)]
    pub sizes: Counts,
    pub mention_types: Histogram,
    /// Entities, by their number of mentions.
    pub chain_lengths: Histogram,
    /// Mentions, by how many sentences back the last one of their entity is.
    pub distances: Histogram,
}

impl Shape {
    /// `profiles` are those of the document's own mentions.
    pub fn of(document: &Document, profiles: &[Profile]) -> Self {
        let lengths = document.coreference().entity_sizes();
        let mut latest = vec![None; lengths.len()];
        let distances = profiles.iter().filter_map(|profile| {
            let before = latest[profile.entity?.index()].replace(profile.sentence.0)?;
            Some(profile.sentence.0.abs_diff(before))
        });
        Self {
            sizes: Counts::of(document),
            mention_types: Histogram::new(MentionType::NAMES, profiles.iter().map(|profile| profile.kind as usize)),
            distances: Histogram::binned(&DISTANCES, distances),
            chain_lengths: Histogram::binned(&CHAIN_LENGTHS, lengths.into_iter()),
        }
    }

    pub fn empty() -> Self {
        Self { sizes: Counts::default(), ..Self::of(&Document::default(), &[]) }
    }

    pub fn add(&mut self, other: &Self) {
        self.sizes += other.sizes;
        self.mention_types.add(&other.mention_types);
        self.chain_lengths.add(&other.chain_lengths);
        self.distances.add(&other.distances);
    }
}

#[derive(serde::Serialize)]
pub(crate) struct CorpusShape {
    pub path: String,
    pub total: Shape,
    pub genres: BTreeMap<String, Shape>,
}

impl CorpusShape {
    pub fn new(path: &str) -> Self {
        Self { path: path.into(), total: Shape::empty(), genres: BTreeMap::new() }
    }

    pub fn add(&mut self, genre: &str, shape: &Shape) {
        self.total.add(shape);
        self.genres.entry(genre.into()).or_insert_with(Shape::empty).add(shape);
    }

    /// The genres with the most words, at most `limit` of them, by name.
    pub fn largest_genres(&self, limit: usize) -> Vec<&str> {
        let mut genres: Vec<_> = self.genres.iter().collect();
        genres.sort_by_key(|(_, shape)| std::cmp::Reverse(shape.sizes.words));
        let mut names: Vec<_> = genres.into_iter().take(limit).map(|(name, _)| name.as_str()).collect();
        names.sort_unstable();
        names
    }
}
