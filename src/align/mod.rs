//! Pairing two copies of a text.

mod join;
mod words;

pub(crate) use join::join_syntax;
pub(crate) use words::Alignment;
