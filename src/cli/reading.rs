//! Opening the corpora that a command names.

use std::path::Path;

use crate::Result;
use crate::corpus::{Corpus, ReadOptions};

impl ReadOptions {
    pub(super) fn open(&self, paths: &[impl AsRef<Path>]) -> Result<Corpus> {
        Corpus::open(paths, self)
    }

    /// For commands whose results name documents, so that two of one name are an error.
    pub(super) fn open_unique(&self, paths: &[impl AsRef<Path>]) -> Result<Corpus> {
        Corpus::open(paths, &Self { unique_names: true, ..self.clone() })
    }
}
