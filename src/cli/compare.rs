//! `corefkit compare`

use std::path::PathBuf;

use super::print::{self, Grid};
use super::scoring::ScoringArgs;
use crate::Result;
use crate::score::{Comparison, Estimate, Resampling, percent};

/// Test whether two systems' scores differ, with confidence intervals and p-values
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  corefkit compare key.conll baseline.conll ours.jsonl
  corefkit compare key.conllu a.conllu b.conllu --preset corefud --seed 7 --json")]
pub(super) struct Args {
    /// The gold annotation: a file, a folder or `-`
    key: PathBuf,

    /// The first response
    a: PathBuf,

    /// The second response
    b: PathBuf,

    /// Print one JSON object
    #[arg(long)]
    json: bool,

    #[command(flatten)]
    resampling: Resampling,

    #[command(flatten)]
    scoring: ScoringArgs,
}

pub(super) fn run(args: Args) -> Result<()> {
    let scorer = args.scoring.scorer([&args.key, &args.a, &args.b])?;
    let key = args.scoring.key(&args.key)?;
    let (a, b) = (args.scoring.response(&args.a)?, args.scoring.response(&args.b)?);
    let comparison = scorer.compare(&key, &a, &b, args.resampling)?;
    if args.json {
        return print::json(&comparison);
    }
    let Resampling { trials, seed, confidence } = comparison.resampling;
    print::text(format_args!(
        "{}\nA is {}, B is {}\n{}% intervals and two-sided p from {trials} samples of {} documents, seed {seed}\nscored with {}\n",
        table(&comparison),
        args.a.display(),
        args.b.display(),
        (confidence * 1e6).round() / 1e4,
        comparison.documents,
        comparison.settings,
    ))
}

fn table(comparison: &Comparison) -> Grid {
    let range = print::interval;
    let mut grid = Grid::new(["F1", "A", "interval", "B", "interval", "B − A", "interval", "p"]);
    for (metric, test) in &comparison.differences {
        let cells = |system: &Estimate| [percent(system.total.f1(*metric)), range(system.intervals[metric])];
        let p_value = if test.p_value < 5e-5 { "<0.0001".into() } else { format!("{:.4}", test.p_value) };
        let outcome = [percent(test.difference), range(test.interval), p_value];
        grid.row(
            [metric.to_string()].into_iter().chain(cells(&comparison.a)).chain(cells(&comparison.b)).chain(outcome),
        );
    }
    grid
}
