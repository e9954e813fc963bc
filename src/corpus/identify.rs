//! What a file holds, by its start, its name and the user's options.

use super::{ReadOptions, table};
use crate::document::Format;
use crate::format::sniff::{SNIFFED_BYTES, claimed_by, has_text_name, is_text, sniff};
use crate::format::{Notation, brat};
use crate::input::{self, InputFile, InputStream};
use crate::{Error, Place, Result};

/// Whether a file in a folder is worth decoding. A folder may hold pictures, which no encoding fits.
pub(super) fn may_be_input(file: &InputFile, options: &ReadOptions) -> bool {
    if options.text_column.is_some() {
        return table::has_table_name(&file.path);
    }
    let sniff_undecoded =
        || sniff(InputStream::open(file, None, &indicatif::ProgressBar::hidden()).ok()?.peek(SNIFFED_BYTES).ok()?);
    options.encoding.is_none()
        || claimed_by(&file.path).is_some()
        || has_text_name(&file.path)
        || sniff_undecoded().is_some()
}

/// The format in which an empty file is a document, as brat makes one for a text with no annotation.
pub(super) fn format_of_empty(file: &InputFile, options: &ReadOptions) -> Option<Format> {
    claimed_by(&file.path).filter(|&own| own.descriptor().may_be_empty && options.format.is_none_or(|it| it == own))
}

/// A file that the user has named must be read.
pub(super) fn format_of_named(file: &InputFile, start: &[u8], options: &ReadOptions) -> Result<Format> {
    input::refuse_binary(start, &file.path)?;
    let by_columns = options.conll_columns.map(|_| Format::Conll2012);
    if let Some(format) = options.format.or_else(|| sniff(start)).or(by_columns) {
        return Ok(format);
    }
    refuse_table(file, start)?;
    (claimed_by(&file.path).or_else(|| is_text(file, start).then_some(Format::Text)))
        .ok_or_else(|| Error::input(Place::line(&file.path, 1), why_unknown(start)))
}

/// A file in a folder may be a stray, which gives `None`.
pub(super) fn format_of_found(file: &InputFile, start: &[u8], options: &ReadOptions) -> Result<Option<Format>> {
    let (sniffed, claimed) = (sniff(start), claimed_by(&file.path));
    if claimed.is_some() {
        input::refuse_binary(start, &file.path)?;
    }
    let own = sniffed.or(claimed);
    // An MMAX2 project has many files of XML, and only one of them is a document.
    let as_xml = |format: Format| (format.descriptor().notation == Notation::Xml).then_some(format);
    Ok(match options.format {
        Some(Format::Text) => (own.is_none() && has_text_name(&file.path)).then_some(Format::Text),
        _ if brat::is_annotated_text(&file.path) => None,
        Some(forced) => own.filter(|&own| as_xml(own) == as_xml(forced)).and(Some(forced)),
        None if sniffed.is_none() && claimed.is_some() => refuse_table(file, start).map(|()| claimed)?,
        None => own,
    })
}

/// A table of texts needs `--text-column`. It may well be JSON lines.
fn refuse_table(file: &InputFile, start: &[u8]) -> Result<()> {
    let is_json = |format: Format| format.descriptor().notation == Notation::Json;
    let may_be_table = !has_text_name(&file.path) && claimed_by(&file.path).is_none_or(is_json);
    let columns = may_be_table.then(|| table::columns_in(&file.path, start)).flatten();
    columns.map_or(Ok(()), |names| Err(table::needs_flag(&file.path, &names)))
}

fn why_unknown(start: &[u8]) -> &'static str {
    let has = |text: &&str| memchr::memmem::find(start, text.as_bytes()).is_some();
    if ["<markables", "<words", "<common_paths"].iter().any(has) {
        "this is one file of an MMAX2 project: name its .mmax file or its folder, and a level with --level"
    } else {
        "this is no corpus format that corefkit knows; if it is one, or plain text, name it with --from"
    }
}
