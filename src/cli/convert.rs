//! `corefkit convert`

use std::path::PathBuf;

use super::reading::ReadArgs;
use crate::document::{Document, Format, Layer};
use crate::format::{CorpusWriter, Rendered, sniff};
use crate::{Error, Result, annotate};

/// Write a corpus in another format, and report what that format cannot hold
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  corefkit convert train.conll --to conllu -o train.conllu
  corefkit convert corpus/ --to jsonlines --singletons drop --genre news -o news.jsonl.gz
  corefkit convert corpus.conllu --to conll2012 -o documents/
  corefkit convert wikicoref/mmax --level OntoNotesScheme --syntax-from wikicoref/conll2012 --to json -o wiki.json")]
pub(super) struct Args {
    /// Files or folders, or `-`
    #[arg(value_name = "PATH", required = true)]
    paths: Vec<PathBuf>,

    /// The format to write [default: the one that the output's extension names]
    #[arg(long, value_name = "F")]
    to: Option<Format>,

    /// A file; or a folder, existing or ending in /, for a file per document. MMAX2 is always a folder
    #[arg(long, short, value_name = "OUT", default_value = "-")]
    output: PathBuf,

    /// Fail, and write nothing, if the format cannot hold everything
    #[arg(long)]
    lossless: bool,

    /// In CoNLL-U, leave HEAD, DEPREL and UPOS empty rather than derive them from constituent trees
    #[arg(long)]
    no_derive: bool,

    /// Join the sentences that a mention reaches over, which udapi needs; CoNLL-U input stays as it is
    #[arg(long, conflicts_with = "lossless")]
    join_sentences: bool,

    /// Entities with one mention
    #[arg(long, value_enum, default_value_t)]
    singletons: Singletons,

    #[command(flatten)]
    read: ReadArgs,
}

#[derive(Clone, Copy, Default, PartialEq, clap::ValueEnum)]
enum Singletons {
    #[default]
    Keep,
    Drop,
}

pub(super) fn run(args: Args) -> Result<()> {
    let format = args.to.or_else(|| sniff::named_by(&args.output));
    let format = format.ok_or_else(|| Error::Usage("name the format to write with --to".into()))?;
    let mut writer = CorpusWriter::create(&args.output, format)?;
    let syntax = annotate::Settings::default().only(&[Layer::Tags, Layer::Dependencies]);
    let render = |mut document: Document| {
        if format == Format::Conllu && !args.no_derive && has_only_trees(&document) {
            annotate::complete(&mut document, &syntax)?;
        }
        if args.singletons == Singletons::Drop {
            document.drop_singletons();
        }
        let may_join = args.join_sentences && document.carried_format != Format::Conllu;
        let breaks = if may_join { document.join_crossed_sentences() } else { 0 };
        Ok((Rendered::new(&document, format)?, breaks))
    };
    let mut removed_breaks = 0;
    args.read.open(&args.paths)?.for_each(render, |(rendered, breaks)| {
        removed_breaks += breaks;
        writer.write(rendered)
    })?;
    if removed_breaks > 0 {
        log::info!("sentence breaks removed inside mentions: {removed_breaks}");
    }
    if args.lossless && !writer.losses().is_empty() {
        return Err(Error::Data(format!(
            "--lossless: {format} cannot hold everything in the input:{}",
            writer.losses()
        )));
    }
    writer.finish().map(drop)
}

/// A file that is CoNLL-U already stays as it is.
fn has_only_trees(document: &Document) -> bool {
    document.carried_format != Format::Conllu && document.has(Layer::Trees) && !document.has(Layer::Dependencies)
}
