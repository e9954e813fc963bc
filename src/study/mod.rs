//! The thesis's experiments.

mod cells;
pub(crate) mod mentions;
pub(crate) mod miners;

pub(crate) use cells::Cells;
