//! The thesis's chapter 7: how much each miner's patterns help a linear SVM, by repeated cross-validation.

use std::time::Instant;

use rand::SeedableRng;
use rand::seq::SliceRandom;
use rand_pcg::Pcg64;
use rayon::prelude::*;
use serde::Serialize;

use super::encoding::encode;
use crate::learn::svm::{Example, Svm};
use crate::mining::{Column, Dataset, Kept, Miner, Options, Settings, Task};
use crate::{Error, Result, progress};

/// The rarest class with at least this many rows is set against the rest.
const SMALLEST_CLASS: u32 = 20;
const SVM_COST: f64 = 1.0;
const CLASS: &str = "class";
const REST: &str = "rest";

/// How the miners are compared.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Experiment {
    /// The miners; by default all.
    pub miners: Vec<Miner>,
    /// For each miner. Its `target` is the class to set against the rest; both are then mined.
    pub options: Options,
    /// The folds of one cross-validation: at least 2, and by default 5.
    pub folds: usize,
    /// How often it is repeated with new folds: by default 5 times.
    pub repeats: usize,
    /// Decides the folds.
    pub seed: u64,
}

impl Default for Experiment {
    fn default() -> Self {
        let miners = vec![Miner::Ddpmine, Miner::Mpp, Miner::Epm, Miner::Jim, Miner::Efi];
        Self { miners, options: Options::default(), folds: 5, repeats: 5, seed: 1 }
    }
}

/// The result for one table.
#[derive(Debug, Serialize)]
#[non_exhaustive]
pub struct Comparison {
    /// The table's name.
    pub table: String,
    /// The class that was set against the rest.
    pub class: String,
    /// The number of rows with a class.
    pub rows: usize,
    /// First the SVM alone, then with each miner.
    pub results: Vec<Means>,
}

/// Means over the folds.
#[derive(Debug, Serialize)]
#[non_exhaustive]
pub struct Means {
    /// `None` for the SVM alone.
    pub miner: Option<Miner>,
    /// The number of patterns.
    pub patterns: f64,
    /// The share of the rows that are classified correctly.
    pub micro_f1: f64,
    /// The mean of both classes' F1.
    pub macro_f1: f64,
    /// The time to mine one fold.
    pub seconds: f64,
}

struct Fold {
    train: Vec<u32>,
    test: Vec<u32>,
}

impl Experiment {
    /// Runs it on each table under `paths`. `lenient` skips rows with too many or too few cells. Text without a byte
    /// order mark is in the `encoding`, or else in UTF-8.
    ///
    /// # Errors
    /// A table cannot be read, or [`Self::run`] fails on it.
    #[cfg(feature = "frames")]
    pub fn run_on_files(
        &self,
        paths: &[impl AsRef<std::path::Path>],
        encoding: Option<&str>,
        lenient: bool,
    ) -> Result<Vec<Comparison>> {
        use crate::{Place, frame, input};

        let settings = self.settings()?;
        let run = |path: &std::path::Path| {
            let mut own = settings.clone();
            let options =
                frame::TableOptions { label: &settings.label, encoding, lenient, max_memory: own.total_memory };
            let dataset = frame::read_dataset(&[path], &options, &mut |names| frame::choose_columns(&mut own, names))?;
            let name = input::uncompressed_name(path).file_stem().unwrap_or_default().to_string_lossy().into_owned();
            self.compare(&name, &dataset, &own).map_err(|error| match error {
                Error::Data(message) => Error::input(Place::file(path), message),
                other => other,
            })
        };
        frame::table_files(paths)?.iter().map(|file| run(&file.path)).collect()
    }

    /// Runs it on one table.
    ///
    /// # Errors
    /// The table cannot be mined, or has too few rows of a class.
    pub fn run(&self, name: &str, dataset: &Dataset) -> Result<Comparison> {
        self.compare(name, dataset, &self.settings()?)
    }

    fn settings(&self) -> Result<Settings> {
        let Options { preset, miner, by, distinct, .. } = &self.options;
        if preset.is_some() || *miner != Miner::default() || by.is_some() || !distinct.is_empty() {
            return Err(Error::Usage("--preset, --miner, --by and --distinct are only for `mine`".into()));
        }
        if self.folds < 2 || self.repeats == 0 {
            return Err(Error::Usage("a cross-validation has at least 2 folds, and is run at least once".into()));
        }
        let settings = self.options.over(Settings::default());
        settings.validate().map(|()| settings)
    }

    fn compare(&self, name: &str, dataset: &Dataset, settings: &Settings) -> Result<Comparison> {
        let class = Self::positive_class(dataset, settings)?;
        let two_classes = |column: &Column| match column.name() == settings.label {
            true => column.respell(|value| if value == class { CLASS } else { REST }),
            false => column.clone(),
        };
        let dataset = Dataset::new(dataset.columns().iter().map(two_classes).collect())?;
        let mut settings = Settings { target: None, ..settings.clone() };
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
        Ok(Comparison { table: name.to_owned(), class, rows: folds[0].train.len() + folds[0].test.len(), results })
    }

    fn positive_class(dataset: &Dataset, settings: &Settings) -> Result<String> {
        let task = Task::new(dataset, settings)?;
        let classes = task.class_sizes();
        let eligible = classes.iter().filter(|&&(_, size)| size >= SMALLEST_CLASS || settings.target.is_some());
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
