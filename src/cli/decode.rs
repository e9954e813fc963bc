//! `corefkit decode`

use std::path::PathBuf;

use super::annotating::AnnotateArgs;
use super::mentioning::MentionArgs;
use super::resolve::Singletons;
use super::writing::WriteArgs;
use crate::Result;
use crate::convert::Otherwise;
use crate::corpus::ReadOptions;
use crate::document::Document;
use crate::frame::UserTable;
use crate::resolve::{Decoder, Decoding, Probabilities};

/// Build coreference chains from your own classifier's scores for mention pairs
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  corefkit features test/ -o pairs.parquet          # add a column `score` to this table, then:
  corefkit decode test/ --scores pairs.parquet -o response.conllu
  corefkit decode test/ --scores pairs.csv --mentions detected --decoder ilp --threshold 0.4 -o response.jsonl

Mentions are numbered as `features` numbers them. Its column `numbering` says which; without that, give --mentions.")]
pub(super) struct Args {
    /// Files or folders, or `-`
    #[arg(value_name = "PATH", required = true)]
    paths: Vec<PathBuf>,

    /// A table with the columns `document, anaphor, antecedent, score`, where a score is a probability
    #[arg(long, value_name = "T")]
    scores: PathBuf,

    #[command(flatten)]
    write: WriteArgs,

    /// How chains are built from the scored pairs
    #[arg(long, value_enum, value_name = "NAME", default_value_t = Decoder::BestFirst)]
    decoder: Decoder,

    /// A pair is judged coreferent when its score is above this
    #[arg(long, value_name = "P", default_value_t = 0.5)]
    threshold: f64,

    /// What to do with singletons, which are entities with one mention
    #[arg(long, value_enum, default_value_t)]
    singletons: Singletons,

    #[command(flatten)]
    mentions: MentionArgs,

    #[command(flatten)]
    read: ReadOptions,

    #[command(flatten)]
    annotate: AnnotateArgs,
}

pub(super) fn run(args: Args) -> Result<()> {
    let corpus = args.read.open_unique(&args.paths)?;
    let (renderer, mut writer) = args.write.open(Otherwise::Input(&corpus), &corpus)?;
    let encoding = args.read.encoding.as_deref();
    let table = UserTable::file(&args.scores, encoding);
    let scores = Probabilities::new(&table.name(), &table.read(Some(&Probabilities::COLUMNS))?)?;
    let decoding = Decoding {
        preparation: args
            .mentions
            .preparation(args.annotate.settings()?, Default::default(), |_| Ok(scores.mentions()))?,
        decoder: args.decoder,
        threshold: args.threshold,
        singletons: args.singletons == Singletons::Keep,
        keep_annotation: renderer.reads_syntax(),
    };
    let decode = |mut document: Document| {
        scores.decode(&mut document, &decoding)?;
        renderer.render(document)
    };
    corpus.for_each(decode, |rendered| writer.write(rendered))?;
    scores.check_matches()?;
    writer.finish().map(drop)
}
