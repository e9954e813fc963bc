//! How many mentions each key entity shares with each response entity. Every metric is a sum over this table.

use super::assignment::{self, Edge};
use super::counts::{Counts, Tally};

/// The entities of one side, by index. An entity may be empty.
pub(super) struct Entities {
    pub sizes: Vec<u32>,
    /// LEA's weight of each.
    pub importance: Vec<f64>,
}

impl Entities {
    fn sizes(&self) -> impl Iterator<Item = f64> {
        self.sizes.iter().filter(|&&size| size > 0).map(|&size| f64::from(size))
    }

    fn mentions(&self) -> f64 {
        sum(self.sizes())
    }

    fn count(&self) -> f64 {
        self.sizes().count() as f64
    }

    fn links(&self) -> f64 {
        sum(self.sizes().map(pairs))
    }

    fn total_importance(&self) -> f64 {
        sum(self.sizes.iter().zip(&self.importance).filter(|(size, _)| **size > 0).map(|(_, weight)| *weight))
    }
}

/// A key entity and a response entity that meet.
struct Cell {
    key: usize,
    response: usize,
    shared: f64,
    key_size: f64,
    response_size: f64,
}

impl Cell {
    fn is_identity(&self) -> bool {
        self.shared == self.key_size && self.shared == self.response_size
    }

    /// The share of an entity's links that lie in this cell. A singleton has one link, to itself,
    /// which only a singleton resolves.
    fn resolved(&self, size: f64) -> f64 {
        if size == 1.0 { f64::from(self.is_identity()) } else { pairs(self.shared) / pairs(size) }
    }
}

/// The cells that are not zero, sorted by key entity.
struct Contingency<'a> {
    key: &'a Entities,
    response: &'a Entities,
    cells: Vec<Cell>,
}

/// Counts all metrics. `matched` holds the key entity and the response entity of each matched mention.
pub(super) fn count(key: &Entities, response: &Entities, mut matched: Vec<(u32, u32)>) -> Counts {
    matched.sort_unstable();
    let cells = matched.chunk_by(|a, b| a == b).map(|run| {
        let (row, column) = (run[0].0 as usize, run[0].1 as usize);
        let (key_size, response_size) = (f64::from(key.sizes[row]), f64::from(response.sizes[column]));
        Cell { key: row, response: column, shared: run.len() as f64, key_size, response_size }
    });
    Contingency { key, response, cells: cells.collect() }.counts()
}

/// The same for mentions that each have an entity on either side, on both, or on neither.
pub(crate) fn count_labelled(key: &[Option<u32>], response: &[Option<u32>]) -> Counts {
    let entities = |labels: &[Option<u32>]| {
        let mut sizes = vec![0; labels.iter().flatten().max().map_or(0, |&last| last as usize + 1)];
        labels.iter().flatten().for_each(|&entity| sizes[entity as usize] += 1);
        Entities { importance: sizes.iter().map(|&size| f64::from(size)).collect(), sizes }
    };
    count(&entities(key), &entities(response), key.iter().zip(response).filter_map(|(a, b)| a.zip(*b)).collect())
}

impl Contingency<'_> {
    fn counts(&self) -> Counts {
        let dice = |cell: &Cell| 2.0 * cell.shared / (cell.key_size + cell.response_size);
        Counts {
            mentions: self.tally(self.sum(|cell| cell.shared), Entities::mentions),
            muc: self.tally(self.sum(|cell| cell.shared - 1.0), |side| side.mentions() - side.count()),
            bcub: self.bcub(),
            ceafm: self.tally(self.best_mapping(|cell| cell.shared), Entities::mentions),
            ceafe: self.tally(self.best_mapping(dice), Entities::count),
            // An entity has at most one identical counterpart, so there is nothing to choose.
            ceaf_phi1: self.tally(self.sum(|cell| f64::from(cell.is_identity())), Entities::count),
            ceaf_phi2: self.tally(self.best_mapping(|_| 1.0), Entities::count),
            coreference_links: self.tally(self.sum(|cell| pairs(cell.shared)), Entities::links),
            other_links: self.tally(self.shared_other_links(), |side| pairs(side.mentions()) - side.links()),
            lea: self.lea(),
            mor: None,
            zero: None,
        }
    }

    fn sum(&self, term: impl Fn(&Cell) -> f64) -> f64 {
        sum(self.cells.iter().map(term))
    }

    /// For the metrics whose recall and precision have one numerator.
    fn tally(&self, shared: f64, total: impl Fn(&Entities) -> f64) -> Tally {
        Tally { recalled: shared, key: total(self.key), confirmed: shared, response: total(self.response) }
    }

    fn bcub(&self) -> Tally {
        Tally {
            recalled: self.sum(|cell| cell.shared * cell.shared / cell.key_size),
            key: self.key.mentions(),
            confirmed: self.sum(|cell| cell.shared * cell.shared / cell.response_size),
            response: self.response.mentions(),
        }
    }

    fn lea(&self) -> Tally {
        Tally {
            recalled: self.sum(|cell| self.key.importance[cell.key] * cell.resolved(cell.key_size)),
            key: self.key.total_importance(),
            confirmed: self.sum(|cell| self.response.importance[cell.response] * cell.resolved(cell.response_size)),
            response: self.response.total_importance(),
        }
    }

    /// CEAF's numerator.
    fn best_mapping(&self, similarity: impl Fn(&Cell) -> f64) -> f64 {
        let edge = |cell: &Cell| Edge { row: cell.key, column: cell.response, weight: similarity(cell) };
        let edges: Vec<_> = self.cells.iter().map(edge).collect();
        sum(assignment::heaviest(&edges).iter().map(|edge| edge.weight))
    }

    /// The pairs of matched mentions that neither side links, by inclusion and exclusion.
    fn shared_other_links(&self) -> f64 {
        let (mut rows, mut columns) = (vec![0.0; self.key.sizes.len()], vec![0.0; self.response.sizes.len()]);
        for cell in &self.cells {
            rows[cell.key] += cell.shared;
            columns[cell.response] += cell.shared;
        }
        let linked_on_a_side = sum(rows.into_iter().chain(columns).map(pairs));
        pairs(self.sum(|cell| cell.shared)) - linked_on_a_side + self.sum(|cell| pairs(cell.shared))
    }
}

/// How many pairs `n` things make.
pub(super) fn pairs(n: f64) -> f64 {
    if n < 2.0 { 0.0 } else { n * (n - 1.0) / 2.0 }
}

/// Unlike `Iterator::sum`, it gives 0 and not -0 for nothing.
fn sum(terms: impl Iterator<Item = f64>) -> f64 {
    terms.fold(0.0, |total, term| total + term)
}
