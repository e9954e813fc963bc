//! `corefkit report`

use std::path::PathBuf;

use super::mentioning::LexiconArgs;
use super::named::{self, NamedPath};
use super::print;
use super::scoring::ScoringArgs;
use crate::corpus::{Corpus, ReadOptions};
use crate::mining::Patterns;
use crate::report::{Further, Report, Settings};
use crate::score::Resampling;
use crate::{Error, Result, score};

/// Write an HTML report of scores, errors, and overlap with the training set
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  corefkit report --test test/ --response ours=b.jsonl -o report.html
  corefkit report --train train/ --test test/ -o report.html
  corefkit report --train train/ --test test/ --response rules=a.conll ours=b.jsonl -o report.html
  corefkit report --test news=test/ wiki=wiki/ --response ours=news.jsonl ours=wiki.jsonl -o report.html
  corefkit report --train train/ --test test/ --response ours=b.jsonl --patterns patterns.json --json")]
pub(super) struct Args {
    /// The training set; without it, overlap and memorisation are left out
    #[arg(long, value_name = "PATH", num_args = 1..)]
    train: Vec<PathBuf>,

    /// The test set, with its gold annotation; as NAME=PATH, several, of which the first gets the whole report
    #[arg(long, value_name = "PATH", num_args = 1.., required = true)]
    test: Vec<NamedPath>,

    /// A system's name and its output; with several test sets, one for all of them or one for each, in their order
    #[arg(long, value_name = "NAME=PATH", num_args = 1..)]
    response: Vec<NamedPath>,

    /// Patterns from `mine`, to be summarised with examples
    #[arg(long, value_name = "FILE")]
    patterns: Option<PathBuf>,

    /// The page
    #[arg(long, short, value_name = "FILE.html", required_unless_present = "json")]
    output: Option<PathBuf>,

    /// Print the same figures as one JSON object
    #[arg(long)]
    json: bool,

    /// How many test documents the page's viewer holds at most
    #[arg(long, value_name = "N", default_value_t = Settings::default().viewer_documents)]
    viewer: usize,

    #[command(flatten)]
    lexicon: LexiconArgs,

    #[command(flatten)]
    resampling: Resampling,

    #[command(flatten)]
    scoring: ScoringArgs,
}

pub(super) fn run(args: Args) -> Result<()> {
    print::takes_stdout(args.output.as_deref(), args.json)?;
    let tests = named::corpora(&args.test);
    let mut systems = Vec::<(String, Vec<&PathBuf>)>::new();
    for response in &args.response {
        match systems.iter_mut().find(|(name, _)| tests.len() > 1 && *name == response.name_or_stem()) {
            Some((_, paths)) => paths.push(&response.path),
            None => systems.push((response.name_or_stem(), vec![&response.path])),
        }
    }
    if let Some((name, _)) = systems.iter().find(|(_, paths)| ![1, tests.len()].contains(&paths.len())) {
        return Err(Error::Usage(format!("give `{name}` one response for all test sets, or one for each")));
    }
    let mut options = args.scoring.read.clone();
    if tests.len() > 1 && systems.iter().any(|(_, paths)| paths.len() == 1) {
        // A choice of documents, even of all, lets a response have those of the other test sets too.
        options = ReadOptions { documents: options.documents.or(Some(String::new())), ..options };
    }
    let open = |(at, (name, paths)): (usize, (String, Vec<_>))| {
        let responses = systems.iter().map(|(_, paths)| args.scoring.response(paths[at % paths.len()]));
        Ok(Further { name, key: score::open_key(&paths, &options)?, responses: responses.collect::<Result<_>>()? })
    };
    let mut further = tests.into_iter().enumerate().map(open).collect::<Result<Vec<_>>>()?;
    let test = further.remove(0);
    let paths =
        args.train.iter().chain(args.test.iter().chain(&args.response).map(|it| &it.path)).chain(&args.patterns);
    let settings = Settings {
        scorer: args.scoring.scorer(paths)?,
        train: (!args.train.is_empty()).then(|| Corpus::open(&args.train, &args.scoring.unselective())).transpose()?,
        responses: systems.into_iter().map(|(name, _)| name).zip(test.responses).collect(),
        test_name: Some(test.name).filter(|name| !name.is_empty()),
        further,
        patterns: args.patterns.as_ref().map(Patterns::load).transpose()?,
        resampling: args.resampling,
        lexicon: args.lexicon.load()?,
        viewer_documents: if args.output.is_some() { args.viewer } else { 0 },
    };
    let report = Report::of(&test.key, &settings)?;
    if let Some(path) = &args.output {
        report.save(path)?;
        log::info!("wrote the report to {}", path.display());
    }
    if args.json { print::json(&report) } else { Ok(()) }
}
