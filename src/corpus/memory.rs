//! Corpora that a program holds or makes, and no file does.

use std::path::Path;
use std::sync::{Arc, Mutex};

use super::split::{Piece, Pieces};
use super::table::{Cells, Columns, Row};
use super::{Corpus, Job, ReadOptions};
use crate::document::Document;
use crate::input::InputFile;
use crate::parallel::lock;
use crate::{Error, Place, Result};

type Jobs = Box<dyn Iterator<Item = Job<'static>> + Send>;

/// What a corpus has in place of files.
#[derive(Clone)]
pub(super) struct Supply {
    /// Starts again from the first document.
    pub start: Arc<dyn Fn() -> Jobs + Send + Sync>,
    pub is_repeatable: bool,
}

impl Supply {
    fn once(jobs: impl Iterator<Item = Job<'static>> + Send + 'static) -> Self {
        let jobs = Mutex::new(Some(Box::new(jobs) as Jobs));
        let spent = || {
            let error =
                Error::Usage("this job reads its documents twice, and an iterator can be read only once".into());
            Box::new(std::iter::once(Job::Document(Err(error)))) as Jobs
        };
        Self { start: Arc::new(move || lock(&jobs).take().unwrap_or_else(spent)), is_repeatable: false }
    }
}

impl Corpus {
    /// A corpus of these documents. Of the options, those apply that select documents or join a second copy.
    /// A document that a program made and marked as [unnamed](crate::document::Origin::unnamed) gets its number
    /// after its name.
    ///
    /// ```
    /// use corefkit::corpus::{Corpus, ReadOptions};
    /// use corefkit::document::Document;
    ///
    /// let corpus = Corpus::from_documents(vec![Document::from_text("a", "Ann rows.")], &ReadOptions::default())?;
    /// assert_eq!(corpus.map(|document| Ok(document.words.len()))?, [3]);
    /// # Ok::<(), corefkit::Error>(())
    /// ```
    pub fn from_documents(documents: Vec<Document>, options: &ReadOptions) -> Result<Self> {
        let documents: Arc<[Document]> = documents.into();
        let start = move || {
            let documents = documents.clone();
            Box::new((0..documents.len()).map(move |at| Job::Document(Ok(placed(documents[at].clone(), at))))) as Jobs
        };
        Self::supplied("documents", Supply { start: Arc::new(start), is_repeatable: true }, options)
    }

    /// The same for documents that are made as they are needed. Like standard input, it can be read only once.
    /// The iterator is called from any of the working threads, and its first error ends the job.
    pub fn from_stream(
        documents: impl IntoIterator<Item = Result<Document>, IntoIter: Send + 'static>,
        options: &ReadOptions,
    ) -> Result<Self> {
        let jobs =
            documents.into_iter().enumerate().map(|(at, document)| Job::Document(document.map(|own| placed(own, at))));
        Self::supplied("documents", Supply::once(jobs), options)
    }

    /// A corpus of plain texts, named `text-1`, `text-2` and so on. They are split into words in parallel, as they are
    /// needed, and can be read only once.
    pub fn from_texts(
        texts: impl IntoIterator<Item = String, IntoIter: Send + 'static>,
        options: &ReadOptions,
    ) -> Result<Self> {
        let options = ReadOptions { text_column: Some("text".into()), id_column: None, ..options.clone() };
        let rows = texts.into_iter().map(|text| Cells::from_iter([("text".into(), text.into())]));
        let columns = Columns::of(&options)?.expect("it has a text column");
        Self::supplied("texts", Supply::once(row_jobs("text", rows, columns)), &options)
    }

    /// What a file of this name and with this content would give, in any format that is one file.
    pub fn from_string(name: &str, content: &str, options: &ReadOptions) -> Result<Self> {
        Self::of_files(name.into(), vec![InputFile::in_memory(name, content.as_bytes())], options)
    }

    /// The texts of a table with these columns. `rows` is called for each reading.
    pub(crate) fn from_rows<I: Iterator<Item = Cells> + Send + 'static>(
        names: &[&str],
        rows: impl Fn() -> I + Send + Sync + 'static,
        options: &ReadOptions,
    ) -> Result<Self> {
        let columns = Columns::of(options)?.ok_or_else(|| Error::Usage("name the frame's text column".into()))?;
        columns.check(names, Place::file("frame"))?;
        let start = move || Box::new(row_jobs("row", rows(), columns.clone())) as Jobs;
        Self::supplied("frame", Supply { start: Arc::new(start), is_repeatable: true }, options)
    }

    fn supplied(label: &str, supply: Supply, options: &ReadOptions) -> Result<Self> {
        Ok(Self { supply: Some(supply), ..Self::of_files(label.into(), Vec::new(), options)? })
    }
}

/// Gives a document that is from no file a place for messages and, if it has none, a name of its own.
fn placed(mut document: Document, index: usize) -> Box<Document> {
    if document.origin.place == Place::default() {
        document.origin.place = Place::line("documents", index as u64 + 1);
        if document.origin.unnamed {
            let name = format!("{}-{}", document.name, index + 1);
            rename(&mut document, name);
        }
    }
    document.into()
}

/// A text's comments repeat its name.
fn rename(document: &mut Document, name: String) {
    let (old, new) = (format!("= {}", document.name), format!("= {name}"));
    for at in 0..document.sentences.len() {
        let lines = document[document.sentences[at].comments].split_inclusive('\n');
        let is_id = |line: &str| line.starts_with("# newdoc id = ") || line.starts_with("# sent_id = ");
        let renamed = |line: &str| if is_id(line) { line.replacen(&old, &new, 1) } else { line.to_owned() };
        let comments: String = lines.map(renamed).collect();
        document.sentences[at].comments = document.text.add(&comments);
    }
    document.name = name;
}

fn row_jobs<I: Iterator<Item = Cells> + Send + 'static>(
    stem: &'static str,
    rows: I,
    columns: Columns,
) -> impl Iterator<Item = Job<'static>> + use<I> {
    let rows = (1..).zip(rows).map(|(line, cells)| Ok(Row { line, cells: Ok(cells) }));
    // No row is asked for before the first job is.
    let pieces = std::iter::once_with(move || Pieces::of_rows(Path::new(stem), Box::new(rows), &columns));
    Piece::batches(pieces.flatten()).map(Job::Pieces)
}
