//! The search that all miners share: every frequent pattern of one length, with exact counts for those that matter.
//!
//! Whether a pattern is frequent depends only on the classes considered, which with a target is a small part of the
//! table. The rest of the rows is counted block by block, and a pattern leaves as soon as it covers too many of them to
//! reach the probability that the miner asks for. Most leave after the first block.

mod bits;
mod count;
mod enumerate;
mod index;
mod matrix;

use std::sync::Mutex;
use std::time::{Duration, Instant};

use indicatif::HumanCount;
use rayon::prelude::*;
use smallvec::SmallVec;

pub(super) use index::Index;

use self::count::Counter;
use self::enumerate::Enumerator;
use super::problem::Problem;
use super::stats::Ratio;
use crate::{Result, progress};

/// A frequent item, by its rank in the [`Index`].
pub(super) type Item = u16;
/// The items of a pattern, in ascending order.
pub(super) type Items = SmallVec<[Item; 7]>;
/// The support of a pattern in each class considered.
pub(super) type Supports = SmallVec<[u32; 2]>;

/// The numbers that wait in a batch before the rest is counted for them.
const BATCH_NUMBERS: usize = 1 << 22;

/// A length that takes longer than this is noted when it ends, for logs in which no bar is drawn.
const LONG_SEARCH: Duration = Duration::from_secs(5);

/// A pattern with its counts in the whole table.
#[derive(Clone, Copy)]
pub(super) struct Counted<'a> {
    pub(super) items: &'a [Item],
    pub(super) supports: &'a [u32],
    pub(super) cover: u32,
}

impl Counted<'_> {
    pub(super) fn ratio(&self, class: usize) -> Ratio {
        Ratio { support: self.supports[class], cover: self.cover }
    }
}

/// What a miner wants from the patterns of one length.
pub(super) trait Selector: Sync {
    type Found: Send;

    /// `None` if the pattern is of no use. Otherwise a probability: it is of no use either if P(class | pattern) is
    /// below that in every class. This only saves work; [`Self::select`] may still get such a pattern.
    fn floor(&self, items: &[Item], supports: &[u32]) -> Option<f64>;

    /// Adds to `found` what is to be remembered of the pattern.
    fn select(&self, pattern: Counted, found: &mut Vec<Self::Found>);

    /// A support for each class. Patterns that reach none of them may be skipped, and not counted as frequent.
    fn useful_supports(&self) -> Option<&[u32]> {
        None
    }
}

/// The result of the search at one length.
pub(super) struct Level<T> {
    pub(super) frequent: u64,
    /// In no particular order.
    pub(super) found: Vec<T>,
}

/// Offers `selector` the frequent patterns of `length` items.
pub(super) fn search<S: Selector>(
    problem: &Problem,
    index: &Index,
    length: usize,
    selector: &S,
) -> Result<Level<S::Found>> {
    let title = format!("{}, length {length}", problem.title);
    let (bar, start) = (progress::bar(index.items.len() as u64, &title), Instant::now());
    let no_limit = vec![0; index.classes.len()];
    let useful_supports = selector.useful_supports().unwrap_or(&no_limit);
    let found = Mutex::new(Vec::new());
    let search_from = |first: Item| {
        let mut frequent = 0;
        let mut batch = Batch::new(length, index.classes.len());
        let flush = |batch: &mut Batch| {
            let mut selected = batch.settle(index, selector);
            // A list that grows, then a hash table of it, with the supports of many classes on the heap.
            problem.memory.charge(selected.len() * (3 * size_of::<S::Found>() + 4 * index.classes.len()))?;
            found.lock().expect("appending does not panic").append(&mut selected);
            Ok(())
        };
        let visit = |items: &[Item], supports: &[u32]| {
            frequent += 1;
            if let Some(floor) = selector.floor(items, supports) {
                batch.push(items, supports, floor);
            }
            if batch.is_full() { flush(&mut batch) } else { Ok(()) }
        };
        Enumerator::new(index, length, useful_supports, visit).run(first)?;
        flush(&mut batch)?;
        bar.inc(1);
        Ok(frequent)
    };
    let frequent =
        (0..index.items.len() as Item).into_par_iter().with_max_len(1).map(search_from).sum::<Result<u64>>()?;
    if start.elapsed() > LONG_SEARCH {
        log::info!("{title}: {} frequent patterns in {} s", HumanCount(frequent), start.elapsed().as_secs());
    }
    Ok(Level { frequent, found: found.into_inner().expect("appending does not panic") })
}

/// Patterns of one length, in lexicographic order, whose cover is still being counted.
struct Batch {
    length: usize,
    classes: usize,
    items: Vec<Item>,
    supports: Vec<u32>,
    covers: Vec<u32>,
    /// The highest cover at which each pattern is still of use.
    limits: Vec<u32>,
}

impl Batch {
    fn new(length: usize, classes: usize) -> Self {
        Self { length, classes, items: Vec::new(), supports: Vec::new(), covers: Vec::new(), limits: Vec::new() }
    }

    #[inline]
    fn push(&mut self, items: &[Item], supports: &[u32], floor: f64) {
        let highest = supports.iter().copied().max().unwrap_or(0);
        self.items.extend_from_slice(items);
        self.supports.extend_from_slice(supports);
        self.covers.push(supports.iter().sum());
        // One more, against rounding. A floor of 0 saturates to no limit.
        self.limits.push((f64::from(highest) / floor + 1.0) as u32);
    }

    fn is_full(&self) -> bool {
        self.items.len() + self.supports.len() >= BATCH_NUMBERS
    }

    /// Counts the rest of the rows, offers `selector` the patterns that last, and empties the batch.
    fn settle<S: Selector>(&mut self, index: &Index, selector: &S) -> Vec<S::Found> {
        let mut counter = Counter::new(self.length, index.items.len());
        for block in &index.rest {
            counter.add(block, &self.items, &mut self.covers);
            self.drop_hopeless();
        }
        let mut found = Vec::new();
        let patterns = self.items.chunks_exact(self.length).zip(self.supports.chunks_exact(self.classes));
        for ((items, supports), &cover) in patterns.zip(&self.covers) {
            selector.select(Counted { items, supports, cover }, &mut found);
        }
        self.truncate(0);
        found
    }

    fn drop_hopeless(&mut self) {
        let (length, classes) = (self.length, self.classes);
        let mut kept = 0;
        for at in 0..self.covers.len() {
            if self.covers[at] <= self.limits[at] {
                if kept < at {
                    self.items.copy_within(at * length..(at + 1) * length, kept * length);
                    self.supports.copy_within(at * classes..(at + 1) * classes, kept * classes);
                    self.covers[kept] = self.covers[at];
                    self.limits[kept] = self.limits[at];
                }
                kept += 1;
            }
        }
        self.truncate(kept);
    }

    fn truncate(&mut self, patterns: usize) {
        self.items.truncate(patterns * self.length);
        self.supports.truncate(patterns * self.classes);
        self.covers.truncate(patterns);
        self.limits.truncate(patterns);
    }
}
