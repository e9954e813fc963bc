//! Streams a key together with its responses, whatever their formats and the order of their documents.

use std::sync::Mutex;
use std::sync::mpsc::{SyncSender, sync_channel};
use std::thread;

use super::response::{ResponseDocument, Wording};
use super::side::{Edits, Side};
use super::waiting::{WaitingDocuments, broken_off};
use crate::corpus::Corpus;
use crate::document::Document;
use crate::format::findings::quoted;
use crate::parallel::lock;
use crate::{Result, watch};

/// How many documents a response's reader may be ahead of the key's.
const READ_AHEAD: usize = 8;

/// Calls `work` on each key document with the mentions of each response, in parallel, and `sink` on
/// the results in the key's order. A response that lacks the document has no mentions in it.
pub(crate) fn for_each_paired<T: Send>(
    key: &Corpus,
    responses: &[&Corpus],
    work: impl Fn(Document, Vec<Side>) -> Result<T> + Sync,
    sink: impl FnMut(T) -> Result<()>,
) -> Result<()> {
    thread::scope(|scope| {
        let (mut waiting, mut readers) = (Vec::new(), Vec::new());
        for &corpus in responses {
            let (sender, arrivals) = sync_channel(READ_AHEAD);
            readers.push(scope.spawn(watch::inherited(move || supply(corpus, &sender))));
            waiting.push(Mutex::new(WaitingDocuments::new(arrivals)));
        }
        let edits = responses.iter().map(|_| Mutex::default()).collect();
        let mut outcome = Pairing { responses, waiting: &waiting, edits }.run(key, work, sink);
        for (documents, reader) in waiting.into_iter().zip(readers) {
            let is_broken = lock(&documents).is_broken;
            // With nobody left to receive, a reader that is still at work stops.
            drop(documents);
            let read = reader.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic));
            if is_broken {
                outcome = read.and(outcome);
            }
        }
        outcome
    })
}

fn supply(corpus: &Corpus, sender: &SyncSender<Option<Box<ResponseDocument>>>) -> Result<()> {
    let send = |arrival| sender.send(arrival).map_err(|_| broken_off());
    corpus.for_each(|document| Ok(Box::new(ResponseDocument::of(&document))), |document| send(Some(document)))?;
    send(None)
}

struct Pairing<'a> {
    responses: &'a [&'a Corpus],
    waiting: &'a [Mutex<WaitingDocuments>],
    /// By response, the sums so far.
    edits: Vec<Mutex<Edits>>,
}

/// A key document, and where each response has it.
struct Search {
    key: Document,
    wording: Wording,
    found: Vec<Option<usize>>,
}

enum Progress<T> {
    Done(T),
    /// A name gave nothing. The document's place in the corpus, which is known only in order, still may.
    Unpaired(Box<Search>),
}

impl Pairing<'_> {
    fn run<T: Send>(
        &self,
        key: &Corpus,
        work: impl Fn(Document, Vec<Side>) -> Result<T> + Sync,
        mut sink: impl FnMut(T) -> Result<()>,
    ) -> Result<()> {
        let finish = |search: Search| self.sides(&search).and_then(|sides| work(search.key, sides));
        let mut ordinal = 0;
        key.for_each(
            |document| {
                let search = self.by_name(document)?;
                if search.found.contains(&None) {
                    Ok(Progress::Unpaired(Box::new(search)))
                } else {
                    finish(search).map(Progress::Done)
                }
            },
            |progress| {
                let result = match progress {
                    Progress::Done(result) => result,
                    Progress::Unpaired(search) => finish(self.by_order(*search, ordinal))?,
                };
                ordinal += 1;
                sink(result)
            },
        )?;
        for (documents, corpus) in self.waiting.iter().zip(self.responses) {
            let mut documents = lock(documents);
            documents.read_to_end()?;
            if !key.is_narrowed() {
                documents.refuse_leftovers(corpus.is_lenient())?;
            }
        }
        for (edits, corpus) in self.edits.iter().zip(self.responses) {
            let Edits { changed, added, lost } = *lock(edits);
            if changed + added > 0 {
                let label = corpus.label();
                log::warn!(
                    "{label} was aligned with the key. Words of the key that it lacks: {changed}; \
                     words of its own: {added}; mentions lost with those: {lost}"
                );
            }
        }
        Ok(())
    }

    fn by_name(&self, key: Document) -> Result<Search> {
        let wording = Wording::of(&key);
        let found =
            self.waiting.iter().map(|documents| lock(documents).find_by_name(&key, &wording)).collect::<Result<_>>()?;
        Ok(Search { key, wording, found })
    }

    fn by_order(&self, mut search: Search, ordinal: usize) -> Search {
        for (found, documents) in search.found.iter_mut().zip(self.waiting) {
            *found = found.or_else(|| lock(documents).find_by_order(ordinal, &search.key, &search.wording));
        }
        search
    }

    fn sides(&self, search: &Search) -> Result<Vec<Side>> {
        let side = |((found, documents), corpus): ((&Option<usize>, &Mutex<WaitingDocuments>), &&Corpus)| {
            let Some(index) = *found else {
                log::warn!(
                    "{} lacks the document {}; it is scored as empty",
                    corpus.label(),
                    quoted(&search.key.key())
                );
                return Ok(Side { is_missing: true, ..Side::default() });
            };
            let document = lock(documents).take(index)?;
            document.lay_over(&search.key, &search.wording, corpus.is_lenient())
        };
        let sides: Vec<Side> =
            search.found.iter().zip(self.waiting).zip(self.responses).map(side).collect::<Result<_>>()?;
        for (Side { edits, .. }, sum) in sides.iter().zip(&self.edits) {
            let sum = &mut *lock(sum);
            *sum = Edits {
                changed: sum.changed + edits.changed,
                added: sum.added + edits.added,
                lost: sum.lost + edits.lost,
            };
        }
        Ok(sides)
    }
}
