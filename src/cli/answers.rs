//! `corefkit entities` and `corefkit quotations`

use std::path::PathBuf;

use super::annotating::AnnotateArgs;
use super::mentioning::{LexiconArgs, NamesArgs};
use crate::Result;
use crate::corpus::ReadOptions;
use crate::frame::Answers;
use crate::resolve::{Options, Preparation, Resolver};

/// List the people, places and organisations of a text, with their aliases
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  corefkit entities novel.txt
  corefkit entities novel.txt -o cast.csv
  corefkit resolve novel.txt --names cast.csv --to offsets

The table has a row for each entity with a proper name, the largest first. Correct it, and give it back as --names.")]
pub(super) struct EntitiesArgs {
    #[command(flatten)]
    pub args: Args,
}

/// List a text's direct speech, with who says it
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  corefkit quotations novel.txt
  corefkit quotations novel.txt --names cast.csv -o speech.parquet")]
pub(super) struct QuotationsArgs {
    #[command(flatten)]
    pub args: Args,
}

#[derive(clap::Args)]
pub(super) struct Args {
    /// Files or folders, or `-`
    #[arg(value_name = "PATH", required = true)]
    paths: Vec<PathBuf>,

    /// The table: .parquet, .arrow, .csv or .tsv; `-` is TSV on standard output
    #[arg(long, short, value_name = "T", default_value = "-")]
    output: PathBuf,

    /// What resolves a text that has no chains, as for `resolve`
    #[arg(long, value_name = "MODEL", default_value = "built-in")]
    model: PathBuf,

    /// A folder with the model's pretrained encoder, in place of a download
    #[arg(long, value_name = "SOURCE")]
    encoder: Option<String>,

    #[command(flatten)]
    names: NamesArgs,

    #[command(flatten)]
    lexicon: LexiconArgs,

    #[command(flatten)]
    read: ReadOptions,

    #[command(flatten)]
    annotate: AnnotateArgs,
}

pub(super) fn run(table: Answers, args: Args) -> Result<()> {
    let mut preparation =
        Preparation { annotation: args.annotate.settings()?, lexicon: args.lexicon.load()?, ..Preparation::default() };
    args.names.add_to(&mut preparation, &args.read)?;
    let options = Options { preparation, encoder: args.encoder, ..Options::default() };
    table.write(&args.read.open(&args.paths)?, &Resolver::open(&args.model)?, &options, &args.output)
}
