//! `corefkit study`

mod mentions;

use crate::Result;

/// Run an experiment
#[derive(clap::Args)]
pub(super) struct Args {
    #[command(subcommand)]
    study: Study,
}

#[derive(clap::Subcommand)]
enum Study {
    Mentions(mentions::Args),
}

pub(super) fn run(args: Args) -> Result<()> {
    match args.study {
        Study::Mentions(args) => mentions::run(args),
    }
}
