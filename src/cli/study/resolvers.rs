//! The options and tables that the studies of resolvers share.

use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};

use super::cache::CacheArgs;
use crate::Result;
use crate::cli::annotating::AnnotateArgs;
use crate::cli::mentioning::MentionArgs;
use crate::cli::print::Grid;
use crate::corpus::ReadOptions;
use crate::mention::Source;
use crate::resolve::Select;
use crate::score::{Singletons, percent};
use crate::study::{OnTest, ResolverSettings, ResolverStudy, VariantRow};

#[derive(clap::Args)]
pub(super) struct ResolverArgs {
    /// The corpus to learn from
    #[arg(long, value_name = "PATH", num_args = 1.., required = true)]
    train: Vec<PathBuf>,

    /// The development set, on which epochs and thresholds are chosen
    #[arg(long, value_name = "PATH", num_args = 1..)]
    dev: Vec<PathBuf>,

    /// The corpus to score on; paths with different names are scored apart [default: the --dev corpus]
    #[arg(long, value_name = "[NAME=]PATH", num_args = 1.., required_unless_present = "dev")]
    test: Vec<PathBuf>,

    /// A model is trained with each seed, and the figures are means
    #[arg(long, visible_alias = "seed", value_name = "LIST", value_delimiter = ',', default_value = "1")]
    seeds: Vec<u64>,

    /// The metric by which the best epoch is chosen
    #[arg(long, value_enum, value_name = "METRIC", default_value_t)]
    select: Select,

    /// The number of epochs [default: each model's own]
    #[arg(long, value_name = "N")]
    epochs: Option<NonZeroUsize>,

    /// The word vectors of the deep models, as for `train`
    #[arg(long, value_name = "SOURCE")]
    vectors: Option<String>,

    /// The pretrained encoder of transformer and seq2seq, as for `train`
    #[arg(long, value_name = "SOURCE")]
    encoder: Option<String>,

    /// Leave a deep model's averaged vectors out: those of a mention, its neighbours, its sentence and its document
    #[arg(long)]
    no_mean_vectors: bool,

    /// Whether the key's entities with one mention count; the resolvers give none
    #[arg(long, value_enum, value_name = "WHAT", default_value = "keep")]
    singletons: Singletons,

    /// Print one JSON object
    #[arg(long)]
    pub json: bool,

    #[command(flatten)]
    cache: CacheArgs,

    #[command(flatten)]
    mentions: MentionArgs,

    #[command(flatten)]
    read: ReadOptions,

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

impl ResolverArgs {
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
        tests
    }

    /// Reads and annotates the corpora.
    pub fn open(&self) -> Result<ResolverStudy> {
        let settings = ResolverSettings {
            seeds: self.seeds.clone(),
            select: self.select,
            epochs: self.epochs,
            vectors: self.vectors.clone(),
            encoder: self.encoder.clone(),
            mean_vectors: !self.no_mean_vectors,
            singletons: self.singletons,
            mentions: self.mentions.source(Source::Detected),
            lexicons: self.mentions.lexicon_files().to_vec(),
            annotation: self.annotate.settings()?,
            cache: self.cache.cells.clone(),
        };
        let dev = (!self.dev.is_empty()).then(|| self.read.open(&self.dev)).transpose()?;
        let tests = self.tests().into_iter().map(|(name, paths)| Ok((name.to_owned(), self.read.open(&paths)?)));
        ResolverStudy::open(&self.read.open(&self.train)?, dev.as_ref(), &tests.collect::<Result<Vec<_>>>()?, settings)
    }
}

pub(super) fn change(difference: f64) -> String {
    let figure = percent(difference);
    if figure.starts_with('-') { figure } else { format!("+{figure}") }
}

/// Each variant beside the first.
pub(super) fn variant_table(rows: &[VariantRow]) -> Grid {
    let names = ["test", "variant", "CoNLL", "change", "LEA", "change", "CoNLL by seed", "p by seed"];
    let mut grid = Grid::new(names.into_iter().chain(["min CoNLL", "min LEA"]));
    for row in rows {
        let OnTest { test, scores, minimum_span } = &row.on;
        let by_seed: Vec<_> = scores.by_seed.iter().map(|figures| percent(figures.conll)).collect();
        let [conll_change, lea_change, p_values] =
            row.against_first.as_ref().map_or_else(Default::default, |contrast| {
                let p_values: Vec<_> = contrast.p_values.iter().map(|p| format!("{:.4}", p.conll)).collect();
                [change(contrast.difference.conll), change(contrast.difference.lea), p_values.join(" ")]
            });
        let [conll, lea] = [scores.mean.conll, scores.mean.lea].map(percent);
        let minimum = [minimum_span.mean.conll, minimum_span.mean.lea].map(percent);
        let cells = [test, &row.variant, &conll, &conll_change, &lea, &lea_change, &by_seed.join(" "), &p_values];
        grid.row(cells.into_iter().chain(&minimum));
    }
    grid
}
