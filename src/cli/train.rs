//! `corefkit train`

use std::num::NonZeroUsize;
use std::path::PathBuf;

use super::annotating::AnnotateArgs;
use super::mentioning::{ExtraArgs, MentionArgs};
use super::reading::ReadArgs;
use crate::Result;
use crate::resolve::{Decoder, ModelName, Preparation, Resolver, Select, TrainSettings};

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
    /// The kind of resolver
    #[arg(long, value_enum, value_name = "NAME")]
    model: ModelName,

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

    /// Use as extra features the values in this file from `mine`
    #[arg(long, value_name = "FILE")]
    patterns: Option<PathBuf>,

    /// Add every value of `all` features, or of those listed as for `features`; with --patterns, keep only these
    #[arg(long, value_name = "LIST", value_delimiter = ',', allow_hyphen_values = true)]
    features: Vec<String>,

    /// The metric by which the best epoch is chosen
    #[arg(long, value_enum, value_name = "METRIC", default_value_t)]
    select: Select,

    /// How a model that classifies mention pairs builds its chains [default: the model's own]
    #[arg(long, value_enum, value_name = "NAME")]
    decoder: Option<Decoder>,

    /// The number of epochs [default: the model's own]
    #[arg(long, value_name = "N")]
    epochs: Option<NonZeroUsize>,

    /// The same seed, data and settings give the same model
    #[arg(long, value_name = "N", default_value_t = 1)]
    seed: u64,

    /// The word vectors of a deep model or of e2e-coref
    #[arg(long, value_name = "SOURCE")]
    vectors: Option<String>,

    /// Leave a deep model's averaged vectors out: those of a mention, its neighbours, its sentence and its document
    #[arg(long)]
    no_mean_vectors: bool,

    /// The pretrained encoder of `transformer` or `seq2seq`: a folder, or a model on the Hugging Face hub
    #[arg(long, value_name = "SOURCE")]
    encoder: Option<String>,

    /// Train so many networks of e2e-coref, and average them
    #[arg(long, value_name = "N", default_value = "1")]
    ensemble: NonZeroUsize,

    /// Where a long training keeps its work, so that it can resume [default: MODEL.checkpoint, removed at the end]
    #[arg(long, value_name = "DIR")]
    checkpoint: Option<PathBuf>,

    /// A line for the model's header, such as the data's source and licence
    #[arg(long, value_name = "TEXT")]
    note: Option<String>,

    #[command(flatten)]
    mentions: MentionArgs,

    #[command(flatten)]
    extra: ExtraArgs,

    #[command(flatten)]
    read: ReadArgs,

    #[command(flatten)]
    annotate: AnnotateArgs,
}

pub(super) fn run(args: Args) -> Result<()> {
    // Beside a pipe or a device there is no place for a folder.
    let is_file = !crate::input::is_standard_stream(&args.output) && (args.output.is_file() || !args.output.exists());
    let own_folder = (is_file && args.checkpoint.is_none()).then(|| args.output.with_added_extension("checkpoint"));
    let settings = TrainSettings {
        encoder: args.encoder,
        ensemble: args.ensemble,
        checkpoint: args.checkpoint.or(own_folder.clone()),
        seed: args.seed,
        select: args.select,
        epochs: args.epochs.map(NonZeroUsize::get),
        decoder: args.decoder,
        features: args.features,
        patterns: args.patterns,
        vectors: args.vectors,
        mean_vectors: !args.no_mean_vectors,
        note: args.note,
        ..TrainSettings::new(args.model)
    };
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
