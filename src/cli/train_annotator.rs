//! `corefkit train-annotator`

use std::path::PathBuf;

use crate::Result;
use crate::annotate::Annotator;
use crate::corpus::ReadOptions;

/// Train a tagger, parser and name finder on a Universal Dependencies treebank
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  corefkit train-annotator es_ancora-ud-train.conllu -o spanish.annotator --credit 'UD AnCora, CC BY 4.0'
  corefkit train-annotator es_ancora-ud-train.conllu --vectors cc.es.300.vec.gz -o spanish.annotator
  corefkit resolve cuento.txt --annotator spanish.annotator -o cuento.conllu")]
pub(super) struct Args {
    /// The treebank: files or folders, or `-`
    #[arg(value_name = "PATH", required = true)]
    paths: Vec<PathBuf>,

    /// The model file to write
    #[arg(long, short, value_name = "FILE")]
    output: PathBuf,

    /// Word vectors as text (word2vec, GloVe, fastText), most frequent first. The model keeps a small copy
    #[arg(long, value_name = "FILE")]
    vectors: Option<PathBuf>,

    /// A source and its licence, to be stated in the file's header (may be repeated)
    #[arg(long, value_name = "TEXT")]
    credit: Vec<String>,

    #[command(flatten)]
    read: ReadOptions,
}

pub(super) fn run(args: Args) -> Result<()> {
    let treebank = args.read.open(&args.paths)?.collect()?;
    let annotator = match &args.vectors {
        Some(vectors) => Annotator::train_with_vectors(&treebank, vectors, &args.credit)?,
        None => Annotator::train(&treebank, &args.credit)?,
    };
    annotator.save(&args.output)
}
