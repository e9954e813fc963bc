//! What the reader of one file is asked, and what it gives.

use crate::Result;
use crate::mining::ColumnBuilder;

/// Says which of a table's columns to read, or why the table will not do.
pub(crate) type Choose<'a> = &'a mut dyn FnMut(&[&str]) -> Result<Vec<bool>>;

/// The columns of one file, with their names.
pub(super) type Columns = Vec<(String, ColumnBuilder)>;

pub(crate) struct TableOptions<'a> {
    /// A name that the header has, to tell it from a title above it.
    pub(crate) label: &'a str,
    /// The encoding of text that has no byte order mark, if it is not UTF-8.
    pub(crate) encoding: Option<&'a str>,
    /// Skips rows with too many or too few cells.
    pub(crate) lenient: bool,
    /// Reading stops if the columns need more than this many bytes.
    pub(crate) max_memory: Option<u64>,
}
