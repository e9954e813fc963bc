//! The miners' definitions, followed to the letter on every pattern that occurs.

use std::collections::{BTreeMap, BTreeSet};

use corefkit::mining::Options;
use statrs::distribution::{Binomial, ChiSquared, ContinuousCDF, DiscreteCDF};

pub type Items = Vec<String>;
/// Items, class, cover and support.
pub type Found = (Items, String, u64, u64);

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Row {
    /// In byte order.
    pub items: Items,
    pub class: String,
    pub key: u32,
}

#[derive(Default)]
struct Counts {
    cover: u64,
    support: BTreeMap<String, u64>,
    keys: BTreeMap<String, BTreeSet<u32>>,
}

pub struct Naive<'a> {
    options: &'a Options,
    /// Each different row, and how often it occurs.
    rows: &'a BTreeMap<Row, u64>,
    /// The empty pattern has the sizes of the classes.
    counts: BTreeMap<Items, Counts>,
}

fn subsets(items: &[String]) -> impl Iterator<Item = Items> {
    (0..1u32 << items.len())
        .map(move |pick| (0..items.len()).filter(|at| pick >> at & 1 == 1).map(|at| items[at].clone()).collect())
}

impl<'a> Naive<'a> {
    pub fn new(rows: &'a BTreeMap<Row, u64>, options: &'a Options) -> Self {
        let mut counts: BTreeMap<Items, Counts> = BTreeMap::new();
        for (row, times) in rows {
            for pattern in subsets(&row.items).filter(|pattern| pattern.len() <= options.max_length.unwrap()) {
                let counts = counts.entry(pattern).or_default();
                counts.cover += times;
                *counts.support.entry(row.class.clone()).or_default() += times;
                counts.keys.entry(row.class.clone()).or_default().insert(row.key);
            }
        }
        Self { options, rows, counts }
    }

    fn classes(&self) -> impl Iterator<Item = &str> {
        let all = self.counts[&Vec::new()].support.keys().map(String::as_str);
        all.filter(|class| self.options.target.as_ref().is_none_or(|target| target == class))
    }

    fn support(&self, pattern: &[String], class: &str) -> u64 {
        self.counts[pattern].support.get(class).copied().unwrap_or(0)
    }

    fn probability(&self, pattern: &[String], class: &str) -> f64 {
        self.support(pattern, class) as f64 / self.counts[pattern].cover as f64
    }

    fn is_probable(&self, pattern: &[String], class: &str) -> bool {
        self.probability(pattern, class) > self.options.min_probability.unwrap_or(0.0)
    }

    pub fn frequent(&self) -> impl Iterator<Item = &Items> {
        let is_frequent = |pattern: &Items, class: &str| match self.options.min_count {
            Some(count) if self.options.distinct.is_empty() => self.support(pattern, class) >= count.into(),
            Some(count) => self.counts[pattern].keys.get(class).map_or(0, BTreeSet::len) >= count as usize,
            None => {
                self.support(pattern, class) as f64 / self.support(&[], class) as f64
                    >= self.options.min_support.unwrap()
            }
        };
        let patterns = self.counts.keys().filter(|pattern| !pattern.is_empty());
        patterns.filter(move |pattern| self.classes().any(|class| is_frequent(pattern, class)))
    }

    fn most_covered<'c>(&self, pattern: &[String], classes: impl Iterator<Item = &'c str>) -> Option<&'c str> {
        let share = |class: &str| self.support(pattern, class) as f64 / self.support(&[], class) as f64;
        classes.min_by(|a, b| share(b).total_cmp(&share(a)))
    }

    fn class_of(&self, pattern: &[String]) -> Option<&str> {
        let class = self.most_covered(pattern, self.classes())?;
        (self.probability(pattern, class) > self.probability(&[], class)).then_some(class)
    }

    fn g2(&self, pattern: &[String], class: &str) -> f64 {
        let (a, cover) = (self.support(pattern, class) as f64, self.counts[pattern].cover as f64);
        let (size, n) = (self.support(&[], class) as f64, self.counts[&Vec::new()].cover as f64);
        let cells = [
            (a, cover, size),
            (cover - a, cover, n - size),
            (size - a, n - cover, size),
            (n - cover - size + a, n - cover, n - size),
        ];
        cells
            .iter()
            .filter(|cell| cell.0 > 0.0)
            .map(|(seen, row, column)| 2.0 * seen * (seen * n / row / column).ln())
            .sum()
    }

    fn p_value(&self, pattern: &[String], class: &str) -> f64 {
        ChiSquared::new(1.0).unwrap().sf(self.g2(pattern, class))
    }

    /// The binomial test against the most probable of `rivals`.
    fn beats(&self, pattern: &[String], class: &str, rivals: impl Iterator<Item = Items>) -> bool {
        let rival = rivals.map(|rival| self.probability(&rival, class)).fold(0.0, f64::max);
        let support = self.support(pattern, class);
        support > 0 && Binomial::new(rival, self.counts[pattern].cover).unwrap().sf(support - 1) < 0.01
    }

    fn found(&self, pattern: &[String], class: &str) -> Found {
        (pattern.to_vec(), class.to_owned(), self.counts[pattern].cover, self.support(pattern, class))
    }

    /// The number of frequent patterns of each length.
    pub fn tests(&self) -> Vec<u64> {
        let of_length = |length| self.frequent().filter(|pattern| pattern.len() == length).count() as u64;
        (1..).map(of_length).take_while(|&count| count > 0).collect()
    }

    pub fn epm(&self) -> BTreeSet<Found> {
        let candidates: BTreeMap<&Items, &str> = (self.frequent())
            .filter_map(|pattern| Some((pattern, self.class_of(pattern)?)))
            .filter(|(pattern, class)| self.p_value(pattern, class) < 0.01)
            .filter(|(pattern, class)| {
                pattern.len() == 1 || self.beats(pattern, class, subsets(pattern).filter(|part| part.len() == 1))
            })
            .collect();
        let tests = self.tests();
        let threshold = |length| (1..=length).map(|l: usize| 0.01 / (tests[l - 1] << l) as f64).fold(0.01, f64::min);
        let is_kept = |pattern: &Items, class: &str| {
            let rivals = subsets(pattern).filter(|part| part != pattern && candidates.contains_key(part));
            self.p_value(pattern, class) < threshold(pattern.len())
                && self.beats(pattern, class, rivals)
                && self.is_probable(pattern, class)
        };
        candidates
            .iter()
            .filter(|(pattern, class)| is_kept(pattern, class))
            .map(|(pattern, class)| self.found(pattern, class))
            .collect()
    }

    pub fn mpp(&self) -> BTreeSet<Found> {
        let kept = |pattern: &Items| {
            let predicts = |class: &&str| {
                self.is_probable(pattern, class)
                    && self.beats(pattern, class, subsets(pattern).filter(|part| part != pattern))
            };
            Some(self.found(pattern, self.most_covered(pattern, self.classes().filter(predicts))?))
        };
        self.frequent().filter_map(kept).collect()
    }

    pub fn jim(&self) -> BTreeSet<Found> {
        let jaccard = |pattern: &Items, class: &str, inside: bool| {
            let rows = self.rows.iter().filter(|(row, _)| (row.class == class) == inside);
            let with = |least| {
                let has = |row: &Row| pattern.iter().filter(|item| row.items.contains(item)).count() >= least;
                rows.clone().filter(|(row, _)| has(row)).map(|(_, times)| times).sum::<u64>() as f64
            };
            with(pattern.len()) / with(1).max(1.0)
        };
        let kept = |pattern: &Items| {
            let score = |class: &str| jaccard(pattern, class, true) / jaccard(pattern, class, false);
            let classes = (self
                .classes()
                .filter(|class| jaccard(pattern, class, true) >= self.options.min_jaccard.unwrap_or(0.1)))
            .filter(|class| score(class) > self.options.min_score.unwrap_or(1.5) && self.is_probable(pattern, class));
            Some(self.found(pattern, classes.min_by(|a, b| score(b).total_cmp(&score(a)))?))
        };
        self.frequent().filter(|pattern| pattern.len() > 1).filter_map(kept).collect()
    }

    /// The highest G² of a frequent pattern, which DDPMine's first has.
    pub fn best_g2(&self) -> Option<f64> {
        let classified = self.frequent().filter_map(|pattern| Some((pattern, self.class_of(pattern)?)));
        let probable = classified.filter(|(pattern, class)| self.is_probable(pattern, class));
        probable.map(|(pattern, class)| self.g2(pattern, class)).max_by(f64::total_cmp)
    }
}
