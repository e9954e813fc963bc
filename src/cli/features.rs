//! `corefkit features`

use std::num::NonZeroUsize;

use super::tables::TableArgs;
use crate::{Result, frame};

/// Write a table with a row for each pair of a mention and an earlier one
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  corefkit features corpus/ -o pairs.parquet
  corefkit features corpus/ --mentions detected --window 50 -o pairs.arrow
  corefkit features corpus/ --features strings,ana_type,head_text -o pairs.csv
  corefkit features corpus/ --shard 3/8 --partition-by genre -o pairs/

`corefkit schema reference` describes every feature and group.")]
pub(super) struct Args {
    /// Pair each mention with only the N nearest earlier ones
    #[arg(long, value_name = "N")]
    window: Option<NonZeroUsize>,

    /// Features, columns or groups, with commas; `all` adds word forms, and `-NAME` leaves one out
    #[arg(long, value_name = "LIST", value_delimiter = ',', allow_hyphen_values = true, default_value = "default")]
    features: Vec<String>,

    #[command(flatten)]
    table: TableArgs,
}

pub(super) fn run(args: Args) -> Result<()> {
    let extractor = args.table.extractor()?.window(args.window).features(&args.features)?;
    args.table.write("pairs", |corpus, target| frame::write_pairs(corpus, &extractor, target))
}
