//! Keeps the finished cells of a study on disk, so that an interrupted run resumes.

use std::path::{Path, PathBuf};

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::{Result, input, output};

const FORMAT_VERSION: u32 = 1;

/// A folder with a file for each finished cell.
pub(crate) struct Cells {
    folder: PathBuf,
    /// What all cells of the study depend on.
    context: Value,
}

#[derive(Serialize, Deserialize)]
struct Stored<T> {
    format_version: u32,
    key: Value,
    result: T,
}

impl Cells {
    /// A cell is used again only with the same `settings`, the same release, and unchanged files under `inputs`.
    pub fn open(folder: &Path, settings: &impl Serialize, inputs: &[impl AsRef<Path>]) -> Result<Self> {
        let mut checksum = crc32fast::Hasher::new();
        let mut bytes = 0;
        for file in input::discover(inputs)?.iter().filter(|file| file.size.is_some()) {
            let mut stream = flate2::CrcReader::new(input::open(&file.path)?);
            bytes += std::io::copy(&mut stream, &mut std::io::sink()).map_err(crate::Error::io(&file.path))?;
            checksum.update(&stream.crc().sum().to_le_bytes());
        }
        let context = serde_json::json!({
            "release": env!("CARGO_PKG_VERSION"),
            "settings": settings,
            "inputs": {"bytes": bytes, "checksum": checksum.finalize()},
        });
        Ok(Self { folder: folder.into(), context })
    }

    /// The stored result of the cell that `key` names, or else what `compute` gives, which is then stored.
    pub fn cell<T: Serialize + DeserializeOwned>(
        &self,
        key: &impl Serialize,
        compute: impl FnOnce() -> Result<T>,
    ) -> Result<T> {
        let key = serde_json::json!({"study": self.context, "cell": key});
        let path = self.folder.join(format!("{:08x}.json", crc32fast::hash(key.to_string().as_bytes())));
        // A cell that cannot be read is only work to do again.
        let stored = std::fs::read(&path).ok().and_then(|bytes| serde_json::from_slice::<Stored<T>>(&bytes).ok());
        if let Some(stored) = stored.filter(|stored| stored.format_version == FORMAT_VERSION && stored.key == key) {
            log::info!("resuming from the finished cells in {}", self.folder.display());
            return Ok(stored.result);
        }
        let stored = Stored { format_version: FORMAT_VERSION, key, result: compute()? };
        output::write_json(&path, &stored)?;
        Ok(stored.result)
    }
}
