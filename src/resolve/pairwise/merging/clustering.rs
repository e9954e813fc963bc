//! Clusters that know their members.

use crate::features::Prepared;

/// How many members stand for a large cluster, which bounds the cost of a decision.
const SAMPLE: usize = 12;

pub(super) struct Clustering {
    /// By mention, its cluster.
    labels: Vec<usize>,
    /// By cluster, its mentions in the order in which they joined.
    members: Vec<Vec<usize>>,
    /// By cluster, its earliest mention.
    earliest: Vec<usize>,
}

impl Clustering {
    /// Each mention alone.
    pub fn new(mentions: usize) -> Self {
        let members = (0..mentions).map(|mention| vec![mention]).collect();
        Self { labels: (0..mentions).collect(), members, earliest: (0..mentions).collect() }
    }

    pub fn of(&self, mention: usize) -> usize {
        self.labels[mention]
    }

    /// The size of the mention's cluster.
    pub fn size(&self, mention: usize) -> usize {
        self.members[self.of(mention)].len()
    }

    /// The earliest mention of the mention's cluster.
    pub fn earliest(&self, mention: usize) -> usize {
        self.earliest[self.of(mention)]
    }

    /// The mention, and some others of its cluster.
    pub fn sample(&self, mention: usize) -> impl Iterator<Item = usize> + Clone {
        let others = self.members[self.of(mention)].iter().copied().filter(move |&other| other != mention);
        std::iter::once(mention).chain(others).take(SAMPLE)
    }

    /// Unites the different clusters of two mentions.
    pub fn merge(&mut self, a: usize, b: usize) {
        let (kept, emptied) = if self.size(a) >= self.size(b) { (a, b) } else { (b, a) };
        let (kept, emptied) = (self.of(kept), self.of(emptied));
        self.earliest[kept] = self.earliest[kept].min(self.earliest[emptied]);
        for mention in std::mem::take(&mut self.members[emptied]) {
            self.labels[mention] = kept;
            self.members[kept].push(mention);
        }
    }

    /// Whether at least half of the pairs between two mentions' clusters are coreferent.
    pub fn belong_together(&self, prepared: &Prepared, a: usize, b: usize) -> bool {
        let pairs = self.sample(a).flat_map(|a| self.sample(b).map(move |b| (a, b)));
        pairs.map(|(a, b)| if prepared.coreferent(a, b) { 1 } else { -1 }).sum::<i32>() >= 0
    }
}
