//! Looks over the paths of any command before it runs, so that no output destroys an input or another output.
//!
//! Files that a command finds in a folder are noted as they are read.

use std::path::{Path, PathBuf};

use clap::{ArgMatches, Command};

use super::named::NamedPath;
use crate::input::is_standard_stream;
use crate::output::{self, Contents};
use crate::{Error, Result};

/// The arguments that name outputs. Every other path is an input.
const OUTPUTS: [&str; 3] = ["output", "plot", "explain"];
/// The arguments that name the corpora of a command that writes one.
const CORPORA: [&str; 2] = ["paths", "syntax_from"];
/// Values of `--model` that name no file.
const BUILT_IN_MODELS: [&str; 2] = ["sieve", "transformer"];

pub(super) fn check_paths(command: &Command, matches: &ArgMatches) -> Result<()> {
    if let Some((inner, matches)) =
        matches.subcommand().and_then(|(name, matches)| Some((command.find_subcommand(name)?, matches)))
    {
        return check_paths(inner, matches);
    }
    output::protect_inputs();
    let ids = || command.get_arguments().map(|argument| argument.get_id().as_str());
    let mut outputs = Vec::new();
    for (id, path) in ids().flat_map(|id| paths(matches, id).into_iter().map(move |path| (id, path))) {
        if OUTPUTS.contains(&id) {
            outputs.extend((!is_standard_stream(path)).then_some((id, path)));
        } else if id != "model" || !BUILT_IN_MODELS.iter().any(|name| path == Path::new(name)) {
            output::note_input(path, if CORPORA.contains(&id) { Contents::Corpus } else { Contents::Other });
        }
    }
    for (index, &(id, path)) in outputs.iter().enumerate() {
        let may_be_corpus = id == "output" && ids().any(|id| id == "to");
        output::spare_inputs(path, if may_be_corpus { Contents::Corpus } else { Contents::Other })?;
        if let Some((other, _)) = outputs[..index].iter().find(|(_, other)| output::is_same_file(path, other)) {
            return Err(Error::Usage(format!("--{id} and --{other} name the same output")));
        }
    }
    Ok(())
}

fn paths<'a>(matches: &'a ArgMatches, id: &str) -> Vec<&'a Path> {
    if let Ok(Some(named)) = matches.try_get_many::<NamedPath>(id) {
        return named.map(|named| named.path.as_path()).collect();
    }
    // Word vectors are named by a path or by a model's name.
    let is_path = id == "vectors" || matches.try_get_many::<PathBuf>(id).is_ok();
    matches.get_raw(id).filter(|_| is_path).into_iter().flatten().map(Path::new).collect()
}
