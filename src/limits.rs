//! The sizes beyond which input is refused. They lie far above real use.

const MEBIBYTE: usize = 1 << 20;

/// One line of a column format.
pub(crate) const LINE_BYTES: usize = 4 * MEBIBYTE;

/// One document, after decompression. A book of 200,000 fully annotated words takes a tenth of it.
pub(crate) const DOCUMENT_BYTES: usize = 256 * MEBIBYTE;

/// A file that is read whole, such as a model, after decompression.
pub(crate) const WHOLE_FILE_BYTES: usize = 1024 * MEBIBYTE;

/// Phrases open at once in a constituent tree.
pub(crate) const TREE_DEPTH: usize = 2_000;

/// A limit as messages print it.
pub(crate) fn in_mebibytes(bytes: usize) -> String {
    format!("{} MiB", bytes / MEBIBYTE)
}
