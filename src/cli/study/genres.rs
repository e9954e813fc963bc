//! `corefkit study genres`

use std::path::PathBuf;

use super::resolvers::{ResolverArgs, change};
use crate::Result;
use crate::cli::print::{self, Grid};
use crate::resolve::ModelName;
use crate::score::percent;
use crate::study::{Addition, GenreRow};

/// Leave each genre out of training, and see how far its scores drop
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  corefkit study genres --train train/ --dev dev/ --test test/
  corefkit study genres --train train/ --dev dev/ --test test/ --models deep-top-pairs --patterns epm.json --genres news,bio

`in` is trained on all genres, `out` without the row's. The overlaps are those of mention strings.")]
pub(super) struct Args {
    /// The resolvers
    #[arg(long, visible_alias = "model", value_enum, value_name = "LIST", value_delimiter = ',')]
    #[arg(default_value = "sieve,cort-nonlexical,cort")]
    models: Vec<ModelName>,

    /// The genres to leave out in turn [default: all that the test data has]
    #[arg(long, value_name = "LIST", value_delimiter = ',')]
    genres: Vec<String>,

    /// Use as extra features the values in this file from `mine` to each learned model
    #[arg(long, value_name = "FILE")]
    patterns: Option<PathBuf>,

    /// Add every value of these features to each learned model, as for `train`
    #[arg(long, value_name = "LIST", value_delimiter = ',', allow_hyphen_values = true)]
    features: Vec<String>,

    #[command(flatten)]
    study: ResolverArgs,
}

pub(super) fn run(args: Args) -> Result<()> {
    let addition = Addition { features: args.features, patterns: args.patterns };
    let result = args.study.open()?.genres(&args.models, &addition, &args.genres)?;
    if args.study.json { print::json(&result) } else { print::text(table(&result.rows)) }
}

fn table(rows: &[GenreRow]) -> Grid {
    let names = ["genre", "documents", "in-genre overlap", "out-of-genre", "model"];
    let mut grid = Grid::new(names.into_iter().chain(["CoNLL in", "out", "drop", "LEA in", "out", "drop"]));
    for row in rows {
        let overlaps = row.overlap.map_or([None; 2], |ratios| [ratios.in_genre, Some(ratios.out_of_genre)]);
        let [in_genre, out_of_genre] =
            overlaps.map(|ratio| ratio.map_or("-".into(), |ratio| format!("{:.0}%", 100.0 * ratio)));
        let (within, without) = (row.in_domain.mean, row.out_of_domain.mean);
        let names = [row.genre.clone(), row.documents.to_string(), in_genre, out_of_genre, row.model.to_string()];
        let conll = [percent(within.conll), percent(without.conll), change(row.drop.conll)];
        let lea = [percent(within.lea), percent(without.lea), change(row.drop.lea)];
        grid.row(names.into_iter().chain(conll).chain(lea));
    }
    grid
}
