//! Tables, through polars: the mention and pair tables, and files in Parquet, Arrow, CSV and TSV.

mod arrays;
mod batch;
mod cells;
mod errors;
mod extra;
mod indicators;
mod mentions;
mod mine;
mod mined;
mod overlap;
mod pairs;
mod partition;
mod pieces;
mod read;
pub(crate) mod reference;
mod room;
mod schema;
mod table;
mod texts;
mod write;

pub use arrays::Arrays;
pub use errors::write_errors;
pub use extra::{UserTable, read_extra};
pub use mentions::{mention_batches, mention_frame, write_mentions};
pub(crate) use mine::test_summary;
pub use mine::{PairOptions, Rows, mine, test_patterns};
pub use overlap::{overlap_frame, write_overlap};
pub use pairs::{pair_batches, pair_frame, pair_table, write_pairs};
pub use partition::Target;
pub use polars;
pub use polars_arrow;
pub(crate) use read::{TableOptions, choose_columns, read_dataset, table_files};
pub use reference::registry as feature_registry;
pub(crate) use table::Table;
pub use texts::text_corpus;
pub(crate) use write::{TableFormat, TableWriter, quoted};
