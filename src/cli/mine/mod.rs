//! `corefkit mine`

mod pairs;
mod summary;

use std::path::{Path, PathBuf};

pub(super) use pairs::PairArgs;

use super::print;
use crate::frame::{self, Rows};
use crate::input::is_standard_stream;
use crate::mining::Options;
use crate::{Result, input, output};

/// Find combinations of feature values that predict a class, such as coreference
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  corefkit mine cars.csv --label class
  corefkit mine loans.parquet --label outcome --target default --bins 5 -o patterns.csv
  corefkit mine pairs.parquet --preset coref -o patterns.json
  corefkit mine train/ --preset coref --mentions detected --max-length 3 -o patterns.json
  corefkit mine train/ --preset thesis --columns default,same_speaker -o patterns.json

--preset coref stands for --label coreferent --target true --by ana_type --min-count 20
--distinct document,anaphor --min-probability 0.6 --max-length 5, on the features of section 8.2 of
Moosavi's thesis. --preset thesis takes them as her own code defines them, with --distinct document,entity.
Options that you give override the preset. The mention, annotation and reading options are for a corpus.
`corefkit patterns` says in short what was found.")]
pub(super) struct Args {
    /// A Parquet, Arrow, CSV or TSV table, its parts, or `-`; with --preset also a corpus
    #[arg(value_name = "T", required = true)]
    paths: Vec<PathBuf>,

    /// Write all patterns: as JSON, or as a table if the name ends in .csv, .tsv, .parquet or .arrow
    #[arg(long, short, value_name = "FILE")]
    output: Option<PathBuf>,

    /// How many patterns of each group to list
    #[arg(long, value_name = "N", default_value_t = 20)]
    top: usize,

    /// Print all patterns as one JSON object, in place of the list
    #[arg(long)]
    json: bool,

    #[command(flatten)]
    options: Options,

    #[command(flatten)]
    pairs: PairArgs,
}

pub(super) fn run(args: Args) -> Result<()> {
    let stdout = Path::new("-");
    let file = args.output.as_deref().filter(|path| !is_standard_stream(path));
    if let Some(file) = file {
        if frame::TableFormat::of(file).is_some() {
            args.paths.iter().try_for_each(|folder| input::refuse_inside(folder, file))?;
        }
        // A folder that is missing should not show only after a long search.
        output::probe(file)?;
    }
    let patterns = frame::mine(Rows::Paths(&args.paths), &args.options, &args.pairs.options()?)?;
    if let Some(file) = file {
        patterns.export(file)?;
    }
    if args.json || args.output.as_deref() == Some(stdout) {
        patterns.save(stdout)
    } else {
        print::text(summary::top_lists(&patterns, args.top))
    }
}
