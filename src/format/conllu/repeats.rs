//! Keeps the ids of sentences apart where documents from several places go into one file.

use std::hash::BuildHasher;

use rustc_hash::{FxBuildHasher, FxHashMap};

use crate::format::findings::quoted;

const SENTENCE: &str = "\n# sent_id = ";
const DOCUMENT: &str = "# newdoc id = ";

/// By the hash of each id so far, that of the CoNLL-U file which it is from.
#[derive(Debug, Default)]
pub(super) struct SentenceIds {
    taken: FxHashMap<u64, Option<u64>>,
    documents: usize,
}

impl SentenceIds {
    /// The text of the next document. If one of its sentences' ids is taken, all get its number in the file after them.
    /// Those of one CoNLL-U `file` stay as that has them.
    pub fn distinct(&mut self, text: String, file: Option<u64>) -> String {
        self.documents += 1;
        let line = |at: usize| text[at..].lines().next().unwrap_or_default();
        let starts = memchr::memmem::find_iter(text.as_bytes(), SENTENCE).map(|at| at + SENTENCE.len());
        let ids: Vec<_> =
            starts.map(|start| (start + line(start).len(), FxBuildHasher.hash_one(line(start)))).collect();
        if !ids.iter().any(|(_, id)| self.taken.get(id).is_some_and(|&owner| owner.is_none() || owner != file)) {
            self.taken.extend(ids.iter().map(|&(_, id)| (id, file)));
            return text;
        }
        let (name, number) = (text.find(DOCUMENT).map_or("", |at| line(at + DOCUMENT.len())), self.documents);
        log::warn!("{} repeats the `sent_id`s of an earlier document, so `~N` is added to them", quoted(name));
        let (mut changed, mut done) = (String::new(), 0);
        for (end, _) in ids {
            changed.extend([&text[std::mem::replace(&mut done, end)..end], &format!("~{number}")]);
        }
        changed + &text[done..]
    }
}
