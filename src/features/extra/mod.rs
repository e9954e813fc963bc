//! A user's own columns for mentions and pairs, and their rows in each document.

mod numbering;
mod table;

use std::hash::{DefaultHasher, Hasher};
use std::sync::Arc;

pub(crate) use self::numbering::NUMBERING;
use self::table::ExtraTable;
use super::joined::{ExtraColumn, Rows};
use super::prepared::Prepared;
use crate::mention::Source;
use crate::mining::Dataset;
use crate::{Error, Result};

/// Tables of a user's own features, as `--extra` gives them. The default has none.
///
/// A table is keyed by `document, mention` or by `document, anaphor, antecedent`, numbered as in the mention and pair
/// tables, whose column `numbering` says of which mentions. Its other columns hold numbers, booleans or categories, and a
/// missing row or cell is an unknown value.
///
/// ```
/// use corefkit::features::Extra;
/// use corefkit::mining::{Column, Dataset};
///
/// let column = |name, cells: [&str; 2]| Column::from_cells(name, cells.map(Some));
/// let columns = vec![column("document", ["a", "a"]), column("mention", ["0", "1"]), column("pitch", ["110", "95"])];
/// let extra = Extra::default().with_table("prosody", &Dataset::new(columns)?)?;
/// # Ok::<(), corefkit::Error>(())
/// ```
#[derive(Clone, Default)]
pub struct Extra {
    tables: Vec<Arc<ExtraTable>>,
}

impl Extra {
    /// Adds a table. `name` stands for it in messages.
    pub fn with_table(self, name: &str, dataset: &Dataset) -> Result<Self> {
        self.with(ExtraTable::new(name, dataset, None)?)
    }

    /// One column of a table of pairs, whatever its name.
    pub(crate) fn of_pairs(name: &str, dataset: &Dataset, column: &str) -> Result<Self> {
        Self::default().with(ExtraTable::new(name, dataset, Some(column))?)
    }

    fn with(mut self, table: ExtraTable) -> Result<Self> {
        for earlier in &self.tables {
            if let Some(twin) = table.columns.iter().find(|new| earlier.columns.iter().any(|old| old.name == new.name))
            {
                return Err(Error::Data(format!(
                    "{} and {} both have a column `{}`",
                    earlier.name, table.name, twin.name
                )));
            }
        }
        self.tables.push(Arc::new(table));
        Ok(self)
    }

    pub(crate) fn columns(&self) -> impl Iterator<Item = &ExtraColumn> {
        self.tables.iter().flat_map(|table| &table.columns).map(|column| &**column)
    }

    /// The mentions that the tables say they number. A call that takes others fails.
    pub fn mentions(&self) -> Option<Source> {
        self.tables.iter().find_map(|table| table.numbering.source)
    }

    /// The name of a table that has none of the columns that pass the test.
    pub(crate) fn table_without(&self, is_needed: impl Fn(&ExtraColumn) -> bool) -> Option<&str> {
        self.tables.iter().find(|table| !table.columns.iter().any(|column| is_needed(column))).map(|table| &*table.name)
    }

    /// Changes with any cell.
    pub(crate) fn fingerprint(&self) -> u64 {
        let mut hasher = DefaultHasher::new();
        self.tables.iter().for_each(|table| table.hash(&mut hasher));
        hasher.finish()
    }

    /// Gives a document its rows. `gold_mentions` is the number that its corpus marks.
    pub(crate) fn join(&self, prepared: &mut Prepared, gold_mentions: usize) -> Result<()> {
        for table in &self.tables {
            let range = table.rows_of(prepared, gold_mentions)?;
            let rows = |column| Rows { keys: table.keys.clone(), range: range.clone(), column };
            prepared.extra_columns.extend(table.columns.iter().cloned().map(rows));
        }
        Ok(())
    }

    /// Says how the tables fitted the documents since the last call. Calls that take a whole corpus do this themselves.
    ///
    /// # Errors
    /// No row of a table is about these documents, or its rows seem to number other mentions.
    pub fn check_matches(&self) -> Result<()> {
        self.tables.iter().try_for_each(|table| table.check_matches())
    }
}
