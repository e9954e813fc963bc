//! A resolver as users hold it: trained, stored, loaded and run.

use std::path::Path;

use super::recipes::{self, Weights};
use super::{Clusters, DataDescription, Decoder, Header, Link, Linking, Preparation, Prepared, Reason};
use super::{ExtraFeatures, TrainSettings, Training, sieve};
use crate::corpus::Corpus;
use crate::document::{Coreference, Document, Extent, Format, Mention, Str};
use crate::mention::Source;
use crate::output::{self, versioned::Kind};
use crate::{Error, Result, input};

const FILE: Kind = Kind { name: "resolver", version: 1 };

/// A coreference resolver.
pub struct Resolver {
    weights: Weights,
    header: Option<Header>,
}

/// How [`Resolver::resolve`] works.
#[derive(Clone, Default)]
#[non_exhaustive]
pub struct Options {
    /// How the document gets its syntax and its mentions.
    pub preparation: Preparation,
    /// Keep the mentions that nothing is linked to, each as an entity.
    pub singletons: bool,
    /// Replaces a pair model's own decoder.
    pub decoder: Option<Decoder>,
    /// Give the strongest features of each link that a learned model makes.
    pub explain: bool,
    /// Leave the layers that were computed in the document. A document read from plain text always keeps them.
    pub keep_annotation: bool,
}

/// A link that a resolver made.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Decision {
    /// The mention that was resolved.
    pub anaphor: Extent,
    /// The mention that it was linked to.
    pub antecedent: Extent,
    /// The rule, or the score.
    pub reason: Reason,
}

impl Resolver {
    /// The embedded model for English.
    pub fn built_in() -> Result<Self> {
        Self::from_bytes(include_bytes!("../../models/english.resolver"), Path::new("the built-in model"))
    }

    /// Stanford's ordered rules, which need no training.
    pub fn sieve() -> Self {
        Self { weights: Weights::Sieve, header: None }
    }

    /// Reads a model file.
    pub fn load(path: impl AsRef<Path>) -> Result<Self> {
        Self::from_bytes(&input::read_bytes(path.as_ref())?, path.as_ref())
    }

    fn from_bytes(bytes: &[u8], path: &Path) -> Result<Self> {
        let file = FILE.open(bytes, path)?;
        let (header, weights): (Header, Weights) = (file.header()?, file.body()?);
        weights.linker().check().map_err(|fault| file.damaged(fault))?;
        Ok(Self { weights, header: Some(header) })
    }

    /// Writes a model file.
    pub fn save(&self, path: impl AsRef<Path>) -> Result<()> {
        let header = self.header.as_ref().ok_or_else(|| Error::Usage("the sieve has no model to store".into()))?;
        output::write_file(path.as_ref(), &FILE.store(header, &self.weights)?)
    }

    /// What the model is and what it was trained on; `None` for [`Resolver::sieve`].
    pub fn header(&self) -> Option<&Header> {
        self.header.as_ref()
    }

    /// Trains a resolver. The development corpus picks the epoch; without one the last is kept.
    pub fn train(
        settings: &TrainSettings,
        preparation: &Preparation,
        train: &Corpus,
        dev: Option<&Corpus>,
    ) -> Result<Self> {
        let prepare = |corpus: &Corpus| corpus.map(|document| preparation.labelled(document));
        let (train, dev) = (prepare(train)?, dev.map(prepare).transpose()?.unwrap_or_default());
        Self::train_prepared(Training { settings, train: &train, dev: &dev })
    }

    /// For studies, which prepare a corpus once and train on it many times.
    pub(crate) fn train_prepared(training: Training) -> Result<Self> {
        training.check_data()?;
        let Training { settings, train, dev } = training;
        let extra = ExtraFeatures::chosen(&settings.features, settings.patterns.as_deref(), train)?;
        let trained = recipes::train(Training { settings: &TrainSettings { extra, ..settings.clone() }, ..training })?;
        let header = Header {
            version: FILE.version,
            corefkit: env!("CARGO_PKG_VERSION").into(),
            model: settings.model,
            features: trained.model.linker().feature_names(),
            decoder: settings.decoder,
            mentions: train.first().map_or(Source::Detected, |prepared| prepared.source),
            seed: settings.seed,
            epoch: trained.epoch,
            select: settings.select,
            dev_score: trained.dev_score,
            train: DataDescription::of(train),
            dev: (!dev.is_empty()).then(|| DataDescription::of(dev)),
            note: settings.note.clone(),
        };
        Ok(Self { weights: trained.model, header: Some(header) })
    }

    /// Replaces the document's coreference layer by the resolver's entities.
    /// Returns the links behind them, in the order of their anaphors.
    pub fn resolve(&self, document: &mut Document, options: &Options) -> Result<Vec<Decision>> {
        self.check_decoder(options.decoder)?;
        let prepared = options.preparation.unlabelled(document.clone())?;
        let mut links = self.link(&prepared, Linking { decoder: options.decoder, explain: options.explain })?;
        links.sort_by_key(|link| (link.anaphor, link.antecedent));
        let layer = entities(document, &prepared, &links, options.singletons);
        if options.keep_annotation || document.origin.format == Format::Text {
            *document = prepared.document;
        }
        document.set_coreference(layer);
        let extent = |mention: usize| prepared.mentions[mention].extent.clone();
        let decision = |link: Link| Decision {
            anaphor: extent(link.anaphor),
            antecedent: extent(link.antecedent),
            reason: link.reason,
        };
        Ok(links.into_iter().map(decision).collect())
    }

    pub(crate) fn link(&self, prepared: &Prepared, linking: Linking) -> Result<Vec<Link>> {
        self.weights.linker().link(prepared, linking)
    }

    pub(crate) fn check_decoder(&self, decoder: Option<Decoder>) -> Result<()> {
        match decoder {
            Some(decoder) if !self.weights.linker().takes_decoder() => {
                let model = self.header.as_ref().map_or(super::ModelName::Sieve, |header| header.model);
                Err(Error::Usage(format!("--decoder {decoder} is for pair models, and `{model}` is none")))
            }
            _ => Ok(()),
        }
    }
}

fn entities(original: &Document, prepared: &Prepared, links: &[Link], singletons: bool) -> Coreference {
    let mut chains = Clusters::from_links(prepared.len(), links).into_chains();
    if singletons {
        drop_variants(&mut chains, prepared);
    } else {
        chains.retain(|chain| chain.len() > 1);
    }
    let mut layer = Coreference::default();
    for chain in chains {
        let entity = layer.add_entity(Str::EMPTY);
        layer.mentions.extend(chain.into_iter().map(|mention| {
            let profile = &prepared.mentions[mention];
            let mut mention = Mention::new(entity, profile.extent.clone());
            // A given mention keeps what the corpus says of its words, but nothing of its entity.
            if let Some(given) = profile.gold {
                (mention.head, mention.min_span) = (original[given].head, original[given].min_span.clone());
            }
            mention
        }));
    }
    layer
}

/// Detection offers several spans for one head: only the usual one stands as a singleton, and only if none is linked.
fn drop_variants(chains: &mut Vec<Vec<usize>>, prepared: &Prepared) {
    if prepared.source == Source::Detected {
        let usual = sieve::usual_mentions(prepared);
        let head = |mention: usize| prepared.mentions[mention].head;
        let linked = chains.iter().filter(|chain| chain.len() > 1).flatten();
        let linked: rustc_hash::FxHashSet<_> = linked.map(|&mention| head(mention)).collect();
        chains.retain(|chain| chain.len() > 1 || usual[chain[0]] && !linked.contains(&head(chain[0])));
    }
}
