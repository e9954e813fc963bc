//! Linear weights for an open set of binary features, and two ways to learn them.

use std::fmt;

use serde::{Deserialize, Serialize};

const SLOT_BITS: u32 = 22;
const SLOTS: usize = 1 << SLOT_BITS;

/// The place of a feature's weight. Features may collide.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Slot(u32);

impl Slot {
    #[inline]
    pub fn of(key: u64) -> Self {
        Self((key >> (64 - SLOT_BITS)) as u32)
    }

    /// The place of a variant of the feature. Variants are read together, so they lie close.
    #[inline]
    pub fn variant(self, number: u32) -> Self {
        Self(self.0 + number)
    }

    #[inline]
    fn index(self) -> usize {
        self.0 as usize & (SLOTS - 1)
    }
}

/// Folds a value into a feature's key. Stored models depend on this function.
#[inline]
pub(crate) fn fold(key: u64, value: u32) -> u64 {
    (key.rotate_left(27) ^ u64::from(value)).wrapping_mul(0x9e37_79b9_7f4a_7c15)
}

type Slots = Box<[f32; SLOTS]>;

fn zeros() -> Slots {
    vec![0.0; SLOTS].try_into().expect("the length is that of the type")
}

/// A weight for every slot. Only those that are not zero are stored.
#[derive(Clone, Serialize, Deserialize)]
#[serde(into = "StoredWeights", try_from = "StoredWeights")]
pub(crate) struct HashedWeights(Slots);

impl Default for HashedWeights {
    fn default() -> Self {
        Self(zeros())
    }
}

impl HashedWeights {
    #[inline]
    pub fn get(&self, slot: Slot) -> f32 {
        self.0[slot.index()]
    }
}

impl fmt::Debug for HashedWeights {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("HashedWeights").finish_non_exhaustive()
    }
}

#[derive(Default, Serialize, Deserialize)]
struct StoredWeights {
    /// How many zeros precede each value.
    gaps: Vec<u32>,
    values: Vec<f32>,
}

impl From<HashedWeights> for StoredWeights {
    fn from(weights: HashedWeights) -> Self {
        let mut stored = Self::default();
        let mut next = 0;
        for (slot, &value) in weights.0.iter().enumerate().filter(|(_, value)| **value != 0.0) {
            stored.gaps.push((slot - next) as u32);
            stored.values.push(value);
            next = slot + 1;
        }
        stored
    }
}

impl TryFrom<StoredWeights> for HashedWeights {
    type Error = &'static str;

    fn try_from(stored: StoredWeights) -> Result<Self, Self::Error> {
        if stored.gaps.len() != stored.values.len() || !stored.values.iter().all(|value| value.is_finite()) {
            return Err("the weights are incomplete or not finite");
        }
        let mut table = zeros();
        let mut slots = table.iter_mut();
        for (gap, value) in stored.gaps.into_iter().zip(stored.values) {
            *slots.nth(gap as usize).ok_or("a weight lies outside the table")? = value;
        }
        Ok(Self(table))
    }
}

/// How a gradient changes the weights.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Rule {
    /// Unit steps; the result is the mean of the weights over all steps.
    AveragedPerceptron,
    /// Steps that shrink for each feature as its gradients add up, with an L1 penalty on the features that they touch.
    AdaGrad { rate: f32, l1: f32 },
}

/// Weights in training.
pub(crate) struct OnlineLearner {
    rule: Rule,
    weights: HashedWeights,
    /// By slot: the perceptron's changes, each times its step's number; or AdaGrad's squared gradients.
    history: Slots,
    steps: u32,
}

impl OnlineLearner {
    pub fn new(rule: Rule) -> Self {
        Self { rule, weights: HashedWeights::default(), history: zeros(), steps: 0 }
    }

    /// The weights to predict with during training.
    pub fn current(&self) -> &HashedWeights {
        &self.weights
    }

    /// Moves a weight against the loss's gradient.
    #[inline]
    pub fn descend(&mut self, slot: Slot, gradient: f32) {
        let (weight, history) = (&mut self.weights.0[slot.index()], &mut self.history[slot.index()]);
        match self.rule {
            Rule::AveragedPerceptron => {
                *weight -= gradient;
                *history -= gradient * self.steps as f32;
            }
            Rule::AdaGrad { rate, l1 } => {
                *history += gradient * gradient;
                // The 1 keeps a feature's first step in proportion to its gradient.
                let step = rate / (1.0 + history.sqrt());
                let moved = *weight - step * gradient;
                *weight = (moved.abs() - step * l1).max(0.0).copysign(moved);
            }
        }
    }

    /// Ends an example, whether or not it changed anything.
    pub fn end_step(&mut self) {
        self.steps = self.steps.saturating_add(1);
    }

    /// The weights to keep.
    pub fn result(&self) -> HashedWeights {
        let mut result = self.weights.clone();
        if matches!(self.rule, Rule::AveragedPerceptron) {
            let steps = self.steps.max(1) as f32;
            result.0.iter_mut().zip(self.history.iter()).for_each(|(weight, history)| *weight -= history / steps);
        }
        result
    }
}
