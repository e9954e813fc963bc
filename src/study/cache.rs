//! Keeps the finished cells of a study on disk, so that an interrupted run resumes.

use std::path::{Path, PathBuf};

use rayon::prelude::*;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::document::Document;
use crate::format::json;
use crate::{Result, output};

const FORMAT_VERSION: u32 = 2;

/// A folder with a file for each finished cell: one training, or one experiment with one seed.
pub(super) struct Cache {
    /// `None` if the user has no cache folder.
    folder: Option<PathBuf>,
    /// What all cells of the study depend on.
    context: Value,
}

#[derive(Serialize, Deserialize)]
struct Stored<T> {
    format_version: u32,
    key: Value,
    result: T,
}

impl Cache {
    /// A cell is used again only with the same `context` and build. The default folder is in the user's cache.
    pub fn new(folder: Option<&Path>, context: &impl Serialize) -> Self {
        let folder = folder.map(Path::to_owned).or_else(|| Some(output::cache_folder()?.join("studies")));
        Self { folder, context: serde_json::json!({"build": output::BUILD, "context": context}) }
    }

    /// Where long trainings keep their work, if the cache can be written.
    pub fn checkpoints(&self) -> Option<PathBuf> {
        let folder = self.folder.as_ref().filter(|folder| std::fs::create_dir_all(folder).is_ok())?;
        Some(folder.join("checkpoints")).filter(|_| output::probe(&folder.join("probe")).is_ok())
    }

    /// The stored result of the cell that `key` names, or else what `compute` gives, which is then stored.
    pub fn cell<T: Serialize + DeserializeOwned>(
        &self,
        key: &impl Serialize,
        compute: impl FnOnce() -> Result<T>,
    ) -> Result<T> {
        let Some(folder) = &self.folder else { return compute() };
        let key = serde_json::json!({"study": self.context, "cell": key});
        let path = folder.join(format!("{:08x}.json", crc32fast::hash(key.to_string().as_bytes())));
        // A cell that cannot be read is only work to do again.
        let stored = std::fs::read(&path).ok().and_then(|bytes| serde_json::from_slice::<Stored<T>>(&bytes).ok());
        if let Some(stored) = stored.filter(|stored| stored.format_version == FORMAT_VERSION && stored.key == key) {
            log::info!("resuming from the finished cells in {}", folder.display());
            return Ok(stored.result);
        }
        let stored = Stored { format_version: FORMAT_VERSION, key, result: compute()? };
        if output::write_json(&path, &stored).is_err() {
            log::warn!("finished cells cannot be kept in {}; --cells names another folder", folder.display());
        }
        Ok(stored.result)
    }
}

/// A checksum of everything in the documents: it changes with the reading options, a second copy and the annotator.
pub(super) fn checksum_of_documents(documents: &[Document]) -> u32 {
    let sums = documents.par_iter().map(|document| crc32fast::hash(json::render(document).as_bytes()));
    crc32fast::hash(&sums.flat_map_iter(u32::to_le_bytes).collect::<Vec<_>>())
}
