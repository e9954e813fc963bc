//! A resolver as users hold it: trained, stored, loaded and run.

use std::hash::BuildHasher;
use std::path::Path;
use std::sync::{Arc, LazyLock};

use rustc_hash::FxBuildHasher;

use super::boosted::Scheme;
use super::confidence::{self, Calibration, Certainty};
use super::file::Learned;
use super::file::languages::Languages;
use super::file::texts::Texts;
use super::model::{Decision, Model, Response, keeps_annotation};
use super::rules::sieve::Sieve;
use super::training::added::Added;
use super::{DataDescription, Decoder, Header, Linking, ModelName, Preparation, Takes, TrainSettings, Training, file};
use crate::corpus::Corpus;
use crate::document::{Document, Language};
use crate::features::{Column, Extra, Extractor, Prepared};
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
    /// Give the mentions a confidence even if the model's scores are no probabilities, as rewriting needs. The built-in
    /// model then judges the chains of English text.
    pub judge: bool,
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
        Self::train_on_several(settings, preparation, train, &[], dev)
    }

    /// The same with further corpora, as `train --also` names them. `train` sets the scheme of the output, and each of
    /// the others teaches only the pronouns that it marks.
    pub fn train_on_several(
        settings: &TrainSettings,
        preparation: &Preparation,
        train: &Corpus,
        also: &[Corpus],
        dev: Option<&Corpus>,
    ) -> Result<Self> {
        let prepare = |corpus: &Corpus| corpus.map(|document| preparation.labelled(document));
        let (train, dev) = (prepare(train)?, dev.map(prepare).transpose()?.unwrap_or_default());
        let mut also = also.iter().map(prepare).collect::<Result<Vec<_>>>()?;
        let held_out: Vec<_> = also.iter_mut().flat_map(confidence::hold_out).collect();
        preparation.extra.check_matches()?;
        Self::train_prepared(Training { settings, train: &train, also: &also, dev: &dev }, &held_out, preparation)
    }

    /// The same for documents that `preparation` has labelled. The confidence is learned on dev and `held_out`.
    pub(crate) fn train_prepared(training: Training, held_out: &[Prepared], preparation: &Preparation) -> Result<Self> {
        training.check_data()?;
        let Training { settings, train, also, dev } = training;
        if !preparation.lexicon.has_no_entries() {
            settings.model.require(Takes::Mentions, "--lexicon")?;
        }
        let added = Added::new(&settings.features, settings.patterns.as_deref(), &preparation.extra, train)?;
        let inputs = if settings.checkpoint.is_some() { fingerprint(settings, preparation)? } else { 0 };
        let trained = Training { settings: &TrainSettings { added, inputs, ..settings.clone() }, ..training }.run()?;
        let (languages, learns) = (Languages::of(train), settings.model != ModelName::Sieve);
        let scheme =
            if learns && settings.model.takes(Takes::Mentions) { Scheme::train(training)? } else { Scheme::default() };
        let mut header = Header {
            version: file::FILE.version,
            corefkit: env!("CARGO_PKG_VERSION").into(),
            model: settings.model,
            features: Vec::new(),
            extra_mention_columns: Vec::new(),
            extra_pair_columns: Vec::new(),
            inputs: Vec::new(),
            language: Some(languages.code()),
            predicts: Vec::new(),
            annotator: Some(preparation.annotation.annotator_name()),
            lexicon: Some(preparation.lexicon.name()),
            encoder: None,
            encoder_checksum: None,
            encoder_files: Default::default(),
            decoder: settings.decoder,
            mentions: train.first().map_or(Source::Detected, |prepared| prepared.source),
            seed: settings.seed,
            epoch: trained.epoch,
            select: settings.select,
            dev_score: trained.dev_score,
            train: DataDescription::of(train),
            also: also.iter().map(|corpus| DataDescription::of(corpus)).collect(),
            dev: (!dev.is_empty()).then(|| DataDescription::of(dev)),
            note: settings.note.clone(),
        };
        header.describe(trained.model.reads(), &scheme);
        #[cfg(feature = "neural")]
        if let Some(encoder) = trained.model.encoder() {
            header.encoder = Some(encoder.source.clone());
            header.encoder_checksum = Some(format!("{:08x}", encoder.checksum));
            header.encoder_files = encoder.files();
        }
        let texts = learns.then(|| Texts::of(train.iter().chain(also.iter().flatten()).chain(held_out)));
        let unseen: Vec<_> = dev.iter().chain(held_out).filter(|_| settings.model.takes(Takes::Corpora)).collect();
        let calibration = Calibration::train(&*trained.model, &unseen, training.rng())?;
        let learned = Learned { scheme, languages: learns.then_some(languages), texts, calibration };
        Ok(Self { model: trained.model, learned: Arc::new(learned), header: Some(header) })
    }

    /// Whether the document's text was among its training texts. Files of earlier releases do not know theirs.
    pub fn has_learned_from(&self, document: &Document) -> bool {
        self.learned.texts.as_ref().is_some_and(|texts| texts.contains(document))
    }

    /// Replaces the document's coreference layer by the resolver's entities.
    /// Returns the links behind them, in the order of their anaphors.
    pub fn resolve(&self, document: &mut Document, options: &Options) -> Result<Vec<Decision>> {
        let Options { preparation, singletons, decoder, explain, .. } = options;
        self.check_options(options)?;
        self.load_encoder(options)?;
        let (Learned { scheme, languages, .. }, stated) = (&*self.learned, document.language);
        super::conditions::check_memory(document)?;
        let mut copy = document.clone();
        copy.language = stated.or_else(|| languages.as_ref()?.presume(document));
        languages.iter().try_for_each(|languages| languages.check_code(&copy))?;
        self.check_annotator(document, preparation)?;
        let mut prepared = if !self.name().takes(Takes::Mentions) {
            preparation.bare(copy, keeps_annotation(document, options.keep_annotation))?
        } else {
            preparation.unlabelled(copy, &preparation.extra)?
        };
        languages.iter().try_for_each(|languages| languages.check_words(&prepared, stated))?;
        // What was presumed is not written as if the corpus had stated it.
        let presumed = Some(prepared.language).filter(|&it| it == Language::ENGLISH).or(Some(Language::UNDETERMINED));
        let linking = Linking { decoder: *decoder, explain: *explain };
        let mut response =
            self.model.resolve(&prepared, linking, *singletons && !scheme.finds_singletons(&prepared))?;
        response.name_known(&prepared);
        if self.name().takes(Takes::Corpora) {
            response.certainties = confidence::of(&prepared, &response, self.learned.calibration.as_ref());
        }
        if options.judge && response.certainties.is_empty() && !prepared.grammar().is_universal() {
            response.certainties = second_opinion(&prepared, &response, preparation)?;
        }
        scheme.complete(&prepared, &mut response, *singletons);
        (prepared.document.language, prepared.document.presumed_language) = (stated, presumed);
        document.presumed_language = presumed;
        Ok(response.put_into(document, prepared, options.keep_annotation))
    }

    /// Call this once before resolving a corpus. It refuses the options that [`resolve`](Self::resolve) would, and
    /// another lexicon than the model was trained with. It also loads the model's encoder, if it has one.
    pub fn check(&self, options: &Options) -> Result<()> {
        self.check_options(options)?;
        self.check_inputs(&options.preparation)?;
        self.load_encoder(options)
    }

    #[cfg_attr(not(feature = "neural"), expect(unused_variables))]
    fn load_encoder(&self, options: &Options) -> Result<()> {
        #[cfg(feature = "neural")]
        if let Some(encoder) = self.model.encoder() {
            return encoder.load(options.encoder.as_deref()).map(drop);
        }
        Ok(())
    }

    pub(super) fn name(&self) -> ModelName {
        self.header.as_ref().map_or(ModelName::Sieve, |header| header.model)
    }

    /// Makes tables of what the model sees, as `features --for-model` does: a row for each pair that it weighs, and a
    /// column for each feature that it reads. `also` names further features, as in [`Extractor::features`].
    pub fn extractor(&self, preparation: &Preparation, also: &[impl AsRef<str>]) -> Result<Extractor> {
        if !self.name().takes(Takes::Mentions) {
            return Err(Error::Usage(format!("`{}` reads only words, so it has no table of features", self.name())));
        }
        self.check_options(&Options { preparation: preparation.clone(), ..Options::default() })?;
        self.check_lexicon(&preparation.lexicon)?;
        let Preparation { mentions, annotation, lexicon, extra } = preparation.clone();
        let (model, read) = (self.model.clone(), self.model.reads().columns);
        let own = read.into_iter().filter_map(|(side, input)| Some(Column { side, feature: input.feature()? }));
        let mut extractor =
            Extractor::default().mentions(mentions).annotation(annotation).lexicon(lexicon).extra(extra);
        extractor.columns = Column::adjust(own.collect(), also)?;
        Ok(extractor.rule(Arc::new(move |prepared: &Prepared| model.select(prepared))))
    }
}

/// How sure the built-in model is of another resolver's entities.
fn second_opinion(prepared: &Prepared, response: &Response, preparation: &Preparation) -> Result<Vec<Vec<Certainty>>> {
    static JUDGE: LazyLock<Result<Resolver>> = LazyLock::new(Resolver::built_in);
    let judge = JUDGE.as_ref().map_err(|error| Error::Data(error.to_string()))?;
    let detecting = Preparation { mentions: Source::Detected, ..preparation.clone() };
    let own = detecting.unlabelled(prepared.document.clone(), &Extra::default())?;
    let mut opinion = judge.model.resolve(&own, Linking::default(), false)?;
    opinion.certainties = confidence::of(&own, &opinion, judge.learned.calibration.as_ref());
    Ok(confidence::by_agreement(&own.document, response, &opinion))
}

/// Changes with the contents of all that a training reads beside its documents.
fn fingerprint(settings: &TrainSettings, Preparation { mentions, lexicon, extra, .. }: &Preparation) -> Result<u64> {
    let pretrained = settings.vectors.iter().chain(&settings.encoder).map(Path::new).filter(|path| path.exists());
    let files = input::checksums_of_files(&Vec::from_iter(pretrained.chain(settings.patterns.as_deref())))?;
    Ok(FxBuildHasher.hash_one((mentions.name(), lexicon.name(), extra.fingerprint(), files)))
}
