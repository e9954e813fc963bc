//! A user's own columns and pair scores, from files or frames.

use std::path::Path;

use super::InMemory;
use super::read::{TableOptions, read_dataset};
use crate::features::{Extra, NUMBERING};
use crate::lexicon::KnownNames;
use crate::mining::Dataset;
use crate::{Error, Place, Result};

/// A table that a user gives.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub enum UserTable<'a> {
    /// A Parquet, Arrow, CSV or TSV file, or a folder of its parts.
    Path(&'a Path),
    /// The same, and the encoding of its text, as `--encoding` names it.
    Encoded(&'a Path, &'a str),
    /// A table in memory.
    Frame(&'a dyn InMemory),
}

impl<'a> UserTable<'a> {
    /// A file, in an encoding if one is named.
    pub fn file(path: &'a Path, encoding: Option<&'a str>) -> Self {
        encoding.map_or(Self::Path(path), |encoding| Self::Encoded(path, encoding))
    }

    /// What messages call it.
    pub fn name(self) -> String {
        if let Self::Path(path) | Self::Encoded(path, _) = self {
            path.display().to_string()
        } else {
            "the frame".into()
        }
    }

    /// Its cells: of all columns, or only of those with these names, and `numbering`, if it has them all.
    pub fn read(self, only: Option<&[&str]>) -> Result<Dataset> {
        let is_among =
            |names: &[&str], name: &str| names.iter().any(|other| other.trim().eq_ignore_ascii_case(name.trim()));
        let choose = &mut |names: &[&str]| {
            let only = only.filter(|only| only.iter().all(|wanted| is_among(names, wanted)));
            let is_read = |name: &&str| only.is_none_or(|only| is_among(only, name) || is_among(&[NUMBERING], name));
            Ok(names.iter().map(is_read).collect())
        };
        let options = |encoding| TableOptions { label: "document", encoding, lenient: false, max_memory: None };
        match self {
            Self::Path(path) => read_dataset(&[path], &options(None), choose),
            Self::Encoded(path, encoding) => read_dataset(&[path], &options(Some(encoding)), choose),
            Self::Frame(frame) => frame.arrays().dataset(choose),
        }
    }
}

/// The user's own columns in some tables, as `--extra` reads them.
pub fn read_extra<'a>(tables: impl IntoIterator<Item = UserTable<'a>>) -> Result<Extra> {
    tables.into_iter().try_fold(Extra::default(), |extra, table| extra.with_table(&table.name(), &table.read(None)?))
}

/// The entities in a table with the columns `name` and `aliases`, as `--names` reads them.
pub fn read_names(table: UserTable) -> Result<KnownNames> {
    let (cells, refuse) = (table.read(None)?, |message| Error::input(Place::file(table.name()), message));
    let column = |name: &str| cells.columns().iter().find(|column| column.name().trim().eq_ignore_ascii_case(name));
    let columns @ [Some(_), ..] = ["name", "aliases", "document"].map(column) else {
        let has = Vec::from_iter(cells.columns().iter().map(|column| column.name().escape_debug().to_string()));
        return Err(refuse(format!("it needs the columns name and aliases, and has {}", has.join(", "))));
    };
    let rows =
        (0..cells.rows()).map(|row| columns.map(|column| column.and_then(|it| it.cell(row)).unwrap_or_default()));
    KnownNames::new(rows).map_err(refuse)
}
