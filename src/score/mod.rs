//! Coreference metrics, the matching of mentions, and significance.
//!
//! [`Counts`] compares plain clusters, and [`RunningScorer`] adds them up in a training loop.
//! [`Scorer`] compares documents and corpora under some [`Settings`], and
//! [`Resampling`] tells how far a score depends on the choice of documents.

mod agreement;
mod assignment;
mod caveats;
mod clusters;
mod comparison;
mod contingency;
mod corefud;
mod counts;
mod descriptions;
mod errors;
mod inputs;
mod links;
mod matched;
mod matching;
mod pairing;
mod perl;
mod response;
mod scorer;
mod scores;
mod settings;
mod side;
mod significance;
mod waiting;

pub(crate) use agreement::Disagreement;
pub use agreement::{Agreement, AnnotatorPair};
pub(crate) use caveats::Caveats;
pub use clusters::RunningScorer;
pub(crate) use comparison::FEWEST_DOCUMENTS;
pub use comparison::{Comparison, Estimate};
pub(crate) use contingency::count_labelled;
pub use counts::Counts;
pub(crate) use descriptions::Descriptions;
pub(crate) use errors::{DocumentErrors, End};
pub use errors::{ErrorSummary, LinkCounts, TypeCounts};
pub use inputs::{open_key, open_response, unselective};
pub(crate) use links::{LinkOutcome, TreeLink};
pub(crate) use matched::Matched;
pub(crate) use perl::PerlStyle;
pub use scorer::{Conditions, Evaluation, Scorer};
pub(crate) use scores::percent;
pub use scores::{BlancClasses, Mean, Metric, Score, Scores};
pub use settings::{Importance, Matching, Preset, Settings, Singletons, Zeros};
pub(crate) use side::{Item, Side};
pub use significance::{Difference, Interval, Resampling};
