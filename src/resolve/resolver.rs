//! A resolver as users hold it: trained, stored, loaded and run.

use std::path::Path;
use std::sync::Arc;

use super::added::Added;
use super::boosted::Scheme;
use super::file::Learned;
use super::languages::Languages;
use super::model::{Decision, Model, keeps_annotation};
use super::sieve::Sieve;
use super::{
    DataDescription, Decoder, Header, Linking, ModelName, Preparation, TrainSettings, Training, file, recipes,
};
use crate::corpus::Corpus;
use crate::document::Document;
use crate::features::{Column, Extractor, Input, Prepared};
use crate::mention::Source;
use crate::{Choice, Error, Result, input, output};

/// A coreference resolver. Its clones share the model.
#[derive(Clone)]
pub struct Resolver {
    model: Arc<dyn Model>,
    learned: Arc<Learned>,
    header: Option<Header>,
}

/// How [`Resolver::resolve`] works.
#[derive(Clone, Default)]
#[non_exhaustive]
pub struct Options {
    /// How the document gets its syntax and its mentions.
    pub preparation: Preparation,
    /// Keep the mentions that nothing is linked to, each as an entity. A model that was trained on a corpus with
    /// singletons keeps those that such a corpus would mark.
    pub singletons: bool,
    /// Replaces a pair model's own decoder.
    pub decoder: Option<Decoder>,
    /// Give the strongest features of each link that a learned model makes.
    pub explain: bool,
    /// Leave the layers that were computed in the document. A document read from plain text always keeps them.
    pub keep_annotation: bool,
    /// Where to find the model's pretrained encoder, if not where training found it: a folder, or a model on the hub.
    pub encoder: Option<String>,
}

impl Resolver {
    /// The embedded model for English.
    pub fn built_in() -> Result<Self> {
        Self::embedded(include_bytes!("../../models/english.resolver"))
    }

    /// The embedded model for English that also reads a pretrained encoder. It is more accurate and much slower. Its
    /// first use downloads the encoder, roberta-base, which has 500 MB.
    pub fn transformer() -> Result<Self> {
        #[cfg(feature = "neural")]
        return Self::embedded(include_bytes!("../../models/english.transformer"));
        #[cfg(not(feature = "neural"))]
        Err(Error::Usage("`transformer` needs a build with the `neural` feature".into()))
    }

    fn embedded(bytes: &[u8]) -> Result<Self> {
        let (header, model, learned) = file::load(bytes, Path::new("the built-in model"))?;
        let learned = Arc::new(Learned { languages: Some(Languages::english()), ..learned });
        Ok(Self { model, learned, header: Some(header) })
    }

    /// Stanford's ordered rules, which need no training.
    pub fn sieve() -> Self {
        Self { model: Arc::new(Sieve), learned: Arc::default(), header: None }
    }

    /// Reads a model file.
    pub fn load(path: impl AsRef<Path>) -> Result<Self> {
        Self::read(&input::read_bytes(path.as_ref())?, path.as_ref())
    }

    /// The resolver that `--model` names: `built-in`, `transformer`, `sieve`, or a model file.
    pub fn open(model: impl AsRef<Path>) -> Result<Self> {
        let path = model.as_ref();
        match path.to_str().unwrap_or_default() {
            "sieve" => Ok(Self::sieve()),
            "built-in" if !path.is_file() => Self::built_in(),
            "transformer" if !path.is_file() => Self::transformer(),
            name if ModelName::named(name).is_ok() && !path.is_file() => Err(Error::Usage(format!(
                "a model is a file, `built-in`, `transformer` or `sieve`; `corefkit train --model {name}` makes such a file"
            ))),
            _ => Self::load(path),
        }
    }

    /// Reads what [`to_bytes`](Self::to_bytes) gave, or the contents of a model file.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self> {
        Self::read(bytes, Path::new("the model"))
    }

    fn read(bytes: &[u8], path: &Path) -> Result<Self> {
        file::load(bytes, path).map(|(header, model, learned)| Self {
            model,
            learned: Arc::new(learned),
            header: Some(header),
        })
    }

    /// The contents of its model file.
    pub fn to_bytes(&self) -> Result<Vec<u8>> {
        let header = self.header.as_ref().ok_or_else(|| Error::Usage("the sieve has no model to store".into()))?;
        file::store(header, &*self.model, &self.learned)
    }

    /// Writes a model file.
    pub fn save(&self, path: impl AsRef<Path>) -> Result<()> {
        output::write_file(path.as_ref(), &self.to_bytes()?)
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
        preparation.extra.check_matches()?;
        let training = Training { settings, train: &train, dev: &dev };
        let mut resolver = Self::train_prepared(training)?;
        let languages = Languages::of(&train);
        let code = languages.code();
        if settings.model != ModelName::Sieve {
            let scheme = if settings.model.finds_mentions() { Scheme::default() } else { Scheme::train(training)? };
            resolver.learned = Arc::new(Learned { scheme, languages: Some(languages) });
        }
        if let Some(header) = &mut resolver.header {
            header.describe(resolver.model.reads(), &resolver.learned.scheme);
            header.language = Some(code);
            header.annotator = Some(preparation.annotation.annotator_name());
            header.lexicon = Some(preparation.lexicon.name());
        }
        Ok(resolver)
    }

    /// For studies, which prepare a corpus once and train on it many times.
    pub(crate) fn train_prepared(training: Training) -> Result<Self> {
        training.check_data()?;
        let Training { settings, train, dev } = training;
        let added = Added::new(&settings.features, settings.patterns.as_deref(), train)?;
        let trained = recipes::train(Training { settings: &TrainSettings { added, ..settings.clone() }, ..training })?;
        let mut header = Header {
            version: file::FILE.version,
            corefkit: env!("CARGO_PKG_VERSION").into(),
            model: settings.model,
            features: Vec::new(),
            extra_mention_columns: Vec::new(),
            extra_pair_columns: Vec::new(),
            inputs: Vec::new(),
            language: None,
            predicts: Vec::new(),
            annotator: None,
            lexicon: None,
            encoder: None,
            encoder_checksum: None,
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
        header.describe(trained.model.reads(), &Scheme::default());
        #[cfg(feature = "neural")]
        if let Some(encoder) = trained.model.encoder() {
            header.encoder = Some(encoder.source.clone());
            header.encoder_checksum = Some(format!("{:08x}", encoder.checksum));
        }
        Ok(Self { model: trained.model, learned: Arc::default(), header: Some(header) })
    }

    /// Replaces the document's coreference layer by the resolver's entities.
    /// Returns the links behind them, in the order of their anaphors.
    pub fn resolve(&self, document: &mut Document, options: &Options) -> Result<Vec<Decision>> {
        let Options { preparation, singletons, decoder, explain, .. } = options;
        self.check_usable(options)?;
        self.load_encoder(options)?;
        let prepared = if self.name().finds_mentions() {
            preparation.bare(document.clone(), keeps_annotation(document, options.keep_annotation))?
        } else {
            preparation.unlabelled(document.clone(), &preparation.extra)?
        };
        let Learned { scheme, languages } = &*self.learned;
        languages.iter().for_each(|languages| languages.check(&prepared));
        let linking = Linking { decoder: *decoder, explain: *explain };
        let mut response =
            self.model.resolve(&prepared, linking, *singletons && !scheme.finds_singletons(&prepared))?;
        scheme.complete(&prepared, &mut response, *singletons);
        Ok(response.put_into(document, prepared, options.keep_annotation))
    }

    /// Call this once before resolving a corpus. It refuses the options that [`resolve`](Self::resolve) would, and
    /// warns where they differ from what the model was trained with. It also loads the model's encoder, if it has one.
    pub fn check(&self, options: &Options) -> Result<()> {
        self.check_options(options)?;
        self.load_encoder(options)
    }

    fn load_encoder(&self, options: &Options) -> Result<()> {
        #[cfg(feature = "neural")]
        if let Some(encoder) = self.model.encoder() {
            return encoder.load(options.encoder.as_deref()).map(drop);
        }
        options.encoder.as_ref().map_or(Ok(()), |_| Err(self.name().refuse_encoder()))
    }

    fn name(&self) -> ModelName {
        self.header.as_ref().map_or(ModelName::Sieve, |header| header.model)
    }

    fn check_options(&self, options: &Options) -> Result<()> {
        self.check_usable(options)?;
        let Preparation { mentions, lexicon, extra, .. } = &options.preparation;
        let needed: Vec<Input> = self.header.iter().flat_map(Header::extra_columns).collect();
        let unused: Vec<_> =
            extra.columns().filter(|&column| !needed.contains(&column.into())).map(|c| &*c.name).collect();
        if !unused.is_empty() {
            log::warn!("the model was not trained with these extra columns, and ignores them: {}", unused.join(", "));
        }
        let Some(header) = self.header.as_ref().filter(|header| header.model != ModelName::Sieve) else {
            return Ok(());
        };
        if header.mentions != *mentions {
            let own = header.mentions;
            log::warn!("the model was trained with --mentions {own}, and may do worse on {mentions} mentions");
        }
        match header.lexicon.as_deref() {
            Some("built-in") if !lexicon.has_no_entries() => log::warn!("the model was trained without this --lexicon"),
            Some(own) if own != lexicon.name() => {
                log::warn!("the model was trained with a --lexicon that is not given here")
            }
            _ => {}
        }
        Ok(())
    }

    fn check_usable(&self, options: &Options) -> Result<()> {
        let model = self.name();
        let Preparation { mentions, extra, .. } = &options.preparation;
        if model.finds_mentions() && (*mentions == Source::Gold || extra.columns().next().is_some()) {
            let options = "--mentions gold or --extra";
            return Err(Error::Usage(format!("`{model}` finds its own mentions, so it does not take {options}")));
        }
        if let Some(decoder) = options.decoder.filter(|_| !self.model.takes_decoder()) {
            return Err(Error::Usage(format!("--decoder {decoder} is for pair models, and `{model}` is none")));
        }
        let is_given = |needed: &Input| extra.columns().any(|column| *needed == column.into());
        let lacking = self.header.iter().flat_map(Header::extra_columns).filter(|needed| !is_given(needed));
        let lacking: Vec<_> =
            lacking.map(|input| format!("`{}` for {}s", input.to_string().escape_debug(), input.unit())).collect();
        if lacking.is_empty() {
            return Ok(());
        }
        Err(Error::Data(format!(
            "the model was trained with extra columns; give these with --extra: {}",
            lacking.join(", ")
        )))
    }

    /// Makes tables of what the model sees, as `features --for-model` does: a row for each pair that it weighs, and a
    /// column for each feature that it reads. `also` names further features, as in [`Extractor::features`].
    pub fn extractor(&self, preparation: &Preparation, also: &[impl AsRef<str>]) -> Result<Extractor> {
        if self.name().finds_mentions() {
            return Err(Error::Usage(format!("`{}` reads only words, so it has no table of features", self.name())));
        }
        self.check_options(&Options { preparation: preparation.clone(), ..Options::default() })?;
        let Preparation { mentions, annotation, lexicon, extra } = preparation.clone();
        let (model, read) = (self.model.clone(), self.model.reads().columns);
        let own = read.into_iter().filter_map(|(side, input)| Some(Column { side, feature: input.feature()? }));
        let mut extractor =
            Extractor::default().mentions(mentions).annotation(annotation).lexicon(lexicon).extra(extra);
        extractor.columns = Column::adjust(own.collect(), also)?;
        Ok(extractor.rule(Arc::new(move |prepared: &Prepared| model.select(prepared))))
    }
}
