//! Resolvers, their training, and the decoding of a user's scores.

use std::path::PathBuf;

use corefkit::Result;
use corefkit::challenge::Challenge;
use corefkit::frame::{self, Answers};
use corefkit::resolve::{self, Decoding, Options, Preparation, Probabilities, TrainSettings};
use corefkit::score::Singletons;
use pyo3::prelude::*;

use crate::arrow::Batch;
use crate::document::Document;
use crate::failure::{briefly, exception};
use crate::job::{Job, json};
use crate::keywords::Keywords;
use crate::source::Input;

#[pyclass(frozen, module = "corefkit._corefkit")]
pub struct Resolver(pub resolve::Resolver);

#[pyfunction]
pub fn open_resolver(model: PathBuf, keywords: Keywords) -> PyResult<Job> {
    Job::start(keywords, |_, caller| caller.give(Resolver(resolve::Resolver::open(model)?)))
}

#[pyfunction]
pub fn train(
    train: Input,
    dev: Option<Input>,
    also: Vec<Input>,
    extra: Vec<Input>,
    keywords: Keywords,
) -> PyResult<Job> {
    Job::start(keywords, move |mut keywords, caller| {
        let settings: TrainSettings = keywords.fill()?;
        let (reading, preparation) =
            (keywords.reading()?, keywords.preparation_by(&extra, Preparation::usual_mentions)?);
        keywords.finish()?;
        let (train, dev) = (train.corpus(&reading, caller)?, dev.map(|dev| dev.corpus(&reading, caller)).transpose()?);
        let also = also.into_iter().map(|corpus| corpus.corpus(&reading, caller)).collect::<Result<Vec<_>>>()?;
        caller.give(Resolver(resolve::Resolver::train_on_several(
            &settings,
            &preparation,
            &train,
            &also,
            dev.as_ref(),
        )?))
    })
}

/// The user's own features, and known names.
type Tables = (Vec<Input>, Option<Input>);

fn options(resolver: &resolve::Resolver, keywords: &mut Keywords, (extra, names): &Tables) -> Result<Options> {
    let mut options = Options::default();
    options.preparation = keywords.preparation_by(extra, |preparation| resolver.usual_mentions(&preparation.extra))?;
    if let Some(names) = names {
        options.preparation.lexicon = options.preparation.lexicon.with_names(frame::read_names(names.table()?)?);
    }
    options.singletons = keywords.keeps_singletons(Singletons::Drop)?;
    options.decoder = keywords.choice("decoder")?;
    options.encoder = keywords.optional::<PathBuf>("encoder")?.map(|source| source.display().to_string());
    options.keep_annotation = keywords.flag("keep_annotation")?;
    options.judge = keywords.flag("judge")?;
    Ok(options)
}

#[pymethods]
impl Resolver {
    #[staticmethod]
    fn from_bytes(py: Python, bytes: &[u8]) -> PyResult<Self> {
        briefly(py, || resolve::Resolver::from_bytes(bytes)).map(Self)
    }

    fn to_bytes(&self, py: Python) -> PyResult<Vec<u8>> {
        briefly(py, || self.0.to_bytes())
    }

    fn save(&self, py: Python, path: PathBuf) -> PyResult<()> {
        briefly(py, || self.0.save(path))
    }

    fn header(&self) -> PyResult<String> {
        json(&self.0.header()).map_err(exception)
    }

    fn resolve(&self, document: &Document, tables: Tables, keywords: Keywords) -> PyResult<Job> {
        let (resolver, mut document) = (self.0.clone(), (*document.0).clone());
        Job::start(keywords, move |mut keywords, caller| {
            let options = options(&resolver, &mut keywords, &tables)?;
            document.language = keywords.parsed("language")?.or(document.language);
            keywords.finish()?;
            resolver.check(&options)?;
            resolver.resolve(&mut document, &options)?;
            options.preparation.extra.check_matches()?;
            caller.give(Document::from(document))
        })
    }

    fn answers(&self, source: Input, are_entities: bool, tables: Tables, keywords: Keywords) -> PyResult<Job> {
        let (resolver, table) = (self.0.clone(), if are_entities { Answers::Entities } else { Answers::Quotations });
        Job::start(keywords, move |mut keywords, caller| {
            let (reading, options) = (keywords.reading()?, options(&resolver, &mut keywords, &tables)?);
            keywords.finish()?;
            table.batches(&source.corpus(&reading, caller)?, &resolver, &options, |rows| caller.give(Batch::from(rows)))
        })
    }

    fn challenge(&self, seed: u64, response: Option<Input>, keywords: Keywords) -> PyResult<Job> {
        let resolver = self.0.clone();
        Job::start(keywords, move |mut keywords, caller| {
            let (reading, challenge) = (keywords.reading()?, Challenge::new(seed));
            keywords.finish()?;
            caller.give_json(&match response {
                Some(response) => challenge.judge(&response.corpus(&reading, caller)?.collect()?)?,
                None => challenge.run(&resolver, &Options::default())?,
            })
        })
    }

    fn resolve_all(&self, source: Input, tables: Tables, keywords: Keywords) -> PyResult<Job> {
        let resolver = self.0.clone();
        Job::start(keywords, move |mut keywords, caller| {
            let (reading, options) = (keywords.reading()?, options(&resolver, &mut keywords, &tables)?);
            keywords.finish()?;
            resolver.check(&options)?;
            let corpus = source.corpus(&reading, caller)?;
            caller.ready()?;
            resolver.resolve_all(&corpus, &options, |document| caller.give(Document::from(document)))
        })
    }
}

#[pyfunction]
pub fn decode(source: Input, scores: Input, keywords: Keywords) -> PyResult<Job> {
    Job::start(keywords, move |mut keywords, caller| {
        let (reading, mut decoding) = (keywords.reading_unique()?, Decoding::default());
        let table = scores.table()?;
        let scores = Probabilities::new(&table.name(), &table.read(Some(&Probabilities::COLUMNS))?)?;
        decoding.preparation = keywords.preparation(scores.mentions(), &[])?;
        decoding.decoder = keywords.choice("decoder")?.unwrap_or(decoding.decoder);
        keywords.set("threshold", &mut decoding.threshold)?;
        decoding.singletons = keywords.keeps_singletons(Singletons::Drop)?;
        decoding.keep_annotation = keywords.flag("keep_annotation")?;
        keywords.finish()?;
        scores
            .decode_all(&source.corpus(&reading, caller)?, &decoding, |document| caller.give(Document::from(document)))
    })
}
