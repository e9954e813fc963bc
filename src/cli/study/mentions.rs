//! `corefkit study mentions`

use std::path::PathBuf;

use crate::Result;
use crate::cli::annotating::AnnotateArgs;
use crate::cli::mentioning::LexiconArgs;
use crate::cli::print::{self, Grid};
use crate::corpus::ReadOptions;
use crate::study::mentions::{self, Share, Study};

/// Measure mention detection and agreement against a corpus's own chains
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  corefkit study mentions dev/
  corefkit study mentions dev/ --lexicon gender.data.gz --mistakes")]
pub(super) struct Args {
    /// Files or folders, or `-`
    #[arg(value_name = "PATH", required = true)]
    paths: Vec<PathBuf>,

    /// Also list the missed mentions, and the pronouns that disagree with their antecedents
    #[arg(long)]
    mistakes: bool,

    /// Print one JSON object
    #[arg(long)]
    json: bool,

    #[command(flatten)]
    lexicon: LexiconArgs,

    #[command(flatten)]
    annotate: AnnotateArgs,

    #[command(flatten)]
    read: ReadOptions,
}

pub(super) fn run(args: Args) -> Result<()> {
    let (lexicon, annotation) = (args.lexicon.load()?, args.annotate.settings()?);
    let study = mentions::run(&args.read.open(&args.paths)?, &lexicon, &annotation, args.mistakes)?;
    if args.json { print::json(&study) } else { print::text(report(&study)) }
}

fn report(study: &Study) -> String {
    let percent = |share: Share| share.ratio().map_or("-".into(), |ratio| format!("{:.1}%", 100.0 * ratio));
    let mut figures = Grid::new([
        "genre",
        "mentions",
        "recall",
        "candidates/word",
        "pronouns",
        "compatible",
        "ruled out",
        "known gender",
    ]);
    let genres = study.genres.iter().map(|(genre, figures)| (genre.as_str(), figures));
    for (genre, row) in genres.chain([("total", &study.total)]) {
        figures.row([
            genre.to_owned(),
            row.recall.of.to_string(),
            percent(row.recall),
            format!("{:.3}", row.candidates_per_word.ratio().unwrap_or(0.0)),
            row.compatible.of.to_string(),
            percent(row.compatible),
            percent(row.ruled_out),
            percent(row.known_gender),
        ]);
    }
    let mut candidates = Grid::new(["candidate", "count", "gold"]);
    for (group, &share) in &study.candidates {
        candidates.row([group.clone(), share.of.to_string(), percent(share)]);
    }
    let mut text = format!("{figures}\n{candidates}");
    for (index, mistake) in study.mistakes.iter().enumerate() {
        let line = format!(
            "{}:{}: {} [{}] {}",
            mistake.document, mistake.start, mistake.kind, mistake.mention, mistake.instead
        );
        text.extend([if index == 0 { "\n" } else { "" }, line.replace(char::is_control, " ").trim_end(), "\n"]);
    }
    text
}
