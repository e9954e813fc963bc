//! Where a document came from.

use std::fmt;

use crate::error::Place;

/// A corpus format.
#[derive(
    Clone,
    Copy,
    Debug,
    Default,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
    Hash,
    clap::ValueEnum,
    serde::Serialize,
    serde::Deserialize,
    schemars::JsonSchema,
)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Format {
    /// The columns of CoNLL-2012 (OntoNotes), or a cut-down set of them
    Conll2012,
    /// CoNLL-U, with CorefUD's `Entity=`
    Conllu,
    /// An MMAX2 project
    Mmax,
    /// A JSON object a line, with `doc_key`, `sentences` and `clusters`
    Jsonlines,
    /// The native format: lossless, a document a line
    #[default]
    Json,
    /// CoreNLP's XML output (read only)
    Corenlp,
    /// Plain text (read only)
    Text,
}

impl fmt::Display for Format {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Conll2012 => "conll2012",
            Self::Conllu => "conllu",
            Self::Mmax => "mmax",
            Self::Jsonlines => "jsonlines",
            Self::Json => "json",
            Self::Corenlp => "corenlp",
            Self::Text => "text",
        })
    }
}

/// The file that a document was read from.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Origin {
    /// The file and the document's first line.
    pub place: Place,
    /// The format of that file.
    pub format: Format,
    /// The file gave no name, so the document is named after the file.
    pub unnamed: bool,
}
