//! Fits one tree to gradients, from histograms of the columns.

use std::ops::{AddAssign, Sub};

use super::forest::{Split, Tree};
use super::{Scale, Settings, VALUES};

/// A category with a smaller hessian than this says too little to be placed by its own gradient.
const RARE_CATEGORY: f32 = 2.0;
/// Pulls the estimates by which categories are sorted towards their node's.
const CATEGORY_SMOOTHING: f32 = 10.0;
/// A category split is chosen from far more options than a threshold, so its gain is overstated.
const CATEGORY_DISCOUNT: f32 = 0.7;
/// The largest step of a leaf before the learning rate: Newton's is unbounded where the hessian vanishes.
const MAX_STEP: f32 = 4.0;

/// The first and second derivative of the loss, for a row or summed over rows.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Gradient {
    pub gradient: f32,
    pub hessian: f32,
}

impl AddAssign for Gradient {
    #[inline]
    fn add_assign(&mut self, other: Self) {
        self.gradient += other.gradient;
        self.hessian += other.hessian;
    }
}

impl Sub for Gradient {
    type Output = Self;

    #[inline]
    fn sub(self, other: Self) -> Self {
        Self { gradient: self.gradient - other.gradient, hessian: self.hessian - other.hessian }
    }
}

/// The rows and columns that one tree sees, copied together.
pub(super) struct Sample {
    columns: Vec<usize>,
    cells: Vec<u8>,
    gradients: Vec<Gradient>,
}

type Histogram = [Gradient; VALUES];

impl Sample {
    pub fn new(columns: Vec<usize>) -> Self {
        Self { columns, cells: Vec::new(), gradients: Vec::new() }
    }

    pub fn push(&mut self, row: &[u8], gradient: Gradient) {
        self.cells.extend(self.columns.iter().map(|&column| row[column]));
        self.gradients.push(gradient);
    }

    fn row(&self, index: u32) -> &[u8] {
        &self.cells[index as usize * self.columns.len()..][..self.columns.len()]
    }

    fn histograms(&self, rows: &[u32]) -> Vec<Histogram> {
        let mut histograms = vec![[Gradient::default(); VALUES]; self.columns.len()];
        for &index in rows {
            let gradient = self.gradients[index as usize];
            for (histogram, &value) in histograms.iter_mut().zip(self.row(index)) {
                histogram[usize::from(value) % VALUES] += gradient;
            }
        }
        histograms
    }
}

/// A node that may yet be split.
struct Open {
    node: usize,
    rows: Vec<u32>,
    total: Gradient,
    histograms: Vec<Histogram>,
}

/// The best split of one column.
#[derive(Clone, Copy)]
struct Cut {
    gain: f32,
    right: u64,
    right_total: Gradient,
}

pub(super) fn tree(sample: &Sample, scales: &[Scale], settings: &Settings) -> Tree {
    let inner = (1 << settings.depth) - 1;
    let mut splits = vec![Split::default(); inner];
    let mut outputs = vec![0.0; 2 * inner + 1];
    let output = |total: Gradient| {
        settings.learning_rate * (-total.gradient / (total.hessian + settings.l2)).clamp(-MAX_STEP, MAX_STEP)
    };

    let rows: Vec<u32> = (0..sample.gradients.len() as u32).collect();
    let mut total = Gradient::default();
    sample.gradients.iter().for_each(|&gradient| total += gradient);
    outputs[0] = output(total);
    let mut open = vec![Open { node: 0, histograms: sample.histograms(&rows), rows, total }];
    while let Some(parent) = open.pop() {
        let cuts = sample.columns.iter().zip(&parent.histograms).enumerate().filter_map(|(place, (&column, bins))| {
            Some((place, best_cut(bins, parent.total, scales[column], settings)?))
        });
        let Some((place, cut)) = cuts.max_by(|a, b| a.1.gain.total_cmp(&b.1.gain)) else {
            // Every row goes left from here, down to a leaf that repeats this node's output.
            let mut node = parent.node;
            while node < inner {
                node = 2 * node + 1;
                outputs[node] = outputs[parent.node];
            }
            continue;
        };
        let left = 2 * parent.node + 1;
        splits[parent.node] = Split { column: sample.columns[place] as u16, right: cut.right };
        outputs[left] = output(parent.total - cut.right_total);
        outputs[left + 1] = output(cut.right_total);
        if left < inner {
            open.extend(children(sample, parent, place, cut));
        }
    }
    Tree::new(splits, &outputs)
}

/// Only the smaller child's histograms are counted: the other's are what remains of the parent's.
fn children(sample: &Sample, parent: Open, place: usize, cut: Cut) -> [Open; 2] {
    let goes_right = |row: &u32| cut.right >> (usize::from(sample.row(*row)[place]) % VALUES) & 1 == 1;
    let (right, left): (Vec<u32>, Vec<u32>) = parent.rows.into_iter().partition(goes_right);
    let child = |side, rows, total| Open { node: 2 * parent.node + side, rows, total, histograms: Vec::new() };
    let mut children = [child(1, left, parent.total - cut.right_total), child(2, right, cut.right_total)];
    children.sort_by_key(|child| child.rows.len());
    let [smaller, larger] = &mut children;
    smaller.histograms = sample.histograms(&smaller.rows);
    larger.histograms = parent.histograms;
    for (bin, &counted) in larger.histograms.as_flattened_mut().iter_mut().zip(smaller.histograms.as_flattened()) {
        *bin = *bin - counted;
    }
    children
}

fn best_cut(bins: &Histogram, total: Gradient, scale: Scale, settings: &Settings) -> Option<Cut> {
    match scale {
        Scale::Ordered => best_prefix((0..VALUES).rev(), bins, total, settings),
        Scale::Category => {
            let mean = total.gradient / (total.hessian + settings.l2);
            let lean = |bin: Gradient| (bin.gradient - mean * bin.hessian) / (bin.hessian + CATEGORY_SMOOTHING);
            let mut order: smallvec::SmallVec<[(f32, usize); VALUES]> = (0..VALUES)
                .filter(|&value| bins[value].hessian >= RARE_CATEGORY)
                .map(|value| (lean(bins[value]), value))
                .collect();
            order.sort_by(|a, b| a.0.total_cmp(&b.0));
            // Rare and unseen values stay on the left, so each end of the order is tried on the right.
            let values = order.iter().map(|&(_, value)| value);
            let ends =
                [best_prefix(values.clone(), bins, total, settings), best_prefix(values.rev(), bins, total, settings)];
            let cut = ends.into_iter().flatten().max_by(|a, b| a.gain.total_cmp(&b.gain))?;
            Some(Cut { gain: cut.gain * CATEGORY_DISCOUNT, ..cut })
        }
    }
}

/// The best cut that sends the first few of `values` right.
fn best_prefix(
    values: impl Iterator<Item = usize>,
    bins: &Histogram,
    total: Gradient,
    settings: &Settings,
) -> Option<Cut> {
    let quality = |sum: Gradient| sum.gradient * sum.gradient / (sum.hessian + settings.l2);
    let unsplit = quality(total);
    let (mut right, mut right_total) = (0, Gradient::default());
    let mut best: Option<Cut> = None;
    for value in values {
        right |= 1 << value;
        right_total += bins[value];
        let left_total = total - right_total;
        if left_total.hessian < settings.min_curvature {
            break;
        }
        if bins[value].hessian > 0.0 && right_total.hessian >= settings.min_curvature {
            let gain = quality(right_total) + quality(left_total) - unsplit;
            if gain > best.map_or(0.0, |best| best.gain) {
                best = Some(Cut { gain, right, right_total });
            }
        }
    }
    best
}
