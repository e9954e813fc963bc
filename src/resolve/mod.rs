//! Coreference resolvers, from ordered rules to neural rankers.
//!
//! ```
//! use corefkit::document::Document;
//! use corefkit::resolve::{Options, Resolver};
//!
//! let mut document = Document::from_sentences("story", [["Mary", "said", "that", "she", "was", "late", "."]]);
//! let links = Resolver::built_in()?.resolve(&mut document, &Options::default())?;
//! assert_eq!(document.text_of(&links[0].antecedent), "Mary");
//! assert_eq!(document.coreference().chains().len(), 1);
//! # Ok::<(), corefkit::Error>(())
//! ```

mod boosted;
mod conditions;
mod confidence;
mod corpora;
mod decode;
#[cfg(feature = "neural")]
mod deep;
mod file;
mod link;
mod model;
mod name;
#[cfg(feature = "neural")]
mod neural;
mod pairwise;
mod preparation;
mod quotations;
mod recipe;
mod resolver;
mod rules;
mod summary;
mod training;

pub use decode::probabilities::{Decoding, Probabilities};
pub use file::header::{DataDescription, Header};
pub(crate) use link::{Clusters, Link, Linker, Linking, Reads};
pub use link::{Evidence, Reason};
pub use model::Decision;
pub use name::{Decoder, ModelName, Select};
pub use preparation::Preparation;
pub(crate) use recipe::Takes;
pub use resolver::{Options, Resolver};
pub use summary::{EntityRow, QuotationRow};
pub use training::TrainSettings;
pub(crate) use training::checkpoint::clear_checkpoints;
pub(crate) use training::{Trained, Training};
