//! The gradient of a loss by the weights, from a [`Tape`].

use std::collections::BTreeMap;
use std::ops::Index;

use super::math::inner;
use super::tape::{Activation, Step, Term};
use super::{Embedding, Layer, Matrix, Tape, Var, Weights, add};
use crate::learn::dense::add_scaled;

pub(crate) struct Gradient {
    pub(super) layers: Vec<Matrix>,
    /// For each table, the rows that were used.
    pub(super) tables: Vec<BTreeMap<u32, Vec<f32>>>,
    input: Option<Matrix>,
}

impl Index<Layer> for Gradient {
    type Output = Matrix;

    fn index(&self, layer: Layer) -> &Matrix {
        &self.layers[layer.0]
    }
}

impl Index<Embedding> for Gradient {
    type Output = BTreeMap<u32, Vec<f32>>;

    fn index(&self, table: Embedding) -> &Self::Output {
        &self.tables[table.0]
    }
}

impl Gradient {
    /// By the tape's [`input`](Tape::input).
    pub fn input(&self) -> &Matrix {
        self.input.as_ref().expect("the loss depends on an input")
    }

    /// The sum of two gradients by the weights.
    pub fn plus(mut self, other: Self) -> Self {
        self.layers.iter_mut().zip(&other.layers).for_each(|(ours, theirs)| add(&mut ours.values, &theirs.values));
        for (ours, theirs) in self.tables.iter_mut().zip(other.tables) {
            for (row, derivatives) in theirs {
                ours.entry(row).and_modify(|sum| add(sum, &derivatives)).or_insert(derivatives);
            }
        }
        self
    }
}

struct Pass<'a> {
    weights: &'a Weights,
    values: &'a [Matrix],
    is_constant: Vec<bool>,
    /// By value, the gradient so far.
    derivatives: Vec<Option<Matrix>>,
    gradient: Gradient,
}

impl Tape<'_> {
    pub fn backward(self) -> Gradient {
        let Self { weights, values, steps, seeds, .. } = self;
        let gradient = Gradient {
            layers: weights.layers.iter().map(|layer| Matrix::zeros(layer.height(), layer.width)).collect(),
            tables: vec![BTreeMap::new(); weights.tables.len()],
            input: None,
        };
        let is_constant = steps.iter().map(|step| matches!(step, Step::Constant)).collect();
        let mut pass = Pass { weights, values: &values, is_constant, derivatives: vec![None; values.len()], gradient };
        seeds.into_iter().for_each(|(var, cell, derivative)| pass.of(var).values[cell] += derivative);
        for (number, step) in steps.into_iter().enumerate().rev() {
            if let Some(derivatives) = pass.derivatives[number].take() {
                pass.step(step, &values[number], derivatives);
            }
        }
        pass.gradient
    }
}

impl Pass<'_> {
    fn of(&mut self, var: Var) -> &mut Matrix {
        let value = &self.values[var.0];
        self.derivatives[var.0].get_or_insert_with(|| Matrix::zeros(value.height(), value.width))
    }

    fn step(&mut self, step: Step, output: &Matrix, mut derivatives: Matrix) {
        let values = self.values;
        match step {
            Step::Constant => {}
            Step::Input => self.gradient.input = Some(derivatives),
            Step::Select(source, rows, columns) => {
                let sums = self.of(source);
                rows.into_iter()
                    .zip(derivatives.rows())
                    .for_each(|(row, cells)| add(&mut sums[row][columns.clone()], cells));
            }
            Step::InnerProducts([left, right]) => {
                values[right.0].add_product_to(&derivatives.values, derivatives.width, &mut self.of(left).values);
                derivatives.add_transposed_product(&values[left.0], &mut self.of(right).values);
            }
            Step::Sum(terms, activation) => {
                match activation {
                    Activation::None => {}
                    Activation::Rectifier => {
                        for (derivative, &value) in derivatives.values.iter_mut().zip(&output.values) {
                            *derivative = if value > 0.0 { *derivative } else { 0.0 };
                        }
                    }
                    Activation::Tanh => {
                        derivatives
                            .values
                            .iter_mut()
                            .zip(&output.values)
                            .for_each(|(derivative, y)| *derivative *= 1.0 - y * y);
                    }
                }
                terms.into_iter().for_each(|term| self.term(term, &derivatives));
            }
            Step::Product([a, b]) => {
                for ((var, rows), (other, other_rows)) in [(&a, &b), (&b, &a)] {
                    let sums = self.of(*var);
                    for ((&row, &other_row), derivatives) in rows.iter().zip(other_rows).zip(derivatives.rows()) {
                        let terms = values[other.0][other_row as usize].iter().zip(derivatives);
                        sums[row as usize]
                            .iter_mut()
                            .zip(terms)
                            .for_each(|(sum, (value, derivative))| *sum += value * derivative);
                    }
                }
            }
            Step::DropOut(input, factors) => {
                derivatives.scale_by(&factors);
                add(&mut self.of(input).values, &derivatives.values);
            }
            Step::Beside([left, right]) => {
                for (var, start) in [(left, 0), (right, values[left.0].width)] {
                    self.of(var).rows_mut().zip(derivatives.rows()).for_each(|(sum, row)| add(sum, &row[start..]));
                }
            }
            Step::Attend { scores, values: attended, ranges, shares } => {
                let mut shares = shares.into_iter();
                for ((rows, mean), derivatives) in ranges.into_iter().zip(output.rows()).zip(derivatives.rows()) {
                    let usual = inner(mean, derivatives);
                    for (row, share) in rows.zip(&mut shares) {
                        self.of(scores)[row][0] += share * (inner(&values[attended.0][row], derivatives) - usual);
                        add_scaled(&mut self.of(attended)[row], derivatives, share);
                    }
                }
            }
            Step::Highest(input, cells) => {
                let sums = self.of(input);
                cells
                    .into_iter()
                    .zip(derivatives.values)
                    .for_each(|(cell, derivative)| sums.values[cell] += derivative);
            }
            Step::Lstm(batch, runs) => {
                for ((gates, layer, mut trace), backwards) in runs.into_iter().zip([false, true]) {
                    trace.propagate(
                        &batch,
                        backwards,
                        &derivatives,
                        &self.weights[layer].transposed(trace.states.width),
                    );
                    self.gradient.layers[layer.0].add_gradient(&trace.states, &trace.gates);
                    self.derivatives[gates.0] = Some(trace.gates);
                }
            }
        }
    }

    fn term(&mut self, term: Term, derivatives: &Matrix) {
        match term {
            Term::Layer(layer, input) => {
                self.gradient.layers[layer.0].add_gradient(&self.values[input.0], derivatives);
                if !self.is_constant[input.0] {
                    let transposed = self.weights[layer].transposed(self.values[input.0].width);
                    transposed.add_product_to(&derivatives.values, derivatives.width, &mut self.of(input).values);
                }
            }
            Term::Rows(source, rows) => {
                let sums = self.of(source);
                rows.into_iter()
                    .zip(derivatives.rows())
                    .for_each(|(row, derivatives)| add(&mut sums[row as usize], derivatives));
            }
            Term::Bags(table, bags) => {
                let sums = &mut self.gradient.tables[table.0];
                for (bag, derivatives) in
                    bags.rows().zip(derivatives.rows()).filter(|(_, row)| row.iter().any(|&x| x != 0.0))
                {
                    for &row in bag {
                        add(sums.entry(row).or_insert_with(|| vec![0.0; derivatives.len()]), derivatives);
                    }
                }
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use rand::{RngExt, SeedableRng};
    use rand_pcg::Pcg64Mcg;

    use super::super::Plan;
    use super::*;
    use crate::learn::ragged::Ragged;

    #[test]
    fn the_gradient_is_how_the_loss_changes_with_each_weight() {
        let mut plan = Plan::default();
        let (table, lstms) = (plan.table(3, 16), [plan.lstm(16, 16), plan.lstm(16, 16)]);
        let (attention, output) = (plan.layer(32, 1), plan.layer(64, 1));
        let run = |tape: &mut Tape| {
            tape.random = Some(Pcg64Mcg::seed_from_u64(2));
            let mut bags = Ragged::default();
            [&[0, 1][..], &[2], &[1], &[0, 2], &[0]].iter().for_each(|bag| bags.push_row(bag.iter().copied()));
            let words = tape.sum().bags(table, bags).tanh();
            let words = tape.drop_out(words, 0.25);
            let states = tape.lstm(&lstms, words, vec![vec![3, 1], vec![0, 2, 4]]);
            let scores = tape.linear(attention, states);
            let means = tape.attend(scores, states, vec![0..3, 2..5]);
            let tops = tape.highest(states, [0..2, 2..5].into_iter());
            let products = tape.product([(means, vec![0, 1]), (tops, vec![1, 1])]);
            let both = tape.beside(means, products);
            let result = tape.sum().layer(output, both).rectify();
            (0..32).for_each(|cell| tape.seed_gradient(result, cell / 16, cell % 16, 1.0));
            let (queries, offers) =
                (tape.select(states, vec![4, 0], 0..16), tape.select(states, vec![1, 1, 3], 16..32));
            let arcs = tape.inner_products(queries, offers);
            tape.cross_entropy(arcs, 3, [Some(2), None]);
            let entropy = tape[arcs][0][..3].iter().map(|score| score.exp()).sum::<f32>().ln() - tape[arcs][0][2];
            tape[result].values.iter().sum::<f32>() + entropy
        };
        let mut random = Pcg64Mcg::seed_from_u64(1);
        let mut weights = plan.weights(&mut random);
        weights.tables[0].values.fill_with(|| random.random_range(-1.0..1.0));
        let mut tape = Tape::new(&weights);
        run(&mut tape);
        let gradient = tape.backward();

        let of_table = gradient.tables[0].values().flatten().copied().collect();
        let derivatives = gradient.layers.iter().map(|layer| layer.values.clone()).chain([of_table]);
        for (matrix, derivatives) in derivatives.enumerate() {
            // Along the gradient, the loss rises by its length.
            let length = inner(&derivatives, &derivatives).sqrt();
            let loss = |distance: f32| {
                let mut moved = weights.clone();
                let matrix = moved.layers.iter_mut().chain(&mut moved.tables).nth(matrix).unwrap();
                add_scaled(&mut matrix.values, &derivatives, distance / length);
                run(&mut Tape::new(&moved))
            };
            let rise = (loss(0.002) - loss(-0.002)) / 0.004;
            assert!((rise / length - 1.0).abs() < 0.03, "matrix {matrix}: {rise} against {length}");
        }
    }
}
