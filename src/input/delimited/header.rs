//! Finds the delimiter and the header of a table, below whatever title it has.

use std::cmp::Reverse;
use std::path::Path;

use csv::ByteRecord;

use super::records::{DELIMITERS, Dialect, Records, Spaces, is_blank};
use super::trimmed;
use crate::input::line_ends;
use crate::input::{extension, uncompressed_name};

const SAMPLED_RECORDS: usize = 200;

pub(crate) struct Header {
    pub delimiter: u8,
    /// Empty for a column that has none.
    pub names: Vec<String>,
    /// The number of columns up to the last that has a name.
    pub named: usize,
    pub line: u64,
    pub(super) end: usize,
}

impl Header {
    /// The header in `text`, the start of a file; `None` if there is no record.
    pub fn find(path: &Path, text: &[u8], wanted: &str) -> Option<Self> {
        let usual = if extension(uncompressed_name(path)) == "tsv" { b'\t' } else { b',' };
        let samples = DELIMITERS.map(|delimiter| Sample::take(text, delimiter));
        let headers = samples.iter().filter_map(|sample| Some((sample, sample.header(wanted)?)));
        let (sample, (record, _)) = headers.min_by_key(|&(sample, (record, fit))| {
            let shape = if record.cells.len() > 1 { (sample.regular, sample.width) } else { (0, 0) };
            Reverse((fit, shape, sample.delimiter == usual))
        })?;
        Some(Self {
            delimiter: sample.delimiter,
            names: record.cells.iter().map(trimmed).collect(),
            named: record.reach(),
            line: 1 + line_ends(&text[..record.end]),
            end: record.end,
        })
    }

    /// The names in the first record, under the delimiter that gives the most, and whether the next has as many cells.
    pub fn at_top(text: &[u8]) -> Option<(ByteRecord, bool)> {
        let samples = DELIMITERS.map(|delimiter| Sample::take(text, delimiter).records);
        let records =
            samples.iter().filter(|records| !records.is_empty()).max_by_key(|records| records[0].cells.len())?;
        let header = records[0].cells.clone();
        let goes_on = records.get(1).is_some_and(|row| row.cells.len() == header.len());
        Some((header, goes_on))
    }

    pub(super) fn is_repeated_in(&self, cells: &ByteRecord) -> bool {
        let holds =
            |cell: &[u8], name: &str| name.is_empty() || cell.windows(name.len()).any(|part| part == name.as_bytes());
        cells.len() >= self.named
            && cells.iter().zip(&self.names).all(|(cell, name)| holds(cell, name) && trimmed(cell) == *name)
    }
}

struct Record {
    cells: ByteRecord,
    end: usize,
}

impl Record {
    /// The number of cells up to the last that is not blank.
    fn reach(&self) -> usize {
        self.cells.len() - self.cells.iter().rev().take_while(|cell| is_blank(cell)).count()
    }
}

/// How a record came to be taken for the header, the weakest way first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Fit {
    First,
    AsWideAsRows,
    IsWantedName,
    HasWantedName,
}

/// The first records that are not blank, as one delimiter splits them.
struct Sample {
    delimiter: u8,
    records: Vec<Record>,
    /// The commonest number of cells above one, and how many records have it.
    width: usize,
    regular: usize,
}

impl Sample {
    fn take(text: &[u8], delimiter: u8) -> Self {
        let dialect = Dialect { delimiter, width: 0, spaces: Spaces::Padding };
        let text = dialect.prepared(text);
        let (mut reader, mut records, mut cells) = (Records::new(&text, dialect), Vec::new(), ByteRecord::new());
        while let Some(record) = reader.read(&mut cells).filter(|_| records.len() < SAMPLED_RECORDS) {
            if !cells.iter().all(is_blank) {
                records.push(Record { cells: cells.clone(), end: record.end });
            }
        }
        let widths = || records.iter().map(|record| record.cells.len()).filter(|&width| width > 1);
        let (regular, width) =
            widths().map(|width| (widths().filter(|&other| other == width).count(), width)).max().unwrap_or((0, 1));
        Self { delimiter, records, width, regular }
    }

    /// A title does not reach as far to the right as the rows do.
    fn header(&self, wanted: &str) -> Option<(&Record, Fit)> {
        let reach = self.records.iter().filter(|record| record.cells.len() == self.width).map(Record::reach).max()?;
        let first_full = self.records.iter().position(|record| record.reach() >= reach)?;
        let (top, wanted) = (if self.width > 1 { &self.records[..=first_full] } else { &self.records }, wanted.trim());
        let has_it =
            |record: &&Record| record.cells.iter().any(|cell| trimmed(cell).to_lowercase() == wanted.to_lowercase());
        let among_others = top.iter().filter(|record| record.reach() > 1).rfind(has_it);
        let named = among_others.map(|record| (record, Fit::HasWantedName));
        let named = named.or_else(|| Some((top.iter().find(has_it)?, Fit::IsWantedName)));
        Some(named.unwrap_or((&self.records[first_full], if self.width > 1 { Fit::AsWideAsRows } else { Fit::First })))
    }
}
