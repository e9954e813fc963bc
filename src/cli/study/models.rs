//! `corefkit study models`

use std::path::PathBuf;

use super::resolvers::{ResolverArgs, named, variant_table};
use crate::Result;
use crate::cli::print::{self, Grid};
use crate::mining::Preset;
use crate::resolve::ModelName;
use crate::score::percent;
use crate::study::{Averaged, ModelRow, Variants};

/// Train every resolver, and compare their scores and speeds
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  corefkit study models --train train/ --dev dev/ --test gum=test/ wiki=wikicoref/
  corefkit study models --train train/ --dev dev/ --test test/ --models sieve,cort --seeds 1,2,3 --json
  corefkit study models --train train/ --dev dev/ --test test/ --patterns JIM=jim.json EPM=epm.json
  corefkit study models --train train/ --dev dev/ --test test/ --patterns EPM=epm.json --preset thesis --no-mean-vectors

Times are processor times, so words a second are for one core. `min` scores match mentions by their minimum spans.")]
pub(super) struct Args {
    /// The resolvers [default: all of them, and the built-in model]
    #[arg(long, visible_alias = "model", value_enum, value_name = "LIST", value_delimiter = ',')]
    models: Vec<ModelName>,

    /// Also compare one model as it is, with all features, and with the values in each of these outputs of `mine`
    #[arg(long, value_name = "[NAME=]FILE", num_args = 1..)]
    patterns: Vec<PathBuf>,

    /// With --patterns: the model whose variants are compared
    #[arg(long, value_enum, value_name = "NAME", default_value = "deep-top-pairs", requires = "patterns")]
    variants_of: ModelName,

    /// With --patterns: the seeds that each variant is trained with
    #[arg(long, value_name = "LIST", value_delimiter = ',', default_value = "1,2,3", requires = "patterns")]
    variant_seeds: Vec<u64>,

    /// With --patterns: take "all features" from this preset. `thesis` omits the nearest_* ones, as Moosavi does
    #[arg(long, value_enum, requires = "patterns")]
    preset: Option<Preset>,

    #[command(flatten)]
    study: ResolverArgs,
}

pub(super) fn run(args: Args) -> Result<()> {
    let patterns = args.patterns.iter().map(|argument| named(argument)).map(|(name, path)| {
        (name.map_or_else(|| path.file_stem().unwrap_or_default().to_string_lossy(), Into::into).into(), path.into())
    });
    let variants = Variants {
        model: args.variants_of,
        patterns: patterns.collect(),
        seeds: args.variant_seeds,
        preset: args.preset,
    };
    let models: Vec<_> = args.models.into_iter().map(Some).collect();
    let result = args.study.open()?.models(&models, Some(&variants).filter(|_| !args.patterns.is_empty()))?;
    if args.study.json {
        return print::json(&result);
    }
    let variants = result.variants.map(|variants| format!("\n{}:\n{}", variants.model, variant_table(&variants.rows)));
    print::text(format!("{}{}", table(&result.models), variants.unwrap_or_default()))
}

fn table(rows: &[ModelRow]) -> Grid {
    let names = |metrics: [&'static str; 2]| {
        let tests = rows.iter().take(1).flat_map(|row| &row.tests);
        tests.flat_map(move |on| metrics.map(|metric| format!("{} {metric}", on.test)))
    };
    let header =
        ["model".into()].into_iter().chain(names(["CoNLL", "LEA"])).chain(["training s".into(), "words/s".into()]);
    let mut grid = Grid::new(header.chain(names(["min CoNLL", "min LEA"])));
    let cells = |scores: &Averaged| [scores.mean.conll, scores.mean.lea].map(percent);
    for row in rows {
        let exact = row.tests.iter().flat_map(|on| cells(&on.scores));
        let speeds = [format!("{:.1}", row.training_seconds), format!("{:.0}", row.words_per_second)];
        let minimum = row.tests.iter().flat_map(|on| cells(&on.minimum_span));
        grid.row([row.model.clone()].into_iter().chain(exact).chain(speeds).chain(minimum));
    }
    grid
}
