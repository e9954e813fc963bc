//! A document, which never changes once Python has it.

use std::sync::Arc;

use corefkit::convert::{Replace, Rewriting};
use corefkit::document::{self, Span, Word};
use corefkit::{Error, show};
use pyo3::prelude::*;

use crate::failure::{briefly, exception};
use crate::job::Job;
use crate::keywords::Keywords;

type Clusters = Vec<Vec<[usize; 2]>>;
/// A new document's name, genre and language.
type About = (Option<String>, Option<String>, Option<String>);

#[pyclass(frozen, module = "corefkit._corefkit")]
pub struct Document(pub Arc<document::Document>);

impl From<document::Document> for Document {
    fn from(document: document::Document) -> Self {
        Self(Arc::new(document))
    }
}

impl Document {
    fn made(mut document: document::Document, (name, genre, language): About) -> PyResult<Self> {
        document.origin.unnamed = name.is_none();
        document.genre = genre.unwrap_or(document.genre);
        document.language = language.map(|code| code.parse()).transpose().map_err(exception)?;
        Ok(document.into())
    }

    fn by_sentence(&self, cell: fn(&Word) -> document::Str) -> Vec<Vec<&str>> {
        let cells = |words: &[Word]| words.iter().map(|word| &self.0[cell(word)]).collect();
        self.0.sentences.iter().map(|sentence| cells(&self.0.words[sentence.range()])).collect()
    }
}

#[pymethods]
impl Document {
    #[staticmethod]
    fn from_sentences(sentences: Vec<Vec<String>>, speakers: Option<Vec<Vec<String>>>, about: About) -> PyResult<Self> {
        let mut document = document::Document::from_sentences(about.0.as_deref().unwrap_or("document"), &sentences);
        if let Some(speakers) = speakers {
            if !speakers.iter().map(Vec::len).eq(sentences.iter().map(Vec::len)) {
                return Err(exception(Error::Usage("speakers: give one for each word of each sentence".into())));
            }
            for (word, speaker) in document.words.iter_mut().zip(speakers.iter().flatten()) {
                word.speaker = document.text.add(if speaker == "-" { "" } else { speaker });
            }
        }
        Self::made(document, about)
    }

    #[staticmethod]
    fn from_text(py: Python, text: &str, about: About) -> PyResult<Self> {
        let document = briefly(py, || Ok(document::Document::from_text(about.0.as_deref().unwrap_or("text"), text)))?;
        Self::made(document, about)
    }

    #[staticmethod]
    fn from_bytes(py: Python, bytes: &[u8]) -> PyResult<Self> {
        briefly(py, || document::Document::from_bytes(bytes)).map(Self::from)
    }

    fn to_bytes(&self, py: Python) -> PyResult<Vec<u8>> {
        briefly(py, || Ok(self.0.to_bytes()))
    }

    fn with_clusters(&self, clusters: Clusters) -> PyResult<Self> {
        let mut document = (*self.0).clone();
        document.set_clusters(clusters).map_err(exception)?;
        Ok(document.into())
    }

    fn with_words(&self, words: Vec<String>) -> PyResult<Self> {
        (*self.0).clone().with_words(words).map(Self::from).map_err(exception)
    }

    fn trees(&self) -> Vec<Option<String>> {
        self.0.trees()
    }

    fn with_text(&self, text: &str, offsets: Vec<[u32; 2]>) -> PyResult<Self> {
        let mut document = (*self.0).clone();
        document.set_surface(text, &offsets).map_err(exception)?;
        Ok(document.into())
    }

    fn name(&self) -> String {
        self.0.key()
    }

    fn genre(&self) -> &str {
        &self.0.genre
    }

    fn language(&self) -> Option<String> {
        self.0.language.map(|language| language.to_string())
    }

    fn text(&self) -> String {
        self.0.surface().text().into()
    }

    fn sentences(&self) -> Vec<Vec<&str>> {
        self.by_sentence(|word| word.form)
    }

    fn speakers(&self) -> Vec<Vec<&str>> {
        self.by_sentence(|word| word.speaker)
    }

    fn word_offsets(&self) -> Vec<[usize; 2]> {
        let surface = self.0.surface();
        (0..self.0.words.len())
            .map(|word| surface.offsets(Span::new(word, word)))
            .map(|at| [at.start, at.end])
            .collect()
    }

    fn clusters(&self) -> Clusters {
        let ends = |span: Span| [span.first.index(), span.last.index()];
        self.0.clusters().into_iter().map(|spans| spans.into_iter().map(ends).collect()).collect()
    }

    fn offsets(&self) -> Clusters {
        self.0.offsets()
    }

    fn confidence(&self) -> Option<Vec<Vec<f64>>> {
        self.0.confidence()
    }

    /// This and the next may parse the document.
    fn names(&self, keywords: Keywords) -> PyResult<Job> {
        let document = self.0.clone();
        Job::start(keywords, move |_, caller| caller.give(document.cluster_names()?))
    }

    fn rewrite(&self, keywords: Keywords) -> PyResult<Job> {
        let document = self.0.clone();
        Job::start(keywords, move |mut keywords, caller| {
            let replace = keywords.replace()?.or(Some(Replace::Pronouns));
            let rewriting =
                Rewriting::asked(replace, keywords.optional("min_confidence")?, keywords.flag("leave_named")?)?;
            keywords.finish()?;
            caller.give_json(&document.rewrite(&rewriting.unwrap_or_default())?)
        })
    }

    fn html(&self, py: Python) -> PyResult<String> {
        briefly(py, || Ok(show::html(&self.0)))
    }
}
