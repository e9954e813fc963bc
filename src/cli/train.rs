//! `corefkit train`

use std::path::PathBuf;

use super::annotating::AnnotateArgs;
use super::mentioning::{ExtraArgs, MentionArgs};
use crate::Result;
use crate::corpus::ReadOptions;
use crate::resolve::{Preparation, Resolver, TrainSettings};

/// Train a coreference resolver on an annotated corpus
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  corefkit train --model boosted --train train/ --dev dev/ -o boosted.model
  corefkit train --model boosted --train train/ --also fiction/ news.jsonl --dev dev/ -o wider.model
  corefkit train --model deep-top-pairs --train train/ --dev dev/ --patterns epm.json -o epm.model
  corefkit train --model boosted --train train/ --mentions gold --extra mine.parquet -o mine.model
  corefkit train --model transformer --train train/ --dev dev/ --encoder FacebookAI/xlm-roberta-base -o xlmr.model
  corefkit train --model ng-cardie --train train/ --decoder bell-tree -o pairs.model")]
pub(super) struct Args {
    /// The corpus to learn from
    #[arg(long, value_name = "PATH", num_args = 1.., required = true)]
    train: Vec<PathBuf>,

    /// Further corpora, a file or folder each. They teach only the pronouns that they mark, whatever their schemes
    #[arg(long, value_name = "PATH", num_args = 1..)]
    also: Vec<PathBuf>,

    /// The development set, on which the best epoch is chosen [default: none, and the last epoch is kept]
    #[arg(long, value_name = "PATH", num_args = 1..)]
    dev: Vec<PathBuf>,

    /// The model file to write
    #[arg(long, short, value_name = "MODEL")]
    output: PathBuf,

    #[command(flatten)]
    settings: TrainSettings,

    #[command(flatten)]
    mentions: MentionArgs,

    #[command(flatten)]
    extra: ExtraArgs,

    #[command(flatten)]
    read: ReadOptions,

    #[command(flatten)]
    annotate: AnnotateArgs,
}

pub(super) fn run(args: Args) -> Result<()> {
    // Beside a pipe or a device there is no place for a folder.
    let is_file = !crate::input::is_standard_stream(&args.output) && (args.output.is_file() || !args.output.exists());
    let mut settings = args.settings;
    let own_folder = (is_file && settings.checkpoint.is_none()).then(|| args.output.with_added_extension("checkpoint"));
    settings.checkpoint = settings.checkpoint.or(own_folder.clone());
    let preparation = args.mentions.preparation(
        args.annotate.settings()?,
        args.extra.read(&args.read)?,
        Preparation::usual_mentions,
    )?;
    let train = args.read.open(&args.train)?;
    let dev = (!args.dev.is_empty()).then(|| args.read.open(&args.dev)).transpose()?;
    // An output that cannot be written should fail now, not after the training.
    crate::output::probe(&args.output)?;

    let also = args.also.iter().map(|path| args.read.open(std::slice::from_ref(path))).collect::<Result<Vec<_>>>()?;
    let resolver = Resolver::train_on_several(&settings, &preparation, &train, &also, dev.as_ref())?;
    resolver.save(&args.output)?;
    own_folder.iter().for_each(|folder| crate::resolve::clear_checkpoints(folder));
    if let Some((epoch, score)) = resolver.header().and_then(|header| Some((header.epoch, header.dev_score?))) {
        log::info!("kept epoch {epoch}: dev {} {:.2}", settings.select, 100.0 * score);
    }
    Ok(())
}
