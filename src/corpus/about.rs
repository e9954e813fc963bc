//! What can be said of a corpus without reading it.

use std::path::{Path, PathBuf};

use super::{Corpus, ReadOptions};
use crate::Result;

impl Corpus {
    /// The paths as the user named them, for messages.
    pub(crate) fn label(&self) -> &str {
        &self.label
    }

    /// The same for a page: without the folders of this machine.
    pub(crate) fn title(&self) -> &str {
        &self.title
    }

    /// Fails if this corpus, opened again, would take a corpus at this path for one of its files.
    pub(crate) fn refuse_output(&self, path: &Path) -> Result<()> {
        self.folders.refuse_output(path)
    }

    /// The same for a table, which only a corpus of tables would read.
    pub(crate) fn refuse_table(&self, path: &Path) -> Result<()> {
        if self.options.text_column.is_some() { self.refuse_output(path) } else { Ok(()) }
    }

    /// All that one of its files holds: strictly read, with no document left out and nothing joined.
    pub(crate) fn whole_file(&self, path: &Path) -> Result<Self> {
        let options =
            ReadOptions { lenient: false, unique_names: false, syntax_from: Vec::new(), ..self.options.unnarrowed() };
        Self::open(&[path], &options)
    }

    pub(crate) fn is_shard(&self) -> bool {
        self.options.shard.is_some()
    }

    pub(crate) fn is_lenient(&self) -> bool {
        self.options.lenient
    }

    /// Whether only some of its documents are read.
    pub(crate) fn is_narrowed(&self) -> bool {
        self.names.is_some() || !self.options.genres.is_empty() || self.options.shard.is_some()
    }

    /// The same corpus; if it can be read only once, as a pipe can, its documents in memory.
    pub fn rereadable(self) -> crate::Result<Self> {
        if self.has_files() && self.files.iter().all(|file| file.is_on_disk()) {
            return Ok(self);
        }
        let options = super::ReadOptions { lenient: self.options.lenient, ..Default::default() };
        Ok(Self {
            label: self.label.clone(),
            title: self.title.clone(),
            ..Self::from_documents(self.collect()?, &options)?
        })
    }

    pub(crate) fn has_files(&self) -> bool {
        !self.files.is_empty() || self.supply.is_some()
    }

    /// Whether some of it can be read only once.
    pub(crate) fn has_pipe(&self) -> bool {
        self.files.iter().any(|file| file.size.is_none())
            || self.supply.as_ref().is_some_and(|supply| !supply.is_repeatable)
    }

    /// Whether one of its files is at this path, or under it.
    pub(crate) fn reads_from(&self, path: &Path) -> bool {
        path.canonicalize().is_ok_and(|path| self.real_paths().any(|own| own.starts_with(&path)))
    }

    /// Its files and those of its second copy, with links followed.
    pub(crate) fn real_paths(&self) -> impl Iterator<Item = PathBuf> {
        let own = self.files.iter().filter(|file| file.is_on_disk()).map(|file| &file.path);
        own.chain(&self.options.syntax_from).filter_map(|path| path.canonicalize().ok())
    }
}
