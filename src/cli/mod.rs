//! The command line: each command parses its arguments, calls the library and prints.

mod agree;
mod annotate;
mod annotating;
mod answers;
mod challenge;
mod choices;
mod compare;
mod convert;
mod decode;
mod diagnose;
mod errors;
mod evaluate_annotator;
mod features;
mod guard;
mod help;
mod lexicon;
mod logger;
mod mentioning;
mod mentions;
mod mine;
mod named;
mod overlap;
mod patterns;
mod perturb;
mod print;
mod reading;
mod report;
mod resolve;
mod schema;
mod score;
mod scoring;
mod shell;
mod show;
mod signals;
mod split;
mod stats;
mod study;
mod tables;
mod tokens;
mod train;
mod train_annotator;
mod validate;
mod writing;

use std::ffi::OsString;
use std::num::NonZeroUsize;

use clap::{CommandFactory, FromArgMatches, Parser, Subcommand};

// The Python package fills these from its keywords, as it does the library's structs of options.
pub use self::{annotating::AnnotateArgs, scoring::ConventionArgs};
use crate::frame::Answers;
use crate::{Error, Result, progress};

const BAD_INPUT: u8 = 1;
const BAD_USAGE: u8 = 2;

/// Read, convert, analyse, resolve and score coreference corpora
#[derive(Parser)]
#[command(
    name = "corefkit",
    version,
    max_term_width = 110,
    after_help = "\
Examples:
  corefkit stats corpus/
  corefkit features corpus/ -o pairs.parquet
  corefkit overlap --train train/ --test test/
  corefkit resolve story.txt -o story.conllu
  corefkit score key.conll response.jsonl

`corefkit COMMAND --help` describes a command, with examples.
A PATH is a file, a folder or `-`; .gz and .zst are read and written.
Exit status: 0 done, 1 bad input, 2 bad usage."
)]
struct Cli {
    #[command(subcommand)]
    command: Command,

    /// Number of threads [default: one for each core]
    #[arg(long, global = true, value_name = "N", display_order = 900)]
    threads: Option<NonZeroUsize>,

    /// Print no progress and no notes, only warnings and errors
    #[arg(long, short, global = true, display_order = 901)]
    quiet: bool,
}

#[derive(Subcommand)]
enum Command {
    Stats(stats::Args),
    Validate(validate::Args),
    Convert(convert::Args),
    Annotate(annotate::Args),
    Mentions(mentions::Args),
    Features(features::Args),
    Overlap(overlap::Args),
    Train(train::Args),
    Resolve(resolve::Args),
    Entities(answers::EntitiesArgs),
    Quotations(answers::QuotationsArgs),
    Challenge(challenge::Args),
    Perturb(perturb::Args),
    Decode(decode::Args),
    Show(show::Args),
    Mine(Box<mine::Args>),
    Patterns(Box<patterns::Args>),
    Score(score::Args),
    Compare(compare::Args),
    Errors(errors::Args),
    Diagnose(Box<diagnose::Args>),
    Agree(agree::Args),
    Tokens(tokens::Args),
    Report(Box<report::Args>),
    Split(split::Args),
    Lexicon(lexicon::Args),
    Study(study::Args),
    Schema(schema::Args),
    Completions(shell::CompletionArgs),
    Man(shell::ManArgs),
    TrainAnnotator(train_annotator::Args),
    EvaluateAnnotator(evaluate_annotator::Args),
}

impl Command {
    fn run(self) -> Result<()> {
        match self {
            Self::Stats(args) => stats::run(args),
            Self::Validate(args) => validate::run(args),
            Self::Convert(args) => convert::run(args),
            Self::Annotate(args) => annotate::run(args),
            Self::Mentions(args) => mentions::run(args),
            Self::Features(args) => features::run(args),
            Self::Overlap(args) => overlap::run(args),
            Self::Train(args) => train::run(args),
            Self::Resolve(args) => resolve::run(args),
            Self::Entities(own) => answers::run(Answers::Entities, own.args),
            Self::Quotations(own) => answers::run(Answers::Quotations, own.args),
            Self::Challenge(args) => challenge::run(args),
            Self::Perturb(args) => perturb::run(args),
            Self::Decode(args) => decode::run(args),
            Self::Show(args) => show::run(args),
            Self::Mine(args) => mine::run(*args),
            Self::Patterns(args) => patterns::run(*args),
            Self::Score(args) => score::run(args),
            Self::Compare(args) => compare::run(args),
            Self::Errors(args) => errors::run(args),
            Self::Diagnose(args) => diagnose::run(*args),
            Self::Agree(args) => agree::run(args),
            Self::Tokens(args) => tokens::run(args),
            Self::Report(args) => report::run(*args),
            Self::Split(args) => split::run(args),
            Self::Lexicon(args) => lexicon::run(args),
            Self::Study(args) => study::run(args),
            Self::Schema(args) => schema::run(args),
            Self::Completions(args) => shell::completions(args),
            Self::Man(args) => shell::man(args),
            Self::TrainAnnotator(args) => train_annotator::run(args),
            Self::EvaluateAnnotator(args) => evaluate_annotator::run(args),
        }
    }
}

/// Runs the `corefkit` command with these arguments, its own name first. Returns the exit status.
///
/// # Safety
/// No other thread may be using the environment, from which polars and rayon take `--threads`.
pub unsafe fn run(arguments: impl IntoIterator<Item = OsString>) -> u8 {
    let mut command = help::with_groups(help::with_summaries(print::with_style(Cli::command())));
    let matches = command.try_get_matches_from_mut(arguments).unwrap_or_else(|error| error.exit());
    let cli = Cli::from_arg_matches(&matches).unwrap_or_else(|error| error.format(&mut command).exit());
    print::choose_style(&matches);
    if let Some(threads) = cli.threads {
        // SAFETY: the caller promises it.
        unsafe {
            std::env::set_var("POLARS_MAX_THREADS", threads.to_string());
            std::env::set_var("RAYON_NUM_THREADS", threads.to_string());
        }
    }
    match guard::check_paths(&command, &matches).and_then(|()| set_up(&cli)).and_then(|()| cli.command.run()) {
        Ok(()) => 0,
        Err(error) if error.is_closed_pipe() => 0,
        Err(error) => {
            logger::line(&error.to_string());
            if matches!(error, Error::Usage(_)) { BAD_USAGE } else { BAD_INPUT }
        }
    }
}

fn set_up(cli: &Cli) -> Result<()> {
    logger::install(cli.quiet);
    if !cli.quiet {
        progress::enable();
    }
    signals::clean_up_when_ended();
    rayon::ThreadPoolBuilder::new()
        .build_global()
        .map_err(|error| Error::Data(format!("cannot start threads: {error}")))
}
