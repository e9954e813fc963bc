//! Coreference metrics, the matching of mentions, and significance.
//!
//! [`Counts`] compares plain clusters. [`Scorer`] compares documents and corpora under some
//! [`Settings`], and [`Resampling`] tells how far a score depends on the choice of documents.

mod assignment;
mod comparison;
mod contingency;
mod counts;
mod descriptions;
mod digest;
mod links;
mod matched;
mod matching;
mod mistakes;
mod pairing;
mod perl;
mod scorer;
mod scores;
mod settings;
mod shelf;
mod side;
mod significance;

pub(crate) use comparison::FEWEST_DOCUMENTS;
pub use comparison::{Comparison, Estimate};
pub use counts::Counts;
pub(crate) use descriptions::Descriptions;
pub(crate) use links::Verdict;
pub(crate) use matched::Matched;
pub(crate) use mistakes::{End, LinkCounts, MistakeSummary, Mistakes};
pub(crate) use perl::PerlStyle;
pub use scorer::{Conditions, Evaluation, Scorer};
pub(crate) use scores::percent;
pub use scores::{BlancClasses, Mean, Metric, Score, Scores};
pub use settings::{Importance, Matching, Preset, Settings, Singletons, Zeros};
pub(crate) use side::{Item, Side};
pub use significance::{Difference, Interval, Resampling};
