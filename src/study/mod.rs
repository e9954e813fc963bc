//! The thesis's experiments.

pub(crate) mod ablation;
mod cells;
mod clock;
mod encoding;
pub(crate) mod genres;
pub(crate) mod lab;
pub(crate) mod mentions;
pub(crate) mod metrics;
pub(crate) mod miners;
pub(crate) mod models;
pub(crate) mod split;

pub(crate) use cells::Cells;
