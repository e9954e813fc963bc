//! `corefkit study models`

use std::path::PathBuf;

use clap::ValueEnum;

use super::lab::{LabArgs, named, variant_table};
use crate::Result;
use crate::cli::print::{self, Grid};
use crate::mining::Patterns;
use crate::resolve::ModelName;
use crate::score::percent;
use crate::study::lab::Addition;
use crate::study::models::{self, ModelRow};

/// Train every resolver, and compare their scores and speeds
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  corefkit study models --train train/ --dev dev/ --test gum=test/ wiki=wikicoref/
  corefkit study models --train train/ --dev dev/ --test test/ --models sieve,cort --seeds 1,2,3 --json
  corefkit study models --train train/ --dev dev/ --test test/ --patterns JIM=jim.json EPM=epm.json

Times are processor times, so words a second are for one core.")]
pub(super) struct Args {
    /// The resolvers [default: all, and the built-in model]
    #[arg(long, visible_alias = "model", value_enum, value_name = "LIST", value_delimiter = ',')]
    models: Vec<ModelName>,

    /// Also compare one model as it is, with all features, and with the values in each of these outputs of `mine`
    #[arg(long, value_name = "[NAME=]FILE", num_args = 1..)]
    patterns: Vec<PathBuf>,

    /// The model of that comparison
    #[arg(long, value_enum, value_name = "NAME", default_value = "deep-top-pairs", requires = "patterns")]
    variants_of: ModelName,

    /// The seeds of that comparison
    #[arg(long, value_name = "LIST", value_delimiter = ',', default_value = "1,2,3", requires = "patterns")]
    variant_seeds: Vec<u64>,

    #[command(flatten)]
    lab: LabArgs,
}

impl Args {
    fn models(&self) -> Vec<Option<ModelName>> {
        match &self.models[..] {
            [] => ModelName::value_variants().iter().copied().map(Some).chain([None]).collect(),
            chosen => chosen.iter().copied().map(Some).collect(),
        }
    }

    fn additions(&self) -> Result<Vec<(String, Addition)>> {
        let mut additions = Vec::new();
        if !self.patterns.is_empty() {
            additions.push(("base".into(), Addition::default()));
            additions.push(("+all".into(), Addition { features: vec!["all".into()], patterns: None }));
        }
        for (name, path) in self.patterns.iter().map(|argument| named(argument)) {
            // A faulty file should stop the study now, not after the first table.
            Patterns::load(path)?;
            let name = name.map_or_else(|| path.file_stem().unwrap_or_default().to_string_lossy(), Into::into);
            additions.push((format!("+{name}"), Addition { features: Vec::new(), patterns: Some(path.into()) }));
        }
        Ok(additions)
    }
}

pub(super) fn run(args: Args) -> Result<()> {
    let additions = args.additions()?;
    let lab = args.lab.open()?;
    let rows = models::side_by_side(&lab, &args.models(), &args.lab.seeds)?;
    let variants = models::variants(&lab, args.variants_of, &additions, &args.variant_seeds)?;
    if args.lab.json {
        let variants = (!variants.is_empty())
            .then(|| serde_json::json!({"model": args.variants_of, "seeds": args.variant_seeds, "rows": variants}));
        return print::json(
            &serde_json::json!({"settings": args.lab.settings(), "models": rows, "variants": variants}),
        );
    }
    match &variants[..] {
        [] => print::text(table(&rows)),
        _ => print::text(format!("{}\n{}:\n{}", table(&rows), args.variants_of, variant_table(&variants))),
    }
}

fn table(rows: &[ModelRow]) -> Grid {
    let tests = rows.iter().take(1).flat_map(|row| &row.tests);
    let metrics = tests.flat_map(|on| ["CoNLL", "LEA"].map(|metric| format!("{} {metric}", on.test)));
    let mut grid =
        Grid::new(["model".into()].into_iter().chain(metrics).chain(["training s".into(), "words/s".into()]));
    for row in rows {
        let scores = row.tests.iter().flat_map(|on| [on.scores.mean.conll, on.scores.mean.lea].map(percent));
        let speeds = [format!("{:.1}", row.training_seconds), format!("{:.0}", row.words_per_second)];
        grid.row([row.model.clone()].into_iter().chain(scores).chain(speeds));
    }
    grid
}
