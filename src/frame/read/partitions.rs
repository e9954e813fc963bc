//! The columns that Hive's layout keeps in the names of folders, as in `genre=news/part.parquet`.

use std::path::Path;

use super::request::{Choose, Columns};
use crate::Result;
use percent_encoding::percent_decode_str;

use crate::mining::ColumnBuilder;

/// The folder of the rows that have no value.
const MISSING: &str = "__HIVE_DEFAULT_PARTITION__";

/// The names and values in a file's folders, below those that all the named paths have in common.
pub(super) fn of(file: &Path, named: &[impl AsRef<Path>]) -> Vec<(String, String)> {
    let in_common = |path: &Path| path.iter().zip(file).take_while(|(a, b)| a == b).count();
    let shared = named.iter().map(|path| in_common(path.as_ref())).min().unwrap_or(0);
    let folders = file.parent().into_iter().flatten().skip(shared);
    let pairs = folders.filter_map(|folder| folder.to_str()?.split_once('=')).filter(|(name, _)| !name.is_empty());
    let decoded =
        |text| if text == MISSING { String::new() } else { percent_decode_str(text).decode_utf8_lossy().into_owned() };
    pairs.map(|(name, value)| (decoded(name), decoded(value))).collect()
}

/// Reads a file as if it had these columns too. One that it does have wins.
pub(super) fn read(
    partitions: &[(String, String)],
    choose: Choose,
    read_file: impl FnOnce(Choose) -> Result<Columns>,
) -> Result<Columns> {
    let mut wanted = Vec::new();
    let mut columns = read_file(&mut |own| {
        let further: Vec<_> = partitions.iter().filter(|(name, _)| !own.contains(&name.as_str())).collect();
        let names: Vec<_> = own.iter().copied().chain(further.iter().map(|(name, _)| name.as_str())).collect();
        let mut chosen = choose(&names)?;
        wanted.extend(further.into_iter().zip(chosen.drain(own.len()..)).filter_map(|(pair, is)| is.then_some(pair)));
        Ok(chosen)
    })?;
    let rows = columns.first().map_or(0, |(_, column)| column.rows());
    for (name, value) in wanted {
        let mut column = ColumnBuilder::default();
        let code = column.code_of(value);
        column.extend(std::iter::repeat_n(code, rows));
        columns.push((name.clone(), column));
    }
    Ok(columns)
}
