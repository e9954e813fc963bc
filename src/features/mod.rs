//! The feature registry: every feature of a mention, a pair or an entity, for tables, miners and resolvers alike.
//!
//! `themes/` declares the features over the `view/`s of a prepared document. A `Reader` computes one of them, or
//! fetches a column of the user's [`Extra`] tables, and `Items` tests such columns for mined values.

mod antecedents;
mod column;
mod entities;
mod extra;
mod extractor;
mod feature;
mod items;
mod joined;
mod prepared;
mod preset;
mod reader;
mod readings;
mod registry;
mod renamed;
mod themes;
mod unit;
mod value;
pub(crate) mod view;

pub(crate) use antecedents::{Antecedents, Selection};
pub(crate) use column::{Column, Side};
pub(crate) use entities::Entities;
pub use extra::Extra;
pub(crate) use extra::NUMBERING;
pub use extractor::Extractor;
pub(crate) use feature::{Feature, Group, Read};
pub(crate) use items::{ItemReader, Items};
pub(crate) use joined::ExtraKind;
pub(crate) use prepared::{Prepared, Site};
pub(crate) use preset::{all_of_thesis, columns_named, preset};
pub(crate) use reader::{Input, Reader};
pub(crate) use registry::FeatureId;
pub(crate) use unit::Unit;
pub(crate) use value::{Cell, NONE, Values};
