//! Finds the combinations of feature values that tell the classes of a table apart.
//!
//! ```
//! use corefkit::mining::{Column, Dataset, Options, mine};
//!
//! let sky = (0..60).map(|day| Some(if day % 3 == 0 { "grey" } else { "blue" }));
//! let rain = (0..60).map(|day| Some(if day % 3 == 0 { "yes" } else { "no" }));
//! let days = Dataset::new(vec![Column::from_cells("sky", sky), Column::from_cells("rain", rain)])?;
//!
//! let mut options = Options::default();
//! (options.label, options.target) = (Some("rain".into()), Some("yes".into()));
//! let mined = mine(&days, &options)?;
//! assert_eq!(mined.groups[0].feature_values[0].as_str(), "sky=grey");
//! # Ok::<(), corefkit::Error>(())
//! ```

mod bins;
mod dataset;
mod engine;
mod entities;
mod item;
mod memory;
mod miners;
mod options;
mod patterns;
mod problem;
mod settings;
mod stats;
mod summary;
mod task;

pub use dataset::{Column, Dataset};
pub use item::FeatureValue;
pub use options::{Options, Preset};
pub use patterns::{Group, Pattern, Patterns};
pub use settings::Miner;
pub use summary::row::{Example, Excerpt, SummaryRow, Tested};
pub use summary::{GroupSummary, Summary};

pub(crate) use dataset::{ColumnBuilder, MISSING};
pub(crate) use entities::{ENTITY, entity_column};
pub(crate) use item::Bin;
pub(crate) use memory::check_table;
pub(crate) use problem::{Cell, Kept};
pub(crate) use settings::{Settings, require_columns};
pub(crate) use stats::log10_p_value;
pub(crate) use summary::evidence::{EVIDENCE, PAIR_KEY};
pub(crate) use summary::row::PairSource;
pub(crate) use task::Task;

use crate::{Error, Result};

/// Mines `dataset`. The result is exact, and does not depend on the number of threads.
///
/// # Errors
/// The options contradict each other, they name a column or class that the data lacks, the data has a single class,
/// or the search needs more than [`Options::max_memory`].
pub fn mine(dataset: &Dataset, options: &Options) -> Result<Patterns> {
    if options.preset.is_some() {
        return Err(Error::Usage("a preset is for pairs of mentions, which `frame::mine` takes".into()));
    }
    search(dataset, &options.over(Settings::default()))
}

pub(crate) fn search(dataset: &Dataset, settings: &Settings) -> Result<Patterns> {
    Task::new(dataset, settings)?.run()
}
