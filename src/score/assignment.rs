//! The heaviest one-to-one pairing in a sparse bipartite graph.
//!
//! This is the Hungarian method by shortest augmenting paths. A search follows edges only, so it
//! never leaves its connected component, and it stops as soon as no path can beat the best one found.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

/// Weights become integers so that ties are exact. The factor is divisible by 1 to 22, which keeps
/// the usual fractions whole, and it leaves room in 64 bits for a weight of a million.
const SCALE: f64 = 232_792_560.0 * 4096.0;

/// A possible pair, and what it is worth.
#[derive(Clone, Copy, Debug)]
pub(super) struct Edge {
    pub row: usize,
    pub column: usize,
    pub weight: f64,
}

/// The edges of a heaviest pairing. `edges` must be sorted by row; in a tie, earlier edges win.
pub(super) fn heaviest(edges: &[Edge]) -> Vec<Edge> {
    let mut solver = Solver::new(edges);
    for row in 0..solver.held.len() {
        solver.add_row(row);
    }
    solver.held.into_iter().flatten().map(|edge| edges[edge]).collect()
}

#[derive(Clone, Copy, Default)]
struct Column {
    holder: Option<usize>,
    /// The dual variable: what a row gives up by taking this column.
    price: i64,
    /// The row whose search last reached it, how cheaply, and by which edge.
    search: Option<usize>,
    distance: i64,
    via: usize,
}

/// How an augmenting path ends.
#[derive(Clone, Copy)]
enum End {
    /// This edge leads to a free column.
    Take(usize),
    /// This row stays, or becomes, unpaired.
    Release(usize),
}

struct Solver<'a> {
    edges: &'a [Edge],
    weights: Vec<i64>,
    row_starts: Vec<usize>,
    /// By row, the edge that it is paired through.
    held: Vec<Option<usize>>,
    columns: Vec<Column>,
    /// Distance, order of arrival, column. Arrival order makes the search breadth-first among ties.
    queue: BinaryHeap<Reverse<(i64, usize, usize)>>,
    arrivals: usize,
    settled: Vec<usize>,
    best: (i64, End),
}

impl<'a> Solver<'a> {
    fn new(edges: &'a [Edge]) -> Self {
        let rows = edges.last().map_or(0, |edge| edge.row + 1);
        let columns = edges.iter().map(|edge| edge.column + 1).max().unwrap_or(0);
        let mut row_starts = vec![0; rows + 1];
        for edge in edges {
            row_starts[edge.row + 1] += 1;
        }
        for row in 0..rows {
            row_starts[row + 1] += row_starts[row];
        }
        let scale = SCALE.min(2f64.powi(60) / edges.iter().map(|edge| edge.weight).fold(1.0, f64::max));
        Self {
            edges,
            weights: edges.iter().map(|edge| (edge.weight * scale).round() as i64).collect(),
            row_starts,
            held: vec![None; rows],
            columns: vec![Column::default(); columns],
            queue: BinaryHeap::new(),
            arrivals: 0,
            settled: Vec::new(),
            best: (0, End::Release(0)),
        }
    }

    /// Extends the heaviest pairing of the earlier rows by one row.
    fn add_row(&mut self, source: usize) {
        self.queue.clear();
        self.best = (0, End::Release(source));
        self.relax(source, source, 0);
        while let Some(Reverse((distance, _, index))) = self.queue.pop() {
            if distance >= self.best.0 {
                break;
            }
            let column = self.columns[index];
            if let Some(edge) = column.holder.filter(|_| distance == column.distance) {
                self.settled.push(index);
                self.relax(source, self.edges[edge].row, distance + self.weights[edge] - column.price);
            }
        }
        for index in self.settled.drain(..) {
            let column = &mut self.columns[index];
            column.price += self.best.0 - column.distance;
        }
        self.augment();
    }

    /// Offers every choice of a row, which costs `base` to displace.
    fn relax(&mut self, source: usize, row: usize, base: i64) {
        if base < self.best.0 {
            self.best = (base, End::Release(row));
        }
        for edge in self.row_starts[row]..self.row_starts[row + 1] {
            let index = self.edges[edge].column;
            let column = &mut self.columns[index];
            let distance = base + column.price - self.weights[edge];
            if distance >= self.best.0 {
                continue;
            }
            if column.holder.is_none() {
                self.best = (distance, End::Take(edge));
            } else if column.search != Some(source) || distance < column.distance {
                (column.search, column.distance, column.via) = (Some(source), distance, edge);
                self.arrivals += 1;
                self.queue.push(Reverse((distance, self.arrivals, index)));
            }
        }
    }

    /// Shifts the pairs along the best path, from its end back to the new row.
    fn augment(&mut self) {
        let mut given_up = match self.best.1 {
            End::Take(edge) => self.take(edge),
            End::Release(row) => self.held[row].take(),
        };
        while let Some(edge) = given_up {
            given_up = self.take(self.columns[self.edges[edge].column].via);
        }
    }

    /// Pairs the ends of an edge, and returns the edge that its row held before.
    fn take(&mut self, edge: usize) -> Option<usize> {
        self.columns[self.edges[edge].column].holder = Some(edge);
        self.held[self.edges[edge].row].replace(edge)
    }
}
