//! The native module of the Python package. It turns keywords into the library's settings, and calls the library.
//!
//! Signatures and docstrings are in `python/corefkit`, whose `_corefkit.pyi` describes this module.

mod arrow;
mod corpora;
mod diagnosis;
mod document;
mod failure;
mod job;
mod keywords;
mod messages;
mod mining;
mod resolving;
mod scoring;
mod settings;
mod source;
mod tables;

#[pyo3::pymodule]
mod _corefkit {
    use std::ffi::OsString;
    use std::io::Write;

    use pyo3::prelude::*;

    #[pymodule_export]
    use crate::{
        arrow::Batch,
        corpora::{annotate_all, perturb, read, stats, tokens, write},
        diagnosis::{agree, diagnose_response, errors, write_report},
        document::Document,
        job::Job,
        mining::{Patterns, load_patterns, mine},
        resolving::{Resolver, decode, open_resolver, train},
        scoring::{Scorer, compare, score_corpus},
        source::{Feed, Source},
        tables::{feature_registry, features, mentions, overlap},
    };

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");

    /// Runs the `corefkit` command, and returns its exit status.
    #[pyfunction]
    fn command(py: Python, arguments: Vec<OsString>) -> u8 {
        // SAFETY: only the package's `__main__` calls this, in a process that does nothing else.
        let status = py.detach(|| unsafe { corefkit::cli::run(arguments) });
        // No Rust runtime is there to do this at the exit.
        let _ = std::io::stdout().flush();
        status
    }
}
