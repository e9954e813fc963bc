//! Where a document came from.

use crate::error::Place;

crate::choices! {
    /// A corpus format.
    #[derive(Default, PartialOrd, Ord, Hash, serde::Serialize, serde::Deserialize, schemars::JsonSchema)]
    #[serde(rename_all = "snake_case")]
    #[non_exhaustive]
    pub enum Format {
        /// The columns of CoNLL-2012 (OntoNotes), or a cut-down set of them
        Conll2012 = "conll2012",
        /// CoNLL-U, with CorefUD's `Entity=`
        Conllu = "conllu",
        /// An MMAX2 project
        Mmax = "mmax",
        /// A JSON object a line, with `doc_key`, `sentences` and `clusters`
        Jsonlines = "jsonlines",
        /// The native format: lossless, a document a line
        #[default]
        Json = "json",
        /// CoreNLP's XML output (read only)
        Corenlp = "corenlp",
        /// Plain text
        Text = "text",
        /// A JSON object a line, with the `text` as it was given and `clusters` as spans of its characters
        Offsets = "offsets",
        /// brat's standoff files: a text, and its `.ann` file
        Brat = "brat",
        /// WebAnno TSV 3, which INCEpTION exports too
        Webanno = "webanno",
        /// The rows of the GAP corpus; what is written is the answers that its scorer takes
        Gap = "gap",
        /// Text with its chains marked in it, as language models write it
        Inline = "inline",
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
    /// The file has no coreference that was read, as opposed to a layer of it with no mentions.
    pub(crate) lacks_coreference: bool,
}
