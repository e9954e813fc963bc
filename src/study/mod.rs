//! Experiments.

pub(crate) mod mentions;
