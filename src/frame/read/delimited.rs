//! CSV and TSV, streamed in blocks that are parsed in parallel.

use std::hash::Hash;
use std::path::Path;

use rustc_hash::FxHashMap;

use super::decimals;
use super::request::{Choose, Columns, TableOptions};
use crate::input::delimited::{DelimitedFile, Fault, Spaces, trimmed};
use crate::input::{Block, InputStream};
use crate::mining::{ColumnBuilder, check_table};
use crate::output::formula;
use crate::{Error, Place, Result, parallel, progress};

pub(super) fn read(path: &Path, mut source: InputStream, options: &TableOptions, choose: Choose) -> Result<Columns> {
    source.end_lines_in_lf()?;
    let table = DelimitedFile::open(path, &mut source, options.label, Spaces::Padding)?;
    let names: Vec<_> = table.header.names[..table.header.named].iter().map(|name| formula::unguard(name)).collect();
    if names.len() < 2 {
        let message = "no table here: it needs a header and two or more columns, between commas, semicolons or tabs";
        return Err(Error::Data(message.to_owned()));
    }
    let named: Vec<usize> = (0..names.len()).filter(|&at| !names[at].is_empty()).collect();
    if named.len() < names.len() {
        log::info!("{}: columns without a name are left out", path.display());
    }
    let chosen = choose(&named.iter().map(|&at| names[at]).collect::<Vec<_>>())?;
    let wanted: Vec<usize> = named.iter().zip(chosen).filter_map(|(&at, chosen)| chosen.then_some(at)).collect();

    let parse = |block: Block| {
        let (mut columns, mut skipped) = (Vec::from_iter(wanted.iter().map(|_| RawColumn::default())), 0);
        table.rows(&block, |line, row| {
            match row {
                Ok(cells) => columns.iter_mut().zip(&wanted).for_each(|(column, &at)| column.push(&cells[at])),
                Err(Fault::Width { .. }) if options.lenient => skipped += 1,
                Err(fault) => {
                    let hint = if matches!(fault, Fault::Quote) { "" } else { "; --lenient skips such rows" };
                    return Err(Error::input(Place::line(path, line()), format!("{fault}{hint}")));
                }
            }
            Ok(())
        })?;
        Ok((Vec::from_iter(columns.into_iter().map(|column| column.builder)), skipped))
    };
    let (mut columns, mut skipped) = (Vec::from_iter(wanted.iter().map(|_| ColumnBuilder::default())), 0);
    let _spinner = progress::spinner("reading");
    parallel::ordered(std::iter::from_fn(|| table.next_block(&mut source).transpose()), parse, |(parts, count)| {
        columns.iter_mut().zip(&parts).for_each(|(column, part)| column.append(part));
        skipped += count;
        check_table(columns.iter(), options.max_memory)
    })?;
    if skipped > 0 {
        log::warn!("{}: rows skipped for having too many or too few cells: {skipped}", path.display());
    }
    let finish = |(&at, column): (&usize, _)| {
        let (name, delimiter) = (names[at], table.header.delimiter);
        (name.into(), decimals::with_plain_numbers(name, column, delimiter, name.eq_ignore_ascii_case(options.label)))
    };
    Ok(wanted.iter().zip(columns).map(finish).collect())
}

/// Remembers the code of each raw cell. A short cell is looked up as one number, which is several times faster.
#[derive(Default)]
struct RawColumn {
    builder: ColumnBuilder,
    short: FxHashMap<u64, u32>,
    long: FxHashMap<Box<[u8]>, u32>,
}

impl RawColumn {
    #[inline]
    fn push(&mut self, raw: &[u8]) {
        let new_code = || self.builder.code_of(formula::unguard(&trimmed(raw)));
        let code = if raw.len() < size_of::<u64>() {
            let packed = raw.iter().fold(1, |packed, &byte| packed << 8 | u64::from(byte));
            self.short.get(&packed).copied().unwrap_or_else(|| remember(&mut self.short, packed, new_code))
        } else {
            self.long.get(raw).copied().unwrap_or_else(|| remember(&mut self.long, raw.into(), new_code))
        };
        self.builder.push_code(code);
    }
}

#[cold]
fn remember<K: Eq + Hash>(codes: &mut FxHashMap<K, u32>, key: K, code: impl FnOnce() -> u32) -> u32 {
    *codes.entry(key).or_insert_with(code)
}
