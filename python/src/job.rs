//! A call of the library on a thread of its own. Python waits for its results, and so stays free to handle Ctrl-C,
//! warn, draw progress and run the user's iterators. No thread of ours ever takes the GIL.

use std::num::NonZeroUsize;
use std::sync::mpsc::{Receiver, RecvTimeoutError, SyncSender, sync_channel};
use std::sync::{Mutex, OnceLock, PoisonError};
use std::time::Duration;

use corefkit::watch::Watch;
use corefkit::{Error, Result};
use pyo3::IntoPyObjectExt;
use pyo3::prelude::*;

use crate::failure::{exception, guarded, usage};
use crate::keywords::Keywords;
use crate::messages::{self, Message};

/// How many results a job may be ahead of Python.
const RESULTS_AHEAD: usize = 2;
/// As for a main thread.
const STACK_BYTES: usize = 8 << 20;

type Conversion = Box<dyn FnOnce(Python) -> PyResult<Py<PyAny>> + Send>;

enum Event {
    Result(Conversion),
    /// The feed of this number has run dry.
    Want(usize),
    End(Result<()>),
}

/// A job's line to Python.
#[derive(Clone)]
pub struct Caller(SyncSender<Event>);

impl Caller {
    pub fn give(&self, result: impl for<'py> IntoPyObject<'py> + Send + 'static) -> Result<()> {
        self.send(Event::Result(Box::new(|py| result.into_py_any(py))))
    }

    /// Gives a value as JSON text.
    pub fn give_json(&self, value: &impl serde::Serialize) -> Result<()> {
        self.give(json(value)?)
    }

    /// The first result of a job that Python reads lazily: its arguments are sound, and its files are there.
    pub fn ready(&self) -> Result<()> {
        self.give(())
    }

    pub fn want(&self, feed: usize) -> Result<()> {
        self.send(Event::Want(feed))
    }

    fn send(&self, event: Event) -> Result<()> {
        self.0.send(event).map_err(|_| Error::Stopped)
    }
}

pub fn json(value: &impl serde::Serialize) -> Result<String> {
    serde_json::to_string(value).map_err(|error| Error::Data(error.to_string()))
}

#[pyclass(frozen, module = "corefkit._corefkit")]
pub struct Job {
    events: Mutex<Receiver<Event>>,
    watch: Watch,
    /// The process that has its thread.
    process: u32,
}

impl Job {
    /// Starts `work`, which takes its options from the keywords and must then [`Keywords::finish`] them.
    pub fn start(
        mut keywords: Keywords,
        work: impl FnOnce(Keywords, &Caller) -> Result<()> + Send + 'static,
    ) -> PyResult<Self> {
        messages::collect();
        let threads = threads(keywords.optional("threads").map_err(exception)?);
        let (sender, events) = sync_channel(RESULTS_AHEAD);
        let (watch, caller) = (Watch::default(), Caller(sender));
        let own_watch = watch.clone();
        std::thread::Builder::new().stack_size(STACK_BYTES).spawn(move || {
            let outcome = guarded(|| on_threads(threads, || own_watch.over(|| work(keywords, &caller))));
            let _ = caller.send(Event::End(outcome));
        })?;
        Ok(Self { events: Mutex::new(events), watch, process: std::process::id() })
    }
}

/// A forked process has none of its parent's pool of threads, and would wait for them for ever.
fn threads(asked: Option<NonZeroUsize>) -> Option<usize> {
    static FIRST_PROCESS: OnceLock<u32> = OnceLock::new();
    let is_forked = *FIRST_PROCESS.get_or_init(std::process::id) != std::process::id();
    let cores = || std::thread::available_parallelism().map_or(1, NonZeroUsize::get);
    if is_forked { Some(1) } else { asked.map(|asked| asked.get().min(cores())) }
}

fn on_threads(threads: Option<usize>, work: impl FnOnce() -> Result<()> + Send) -> Result<()> {
    let Some(threads) = threads else { return work() };
    let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).stack_size(STACK_BYTES).build();
    pool.map_err(|error| Error::Data(format!("cannot start threads: {error}")))?.install(work)
}

#[pymethods]
impl Job {
    /// The next event: `result` with its value, `want` with a feed's number, `end`, or `busy` after so many seconds.
    fn wait(&self, py: Python, seconds: f64) -> PyResult<(&'static str, Py<PyAny>)> {
        if self.process != std::process::id() {
            return Err(usage("this iterator was made before a fork, and works only in that process: make it here"));
        }
        let time = Duration::from_secs_f64(seconds);
        match py.detach(|| self.events.lock().unwrap_or_else(PoisonError::into_inner).recv_timeout(time)) {
            Ok(Event::Result(convert)) => Ok(("result", convert(py)?)),
            Ok(Event::Want(feed)) => Ok(("want", feed.into_py_any(py)?)),
            Ok(Event::End(Err(error))) => Err(exception(error)),
            Ok(Event::End(Ok(()))) | Err(RecvTimeoutError::Disconnected) => Ok(("end", py.None())),
            Err(RecvTimeoutError::Timeout) => Ok(("busy", py.None())),
        }
    }

    fn messages(&self) -> Vec<Message> {
        messages::take(&self.watch)
    }

    fn progress(&self) -> Option<(String, u64, Option<u64>, bool)> {
        self.watch.progress().map(|stage| (stage.label, stage.done, stage.total, stage.in_bytes))
    }

    fn stop(&self) {
        self.watch.stop();
    }
}

impl Drop for Job {
    fn drop(&mut self) {
        self.watch.stop();
    }
}
