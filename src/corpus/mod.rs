//! Streams the documents of files and folders, parsed in parallel and delivered in order.

mod genre;
mod options;
mod split;
mod tally;

use std::collections::hash_map::Entry;
use std::path::Path;

use globset::{Glob, GlobSetBuilder};
use indicatif::ProgressBar;
use regex::Regex;
use rustc_hash::FxHashMap;

pub use options::{ReadOptions, Shard};
pub(crate) use split::Parsed;
use split::{Piece, Pieces};
use tally::Tally;

use crate::document::Document;
use crate::input::{self, InputFile};
use crate::{Error, Place, Result, parallel, progress};

/// A file up to this size on disk is one job, so that opening and decompressing it also runs in parallel.
const WHOLE_FILE_JOB_BYTES: u64 = 512 << 10;

/// The files of a corpus, ready to be read any number of times (standard input only once).
///
/// Warnings go to the [`log`] crate. The work is spread over as many threads as rayon's global pool has.
#[derive(Clone, Debug)]
pub struct Corpus {
    /// The paths as the user named them, for messages.
    label: String,
    files: Vec<InputFile>,
    options: ReadOptions,
    genre_pattern: Option<Regex>,
}

enum Job<'a> {
    File(&'a InputFile),
    Piece(Piece),
}

impl Corpus {
    /// Finds the files under these paths: files, folders (recursive, sorted), or `-` for standard input.
    pub fn open(paths: &[impl AsRef<Path>], options: &ReadOptions) -> Result<Self> {
        let mut files = input::discover(paths)?;
        keep_included(&mut files, &options.include)?;
        let genre_pattern = (options.genre_pattern.as_deref().map(Regex::new).transpose())
            .map_err(|error| Error::Usage(format!("the genre pattern is no regular expression: {error}")))?;
        Ok(Self { label: label(paths), files, options: options.clone(), genre_pattern })
    }

    /// Calls `work` on each document, in parallel, and `sink` on each result, in the corpus's order.
    /// Memory follows the few documents in flight.
    pub fn for_each<T: Send>(
        &self,
        work: impl Fn(Document) -> Result<T> + Sync,
        mut sink: impl FnMut(T) -> Result<()>,
    ) -> Result<()> {
        let mut tally = Tally::default();
        let mut places = FxHashMap::default();
        let mut found_one = false;
        self.for_each_parsed(
            |Parsed { path, document, findings }| {
                if !self.options.lenient {
                    tally::refuse_faults(&path, &findings)?;
                }
                let found = document.is_some();
                let document = document.filter(|document| self.selects(document));
                let identity = document.as_ref().filter(|_| self.options.unique_names);
                let identity = identity.map(|document| (document.key(), document.origin.place.clone()));
                Ok((path, findings, found, identity, document.map(&work).transpose()?))
            },
            |(path, findings, found, identity, result)| {
                tally.add(&path, &findings);
                found_one |= found;
                if let Some((key, place)) = identity {
                    claim_name(&mut places, key, place)?;
                }
                result.map_or(Ok(()), &mut sink)
            },
        )?;
        tally.report(&self.label);
        if found_one { Ok(()) } else { Err(Error::Data(format!("{}: no documents found", self.label))) }
    }

    /// All documents at once.
    pub fn collect(&self) -> Result<Vec<Document>> {
        self.map(Ok)
    }

    /// The result of `work` for each document, in order.
    pub fn map<T: Send>(&self, work: impl Fn(Document) -> Result<T> + Sync) -> Result<Vec<T>> {
        let mut results = Vec::new();
        self.for_each(work, |result| {
            results.push(result);
            Ok(())
        })?;
        Ok(results)
    }

    /// Like [`for_each`](Self::for_each), but with each piece's findings left to the caller.
    pub(crate) fn for_each_parsed<T: Send>(
        &self,
        work: impl Fn(Parsed) -> Result<T> + Sync,
        mut sink: impl FnMut(T) -> Result<()>,
    ) -> Result<()> {
        let progress = match self.files.iter().map(|file| file.size).sum() {
            Some(total) => progress::bytes(total, "reading"),
            None => progress::spinner("reading"),
        };
        let process = |piece: Piece| {
            let mut parsed = piece.parse()?;
            if let Some(document) = &mut parsed.document {
                genre::assign(document, self.genre_pattern.as_ref());
            }
            work(parsed)
        };
        parallel::ordered(
            self.jobs(&progress),
            |job| match job {
                Job::Piece(piece) => Ok(vec![process(piece)?]),
                Job::File(file) => self.pieces(file, &progress).map(|piece| process(piece?)).collect(),
            },
            |results: Vec<T>| results.into_iter().try_for_each(&mut sink),
        )
    }

    fn jobs<'a>(&'a self, progress: &'a ProgressBar) -> impl Iterator<Item = Result<Job<'a>>> + Send {
        self.files.iter().flat_map(move |file| -> Box<dyn Iterator<Item = Result<Job<'a>>> + Send + 'a> {
            if file.size.is_some_and(|size| size <= WHOLE_FILE_JOB_BYTES) {
                Box::new(std::iter::once(Ok(Job::File(file))))
            } else {
                Box::new(self.pieces(file, progress).map(|piece| piece.map(Job::Piece)))
            }
        })
    }

    /// The pieces of a file, ending at the first error.
    fn pieces(&self, file: &InputFile, progress: &ProgressBar) -> impl Iterator<Item = Result<Piece>> + Send + use<> {
        let mut state = Pieces::open(file, &self.options, progress).transpose();
        std::iter::from_fn(move || {
            state
                .take()?
                .and_then(|mut pieces| {
                    let piece = pieces.next_piece()?;
                    state = piece.is_some().then_some(Ok(pieces));
                    Ok(piece)
                })
                .transpose()
        })
    }

    fn selects(&self, document: &Document) -> bool {
        self.options.shard.is_none_or(|shard| shard.holds(document))
    }
}

fn label(paths: &[impl AsRef<Path>]) -> String {
    let first = paths.first().map(|path| path.as_ref().display().to_string()).unwrap_or_default();
    if paths.len() > 1 { format!("{first} and {} more", paths.len() - 1) } else { first }
}

fn keep_included(files: &mut Vec<InputFile>, globs: &[String]) -> Result<()> {
    if globs.is_empty() {
        return Ok(());
    }
    let bad_glob = |error| Error::Usage(format!("--include: {error}"));
    let mut set = GlobSetBuilder::new();
    for glob in globs {
        set.add(Glob::new(glob).map_err(bad_glob)?);
    }
    let set = set.build().map_err(bad_glob)?;
    files.retain(|file| {
        file.named || set.is_match(&file.path) || file.path.file_name().is_some_and(|name| set.is_match(name))
    });
    Ok(())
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
