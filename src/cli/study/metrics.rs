//! `corefkit study metrics`

use std::path::PathBuf;

use super::cache::CacheArgs;
use crate::Result;
use crate::chart::ImageFormat;
use crate::cli::print::{self, Grid};
use crate::corpus::ReadOptions;
use crate::resolve::Resolver;
use crate::score::{Metric, Scores, Singletons, open_response, percent};
use crate::study::metrics::{COMPARED, CaseScores, Experiment, MetricStudy, Settings, Subject};

/// Put known errors into gold annotation, and see how each metric reacts
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  corefkit study metrics --singletons drop --plot metrics.svg
  corefkit study metrics dev/ --experiments splits,merges --seeds 1,2,3 --json
  corefkit study metrics dev/ --response response.conllu --experiments identification

With --response or --model, that system's response is also made more and less precise, and its mentions
are scored alone and in one entity.")]
pub(super) struct Args {
    /// The gold annotation (the key): files, folders or `-` [default: the example in section 3.4 of Moosavi's thesis]
    #[arg(value_name = "PATH")]
    paths: Vec<PathBuf>,

    /// A system's response to the key
    #[arg(long, value_name = "PATH", requires = "paths", conflicts_with = "model")]
    response: Vec<PathBuf>,

    /// Make that response with a file from `train`, with `sieve` or with `built-in`
    #[arg(long, value_name = "MODEL", requires = "paths")]
    model: Option<PathBuf>,

    /// The experiments to run [default: all]
    #[arg(long, value_name = "LIST", value_delimiter = ',')]
    experiments: Vec<Experiment>,

    /// Whether the key keeps its entities of one mention
    #[arg(long, value_enum, value_name = "WHAT", default_value_t)]
    singletons: Singletons,

    /// The seeds that scores are averaged over
    #[arg(long, visible_alias = "seed", value_name = "LIST", value_delimiter = ',', default_value = "0")]
    seeds: Vec<u64>,

    /// Draw the curves into this file: .svg or .png
    #[arg(long, value_name = "FILE")]
    plot: Option<PathBuf>,

    /// Print one JSON object, with recall and precision too
    #[arg(long)]
    json: bool,

    #[command(flatten)]
    cache: CacheArgs,

    #[command(flatten)]
    read: ReadOptions,
}

pub(super) fn run(args: Args) -> Result<()> {
    args.plot.as_deref().map(ImageFormat::of).transpose()?;
    let key = (!args.paths.is_empty()).then(|| args.read.open(&args.paths)).transpose()?;
    let response = (!args.response.is_empty()).then(|| open_response(&args.response, &args.read)).transpose()?;
    let resolver = args.model.map(Resolver::open).transpose()?;
    let subject = match (&key, &response, &resolver) {
        (None, ..) => Subject::Thesis,
        (Some(key), Some(response), _) => Subject::Response(key, response),
        (Some(key), _, Some(resolver)) => Subject::Resolver(key, resolver),
        (Some(key), ..) => Subject::Key(key),
    };
    let experiments = if args.experiments.is_empty() { Settings::default().experiments } else { args.experiments };
    let settings = Settings { experiments, singletons: args.singletons, seeds: args.seeds, cache: args.cache.cells };
    let study = MetricStudy::run(subject, settings)?;
    if let Some(path) = &args.plot {
        study.save_chart(path)?;
    }
    if args.json {
        return print::json(&study);
    }
    let curves = study.experiments.iter().map(|curve| {
        let (title, degree) = curve.experiment.caption();
        let rows = curve.points.iter().map(|point| (format!("{:.0}%", 100.0 * point.share), &point.scores));
        format!("{title}\n{}", grid(degree, rows))
    });
    let cases = study.boundary_cases.iter().map(|boundary| (boundary.case.caption().to_owned(), &boundary.scores));
    let mut tables: Vec<_> = curves.chain([format!("Boundary cases\n{}", grid("response", cases))]).collect();
    if !study.response_variants.is_empty() {
        tables.push(format!("The response made more and less precise\n{}", variant_grid(&study.response_variants)));
    }
    print::text(tables.join("\n"))
}

fn grid<'a>(label: &str, rows: impl Iterator<Item = (String, &'a Scores)>) -> Grid {
    let metrics = || COMPARED.into_iter().chain([Metric::Conll]);
    let mut grid = Grid::new([label.to_owned()].into_iter().chain(metrics().map(|metric| metric.to_string())));
    for (name, scores) in rows {
        grid.row([name].into_iter().chain(metrics().map(|metric| percent(scores.f1(metric)))));
    }
    grid
}

/// Neither change gains or loses a correct link, so recall is shown too: it should stay as it is.
fn variant_grid(variants: &[CaseScores]) -> Grid {
    let mut grid = Grid::new(["metric", "response", "recall", "precision", "F1"]);
    for metric in COMPARED {
        for CaseScores { case, scores } in variants {
            let figures = scores.get(metric).into_iter().flat_map(|score| [score.recall, score.precision, score.f1]);
            grid.row([metric.to_string(), case.caption().to_owned()].into_iter().chain(figures.map(percent)));
        }
    }
    grid
}
