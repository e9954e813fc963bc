//! A JSON object a line, with a `text` and its `clusters` as spans of code points. fastcoref's results have this shape.

pub(super) mod label_studio;
mod reader;
mod write;

pub(crate) use reader::{holds_offsets, read};
pub(super) use write::render;

const KEY: &str = "doc_key";
const TEXT: &str = "text";
const CLUSTERS: &str = "clusters";
const PREDICTED: &str = "predicted_clusters";
const STRINGS: &str = "clusters_strings";
const NAMES: &str = "names";
const RESOLVED: &str = "resolved_text";
const GENRE: &str = "genre";
