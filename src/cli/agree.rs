//! `corefkit agree`

use super::named::NamedPath;
use super::print::{self, Grid};
use super::scoring::ScoringArgs;
use crate::score::percent;
use crate::{Result, frame};

/// Measure how far annotators agree: Krippendorff's α with the MASI distance
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  corefkit agree ann/ bo/
  corefkit agree ann=round1/a.conllu bo=round1/b.conllu cy=brat/ --match head -o disagreements.csv")]
pub(super) struct Args {
    /// Two annotations or more of the same documents, in any formats; NAME=PATH names one
    #[arg(value_name = "PATH", required = true, num_args = 2..)]
    annotations: Vec<NamedPath>,

    /// A table of the mentions that they differ on: .parquet, .arrow, .csv or .tsv; `-` prints it in place of the summary
    #[arg(long, short, value_name = "T")]
    output: Option<std::path::PathBuf>,

    /// Print one JSON object
    #[arg(long)]
    json: bool,

    #[command(flatten)]
    scoring: ScoringArgs,
}

pub(super) fn run(args: Args) -> Result<()> {
    let takes_stdout = print::takes_stdout(args.output.as_deref(), args.json)?;
    let scorer = args.scoring.scorer(args.annotations.iter().map(|named| &named.path))?;
    let open = |named: &NamedPath| Ok((named.name_or_path(), args.scoring.key(&named.path)?));
    let annotators = args.annotations.iter().map(open).collect::<Result<Vec<_>>>()?;
    let agreement = match &args.output {
        Some(path) => frame::write_disagreements(&scorer, &annotators, path)?,
        None => scorer.agreement(&annotators)?,
    };
    if args.json || takes_stdout {
        return if args.json { print::json(&agreement) } else { Ok(()) };
    }
    let mut grid = Grid::new(["A", "B", "CoNLL F1"]);
    agreement.pairs.iter().for_each(|pair| grid.row([&pair.a, &pair.b, &percent(pair.conll)]));
    let (alpha, differing, mentions) = (agreement.alpha, agreement.disagreements, agreement.mentions);
    print::text(format_args!("{grid}\nα = {alpha:.3}; they differ on {differing} of {mentions} mentions\n"))
}
