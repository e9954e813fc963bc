//! The rows of a CSV or TSV table of texts.

use std::path::Path;

use csv::ByteRecord;

use super::{Cells, Columns, Row, Rows};
use crate::input::delimited::{DelimitedFile, Header, Spaces, is_blank, trimmed};
use crate::input::{self, InputStream};
use crate::{Place, Result};

/// No column has a longer name.
const LONGEST_NAME: usize = 40;

/// The header of a file that is named like a table, or whose first two records look like one.
pub(super) fn header_in(path: &Path, start: &[u8]) -> Option<Vec<String>> {
    let (header, goes_on) = Header::at_top(start)?;
    let is_name = |cell: &[u8]| {
        cell.len() <= LONGEST_NAME && !cell.starts_with(b" ") && !matches!(cell.last(), Some(b'.' | b'!' | b'?'))
    };
    let ends_in_name = header.iter().next_back().is_some_and(|last| !is_blank(last));
    let looks_it = header.len() > 1 && header.iter().all(is_name) && ends_in_name && goes_on;
    let is_named_so = matches!(&*input::extension(input::uncompressed_name(path)), "csv" | "tsv");
    (!start.contains(&0) && (looks_it || is_named_so)).then(|| header.iter().map(trimmed).collect())
}

pub(super) fn rows(path: &Path, mut source: InputStream, columns: &Columns) -> Result<Rows> {
    let table = DelimitedFile::open(path, &mut source, &columns.text, Spaces::Content)?;
    let names = distinct(&table.header.names);
    columns.check(&names, Place::line(path, table.header.line))?;
    let mut next_rows = move || {
        let Some(block) = table.next_block(&mut source)? else { return Ok(None) };
        let mut rows = Vec::new();
        table.rows(&block, |line, record| {
            let cells = record.map(|record| cells(record, &names, table.header.named));
            rows.push(Ok(Row { line: line(), cells: cells.map_err(|fault| fault.to_string()) }));
            Ok(())
        })?;
        Ok(Some(rows))
    };
    Ok(Box::new(std::iter::from_fn(move || next_rows().unwrap_or_else(|error| Some(vec![Err(error)]))).flatten()))
}

/// A column with no name, or with that of an earlier one, gets its number.
fn distinct(names: &[String]) -> Vec<String> {
    let name = |(at, name): (usize, &String)| match name.as_str() {
        "" => format!("column_{}", at + 1),
        _ if names[..at].contains(name) => format!("{name}_{}", at + 1),
        _ => name.clone(),
    };
    names.iter().enumerate().map(name).collect()
}

/// Spreadsheets add empty cells after the `named` columns.
fn cells(record: &ByteRecord, names: &[String], named: usize) -> Cells {
    let kept = names.iter().zip(record).enumerate().filter(|&(at, (_, cell))| at < named || !is_blank(cell));
    kept.map(|(_, (name, cell))| (name.clone(), String::from_utf8_lossy(cell).into())).collect()
}
