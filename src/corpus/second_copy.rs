//! The corpus of `--syntax-from`, kept on disk and looked up by name or by text.

use std::fs::File;
use std::io::{Read, Seek, SeekFrom, Write};
use std::sync::Mutex;

use rustc_hash::FxHashMap;

use super::{Corpus, ReadOptions};
use crate::align::join_syntax;
use crate::document::{Document, WordId};
use crate::format::findings::{Finding, Findings, quoted};
use crate::format::json;
use crate::parallel::lock;
use crate::{Error, Result};

/// How many letters and digits at the start of a text identify it.
const OPENING: usize = 120;
/// Documents that share a name or an opening are tried in turn, up to this many.
const CANDIDATES: usize = 8;

pub(super) struct SecondCopy {
    label: String,
    /// The documents in the native format, as they may come in any order and need not fit in memory.
    spool: Mutex<File>,
    /// The offset and length of the documents that have a key.
    index: FxHashMap<Key, Vec<(u64, usize)>>,
}

#[derive(PartialEq, Eq, Hash)]
enum Key {
    Name(String),
    /// Without a genre folder or part 0, and with `_` for a space.
    LooseName(String),
    Opening(String),
}

fn keys(document: &Document) -> [Key; 3] {
    let name = document.key();
    let loose = name.rsplit('/').next().unwrap_or_default().replace(' ', "_");
    let letters = (0..document.words.len()).flat_map(|word| document.form(WordId::new(word)).chars());
    let opening = letters.filter(|letter| letter.is_alphanumeric()).flat_map(char::to_lowercase).take(OPENING);
    [
        Key::Name(name),
        Key::LooseName(loose.strip_suffix("_0").unwrap_or(&loose).into()),
        Key::Opening(opening.collect()),
    ]
}

impl SecondCopy {
    pub fn read(options: &ReadOptions) -> Result<Self> {
        let ReadOptions { lenient, ends, encoding, .. } = options.clone();
        let corpus =
            Corpus::open(&options.syntax_from, &ReadOptions { lenient, ends, encoding, ..Default::default() })?;
        let mut spool = tempfile::tempfile().map_err(Error::io(std::env::temp_dir()))?;
        let (mut index, mut offset) = (FxHashMap::<_, Vec<_>>::default(), 0);
        let render = |mut document: Document| {
            document.set_coreference(Default::default());
            document.carried.clear();
            document.words.iter_mut().for_each(|word| word.carried = Default::default());
            Ok((keys(&document), json::render(&document)))
        };
        corpus.for_each(render, |(keys, line)| {
            keys.into_iter().for_each(|key| index.entry(key).or_default().push((offset, line.len())));
            offset += line.len() as u64;
            spool.write_all(line.as_bytes()).map_err(Error::io(std::env::temp_dir()))
        })?;
        Ok(Self { label: corpus.label, spool: Mutex::new(spool), index })
    }

    /// Joins the annotation of the document's copy, and says what stood in the way.
    pub fn join(&self, document: &mut Document) -> Result<Vec<Finding>> {
        let [name, loose, opening] = keys(document).map(|key| self.index.get(&key).map_or(&[][..], Vec::as_slice));
        let (line, shown, label) = (document.origin.place.line.unwrap_or(1), quoted(&document.key()), &self.label);
        let mut findings = Findings::default();
        for &place in [name, loose, opening].into_iter().flat_map(|places| places.iter().take(CANDIDATES)) {
            let Some(differing) = self.fetch(place)?.and_then(|copy| join_syntax(document, &copy)) else { continue };
            if differing > 0 {
                let message = format!("{shown} has {differing} words that {label} spells or divides differently");
                findings.warning(line, message, "documents aligned with their second copy");
            }
            return Ok(findings.into_sorted());
        }
        const REMEDY: &str = "documents left without joined syntax";
        if name.is_empty() && loose.is_empty() || document.origin.unnamed {
            findings.warning(line, format!("{label} has no copy of {shown}"), REMEDY);
        } else {
            findings.fault(line, format!("{label} has a document {shown}, but its text is another"), REMEDY);
        }
        Ok(findings.into_sorted())
    }

    fn fetch(&self, (offset, length): (u64, usize)) -> Result<Option<Document>> {
        let mut line = String::with_capacity(length);
        let mut spool = lock(&self.spool);
        let read =
            spool.seek(SeekFrom::Start(offset)).and_then(|_| (&*spool).take(length as u64).read_to_string(&mut line));
        drop(spool);
        read.map_err(Error::io(std::env::temp_dir()))?;
        Ok(json::restore(&line))
    }
}
