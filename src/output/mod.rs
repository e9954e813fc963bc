//! Files that appear whole or not at all.

mod atomic;
mod folder;
pub(crate) mod formula;
pub(crate) mod versioned;

use std::io::Write;
use std::path::Path;

pub(crate) use atomic::{Closed, Output, remove_unfinished};
pub(crate) use folder::DraftFolder;

use crate::{Error, Result};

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
