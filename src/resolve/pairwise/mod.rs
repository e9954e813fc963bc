//! The published systems that describe each candidate pair by discrete features, and what the deep ones share with them.

pub(super) mod atom;
pub(super) mod description;
pub(super) mod entity_centric;
pub(super) mod linear;
pub(super) mod merging;
pub(super) mod recipes;
pub(super) mod scorer;
pub(super) mod tree;
