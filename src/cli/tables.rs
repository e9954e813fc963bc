//! The options that `mentions` and `features` share.

use std::path::PathBuf;

use indicatif::HumanCount;

use super::annotating::AnnotateArgs;
use super::mentioning::{ExtraArgs, MentionArgs};
use crate::Result;
use crate::corpus::{Corpus, ReadOptions};
use crate::features::Extractor;
use crate::frame::Target;
use crate::mention::Source;
use crate::resolve::{Preparation, Resolver};

#[derive(clap::Args)]
pub(super) struct TableArgs {
    /// Files or folders, or `-`
    #[arg(value_name = "PATH", required = true)]
    paths: Vec<PathBuf>,

    /// The table: .parquet, .arrow, .csv or .tsv; `-` is TSV on standard output
    #[arg(long, short, value_name = "T", default_value = "-")]
    output: PathBuf,

    /// Make T a folder of Parquet files in Hive's layout: T/genre=news/part.parquet
    #[arg(long, value_name = "COLUMN")]
    partition_by: Option<Partition>,

    #[command(flatten)]
    mentions: MentionArgs,

    #[command(flatten)]
    extra: ExtraArgs,

    #[command(flatten)]
    annotate: AnnotateArgs,

    #[command(flatten)]
    read: ReadOptions,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Partition {
    Genre,
}

impl TableArgs {
    pub fn extractor(&self) -> Result<Extractor> {
        let Preparation { mentions, lexicon, annotation, extra } = self.preparation(Source::Gold)?;
        Ok(Extractor::default().mentions(mentions).lexicon(lexicon).annotation(annotation).extra(extra))
    }

    fn preparation(&self, usual: Source) -> Result<Preparation> {
        let usual = |preparation: &Preparation| Ok(preparation.extra.mentions().unwrap_or(usual));
        self.mentions.preparation(self.annotate.settings()?, self.extra.read(&self.read)?, usual)
    }

    /// The model's own pairs and features. Mentions are of the kind that it was trained on, unless others are asked for.
    pub fn extractor_for(&self, model: &Resolver, also: &[String]) -> Result<Extractor> {
        model.extractor(&self.preparation(model.header().map_or(Source::Detected, |header| header.mentions))?, also)
    }

    /// Writes the table, and says how many of `rows` it has.
    pub fn write(&self, rows: &str, write: impl FnOnce(&Corpus, &Target) -> Result<u64>) -> Result<()> {
        let target = match self.partition_by {
            Some(Partition::Genre) => Target::by_genre(&self.output, self.read.shard)?,
            None => Target::file(&self.output)?,
        };
        let count = write(&self.read.open_unique(&self.paths)?, &target)?;
        log::info!("wrote {} {rows} to {}", HumanCount(count), self.output.display());
        Ok(())
    }
}
