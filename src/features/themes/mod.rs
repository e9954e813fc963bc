//! The declarations of all features, by theme. `docs/architecture.md` shows how to add one.

mod agreement;
mod discourse;
mod entities;
mod forms;
mod keys;
mod names;
mod position;
mod repetition;
mod strings;
mod syntax;
mod universal;

use super::feature::Feature;

/// The lists that one file declares.
type Theme = &'static [&'static [Feature]];

pub(super) const THEMES: &[Theme] = &[
    agreement::FEATURES,
    strings::FEATURES,
    names::FEATURES,
    syntax::FEATURES,
    position::FEATURES,
    repetition::FEATURES,
    discourse::FEATURES,
    forms::FEATURES,
    universal::FEATURES,
    entities::FEATURES,
    keys::FEATURES,
];
