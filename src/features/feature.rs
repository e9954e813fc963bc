//! An entry of the registry, and the macros that declare one beside its code.

use std::borrow::Cow;

use super::entities::Join;
use super::prepared::{Pair, Prepared, Site};
use super::unit::Unit;
use super::value::{Value, Values};
use crate::document::Layer;
use crate::lexicon::category;

category! {
    /// Features that are chosen or left out together.
    pub(crate) enum Group {
        #[default]
        Types = "types",
        Agreement = "agreement",
        Semantics = "semantics",
        Dependencies = "dependencies",
        Tags = "tags",
        Discourse = "discourse",
        Strings = "strings",
        Nearest = "nearest",
        Distances = "distances",
        /// Word forms, which a learner would memorise.
        Words = "words",
        /// Attributes of the coreference annotation, which leak the label.
        Gold = "gold",
        Phrase = "phrase",
        Syntax = "syntax",
        Position = "position",
        Repetition = "repetition",
        Overlap = "overlap",
        Speakers = "speakers",
        /// What the document's names settle, and what keeps two descriptions apart.
        Names = "names",
        Rivals = "rivals",
        /// What chapter 8 of the thesis defines otherwise than the default features do.
        Thesis = "thesis",
        /// What models for other languages than English read as well.
        Universal = "universal",
        /// The word forms and genre that lexical resolvers read.
        Forms = "forms",
        /// Where a mention lies in the running text.
        Source = "source",
        Entities = "entities",
        /// The columns that identify a row, and the label. They are no features, and no list shows them.
        Keys = "keys",
    }
}

/// Appends the code of an anaphor with each of its candidates, which come nearest first.
pub(crate) type ReadPairs = fn(&Prepared, usize, &[u32], &mut Vec<u32>);

/// How a feature is computed.
#[derive(Clone, Copy)]
pub(crate) enum Read {
    Mention { code: fn(Site) -> u32, spell: for<'a> fn(Site<'a>) -> Cow<'a, str> },
    Pair(ReadPairs),
    Entity(fn(&Join) -> u32),
}

/// An entry of the registry.
pub(crate) struct Feature {
    pub name: &'static str,
    /// A change of meaning is a new revision, and the old one stays while a released model names it.
    pub revision: u32,
    pub group: Group,
    pub values: Values,
    /// Whether a mention or pair can be without a value.
    pub optional: bool,
    /// Without this layer, a table's column is null.
    pub needs: Option<Layer>,
    pub meaning: &'static str,
    pub read: Read,
}

impl Feature {
    pub fn unit(&self) -> Unit {
        match self.read {
            Read::Mention { .. } => Unit::Mention,
            Read::Pair(_) => Unit::Pair,
            Read::Entity(_) => Unit::Entity,
        }
    }
}

/// The loop of a pair feature. It is compiled once for each, so that a pair costs no call.
#[inline(always)]
pub(super) fn each_pair<'a, T, V: Value<'a>>(
    (prepared, view): (&'a Prepared, &'a [T]),
    (anaphor, antecedents): (usize, &[u32]),
    codes: &mut Vec<u32>,
    value: impl Fn(&'a T, &'a T, Pair<'a>) -> V,
) {
    let (of_anaphor, mut sum) = (&view[anaphor], 0);
    codes.extend(antecedents.iter().map(|&antecedent| {
        let code = value(of_anaphor, &view[antecedent as usize], prepared.pair(anaphor, antecedent as usize)).code();
        if V::SUMS_NEARER {
            sum += code;
            return sum - code;
        }
        code
    }));
}

/// Declares features of one unit. Each is its meaning as a doc comment, then
/// `"name"[@revision], Group[, needs Layer]: Type = expression;`.
///
/// - `mention |m|`: `m` is a [`Site`].
/// - `pair of VIEW |ana, ant, pair|`: `ana` and `ant` are the two mentions in `Prepared::VIEW`, and `pair` a [`Pair`].
/// - `entity |j|`: `j` is a [`Join`].
macro_rules! features {
    (mention |$m:ident| $($rest:tt)*) => { features!(@list (mention $m) $($rest)*) };
    (pair of $view:ident |$a:ident, $b:ident, $p:ident| $($rest:tt)*) => { features!(@list (pair $view $a $b $p) $($rest)*) };
    (entity |$j:ident| $($rest:tt)*) => { features!(@list (entity $j) $($rest)*) };
    (@list $unit:tt $(
        $(#[doc = $doc:literal])+
        $name:literal $(@ $revision:literal)?, $group:ident $(, needs $layer:ident)?: $type:ty = $value:expr;
    )*) => {
        &[$($crate::features::Feature {
            name: $name,
            revision: 1 $(- 1 + $revision)?,
            group: $crate::features::Group::$group,
            values: <$type as $crate::features::value::Value>::VALUES,
            optional: <$type as $crate::features::value::Value>::OPTIONAL,
            needs: features!(@needs $($layer)?),
            meaning: concat!($($doc),+).trim_ascii(),
            read: features!(@read $unit $type = $value),
        }),*]
    };
    (@needs) => { None };
    (@needs $layer:ident) => { Some($crate::document::Layer::$layer) };
    (@read (mention $m:ident) $type:ty = $value:expr) => {
        $crate::features::Read::Mention {
            code: |$m| <$type as $crate::features::value::Value>::code($value),
            spell: |$m| match const { <$type as $crate::features::value::Value>::VALUES.is_open() } {
                true => <$type as $crate::features::value::Value>::spell($value),
                false => "".into(),
            },
        }
    };
    (@read (pair $view:ident $a:ident $b:ident $p:ident) $type:ty = $value:expr) => {
        $crate::features::Read::Pair(|prepared, anaphor, antecedents, codes| {
            let (view, pairs) = ((prepared, prepared.$view()), (anaphor, antecedents));
            $crate::features::feature::each_pair(view, pairs, codes, |$a, $b, $p| -> $type {
                let _ = ($a, $b, $p);
                $value
            });
        })
    };
    (@read (entity $j:ident) $type:ty = $value:expr) => {
        $crate::features::Read::Entity(|$j| <$type as $crate::features::value::Value>::code($value))
    };
}

pub(super) use features;
