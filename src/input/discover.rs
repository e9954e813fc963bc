//! From the paths that a user names to a sorted list of files.

use std::path::{Path, PathBuf};

use walkdir::WalkDir;

use super::{extension, is_standard_stream};
use crate::{Error, Result};

/// A file to read.
#[derive(Clone, Debug)]
pub(crate) struct InputFile {
    pub path: PathBuf,
    /// Its size on disk; `None` for a pipe.
    pub size: Option<u64>,
    /// It was named itself, not found in a folder, so it has to be a corpus.
    pub named: bool,
}

/// Lists files in the order named, and folders recursively by name, without hidden files and editors' leftovers.
pub(crate) fn discover(paths: &[impl AsRef<Path>]) -> Result<Vec<InputFile>> {
    let mut files = Vec::new();
    for path in paths.iter().map(AsRef::as_ref) {
        if is_standard_stream(path) {
            files.push(InputFile { path: path.into(), size: None, named: true });
            continue;
        }
        let metadata = std::fs::metadata(path).map_err(Error::io(path))?;
        if metadata.is_dir() {
            walk(path, &mut files)?;
        } else {
            files.push(InputFile {
                path: path.into(),
                size: metadata.is_file().then_some(metadata.len()),
                named: true,
            });
        }
    }
    Ok(files)
}

fn walk(folder: &Path, files: &mut Vec<InputFile>) -> Result<()> {
    let failed =
        |error: walkdir::Error| Error::Io { path: error.path().unwrap_or(folder).into(), source: error.into() };
    let entries = WalkDir::new(folder).follow_links(true).sort_by_file_name().into_iter();
    for entry in entries.filter_entry(|entry| entry.depth() == 0 || !is_leftover(entry.path())) {
        let entry = entry.map_err(failed)?;
        if entry.file_type().is_file() {
            let size = Some(entry.metadata().map_err(failed)?.len());
            files.push(InputFile { path: entry.into_path(), size, named: false });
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
