//! Files that are written in a hidden folder, and moved to their places once all are complete.

use std::path::{Path, PathBuf};
use std::{fs, io};

use tempfile::TempDir;

use super::destination::{Destination, inherit, nearest_folder};
use super::drafts::{Listed, uninterrupted};
use super::inputs::{Contents, spare_inputs};
use crate::{Error, Result};

/// Dropped without [`commit`](Self::commit), it leaves the target as it was.
pub(crate) struct DraftFolder {
    draft: TempDir,
    target: PathBuf,
    contents: Contents,
    _listed: Listed,
}

impl DraftFolder {
    pub fn create(target: &Path, contents: Contents) -> Result<Self> {
        let create = || {
            let absolute = std::path::absolute(target)?;
            let draft = tempfile::Builder::new().prefix(".corefkit-").tempdir_in(nearest_folder(&absolute)?)?;
            Ok(Self { _listed: Listed::new(draft.path().into()), draft, target: target.into(), contents })
        };
        uninterrupted(create).map_err(Error::io(target))
    }

    /// Writes the draft of a file, whose path is relative to the target.
    pub fn write(&self, relative: &Path, bytes: &[u8]) -> Result<()> {
        let path = self.draft.path().join(relative);
        uninterrupted(|| make_room(&path).and_then(|()| fs::write(&path, bytes)))
            .map_err(Error::io(self.target.join(relative)))
    }

    /// Each draft so far, and its place in the target.
    pub fn files(&self) -> Result<Vec<(PathBuf, PathBuf)>> {
        let entries = walkdir::WalkDir::new(self.draft.path()).into_iter().collect::<Result<Vec<_>, _>>();
        let entries = entries.map_err(|error| Error::io(&self.target)(error.into()))?.into_iter();
        let drafts = entries.filter(|entry| !entry.file_type().is_dir()).map(walkdir::DirEntry::into_path);
        let place = |draft: &Path| self.target.join(draft.strip_prefix(self.draft.path()).unwrap_or(draft));
        Ok(drafts.map(|draft| (draft.clone(), place(&draft))).collect())
    }

    /// Moves the files into the target, replacing those of the same name and leaving others alone.
    pub fn commit(self) -> Result<()> {
        let (mut moves, mut streams) = (Vec::new(), Vec::new());
        // Every place is checked before the first file is replaced.
        for (draft, place) in self.files()? {
            spare_inputs(&place, self.contents)?;
            match Destination::of(&place).map_err(Error::io(&place))? {
                Destination::File { path, earlier } => {
                    earlier.map_or(Ok(()), |earlier| inherit(&draft, &earlier)).map_err(Error::io(&place))?;
                    moves.push((draft, path));
                }
                stream => streams.push((draft, stream, place)),
            }
        }
        for (draft, stream, place) in streams {
            (fs::File::open(draft).and_then(|mut draft| io::copy(&mut draft, &mut stream.open()?)))
                .map_err(Error::io(place))?;
        }
        uninterrupted(|| {
            fs::create_dir_all(&self.target).map_err(Error::io(&self.target))?;
            moves.iter().try_for_each(|(_, place)| make_room(place).map_err(Error::io(place)))?;
            moves.iter().try_for_each(|(draft, place)| move_file(draft, place).map_err(Error::io(place)))
        })
    }
}

pub(super) fn make_room(file: &Path) -> io::Result<()> {
    file.parent().map_or(Ok(()), fs::create_dir_all)
}

/// A link in the target may lead to another file system.
fn move_file(draft: &Path, place: &Path) -> io::Result<()> {
    match fs::rename(draft, place) {
        Err(error) if error.kind() == io::ErrorKind::CrossesDevices => {
            let beside = tempfile::Builder::new().prefix(".corefkit-").tempfile_in(place.parent().unwrap_or(place))?;
            fs::copy(draft, &beside)?;
            Ok(beside.into_temp_path().persist(place)?)
        }
        moved => moved,
    }
}
