//! The numerators and denominators of all metrics, which add up over documents.

use std::hash::Hash;
use std::iter::Sum;
use std::ops::{Add, AddAssign};

use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};

use super::contingency::{self, Entities};
use super::scores::{BlancClasses, Mean, Score, Scores};

/// The two fractions behind a recall and a precision.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Tally {
    pub recalled: f64,
    pub key: f64,
    pub confirmed: f64,
    pub response: f64,
}

impl Tally {
    pub fn score(self) -> Score {
        let share = |part: f64, whole: f64| if whole > 0.0 { part / whole } else { 0.0 };
        let (recall, precision) = (share(self.recalled, self.key), share(self.confirmed, self.response));
        Score { recall, precision, f1: share(2.0 * recall * precision, recall + precision) }
    }
}

impl AddAssign for Tally {
    #[inline]
    fn add_assign(&mut self, other: Self) {
        self.recalled += other.recalled;
        self.key += other.key;
        self.confirmed += other.confirmed;
        self.response += other.response;
    }
}

/// What all metrics count in one document or, added up, in many. [`Counts::scores`] divides.
///
/// ```
/// use corefkit::score::Counts;
///
/// let first = Counts::of([vec![(0, 1), (4, 4), (7, 7)]], [vec![(0, 1), (4, 4)]]);
/// let second = Counts::of([["Ann", "she"]], [["Ann", "she"]]);
/// assert_eq!((first + second).scores().muc.recall, 2.0 / 3.0);
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Counts {
    pub(crate) mentions: Tally,
    pub(crate) muc: Tally,
    pub(crate) bcub: Tally,
    pub(crate) ceafm: Tally,
    pub(crate) ceafe: Tally,
    pub(crate) ceaf_phi1: Tally,
    pub(crate) ceaf_phi2: Tally,
    pub(crate) coreference_links: Tally,
    pub(crate) other_links: Tally,
    pub(crate) lea: Tally,
}

impl Counts {
    /// Compares two sets of clusters. A mention is any value, such as a pair of positions, and equal
    /// values match. One that is given twice counts once, in the first cluster that has it.
    pub fn of<M: Hash + Eq>(
        key: impl IntoIterator<Item = impl IntoIterator<Item = M>>,
        response: impl IntoIterator<Item = impl IntoIterator<Item = M>>,
    ) -> Self {
        Self::weighted(key, response, |cluster| cluster.len() as f64)
    }

    /// Like [`Counts::of`], with LEA weighing each cluster by `importance` in place of its size.
    pub fn weighted<M: Hash + Eq>(
        key: impl IntoIterator<Item = impl IntoIterator<Item = M>>,
        response: impl IntoIterator<Item = impl IntoIterator<Item = M>>,
        importance: impl Fn(&[&M]) -> f64,
    ) -> Self {
        let key: Vec<Vec<M>> = key.into_iter().map(Vec::from_iter).collect();
        let response: Vec<Vec<M>> = response.into_iter().map(Vec::from_iter).collect();
        let (key_entities, key_of) = index(&key, &importance);
        let (response_entities, response_of) = index(&response, &importance);
        let matched = key_of.iter().filter_map(|(mention, &entity)| Some((entity, *response_of.get(mention)?)));
        contingency::count(&key_entities, &response_entities, matched.collect())
    }

    /// Recall, precision and F1 of every metric, with BLANC as the reference scorer defines it.
    pub fn scores(&self) -> Scores {
        self.scores_with(BlancClasses::Key)
    }

    /// The same, with a choice of BLANC's boundary cases.
    pub fn scores_with(&self, classes: BlancClasses) -> Scores {
        let (muc, bcub, ceafe) = (self.muc.score(), self.bcub.score(), self.ceafe.score());
        Scores {
            mentions: self.mentions.score(),
            muc,
            bcub,
            ceafm: self.ceafm.score(),
            ceafe,
            ceaf_phi1: self.ceaf_phi1.score(),
            ceaf_phi2: self.ceaf_phi2.score(),
            blanc: self.blanc(classes),
            lea: self.lea.score(),
            conll: Mean { f1: (muc.f1 + bcub.f1 + ceafe.f1) / 3.0 },
        }
    }

    fn blanc(&self, classes: BlancClasses) -> Score {
        let counts = |links: &Tally| links.key > 0.0 || (classes == BlancClasses::Either && links.response > 0.0);
        let score = |links: Tally| counts(&links).then(|| links.score());
        match (score(self.coreference_links), score(self.other_links)) {
            (Some(a), Some(b)) => Score {
                recall: a.recall.midpoint(b.recall),
                precision: a.precision.midpoint(b.precision),
                f1: a.f1.midpoint(b.f1),
            },
            (a, b) => a.or(b).unwrap_or_default(),
        }
    }
}

/// The clusters without repeats, and the cluster of each mention.
fn index<M: Hash + Eq>(clusters: &[Vec<M>], importance: impl Fn(&[&M]) -> f64) -> (Entities, FxHashMap<&M, u32>) {
    let mut entities = Entities { sizes: Vec::new(), importance: Vec::new() };
    let mut entity_of = FxHashMap::default();
    let mut kept = Vec::new();
    for (entity, cluster) in (0..).zip(clusters) {
        kept.clear();
        for mention in cluster {
            entity_of.entry(mention).or_insert_with(|| {
                kept.push(mention);
                entity
            });
        }
        entities.sizes.push(kept.len() as u32);
        entities.importance.push(if kept.is_empty() { 0.0 } else { importance(&kept) });
    }
    (entities, entity_of)
}

impl AddAssign<&Self> for Counts {
    #[inline]
    fn add_assign(&mut self, other: &Self) {
        self.mentions += other.mentions;
        self.muc += other.muc;
        self.bcub += other.bcub;
        self.ceafm += other.ceafm;
        self.ceafe += other.ceafe;
        self.ceaf_phi1 += other.ceaf_phi1;
        self.ceaf_phi2 += other.ceaf_phi2;
        self.coreference_links += other.coreference_links;
        self.other_links += other.other_links;
        self.lea += other.lea;
    }
}

impl AddAssign for Counts {
    fn add_assign(&mut self, other: Self) {
        *self += &other;
    }
}

impl Add for Counts {
    type Output = Self;

    fn add(mut self, other: Self) -> Self {
        self += &other;
        self
    }
}

impl Sum for Counts {
    fn sum<I: Iterator<Item = Self>>(counts: I) -> Self {
        counts.fold(Self::default(), Add::add)
    }
}

impl<'a> Sum<&'a Self> for Counts {
    fn sum<I: Iterator<Item = &'a Self>>(counts: I) -> Self {
        let mut total = Self::default();
        counts.for_each(|counts| total += counts);
        total
    }
}
