//! Confidence intervals and significance, by resampling documents.

use std::collections::BTreeMap;
use std::num::NonZeroU32;

use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64Mcg;
use rayon::prelude::*;
use schemars::JsonSchema;
use serde::Serialize;

use super::counts::Counts;
use super::scores::{BlancClasses, Metric, Scores};

/// Differences this close count as equal, whatever order their terms were added in.
const ROUNDING: f64 = 1e-12;

/// How documents are resampled.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, JsonSchema)]
#[cfg_attr(feature = "cli", derive(clap::Args), command(next_help_heading = "Resampling"))]
#[non_exhaustive]
pub struct Resampling {
    /// How many random samples are drawn.
    #[cfg_attr(feature = "cli", arg(long, value_name = "N", default_value_t = Self::default().trials))]
    #[cfg_attr(feature = "cli", arg(value_parser = trials))]
    pub trials: NonZeroU32,
    /// The seed of the samples.
    #[cfg_attr(feature = "cli", arg(long, value_name = "N", default_value_t = Self::default().seed))]
    pub seed: u64,
    /// The share of samples that an interval holds.
    #[cfg_attr(feature = "cli", arg(long, value_name = "P", default_value_t = Self::default().confidence))]
    #[cfg_attr(feature = "cli", arg(value_parser = confidence))]
    pub confidence: f64,
}

#[cfg(feature = "cli")]
fn trials(text: &str) -> Result<NonZeroU32, &'static str> {
    text.parse().ok().filter(|count: &NonZeroU32| count.get() <= 1_000_000).ok_or("give a number from 1 to 1000000")
}

#[cfg(feature = "cli")]
fn confidence(text: &str) -> Result<f64, &'static str> {
    text.parse().ok().filter(|&share| share > 0.0 && share < 1.0).ok_or("give a number between 0 and 1, such as 0.95")
}

impl Default for Resampling {
    fn default() -> Self {
        Self { trials: const { NonZeroU32::new(10_000).unwrap() }, seed: 0, confidence: 0.95 }
    }
}

/// A percentile bootstrap interval.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, JsonSchema)]
pub struct Interval {
    /// The lower end.
    pub low: f64,
    /// The upper end.
    pub high: f64,
}

/// How two systems differ in one metric's F1.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Difference {
    /// The second system's F1 minus the first's.
    pub difference: f64,
    /// The interval of that difference.
    pub interval: Interval,
    /// Two-sided, by approximate randomisation.
    pub p_value: f64,
}

impl Resampling {
    /// The interval of each metric's F1, from the counts of each document.
    pub fn intervals(&self, documents: &[Counts], blanc: BlancClasses) -> BTreeMap<Metric, Interval> {
        let samples = self.draw(|rng| resample(documents, rng).scores_with(blanc));
        let interval = |metric| (metric, self.interval(samples.iter().map(|scores| scores.f1(metric))));
        samples[0].metrics().map(interval).collect()
    }

    /// Compares two systems, given the counts of both for each document.
    pub fn compare(&self, documents: &[[Counts; 2]], blanc: BlancClasses) -> BTreeMap<Metric, Difference> {
        let scores = |totals: [Counts; 2]| totals.map(|counts| counts.scores_with(blanc));
        let observed = scores(add_pairs(documents.iter().map(|[a, b]| (a, b))));
        let resampled = self.draw(|rng| scores(add_pairs(pick(documents, rng).map(|[a, b]| (a, b)))));
        let shuffled = self
            .draw(|rng| scores(add_pairs(documents.iter().map(|[a, b]| if rng.random() { (b, a) } else { (a, b) }))));
        let test = |metric| {
            let gap = |[a, b]: &[Scores; 2]| b.f1(metric) - a.f1(metric);
            let difference = gap(&observed);
            let as_large = shuffled.iter().filter(|scores| gap(scores).abs() >= difference.abs() - ROUNDING).count();
            let p_value = (as_large + 1) as f64 / (shuffled.len() + 1) as f64;
            Difference { difference, interval: self.interval(resampled.iter().map(gap)), p_value }
        };
        observed[0].metrics().map(|metric| (metric, test(metric))).collect()
    }

    /// The interval of each of some shares, from each document's part and whole of every one.
    pub(crate) fn shares(&self, documents: &[Vec<[u32; 2]>]) -> Vec<Interval> {
        let count = documents.first().map_or(0, Vec::len);
        let samples = self.draw(|rng| {
            let mut sums = vec![[0; 2]; count];
            for (sum, [part, whole]) in pick(documents, rng).flat_map(|document| (0..count).zip(document)) {
                sums[sum] = [sums[sum][0] + part, sums[sum][1] + whole];
            }
            sums
        });
        let interval = |share: usize| {
            let drawn = samples.iter().map(|sums| sums[share]).filter(|[_, whole]| *whole > 0);
            self.interval(drawn.map(|[part, whole]| f64::from(part) / f64::from(whole)))
        };
        (0..count).into_par_iter().map(interval).collect()
    }

    /// The interval of the CoNLL F1 of the second set of documents minus that of the first, each resampled on its own.
    pub(crate) fn gap(&self, [a, b]: [&[Counts]; 2]) -> Interval {
        let conll = |documents, rng: &mut _| resample(documents, rng).scores().conll.f1;
        self.interval(self.draw(|rng| conll(b, rng) - conll(a, rng)).into_iter())
    }

    /// Each trial has a generator of its own, so that threads change nothing.
    fn draw<T: Send>(&self, trial: impl Fn(&mut Pcg64Mcg) -> T + Sync) -> Vec<T> {
        let mut seeds = Pcg64Mcg::seed_from_u64(self.seed);
        let seeds: Vec<u64> = (0..self.trials.get()).map(|_| seeds.random()).collect();
        seeds.into_par_iter().map(|seed| trial(&mut Pcg64Mcg::seed_from_u64(seed))).collect()
    }

    fn interval(&self, samples: impl Iterator<Item = f64>) -> Interval {
        let mut samples: Vec<_> = samples.collect();
        samples.sort_unstable_by(f64::total_cmp);
        let Some(last) = samples.len().checked_sub(1) else { return Interval { low: 0.0, high: 1.0 } };
        let tail = ((1.0 - self.confidence.clamp(0.0, 1.0)) / 2.0 * last as f64) as usize;
        Interval { low: samples[tail], high: samples[last - tail] }
    }
}

/// As many documents as there are, with replacement.
fn pick<'a, T>(documents: &'a [T], rng: &mut Pcg64Mcg) -> impl Iterator<Item = &'a T> {
    (0..documents.len()).map(|_| &documents[rng.random_range(0..documents.len())])
}

fn resample(documents: &[Counts], rng: &mut Pcg64Mcg) -> Counts {
    pick(documents, rng).sum()
}

fn add_pairs<'a>(documents: impl Iterator<Item = (&'a Counts, &'a Counts)>) -> [Counts; 2] {
    let mut totals = [Counts::default(); 2];
    for (a, b) in documents {
        totals[0] += a;
        totals[1] += b;
    }
    totals
}
