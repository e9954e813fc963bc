//! Read, convert, analyse, resolve and score coreference corpora.

#![warn(missing_docs)]
// Internals that serve only the command line or a left-out feature are unused in a smaller build.
#![cfg_attr(not(all(feature = "cli", feature = "neural")), allow(dead_code, unused_imports))]

mod align;
pub mod annotate;
mod answers;
pub mod challenge;
mod chart;
mod choice;
#[cfg(feature = "cli")]
#[doc(hidden)]
pub mod cli;
pub mod convert;
pub mod corpus;
pub mod diagnose;
pub mod document;
mod error;
pub mod features;
pub mod format;
#[cfg(feature = "frames")]
pub mod frame;
mod input;
mod learn;
pub mod lexicon;
mod limits;
mod markup;
pub mod mention;
pub mod mining;
mod output;
pub mod overlap;
mod parallel;
pub mod perturb;
#[cfg(feature = "neural")]
mod pretrained;
mod progress;
pub mod report;
pub mod resolve;
pub mod score;
pub mod show;
pub mod stats;
pub mod study;
mod syntax;
pub mod watch;
mod wording;

pub use choice::Choice;
pub(crate) use choice::choices;
pub use error::{Error, Place, Result};
pub use wording::printable;
