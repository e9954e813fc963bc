//! Coreference metrics. [`Counts`] compares plain clusters.

mod assignment;
mod contingency;
mod counts;
mod scores;

pub use counts::Counts;
pub use scores::{BlancClasses, Mean, Metric, Score, Scores};
