//! Files that appear whole or not at all.

mod atomic;
mod destination;
mod drafts;
mod folder;
pub(crate) mod formula;
mod inputs;
pub(crate) mod versioned;

use std::io::Write;
use std::path::{Path, PathBuf};

pub(crate) use atomic::{Closed, Output};
use destination::Destination;
pub(crate) use drafts::remove_unfinished;
pub(crate) use folder::DraftFolder;
pub(crate) use inputs::{Contents, note_input, protect_inputs, spare_inputs};

use crate::{Error, Result};

/// Fails now, and not after a long job, if the file cannot be written. A pipe is left unopened.
pub(crate) fn probe(path: &Path) -> Result<()> {
    match Destination::of(path) {
        Ok(Destination::Descriptor(_) | Destination::Stream(_)) => Ok(()),
        _ => Output::create(path).map(drop),
    }
}

/// Whether two outputs would end up as one file.
pub(crate) fn is_same_file(a: &Path, b: &Path) -> bool {
    let place = |output| match Destination::of(output).ok()? {
        Destination::File { path, .. } => {
            let folder = path.parent()?;
            Some(folder.canonicalize().unwrap_or_else(|_| folder.into()).join(path.file_name()?))
        }
        _ => None,
    };
    place(a).is_some_and(|a| Some(a) == place(b))
}

/// Replaces a file with these bytes.
pub(crate) fn write_file(path: &Path, bytes: &[u8]) -> Result<()> {
    let mut output = Output::create(path)?;
    output.write_all(bytes).map_err(Error::io(path))?;
    output.commit()
}

/// Replaces a file with a value as indented JSON.
pub(crate) fn write_json(path: &Path, value: &impl serde::Serialize) -> Result<()> {
    let mut output = Output::create(path)?;
    let written = serde_json::to_writer_pretty(&mut output, value).map_err(std::io::Error::from);
    written.and_then(|()| output.write_all(b"\n")).map_err(Error::io(path))?;
    output.commit()
}

/// Differs between any two versions of the sources. What can be made again is used only by the build that made it.
pub(crate) const BUILD: &str = env!("COREFKIT_BUILD");

/// The folder for what can be made again: `$COREFKIT_CACHE`, else `corefkit` in the user's cache folder.
pub(crate) fn cache_folder() -> Option<PathBuf> {
    let variable = |name| std::env::var_os(name).filter(|value| !value.is_empty()).map(PathBuf::from);
    let shared = || variable("XDG_CACHE_HOME").or_else(|| Some(std::env::home_dir()?.join(".cache")));
    variable("COREFKIT_CACHE").or_else(|| Some(shared()?.join("corefkit")))
}
