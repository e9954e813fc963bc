//! A run of a network, recorded so that [`backward`](super::backward) can take a gradient through it.

use std::ops::Range;

use rand::RngExt;
use rand_pcg::Pcg64Mcg;

use super::math::{softmax, tanh};
use super::recurrent::{self, Batch, GATES, Trace};
use super::{Embedding, Layer, Linear, Lstm, Matrix, Weights, add, drop_out, into_gradient, rectify};
use crate::learn::dense::add_scaled;
use crate::learn::ragged::Ragged;
use crate::parallel::vectorised;

/// A matrix on a tape.
#[derive(Clone, Copy)]
pub(crate) struct Var(pub(super) usize);

pub(crate) struct Tape<'a> {
    pub(super) weights: &'a Weights,
    pub(super) values: Vec<Matrix>,
    /// How each value came about.
    pub(super) steps: Vec<Step>,
    /// A value, a cell in it, and the loss's derivative by that cell.
    pub(super) seeds: Vec<(Var, usize, f32)>,
    /// Only training has one.
    pub random: Option<Pcg64Mcg>,
}

pub(super) enum Step {
    Constant,
    Input,
    Select(Var, Vec<usize>, Range<usize>),
    InnerProducts([Var; 2]),
    Sum(Vec<Term>, Activation),
    Product([(Var, Vec<u32>); 2]),
    DropOut(Var, Vec<f32>),
    Beside([Var; 2]),
    Attend {
        scores: Var,
        values: Var,
        ranges: Vec<Range<usize>>,
        shares: Vec<f32>,
    },
    /// For each cell of the result, the cell that it is a copy of.
    Highest(Var, Vec<usize>),
    /// For each direction, its input to the gates.
    Lstm(Batch, Vec<(Var, Layer, Trace)>),
}

pub(super) enum Term {
    Layer(Layer, Var),
    Rows(Var, Vec<u32>),
    Bags(Embedding, Ragged<u32>),
}

#[derive(Clone, Copy)]
pub(super) enum Activation {
    None,
    Rectifier,
    Tanh,
}

impl std::ops::Index<Var> for Tape<'_> {
    type Output = Matrix;

    fn index(&self, var: Var) -> &Matrix {
        &self.values[var.0]
    }
}

impl<'a> Tape<'a> {
    pub fn new(weights: &'a Weights) -> Self {
        Self { weights, values: Vec::new(), steps: Vec::new(), seeds: Vec::new(), random: None }
    }

    fn push(&mut self, value: Matrix, step: Step) -> Var {
        self.values.push(value);
        self.steps.push(step);
        Var(self.values.len() - 1)
    }

    /// Runs `work` and forgets what it has recorded.
    pub fn aside<T>(&mut self, work: impl FnOnce(&mut Self) -> T) -> T {
        let length = self.values.len();
        let result = work(self);
        self.values.truncate(length);
        self.steps.truncate(length);
        result
    }

    /// One column of a value.
    pub fn column(&self, var: Var, column: usize) -> Vec<f32> {
        self[var].rows().map(|row| row[column]).collect()
    }

    /// Says how fast the loss rises with one cell.
    pub fn seed_gradient(&mut self, var: Var, row: usize, column: usize, derivative: f32) {
        self.seeds.push((var, row * self[var].width + column, derivative));
    }

    /// The same for the first cell of each row.
    pub fn seed_gradients(&mut self, var: Var, derivatives: Vec<f32>) {
        derivatives.into_iter().enumerate().for_each(|(row, derivative)| self.seed_gradient(var, row, 0, derivative));
    }

    /// Adds to the loss the cross-entropy of each row's first so many scores with its truth, if it has one.
    pub fn cross_entropy(&mut self, scores: Var, classes: usize, truths: impl IntoIterator<Item = Option<usize>>) {
        let mut derivatives = self[scores].clone();
        derivatives.rows_mut().zip(truths).for_each(|(row, truth)| into_gradient(row, classes, truth));
        let cells = derivatives.values.into_iter().enumerate().filter(|&(_, derivative)| derivative != 0.0);
        self.seeds.extend(cells.map(|(cell, derivative)| (scores, cell, derivative)));
    }

    pub fn random(&mut self) -> &mut Pcg64Mcg {
        self.random.as_mut().expect("the tape is for training")
    }

    pub fn constant(&mut self, value: Matrix) -> Var {
        self.push(value, Step::Constant)
    }

    /// A value that is learned elsewhere, and whose gradient is kept. A tape has one at most.
    pub fn input(&mut self, value: Matrix) -> Var {
        self.push(value, Step::Input)
    }

    /// Some columns of some rows.
    pub fn select(&mut self, source: Var, rows: Vec<usize>, columns: Range<usize>) -> Var {
        self.push(self[source].select(&rows, columns.clone()), Step::Select(source, rows, columns))
    }

    /// Each row of `left` with each row of `right`. The result's columns are padded.
    pub fn inner_products(&mut self, left: Var, right: Var) -> Var {
        let products = self[left].times(&self[right].transposed(self[right].height()));
        self.push(products, Step::InnerProducts([left, right]))
    }

    /// Starts a sum of terms, which all have one shape.
    pub fn sum(&mut self) -> Sum<'_, 'a> {
        Sum { tape: self, total: None, terms: Vec::new() }
    }

    pub fn linear(&mut self, layer: Layer, input: Var) -> Var {
        self.sum().layer(layer, input).finish()
    }

    /// The products, cell by cell, of some rows of one value and as many of another.
    pub fn product(&mut self, factors: [(Var, Vec<u32>); 2]) -> Var {
        let [(a, a_rows), (b, b_rows)] = &factors;
        let (a, b) = (&self[*a], &self[*b]);
        let mut values = Vec::with_capacity(a_rows.len() * a.width);
        for (&ours, &theirs) in a_rows.iter().zip(b_rows) {
            values.extend(a[ours as usize].iter().zip(&b[theirs as usize]).map(|(a, b)| a * b));
        }
        self.push(Matrix { width: a.width, values }, Step::Product(factors))
    }

    /// In training, hides a share of the cells.
    pub fn drop_out(&mut self, input: Var, share: f32) -> Var {
        let Some(random) = &mut self.random else { return input };
        let mut value = self.values[input.0].clone();
        let factors = drop_out(&mut value, share, random);
        let is_constant = matches!(self.steps[input.0], Step::Constant);
        self.push(value, if is_constant { Step::Constant } else { Step::DropOut(input, factors) })
    }

    /// In training, hides a share of the features.
    pub fn drop_features(&mut self, bags: Ragged<u32>, share: f32) -> Ragged<u32> {
        let Some(random) = &mut self.random else { return bags };
        let mut kept = Ragged::default();
        bags.rows().for_each(|bag| kept.push_row(bag.iter().copied().filter(|_| random.random::<f32>() >= share)));
        kept
    }

    /// The columns of one value, then those of the other.
    pub fn beside(&mut self, left: Var, right: Var) -> Var {
        let halves = self[left].rows().zip(self[right].rows()).flat_map(|(left, right)| [left, right]);
        self.push(Matrix::of_rows(self[left].width + self[right].width, halves), Step::Beside([left, right]))
    }

    /// For each range of rows, their mean under the softmax of the first column of `scores`.
    pub fn attend(&mut self, scores: Var, values: Var, ranges: Vec<Range<usize>>) -> Var {
        let (mut means, mut shares) = (Matrix::zeros(ranges.len(), self[values].width), Vec::new());
        for (mean, rows) in means.rows_mut().zip(&ranges) {
            let start = shares.len();
            shares.extend(rows.clone().map(|row| self[scores][row][0]));
            softmax(&mut shares[start..]);
            rows.clone().zip(&shares[start..]).for_each(|(row, &share)| add_scaled(mean, &self[values][row], share));
        }
        self.push(means, Step::Attend { scores, values, ranges, shares })
    }

    /// For each range of rows, the highest value of each column.
    pub fn highest(&mut self, input: Var, ranges: impl Iterator<Item = Range<usize>>) -> Var {
        let (Matrix { width, values }, mut cells) = (&self[input], Vec::new());
        for rows in ranges {
            cells.extend((0..*width).filter_map(|column| {
                let cells = rows.clone().map(|row| row * width + column);
                cells.reduce(|best, cell| if values[cell] > values[best] { cell } else { best })
            }));
        }
        let value = Matrix { width: *width, values: cells.iter().map(|&cell| values[cell]).collect() };
        self.push(value, Step::Highest(input, cells))
    }

    /// The state after each row of `input`, which must be in exactly one of the sequences. A second LSTM reads them
    /// backwards, and its state stands beside the first's.
    pub fn lstm(&mut self, directions: &[Lstm], input: Var, mut sequences: Vec<Vec<u32>>) -> Var {
        sequences.sort_by_key(|sequence| std::cmp::Reverse(sequence.len()));
        let batch = Batch::new(&sequences.iter().map(Vec::len).collect::<Vec<_>>());
        let (mut sources, mut places) = (vec![0; batch.words()], vec![0; batch.words()]);
        for (&source, &place) in sequences.iter().flatten().zip(batch.sentences.iter().flatten()) {
            (sources[place], places[source as usize]) = (source, place as u32);
        }
        let ordered = self.sum().rows(input, sources).finish();
        let size = self.weights[directions[0].input].width / GATES;
        let (mut states, mut runs) = (Matrix::zeros(batch.words(), size * directions.len()), Vec::new());
        for (lstm, backwards) in directions.iter().zip([false, true]) {
            let gates = self.linear(lstm.input, ordered);
            let (layer, is_traced) = (&self.weights[lstm.recurrent], self.random.is_some());
            let trace = recurrent::run(&batch, backwards, self[gates].clone(), layer, &mut states, is_traced);
            runs.push((gates, lstm.recurrent, trace));
        }
        let states = self.push(states, Step::Lstm(batch, runs));
        self.sum().rows(states, places).finish()
    }
}

/// The input of a layer of units, as it is added up.
#[must_use]
pub(crate) struct Sum<'t, 'a> {
    tape: &'t mut Tape<'a>,
    total: Option<Matrix>,
    terms: Vec<Term>,
}

impl Sum<'_, '_> {
    /// Adds a layer's answer to each row of `input`.
    pub fn layer(mut self, layer: Layer, input: Var) -> Self {
        let (weights, rows) = (&self.tape.weights[layer], &self.tape[input]);
        let total = self.total.get_or_insert_with(|| Matrix::zeros(rows.height(), weights.width));
        weights.add_to(&rows.values, &mut total.values);
        self.terms.push(Term::Layer(layer, input));
        self
    }

    /// Adds a value as it is.
    pub fn whole(self, source: Var) -> Self {
        let rows = (0..self.tape[source].height() as u32).collect();
        self.rows(source, rows)
    }

    /// Adds these rows of a value.
    pub fn rows(mut self, source: Var, rows: Vec<u32>) -> Self {
        let matrix = &self.tape[source];
        let total = self.total.get_or_insert_with(|| Matrix::zeros(rows.len(), matrix.width));
        total.rows_mut().zip(&rows).for_each(|(sum, &row)| add(sum, &matrix[row as usize]));
        self.terms.push(Term::Rows(source, rows));
        self
    }

    /// Adds to each row those of a table that its bag names.
    pub fn bags(mut self, table: Embedding, bags: Ragged<u32>) -> Self {
        let matrix = &self.tape.weights.tables[table.0];
        let total = self.total.get_or_insert_with(|| Matrix::zeros(bags.len(), matrix.width));
        vectorised(
            #[inline(always)]
            || {
                for (sum, bag) in total.rows_mut().zip(bags.rows()) {
                    for &row in bag {
                        add(sum, &matrix[row as usize]);
                    }
                }
            },
        );
        self.terms.push(Term::Bags(table, bags));
        self
    }

    pub fn finish(self) -> Var {
        self.through(Activation::None)
    }

    pub fn rectify(self) -> Var {
        self.through(Activation::Rectifier)
    }

    pub fn tanh(self) -> Var {
        self.through(Activation::Tanh)
    }

    fn through(self, activation: Activation) -> Var {
        let mut total = self.total.expect("a sum has a term");
        match activation {
            Activation::None => {}
            Activation::Rectifier => rectify(&mut total),
            Activation::Tanh => vectorised(
                #[inline(always)]
                || {
                    for value in &mut total.values {
                        *value = tanh(*value);
                    }
                },
            ),
        }
        self.tape.push(total, Step::Sum(self.terms, activation))
    }
}
