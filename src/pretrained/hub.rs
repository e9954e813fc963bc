//! Finding a model's files: in a folder, in a cache, or on the Hugging Face hub.

use std::io::Read;
use std::path::{Path, PathBuf};
use std::{env, fs};

use super::download::Download;
use crate::{Error, Result, output};

/// A model with the files of Hugging Face's libraries.
pub(super) struct Repository<'a> {
    /// A folder, or a name on the hub with or without `hf:`.
    pub source: &'a str,
    /// What the user can do where nothing can be downloaded.
    pub advice: &'a str,
}

impl Repository<'_> {
    /// Where one of its files is, after downloading it if need be.
    pub fn file(&self, file: &str) -> Result<PathBuf> {
        if Path::new(self.source).is_dir() {
            return Ok(Path::new(self.source).join(file));
        }
        let (model, cache) = (self.name()?, download_folder());
        let of_first_release = output::cache_folder().map(|folder| folder.join(model).join(file));
        let shared = [&cache, &hf_hub::resolve_cache_dir()].map(|cache| cached(cache, model, file));
        let is_sound = |path: &Path| opens_as(file, path);
        if let Some(path) = [of_first_release].into_iter().chain(shared).flatten().find(|path| is_sound(path)) {
            return Ok(path);
        }

        let hub = variable("HF_ENDPOINT").map(|endpoint| format!(" from {endpoint}")).unwrap_or_default();
        let failed = |why: &str| Error::Data(format!("cannot download {file} of {model}{hub}: {why}; {}", self.advice));
        if variable("HF_HUB_OFFLINE")
            .is_some_and(|value| !["0", "false", "no", "off"].contains(&&*value.to_lowercase()))
        {
            return Err(failed("HF_HUB_OFFLINE is set"));
        }
        Download { model, file, cache: &cache }.run(is_sound, failed)
    }

    fn name(&self) -> Result<&str> {
        let is_plain = |part: &str| {
            part.starts_with(|c: char| c.is_ascii_alphanumeric())
                && part.chars().all(|c| c.is_ascii_alphanumeric() || "-_.".contains(c))
        };
        let name = self.source.strip_prefix("hf:").unwrap_or(self.source);
        match name.split_once('/') {
            Some((owner, model)) if is_plain(owner) && is_plain(model) => Ok(name),
            // The hub's oldest models have no owner.
            None if name == self.source && is_plain(name) => Ok(name),
            _ if Path::new(self.source).is_absolute() => {
                Err(Error::Data(format!("there is no folder {}; {}", self.source, self.advice)))
            }
            _ => Err(Error::Usage(format!("`{}` is no folder, and names no model: write hf:OWNER/NAME", self.source))),
        }
    }
}

/// Hugging Face's cache, unless the user has chosen a folder only for corefkit.
fn download_folder() -> PathBuf {
    let is_chosen = ["HF_HOME", "HF_HUB_CACHE"].into_iter().any(|name| variable(name).is_some());
    let own = variable("COREFKIT_CACHE").filter(|_| !is_chosen);
    own.map_or_else(hf_hub::resolve_cache_dir, |folder| Path::new(&folder).join("hub"))
}

/// hf-hub finds this only through a client, which cannot be made on a machine without certificates.
fn cached(cache: &Path, model: &str, file: &str) -> Option<PathBuf> {
    let folder = cache.join(format!("models--{}", model.replace('/', "--")));
    Some(folder.join("snapshots").join(fs::read_to_string(folder.join("refs/main")).ok()?.trim()).join(file))
}

fn variable(name: &str) -> Option<String> {
    env::var(name).ok().filter(|value| !value.is_empty())
}

/// A proxy or a hotel's network may send a page of its own, and call that a success.
fn opens_as(file: &str, path: &Path) -> bool {
    let mut opening = Vec::new();
    let _ = fs::File::open(path).and_then(|source| source.take(9).read_to_end(&mut opening));
    // In safetensors, the JSON follows its length.
    let json = if file.ends_with(".json") { opening.trim_ascii_start() } else { opening.get(8..).unwrap_or_default() };
    json.starts_with(b"{")
}
