//! How a model knows its encoder again: by checksums of all its files, and by a name that tells nothing of a machine.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use serde_json::Value;

use crate::pretrained::{CONFIG_FILE, TOKENIZER_FILE};
use crate::{input, output};

/// By the name of a file beside the weights, its checksum.
pub(crate) type Checksums = BTreeMap<String, String>;

/// Keys that libraries change when they save a file again, and that have no part in a word's state.
const INCIDENTAL: [&str; 3] = ["padding", "truncation", "decoder"];

/// The checksum of roberta-base's weights, and those of its other files, for models whose header has none.
const ROBERTA_BASE: (u32, [&str; 2]) = (0x1fc7_3287, ["068ee79a", "13d82dfe"]);

/// Of the configuration, only the settings count that are run.
pub(super) fn checksums(config: &impl serde::Serialize, tokenizer: &str) -> Checksums {
    let files =
        [serde_json::to_value(config), serde_json::from_str(tokenizer)].map(|json| checksum(json.unwrap_or_default()));
    named(files)
}

/// Whether 8-bit products and a short overlap were measured to do as well with this encoder.
pub(super) fn takes_shortcuts(weights: u32, files: &Checksums) -> bool {
    weights == ROBERTA_BASE.0 && files.get(CONFIG_FILE).is_some_and(|checksum| checksum == ROBERTA_BASE.1[0])
}

/// What is known of the files that belong to these weights.
pub(super) fn known_for(weights: u32) -> Checksums {
    if weights == ROBERTA_BASE.0 { named(ROBERTA_BASE.1.map(Into::into)) } else { Checksums::new() }
}

fn named(checksums: [String; 2]) -> Checksums {
    [CONFIG_FILE, TOKENIZER_FILE].map(String::from).into_iter().zip(checksums).collect()
}

/// It does not depend on spacing, or on the order of keys.
fn checksum(mut json: Value) -> String {
    json.as_object_mut().into_iter().for_each(|object| object.retain(|key, _| !INCIDENTAL.contains(&key.as_str())));
    json.sort_all_objects();
    format!("{:08x}", crc32fast::hash(json.to_string().as_bytes()))
}

/// A folder keeps its path from the working folder, or else only its name.
pub(super) fn public_source(source: &str) -> String {
    let folder = Some(Path::new(source)).filter(|path| path.is_dir()).map(input::public_name);
    folder.map_or(source.into(), |folder| {
        Path::new(".").join(folder.strip_prefix(".").unwrap_or(folder)).display().to_string()
    })
}

/// Where this machine notes the folder of an encoder, since a model file, which is passed on, does not.
fn note_of(source: &str, weights: u32) -> Option<PathBuf> {
    let name = format!("{weights:08x}-{:08x}", crc32fast::hash(source.as_bytes()));
    source.starts_with('.').then(|| Some(output::cache_folder()?.join("encoders").join(name)))?
}

/// Without the note, the user only has to name the folder again.
pub(super) fn remember(folder: &str, source: &str, weights: u32) {
    if let (Some(note), Ok(folder)) = (note_of(source, weights), Path::new(folder).canonicalize()) {
        let _ = output::write_file(&note, folder.to_string_lossy().as_bytes());
    }
}

/// The folder that a model was trained with on this machine, if it is still there.
pub(super) fn remembered(source: &str, weights: u32) -> Option<String> {
    std::fs::read_to_string(note_of(source, weights)?).ok().filter(|folder| Path::new(folder).is_dir())
}
