//! A user's own columns for mentions and pairs, and their rows in each document.

mod column;
mod numbering;
mod table;

use std::hash::{DefaultHasher, Hasher};
use std::ops::Range;
use std::sync::Arc;

pub(crate) use self::column::{ExtraColumn, ExtraKind};
pub(crate) use self::numbering::NUMBERING;
use self::table::Table;
use super::feature::Unit;
use super::prepared::Prepared;
use super::value::NONE;
use crate::mention::Source;
use crate::mining::Dataset;
use crate::{Error, Result};

/// Tables of a user's own features, as `--extra` gives them. The default has none.
///
/// A table is keyed by `document, mention` or by `document, anaphor, antecedent`, numbered as in the mention and pair
/// tables, whose column `numbering` says of which mentions. Its other columns hold numbers, booleans or categories, and a missing row or cell is an unknown value.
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
    tables: Vec<Arc<Table>>,
}

impl Extra {
    /// Adds a table. `name` stands for it in messages.
    pub fn with_table(self, name: &str, dataset: &Dataset) -> Result<Self> {
        self.with(Table::new(name, dataset, None)?)
    }

    /// One column of a table of pairs, whatever its name.
    pub(crate) fn of_pairs(name: &str, dataset: &Dataset, column: &str) -> Result<Self> {
        Self::default().with(Table::new(name, dataset, Some(column))?)
    }

    fn with(mut self, table: Table) -> Result<Self> {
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
        let rows = |table: &Arc<Table>| Ok((table.clone(), table.rows_of(prepared, gold_mentions)?));
        prepared.extra = Joined(self.tables.iter().map(rows).collect::<Result<_>>()?);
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

/// Each table with its rows for one document.
#[derive(Default)]
pub(super) struct Joined(Vec<(Arc<Table>, Range<usize>)>);

/// One column's rows for one document.
pub(crate) struct Rows {
    table: Arc<Table>,
    range: Range<usize>,
    pub column: Arc<ExtraColumn>,
}

impl Prepared {
    /// The user's tables.
    pub fn extra(&self) -> Extra {
        Extra { tables: self.extra.0.iter().map(|(table, _)| table.clone()).collect() }
    }

    /// The user's columns, each with its rows for this document.
    pub fn extra_columns(&self) -> impl Iterator<Item = Rows> {
        self.extra.0.iter().flat_map(|(table, range)| {
            table.columns.iter().map(|column| Rows {
                table: table.clone(),
                range: range.clone(),
                column: column.clone(),
            })
        })
    }
}

impl Rows {
    /// The anaphor, antecedent and code of each row. A mention's row has it as both.
    pub fn cells(&self) -> impl Iterator<Item = (usize, usize, u32)> {
        self.range
            .clone()
            .map(|row| (self.table.keys[row].0 as usize, self.table.keys[row].1 as usize, self.column.codes[row]))
    }

    pub(super) fn of_mentions(&self, mentions: usize) -> Vec<u32> {
        debug_assert_eq!(self.column.unit, Unit::Mention);
        let mut codes = vec![NONE; mentions];
        self.cells().for_each(|(mention, _, code)| codes[mention] = code);
        codes
    }

    pub(super) fn of_pairs(&self, anaphor: usize, antecedents: &[u32], codes: &mut Vec<u32>) {
        let keys = &self.table.keys[self.range.clone()];
        let [start, end] = [anaphor, anaphor + 1].map(|bound| keys.partition_point(|key| (key.0 as usize) < bound));
        codes.extend(antecedents.iter().map(|antecedent| {
            let found = keys[start..end].binary_search_by_key(antecedent, |key| key.1);
            found.map_or(NONE, |row| self.column.codes[self.range.start + start + row])
        }));
    }
}
