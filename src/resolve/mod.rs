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
mod candidates;
mod decode;
#[cfg(feature = "neural")]
mod deep;
mod description;
mod entity_centric;
mod extra;
mod feature_sets;
mod header;
mod linear;
mod link;
mod merging;
mod name;
mod objective;
mod pair_tree;
mod prepared;
mod recipes;
mod resolver;
mod scorer;
mod sieve;
mod training;
mod view;

pub(crate) use extra::ExtraFeatures;
pub use header::{DataDescription, Header};
pub(crate) use link::{Clusters, Link, Linker, Linking};
pub use link::{Evidence, Reason};
pub use name::{Decoder, ModelName, Select};
pub use prepared::Preparation;
pub(crate) use prepared::Prepared;
pub use resolver::{Decision, Options, Resolver};
pub use training::TrainSettings;
pub(crate) use training::{Trained, Training};
