//! Files that are written in a hidden folder, and moved to their places once all are complete.

use std::path::{Path, PathBuf};
use std::{fs, io};

use tempfile::TempDir;
use walkdir::WalkDir;

use super::atomic::Listed;
use crate::{Error, Result};

/// Dropped without [`commit`](Self::commit), it leaves the target as it was.
pub(crate) struct DraftFolder {
    draft: TempDir,
    target: PathBuf,
    _listed: Listed,
}

impl DraftFolder {
    pub fn create(target: &Path) -> Result<Self> {
        let absolute = std::path::absolute(target).map_err(Error::io(target))?;
        // A move needs both ends on one file system, and a failed run must not leave new folders behind.
        let nearest = absolute.ancestors().find(|folder| folder.exists()).unwrap_or(&absolute);
        if !nearest.is_dir() {
            return Err(Error::io(target)(io::ErrorKind::NotADirectory.into()));
        }
        let draft = tempfile::Builder::new().prefix(".corefkit-").tempdir_in(nearest).map_err(Error::io(target))?;
        Ok(Self { _listed: Listed::new(draft.path()), draft, target: target.into() })
    }

    /// Where to write the files.
    pub fn path(&self) -> &Path {
        self.draft.path()
    }

    /// Moves the files into the target, replacing those of the same name and leaving others alone.
    pub fn commit(self) -> Result<()> {
        let mut moves = Vec::new();
        // Every folder is made and every place checked before the first file is replaced.
        for entry in WalkDir::new(self.path()) {
            let entry = entry.map_err(|error| Error::io(&self.target)(error.into()))?;
            let place = self.target.join(entry.path().strip_prefix(self.path()).unwrap_or(Path::new("")));
            if entry.file_type().is_dir() {
                fs::create_dir_all(&place).map_err(Error::io(&place))?;
            } else if place.is_dir() {
                return Err(Error::io(place)(io::ErrorKind::IsADirectory.into()));
            } else {
                moves.push((entry.into_path(), place));
            }
        }
        moves.iter().try_for_each(|(draft, place)| fs::rename(draft, place).map_err(Error::io(place)))
    }
}
