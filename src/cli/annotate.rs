//! `corefkit annotate`

use std::path::PathBuf;

use super::annotating::AnnotateArgs;
use super::reading::ReadArgs;
use crate::document::{Document, Format};
use crate::format::{CorpusWriter, Rendered, sniff};
use crate::{Result, annotate};

/// Add tags, lemmas, dependencies and names to plain text, or to a corpus that lacks them
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  corefkit annotate story.txt -o story.conllu
  corefkit annotate litbank/ --to json -o litbank.json.zst
  corefkit annotate corpus.conllu --annotate always -o reparsed.conllu
  corefkit annotate cuento.txt --annotator spanish.annotator")]
pub(super) struct Args {
    /// Files or folders, or `-`
    #[arg(value_name = "PATH", required = true)]
    paths: Vec<PathBuf>,

    /// The format to write [default: the one that the output's extension names, else conllu]
    #[arg(long, value_name = "F")]
    to: Option<Format>,

    /// A file; or a folder, existing or ending in /, for a file per document
    #[arg(long, short, value_name = "OUT", default_value = "-")]
    output: PathBuf,

    #[command(flatten)]
    annotate: AnnotateArgs,

    #[command(flatten)]
    read: ReadArgs,
}

pub(super) fn run(args: Args) -> Result<()> {
    let settings = args.annotate.settings()?;
    let format = args.to.or_else(|| sniff::named_by(&args.output)).unwrap_or(Format::Conllu);
    let corpus = args.read.open(&args.paths)?;
    let mut writer = CorpusWriter::create(&args.output, format)?;
    let render = |mut document: Document| {
        annotate::complete(&mut document, &settings)?;
        Rendered::new(&document, format)
    };
    corpus.for_each(render, |rendered| writer.write(rendered))?;
    writer.finish().map(drop)
}
