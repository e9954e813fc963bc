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

use clap::{ArgMatches, Args, Command, CommandFactory, FromArgMatches, Parser};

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
    subcommand_required = true,
    arg_required_else_help = true,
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
    /// Number of threads [default: one for each core]
    #[arg(long, global = true, value_name = "N", display_order = 900)]
    threads: Option<NonZeroUsize>,

    /// Print no progress and no notes, only warnings and errors
    #[arg(long, short, global = true, display_order = 901)]
    quiet: bool,
}

/// A command's name, what declares its arguments, and what runs it.
type Entry = (&'static str, fn(Command) -> Command, fn(&ArgMatches) -> Result<()>);

macro_rules! commands {
    ($($name:literal: $args:ty => $run:expr,)*) => {
        const COMMANDS: &[Entry] =
            &[$(($name, <$args>::augment_args, |matches| $run(<$args>::from_arg_matches(matches).unwrap_or_else(|it| it.exit()))),)*];
    };
}

commands! {
    "stats": stats::Args => stats::run,
    "validate": validate::Args => validate::run,
    "convert": convert::Args => convert::run,
    "annotate": annotate::Args => annotate::run,
    "mentions": mentions::Args => mentions::run,
    "features": features::Args => features::run,
    "overlap": overlap::Args => overlap::run,
    "train": train::Args => train::run,
    "resolve": resolve::Args => resolve::run,
    "entities": answers::EntitiesArgs => |own: answers::EntitiesArgs| answers::run(Answers::Entities, own.args),
    "quotations": answers::QuotationsArgs => |own: answers::QuotationsArgs| answers::run(Answers::Quotations, own.args),
    "challenge": challenge::Args => challenge::run,
    "perturb": perturb::Args => perturb::run,
    "decode": decode::Args => decode::run,
    "show": show::Args => show::run,
    "mine": mine::Args => mine::run,
    "patterns": patterns::Args => patterns::run,
    "score": score::Args => score::run,
    "compare": compare::Args => compare::run,
    "errors": errors::Args => errors::run,
    "diagnose": diagnose::Args => diagnose::run,
    "agree": agree::Args => agree::run,
    "tokens": tokens::Args => tokens::run,
    "report": report::Args => report::run,
    "split": split::Args => split::run,
    "lexicon": lexicon::Args => lexicon::run,
    "study": study::Args => study::run,
    "schema": schema::Args => schema::run,
    "completions": shell::CompletionArgs => shell::completions,
    "man": shell::ManArgs => shell::man,
    "train-annotator": train_annotator::Args => train_annotator::run,
    "evaluate-annotator": evaluate_annotator::Args => evaluate_annotator::run,
}

/// The command line, with the commands whose names pass.
fn declared(is_wanted: impl Fn(&str) -> bool) -> Command {
    let wanted = COMMANDS.iter().filter(|(name, ..)| is_wanted(name));
    Cli::command().subcommands(wanted.map(|(name, declare, _)| print::with_style(declare(Command::new(name)))))
}

/// Runs the `corefkit` command with these arguments, its own name first. Returns the exit status.
///
/// # Safety
/// No other thread may be using the environment, from which polars and rayon take `--threads`.
pub unsafe fn run(arguments: impl IntoIterator<Item = OsString>) -> u8 {
    let arguments = Vec::from_iter(arguments);
    // Declaring the options of all commands would be a fifth of the start-up.
    let mut command = match arguments.get(1).and_then(|first| first.to_str()) {
        Some(first) if matches!(first, "--version" | "-V") || COMMANDS.iter().any(|(name, ..)| *name == first) => {
            help::with_summaries(declared(|name| name == first))
        }
        _ => help::with_groups(help::with_summaries(declared(|_| true))),
    };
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
    let run = |()| {
        let (chosen, own) = matches.subcommand().expect("a command is required");
        COMMANDS.iter().filter(|(name, ..)| *name == chosen).try_for_each(|(.., run)| run(own))
    };
    match guard::check_paths(&command, &matches).and_then(|()| set_up(&cli)).and_then(run) {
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
