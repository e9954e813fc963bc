//! A bit set of rows for each of some items.

use super::bits::Compactor;

/// The sets lie one after the other, and are addressed by their slot.
pub(super) struct Matrix {
    rows: usize,
    bits: Vec<u64>,
}

impl Matrix {
    pub(super) fn empty(rows: usize, slots: usize) -> Self {
        Self { rows, bits: vec![0; Self::words_for(rows) * slots + 1] }
    }

    /// At least one, so that slots are apart even without rows.
    pub(super) fn words_for(rows: usize) -> usize {
        rows.div_ceil(64).max(1)
    }

    pub(super) fn rows(&self) -> usize {
        self.rows
    }

    #[inline]
    pub(super) fn set(&self, slot: usize) -> &[u64] {
        let words = Self::words_for(self.rows);
        &self.bits[slot * words..][..words]
    }

    pub(super) fn sets_mut(&mut self) -> impl Iterator<Item = &mut [u64]> {
        let spare = self.bits.len() - 1;
        self.bits[..spare].chunks_mut(Self::words_for(self.rows))
    }

    /// The given sets, cut down to the rows that `compactor` keeps.
    pub(super) fn compacted<'a>(compactor: &Compactor, sets: impl ExactSizeIterator<Item = &'a [u64]>) -> Self {
        let mut matrix = Self::empty(compactor.bits(), sets.len());
        let words = Self::words_for(matrix.rows);
        for (slot, set) in sets.enumerate() {
            compactor.compact(set, &mut matrix.bits[slot * words..]);
        }
        matrix
    }
}
