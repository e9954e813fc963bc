//! The features of each published system, as atoms and templates.

use super::description::{Atom, Comparison as C, Property as P};
use super::linear::Templates;

/// Detection offers several spans for one head, and phrases that may not refer. Every system is told which.
const DETECTION: &[P] = &[P::Shape, P::Usage];

const SOON_MENTION: &[P] = &[P::Type];
const SOON_PAIR: &[C] =
    &[C::SentenceDistance, C::ExactMatch, C::CoreMatch, C::Number, C::Gender, C::Class, C::Alias, C::Appositive];

const NG_CARDIE_MENTION: &[P] = &[P::Kind, P::Determiner, P::Role, P::Nested, P::Quoted];
const NG_CARDIE_PAIR: &[C] =
    &[C::HeadMatch, C::WordsContained, C::NewModifier, C::Animacy, C::Nested, C::SameGovernor, C::MentionDistance];

const SURFACE_MENTION: &[P] = &[P::Text, P::Head, P::First, P::Last, P::Preceding, P::Following, P::Length];
const SURFACE_PAIR: &[C] = &[C::ExactMatch, C::HeadMatch, C::SentenceDistance, C::MentionDistance];
const FINAL_MENTION: &[P] = &[P::Gender, P::Number, P::Ancestry];
const FINAL_PAIR: &[C] = &[C::SameSpeaker, C::IsSpeaker, C::Nested];

const CORT_WORDS: &[P] = &[P::Head, P::First, P::Last, P::Preceding, P::Following, P::Governor];
const CORT_MENTION: &[P] = &[P::FineType, P::Gender, P::Number, P::Class, P::Relation, P::Ner, P::Length, P::Ancestry];
const CORT_PAIR: &[C] = &[
    C::ExactMatch,
    C::HeadMatch,
    C::SameSpeaker,
    C::Alias,
    C::Nested,
    C::WordsContained,
    C::HeadInWords,
    C::SentenceDistance,
    C::WordDistance,
];

/// For the systems whose papers name only families of features: lexical, syntactic, semantic and positional.
const BROAD_WORDS: &[P] = &[P::Head, P::First, P::Preceding, P::Following];
const BROAD_MENTION: &[P] = &[
    P::Determiner,
    P::HeadTag,
    P::PrecedingTag,
    P::FollowingTag,
    P::Relation,
    P::Ner,
    P::Class,
    P::Gender,
    P::Number,
    P::Length,
];

/// Each property of both mentions, and each comparison.
fn atoms(properties: &[&[P]], comparisons: &[&[C]]) -> Vec<Atom> {
    let properties = properties.iter().copied().chain([DETECTION]).flatten();
    let of_mentions = properties.flat_map(|&property| [Atom::Anaphor(property), Atom::Antecedent(property)]);
    of_mentions.chain(comparisons.concat().into_iter().map(Atom::Pair)).collect()
}

/// A template for each atom, and an empty one that stands for the mentions' kinds alone.
fn singly(atoms: &[Atom]) -> Vec<Vec<Atom>> {
    atoms.iter().map(|&atom| vec![atom]).chain([Vec::new()]).collect()
}

/// Each property of the anaphor together with the same one of the antecedent.
fn side_by_side(properties: &[&[P]]) -> Vec<Vec<Atom>> {
    properties.concat().into_iter().map(|property| vec![Atom::Anaphor(property), Atom::Antecedent(property)]).collect()
}

fn by_kind(templates: Vec<Vec<Atom>>) -> Templates {
    Templates { by_kind: templates, plain: Vec::new() }
}

pub(super) fn soon() -> Vec<Atom> {
    [atoms(&[SOON_MENTION], &[SOON_PAIR]), vec![Atom::Anaphor(P::Determiner)]].concat()
}

pub(super) fn ng_cardie() -> Vec<Atom> {
    atoms(&[SOON_MENTION, NG_CARDIE_MENTION], &[SOON_PAIR, NG_CARDIE_PAIR])
}

pub(super) fn berkeley_surface() -> Templates {
    by_kind(singly(&atoms(&[SURFACE_MENTION], &[SURFACE_PAIR])))
}

pub(super) fn berkeley_final() -> Templates {
    by_kind(singly(&atoms(&[SURFACE_MENTION, FINAL_MENTION], &[SURFACE_PAIR, FINAL_PAIR])))
}

pub(super) fn cort(lexical: bool) -> Templates {
    let properties = [if lexical { CORT_WORDS } else { &[] }, CORT_MENTION];
    by_kind([singly(&atoms(&properties, &[CORT_PAIR])), side_by_side(&properties)].concat())
}

/// The basic features, from which templates are induced.
pub(super) fn fernandes_atoms() -> Vec<Atom> {
    atoms(&[&[P::Kind, P::Type], BROAD_WORDS, BROAD_MENTION], &[C::ALL])
}

pub(super) fn fernandes(induced: Vec<Vec<Atom>>) -> Templates {
    Templates { by_kind: Vec::new(), plain: [singly(&fernandes_atoms()), induced].concat() }
}

pub(super) fn entity_centric() -> Templates {
    by_kind(
        [singly(&atoms(&[BROAD_WORDS, BROAD_MENTION], &[C::ALL])), side_by_side(&[&[P::Head, P::Determiner]])].concat(),
    )
}
