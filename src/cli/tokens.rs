//! `corefkit tokens`

use std::path::PathBuf;

use super::annotating::AnnotateArgs;
use crate::corpus::ReadOptions;
use crate::{Result, frame};

/// Write a table of a corpus's words, with their tags, heads and speakers
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  corefkit tokens story.txt
  corefkit tokens corpus/ -o tokens.parquet

Sentences and words count from 0 in each document, as in `corefkit mentions`.")]
pub(super) struct Args {
    /// Files or folders, or `-`
    #[arg(value_name = "PATH", required = true)]
    paths: Vec<PathBuf>,

    /// The table: .parquet, .arrow, .csv or .tsv; `-` is TSV on standard output
    #[arg(long, short, value_name = "T", default_value = "-")]
    output: PathBuf,

    #[command(flatten)]
    read: ReadOptions,

    #[command(flatten)]
    annotate: AnnotateArgs,
}

pub(super) fn run(args: Args) -> Result<()> {
    frame::write_tokens(&args.read.open(&args.paths)?, &args.annotate.settings()?, &args.output)
}
