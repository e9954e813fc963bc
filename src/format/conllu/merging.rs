//! Puts documents into one file, which must have one `global.Entity` and no entity id in two documents.

use std::fs::File;
use std::hash::BuildHasher;
use std::io::{self, BufReader, BufWriter, Read, Seek, Write};

use rustc_hash::{FxBuildHasher, FxHashSet};

use super::draft::Draft;
use super::layout::STANDARD;
use super::repeats::SentenceIds;
use super::write::{Brackets, render_with};
use crate::format::findings::Findings;
use crate::format::loss::Losses;

/// What the documents written so far have settled.
#[derive(Debug, Default)]
pub(in crate::format) struct Sequence {
    /// A first document with no `# newdoc`, which waits to see whether another follows.
    waiting: Option<Draft>,
    started: bool,
    /// The fields of the file's brackets, once a document has any.
    layout: Option<String>,
    is_declared: bool,
    /// The documents so far, while they have fields other than the standard ones. If a later one differs, all
    /// must be rewritten, as only the standard fields can hold any others.
    held: Option<Held>,
    /// The hashes of the ids that came from the sources, and the highest number in any id.
    ids: FxHashSet<u64>,
    highest: u64,
    /// The highest number that was given out here.
    given: u64,
    sentences: SentenceIds,
}

#[derive(Debug)]
struct Held {
    file: BufWriter<File>,
    lengths: Vec<usize>,
}

impl Held {
    fn reopen(self) -> io::Result<(BufReader<File>, Vec<usize>)> {
        let mut file = self.file.into_inner()?;
        file.rewind()?;
        Ok((BufReader::new(file), self.lengths))
    }
}

impl Sequence {
    /// Returns what could not be kept of documents that had to be rewritten.
    pub fn write(&mut self, draft: Draft, out: &mut impl Write) -> io::Result<Losses> {
        let mut losses = Losses::default();
        if !std::mem::replace(&mut self.started, true) && draft.newdoc.is_some() {
            self.waiting = Some(draft);
            return Ok(losses);
        }
        for draft in self.waiting.take().into_iter().chain([draft]) {
            self.append(draft, out, &mut losses)?;
        }
        Ok(losses)
    }

    pub fn finish(self, out: &mut impl Write) -> io::Result<()> {
        if let Some(held) = self.held {
            io::copy(&mut held.reopen()?.0, out)?;
        }
        self.waiting.map_or(Ok(()), |draft| out.write_all(draft.alone().as_bytes()))
    }

    fn append(&mut self, mut draft: Draft, out: &mut impl Write, losses: &mut Losses) -> io::Result<()> {
        let newdoc = draft.newdoc.take().unwrap_or_default();
        if let Some(layout) = draft.layout.clone().or_else(|| (!draft.ids.is_empty()).then(|| STANDARD.into())) {
            if self.layout.is_none() && layout != STANDARD {
                self.held = Some(Held { file: BufWriter::new(tempfile::tempfile()?), lengths: Vec::new() });
            }
            if *self.layout.get_or_insert_with(|| layout.clone()) != layout {
                self.standardise(out, losses)?;
            }
            // The ids of `GRP` are local to their document by definition.
            let has_file_ids = !layout.split('-').any(|field| field == "GRP");
            if self.layout.as_ref() != Some(&layout) {
                draft = rewritten(draft.alone(), &layout, Brackets::Standard, losses);
            } else if has_file_ids && !self.claim(&draft.ids) {
                draft = rewritten(draft.alone(), &layout, Brackets::Renumbered, losses);
            }
        }
        self.emit(&newdoc, draft, out)
    }

    /// Takes the ids, unless one of them is taken.
    fn claim(&mut self, ids: &[Box<str>]) -> bool {
        let number = |id: &str| id.strip_prefix('e')?.parse::<u32>().ok().map(u64::from);
        let hashes = || ids.iter().map(|id| FxBuildHasher.hash_one(id));
        let numbers = || ids.iter().filter_map(|id| number(id));
        let are_free = numbers().all(|number| self.given == 0 || number > self.given)
            && !hashes().any(|hash| self.ids.contains(&hash));
        if are_free {
            self.ids.extend(hashes());
            self.highest = numbers().fold(self.highest, u64::max);
        }
        are_free
    }

    fn standardise(&mut self, out: &mut impl Write, losses: &mut Losses) -> io::Result<()> {
        // The documents so far are written again.
        self.sentences = SentenceIds::default();
        let (Some(held), Some(layout)) = (self.held.take(), self.layout.replace(STANDARD.into())) else {
            return Ok(());
        };
        log::info!("the inputs have different fields in `global.Entity`, so all are written as {STANDARD}");
        (self.ids, self.highest, self.given, self.is_declared) = Default::default();
        let (mut file, lengths) = held.reopen()?;
        for length in lengths {
            let mut text = String::with_capacity(length);
            (&mut file).take(length as u64).read_to_string(&mut text)?;
            self.emit("", rewritten(text, &layout, Brackets::Standard, losses), out)?;
        }
        Ok(())
    }

    fn emit(&mut self, newdoc: &str, draft: Draft, out: &mut impl Write) -> io::Result<()> {
        let (taken, entities) = (self.highest, draft.entities());
        if entities > 0 {
            self.highest += entities;
            self.given = self.highest;
        }
        let declares = draft.layout.is_some() && !std::mem::replace(&mut self.is_declared, true);
        let file = draft.file;
        let text = self.sentences.distinct(draft.complete(taken, declares), file);
        let out: &mut dyn Write = match &mut self.held {
            Some(held) => {
                held.lengths.push(newdoc.len() + text.len());
                &mut held.file
            }
            None => out,
        };
        out.write_all(newdoc.as_bytes())?;
        out.write_all(text.as_bytes())
    }
}

/// Reads a written document again. Only a merge of unlike files needs that, so drafts do not keep their documents.
fn rewritten(text: String, layout: &str, brackets: Brackets, losses: &mut Losses) -> Draft {
    let document = super::reader::read(text.into(), 1, Some(layout), &mut Findings::default());
    render_with(&document, brackets, losses)
}
