//! `corefkit overlap`

use std::path::PathBuf;

use super::annotating::AnnotateArgs;
use super::named::{self, NamedPath, Several};
use super::print::{self, Grid};
use crate::chart::ImageFormat;
use crate::corpus::{Corpus, ReadOptions};
use crate::frame::{self, TableFormat};
use crate::overlap::{Overlap, Settings, Unit};
use crate::{Error, Result, input};

/// Report, by genre, how many test mentions also occur in the training set
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  corefkit overlap --train train/ --test dev/
  corefkit overlap --train train/ --test dev/ --top 20 --plot overlap.svg -o overlap.csv
  corefkit overlap --train train/ --test dev/ --unit stem,head-pair --json

Mentions are counted per occurrence and in lower case, without pronouns and singletons.
--shard, --genre and --documents choose among the test documents; the training set is read whole.")]
pub(super) struct Args {
    /// The training set
    #[arg(long, value_name = "PATH", num_args = 1.., required = true)]
    train: Vec<PathBuf>,

    /// The test set; as NAME=PATH, several, each with a row in place of the genres'
    #[arg(long, value_name = "PATH", num_args = 1.., required = true)]
    test: Vec<NamedPath>,

    /// What has to occur in both sets (with commas, or repeated)
    #[arg(long, value_delimiter = ',', default_value = "string,head")]
    unit: Vec<Unit>,

    /// List the N most frequent test mentions that the training set also has
    #[arg(long, value_name = "N", default_value_t = 0)]
    top: usize,

    /// Print one JSON object, in counts
    #[arg(long)]
    json: bool,

    /// Write the counts as a table: .parquet, .arrow, .csv or .tsv
    #[arg(long, short, value_name = "T")]
    output: Option<PathBuf>,

    /// Draw the ratios as grouped bars: .svg or .png
    #[arg(long, value_name = "FILE")]
    plot: Option<PathBuf>,

    #[command(flatten)]
    annotate: AnnotateArgs,

    #[command(flatten)]
    read: ReadOptions,
}

pub(super) fn run(args: Args) -> Result<()> {
    args.output.as_deref().map(TableFormat::required).transpose()?;
    args.plot.as_deref().map(ImageFormat::of).transpose()?;
    let to_stdout = [&args.plot, &args.output].into_iter().flatten().filter(|path| input::is_standard_stream(path));
    let takers = to_stdout.count();
    if takers + usize::from(args.json) > 1 {
        return Err(Error::Usage("only one of --json, `-o -` and `--plot -` can have standard output".into()));
    }
    // Counts of the test set's shards add up only if each is compared with the whole training set.
    let train = Corpus::open(&args.train, &ReadOptions { unique_names: true, ..args.read.unnarrowed() })?;
    let settings = Settings { units: args.unit, top: args.top, annotation: args.annotate.settings()? };
    let tests = named::corpora(&args.test);
    let train = if tests.len() > 1 { train.rereadable()? } else { train };
    let measure = |(name, paths): (String, Vec<_>)| {
        Ok((name, Overlap::between(&train, &args.read.open_unique(&paths)?, &settings)?))
    };
    let mut corpora = tests.into_iter().map(measure).collect::<Result<Vec<_>>>()?;
    let overlap =
        corpora.pop_if(|(name, _)| name.is_empty()).map_or_else(|| Overlap::of_corpora(&corpora), |(_, one)| one);

    let plot = args.plot.iter().map(|path| overlap.save_chart(path));
    let table = args.output.iter().map(|path| frame::write_overlap(&overlap, path));
    plot.chain(table).try_for_each(print::unless_closed)?;
    if takers > 0 {
        return Ok(());
    }
    match (args.json, corpora.is_empty()) {
        (true, true) => print::json(&overlap),
        (true, false) => print::json(&Several { corpora: &corpora }),
        (false, is_one) => print::text(for_people(&overlap, if is_one { "genre" } else { "corpus" })),
    }
}

fn for_people(overlap: &Overlap, title: &str) -> String {
    let mut blocks = Vec::new();
    for unit in overlap.units() {
        let counted = if unit == Unit::HeadPair { "pairs" } else { "mentions" };
        let mut grid = Grid::new([title, "unit", counted, "in genre", "out of genre", "overall"]);
        for row in overlap.rows_of(unit) {
            let ratios =
                row.measured_ratios().map(|ratio| ratio.map_or("-".into(), |it| format!("{:.1}%", 100.0 * it)));
            grid.row([row.genre.clone(), unit.to_string(), row.mentions.to_string()].into_iter().chain(ratios));
        }
        blocks.push(grid.to_string());
    }
    for shared in overlap.top.chunk_by(|a, b| a.unit == b.unit) {
        let mut grid = Grid::new([&format!("most shared {}s", shared[0].unit), "in test", "in train"]);
        for entry in shared {
            grid.row([entry.text.clone(), entry.test.to_string(), entry.train.to_string()]);
        }
        blocks.push(grid.to_string());
    }
    blocks.join("\n")
}
