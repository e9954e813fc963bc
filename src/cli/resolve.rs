//! `corefkit resolve`

use std::fmt::Write as _;
use std::io::Write as _;
use std::path::{Path, PathBuf};

use super::annotating::AnnotateArgs;
use super::mentioning::{ExtraArgs, MentionArgs, NamesArgs};
use super::writing::WriteArgs;
use crate::convert::Otherwise;
use crate::corpus::ReadOptions;
use crate::document::{Document, Extent};
use crate::output::Output;
use crate::resolve::{Decision, Decoder, Options, Preparation, Reason, Resolver};
use crate::{Error, Result, frame};

const EXPLANATION_COLUMNS: &str = "document\tanaphor\tanaphor_text\tantecedent\tantecedent_text\tscore\treason\n";

/// Find the coreference chains in plain text or a corpus
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  corefkit resolve story.txt --to offsets
  corefkit resolve story.txt --replace pronouns
  corefkit resolve story.txt --model transformer --to offsets
  corefkit resolve reviews.csv --text-column body --id-column id -o reviews.jsonl
  corefkit resolve story.txt --explain -o story.conllu
  corefkit resolve test/ --model sieve -o response.conll
  corefkit resolve test/ --model pairs.model --mentions gold --decoder ilp --to jsonlines -o response.jsonl

Where neither --to nor the extension of -o names a format, it writes the input's: conllu for plain text, and
offsets for a table of texts.")]
pub(super) struct Args {
    /// Files or folders, or `-`
    #[arg(value_name = "PATH", required = true)]
    paths: Vec<PathBuf>,

    /// A file from `train`; `sieve`, which is rules; or `transformer`, which is the most accurate and downloads 500 MB once
    #[arg(long, value_name = "MODEL", default_value = "built-in")]
    model: PathBuf,

    /// A folder with the model's pretrained encoder, in place of a download
    #[arg(long, value_name = "SOURCE")]
    encoder: Option<String>,

    #[command(flatten)]
    write: WriteArgs,

    /// What to do with singletons, which are entities with one mention
    #[arg(long, value_enum, default_value_t)]
    singletons: Singletons,

    /// How a model that classifies mention pairs builds its chains [default: as it was trained]
    #[arg(long, value_enum, value_name = "NAME")]
    decoder: Option<Decoder>,

    /// List each link with its rule or strongest features, as TSV [default: on stdout; on stderr if -o is stdout]
    #[arg(long, value_name = "FILE", require_equals = true)]
    explain: Option<Option<PathBuf>>,

    /// Also write the tags, dependencies and names that were computed; plain text always gets them
    #[arg(long)]
    keep_annotation: bool,

    #[command(flatten)]
    names: NamesArgs,

    #[command(flatten)]
    mentions: MentionArgs,

    #[command(flatten)]
    extra: ExtraArgs,

    #[command(flatten)]
    read: ReadOptions,

    #[command(flatten)]
    annotate: AnnotateArgs,
}

#[derive(Clone, Copy, Default, PartialEq, clap::ValueEnum)]
pub(super) enum Singletons {
    Keep,
    #[default]
    Drop,
}

pub(super) fn run(args: Args) -> Result<()> {
    let resolver = Resolver::open(&args.model)?;
    let corpus = args.read.open(&args.paths)?;
    let (renderer, mut writer) = args.write.open(Otherwise::Input(&corpus), &corpus)?;
    let usual = |preparation: &Preparation| resolver.usual_mentions(&preparation.extra);
    let mut options = Options {
        preparation: args.mentions.preparation(args.annotate.settings()?, args.extra.read(&args.read)?, usual)?,
        singletons: args.singletons == Singletons::Keep,
        decoder: args.decoder,
        encoder: args.encoder,
        explain: args.explain.is_some(),
        judge: args.write.replace().is_some() && args.write.min_confidence != Some(0.0),
        keep_annotation: args.keep_annotation || renderer.reads_syntax(),
    };
    args.names.add_to(&mut options.preparation, &args.read)?;
    resolver.check(&options)?;
    let mut explanations = args.explain.map(|path| Explanations::create(path, &args.write.output)).transpose()?;

    let resolve = |mut document: Document| {
        let decisions = resolver.resolve(&mut document, &options)?;
        let explained = if options.explain { explain(&document, &decisions) } else { String::new() };
        Ok((renderer.render(document)?, explained))
    };
    corpus.for_each(resolve, |(rendered, explained)| {
        writer.write(rendered)?;
        explanations.as_mut().map_or(Ok(()), |explanations| explanations.write(&explained))
    })?;
    options.preparation.extra.check_matches()?;
    writer.finish()?;
    explanations.map_or(Ok(()), Explanations::finish)
}

/// Where `--explain` writes.
enum Explanations {
    File(Box<Output>, PathBuf),
    Stderr,
}

impl Explanations {
    fn create(path: Option<PathBuf>, corpus_output: &Path) -> Result<Self> {
        let mut explanations = match path {
            Some(path) if path == corpus_output => {
                return Err(Error::Usage("--explain and -o name the same output".into()));
            }
            None if corpus_output == Path::new("-") => Self::Stderr,
            path => {
                let path = path.unwrap_or_else(|| "-".into());
                Self::File(Box::new(Output::create(&path)?), path)
            }
        };
        explanations.write(EXPLANATION_COLUMNS)?;
        Ok(explanations)
    }

    fn write(&mut self, rows: &str) -> Result<()> {
        match self {
            Self::File(output, path) => output.write_all(rows.as_bytes()).map_err(Error::io(path)),
            // A closed stderr must not cost the user the response.
            Self::Stderr => std::io::stderr().write_all(rows.as_bytes()).or(Ok(())),
        }
    }

    fn finish(self) -> Result<()> {
        if let Self::File(output, _) = self { output.commit() } else { Ok(()) }
    }
}

fn explain(document: &Document, decisions: &[Decision]) -> String {
    let name = cell(&document.key());
    let mention = |extent: &Extent| match extent.hull() {
        Some(span) => format!("{}..{}\t{}", span.first.0, span.last.0, cell(&document.text_of(extent))),
        None => "zero\t".into(),
    };
    let mut rows = String::new();
    for Decision { anaphor, antecedent, reason } in decisions {
        let (score, reason) = match reason {
            Reason::Rule(rule) => (String::new(), (*rule).to_owned()),
            Reason::Learned { score, evidence } => {
                let shares = evidence.iter().map(|item| format!("{} ({:+.2})", item.feature, item.weight));
                (format!("{score:.2}"), shares.collect::<Vec<_>>().join(", "))
            }
        };
        let reason = if reason.is_empty() { reason } else { cell(&reason) };
        let _ = writeln!(rows, "{name}\t{}\t{}\t{score}\t{reason}", mention(anaphor), mention(antecedent));
    }
    rows
}

/// A corpus's text must not start a row or a column, steer a terminal, or run in a spreadsheet.
fn cell(text: &str) -> String {
    frame::quoted(&text.replace(char::is_control, " "), b'\t')
}
