//! `corefkit challenge`

use std::path::PathBuf;

use super::print::{self, Grid};
use crate::challenge::Challenge;
use crate::convert;
use crate::corpus::{Corpus, ReadOptions};
use crate::document::Format;
use crate::resolve::{Options, Resolver};
use crate::{Result, input};

/// Test a resolver on short texts whose reading nobody doubts
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  corefkit challenge
  corefkit challenge --model sieve --json
  corefkit challenge -o key.jsonl
  corefkit challenge --response theirs.jsonl

For another system, write the texts with -o, resolve them, and give its output as --response with the same --seed.")]
pub(super) struct Args {
    /// Write the texts with their chains, and test nothing; .jsonl is `offsets`
    #[arg(long, short, value_name = "KEY", conflicts_with_all = ["model", "response", "json"])]
    output: Option<PathBuf>,

    /// The resolver to test, as for `resolve` [default: built-in]
    #[arg(long, value_name = "MODEL", conflicts_with = "response")]
    model: Option<PathBuf>,

    /// Another system's chains for the texts, in any format
    #[arg(long, value_name = "R")]
    response: Option<PathBuf>,

    /// Chooses the names and words that fill the templates
    #[arg(long, value_name = "N", default_value_t = 1)]
    seed: u64,

    /// Print one JSON object
    #[arg(long)]
    json: bool,

    #[command(flatten)]
    read: ReadOptions,
}

pub(super) fn run(args: Args) -> Result<()> {
    let challenge = Challenge::new(args.seed);
    if let Some(path) = args.output {
        let is_offsets =
            input::is_standard_stream(&path) || input::extension(input::uncompressed_name(&path)) == "jsonl";
        let options = convert::Options { format: is_offsets.then_some(Format::Offsets), ..convert::Options::default() };
        return convert::write(&Corpus::from_documents(challenge.key(), &ReadOptions::default())?, path, &options)
            .map(drop);
    }
    let results = match args.response {
        Some(path) => challenge
            .judge(&Corpus::open(&[path], &ReadOptions { predicted: true, ..args.read.clone() })?.collect()?)?,
        None => challenge.run(&Resolver::open(args.model.unwrap_or("built-in".into()))?, &Options::default())?,
    };
    if args.json {
        return print::json(&results);
    }
    let mut grid = Grid::new(["kind", "items", "passed", "%"]);
    for (kind, rate) in results.kinds.iter().map(|(kind, rate)| (kind.as_str(), *rate)).chain(results.totals()) {
        grid.row([
            kind.into(),
            rate.items.to_string(),
            rate.passed.to_string(),
            format!("{:.1}", 100.0 * rate.share()),
        ]);
    }
    print::text(grid)
}
