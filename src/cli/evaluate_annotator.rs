//! `corefkit evaluate-annotator`

use std::path::PathBuf;

use super::print::{self, Grid};
use crate::Result;
use crate::annotate::{Annotator, evaluate};
use crate::corpus::ReadOptions;

/// Measure the accuracy of a tagger and parser on a Universal Dependencies treebank
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  corefkit evaluate-annotator gum/conllu/test
  corefkit evaluate-annotator es_ancora-ud-dev.conllu --annotator spanish.annotator --json
  corefkit evaluate-annotator ontogum/conllu/dev --trees ontogum/conll2012/dev")]
pub(super) struct Args {
    /// The treebank: files or folders, or `-`
    #[arg(value_name = "PATH", required = true)]
    paths: Vec<PathBuf>,

    /// A model from `train-annotator`
    #[arg(long, value_name = "FILE", default_value = "english")]
    annotator: PathBuf,

    /// Measure the dependencies derived from this copy of the treebank, which has Penn trees
    #[arg(long, value_name = "PATH", num_args = 1.., conflicts_with = "annotator")]
    trees: Vec<PathBuf>,

    /// Print one JSON object
    #[arg(long)]
    json: bool,

    #[command(flatten)]
    read: ReadOptions,
}

pub(super) fn run(args: Args) -> Result<()> {
    let treebank = args.read.open(&args.paths)?.collect()?;
    let evaluation = if args.trees.is_empty() {
        evaluate::annotator(Annotator::open(&args.annotator)?, &treebank)?
    } else {
        evaluate::trees(args.read.open(&args.trees)?.collect()?, &treebank)?
    };
    if args.json {
        return print::json(&evaluation);
    }
    let mut grid = Grid::new(["measure", "right", "of", "%"]);
    for figure in &evaluation.figures {
        let percent = format!("{:.2}", 100.0 * figure.accuracy);
        grid.row([figure.measure.to_owned(), figure.right.to_string(), figure.total.to_string(), percent]);
    }
    print::text(format_args!("{grid}\n{} words a second on one core\n", evaluation.words_per_second))
}
