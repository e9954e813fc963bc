//! From the paths that a user names to a sorted list of files.

use std::io::Cursor;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use walkdir::WalkDir;

use super::{Stream, extension, is_standard_stream};
use crate::{Error, Result};

/// A file to read.
#[derive(Clone, Debug)]
pub(crate) struct InputFile {
    pub path: PathBuf,
    /// Its size on disk; `None` for a pipe.
    pub size: Option<u64>,
    /// It was named itself, not found in a folder, so it has to be a corpus.
    pub named: bool,
    /// What it holds, if it is in memory and its path is only a name.
    contents: Option<Arc<[u8]>>,
}

impl InputFile {
    fn at(path: impl Into<PathBuf>, size: Option<u64>, named: bool) -> Self {
        Self { path: path.into(), size, named, contents: None }
    }

    pub fn in_memory(name: &str, contents: &[u8]) -> Self {
        Self { contents: Some(contents.into()), ..Self::at(name, Some(contents.len() as u64), true) }
    }

    pub fn is_on_disk(&self) -> bool {
        self.size.is_some() && self.contents.is_none()
    }

    /// Its bytes, as they are.
    pub fn open(&self) -> Result<Stream> {
        match &self.contents {
            Some(contents) => Ok(Box::new(Cursor::new(contents.clone()))),
            None => super::open(&self.path),
        }
    }
}

/// Lists files in the order named, and folders recursively by name, without hidden files and editors' leftovers.
pub(crate) fn discover(paths: &[impl AsRef<Path>]) -> Result<Vec<InputFile>> {
    let mut files = Vec::new();
    for path in paths.iter().map(AsRef::as_ref) {
        if is_standard_stream(path) {
            files.push(InputFile::at(path, None, true));
            continue;
        }
        let metadata = std::fs::metadata(path).map_err(Error::io(path))?;
        if metadata.is_dir() {
            walk(path, &mut files)?;
        } else {
            files.push(InputFile::at(path, metadata.is_file().then_some(metadata.len()), true));
        }
    }
    Ok(files)
}

/// Fails if a walk through `folder` would find the output at `path`, which need not exist yet.
pub(crate) fn refuse_inside(folder: &Path, path: &Path) -> Result<()> {
    let below = || {
        let path = std::path::absolute(path).ok().filter(|_| !is_standard_stream(path))?;
        let there = path.ancestors().skip(1).find(|ancestor| ancestor.exists())?;
        let real = there.canonicalize().ok()?.join(path.strip_prefix(there).ok()?);
        Some(real.strip_prefix(folder.canonicalize().ok()?).ok()?.to_owned())
    };
    if !folder.is_dir() || below().is_none_or(|below| below.iter().any(|name| is_leftover(name.as_ref()))) {
        return Ok(());
    }
    Err(Error::Usage(format!(
        "{} lies in the folder {}, and so would be part of the input in the next run: choose an output outside that",
        path.display(),
        folder.display()
    )))
}

/// A path for a file that may be passed on. It tells nothing of the folders around the working one.
pub(crate) fn public_name(path: &Path) -> &Path {
    let inside = || path.strip_prefix(std::env::current_dir().ok()?).ok().filter(|rest| rest.iter().next().is_some());
    if path.is_absolute() { inside().or(path.file_name().map(Path::new)).unwrap_or(path) } else { path }
}

/// A checksum of each file under `paths`.
pub(crate) fn checksums_of_files(paths: &[impl AsRef<Path>]) -> Result<Vec<u32>> {
    let checksum = |file: &InputFile| {
        let mut stream = flate2::CrcReader::new(file.open()?);
        std::io::copy(&mut stream, &mut std::io::sink()).map_err(Error::io(&file.path))?;
        Ok(stream.crc().sum())
    };
    discover(paths)?.iter().filter(|file| file.size.is_some()).map(checksum).collect()
}

fn walk(folder: &Path, files: &mut Vec<InputFile>) -> Result<()> {
    let failed =
        |error: walkdir::Error| Error::Io { path: error.path().unwrap_or(folder).into(), source: error.into() };
    let entries = WalkDir::new(folder).follow_links(true).sort_by_file_name().into_iter();
    for entry in entries.filter_entry(|entry| entry.depth() == 0 || !is_leftover(entry.path())) {
        let entry = match entry {
            // A link that leads nowhere fails before the filter sees it. An editor's lock file is such a link.
            Err(error) if error.depth() > 0 && error.path().is_some_and(is_leftover) => continue,
            entry => entry.map_err(failed)?,
        };
        if entry.file_type().is_file() {
            let size = Some(entry.metadata().map_err(failed)?.len());
            files.push(InputFile::at(entry.into_path(), size, false));
        }
    }
    Ok(())
}

fn is_leftover(path: &Path) -> bool {
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    name.starts_with('.')
        || name.ends_with('~')
        || name == "__MACOSX"
        || matches!(extension(path).as_str(), "bak" | "orig" | "swp" | "tmp")
}
