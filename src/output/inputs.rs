//! Keeps a command from writing over what it reads.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, OnceLock};

use crate::parallel::lock;
use crate::{Error, Result};

/// By their real paths. Unset in a program that uses the library, which may well save what it has loaded.
static INPUTS: OnceLock<Mutex<BTreeMap<PathBuf, Contents>>> = OnceLock::new();

/// What a file holds. One annotated corpus may replace another, and nothing else may replace an input.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Contents {
    Corpus,
    Other,
}

/// From now on, [`note_input`] has an effect.
pub(crate) fn protect_inputs() {
    INPUTS.get_or_init(Mutex::default);
}

pub(crate) fn note_input(path: &Path, contents: Contents) {
    let Some(inputs) = INPUTS.get() else { return };
    // Standard input may be a file too.
    let path = if crate::input::is_standard_stream(path) { Path::new("/dev/fd/0") } else { path };
    if let Ok(file) = path.canonicalize() {
        let mut inputs = lock(inputs);
        if *inputs.entry(file.clone()).or_insert(contents) != contents {
            inputs.insert(file, Contents::Other);
        }
    }
}

/// Fails if these contents would destroy an input.
pub(crate) fn spare_inputs(output: &Path, contents: Contents) -> Result<()> {
    let input = INPUTS.get().filter(|_| output.is_file()).and_then(|inputs| {
        let file = output.canonicalize().ok()?;
        lock(inputs).get(&file).copied()
    });
    match (input, contents) {
        (None, _) | (Some(Contents::Corpus), Contents::Corpus) => Ok(()),
        _ => Err(Error::Usage(format!(
            "{} is part of the input, and writing there would destroy it: choose another output",
            output.display()
        ))),
    }
}
