//! Reads any Parquet, Arrow, CSV or TSV table for mining. The format is told from the content.

pub(super) mod arrays;
mod columnar;
mod decimals;
mod delimited;
mod partitions;
mod request;

use std::path::Path;

use indicatif::ProgressBar;
use request::Columns;
pub(crate) use request::{Choose, TableOptions};

use super::TableFormat;
use crate::input::{self, InputFile, InputStream};
use crate::mining::{Dataset, Settings, check_table, require_columns};
use crate::{Error, Place, Result};

/// The columns that identify a row of the pair table and of the mention table. The first three tell the table.
const IDENTIFIERS: [&[&str]; 2] = [
    &["document", "anaphor", "antecedent", "numbering"],
    &["document", "mention", "sentence", "entity", "start", "end", "head", "numbering"],
];

/// Checks `settings` against a table's columns, excludes the identifiers of our own tables, and says what to read.
pub(crate) fn choose_columns(settings: &mut Settings, names: &[&str]) -> Result<Vec<bool>> {
    settings.adopt_case_of(names);
    settings.check_columns(names)?;
    require_columns("--exclude", &settings.exclude, names)?;
    let ours = IDENTIFIERS.iter().find(|identifiers| identifiers[..3].iter().all(|name| names.contains(name)));
    if let Some(identifiers) = ours.filter(|_| settings.columns.is_empty()) {
        let is_left_out = |name: &&&str| names.contains(name) && !settings.exclude.iter().any(|given| given == **name);
        let left_out: Vec<String> = identifiers.iter().filter(is_left_out).map(ToString::to_string).collect();
        if !left_out.is_empty() {
            log::info!("identifiers give no items: {} (--columns can name them)", left_out.join(", "));
        }
        settings.exclude.extend(left_out);
    }
    Ok(names.iter().map(|name| settings.reads(name)).collect())
}

/// Whether `paths` hold a table and not a corpus. A pipe is taken for a table.
pub(crate) fn is_table(paths: &[impl AsRef<Path>]) -> Result<bool> {
    let files = input::discover(paths)?;
    // A corpus's folder may hold a table of metadata.
    let is_mostly_tables = 2 * files.iter().filter(|file| is_candidate(file)).count() >= files.len();
    let Some(file) = files.iter().find(|file| is_mostly_tables && is_candidate(file)) else { return Ok(false) };
    if file.size.is_none() || TableFormat::of(&file.path).is_some() {
        return Ok(true);
    }
    Ok(columnar::Format::of(InputStream::open(file, None, &ProgressBar::hidden())?.peek(8)?).is_some())
}

/// Reads the files under `paths` as parts of one table. `choose` is asked once, about the first.
pub(crate) fn read_dataset(paths: &[impl AsRef<Path>], options: &TableOptions, choose: Choose) -> Result<Dataset> {
    let files = table_files(paths)?;
    let (first, others) = (&files[0], &files[1..]);
    let read_part = |file: &InputFile, choose: Choose| {
        partitions::read(&partitions::of(&file.path, paths), choose, |choose| read_file(file, options, choose))
    };
    let mut columns = read_part(first, choose)?;
    for file in others {
        let mut same_columns = |names: &[&str]| match columns.iter().find(|(name, _)| !names.contains(&name.as_str())) {
            Some((name, _)) => Err(Error::Data(format!("no column `{name}`, which {} has", first.path.display()))),
            None => Ok(names.iter().map(|name| columns.iter().any(|(wanted, _)| wanted == name)).collect()),
        };
        for (name, part) in read_part(file, &mut same_columns)? {
            columns.iter_mut().filter(|(wanted, _)| *wanted == name).for_each(|(_, column)| column.append(&part));
        }
        check_table(columns.iter().map(|(_, column)| column), options.max_memory)?;
    }
    Dataset::new(columns.into_iter().map(|(name, column)| column.finish(&name)).collect())
}

/// The files under `paths`, at least one; in a folder, only those that are named like tables.
pub(crate) fn table_files(paths: &[impl AsRef<Path>]) -> Result<Vec<InputFile>> {
    let mut files = input::discover(paths)?;
    files.retain(is_candidate);
    files.iter().for_each(|file| crate::output::note_input(&file.path, crate::output::Contents::Other));
    if files.is_empty() {
        let folder = paths.first().map_or(Path::new("."), AsRef::as_ref);
        return Err(Error::input(Place::file(folder), "no .parquet, .arrow, .csv or .tsv file in this folder"));
    }
    Ok(files)
}

fn is_candidate(file: &InputFile) -> bool {
    file.named || TableFormat::of(&file.path).is_some()
}

fn read_file(file: &InputFile, options: &TableOptions, choose: Choose) -> Result<Columns> {
    let mut choose = |names: &[&str]| {
        let chosen = choose(names)?;
        let is_repeated = |&at: &usize| chosen[at] && names[..at].contains(&names[at]);
        match (0..names.len()).find(is_repeated) {
            Some(at) => Err(Error::Data(format!("two columns are named `{}`", names[at]))),
            None => Ok(chosen),
        }
    };
    let mut source = InputStream::open(file, input::encoding_named(options.encoding)?, &ProgressBar::hidden())?;
    let columns = match columnar::Format::of(source.peek(8)?) {
        Some(format) => columnar::read(&file.path, source, format, options, &mut choose),
        None => delimited::read(&file.path, source, options, &mut choose),
    };
    columns.map_err(|error| match error {
        Error::Data(message) => Error::input(Place::file(&file.path), message),
        other => other,
    })
}
