//! `corefkit study`: a file for each experiment.

mod ablation;
mod bias;
mod cache;
mod genres;
mod mentions;
mod metrics;
mod miners;
mod models;
mod resolvers;
mod robustness;

use crate::Result;

/// Run an experiment from Moosavi's thesis, Robustness in Coreference Resolution
#[derive(clap::Args)]
pub(super) struct Args {
    #[command(subcommand)]
    study: Study,
}

#[derive(clap::Subcommand)]
enum Study {
    Models(models::Args),
    Genres(genres::Args),
    Ablation(ablation::Args),
    Mentions(mentions::Args),
    Metrics(metrics::Args),
    Miners(miners::Args),
    Bias(bias::Args),
    Robustness(robustness::Args),
}

pub(super) fn run(args: Args) -> Result<()> {
    match args.study {
        Study::Models(args) => models::run(args),
        Study::Genres(args) => genres::run(args),
        Study::Ablation(args) => ablation::run(args),
        Study::Mentions(args) => mentions::run(args),
        Study::Metrics(args) => metrics::run(args),
        Study::Miners(args) => miners::run(args),
        Study::Bias(args) => bias::run(args),
        Study::Robustness(args) => robustness::run(args),
    }
}
