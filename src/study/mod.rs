//! The experiments of Moosavi's thesis, and splits of a corpus. Each result serialises as its command's `--json`.
//!
//! ```no_run
//! use corefkit::corpus::{Corpus, ReadOptions};
//! use corefkit::resolve::ModelName;
//! use corefkit::study::{ResolverSettings, ResolverStudy};
//!
//! let open = |path| Corpus::open(&[path], &ReadOptions::default());
//! let study = ResolverStudy::open(&open("train")?, Some(&open("dev")?), &[], ResolverSettings::default())?;
//! for row in study.models(&[Some(ModelName::Sieve), Some(ModelName::Cort)], None)?.models {
//!     println!("{}: {:.2}", row.model, 100.0 * row.tests[0].scores.mean.conll);
//! }
//! # Ok::<(), corefkit::Error>(())
//! ```

mod ablation;
pub mod bias;
mod cache;
mod clock;
mod encoding;
mod figures;
mod genres;
pub mod mentions;
pub mod metrics;
pub mod miners;
mod models;
pub mod robustness;
pub mod split;
mod trials;
mod unseen;

pub use ablation::{ABLATED_GROUPS, AblationTable};
pub use figures::{Averaged, Figures};
pub use genres::{GenreRow, GenreTable, Ratios};
pub use models::{Contrast, ModelRow, ModelTable, OnTest, VariantRow, VariantTable, Variants};
pub use trials::{Addition, ResolverSettings, ResolverStudy};
