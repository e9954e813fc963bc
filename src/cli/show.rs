//! `corefkit show`

use std::io::IsTerminal;
use std::path::PathBuf;

use clap::ColorChoice;

use crate::corpus::ReadOptions;
use crate::score::Singletons;
use crate::show::{self, Settings};
use crate::{Result, input};

/// Show a text with its coreference chains, in the terminal or as a web page
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  corefkit show story.txt
  corefkit show corpus/ --documents GUM_news_iodine --color always | less -R
  corefkit show response.conllu -o response.html
  corefkit resolve story.txt --model ours.model --to offsets | corefkit show -

Each mention stands in brackets, followed by the number of its chain. Plain text is first resolved with the
built-in model.")]
pub(super) struct Args {
    /// Files or folders, or `-`
    #[arg(value_name = "PATH", required = true)]
    paths: Vec<PathBuf>,

    /// One page that needs no other file (.html), or the text (.txt)
    #[arg(long, short, value_name = "FILE", default_value = "-")]
    output: PathBuf,

    /// When to give each chain a colour; auto means in a terminal, unless NO_COLOR is set
    #[arg(long, value_enum, value_name = "WHEN", default_value_t, alias = "colour")]
    color: ColorChoice,

    /// Whether entities with one mention are marked
    #[arg(long, value_enum, value_name = "WHAT", default_value = "keep")]
    singletons: Singletons,

    #[command(flatten)]
    read: ReadOptions,
}

pub(super) fn run(args: Args) -> Result<()> {
    let is_terminal = input::is_standard_stream(&args.output) && std::io::stdout().is_terminal();
    let colours = match args.color {
        ColorChoice::Auto => is_terminal && std::env::var_os("NO_COLOR").is_none_or(|value| value.is_empty()),
        choice => choice == ColorChoice::Always,
    };
    let settings = Settings { colours, drop_singletons: args.singletons == Singletons::Drop };
    show::write(&args.read.open(&args.paths)?, &args.output, &settings)
}
