//! `corefkit split`

use std::path::PathBuf;

use super::print::{self, Grid};
use crate::Result;
use crate::corpus::ReadOptions;
use crate::document::Format;
use crate::format::Holds;
use crate::overlap::Unit;
use crate::study::split::{Part, Plan, Settings, Split};

/// Divide a corpus into train, dev and test sets, by document
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  corefkit split corpus/ -o splits/
  corefkit split corpus/ --ratios 70,15,15 --least-overlap --seed 3 -o splits/
  corefkit split corpus/ --hold-out news --to jsonlines -o without-news/

Every part gets its share of each genre. The parts of a CoNLL-2012 document stay together.")]
pub(super) struct Args {
    /// Files or folders, or `-`
    #[arg(value_name = "PATH", required = true)]
    paths: Vec<PathBuf>,

    /// The folder for train.*, dev.* and test.*; without it, the split is only described
    #[arg(long, short, value_name = "DIR")]
    output: Option<PathBuf>,

    /// The format to write [default: the input's]
    #[arg(long, value_name = "F", value_parser = super::writing::writable())]
    to: Option<Format>,

    /// The relative sizes of train, dev and test, in documents
    #[arg(long, value_name = "A,B,C", default_value = "80,10,10", value_parser = ratios)]
    ratios: [f64; 3],

    /// Make these genres the test set, and divide the rest between train and dev
    #[arg(long, value_name = "GENRE,…", value_delimiter = ',')]
    hold_out: Vec<String>,

    /// Search for the split in which the fewest dev and test mentions also occur in train
    #[arg(long)]
    least_overlap: bool,

    /// What has to occur in both parts to count as overlap
    #[arg(long, default_value = "head")]
    unit: Unit,

    /// The seed of the shuffle and the search
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,

    /// Print one JSON object, with the names of each part's documents
    #[arg(long)]
    json: bool,

    #[command(flatten)]
    read: ReadOptions,
}

fn ratios(text: &str) -> Result<[f64; 3], &'static str> {
    let number = |part: &str| part.trim().parse().ok().filter(|number| (0.0..1e12).contains(number));
    let numbers: Option<Vec<f64>> = text.split([',', ':', '/']).map(number).collect();
    let ratios = numbers.and_then(|numbers| <[f64; 3]>::try_from(numbers).ok()).filter(|[train, ..]| *train > 0.0);
    ratios.ok_or("give three numbers such as 80,10,10, the first above 0")
}

pub(super) fn run(args: Args) -> Result<()> {
    let Args { ratios, seed, hold_out, least_overlap, unit, .. } = args;
    let corpus = args.read.open(&args.paths)?;
    let like_input = || corpus.output_format().map(|own| if own.holds(Holds::Entities) { own } else { Format::Json });
    let format = args.to.map_or_else(like_input, Ok)?;
    let split = Split::plan(&corpus, Settings { ratios, seed, hold_out, least_overlap, unit })?;
    let plan = match &args.output {
        Some(folder) => split.write(folder, format)?,
        None => split.plan,
    };
    if args.json { print::json(&plan) } else { print::text(table(&plan)) }
}

fn table(plan: &Plan) -> Grid {
    let mut grid =
        Grid::new(["part", "documents", "words", "mentions", &format!("{}s seen in train", plan.settings.unit)]);
    for part in Part::ALL {
        let summary = &plan.parts[&part];
        let counts =
            [summary.counts.documents, summary.counts.words, summary.counts.mentions].map(|count| count.to_string());
        let overlap = summary.overlap.map(|share| format!("{:.1}%", 100.0 * share)).unwrap_or_default();
        grid.row([part.name().to_owned()].into_iter().chain(counts).chain([overlap]));
    }
    grid
}
