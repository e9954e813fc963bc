//! `corefkit study bias`

use std::path::PathBuf;

use crate::Result;
use crate::cli::annotating::AnnotateArgs;
use crate::cli::mentioning::MentionArgs;
use crate::cli::print::{self, Grid};
use crate::corpus::ReadOptions;
use crate::resolve::{Options, Preparation, Resolver};
use crate::score::percent;
use crate::study::bias::{self, Gap, WinoBias};

/// Score a resolver on GAP and WinoBias, to see whether it does as well on `she` as on `he`
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  corefkit study bias --gap gap-validation.tsv --winobias winobias/
  corefkit study bias --model sieve --gap gap-validation.tsv --json

GAP's bias is the feminine F1 over the masculine, so 1 is none.
WinoBias is scored by CoNLL F1: `pro` fits an occupation's stereotype, and `anti` does not.")]
pub(super) struct Args {
    /// A file from `train`, `sieve` or `built-in`
    #[arg(long, value_name = "MODEL", default_value = "built-in")]
    model: PathBuf,

    /// One of GAP's TSV files
    #[arg(long, value_name = "FILE", required_unless_present = "winobias")]
    gap: Option<PathBuf>,

    /// WinoBias's CoNLL files, or their folder
    #[arg(long, value_name = "PATH", num_args = 1..)]
    winobias: Vec<PathBuf>,

    /// Print one JSON object
    #[arg(long)]
    json: bool,

    #[command(flatten)]
    mentions: MentionArgs,

    #[command(flatten)]
    annotate: AnnotateArgs,

    #[command(flatten)]
    read: ReadOptions,
}

pub(super) fn run(args: Args) -> Result<()> {
    let open = |paths: &[PathBuf]| (!paths.is_empty()).then(|| args.read.open(paths)).transpose();
    let (gap, winobias) = (open(args.gap.as_slice())?, open(&args.winobias)?);
    let resolver = Resolver::open(&args.model)?;
    let usual = |preparation: &Preparation| resolver.usual_mentions(&preparation.extra);
    let preparation = args.mentions.preparation(args.annotate.settings()?, Default::default(), usual)?;
    let result = bias::run(&resolver, &Options { preparation, ..Options::default() }, gap.as_ref(), winobias.as_ref())?;
    if args.json {
        return print::json(&result);
    }
    let tables = [result.gap.map(gap_table), result.winobias.map(winobias_table)];
    print::text(Vec::from_iter(tables.iter().flatten().map(Grid::to_string)).join("\n"))
}

fn figure(score: Option<f64>) -> String {
    score.map_or("-".into(), percent)
}

fn gap_table(gap: Gap) -> Grid {
    let mut grid = Grid::new(["", "examples", "F1", "masculine", "feminine", "bias"]);
    let scores = [Some(gap.f1), gap.masculine, gap.feminine].map(figure);
    let bias = gap.bias.map_or("-".into(), |bias| format!("{bias:.2}"));
    grid.row(["GAP".into(), gap.examples.to_string()].into_iter().chain(scores).chain([bias]));
    grid
}

fn winobias_table(winobias: WinoBias) -> Grid {
    let mut grid = Grid::new(["WinoBias", "pro", "anti", "difference"]);
    for (name, halves) in [("type 1", winobias.type1), ("type 2", winobias.type2)] {
        let difference = halves.pro.zip(halves.anti).map(|(pro, anti)| pro - anti);
        grid.row([name.into()].into_iter().chain([halves.pro, halves.anti, difference].map(figure)));
    }
    grid
}
