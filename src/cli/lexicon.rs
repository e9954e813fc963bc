//! `corefkit lexicon`

use std::collections::BTreeMap;
use std::path::PathBuf;

use super::annotating::AnnotateArgs;
use crate::corpus::ReadOptions;
use crate::lexicon::PronounCounts;
use crate::mention::pronoun_counts;
use crate::{Result, annotate, output};

/// Learn the gender and number of nouns from a corpus, as a file for `--lexicon`
#[derive(clap::Args)]
#[command(after_help = "\
A line is a head, a tab, and the numbers of its chains with he, she, it and they.

Examples:
  corefkit lexicon train/ -o heads.tsv
  corefkit features test/ --lexicon heads.tsv -o pairs.parquet")]
pub(super) struct Args {
    /// Training files or folders, or `-`
    #[arg(value_name = "PATH", required = true)]
    paths: Vec<PathBuf>,

    /// Where to write the counts
    #[arg(long, short, value_name = "FILE", default_value = "-")]
    output: PathBuf,

    /// Leave out the head words whose counts add up to less than this
    #[arg(long, value_name = "N", default_value_t = 2)]
    min_count: u64,

    #[command(flatten)]
    annotate: AnnotateArgs,

    #[command(flatten)]
    read: ReadOptions,
}

pub(super) fn run(args: Args) -> Result<()> {
    let settings = args.annotate.settings()?;
    let mut heads: BTreeMap<String, PronounCounts> = BTreeMap::new();
    args.read.open(&args.paths)?.for_each(
        |mut document| {
            annotate::complete(&mut document, &settings)?;
            Ok(pronoun_counts(&document))
        },
        |counts| {
            counts.into_iter().for_each(|(head, counts)| *heads.entry(head).or_default() += counts);
            Ok(())
        },
    )?;
    heads.retain(|_, counts| counts.total() >= args.min_count);
    log::info!("{} heads are linked to pronouns", heads.len());
    let lines: String = heads.iter().map(|(head, counts)| format!("{head}\t{counts}\n")).collect();
    output::write_file(&args.output, lines.as_bytes())
}
