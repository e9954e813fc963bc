//! `corefkit study robustness`

use std::path::PathBuf;

use crate::cli::print::{self, Grid};
use crate::cli::scoring::ScoringArgs;
use crate::perturb::Change;
use crate::resolve::Resolver;
use crate::score::Resampling;
use crate::score::percent;
use crate::study::robustness;
use crate::{Result, wording};

/// Score a resolver on a test set with other names, genders, case and spelling
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  corefkit study robustness --test test/
  corefkit study robustness --test test/ --model sieve --change names,case --json

The changes are those of `corefkit perturb`. English is resolved from its words alone.")]
pub(super) struct Args {
    /// The test set, with its gold annotation
    #[arg(long, value_name = "PATH", num_args = 1.., required = true)]
    test: Vec<PathBuf>,

    /// A file from `train`, `sieve`, `transformer` or `built-in`
    #[arg(long, value_name = "MODEL", default_value = "built-in")]
    model: PathBuf,

    /// The changes to try
    #[arg(long, value_name = "WHAT", value_delimiter = ',', default_value = "names,gender,case,typos")]
    change: Vec<Change>,

    /// Print one JSON object
    #[arg(long)]
    json: bool,

    #[command(flatten)]
    resampling: Resampling,

    #[command(flatten)]
    scoring: ScoringArgs,
}

pub(super) fn run(args: Args) -> Result<()> {
    let (scorer, test) = (args.scoring.scorer(&args.test)?, args.scoring.read.open(&args.test)?);
    let result = robustness::run(&Resolver::open(&args.model)?, &test, &args.change, &scorer, args.resampling)?;
    if args.json {
        return print::json(&result);
    }
    let mut grid = Grid::new(["change", "words changed", "CoNLL F1", "drop", "interval", "p"]);
    grid.row(["none", "0", &percent(result.conll)]);
    for row in &result.changes {
        let test =
            [percent(row.conll), percent(row.drop), print::interval(row.interval), wording::p_value(row.p_value)];
        grid.row([row.change.to_string(), row.words.to_string()].into_iter().chain(test));
    }
    print::text(grid)
}
