//! Gathers documents' rows into batches, for one file or for a file per genre.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};

use super::batch::Field;
use super::write::{TableFormat, TableWriter};
use crate::corpus::{Corpus, Shard};
use crate::input::{InputFile, discover, is_standard_stream};
use crate::output::Closed;
use crate::{Error, Result};

/// All genres together hold back at most this many batches' worth of rows.
const BATCHES_HELD: usize = 16;

/// Where a table goes.
#[derive(Clone, Debug)]
pub struct Target {
    path: PathBuf,
    /// The name of the file in each genre's folder.
    part_name: Option<String>,
    /// How the names of the other shards' files end.
    shards: Option<String>,
}

impl Target {
    /// One file, whose name ends in `.parquet`, `.arrow`, `.csv` or `.tsv`.
    pub fn file(path: impl AsRef<Path>) -> Result<Self> {
        TableFormat::required(path.as_ref())?;
        Ok(Self { path: path.as_ref().into(), part_name: None, shards: None })
    }

    /// A folder of Parquet files in Hive's layout, `genre=news/part.parquet`. Each shard has its own file name, so
    /// that all can write into one folder.
    pub fn by_genre(folder: impl AsRef<Path>, shard: Option<Shard>) -> Result<Self> {
        let path = folder.as_ref();
        if is_standard_stream(path) || TableFormat::of(path).is_some_and(|format| format != TableFormat::Parquet) {
            return Err(Error::Usage(format!("{}: a partitioned table is a folder of Parquet files", path.display())));
        }
        let shard = shard.map(|shard| format!("-{}", shard.to_string().replace('/', "-of-"))).unwrap_or_default();
        let name = format!("part{shard}.parquet");
        Ok(Self { path: path.into(), shards: name.find("-of-").map(|at| name[at..].into()), part_name: Some(name) })
    }

    /// Fails if the folder has a file that is neither among those that `is_written` nor another shard's.
    fn refuse_earlier_parts(&self, is_written: impl Fn(&Path) -> bool) -> Result<()> {
        let Some(own) = self.part_name.as_ref().filter(|_| self.path.is_dir()) else { return Ok(()) };
        let is_stale = |file: &&InputFile| match file.path.file_name().unwrap_or_default().to_string_lossy() {
            name if name == **own => !is_written(&file.path),
            name => name.ends_with(".parquet") && self.shards.as_ref().is_none_or(|ending| !name.ends_with(ending)),
        };
        discover(&[&self.path])?.iter().find(is_stale).map_or(Ok(()), |file| {
            Err(Error::Usage(format!(
                "{} is from an earlier run, and would be read as part of this table: remove that run, or choose another folder",
                file.path.display()
            )))
        })
    }

    /// In Hive's layout the folder gives the genre, and engines refuse a column of the same name.
    pub(super) fn has_genre_column(&self) -> bool {
        self.part_name.is_none()
    }

    fn file_for(&self, genre: &str) -> PathBuf {
        match &self.part_name {
            None => self.path.clone(),
            Some(name) => self.path.join(format!("genre={}", utf8_percent_encode(genre, ESCAPED))).join(name),
        }
    }
}

/// Keeps a genre's name from leading out of its folder; engines decode it again.
const ESCAPED: &AsciiSet = &NON_ALPHANUMERIC.remove(b'-').remove(b'_').remove(b'.');

/// A file, begun with its first batch, and the pieces of its next one.
struct PartFile<P> {
    writer: Option<TableWriter>,
    pieces: Vec<P>,
    rows: usize,
}

/// The files of a table. `P` is some rows of one document.
pub(super) struct Parts<'a, P, W> {
    target: &'a Target,
    fields: Vec<Field>,
    parts: BTreeMap<PathBuf, PartFile<P>>,
    batch_rows: usize,
    write_batch: W,
    held_rows: usize,
    rows: u64,
}

impl<'a, P, W: Fn(&mut TableWriter, &[P]) -> Result<()>> Parts<'a, P, W> {
    /// `write_batch` is called whenever a file's pieces add up to `batch_rows`.
    pub fn new(
        corpus: &Corpus,
        target: &'a Target,
        fields: Vec<Field>,
        batch_rows: usize,
        write_batch: W,
    ) -> Result<Self> {
        corpus.refuse_table(&target.file_for(""))?;
        target.refuse_earlier_parts(|_| true)?;
        let mut parts = Self { target, fields, parts: BTreeMap::new(), batch_rows, write_batch, held_rows: 0, rows: 0 };
        if target.has_genre_column() {
            // An unwritable path should fail before the work, and an empty table is still a file.
            parts.part("");
            parts.flush(&target.path)?;
        }
        Ok(parts)
    }

    fn part(&mut self, genre: &str) -> &mut PartFile<P> {
        self.parts.entry(self.target.file_for(genre)).or_insert(PartFile { writer: None, pieces: Vec::new(), rows: 0 })
    }

    /// How many more rows the genre's batch takes.
    pub fn room(&mut self, genre: &str) -> Result<usize> {
        Ok(self.batch_rows - self.part(genre).rows)
    }

    pub fn push(&mut self, genre: &str, piece: P, rows: usize) -> Result<()> {
        self.rows += rows as u64;
        self.held_rows += rows;
        let part = self.part(genre);
        part.pieces.push(piece);
        part.rows += rows;
        if part.rows >= self.batch_rows {
            return self.flush(&self.target.file_for(genre));
        }
        if self.held_rows <= BATCHES_HELD * self.batch_rows {
            return Ok(());
        }
        let fullest = self.parts.iter().max_by_key(|(_, part)| part.rows).map(|(file, _)| file.clone());
        fullest.map_or(Ok(()), |file| self.flush(&file))
    }

    fn flush(&mut self, file: &Path) -> Result<()> {
        let Some(part) = self.parts.get_mut(file) else { return Ok(()) };
        let writer = match &mut part.writer {
            Some(writer) => writer,
            unbegun => unbegun.insert(TableWriter::create(file, self.fields.clone())?),
        };
        self.held_rows -= std::mem::take(&mut part.rows);
        (self.write_batch)(writer, &std::mem::take(&mut part.pieces))
    }

    /// Completes every file before any appears, and returns the number of rows.
    pub fn commit(mut self) -> Result<u64> {
        self.target.refuse_earlier_parts(|file| self.parts.contains_key(file))?;
        let mut closed = Vec::new();
        while let Some(file) = self.parts.keys().next().cloned() {
            self.flush(&file)?;
            closed.extend(self.parts.remove(&file).and_then(|part| part.writer).map(TableWriter::close).transpose()?);
        }
        Closed::commit_all(closed)?;
        Ok(self.rows)
    }
}
