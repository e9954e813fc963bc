//! Finding a model's files: in a folder, in a cache, or on the Hugging Face hub.

use std::fs;
use std::io::Read;
use std::path::{Path, PathBuf};

use serde::de::IgnoredAny;

use super::download::Download;
use super::environment;
use crate::{Error, Result};

/// The commit of the built-in model's encoder, whose main branch may change.
const PINNED: (&str, &str) = ("FacebookAI/roberta-base", "e2da8e2f811d1448a5b465c236feacd80ffbac7b");
/// The limit of safetensors itself.
const LONGEST_HEADER: u64 = 100_000_000;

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
        let (model, cache) = (self.name()?, environment::download_folder());
        let commit = (model == PINNED.0).then_some(PINNED.1);
        let shared = [cache.clone(), environment::shared_cache()].map(|cache| cached(&cache?, model, commit, file));
        let is_sound = |path: &Path| is_whole(file, path);
        if let Some(path) = shared.into_iter().flatten().find(|path| is_sound(path)) {
            return Ok(path);
        }

        let hub = environment::endpoint().map(|endpoint| format!(" from {endpoint}")).unwrap_or_default();
        let failed = |why: &str| {
            let message = format!("cannot download {file} of {model}{hub}: {why}; {}", self.advice);
            Error::Data(environment::without_password(&message))
        };
        if let Some(variable) = environment::offline_by() {
            return Err(failed(&format!("{variable} is set")));
        }
        let cache = cache.ok_or_else(|| failed("there is no home folder for the cache, so set HF_HOME"))?;
        Download { model, commit, file, cache: &cache }.run(is_sound, failed)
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
            _ if Path::new(self.source).is_absolute() || self.source.starts_with('.') => {
                Err(Error::Data(format!("there is no folder {}; {}", self.source, self.advice)))
            }
            _ => Err(Error::Usage(format!("`{}` is no folder, and names no model: write hf:OWNER/NAME", self.source))),
        }
    }
}

/// hf-hub finds this only through a client, which cannot be made on a machine without certificates.
fn cached(cache: &Path, model: &str, commit: Option<&str>, file: &str) -> Option<PathBuf> {
    let folder = cache.join(format!("models--{}", model.replace('/', "--")));
    let commit = commit.map(str::to_owned).or_else(|| fs::read_to_string(folder.join("refs/main")).ok())?;
    Some(folder.join("snapshots").join(commit.trim()).join(file))
}

/// A proxy or a hotel's network may send a page of its own or a part of the file, and call that a success.
fn is_whole(file: &str, path: &Path) -> bool {
    if file.ends_with(".json") {
        let json = fs::read(path).unwrap_or_default();
        return json.trim_ascii_start().starts_with(b"{") && serde_json::from_slice::<IgnoredAny>(&json).is_ok();
    }
    // In safetensors, the length of a JSON header comes first, and that says where each tensor ends.
    let is_as_long_as_it_says = || {
        let (mut source, mut length, mut header) = (fs::File::open(path).ok()?, [0; 8], Vec::new());
        source.read_exact(&mut length).ok()?;
        (&mut source).take(u64::from_le_bytes(length).min(LONGEST_HEADER)).read_to_end(&mut header).ok()?;
        let tensors: serde_json::Map<_, _> = serde_json::from_slice(&header).ok()?;
        let end = tensors.values().filter_map(|tensor| tensor["data_offsets"][1].as_u64()).max()?;
        Some(source.metadata().ok()?.len().checked_sub(end)? == 8 + header.len() as u64)
    };
    is_as_long_as_it_says() == Some(true)
}
