//! `corefkit annotate`

use std::path::PathBuf;

use super::annotating::AnnotateArgs;
use super::writing::WriteArgs;
use crate::convert::Otherwise;
use crate::corpus::ReadOptions;
use crate::document::Document;
use crate::{Error, Result, annotate};

/// Add part-of-speech tags, lemmas, dependencies and named entities to a text
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  corefkit annotate story.txt -o story.conllu
  corefkit annotate litbank/ --to json -o litbank.json.zst
  corefkit annotate corpus.conllu --annotate always -o reparsed.conllu
  corefkit annotate cuento.txt --annotator spanish.annotator

Where neither --to nor the extension of -o names a format, it writes conllu.")]
pub(super) struct Args {
    /// Files or folders, or `-`
    #[arg(value_name = "PATH", required = true)]
    paths: Vec<PathBuf>,

    #[command(flatten)]
    write: WriteArgs,

    #[command(flatten)]
    annotate: AnnotateArgs,

    #[command(flatten)]
    read: ReadOptions,
}

pub(super) fn run(args: Args) -> Result<()> {
    let settings = args.annotate.settings()?;
    let corpus = args.read.open(&args.paths)?;
    let (renderer, mut writer) = args.write.open(Otherwise::Annotation, &corpus)?;
    if !renderer.format.holds(crate::format::Holds::Tags) {
        let format = renderer.format;
        return Err(Error::Usage(format!(
            "{format} has no place for what `annotate` adds: say --to conllu or --to json"
        )));
    }
    let render = |mut document: Document| {
        annotate::require(&mut document, &settings)?;
        renderer.render(document)
    };
    corpus.for_each(render, |rendered| writer.write(rendered))?;
    writer.finish().map(drop)
}
