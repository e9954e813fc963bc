//! The thesis's chapter 7: how much each miner's patterns help a linear SVM, by repeated cross-validation.

use std::time::Instant;

use rand::SeedableRng;
use rand::seq::SliceRandom;
use rand_pcg::Pcg64;
use rayon::prelude::*;
use serde::Serialize;

use super::encoding::encode;
use crate::learn::svm::{Example, Svm};
use crate::mining::{Column, Dataset, Kept, Miner, Settings, Task};
use crate::{Error, Result, progress};

/// The rarest class with at least this many rows is set against the rest.
const SMALLEST_CLASS: u32 = 20;
const SVM_COST: f64 = 1.0;
const CLASS: &str = "class";
const REST: &str = "rest";

pub(crate) struct Experiment {
    pub(crate) miners: Vec<Miner>,
    /// For each miner. Its `target` is the class to set against the rest; both are then mined.
    pub(crate) settings: Settings,
    pub(crate) folds: usize,
    pub(crate) repeats: usize,
    pub(crate) seed: u64,
}

#[derive(Serialize)]
pub(crate) struct Comparison {
    pub(crate) class: String,
    pub(crate) rows: usize,
    /// First the SVM alone, then with each miner.
    pub(crate) results: Vec<Means>,
}

/// Means over the folds.
#[derive(Serialize)]
pub(crate) struct Means {
    pub(crate) miner: Option<Miner>,
    pub(crate) patterns: f64,
    pub(crate) micro_f1: f64,
    pub(crate) macro_f1: f64,
    /// The time to mine one fold.
    pub(crate) seconds: f64,
}

struct Fold {
    train: Vec<u32>,
    test: Vec<u32>,
}

impl Experiment {
    pub(crate) fn run(&self, name: &str, dataset: &Dataset) -> Result<Comparison> {
        let class = self.positive_class(dataset)?;
        let two_classes = |column: &Column| match column.name() == self.settings.label {
            true => column.respell(|value| if value == class { CLASS } else { REST }),
            false => column.clone(),
        };
        let dataset = Dataset::new(dataset.columns().iter().map(two_classes).collect())?;
        let mut settings = Settings { target: None, ..self.settings.clone() };
        let label = Task::new(&dataset, &settings)?.label();
        let folds = self.folds(label, &class)?;

        let bar = progress::bar(((self.miners.len() + 1) * folds.len()) as u64, name);
        let mut results = Vec::new();
        for miner in std::iter::once(None).chain(self.miners.iter().copied().map(Some)) {
            settings.miner = miner.unwrap_or_default();
            let task = Task::new(&dataset, &settings)?;
            let start = Instant::now();
            let mine = |fold: &Fold| if miner.is_some() { task.mine_rows(&fold.train) } else { Ok(Vec::new()) };
            let patterns = folds.iter().map(mine).collect::<Result<Vec<_>>>()?;
            let seconds = if miner.is_some() { start.elapsed().as_secs_f64() } else { 0.0 };
            let scores: Vec<_> = (folds.par_iter().zip(&patterns))
                .map(|(fold, patterns)| evaluate(&task, fold, patterns))
                .inspect(|_| bar.inc(1))
                .collect();
            let mean = |total: f64| total / folds.len() as f64;
            results.push(Means {
                miner,
                patterns: mean(patterns.iter().map(Vec::len).sum::<usize>() as f64),
                micro_f1: mean(scores.iter().map(Confusion::micro_f1).sum()),
                macro_f1: mean(scores.iter().map(Confusion::macro_f1).sum()),
                seconds: mean(seconds),
            });
        }
        Ok(Comparison { class, rows: folds[0].train.len() + folds[0].test.len(), results })
    }

    fn positive_class(&self, dataset: &Dataset) -> Result<String> {
        let task = Task::new(dataset, &self.settings)?;
        let classes = task.class_sizes();
        let eligible = classes.iter().filter(|&&(_, size)| size >= SMALLEST_CLASS || self.settings.target.is_some());
        let rarest = eligible.min_by_key(|&&(_, size)| size).map(|&(class, _)| class.to_owned());
        rarest.ok_or_else(|| Error::Data(format!("no class has {SMALLEST_CLASS} rows; choose one with --target")))
    }

    /// Stratified: each class is shuffled, and dealt out to the folds in turn.
    fn folds(&self, label: &Column, class: &str) -> Result<Vec<Fold>> {
        let rows_of = |class| (0..label.len() as u32).filter(move |&row| label.cell(row as usize) == Some(class));
        let mut strata = [CLASS, REST].map(|class| rows_of(class).collect::<Vec<_>>());
        if strata.iter().any(|rows| rows.len() < self.folds) {
            return Err(Error::Data(format!(
                "`{class}` and the rest each need a row for each of {} folds",
                self.folds
            )));
        }
        let mut random = Pcg64::seed_from_u64(self.seed);
        let mut folds = Vec::new();
        for _ in 0..self.repeats {
            strata.iter_mut().for_each(|rows| rows.shuffle(&mut random));
            let mut dealt: Vec<(u32, usize)> = strata.concat().into_iter().zip((0..self.folds).cycle()).collect();
            dealt.sort_unstable();
            let rows = |fold, held_out| {
                dealt.iter().filter(|dealt| (dealt.1 == fold) == held_out).map(|dealt| dealt.0).collect()
            };
            folds.extend((0..self.folds).map(|fold| Fold { train: rows(fold, false), test: rows(fold, true) }));
        }
        Ok(folds)
    }
}

/// Trains on the fold's items and patterns, and classifies its test rows.
fn evaluate(task: &Task, fold: &Fold, patterns: &[Kept]) -> Confusion {
    let (rows, bundles) = encode(&task.columns(), patterns);
    let example = |&row: &u32| Example {
        bundles: &rows[row as usize],
        is_positive: task.label().cell(row as usize) == Some(CLASS),
    };
    let svm = Svm::train(&fold.train.iter().map(example).collect::<Vec<_>>(), &bundles, SVM_COST);
    let mut confusion = Confusion::default();
    for example in fold.test.iter().map(example) {
        confusion.0[usize::from(example.is_positive)][usize::from(svm.is_positive(example.bundles))] += 1.0;
    }
    confusion
}

/// Counts by true class, then by predicted class.
#[derive(Default)]
struct Confusion([[f64; 2]; 2]);

impl Confusion {
    fn errors(&self) -> f64 {
        self.0[0][1] + self.0[1][0]
    }

    fn micro_f1(&self) -> f64 {
        let right = self.0[0][0] + self.0[1][1];
        right / (right + self.errors())
    }

    fn macro_f1(&self) -> f64 {
        let f1 = |right: f64| 2.0 * right / (2.0 * right + self.errors());
        (f1(self.0[0][0]) + f1(self.0[1][1])) / 2.0
    }
}
