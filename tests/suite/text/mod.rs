//! A user's own texts: how they are laid out and stored, and the answers about them.

mod answers;
mod inputs;
mod layouts;
mod quotations;
mod rewriting;
mod tables;
