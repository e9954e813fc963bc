//! `corefkit errors`

use std::path::PathBuf;

use super::print::{self, Grid};
use super::scoring::ScoringArgs;
use crate::score::{ErrorSummary, LinkCounts};
use crate::{Result, frame};

/// List a system's missing and wrong links, and count them by mention type
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  corefkit errors key.conll response.conll
  corefkit errors key.conllu response.conllu --preset corefud -o errors.parquet")]
pub(super) struct Args {
    /// The gold annotation: a file, a folder or `-`
    key: PathBuf,

    /// A system's output for the same documents, in any format
    response: PathBuf,

    /// A table with a row for each error: .parquet, .arrow, .csv or .tsv; `-` prints TSV in place of the summary
    #[arg(long, short, value_name = "T")]
    output: Option<PathBuf>,

    /// Print the summary as one JSON object
    #[arg(long)]
    json: bool,

    #[command(flatten)]
    scoring: ScoringArgs,
}

pub(super) fn run(args: Args) -> Result<()> {
    let takes_stdout = print::takes_stdout(args.output.as_deref(), args.json)?;
    let scorer = args.scoring.scorer([&args.key, &args.response])?;
    let (key, response) = (args.scoring.key(&args.key)?, args.scoring.response(&args.response)?);
    let summary = match &args.output {
        Some(path) => frame::write_errors(&scorer, &key, &response, path)?,
        None => scorer.errors(&key, &response)?,
    };
    if args.json {
        print::json(&summary)
    } else if takes_stdout {
        log::info!("scored with {}", summary.settings);
        Ok(())
    } else {
        print::text(format_args!("{}\nscored with {}\n", grid(&summary), summary.settings))
    }
}

fn grid(summary: &ErrorSummary) -> Grid {
    let mut grid = Grid::new(["anaphor", "antecedent", "correct", "wrong", "missing"]);
    let rows = summary.types.iter().map(|row| (row.anaphor, row.antecedent, row.links));
    for (anaphor, antecedent, LinkCounts { correct, wrong, missing }) in rows.chain([("total", "", summary.total)]) {
        grid.row([anaphor.into(), antecedent.into(), correct.to_string(), wrong.to_string(), missing.to_string()]);
    }
    grid
}
