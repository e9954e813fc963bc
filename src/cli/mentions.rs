//! `corefkit mentions`

use super::tables::TableArgs;
use crate::{Result, frame};

/// Write a table with a row for each mention: its span, head, type, agreement and tags
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  corefkit mentions corpus/ -o mentions.parquet
  corefkit mentions story.txt --mentions detected -o mentions.csv")]
pub(super) struct Args {
    /// Add `gold_type`, the entity type in the coreference annotation
    #[arg(long)]
    gold_attributes: bool,

    #[command(flatten)]
    table: TableArgs,
}

pub(super) fn run(args: Args) -> Result<()> {
    let extractor = args.table.extractor()?.features(&[if args.gold_attributes { "gold" } else { "default" }])?;
    args.table.write("mentions", |corpus, target| frame::write_mentions(corpus, &extractor, target))
}
