//! `corefkit convert`

use std::path::PathBuf;

use super::writing::WriteArgs;
use crate::corpus::ReadOptions;
use crate::{Result, convert};

/// Write a corpus in another format, and report what that format cannot hold
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  corefkit convert train.conll --to conllu -o train.conllu
  corefkit convert corpus/ --to jsonlines --singletons drop --genre news -o news.jsonl.gz
  corefkit convert corpus.conllu --to conll2012 -o documents/
  corefkit convert answers.jsonl --to text --replace pronouns
  corefkit convert wikicoref/mmax --level OntoNotesScheme --syntax-from wikicoref/conll2012 --to json -o wiki.json")]
pub(super) struct Args {
    /// Files or folders, or `-`
    #[arg(value_name = "PATH", required = true)]
    paths: Vec<PathBuf>,

    #[command(flatten)]
    write: WriteArgs,

    /// Fail, and write nothing, if the format cannot hold everything
    #[arg(long)]
    lossless: bool,

    /// In CoNLL-U, leave HEAD, DEPREL and UPOS empty rather than derive them from constituent trees
    #[arg(long)]
    no_derive: bool,

    /// Join the sentences that a mention reaches over, which udapi needs; CoNLL-U input stays as it is
    #[arg(long, conflicts_with = "lossless")]
    join_sentences: bool,

    /// What to do with singletons, which are entities with one mention
    #[arg(long, value_enum, default_value_t)]
    singletons: Singletons,

    #[command(flatten)]
    read: ReadOptions,
}

#[derive(Clone, Copy, Default, PartialEq, clap::ValueEnum)]
enum Singletons {
    #[default]
    Keep,
    Drop,
}

pub(super) fn run(args: Args) -> Result<()> {
    let options = convert::Options {
        format: args.write.to,
        replace: args.write.replace(),
        min_confidence: args.write.min_confidence,
        leave_named: args.write.leave_named,
        dialect: args.write.dialect,
        lossless: args.lossless,
        no_derive: args.no_derive,
        join_sentences: args.join_sentences,
        drop_singletons: args.singletons == Singletons::Drop,
    };
    convert::write(&args.read.open(&args.paths)?, &args.write.output, &options).map(drop)
}
