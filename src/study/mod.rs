//! The thesis's experiments.

mod cells;
pub(crate) mod mentions;
pub(crate) mod metrics;
pub(crate) mod miners;
pub(crate) mod split;

pub(crate) use cells::Cells;
