//! The columns of each stage's rows, by name.

use super::cell::{Cell, Column};
use super::entities::ENTITY;
use super::mention_features::{DETAILS, TRAITS};
use super::pair_features::PAIR;
use crate::learn::boost::Scale;
use crate::resolve::ExtraFeatures;

/// A column with its full name.
pub(super) struct Named {
    pub name: String,
    pub scale: Scale,
    pub label: fn(u8) -> String,
}

const CHANCES: [Column; 2] = [
    Column { name: "chance_in_chain", scale: f32::SCALE, label: f32::label },
    Column { name: "chance_anaphoric", scale: f32::SCALE, label: f32::label },
];

fn named<'a>(prefix: &'a str, columns: &'a [Column]) -> impl Iterator<Item = Named> + 'a {
    columns.iter().map(move |&Column { name, scale, label }| {
        // A name that is a keyword in Rust is declared with a trailing `_`.
        Named { name: format!("{prefix}{}", name.trim_end_matches('_')), scale, label }
    })
}

pub(super) fn mention_columns() -> Vec<Named> {
    named("mention_", TRAITS).chain(named("mention_", DETAILS)).collect()
}

pub(super) fn pair_columns() -> Vec<Named> {
    let side = |prefix| named(prefix, TRAITS).chain(named(prefix, &CHANCES));
    named("", PAIR).chain(side("ana_")).chain(side("ant_")).collect()
}

pub(super) fn entity_columns(extra: &ExtraFeatures) -> Vec<Named> {
    let flag = |name: &String| Named { name: format!("[{name}]"), scale: bool::SCALE, label: bool::label };
    pair_columns().into_iter().chain(named("", ENTITY)).chain(extra.names().iter().map(flag)).collect()
}

pub(super) fn scales(columns: &[Named]) -> Vec<Scale> {
    columns.iter().map(|column| column.scale).collect()
}
