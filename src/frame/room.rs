//! Whether a table fits in memory. An allocation that fails would end the process, and a Python session with it.

use indicatif::HumanBytes;

use super::batch::{Field, Kind};
use super::pieces::Described;
use crate::format::findings::quoted;
use crate::limits::free_memory;
use crate::{Error, Result, wording};

/// What the rows so far take of the memory that was free.
pub(super) struct Room {
    free: u64,
    row_bits: u64,
    rows: u64,
}

impl Room {
    pub fn for_table(fields: &[Field]) -> Self {
        // In a data frame every category has 32 bits, and a text a view of 128 beside its letters.
        let bits = |field: &Field| match field.kind {
            Kind::Flag => 2,
            Kind::Int64 | Kind::Float => 65,
            Kind::Text => 256,
            Kind::Int32 | Kind::Category8 | Kind::Category16 | Kind::Category32 => 33,
        };
        Self { free: free_memory().unwrap_or(u64::MAX), row_bits: fields.iter().map(bits).sum(), rows: 0 }
    }

    pub fn take(&mut self, document: &Described) -> Result<()> {
        self.rows += document.pairs();
        // A quarter more is for the batches under way, and what the allocator keeps.
        let bytes = self.rows.saturating_mul(self.row_bits) / 32 * 5;
        if bytes <= self.free {
            return Ok(());
        }
        Err(Error::Data(format!(
            "the {} pairs up to {} need about {}, and {} are free: give a window, fewer features, or take the table in batches",
            wording::count(self.rows),
            quoted(&document.prepared.document.key()),
            HumanBytes(bytes),
            HumanBytes(self.free)
        )))
    }
}
