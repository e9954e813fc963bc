//! What a table says of the mentions that it numbers.

use rustc_hash::FxHashMap;

use crate::Choice;
use crate::features::prepared::Prepared;
use crate::format::findings::quoted;
use crate::mention::Source;
use crate::mining::Column;

/// The column. A cell is `gold` or `detected`, with or without a colon and the checksum of its document's mentions.
pub(crate) const NUMBERING: &str = "numbering";

#[derive(Default)]
pub(super) struct Numbering {
    pub source: Option<Source>,
    /// By document, where there is a checksum.
    cells: FxHashMap<String, String>,
}

impl Numbering {
    pub fn new(numbering: &Column, documents: &Column) -> Result<Self, String> {
        let (mut said, mut previous) = (Self::default(), None);
        for row in 0..numbering.len() {
            let codes = Some((documents.code(row as u32), numbering.code(row as u32)));
            let Some(cell) = numbering.cell(row).filter(|_| std::mem::replace(&mut previous, codes) != codes) else {
                continue;
            };
            let fault = |what: &str| format!("row {}: `{NUMBERING}` is {}, {what}", row + 1, quoted(cell));
            let (source, checksum) = cell.split_once(':').unwrap_or((cell, ""));
            let source = Source::named(source).map_err(|_| fault("which is neither `gold` nor `detected`"))?;
            let document = documents.cell(row).unwrap_or_default().to_owned();
            if *said.source.get_or_insert(source) != source
                || !checksum.is_empty() && said.cells.insert(document, cell.into()).is_some_and(|other| other != cell)
            {
                return Err(fault("and an earlier row numbers other mentions"));
            }
        }
        Ok(said)
    }

    /// Fails if the document has other mentions than those that were numbered.
    pub fn check(&self, name: &str, prepared: &Prepared) -> Result<(), String> {
        if let Some(source) = self.source.filter(|&source| source != prepared.source) {
            return Err(format!(
                "it numbers {source} mentions, and this run takes {}: say --mentions {source}",
                prepared.source
            ));
        }
        if self.cells.get(name).is_some_and(|cell| *cell != prepared.numbering()[0]) {
            return Err(format!(
                "it numbers other mentions than {} has here: it was made from another copy or annotation of that \
                 document, or by another release, so make it again",
                quoted(name)
            ));
        }
        Ok(())
    }
}
