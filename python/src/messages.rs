//! Keeps the library's warnings and notes until Python asks for those of a job.

use std::sync::{Mutex, MutexGuard, Once, PoisonError};

use corefkit::watch::Watch;
use log::{Level, LevelFilter, Log, Metadata, Record};

/// Whether it is a warning, and its text.
pub type Message = (bool, String);

/// A message from rayon's pool has no watch, and goes to the first job that asks.
struct Mailbox(Mutex<Vec<(Option<Watch>, Message)>>);

static MAILBOX: Mailbox = Mailbox(Mutex::new(Vec::new()));

/// Not done on import, as the command has a logger of its own.
pub fn collect() {
    static INSTALL: Once = Once::new();
    INSTALL.call_once(|| {
        if log::set_logger(&MAILBOX).is_ok() {
            log::set_max_level(LevelFilter::Info);
        }
    });
}

pub fn take(watch: &Watch) -> Vec<Message> {
    let is_for_it = |(owner, _): &mut (Option<Watch>, _)| owner.as_ref().is_none_or(|owner| owner == watch);
    MAILBOX.held().extract_if(.., is_for_it).map(|(_, message)| message).collect()
}

impl Mailbox {
    fn held(&self) -> MutexGuard<'_, Vec<(Option<Watch>, Message)>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Log for Mailbox {
    fn enabled(&self, metadata: &Metadata) -> bool {
        metadata.target().starts_with("corefkit")
    }

    fn log(&self, record: &Record) {
        let watch = Watch::current();
        if self.enabled(record.metadata()) && !watch.as_ref().is_some_and(Watch::is_stopped) {
            self.held().push((watch, (record.level() <= Level::Warn, corefkit::printable(&record.args().to_string()))));
        }
    }

    fn flush(&self) {}
}
