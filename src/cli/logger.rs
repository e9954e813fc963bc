//! Prints the library's warnings and notes on stderr, each distinct text once.

use std::collections::BTreeSet;
use std::io::Write;
use std::sync::Mutex;

use log::{Level, LevelFilter, Log, Metadata, Record};

use crate::parallel::lock;
use crate::progress;

struct Logger(Mutex<BTreeSet<String>>);

static LOGGER: Logger = Logger(Mutex::new(BTreeSet::new()));

pub(super) fn install(quiet: bool) {
    if log::set_logger(&LOGGER).is_ok() {
        log::set_max_level(if quiet { LevelFilter::Warn } else { LevelFilter::Info });
    }
}

/// Prints a line on stderr. If that is closed, there is nowhere left to complain.
pub(super) fn line(text: &str) {
    progress::suspended(|| drop(std::io::stderr().write_all(format!("{}\n", crate::printable(text)).as_bytes())));
}

impl Log for Logger {
    fn enabled(&self, metadata: &Metadata) -> bool {
        metadata.target().starts_with("corefkit")
    }

    fn log(&self, record: &Record) {
        if !self.enabled(record.metadata()) {
            return;
        }
        let prefix = if record.level() <= Level::Warn { "warning: " } else { "" };
        let text = format!("{prefix}{}", record.args());
        if lock(&self.0).insert(text.clone()) {
            line(&text);
        }
    }

    fn flush(&self) {}
}
