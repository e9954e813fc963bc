//! What the rankers and pair classifiers are trained for, as gradients on one anaphor's scores.
//!
//! An anaphor's *choices* are to have no antecedent (choice 0) or to take one of its candidates.

use crate::features::Prepared;
use crate::resolve::decode::sigmoid;

/// The choice of no antecedent.
pub(crate) const NO_ANTECEDENT: usize = 0;

/// By choice, whether it is right. Having no antecedent is right when no candidate is.
pub(crate) fn right_choices(prepared: &Prepared, anaphor: usize) -> Vec<bool> {
    let candidates = prepared.candidates(anaphor).iter().map(|&other| prepared.coreferent(anaphor, other as usize));
    let mut right: Vec<bool> = std::iter::once(false).chain(candidates).collect();
    right[NO_ANTECEDENT] = !right.contains(&true);
    right
}

/// The price of each kind of mistake.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Costs {
    /// No antecedent for a mention that has one.
    pub false_new: f32,
    /// An antecedent for a mention that has none.
    pub false_anaphor: f32,
    /// An antecedent from another entity.
    pub wrong_link: f32,
}

impl Costs {
    fn of(self, choice: usize, right: &[bool]) -> f32 {
        match choice {
            _ if right[choice] => 0.0,
            NO_ANTECEDENT => self.false_new,
            _ if right[NO_ANTECEDENT] => self.false_anaphor,
            _ => self.wrong_link,
        }
    }
}

/// A loss on one anaphor's scores.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Objective {
    /// The logistic loss of every choice.
    AllPairs,
    /// The logistic loss of the best right choice and the best wrong one.
    TopPairs,
    /// The likelihood of all right choices together, with the costs added to the wrong ones' scores.
    SoftmaxMargin(Costs),
    /// The best right choice has to beat each wrong one by its cost.
    LatentMargin(Costs),
    /// The best right choice has to beat each wrong one by 1, and a shortfall is multiplied by the cost.
    SlackRescaled(Costs),
}

/// The choices that a loss touches, each with the loss's derivative by its score.
pub(crate) type Gradient = Vec<(usize, f32)>;

impl Objective {
    /// The likelihood of all right choices together.
    pub const LIKELIHOOD: Self = Self::SoftmaxMargin(Costs { false_new: 0.0, false_anaphor: 0.0, wrong_link: 0.0 });

    pub fn gradient(self, scores: &[f32], right: &[bool]) -> Gradient {
        let logistic = |choice: usize| (choice, sigmoid(scores[choice]) - f32::from(right[choice]));
        match self {
            Self::AllPairs => (0..scores.len()).map(logistic).collect(),
            Self::TopPairs => {
                let top = |side| highest(scores.len(), |choice| (right[choice] == side).then_some(scores[choice]));
                [top(true), top(false)].into_iter().flatten().map(logistic).collect()
            }
            Self::SoftmaxMargin(costs) => softmax_margin(scores, right, costs),
            Self::LatentMargin(costs) => {
                against_best_right(scores, right, |choice, lead| (costs.of(choice, right) - lead, 1.0))
            }
            Self::SlackRescaled(costs) => slack_rescaled(scores, right, |choice| costs.of(choice, right)),
        }
    }
}

/// [`Objective::SlackRescaled`] with any cost of a wrong choice, which is asked for only when it matters.
pub(crate) fn slack_rescaled(scores: &[f32], right: &[bool], mut cost: impl FnMut(usize) -> f32) -> Gradient {
    against_best_right(scores, right, |choice, lead| {
        let cost = if lead < 1.0 { cost(choice) } else { 0.0 };
        (cost * (1.0 - lead), cost)
    })
}

/// Sets the worst offender against the best right choice. Given a wrong choice and how far the right
/// one leads it, `violation` returns the loss and its derivative.
fn against_best_right(scores: &[f32], right: &[bool], mut violation: impl FnMut(usize, f32) -> (f32, f32)) -> Gradient {
    let Some(latent) = highest(scores.len(), |choice| right[choice].then_some(scores[choice])) else {
        return Vec::new();
    };
    let mut violation = |choice: usize| violation(choice, scores[latent] - scores[choice]);
    let offender =
        highest(scores.len(), |choice| (!right[choice]).then(|| violation(choice).0).filter(|&loss| loss > 0.0));
    offender.map_or_else(Vec::new, |offender| {
        let (_, derivative) = violation(offender);
        vec![(latent, -derivative), (offender, derivative)]
    })
}

fn softmax_margin(scores: &[f32], right: &[bool], costs: Costs) -> Gradient {
    let choices = || scores.iter().enumerate();
    let all = softmax(choices().map(|(choice, score)| score + costs.of(choice, right)).collect());
    let only_right = softmax(choices().map(|(choice, &score)| if right[choice] { score } else { f32::MIN }).collect());
    all.into_iter().zip(only_right).map(|(all, only_right)| all - only_right).enumerate().collect()
}

pub(crate) fn softmax(mut scores: Vec<f32>) -> Vec<f32> {
    crate::learn::dense::softmax(&mut scores, f32::NEG_INFINITY);
    scores
}

/// The first of the positions below `len` with the highest value.
pub(crate) fn highest(len: usize, mut value: impl FnMut(usize) -> Option<f32>) -> Option<usize> {
    let valued = (0..len).filter_map(|position| Some((position, value(position)?)));
    valued.reduce(|best, next| if next.1 > best.1 { next } else { best }).map(|(position, _)| position)
}

/// Smaller gradients are passed back only now and then.
pub(crate) const GRADIENT_FLOOR: f32 = 0.05;

/// Drops small entries at random and enlarges the survivors to `floor`. The expected gradient
/// stays the same, and most pairs need no backward pass.
pub(crate) fn thin(gradient: &mut Gradient, floor: f32, rng: &mut impl rand::RngExt) {
    gradient.retain_mut(|(_, derivative)| {
        let size = derivative.abs();
        *derivative = size.max(floor).copysign(*derivative);
        size >= floor || rng.random::<f32>() * floor < size
    });
}
