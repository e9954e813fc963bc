//! Streams the documents of files and folders, parsed in parallel and delivered in order.

mod about;
mod folders;
mod genre;
mod identify;
mod language;
mod memory;
mod options;
mod parse;
mod second_copy;
mod split;
mod table;
mod tally;
mod validate;

use std::collections::hash_map::Entry;
use std::fmt;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};

use indicatif::ProgressBar;
use regex::Regex;
use rustc_hash::FxHashMap;

use folders::Folders;
use memory::Supply;
pub use options::{ReadOptions, Shard};
use parse::{Parsed, Parser};
use second_copy::SecondCopy;
use split::{Piece, Pieces};
use tally::Tally;
pub use validate::Problem;

use crate::document::{Document, Format};
use crate::format::Lines;
use crate::format::jsonlines::EndsCheck;
use crate::input::{self, InputFile};
use crate::parallel::lock;
use crate::{Error, Place, Result, parallel, progress, watch};

/// A file up to this size on disk is one job, so that opening and decompressing it also runs in parallel.
const WHOLE_FILE_JOB_BYTES: u64 = 512 << 10;
/// The same for gzip, which may grow a thousandfold. Zstandard may grow without bound, and is never one job.
const WHOLE_GZIP_JOB_BYTES: u64 = 64 << 10;

/// The files of a corpus, or documents in memory, ready to be read any number of times (standard input and
/// iterators only once).
///
/// Warnings go to the [`log`] crate. The work is spread over as many threads as rayon's global pool has.
#[derive(Clone)]
pub struct Corpus {
    /// The paths as the user named them, for messages.
    label: String,
    /// The same for pages, which are passed on.
    title: String,
    folders: Folders,
    files: Vec<InputFile>,
    supply: Option<Supply>,
    options: ReadOptions,
    parser: Arc<Parser>,
    names: Option<Regex>,
    second_copy: Option<Arc<SecondCopy>>,
    /// The first file, if it is a pipe that was opened early to see its format.
    opened_pipe: Arc<Mutex<Option<Pieces>>>,
}

impl fmt::Debug for Corpus {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Corpus").field("files", &self.files).field("options", &self.options).finish_non_exhaustive()
    }
}

enum Job<'a> {
    File(&'a InputFile),
    Pieces(Vec<Result<Piece>>),
    Document(Result<Box<Document>>),
}

impl Corpus {
    /// Finds the files under these paths: files, folders (recursive, sorted), or `-` for standard input.
    pub fn open(paths: &[impl AsRef<Path>], options: &ReadOptions) -> Result<Self> {
        let (folders, files) = Folders::search(paths, options)?;
        let title = label(&Vec::from_iter(paths.iter().map(|path| input::public_name(path.as_ref()))));
        Ok(Self { folders, title, ..Self::of_files(label(paths), files, options)? })
    }

    fn of_files(label: String, files: Vec<InputFile>, options: &ReadOptions) -> Result<Self> {
        Ok(Self {
            title: label.clone(),
            label,
            folders: Folders::default(),
            supply: None,
            parser: Arc::new(Parser::new(options, &files)?),
            names: regex("--documents", options.documents.as_deref())?,
            second_copy: (!options.syntax_from.is_empty())
                .then(|| SecondCopy::read(options).map(Arc::new))
                .transpose()?,
            opened_pipe: Arc::default(),
            options: options.clone(),
            files,
        })
    }

    /// The format in which to write these documents back: that of the first file, or CoNLL-U if that
    /// one holds no entities or can only be read. For a table it is `offsets`, which keeps the other columns.
    pub fn output_format(&self) -> Result<Format> {
        if self.options.text_column.is_some() {
            return Ok(Format::Offsets);
        }
        for file in &self.files {
            let Some(pieces) = self.open_file(file, &ProgressBar::hidden())? else { continue };
            let format = pieces.format;
            if file.size.is_none() {
                *lock(&self.opened_pipe) = Some(pieces);
            }
            return Ok(if format.writer().is_none() || format == Format::Text { Format::Conllu } else { format });
        }
        if self.supply.is_some() { Ok(Format::Conllu) } else { Err(self.no_documents()) }
    }

    fn open_file(&self, file: &InputFile, progress: &ProgressBar) -> Result<Option<Pieces>> {
        let opened = lock(&self.opened_pipe).take_if(|pieces| *pieces.path == file.path);
        let pieces = opened.map_or_else(
            || Pieces::open(file, &self.options, &self.parser.settings, progress),
            |pieces| Ok(Some(pieces)),
        )?;
        if let Some(pieces) = pieces.as_ref().filter(|_| file.size.is_none() || file.is_on_disk()) {
            crate::output::note_input(&file.path, pieces.format.into());
        }
        Ok(pieces)
    }

    pub(crate) fn no_documents(&self) -> Error {
        let is_filtered = self.names.is_some() || !self.options.genres.is_empty();
        let filter = if is_filtered { " that pass --genre and --documents" } else { "" };
        Error::Data(format!("{}: no documents found{filter}", self.label))
    }

    /// Calls `work` on each document, in parallel, and `sink` on each result, in the corpus's order.
    /// Memory follows the few documents in flight.
    pub fn for_each<T: Send>(
        &self,
        work: impl Fn(Document) -> Result<T> + Sync,
        mut sink: impl FnMut(T) -> Result<()>,
    ) -> Result<()> {
        let (mut tally, mut ends) = (Tally::default(), EndsCheck::default());
        let mut places = FxHashMap::default();
        let mut found_one = false;
        self.for_each_parsed(
            |parsed| {
                let Parsed { path, document, findings, widths } = parsed?;
                if !self.options.lenient {
                    tally::refuse_faults(&path, &findings)?;
                }
                let identity = document.as_ref().filter(|_| self.options.unique_names);
                let identity = identity.map(|document| (document.key(), document.origin.place.clone()));
                Ok((path, findings, widths, identity, document.map(&work).transpose()?))
            },
            |(path, findings, widths, identity, result)| {
                tally.add(&path, &findings);
                ends.add(&path, widths);
                found_one |= result.is_some();
                if let Some((key, place)) = identity {
                    claim_name(&mut places, key, place)?;
                }
                result.map_or(Ok(()), &mut sink)
            },
        )?;
        match ends.finish() {
            Err(fault) if self.options.lenient => log::warn!("{fault}"),
            outcome => outcome?,
        }
        tally.report(&self.label);
        // A shard of a small corpus may well be empty.
        let is_spare_shard = self.options.shard.is_some() && !self.files.is_empty();
        if found_one || is_spare_shard { Ok(()) } else { Err(self.no_documents()) }
    }

    /// All documents at once.
    pub fn collect(&self) -> Result<Vec<Document>> {
        self.map(Ok)
    }

    /// The result of `work` for each document, in order.
    pub fn map<T: Send>(&self, work: impl Fn(Document) -> Result<T> + Sync) -> Result<Vec<T>> {
        let mut results = Vec::new();
        // The results may hold documents for hours, in which their files may change.
        let owning = Self { options: ReadOptions { map: false, ..self.options.clone() }, ..self.clone() };
        owning.for_each(work, |result| {
            results.push(result);
            Ok(())
        })?;
        Ok(results)
    }

    /// Like [`for_each`](Self::for_each), but with each piece's findings and errors left to the caller.
    fn for_each_parsed<T: Send>(
        &self,
        work: impl Fn(Result<Parsed>) -> Result<T> + Sync,
        mut sink: impl FnMut(T) -> Result<()>,
    ) -> Result<()> {
        let progress =
            match self.files.iter().map(|file| file.size).sum::<Option<u64>>().filter(|_| self.supply.is_none()) {
                Some(total) => progress::bytes(total, "reading"),
                None => progress::spinner("reading"),
            };
        let check = watch::checker();
        let process = |piece: Result<Piece>| {
            check()?;
            work(piece.and_then(|piece| self.prepare(self.parser.parse(piece)?)))
        };
        let strays = Mutex::default();
        parallel::ordered(
            self.jobs(&progress, &strays).map(Ok),
            |job| match job {
                Job::Pieces(pieces) => pieces.into_iter().map(process).collect(),
                Job::Document(document) => {
                    Ok(vec![work(document.and_then(|document| self.prepare(self.parser.adopt(*document))))?])
                }
                Job::File(file) => self.pieces(file, &progress, &strays).map(process).collect(),
            },
            |results: Vec<T>| {
                self.supply.iter().for_each(|_| progress.inc(results.len() as u64));
                results.into_iter().try_for_each(&mut sink)
            },
        )?;
        folders::report_passed_over(&self.label, std::mem::take(&mut lock(&strays)), &self.files);
        Ok(())
    }

    fn jobs<'a>(
        &'a self,
        progress: &'a ProgressBar,
        strays: &'a Mutex<Vec<PathBuf>>,
    ) -> impl Iterator<Item = Job<'a>> + Send {
        let has_many_texts = self.options.text_column.is_some() || self.options.lines == Some(Lines::Documents);
        #[expect(clippy::map_identity, reason = "it shortens the lifetime of each job")]
        let supplied = self.supply.iter().flat_map(|supply| (supply.start)()).map(|job| -> Job<'a> { job });
        supplied.chain(self.files.iter().flat_map(move |file| -> Box<dyn Iterator<Item = Job<'a>> + Send + 'a> {
            let largest = match &*input::extension(&file.path) {
                _ if has_many_texts => 0,
                "gz" => WHOLE_GZIP_JOB_BYTES,
                "zst" => 0,
                _ => WHOLE_FILE_JOB_BYTES,
            };
            if file.size.is_some_and(|size| size <= largest) {
                Box::new(std::iter::once(Job::File(file)))
            } else {
                Box::new(Piece::batches(self.pieces(file, progress, strays)).map(Job::Pieces))
            }
        }))
    }

    /// The pieces of a file, ending at the first error. A file of a folder that has none is added to `strays`.
    fn pieces(
        &self,
        file: &InputFile,
        progress: &ProgressBar,
        strays: &Mutex<Vec<PathBuf>>,
    ) -> impl Iterator<Item = Result<Piece>> + Send + use<> {
        let (pieces, error) =
            self.open_file(file, progress).map_or_else(|error| (None, Some(error)), |open| (open, None));
        if pieces.is_none() && error.is_none() && !file.named && file.size != Some(0) {
            lock(strays).push(file.path.clone());
        }
        pieces.into_iter().flatten().chain(error.map(Err))
    }

    /// Joins a document's second copy. A document that is not selected leaves no trace, not even a fault.
    fn prepare(&self, mut parsed: Parsed) -> Result<Parsed> {
        if parsed.document.take_if(|document| !self.selects(document)).is_some() {
            parsed.findings.clear();
        }
        if let Some((document, copy)) = parsed.document.as_mut().zip(self.second_copy.as_ref()) {
            parsed.findings.extend(copy.join(document)?);
        }
        Ok(parsed)
    }

    fn selects(&self, document: &Document) -> bool {
        let genres = &self.options.genres;
        (genres.is_empty() || genres.iter().any(|genre| genre.eq_ignore_ascii_case(&document.genre)))
            && self.names.as_ref().is_none_or(|names| names.is_match(&document.key()) || names.is_match(&document.name))
            && self.options.shard.is_none_or(|shard| shard.holds(document))
    }
}

fn regex(flag: &str, pattern: Option<&str>) -> Result<Option<Regex>> {
    pattern
        .map(Regex::new)
        .transpose()
        .map_err(|error| Error::Usage(format!("{flag} is no regular expression: {error}")))
}

fn label(paths: &[impl AsRef<Path>]) -> String {
    let first = paths.first().map(|path| path.as_ref().display().to_string()).unwrap_or_default();
    if paths.len() > 1 { format!("{first} and {} more", paths.len() - 1) } else { first }
}

fn claim_name(places: &mut FxHashMap<String, Place>, key: String, place: Place) -> Result<()> {
    match places.entry(key) {
        Entry::Vacant(free) => {
            free.insert(place);
            Ok(())
        }
        Entry::Occupied(taken) => {
            let (name, first) = (taken.key(), taken.get());
            let message = format!("the document `{name}` is also at {first}; choose the files with --include GLOB");
            Err(Error::input(place, message))
        }
    }
}
