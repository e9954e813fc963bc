//! What a call reads: files, documents, a table, or whatever a Python iterator yields.

use std::path::PathBuf;
use std::sync::mpsc::{Receiver, Sender, channel};
use std::sync::{Arc, Mutex, PoisonError};

use corefkit::corpus::{Corpus, ReadOptions};
use corefkit::frame::{Arrays, UserTable};
use corefkit::{Error, Result, document, score};
use pyo3::prelude::*;

use crate::arrow;
use crate::document::Document;
use crate::job::Caller;

#[pyclass(frozen, module = "corefkit._corefkit")]
pub struct Source(Input);

#[pymethods]
impl Source {
    #[staticmethod]
    fn paths(paths: Vec<PathBuf>) -> Self {
        Self(Input::Paths(paths))
    }

    #[staticmethod]
    fn documents(documents: Vec<PyRef<Document>>) -> Self {
        Self(Input::Documents(documents.iter().map(|document| document.0.clone()).collect()))
    }

    #[staticmethod]
    fn table(table: &Bound<PyAny>) -> PyResult<Self> {
        Ok(Self(Input::Table(arrow::import(table)?)))
    }

    /// Documents, or else texts, that Python gives to the feed whenever the job asks for the one of this number.
    #[staticmethod]
    fn fed(number: usize, are_texts: bool) -> (Self, Feed) {
        let (sender, portions) = channel();
        let supply = Supply { number, portions: Arc::new(Mutex::new(portions)) };
        (Self(if are_texts { Input::Texts(supply) } else { Input::Stream(supply) }), Feed(sender))
    }
}

#[derive(Clone)]
pub enum Input {
    Paths(Vec<PathBuf>),
    Documents(Vec<Arc<document::Document>>),
    Table(Arrays),
    Stream(Supply),
    Texts(Supply),
}

impl FromPyObject<'_, '_> for Input {
    type Error = PyErr;

    fn extract(source: Borrowed<PyAny>) -> PyResult<Self> {
        Ok(source.cast::<Source>()?.get().0.clone())
    }
}

impl Input {
    pub fn corpus(self, options: &ReadOptions, caller: &Caller) -> Result<Corpus> {
        match self {
            Self::Paths(paths) => Corpus::open(&paths, options),
            Self::Documents(all) => {
                Corpus::from_documents(all.into_iter().map(Arc::unwrap_or_clone).collect(), options)
            }
            Self::Table(_) if options.text_column.is_none() => {
                Err(Error::Usage("to read a frame's rows as texts, give text_column".into()))
            }
            Self::Table(arrays) => arrays.text_corpus(options),
            Self::Stream(supply) => Corpus::from_stream(supply.items(caller).map(|item| item?.document()), options),
            // Python closes a feed only after it has stopped the job, so texts that end early are never a result.
            Self::Texts(supply) => {
                Corpus::from_texts(supply.items(caller).map_while(|item| item.ok()?.text()), options)
            }
        }
    }

    /// A system's answers, given the options of the key.
    pub fn response(self, options: &ReadOptions, caller: &Caller) -> Result<Corpus> {
        match self {
            Self::Paths(paths) => score::open_response(&paths, options),
            other => other.corpus(&score::unselective(options), caller),
        }
    }

    pub fn table(&self) -> Result<UserTable<'_>> {
        match self {
            Self::Paths(paths) if paths.len() == 1 => Ok(UserTable::Path(&paths[0])),
            Self::Table(arrays) => Ok(UserTable::Frame(arrays)),
            _ => Err(Error::Usage("a table is a frame, or the path of one file or folder".into())),
        }
    }
}

enum Item {
    Document(Arc<document::Document>),
    Text(String),
}

impl Item {
    fn document(self) -> Result<document::Document> {
        if let Self::Document(document) = self { Ok(Arc::unwrap_or_clone(document)) } else { Err(Error::Stopped) }
    }

    fn text(self) -> Option<String> {
        if let Self::Text(text) = self { Some(text) } else { None }
    }
}

/// The job's end of a feed. An empty portion is the last, and `None` breaks off.
#[derive(Clone)]
pub struct Supply {
    number: usize,
    portions: Arc<Mutex<Receiver<Option<Vec<Item>>>>>,
}

impl Supply {
    fn items(self, caller: &Caller) -> impl Iterator<Item = Result<Item>> + Send + use<> {
        let caller = caller.clone();
        let next_portion = move || {
            caller.want(self.number)?;
            self.portions.lock().unwrap_or_else(PoisonError::into_inner).recv().ok().flatten().ok_or(Error::Stopped)
        };
        std::iter::repeat_with(next_portion)
            .take_while(|portion| !portion.as_ref().is_ok_and(Vec::is_empty))
            .flat_map(|portion| portion.map_or_else(|error| vec![Err(error)], |all| all.into_iter().map(Ok).collect()))
            .fuse()
    }
}

/// Python's end of a feed.
#[pyclass(frozen, module = "corefkit._corefkit")]
pub struct Feed(Sender<Option<Vec<Item>>>);

// A job that has ended takes nothing more, and says why by itself.
#[pymethods]
impl Feed {
    fn give_documents(&self, documents: Vec<PyRef<Document>>) {
        let _ = self.0.send(Some(documents.iter().map(|document| Item::Document(document.0.clone())).collect()));
    }

    fn give_texts(&self, texts: Vec<String>) {
        let _ = self.0.send(Some(texts.into_iter().map(Item::Text).collect()));
    }

    fn close(&self) {
        let _ = self.0.send(None);
    }
}
