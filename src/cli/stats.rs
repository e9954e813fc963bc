//! `corefkit stats`

use serde::Serialize;

use super::annotating::AnnotateArgs;
use super::named::{self, NamedPath, Several};

use super::print::{self, Grid};
use crate::Result;
use crate::corpus::ReadOptions;
use crate::diagnose::CorpusProfile;
use crate::stats::{Counts, Stats};

/// Count documents, words, mentions and entities, by genre
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  corefkit stats corpus/
  corefkit stats wikicoref/mmax --level OntoNotesScheme --json
  corefkit stats gum=gum/train litbank=litbank/ --profile --style latex
  zcat train.conllu.gz | corefkit stats -")]
pub(super) struct Args {
    /// Files or folders, or `-`; as NAME=PATH, several corpora side by side
    #[arg(value_name = "PATH", required = true)]
    paths: Vec<NamedPath>,

    /// Also count the kinds of mention, chain lengths, distances, and what the scheme marks
    #[arg(long)]
    profile: bool,

    /// Print one JSON object
    #[arg(long)]
    json: bool,

    #[command(flatten)]
    read: ReadOptions,

    #[command(flatten)]
    annotate: AnnotateArgs,
}

#[derive(Serialize)]
struct Figures {
    #[serde(flatten)]
    stats: Stats,
    #[serde(skip_serializing_if = "Option::is_none")]
    profile: Option<CorpusProfile>,
}

pub(super) fn run(args: Args) -> Result<()> {
    let measure = |(name, paths): (String, Vec<_>)| {
        let corpus = args.read.open(&paths)?;
        if !args.profile {
            return Ok((name, Figures { stats: Stats::of(&corpus)?, profile: None }));
        }
        let corpus = corpus.rereadable()?;
        let profile = CorpusProfile::of(&corpus, &args.annotate.settings()?)?;
        Ok((name, Figures { stats: Stats::of(&corpus)?, profile: Some(profile) }))
    };
    let corpora = named::corpora(&args.paths).into_iter().map(measure).collect::<Result<Vec<_>>>()?;
    let sizes = match &corpora[..] {
        [(name, figures)] if name.is_empty() && args.json => return print::json(figures),
        [(name, Figures { stats, .. })] if name.is_empty() => sizes(
            "genre",
            stats.genres.iter().map(|(genre, counts)| (&**genre, counts)).chain([("total", &stats.total)]),
        ),
        _ if args.json => return print::json(&Several { corpora: &corpora }),
        _ => sizes("corpus", corpora.iter().map(|(name, figures)| (&**name, &figures.stats.total))),
    };
    print::text(Vec::from_iter([sizes].into_iter().chain(profiles(&corpora)).map(|grid| grid.to_string())).join("\n"))
}

/// A table for each part, with a column for each corpus.
fn profiles(corpora: &[(String, Figures)]) -> Vec<Grid> {
    let parts: Vec<Vec<_>> =
        corpora.iter().filter_map(|(_, it)| Some(it.profile.as_ref()?.parts().collect())).collect();
    let table = |part: usize| {
        let (title, rows) = &parts[0][part];
        let names = corpora.iter().map(|(name, _)| if name.is_empty() { "count" } else { name });
        let mut grid = Grid::new([*title].into_iter().chain(names));
        for (row, (name, _)) in rows.iter().enumerate() {
            grid.row([name.to_string()].into_iter().chain(parts.iter().map(|own| own[part].1[row].1.to_string())));
        }
        grid
    };
    (0..parts.first().map_or(0, Vec::len)).map(table).collect()
}

fn sizes<'a>(title: &str, rows: impl Iterator<Item = (&'a str, &'a Counts)>) -> Grid {
    let mut grid = Grid::new([
        title,
        "documents",
        "sentences",
        "words",
        "mentions",
        "entities",
        "singletons",
        "discontinuous",
        "zeros",
    ]);
    for (name, &counts) in rows {
        let Counts { documents, sentences, words, mentions, entities, singletons, discontinuous, zeros } = counts;
        let figures = [documents, sentences, words, mentions, entities, singletons, discontinuous, zeros];
        grid.row([name.to_owned()].into_iter().chain(figures.map(|figure| figure.to_string())));
    }
    grid
}
