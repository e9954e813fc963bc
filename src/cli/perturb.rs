//! `corefkit perturb`

use std::path::PathBuf;

use super::annotating::AnnotateArgs;
use super::writing::writable;
use crate::Result;
use crate::convert::{Otherwise, Renderer, Writer};
use crate::corpus::ReadOptions;
use crate::document::Format;
use crate::output::{self, Contents};
use crate::perturb::{Change, Perturbation};

/// Change a corpus's words and keep its chains: other names, gender, case or typing errors
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  corefkit perturb test.conllu --change names -o renamed.conllu
  corefkit perturb test.conll --change typos --seed 3 -o typos.conll

Run a system on both copies, and score each response against its own key. `study robustness` does that for a model.")]
pub(super) struct Args {
    /// Files or folders, or `-`
    #[arg(value_name = "PATH", required = true)]
    paths: Vec<PathBuf>,

    /// What is changed
    #[arg(long, value_name = "WHAT")]
    change: Change,

    /// The same seed gives the same words
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,

    /// A file; or a folder, existing or ending in /, for a file per document
    #[arg(long, short, value_name = "OUT", default_value = "-")]
    output: PathBuf,

    /// The format to write [default: the one that the output's extension names, else the input's]
    #[arg(long, value_name = "F", value_parser = writable())]
    to: Option<Format>,

    #[command(flatten)]
    read: ReadOptions,

    #[command(flatten)]
    annotate: AnnotateArgs,
}

pub(super) fn run(args: Args) -> Result<()> {
    let perturbation = Perturbation { change: args.change, seed: args.seed, annotation: args.annotate.settings()? };
    let corpus = args.read.open(&args.paths)?;
    // The writer would let a corpus replace its own file, as it keeps every layer.
    output::spare_inputs(&args.output, Contents::Other)?;
    let renderer = Renderer::choose(args.to, None, &args.output, Otherwise::Input(&corpus))?;
    let mut writer = Writer::create(&corpus, &args.output, renderer.format)?;
    corpus.for_each(|document| renderer.render(perturbation.apply(document)?), |rendered| writer.write(rendered))?;
    writer.finish().map(drop)
}
