//! `corefkit study miners`

use std::path::PathBuf;

use crate::Result;
use crate::cli::print::{self, Grid};
use crate::mining::{Miner, Options};
use crate::study::miners::Experiment;

/// Measure how much each miner's patterns help a classifier (a linear SVM)
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  corefkit study miners tables/
  corefkit study miners loans.csv --label outcome --miners epm,mpp --bins 5 --json

Each table gets two classes: --target, or else its rarest class with 20 rows, and the rest.
Both are mined on the training folds. Figures are means over the folds.")]
#[command(mut_args(|option| match option.get_id().as_str() {
    "label" => option.default_value("class"),
    "preset" | "miner" | "by" | "distinct" => option.hide(true),
    _ => option,
}))]
pub(super) struct Args {
    /// Parquet, Arrow, CSV or TSV tables, or folders of them
    #[arg(value_name = "TABLE", required = true)]
    paths: Vec<PathBuf>,

    /// The miners to compare
    #[arg(long, value_name = "LIST", value_delimiter = ',', default_value = "ddpmine,mpp,epm,jim,efi")]
    miners: Vec<Miner>,

    /// The folds of one cross-validation
    #[arg(long, value_name = "N", default_value_t = 5, value_parser = clap::value_parser!(u16).range(2..))]
    folds: u16,

    /// How often it is repeated with new folds
    #[arg(long, value_name = "N", default_value_t = 5, value_parser = clap::value_parser!(u16).range(1..))]
    repeats: u16,

    /// Decides the folds
    #[arg(long, value_name = "N", default_value_t = 1)]
    seed: u64,

    /// The encoding of the tables that have no byte order mark, such as latin1 [default: utf-8]
    #[arg(long, value_name = "LABEL")]
    encoding: Option<String>,

    /// Skip rows with too many or too few cells
    #[arg(long)]
    lenient: bool,

    /// Print one JSON object
    #[arg(long)]
    json: bool,

    #[command(flatten)]
    options: Options,
}

pub(super) fn run(args: Args) -> Result<()> {
    let (folds, repeats) = (args.folds.into(), args.repeats.into());
    let experiment = Experiment { miners: args.miners, options: args.options, folds, repeats, seed: args.seed };
    let tables = experiment.run_on_files(&args.paths, args.encoding.as_deref(), args.lenient)?;
    if args.json {
        let (folds, repeats, seed) = (args.folds, args.repeats, args.seed);
        return print::json(&serde_json::json!({"folds": folds, "repeats": repeats, "seed": seed, "tables": tables}));
    }
    let mut grid = Grid::new(["table", "class", "miner", "patterns", "micro-F", "macro-F", "seconds"]);
    for comparison in &tables {
        for means in &comparison.results {
            grid.row([
                comparison.table.clone(),
                comparison.class.clone(),
                means.miner.map_or("none".to_owned(), |miner| miner.to_string()),
                format!("{:.0}", means.patterns),
                format!("{:.1}", 100.0 * means.micro_f1),
                format!("{:.1}", 100.0 * means.macro_f1),
                format!("{:.4}", means.seconds),
            ]);
        }
    }
    print::text(grid)
}
