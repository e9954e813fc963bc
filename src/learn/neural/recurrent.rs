//! One direction of an LSTM layer, over several sentences at once.
//!
//! The input and forget gates are one (Greff and others 2017). That keeps a cell between -1 and 1, so it needs no
//! squashing on its way out.

use std::ops::Range;

use super::math::tanh;
use super::{Linear, Matrix, add};
use crate::parallel::vectorised;

/// The candidate, the gate that lets it in, and the output gate.
pub(crate) const GATES: usize = 3;

/// Where the words of some sentences lie in a matrix: all first words, then all second words, and so on.
pub(crate) struct Batch {
    /// The rows for each position.
    steps: Vec<Range<usize>>,
    /// The rows of each sentence.
    pub sentences: Vec<Vec<usize>>,
}

impl Batch {
    /// The sentences must come longest first.
    pub fn new(lengths: &[usize]) -> Self {
        let mut steps: Vec<Range<usize>> = Vec::new();
        for position in 0..lengths.first().copied().unwrap_or(0) {
            let start = steps.last().map_or(0, |step| step.end);
            steps.push(start..start + lengths.partition_point(|&length| length > position));
        }
        let rows =
            |(sentence, &length): (usize, &usize)| steps[..length].iter().map(|step| step.start + sentence).collect();
        Self { sentences: lengths.iter().enumerate().map(rows).collect(), steps }
    }

    pub fn words(&self) -> usize {
        self.steps.last().map_or(0, |step| step.end)
    }

    fn steps(&self, backwards: bool) -> impl Iterator<Item = Range<usize>> {
        let last = self.steps.len().wrapping_sub(1);
        (0..self.steps.len()).map(move |at| self.steps[if backwards { last - at } else { at }].clone())
    }
}

/// What training must remember of a run: for each word, its gates and the state before it.
pub(crate) struct Trace {
    pub gates: Matrix,
    pub states: Matrix,
    cells: Matrix,
}

/// Reads the sentences in one direction, and adds the state at each word to that direction's half of `output`.
/// `gates` holds what the words themselves say to the gates.
pub(crate) fn run(
    batch: &Batch,
    backwards: bool,
    mut gates: Matrix,
    recurrent: &impl Linear,
    output: &mut Matrix,
    is_traced: bool,
) -> Trace {
    let size = gates.width / GATES;
    let [mut states, mut cells] = [(); 2].map(|()| Matrix::zeros(batch.sentences.len(), size));
    let [mut all_states, mut all_cells] =
        [(); 2].map(|()| Matrix::zeros(if is_traced { batch.words() } else { 0 }, size));
    for rows in batch.steps(backwards) {
        let active = 0..rows.len();
        if is_traced {
            all_states.band_mut(rows.clone()).copy_from_slice(states.band(active.clone()));
            all_cells.band_mut(rows.clone()).copy_from_slice(cells.band(active.clone()));
        }
        recurrent.add_to(states.band(active), gates.band_mut(rows.clone()));
        vectorised(
            #[inline(always)]
            || {
                for (sentence, row) in rows.enumerate() {
                    step(&mut gates[row], &mut cells[sentence], &mut states[sentence]);
                    add(&mut output[row][usize::from(backwards) * size..], &states[sentence]);
                }
            },
        );
    }
    Trace { gates, states: all_states, cells: all_cells }
}

/// Where a sequence stands that is read one item at a time.
#[derive(Clone)]
pub(crate) struct HiddenState {
    pub state: Vec<f32>,
    cells: Vec<f32>,
}

impl HiddenState {
    pub fn new(size: usize) -> Self {
        Self { state: vec![0.0; size], cells: vec![0.0; size] }
    }

    /// Reads an item. `gates` holds what the item and the state so far say to the gates.
    pub fn advance(&mut self, gates: &mut [f32]) {
        vectorised(
            #[inline(always)]
            || step(gates, &mut self.cells, &mut self.state),
        );
    }
}

#[inline(always)]
fn step(gates: &mut [f32], cells: &mut [f32], states: &mut [f32]) {
    let size = cells.len();
    let (candidates, gates) = gates.split_at_mut(size);
    candidates.iter_mut().for_each(|value| *value = tanh(*value));
    gates.iter_mut().for_each(|value| *value = 0.5 + 0.5 * tanh(0.5 * *value));
    let (inlets, outlets, states) = (&gates[..size], &gates[size..][..size], &mut states[..size]);
    for at in 0..size {
        cells[at] += inlets[at] * (candidates[at] - cells[at]);
        states[at] = outlets[at] * cells[at];
    }
}

impl Trace {
    /// Replaces the gates by their gradient, given that of the output and the transposed recurrent weights.
    pub fn propagate(&mut self, batch: &Batch, backwards: bool, derivatives: &Matrix, transposed: &Matrix) {
        let size = self.cells.width;
        let [mut states, mut cells] = [(); 2].map(|()| Matrix::zeros(batch.sentences.len(), size));
        for rows in batch.steps(!backwards) {
            vectorised(
                #[inline(always)]
                || {
                    for (sentence, row) in rows.clone().enumerate() {
                        add(&mut states[sentence], &derivatives[row][usize::from(backwards) * size..]);
                        step_back(&mut self.gates[row], &self.cells[row], &states[sentence], &mut cells[sentence]);
                    }
                },
            );
            let states = states.band_mut(0..rows.len());
            states.fill(0.0);
            transposed.add_product_to(self.gates.band(rows), GATES * size, states);
        }
    }
}

#[inline(always)]
fn step_back(gates: &mut [f32], before: &[f32], state_derivatives: &[f32], cell_derivatives: &mut [f32]) {
    let size = before.len();
    let (candidates, gates) = gates.split_at_mut(size);
    let (inlets, outlets) = gates.split_at_mut(size);
    let (outlets, state_derivatives, cell_derivatives) =
        (&mut outlets[..size], &state_derivatives[..size], &mut cell_derivatives[..size]);
    for at in 0..size {
        let (candidate, inlet, outlet) = (candidates[at], inlets[at], outlets[at]);
        let change = candidate - before[at];
        let derivative = cell_derivatives[at] + state_derivatives[at] * outlet;
        candidates[at] = derivative * inlet * (1.0 - candidate * candidate);
        inlets[at] = derivative * change * inlet * (1.0 - inlet);
        outlets[at] = state_derivatives[at] * (before[at] + inlet * change) * outlet * (1.0 - outlet);
        cell_derivatives[at] = derivative * (1.0 - inlet);
    }
}
