//! `corefkit stats`

use std::path::PathBuf;

use super::print::{self, Grid};
use super::reading::ReadArgs;
use crate::Result;
use crate::stats::{Counts, Stats};

/// Count documents, words, mentions and entities, by genre
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  corefkit stats corpus/
  corefkit stats wikicoref/mmax --level OntoNotesScheme --json
  zcat train.conllu.gz | corefkit stats -")]
pub(super) struct Args {
    /// Files or folders, or `-`
    #[arg(value_name = "PATH", required = true)]
    paths: Vec<PathBuf>,

    /// Print one JSON object
    #[arg(long)]
    json: bool,

    #[command(flatten)]
    read: ReadArgs,
}

pub(super) fn run(args: Args) -> Result<()> {
    let stats = Stats::of(&args.read.open(&args.paths)?)?;
    if args.json {
        return print::json(&stats);
    }
    let mut grid = Grid::new([
        "genre",
        "documents",
        "sentences",
        "words",
        "mentions",
        "entities",
        "singletons",
        "discontinuous",
        "zeros",
    ]);
    let genres = stats.genres.iter().map(|(genre, counts)| (genre.as_str(), counts));
    for (genre, &counts) in genres.chain([("total", &stats.total)]) {
        let Counts { documents, sentences, words, mentions, entities, singletons, discontinuous, zeros } = counts;
        let figures = [documents, sentences, words, mentions, entities, singletons, discontinuous, zeros];
        grid.row([genre.to_owned()].into_iter().chain(figures.map(|figure| figure.to_string())));
    }
    print::text(grid)
}
