//! `corefkit study`: a file for each experiment.

mod ablation;
mod genres;
mod lab;
mod mentions;
mod metrics;
mod miners;
mod models;

use std::path::{Path, PathBuf};

use serde::Serialize;

use crate::Result;
use crate::study::Cells;

/// Run one of the thesis's experiments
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
}

pub(super) fn run(args: Args) -> Result<()> {
    match args.study {
        Study::Models(args) => models::run(args),
        Study::Genres(args) => genres::run(args),
        Study::Ablation(args) => ablation::run(args),
        Study::Mentions(args) => mentions::run(args),
        Study::Metrics(args) => metrics::run(args),
        Study::Miners(args) => miners::run(args),
    }
}

/// Where a study keeps what it has finished.
#[derive(clap::Args)]
struct CellArgs {
    /// Keep finished cells in this folder, and resume from them
    #[arg(long, value_name = "DIR", default_value = "corefkit-cells")]
    cells: PathBuf,
}

impl CellArgs {
    fn open(&self, settings: &impl Serialize, inputs: &[impl AsRef<Path>]) -> Result<Cells> {
        Cells::open(&self.cells, settings, inputs)
    }
}
