//! `corefkit score`

use std::collections::BTreeMap;
use std::path::PathBuf;

use super::print::{self, Grid};
use super::scoring::ScoringArgs;
use crate::Result;
use crate::score::Resampling;
use crate::score::{Evaluation, Metric, PerlStyle, Scores, percent};

/// The columns of the tables by genre and by document.
const MAIN_METRICS: [Metric; 8] = [
    Metric::Mentions,
    Metric::Muc,
    Metric::Bcub,
    Metric::Ceafm,
    Metric::Ceafe,
    Metric::Blanc,
    Metric::Lea,
    Metric::Conll,
];

/// Score a system's output against gold annotation: MUC, B³, CEAF, BLANC, LEA, CoNLL
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  corefkit score key.conll response.jsonl
  corefkit score key.conllu response.conllu --preset corefud --by genre
  corefkit score key.conll response.conll --match min --singletons drop --json
  corefkit score key.conll response.conll --style perl --metric muc")]
pub(super) struct Args {
    /// The gold annotation: a file, a folder or `-`
    key: PathBuf,

    /// A system's output for the same documents, in any format
    response: PathBuf,

    /// Print one JSON object, with every metric in total, by genre and by document
    #[arg(long, conflicts_with = "style")]
    json: bool,

    /// The layout of the result
    #[arg(long, value_enum, default_value_t = Style::Table)]
    style: Style,

    /// Print only these metrics
    #[arg(long, value_name = "NAME", value_delimiter = ',', value_parser = MetricChoice::parser(), ignore_case = true)]
    metric: Vec<MetricChoice>,

    /// Add a table of F1 for each genre or document
    #[arg(long, value_name = "UNIT", value_delimiter = ',')]
    by: Vec<Unit>,

    /// Give each F1 a bootstrap interval over the documents
    #[arg(long)]
    intervals: bool,

    #[command(flatten)]
    resampling: Resampling,

    #[command(flatten)]
    scoring: ScoringArgs,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Style {
    /// A table, in per cent
    Table,
    /// The same in Markdown
    Markdown,
    /// The same in LaTeX, for the package booktabs
    Latex,
    /// The lines of the reference scorer, scorer.pl
    Perl,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Unit {
    Genre,
    Document,
}

/// A metric, or `all` as scorer.pl takes it.
#[derive(Clone, Copy)]
struct MetricChoice(Option<Metric>);

impl MetricChoice {
    fn parser() -> impl clap::builder::TypedValueParser<Value = Self> {
        use clap::ValueEnum;
        use clap::builder::{PossibleValuesParser, TypedValueParser};
        let names = Metric::value_variants().iter().filter_map(Metric::to_possible_value).chain(["all".into()]);
        PossibleValuesParser::new(names).map(|name| Self(Metric::from_str(&name, true).ok()))
    }
}

pub(super) fn run(mut args: Args) -> Result<()> {
    args.scoring.corefud_metrics =
        args.metric.iter().any(|choice| matches!(choice.0, Some(Metric::Mor | Metric::Zero)));
    let scorer = args.scoring.scorer([&args.key, &args.response])?;
    let scorer = if args.intervals { scorer.with_intervals(args.resampling) } else { scorer };
    let evaluation = scorer.corpus(&args.scoring.key(&args.key)?, &args.scoring.response(&args.response)?)?;
    if args.json {
        return print::json(&evaluation);
    }
    let metrics: Vec<_> = args.metric.iter().map(|choice| choice.0).collect::<Option<_>>().unwrap_or_default();
    match args.style {
        Style::Perl => {
            log::info!("scored with {}", evaluation.settings);
            print::text(PerlStyle { evaluation: &evaluation, metrics: &metrics })
        }
        Style::Table | Style::Markdown | Style::Latex => print::text(tables(&evaluation, &metrics, &args.by)),
    }
}

fn tables(evaluation: &Evaluation, chosen: &[Metric], units: &[Unit]) -> String {
    let counted: Vec<_> = evaluation.total.metrics().collect();
    let or = |default| if chosen.is_empty() { default } else { chosen };
    let beside = evaluation.without_singletons.as_ref();
    let further = [evaluation.intervals.as_ref().map(|_| "interval"), beside.map(|_| "F1 without singletons")];
    let mut totals =
        Grid::new(["metric", "recall", "precision", "F1"].into_iter().chain(further.into_iter().flatten()));
    for &metric in or(&counted[..]) {
        let parts = evaluation.total.get(metric).map(|score| [score.recall, score.precision].map(percent));
        let [recall, precision] = parts.unwrap_or_default();
        let interval = evaluation.intervals.as_ref().and_then(|intervals| intervals.get(&metric));
        let further =
            [interval.map(|&interval| print::interval(interval)), beside.map(|scores| percent(scores.f1(metric)))];
        let figures = [metric.to_string(), recall, precision, percent(evaluation.total.f1(metric))];
        totals.row(figures.into_iter().chain(further.into_iter().flatten()));
    }
    let breakdowns = units.iter().map(|unit| match unit {
        Unit::Genre => breakdown("genre", &evaluation.genres, or(&MAIN_METRICS)),
        Unit::Document => breakdown("document", &evaluation.documents, or(&MAIN_METRICS)),
    });
    let grids: Vec<_> = [totals].into_iter().chain(breakdowns).map(|grid| grid.to_string()).collect();
    format!("{}\nscored with {}\n", grids.join("\n"), evaluation.settings)
}

fn breakdown(unit: &str, rows: &BTreeMap<String, Scores>, metrics: &[Metric]) -> Grid {
    let mut grid = Grid::new([unit.to_owned()].into_iter().chain(metrics.iter().map(Metric::to_string)));
    for (name, scores) in rows {
        grid.row([name.clone()].into_iter().chain(metrics.iter().map(|&metric| percent(scores.f1(metric)))));
    }
    grid
}
