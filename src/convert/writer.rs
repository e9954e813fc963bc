//! Writes what was made of a corpus, without harm to that corpus, and without mixing two runs in a folder.

use std::collections::{BTreeMap, BTreeSet, VecDeque};
use std::path::{Path, PathBuf};

use super::holdings::Holdings;
use crate::corpus::Corpus;
use crate::document::{Document, Format};
use crate::format::findings::quoted;
use crate::format::{CorpusWriter, Losses, Rendered};
use crate::{Error, Result, input, wording};

/// A rendered document, and what it holds if it may replace its own file.
pub(crate) struct Written {
    rendered: Rendered,
    own_file: Option<(PathBuf, String, Holdings)>,
}

/// Where an output goes, if something is there already.
#[derive(Clone, Default)]
pub(crate) struct Occupied(Option<PathBuf>);

impl Occupied {
    pub fn at(path: &Path) -> Self {
        Self(path.canonicalize().ok().filter(|path| path.is_file() || path.is_dir()))
    }

    pub fn note(&self, document: &Document, rendered: Rendered) -> Written {
        let file = self.0.as_ref().and_then(|output| {
            document.origin.place.path.canonicalize().ok().filter(|file| file.starts_with(output) && file.is_file())
        });
        Written { rendered, own_file: file.map(|file| (file, document.key(), Holdings::of(document))) }
    }
}

/// A [`CorpusWriter`] that knows its input.
pub(crate) struct Writer<'a> {
    corpus: &'a Corpus,
    path: PathBuf,
    writer: CorpusWriter,
    documents: usize,
    left: usize,
    /// By the file that they were read from, the documents that may replace it.
    returning: BTreeMap<PathBuf, VecDeque<(String, Holdings)>>,
}

impl<'a> Writer<'a> {
    pub fn create(corpus: &'a Corpus, path: &Path, format: Format) -> Result<Self> {
        let writer = CorpusWriter::create(path, format)?;
        if !writer.is_folder() && !corpus.reads_from(path) {
            corpus.refuse_output(path)?;
        }
        Ok(Self { corpus, path: path.into(), writer, documents: 0, left: 0, returning: BTreeMap::new() })
    }

    pub fn write(&mut self, Written { rendered, own_file }: Written) -> Result<()> {
        if let Some((file, name, holdings)) = own_file {
            self.returning.entry(file).or_default().push_back((name, holdings));
        }
        self.documents += 1;
        self.left += rendered.left;
        self.writer.write(rendered)
    }

    pub fn losses(&self) -> &Losses {
        self.writer.losses()
    }

    pub fn finish(self) -> Result<Losses> {
        if self.left > 0 {
            let left = wording::counted(self.left as u64, "mention");
            log::info!("left {left} whose names are not sure; a lower --min-confidence replaces more");
        }
        // Shards share a folder, and so may runs on one document each. Other runs may add files, or replace all.
        let places = self.writer.places()?;
        let replaces_some = self.documents > 1 && !self.corpus.is_shard() && places.iter().any(|place| place.exists());
        let is_in_place = !self.returning.is_empty();
        self.checked_at(&places, replaces_some && !is_in_place)?.finish()
    }

    /// The writer, once it is sure that finishing it loses nothing. No earlier documents may be left.
    pub fn checked(self) -> Result<CorpusWriter> {
        let places = self.writer.places()?;
        self.checked_at(&places, true)
    }

    /// The same for the `places` that it fills. Without `alone`, earlier documents may stay beside them.
    fn checked_at(mut self, places: &BTreeSet<PathBuf>, alone: bool) -> Result<CorpusWriter> {
        let mut inputs: BTreeSet<PathBuf> = self.returning.keys().cloned().collect();
        inputs.extend(self.corpus.real_paths().filter(|_| self.path.exists()));
        for place in places {
            match place.canonicalize().ok().filter(|file| inputs.contains(file)) {
                Some(file) => self.refuse_loss(place, &file)?,
                None => self.corpus.refuse_output(place)?,
            }
        }
        if alone && self.writer.is_folder() && self.path.is_dir() {
            self.refuse_leftovers(places)?;
        }
        Ok(self.writer)
    }

    /// `file` is the input at `place`.
    fn refuse_loss(&mut self, place: &Path, file: &Path) -> Result<()> {
        let refuse = |lost: String| {
            let place = place.display();
            Error::Usage(format!(
                "{place} is part of the input, and writing there would lose {lost}: choose another output"
            ))
        };
        if let Some((loss, _)) = self.losses().iter().next() {
            return Err(refuse(format!("what the format cannot hold ({loss})")));
        }
        let mut new = self.returning.remove(file).unwrap_or_default();
        let compared = self.corpus.whole_file(file)?.for_each(
            |old| Ok((old.key(), Holdings::of(&old))),
            |(name, old)| match new.iter().position(|(own, _)| *own == name).and_then(|at| new.remove(at)) {
                Some((_, new)) => {
                    new.lacks(&old).map_or(Ok(()), |lost| Err(refuse(format!("the {lost} of {}", quoted(&name)))))
                }
                None => Err(refuse(format!("the document {}", quoted(&name)))),
            },
        );
        match compared {
            Err(Error::Input { message, .. }) => Err(refuse(format!("what could not be read ({message})"))),
            // An empty file has nothing to lose.
            Err(Error::Data(_)) => Ok(()),
            other => other,
        }
    }

    fn refuse_leftovers(&self, places: &BTreeSet<PathBuf>) -> Result<()> {
        let files = input::discover(&[&self.path])?;
        let mut left = files.iter().filter(|file| self.writer.is_document(&file.path) && !places.contains(&file.path));
        let Some(first) = left.next() else { return Ok(()) };
        Err(Error::Usage(format!(
            "{} holds {} from an earlier run, such as {}, which would be mixed with this one: empty it, or choose another",
            self.path.display(),
            wording::counted(1 + left.count() as u64, "file"),
            first.path.display()
        )))
    }
}
