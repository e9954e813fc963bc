//! Finished parts of a training, kept on disk so that an interrupted one resumes.

use std::hash::{BuildHasher, Hash};
use std::path::{Path, PathBuf};

use rustc_hash::FxBuildHasher;
use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::output::versioned::Kind;
use crate::{Error, Result, output};

const FILE: Kind = Kind { name: "checkpoint", version: 1 };

/// A file that is named after all that its contents depend on; none if the training has no folder for it.
pub(crate) struct Checkpoint(Option<PathBuf>);

impl Checkpoint {
    pub fn new(folder: Option<&Path>, what: &str, conditions: impl Hash) -> Self {
        let hash = FxBuildHasher.hash_one((output::BUILD, conditions));
        Self(folder.map(|folder| folder.join(format!("{what}-{hash:016x}.{}", FILE.name))))
    }

    /// A file that cannot be read is only work to do again.
    pub fn load<T: DeserializeOwned>(&self) -> Option<T> {
        let path = self.0.as_ref()?;
        FILE.open(&std::fs::read(path).ok()?, path).ok()?.body().ok()
    }

    pub fn store(&self, contents: &impl Serialize) -> Result<()> {
        let Some((path, folder)) = self.0.as_ref().and_then(|path| Some((path, path.parent()?))) else { return Ok(()) };
        std::fs::create_dir_all(folder).map_err(Error::io(folder))?;
        output::write_file(path, &FILE.store_quickly(&(), contents)?)
    }

    /// The stored contents, or else what `compute` gives, which is then stored.
    pub fn or_else<T: Serialize + DeserializeOwned>(&self, compute: impl FnOnce() -> Result<T>) -> Result<T> {
        if let Some(contents) = self.load() {
            return Ok(contents);
        }
        let contents = compute()?;
        self.store(&contents).map(|()| contents)
    }

    pub fn remove(&self) {
        self.0.iter().for_each(|path| drop(std::fs::remove_file(path)));
    }
}

/// Removes the checkpoints in a folder, and the folder if it holds nothing else.
pub(crate) fn clear_checkpoints(folder: &Path) {
    let files = std::fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path());
    files.filter(|file| file.extension() == Some(FILE.name.as_ref())).for_each(|file| Checkpoint(Some(file)).remove());
    let _ = std::fs::remove_dir(folder);
}
