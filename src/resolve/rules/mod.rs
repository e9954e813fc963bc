//! What is decided by rule: the sieve, and what holds whatever a model says.

pub(super) mod constraints;
pub(super) mod required;
pub(super) mod sieve;
pub(super) mod speakers;
