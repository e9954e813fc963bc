//! One run of a miner: rows sorted into classes, and what comes out.

use std::sync::atomic::{AtomicU64, Ordering};

use indicatif::HumanBytes;
use smallvec::SmallVec;

use super::dataset::Column;
use super::settings::Settings;
use super::stats::Ratio;
use crate::{Error, Result};

/// An item, by its place in the table.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Cell {
    /// An index into the columns that give items.
    pub(crate) column: u32,
    pub(crate) code: u32,
}

/// A class whose patterns are wanted.
#[derive(Clone)]
pub(super) struct Class {
    /// Its code in the label column.
    pub(super) code: u32,
    /// Rows that share a key are next to each other.
    pub(super) rows: Vec<u32>,
    /// The rows, or keys, that a frequent pattern has in this class.
    pub(super) min_support: u32,
}

#[derive(Clone)]
pub(super) struct Problem<'a> {
    pub(super) settings: &'a Settings,
    /// The columns that give items.
    pub(super) columns: Vec<&'a Column>,
    /// The columns of `--distinct`.
    pub(super) key: &'a [&'a Column],
    /// In byte order of their names.
    pub(super) classes: Vec<Class>,
    /// The rows of all other classes.
    pub(super) rest: Vec<u32>,
    /// What the progress bar calls this run.
    pub(super) title: String,
    pub(super) memory: &'a MemoryBudget,
}

impl Problem<'_> {
    /// The rows of each class, then the rest.
    pub(super) fn parts(&self) -> impl Iterator<Item = &[u32]> {
        self.classes.iter().map(|class| class.rows.as_slice()).chain([self.rest.as_slice()])
    }

    /// Each class's share of all rows.
    pub(super) fn base_rates(&self) -> Vec<Ratio> {
        let cover = self.parts().map(<[u32]>::len).sum::<usize>() as u32;
        self.classes.iter().map(|class| Ratio { support: class.rows.len() as u32, cover }).collect()
    }

    pub(super) fn max_length(&self) -> usize {
        self.settings.max_length.min(self.columns.len())
    }

    pub(super) fn min_probability(&self) -> f64 {
        self.settings.min_probability.unwrap_or(0.0)
    }
}

/// A pattern that a miner kept.
pub(crate) struct Kept {
    pub(crate) cells: SmallVec<[Cell; 5]>,
    /// An index into the problem's classes.
    pub(super) class: usize,
    pub(super) ratio: Ratio,
}

#[derive(Default)]
pub(super) struct Outcome {
    pub(super) kept: Vec<Kept>,
    /// The number of frequent patterns of each length.
    pub(super) frequent: Vec<u64>,
}

/// Counts the bytes of what grows with the search, to stop it before the system does.
pub(super) struct MemoryBudget {
    limit: u64,
    used: AtomicU64,
}

impl MemoryBudget {
    pub(super) fn new(limit: u64) -> Self {
        Self { limit, used: AtomicU64::new(0) }
    }

    pub(super) fn charge(&self, bytes: usize) -> Result<()> {
        if self.used.fetch_add(bytes as u64, Ordering::Relaxed) + bytes as u64 <= self.limit {
            return Ok(());
        }
        Err(Error::Data(format!(
            "the search needs more than the {} that --max-memory allows; raise that, or narrow the search with a \
             higher --min-support or --min-count, a lower --max-length, --target, --bins or --exclude",
            HumanBytes(self.limit)
        )))
    }

    /// Runs `work`, and then forgets what it charged.
    pub(super) fn scope<T>(&self, work: impl FnOnce() -> T) -> T {
        let before = self.used.load(Ordering::Relaxed);
        let result = work();
        self.used.store(before, Ordering::Relaxed);
        result
    }
}
