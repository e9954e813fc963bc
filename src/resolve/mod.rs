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

mod added;
mod atom;
mod boosted;
mod checkpoint;
mod conditions;
mod constraints;
mod corpora;
mod decode;
#[cfg(feature = "neural")]
mod deep;
mod description;
mod entity_centric;
mod feature_sets;
mod file;
mod header;
mod languages;
mod linear;
mod link;
mod merging;
mod model;
mod name;
#[cfg(feature = "neural")]
mod neural;
mod objective;
mod pair_tree;
mod preparation;
mod recipes;
mod resolver;
mod scorer;
mod scores;
mod sieve;
mod speakers;
mod texts;
mod training;

pub(crate) use checkpoint::clear_checkpoints;
pub use header::{DataDescription, Header};
pub(crate) use link::{Clusters, Link, Linker, Linking, Reads};
pub use link::{Evidence, Reason};
pub use model::Decision;
pub use name::{Decoder, ModelName, Select};
pub use preparation::Preparation;
pub use resolver::{Options, Resolver};
pub use scores::{Decoding, Probabilities};
pub use training::TrainSettings;
pub(crate) use training::{Trained, Training};
