//! The G² test and the binomial test.

use std::f64::consts::{LN_10, PI};

use statrs::function::erf::erfc;
use statrs::function::factorial::ln_binomial;

/// The significance level of both tests.
pub(super) const ALPHA: f64 = 0.01;

/// The square of the normal deviate that has [`ALPHA`] of the mass above it.
const ONE_SIDED_DEVIATE_SQUARED: f64 = 5.411_894_431_054_342;

/// Some rows, and how many of them are in a class.
#[derive(Clone, Copy, Debug)]
pub(super) struct Ratio {
    pub(super) support: u32,
    pub(super) cover: u32,
}

impl Ratio {
    pub(super) fn probability(self) -> f64 {
        f64::from(self.support) / f64::from(self.cover)
    }

    pub(super) fn exceeds(self, other: Self) -> bool {
        u64::from(self.support) * u64::from(other.cover) > u64::from(other.support) * u64::from(self.cover)
    }

    /// G² of the 2×2 table of these rows against the class, where `all` is the class in the whole table.
    pub(super) fn g2(self, all: Self) -> f64 {
        let [support, cover, size, total] = [self.support, self.cover, all.support, all.cover].map(f64::from);
        let cell = |observed: f64, row: f64, column: f64| {
            if observed > 0.0 { observed * (observed * total / (row * column)).ln() } else { 0.0 }
        };
        let inside = cell(support, cover, size) + cell(cover - support, cover, total - size);
        let outside = cell(size - support, total - cover, size)
            + cell(total - cover - size + support, total - cover, total - size);
        (2.0 * (inside + outside)).max(0.0)
    }

    /// Whether P(X ≥ support) < [`ALPHA`], for X binomial over the cover with the probability `rival`.
    ///
    /// The tail lies between the normal tails at the deviances of `support` and `support − 1` (Zubkov and Serov's
    /// bounds), which settles nearly every case without summing it.
    pub(super) fn beats(self, rival: f64) -> bool {
        if self.probability() <= rival {
            return false;
        }
        if rival <= 0.0 {
            return true;
        }
        let cover = f64::from(self.cover);
        let deviance = |support: u32| 2.0 * cover * divergence(f64::from(support) / cover, rival);
        if deviance(self.support) < ONE_SIDED_DEVIATE_SQUARED * 0.999 {
            return false;
        }
        let one_less = self.support - 1;
        if f64::from(one_less) > cover * rival && deviance(one_less) > ONE_SIDED_DEVIATE_SQUARED * 1.001 {
            return true;
        }
        self.binomial_tail(rival) < ALPHA
    }

    /// P(X ≥ support), for a support above the mean, where the terms only fall.
    fn binomial_tail(self, p: f64) -> f64 {
        let Self { support, cover } = self;
        let log_term = ln_binomial(cover.into(), support.into())
            + f64::from(support) * p.ln()
            + f64::from(cover - support) * (-p).ln_1p();
        let mut term = log_term.exp();
        let mut sum = term;
        for successes in support..cover {
            term *= f64::from(cover - successes) / f64::from(successes + 1) * p / (1.0 - p);
            sum += term;
            if term <= sum * f64::EPSILON {
                break;
            }
        }
        sum
    }
}

/// The Kullback-Leibler divergence of a coin with probability `q` from one with `p`.
fn divergence(q: f64, p: f64) -> f64 {
    let term = |q: f64, p: f64| if q > 0.0 { q * (q / p).ln() } else { 0.0 };
    term(q, p) + term(1.0 - q, 1.0 - p)
}

/// A probability that every ratio with at least `support` successes and more than `probability` beats.
///
/// By Chernoff's bound the tail is at most exp(−support × divergence(q, rival) / q), which falls as q rises.
pub(super) fn always_beaten(support: u32, probability: f64) -> f64 {
    let (mut beaten, mut doubtful) = (0.0, probability);
    for _ in 0..30 {
        let rival = (beaten + doubtful) / 2.0;
        if f64::from(support) * divergence(probability, rival) > -ALPHA.ln() * probability {
            beaten = rival;
        } else {
            doubtful = rival;
        }
    }
    beaten
}

/// The p-value of G² with one degree of freedom.
pub(super) fn p_value(g2: f64) -> f64 {
    erfc((g2 / 2.0).sqrt())
}

/// The decimal logarithm of the p-value of G², also where the p-value itself is too small for a float.
pub(crate) fn log10_p_value(g2: f64) -> f64 {
    if g2 < 1000.0 { p_value(g2).log10() } else { (-g2 / 2.0 - (PI * g2 / 2.0).ln() / 2.0 - 1.0 / g2) / LN_10 }
}
