//! A linear support vector machine on binary features: squared hinge loss, L2 penalty, and a penalised bias.
//!
//! It is trained in the primal by Newton's method with conjugate gradients, which needs far fewer passes than
//! coordinate descent when features overlap as much as mined patterns do.

const MAX_NEWTON_STEPS: usize = 100;
const MAX_CONJUGATE_STEPS: usize = 250;
/// Training ends when the gradient has fallen to this share of its start, times the rarer class's share of the rows.
/// The rule and the figure are LIBLINEAR's.
const TOLERANCE: f64 = 0.01;

/// Sets of features that are on together in many rows. A row that names a few bundles is much shorter than one that
/// names every feature, and the passes over the rows are nearly all of the training.
pub(crate) struct Bundles {
    pub(crate) members: Vec<Vec<u32>>,
    /// Every feature's number is below this.
    pub(crate) features: usize,
}

impl Bundles {
    /// The weight of each bundle, given that of each feature. In both, the bias is last.
    fn sum(&self, weights: &[f64]) -> Vec<f64> {
        let sum = |members: &Vec<u32>| members.iter().map(|&feature| weights[feature as usize]).sum();
        self.members.iter().map(sum).chain([weights[self.features]]).collect()
    }

    /// Adds to `by_feature` the amount of each row, for each feature that it has and for the bias.
    fn add_rows<'r>(&self, by_feature: &mut [f64], rows: impl Iterator<Item = (&'r [u32], f64)>) {
        let mut by_bundle = vec![0.0; self.members.len()];
        for (bundles, amount) in rows {
            bundles.iter().for_each(|&bundle| by_bundle[bundle as usize] += amount);
            by_feature[self.features] += amount;
        }
        for (members, amount) in self.members.iter().zip(by_bundle) {
            members.iter().for_each(|&feature| by_feature[feature as usize] += amount);
        }
    }
}

/// The bundles that are on in a row, which share no feature, and its class.
#[derive(Clone, Copy)]
pub(crate) struct Example<'a> {
    pub(crate) bundles: &'a [u32],
    pub(crate) is_positive: bool,
}

impl Example<'_> {
    fn sign(&self) -> f64 {
        if self.is_positive { 1.0 } else { -1.0 }
    }
}

pub(crate) struct Svm {
    /// By bundle, then the bias.
    weights: Vec<f64>,
}

impl Svm {
    /// Minimises ½‖w‖² + `cost` × Σ max(0, 1 − y w·x)².
    pub(crate) fn train(examples: &[Example], bundles: &Bundles, cost: f64) -> Self {
        let mut weights = vec![0.0; bundles.features + 1];
        let mut slacks = vec![1.0; examples.len()];
        let positives = examples.iter().filter(|example| example.is_positive).count();
        let rarer_share = positives.min(examples.len() - positives).max(1) as f64 / examples.len() as f64;
        let mut good_enough = None;
        for _ in 0..MAX_NEWTON_STEPS {
            let mut downhill: Vec<f64> = weights.iter().map(|weight| -weight).collect();
            let inside_margin = examples.iter().zip(&slacks).filter(|(_, slack)| **slack > 0.0);
            let pull = |(example, slack): (&Example, &f64)| 2.0 * cost * slack * example.sign();
            let rows: Vec<_> = inside_margin.clone().map(|(example, _)| example.bundles).collect();
            bundles.add_rows(&mut downhill, rows.iter().copied().zip(inside_margin.map(pull)));
            let steepness = dot(&downhill, &downhill).sqrt();
            if steepness <= *good_enough.get_or_insert(steepness * TOLERANCE * rarer_share) {
                break;
            }
            let direction = newton_direction(bundles, &rows, cost, downhill);
            let by_bundle = bundles.sum(&direction);
            let gains: Vec<f64> =
                examples.iter().map(|example| example.sign() * score(&by_bundle, example.bundles)).collect();
            let step = best_step(&weights, &direction, &slacks, &gains, cost);
            add_scaled(&mut weights, step, &direction);
            add_scaled(&mut slacks, -step, &gains);
        }
        Self { weights: bundles.sum(&weights) }
    }

    pub(crate) fn is_positive(&self, bundles: &[u32]) -> bool {
        score(&self.weights, bundles) > 0.0
    }
}

/// Roughly solves (I + 2 cost XᵀX) direction = `residual`, where X is `rows`.
fn newton_direction(bundles: &Bundles, rows: &[&[u32]], cost: f64, mut residual: Vec<f64>) -> Vec<f64> {
    // The whole diagonal would spread the many eigenvalues that are exactly 1, so only a little of it is used.
    let mut scale = vec![1.0; residual.len()];
    bundles.add_rows(&mut scale, rows.iter().map(|&row| (row, 0.01 * 2.0 * cost)));
    let scaled = |residual: &[f64]| residual.iter().zip(&scale).map(|(r, scale)| r / scale).collect::<Vec<_>>();

    let mut direction = vec![0.0; residual.len()];
    let mut probe = scaled(&residual);
    let mut size = dot(&residual, &probe);
    let mut progress = 0.0;
    for steps in 1..=MAX_CONJUGATE_STEPS {
        let (mut curvature, by_bundle) = (probe.clone(), bundles.sum(&probe));
        bundles.add_rows(&mut curvature, rows.iter().map(|&row| (row, 2.0 * cost * score(&by_bundle, row))));
        let length = size / dot(&probe, &curvature);
        add_scaled(&mut direction, length, &probe);
        add_scaled(&mut residual, -length, &curvature);
        // Nash's rule: stop when a step lowers the quadratic model far less than the average step did.
        progress += length * size;
        if steps as f64 * length * size <= 0.3 * progress {
            break;
        }
        let mut next = scaled(&residual);
        let next_size = dot(&residual, &next);
        if next_size <= 0.0 {
            break;
        }
        add_scaled(&mut next, next_size / size, &probe);
        (probe, size) = (next, next_size);
    }
    direction
}

/// The minimum along `direction`, where the objective is piecewise quadratic.
fn best_step(weights: &[f64], direction: &[f64], slacks: &[f64], gains: &[f64], cost: f64) -> f64 {
    let (along, squared) = (dot(weights, direction), dot(direction, direction));
    let (mut low, mut high, mut step) = (0.0, f64::INFINITY, 1.0);
    for _ in 0..50 {
        let (mut derivative, mut curvature) = (along + step * squared, squared);
        for (slack, gain) in slacks.iter().zip(gains).filter(|&(slack, gain)| slack - step * gain > 0.0) {
            derivative -= 2.0 * cost * gain * (slack - step * gain);
            curvature += 2.0 * cost * gain * gain;
        }
        let next = step - derivative / curvature;
        if (next - step).abs() <= 1e-6 * step {
            break;
        }
        *(if derivative < 0.0 { &mut low } else { &mut high }) = step;
        step = if low < next && next < high { next } else { (low + high) / 2.0 };
    }
    step
}

fn score(weights: &[f64], bundles: &[u32]) -> f64 {
    // Four sums, so that each addition need not wait for the one before.
    let (fours, rest) = bundles.as_chunks::<4>();
    let weight = |bundle: u32| weights[bundle as usize];
    let sums = fours.iter().fold([0.0; 4], |sums, four| std::array::from_fn(|at| sums[at] + weight(four[at])));
    weights[weights.len() - 1] + sums.iter().sum::<f64>() + rest.iter().map(|&bundle| weight(bundle)).sum::<f64>()
}

fn dot(a: &[f64], b: &[f64]) -> f64 {
    a.iter().zip(b).map(|(a, b)| a * b).sum()
}

fn add_scaled(target: &mut [f64], factor: f64, source: &[f64]) {
    target.iter_mut().zip(source).for_each(|(target, source)| *target += factor * source);
}
