//! The miners. Each says which of the engine's frequent patterns it keeps.

mod ddpmine;
mod efi;
mod epm;
mod jim;
mod mpp;
mod shorter;

use super::engine::{Counted, Index, Item};
use super::problem::{Kept, Outcome, Problem};
use super::settings::Miner;
use super::stats::Ratio;
use crate::Result;

pub(super) fn run(problem: &Problem) -> Result<Outcome> {
    if problem.classes.is_empty() {
        return Ok(Outcome::default());
    }
    match problem.settings.miner {
        Miner::Epm => epm::mine(&Context::new(problem)?),
        Miner::Mpp => mpp::mine(&Context::new(problem)?),
        Miner::Ddpmine => ddpmine::mine(problem),
        Miner::Jim => jim::mine(&Context::new(problem)?),
        Miner::Efi => efi::mine(&Context::new(problem)?),
    }
}

/// A problem, ready to be searched.
struct Context<'a> {
    problem: &'a Problem<'a>,
    index: Index,
    base_rates: Vec<Ratio>,
}

impl<'a> Context<'a> {
    fn new(problem: &'a Problem<'a>) -> Result<Self> {
        Ok(Self { problem, index: Index::new(problem)?, base_rates: problem.base_rates() })
    }

    /// Of `classes`, the one with the largest share of its rows in the pattern; the first on a tie.
    fn most_covered(&self, pattern: Counted, classes: impl Iterator<Item = usize>) -> Option<usize> {
        let share = |class: usize| Ratio { support: pattern.supports[class], cover: self.base_rates[class].support };
        classes.reduce(|best, next| if share(next).exceeds(share(best)) { next } else { best })
    }

    /// The most covered class, if it is over-represented in the pattern.
    fn class_of(&self, pattern: Counted) -> Option<usize> {
        let class = self.most_covered(pattern, 0..self.base_rates.len())?;
        pattern.ratio(class).exceeds(self.base_rates[class]).then_some(class)
    }

    /// The floor of a miner that keeps only what [`Self::class_of`] and `--min-probability` allow.
    fn least_probability(&self) -> f64 {
        let rarest = self.base_rates.iter().map(|rate| rate.probability()).fold(1.0, f64::min);
        rarest.max(self.problem.min_probability())
    }

    fn is_probable(&self, ratio: Ratio) -> bool {
        ratio.probability() > self.problem.min_probability()
    }

    fn keep(&self, items: &[Item], class: usize, ratio: Ratio) -> Kept {
        Kept { cells: items.iter().map(|&item| self.index.cell(item)).collect(), class, ratio }
    }
}
