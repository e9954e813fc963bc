//! What is made of a document's entities: their names, and a text with those in place of pronouns.

pub(crate) mod names;
mod rewrite;

pub(crate) use rewrite::replace_pronouns;
