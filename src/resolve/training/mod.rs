//! What every trainer shares: its settings, its data, and the choice of an epoch on dev.

pub(super) mod added;
pub(super) mod checkpoint;
pub(super) mod objective;

use std::num::NonZeroUsize;
use std::path::PathBuf;

use rand::SeedableRng;
use rand_pcg::Pcg64;
use rayon::prelude::*;
use rustc_hash::FxHashSet;
use serde::{Deserialize, Serialize};

use self::added::Added;
use super::{Clusters, Decoder, Link, Linker, Linking, ModelName, Select, Takes};
use crate::document::{Document, Extent};
use crate::features::Prepared;
use crate::score::Counts;
use crate::{Error, Result, progress, watch};

#[cfg(feature = "cli")]
const WITHOUT_MEANS: &str =
    "Leave a deep model's averaged vectors out: those of a mention, its neighbours, its sentence and its document";

/// How to train.
#[derive(Clone, Debug)]
#[cfg_attr(feature = "cli", derive(clap::Args))]
#[non_exhaustive]
pub struct TrainSettings {
    /// The kind of resolver
    #[cfg_attr(feature = "cli", arg(long, value_enum, value_name = "NAME"))]
    pub model: ModelName,
    /// Use as extra features the values in this file from `mine`
    #[cfg_attr(feature = "cli", arg(long, value_name = "FILE"))]
    pub patterns: Option<PathBuf>,
    /// Add every value of `all` features, or of those listed as for `features`; with --patterns, keep only these
    #[cfg_attr(feature = "cli", arg(long, value_name = "LIST", value_delimiter = ',', allow_hyphen_values = true))]
    pub features: Vec<String>,
    /// The metric by which the best epoch is chosen
    #[cfg_attr(feature = "cli", arg(long, value_enum, value_name = "METRIC", default_value_t))]
    pub select: Select,
    /// How a model that classifies mention pairs builds its chains (default: the model's own)
    #[cfg_attr(feature = "cli", arg(long, value_enum, value_name = "NAME"))]
    pub decoder: Option<Decoder>,
    /// The number of epochs (default: the model's own)
    #[cfg_attr(feature = "cli", arg(long, value_name = "N", value_parser = clap::builder::RangedU64ValueParser::<usize>::new().range(1..)))]
    pub epochs: Option<usize>,
    /// The same seed, data and settings give the same model
    #[cfg_attr(feature = "cli", arg(long, value_name = "N", default_value_t = 1))]
    pub seed: u64,
    /// The word vectors of a deep model or of e2e-coref
    #[cfg_attr(feature = "cli", arg(long, value_name = "SOURCE"))]
    pub vectors: Option<String>,
    /// Whether a deep model also reads the means of the vectors in and around a mention
    #[cfg_attr(feature = "cli", arg(long = "no-mean-vectors", action = clap::ArgAction::SetFalse, help = WITHOUT_MEANS))]
    pub mean_vectors: bool,
    /// The pretrained encoder of `transformer` or `seq2seq`: a folder, or a model on the Hugging Face hub
    #[cfg_attr(feature = "cli", arg(long, value_name = "SOURCE"))]
    pub encoder: Option<String>,
    /// Train so many networks of e2e-coref, and average them
    #[cfg_attr(feature = "cli", arg(long, value_name = "N", default_value = "1"))]
    pub ensemble: NonZeroUsize,
    /// Where a long training keeps its work, so that it can resume. The command uses `MODEL.checkpoint`, and removes it
    #[cfg_attr(feature = "cli", arg(long, value_name = "DIR"))]
    pub checkpoint: Option<PathBuf>,
    /// A line for the model's header, such as the data's source and licence
    #[cfg_attr(feature = "cli", arg(long, value_name = "TEXT"))]
    pub note: Option<String>,
    /// What `features`, `patterns` and the user's columns come to on the training data.
    #[cfg_attr(feature = "cli", arg(skip))]
    pub(crate) added: Added,
    /// Changes with the contents of all that a training reads beside its documents. A checkpoint holds for one value.
    #[cfg_attr(feature = "cli", arg(skip))]
    pub(crate) inputs: u64,
}

impl TrainSettings {
    /// The model's own recipe, with seed 1.
    pub fn new(model: ModelName) -> Self {
        let (select, features, patterns, added) = Default::default();
        Self {
            model,
            seed: 1,
            select,
            epochs: None,
            decoder: None,
            features,
            patterns,
            vectors: None,
            mean_vectors: true,
            encoder: None,
            ensemble: NonZeroUsize::MIN,
            checkpoint: None,
            note: None,
            added,
            inputs: 0,
        }
    }
}

/// A trainer's input.
#[derive(Clone, Copy)]
pub(crate) struct Training<'a> {
    pub settings: &'a TrainSettings,
    pub train: &'a [Prepared],
    /// Further corpora, each with a scheme of its own.
    pub also: &'a [Vec<Prepared>],
    /// Empty when the user gave none: the last epoch is kept.
    pub dev: &'a [Prepared],
}

/// The model of the chosen epoch.
#[derive(Serialize, Deserialize)]
pub(crate) struct Trained<M> {
    pub model: M,
    /// Counted from 1.
    pub epoch: usize,
    /// The selecting metric on dev, as a fraction of 1.
    pub dev_score: Option<f64>,
}

impl<M> Trained<M> {
    pub fn map<N>(self, wrap: impl FnOnce(M) -> N) -> Trained<N> {
        Trained { model: wrap(self.model), epoch: self.epoch, dev_score: self.dev_score }
    }

    /// Becomes the best if it scores higher on dev, or if there is no dev.
    pub fn compete(self, best: &mut Option<Self>) {
        if self.dev_score.is_none() || best.as_ref().is_none_or(|best| self.dev_score > best.dev_score) {
            *best = Some(self);
        }
    }
}

impl Training<'_> {
    /// The source of all of a training's randomness.
    pub fn rng(&self) -> Pcg64 {
        Pcg64::seed_from_u64(self.settings.seed)
    }

    /// Whether most of the training data is in another language than English.
    pub fn is_universal(&self) -> bool {
        2 * self.train.iter().filter(|prepared| prepared.grammar().is_universal()).count() > self.train.len()
    }

    /// Runs `epoch(1)`, `epoch(2)`… and keeps the model that does best on dev. Each call trains one
    /// epoch more and returns a copy of the model as it then stands.
    pub fn best_epoch<M: Linker>(
        &self,
        recipe_epochs: usize,
        mut epoch: impl FnMut(usize) -> Result<M>,
    ) -> Result<Trained<M>> {
        let epochs = self.settings.epochs.unwrap_or(recipe_epochs);
        let bar = progress::bar(epochs as u64, "training");
        let check = watch::checker();
        let mut best: Option<Trained<M>> = None;
        for number in 1..=epochs {
            check()?;
            let model = epoch(number)?;
            let ended = Trained { dev_score: self.dev_score(&model)?, model, epoch: number };
            log::info!("{}", self.report(&ended, epochs));
            ended.compete(&mut best);
            bar.inc(1);
        }
        bar.finish_and_clear();
        best.ok_or_else(|| Error::Usage("training needs at least one epoch".into()))
    }

    /// The line that tells the user of an epoch's end.
    pub fn report<M>(&self, ended: &Trained<M>, epochs: usize) -> String {
        let result = ended.dev_score.map(|score| format!(": dev {} {:.2}", self.settings.select, 100.0 * score));
        format!("epoch {} of {epochs}{}", ended.epoch, result.unwrap_or_default())
    }

    /// The selecting metric of a model on dev, if there is a dev set.
    pub fn dev_score(&self, model: &impl Linker) -> Result<Option<f64>> {
        let linking = Linking { decoder: self.settings.decoder, explain: false };
        self.dev_score_by(|place| Ok(count(&self.dev[place], &model.link(&self.dev[place], linking)?)))
    }

    /// The first of some settings that scores best on dev, and that score. `count` takes a position in `dev`.
    pub fn best_on_dev<T: Copy + Sync>(
        &self,
        settings: impl IntoIterator<Item = T>,
        count: impl Fn(T, usize) -> Result<Counts> + Sync,
    ) -> Result<(T, Option<f64>)> {
        let scored = settings.into_iter().map(|one| Ok((one, self.dev_score_by(|place| count(one, place))?)));
        let scored = scored.collect::<Result<Vec<_>>>()?.into_iter();
        Ok(scored.reduce(|best, next| if next.1 > best.1 { next } else { best }).expect("there is a setting"))
    }

    fn dev_score_by(&self, count: impl Fn(usize) -> Result<Counts> + Sync) -> Result<Option<f64>> {
        if self.dev.is_empty() {
            return Ok(None);
        }
        let counts = (0..self.dev.len()).into_par_iter().map(&count);
        // Summed in order, so that the thread count cannot change the last digit.
        let scores = counts.collect::<Result<Vec<_>>>()?.into_iter().sum::<Counts>().scores();
        Ok(Some(match self.settings.select {
            Select::Lea => scores.lea.f1,
            Select::Conll => scores.conll.f1,
        }))
    }

    /// Refuses data from which nothing can be learned or chosen.
    pub(super) fn check_data(&self) -> Result<()> {
        let has_link = |prepared: &Prepared| {
            if !self.settings.model.takes(Takes::Mentions) {
                return prepared.document.coreference().entity_sizes().iter().any(|&size| size > 1);
            }
            let mut seen = FxHashSet::default();
            prepared.mentions.iter().filter_map(|mention| mention.entity).any(|entity| !seen.insert(entity))
        };
        let refuse = |data| Err(Error::Data(format!("the {data} data has no two coreferent mentions")));
        if !self.train.iter().any(has_link) {
            return refuse("training");
        }
        if !self.dev.is_empty() && !self.dev.iter().any(has_link) {
            return refuse("development");
        }
        Ok(())
    }
}

/// The counts of the links' entities against a labelled document's own, singletons dropped on both sides.
pub(crate) fn count(prepared: &Prepared, links: &[Link]) -> Counts {
    count_by(&prepared.document, prepared.len(), links, |mention| scored_extent(prepared, mention))
}

/// The same for links between so many mentions with these extents.
pub(crate) fn count_by(
    document: &Document,
    mentions: usize,
    links: &[Link],
    extent: impl Fn(usize) -> Extent,
) -> Counts {
    let key = document.coreference().chains().into_iter().filter(|chain| chain.len() > 1);
    let response = Clusters::from_links(mentions, links).into_chains().into_iter().filter(|chain| chain.len() > 1);
    Counts::of(
        key.map(|chain| chain.into_iter().map(|mention| document[mention].extent.clone())),
        response.map(|chain| chain.into_iter().map(&extent)),
    )
}

/// Outside English a candidate counts as the gold mention with its head.
pub(crate) fn scored_extent(prepared: &Prepared, mention: usize) -> Extent {
    let mention = &prepared.mentions[mention];
    let gold = mention.gold.filter(|_| prepared.grammar().is_universal());
    gold.map_or(&mention.extent, |gold| &prepared.document[gold].extent).clone()
}
