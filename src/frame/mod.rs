//! Tables, through polars: the mention and pair tables, and files in Parquet, Arrow, CSV and TSV.

mod batch;
mod mentions;
mod pairs;
mod partition;
mod property;
pub(crate) mod reference;
mod schema;
mod table;
mod write;

pub use mentions::{mention_frame, write_mentions};
pub use pairs::{pair_frame, write_pairs};
pub use partition::Target;
pub use polars;
pub(crate) use table::Table;
pub(crate) use write::{TableFormat, TableWriter};
