//! The options and tables that the studies of resolvers share.

use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};

use serde_json::{Value, json};

use super::CellArgs;
use crate::cli::annotating::AnnotateArgs;
use crate::cli::mentioning::MentionArgs;
use crate::cli::print::Grid;
use crate::cli::reading::ReadArgs;
use crate::mention::Source;
use crate::resolve::{Options, Select};
use crate::score::{Scorer, Settings, Singletons, percent};
use crate::study::lab::{Common, Data, Lab};
use crate::study::models::VariantRow;
use crate::{Error, Result, annotate};

#[derive(clap::Args)]
pub(super) struct LabArgs {
    /// The corpus to learn from
    #[arg(long, value_name = "PATH", num_args = 1.., required = true)]
    train: Vec<PathBuf>,

    /// The corpus that picks epochs and thresholds
    #[arg(long, value_name = "PATH", num_args = 1..)]
    dev: Vec<PathBuf>,

    /// The corpus to score on; paths with different names are scored apart [default: the --dev corpus]
    #[arg(long, value_name = "[NAME=]PATH", num_args = 1.., required_unless_present = "dev")]
    test: Vec<PathBuf>,

    /// A model is trained with each seed, and the figures are means
    #[arg(long, visible_alias = "seed", value_name = "LIST", value_delimiter = ',', default_value = "1")]
    pub seeds: Vec<u64>,

    /// The metric that picks the epoch
    #[arg(long, value_enum, value_name = "METRIC", default_value_t)]
    select: Select,

    /// The number of epochs [default: each model's own]
    #[arg(long, value_name = "N")]
    epochs: Option<NonZeroUsize>,

    /// The word vectors of the deep models, as for `train`
    #[arg(long, value_name = "SOURCE")]
    vectors: Option<String>,

    /// Whether the key's entities with one mention count; the resolvers give none
    #[arg(long, value_enum, value_name = "WHAT", default_value = "keep")]
    singletons: Singletons,

    /// Print one JSON object
    #[arg(long)]
    pub json: bool,

    #[command(flatten)]
    cells: CellArgs,

    #[command(flatten)]
    mentions: MentionArgs,

    #[command(flatten)]
    read: ReadArgs,

    #[command(flatten)]
    annotate: AnnotateArgs,
}

/// Splits `NAME=PATH`, unless a file has that very name.
pub(super) fn named(argument: &Path) -> (Option<&str>, &Path) {
    match argument.to_str().and_then(|text| text.split_once('=')) {
        Some((name, path)) if !name.is_empty() && !argument.exists() => (Some(name), Path::new(path)),
        _ => (None, argument),
    }
}

impl LabArgs {
    fn common(&self) -> Common {
        Common { select: self.select, epochs: self.epochs.map(NonZeroUsize::get), vectors: self.vectors.clone() }
    }

    /// What every cell depends on, apart from the data.
    fn conditions(&self) -> Value {
        json!({"mentions": self.mentions.source(Source::Detected), "singletons": self.singletons, "training": self.common()})
    }

    /// The conditions and the seeds, for `--json`.
    pub fn settings(&self) -> Value {
        let mut settings = self.conditions();
        settings["seeds"] = json!(self.seeds);
        settings
    }

    /// The paths of each test corpus, in the order of their names' first use.
    fn tests(&self) -> Vec<(&str, Vec<&Path>)> {
        let mut tests: Vec<(&str, Vec<&Path>)> = Vec::new();
        for (name, path) in self.test.iter().map(|argument| named(argument)) {
            let name = name.unwrap_or("test");
            match tests.iter_mut().find(|(known, _)| *known == name) {
                Some((_, paths)) => paths.push(path),
                None => tests.push((name, vec![path])),
            }
        }
        if tests.is_empty() {
            tests.push(("dev", self.dev.iter().map(PathBuf::as_path).collect()));
        }
        tests
    }

    /// Reads and annotates the corpora.
    pub fn open(&self) -> Result<Lab> {
        let annotation = self.annotate.settings()?;
        let read = |paths: &[&Path]| match paths {
            [] => Ok(Vec::new()),
            _ => self
                .read
                .open(paths)?
                .map(|mut document| annotate::complete(&mut document, &annotation).map(|_| document)),
        };
        let [train, dev] = [&self.train, &self.dev].map(|paths| Vec::from_iter(paths.iter().map(PathBuf::as_path)));
        let tests = self.tests();
        let test = |(name, paths): &(&str, Vec<&Path>)| match read(paths)? {
            documents if documents.iter().all(|document| document.mentions().is_empty()) => {
                Err(Error::Data(format!("the corpus `{name}` has no mentions to score against")))
            }
            documents => Ok((name.to_string(), documents)),
        };
        let data =
            Data { train: read(&train)?, dev: read(&dev)?, tests: tests.iter().map(test).collect::<Result<_>>()? };

        let mut inputs = [train, dev].concat();
        inputs.extend(tests.iter().flat_map(|(_, paths)| paths));
        inputs.extend(self.mentions.lexicon_files().iter().map(PathBuf::as_path));
        inputs.extend(self.vectors.iter().map(Path::new).filter(|path| path.exists()));
        let context = json!([self.conditions(), data.fingerprint(), format!("{:?}", self.annotate)]);
        let preparation = self.mentions.preparation(annotation)?;
        Ok(Lab {
            cells: self.cells.open(&context, &inputs)?,
            data,
            common: self.common(),
            options: Options { preparation, ..Options::default() },
            scorer: Scorer::new(Settings { singletons: self.singletons, ..Settings::default() }),
        })
    }
}

pub(super) fn change(difference: f64) -> String {
    let figure = percent(difference);
    if figure.starts_with('-') { figure } else { format!("+{figure}") }
}

/// Each variant beside the first.
pub(super) fn variant_table(rows: &[VariantRow]) -> Grid {
    let mut grid = Grid::new(["test", "variant", "CoNLL", "change", "LEA", "change", "CoNLL by seed", "p by seed"]);
    for row in rows {
        let by_seed: Vec<_> = row.scores.by_seed.iter().map(|figures| percent(figures.conll)).collect();
        let [conll_change, lea_change, p_values] =
            row.against_first.as_ref().map_or_else(Default::default, |contrast| {
                let p_values: Vec<_> = contrast.p_values.iter().map(|p| format!("{:.4}", p.conll)).collect();
                [change(contrast.difference.conll), change(contrast.difference.lea), p_values.join(" ")]
            });
        let [conll, lea] = [row.scores.mean.conll, row.scores.mean.lea].map(percent);
        grid.row([&row.test, &row.variant, &conll, &conll_change, &lea, &lea_change, &by_seed.join(" "), &p_values]);
    }
    grid
}
