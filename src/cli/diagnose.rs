//! `corefkit diagnose`

use std::fmt::Write;
use std::path::PathBuf;

use super::mentioning::LexiconArgs;
use super::print::{self, Grid};
use super::scoring::ScoringArgs;
use crate::corpus::Corpus;
use crate::diagnose::{Diagnosis, Pattern, Settings, Side, Slice};
use crate::score::Resampling;
use crate::score::percent;
use crate::wording::shortened;
use crate::{Choice, Result};

const PATTERNS_SHOWN: usize = 8;

/// Say why a system fails: its loss by cause, by kind of link, and the patterns in its errors
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  corefkit diagnose key.conllu response.jsonl
  corefkit diagnose key.conllu response.jsonl --train train/ --features syntax -o links.parquet
  corefkit diagnose key.conllu ours.jsonl theirs.txt")]
pub(super) struct Args {
    /// The gold annotation: a file, a folder or `-`
    key: PathBuf,

    /// A system's output for the same documents, in any format
    response: PathBuf,

    /// Another system's output, to find where only one of the two is right
    second: Option<PathBuf>,

    /// The system's training set, to tell seen strings from unseen ones
    #[arg(long, value_name = "PATH", num_args = 1..)]
    train: Vec<PathBuf>,

    /// Further features or groups for the table, which are mined too
    #[arg(long, value_name = "LIST", value_delimiter = ',')]
    features: Vec<String>,

    /// A table with a row for every link of the key and of the response; `-` prints TSV in place of the summary
    #[arg(long, short, value_name = "T")]
    output: Option<PathBuf>,

    /// Print one JSON object, with all slices and patterns
    #[arg(long)]
    json: bool,

    #[command(flatten)]
    lexicon: LexiconArgs,

    #[command(flatten)]
    resampling: Resampling,

    #[command(flatten)]
    scoring: ScoringArgs,
}

pub(super) fn run(args: Args) -> Result<()> {
    let takes_stdout = print::takes_stdout(args.output.as_deref(), args.json)?;
    let settings = Settings {
        scorer: args.scoring.scorer([&args.key, &args.response].into_iter().chain(&args.second).chain(&args.train))?,
        train: (!args.train.is_empty()).then(|| Corpus::open(&args.train, &args.scoring.unselective())).transpose()?,
        features: args.features,
        resampling: args.resampling,
        lexicon: args.lexicon.load()?,
    };
    let (key, response) = (args.scoring.key(&args.key)?, args.scoring.response(&args.response)?);
    let diagnosis = match &args.second {
        Some(second) => Diagnosis::of_two(&key, [&response, &args.scoring.response(second)?], &settings)?,
        None => Diagnosis::of(&key, &response, &settings)?,
    };
    args.output.iter().try_for_each(|path| diagnosis.write_links(path))?;
    if args.json || takes_stdout {
        return if args.json { print::json(&diagnosis) } else { Ok(()) };
    }
    let text = match (&args.second, &diagnosis.second, &diagnosis.differences) {
        (Some(path), Some(second), Some(differences)) => format!(
            "First: {}\n\n{}Second: {}\n\n{}{}",
            args.response.display(),
            summary(&diagnosis),
            path.display(),
            summary(second),
            patterns(differences, "found only by the"),
        ),
        _ => summary(&diagnosis),
    };
    print::text(format_args!("{text}scored with {}\n", diagnosis.settings))
}

fn summary(diagnosis: &Diagnosis) -> String {
    let mut causes = Grid::new(["cause", "errors", "CoNLL F1 once repaired", "gain", "meaning"]);
    causes.row(["none repaired", "", &percent(diagnosis.conll)]);
    let mut before = diagnosis.conll;
    for loss in &diagnosis.causes {
        let gain = percent(loss.repaired - std::mem::replace(&mut before, loss.repaired));
        causes.row([loss.cause.name(), &loss.errors.to_string(), &percent(loss.repaired), &gain, loss.cause.help()]);
    }
    let mut text = format!("{causes}\n");
    if !diagnosis.scheme.is_empty() {
        let mut kinds = Grid::new(["scheme: what one side hardly marks", "key", "response"]);
        diagnosis.scheme.iter().for_each(|it| kinds.row([it.kind, &it.key.to_string(), &it.response.to_string()]));
        let _ = writeln!(text, "{kinds}");
    }
    format!("{text}{}\n{}", slices(&diagnosis.slices), patterns(&diagnosis.patterns, "links that are"))
}

fn slices(slices: &[Slice]) -> Grid {
    let mut grid = Grid::new(["links by", "", "key", "recall", "interval", "response", "precision", "interval"]);
    let shown = slices.chunk_by(|a, b| (a.by, &a.value) == (b.by, &b.value));
    for both in shown.filter(|both| !matches!(both[0].by, "type" | "genre")) {
        let cells = |side| {
            both.iter().find(|slice| slice.side == side).map_or_else(Default::default, |it| {
                let share = f64::from(it.right) / f64::from(it.links);
                [
                    it.links.to_string(),
                    format!("{:.1}", 100.0 * share),
                    format!("[{:.0}, {:.0}]", 100.0 * it.low, 100.0 * it.high),
                ]
            })
        };
        let names = [both[0].by.replace("fine_type", "anaphor"), both[0].value.clone()];
        grid.row(names.into_iter().chain([Side::Key, Side::Response].into_iter().flat_map(cells)));
    }
    grid
}

fn patterns(patterns: &[Pattern], heading: &str) -> String {
    if patterns.is_empty() {
        return "No pattern stands out.\n\n".into();
    }
    let mut grid = Grid::new([heading, "", "of", "pattern", "example"]);
    for pattern in patterns.iter().take(PATTERNS_SHOWN) {
        let items = Vec::from_iter(pattern.items.iter().map(ToString::to_string)).join(" & ");
        let example =
            pattern.examples.first().map(|[_, from, to]| format!("{} ← {}", shortened(from, 24), shortened(to, 24)));
        grid.row([
            pattern.outcome,
            &pattern.support.to_string(),
            &pattern.cover.to_string(),
            &items,
            &example.unwrap_or_default(),
        ]);
    }
    format!("{grid}\n")
}
