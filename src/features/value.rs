//! The types that features have, and their values as codes.

use std::borrow::Cow;

use super::view::{Contrast, Determiner, SubjectLink};
use crate::lexicon::{Key, category};
use crate::mention::{Animacy, FineType, Gender, MentionType, NameType, Number, Person, Role, SemanticClass};
use crate::mention::{Relation, Shape, Tag, Usage};

/// The code of no value.
pub(crate) const NONE: u32 = u32::MAX;

/// The values that a feature takes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Values {
    /// False or true.
    Flag,
    /// A whole number.
    Count,
    /// A number from 0 to 1. Its code is its bits.
    Share,
    /// One of these.
    Closed(&'static [&'static str]),
    /// One of [`Match`], which are ordered.
    Match,
    /// One of the corpus's own labels.
    Labels,
    /// Like labels, but there may be millions.
    Names,
    /// Words of the text.
    Words,
}

impl Values {
    /// The names of a closed set.
    pub fn names(self) -> Option<&'static [&'static str]> {
        match self {
            Self::Closed(names) => Some(names),
            Self::Match => Some(Match::NAMES),
            _ => None,
        }
    }

    /// Whether a value has to be spelled out, its code being only a hash.
    pub const fn is_open(self) -> bool {
        matches!(self, Self::Labels | Self::Names | Self::Words)
    }

    /// What a code stands for, unless the set is open. An absent category is the category `none`.
    #[inline]
    pub fn cell(self, code: u32) -> Cell<'static> {
        match (self, self.names()) {
            (_, Some(names)) => Cell::Text(names.get(code as usize).copied().unwrap_or("none")),
            _ if code == NONE => Cell::Null,
            (Self::Flag, _) => Cell::Text(if code == 0 { "false" } else { "true" }),
            (Self::Share, _) => Cell::Number(f32::from_bits(code).into()),
            _ => Cell::Number(code.into()),
        }
    }
}

/// A value as a table shows it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Cell<'a> {
    Null,
    Number(f64),
    Text(&'a str),
}

impl Cell<'_> {
    pub fn number(self) -> Option<f64> {
        if let Self::Number(number) = self { Some(number) } else { None }
    }
}

/// A type that a feature can be declared with.
pub(crate) trait Value<'a>: Sized {
    const VALUES: Values;
    /// Whether its code can be [`NONE`].
    const OPTIONAL: bool = false;
    /// Whether a pair's value is the sum of the codes of the nearer pairs.
    const SUMS_NEARER: bool = false;

    /// The same value has the same code in every document and on every machine, so models can store it.
    fn code(self) -> u32;

    /// The text of a value from an open set.
    fn spell(self) -> Cow<'a, str> {
        Cow::Borrowed("")
    }
}

category! {
    /// How two values compare when either may be unknown.
    pub(crate) enum Match {
        Different = "different",
        #[default]
        Unknown = "unknown",
        Same = "same",
    }
}

impl Match {
    /// A type's default is its unknown value.
    #[inline]
    pub fn of<T: PartialEq + Default>(a: T, b: T) -> Self {
        if a == T::default() || b == T::default() {
            Self::Unknown
        } else if a == b {
            Self::Same
        } else {
            Self::Different
        }
    }
}

macro_rules! plain_values {
    ($($type:ty: $values:expr,)*) => {$(
        impl Value<'_> for $type {
            const VALUES: Values = $values;

            #[inline]
            fn code(self) -> u32 {
                self as u32
            }
        }
    )*};
    (closed: $($type:ty),*) => { plain_values! { $($type: Values::Closed(Self::NAMES),)* } };
}

plain_values! { bool: Values::Flag, usize: Values::Count, Match: Values::Match, }
plain_values!(closed: Animacy, Determiner, FineType, Gender, MentionType, NameType, Number, Person, Relation, Role);
plain_values!(closed: Contrast, SemanticClass, Shape, SubjectLink, Tag, Usage);

impl Value<'_> for f32 {
    const VALUES: Values = Values::Share;

    fn code(self) -> u32 {
        self.to_bits()
    }
}

impl<'a, T: Value<'a>> Value<'a> for Option<T> {
    const VALUES: Values = T::VALUES;
    const OPTIONAL: bool = true;

    #[inline]
    fn code(self) -> u32 {
        self.map_or(NONE, T::code)
    }
}

/// A test of a pair. The feature is the number of the anaphor's nearer candidates that pass it.
pub(crate) struct Nearer(pub bool);

impl Value<'_> for Nearer {
    const VALUES: Values = Values::Count;
    const SUMS_NEARER: bool = true;

    #[inline]
    fn code(self) -> u32 {
        self.0.into()
    }
}

macro_rules! open_values {
    ($($(#[$doc:meta])* $type:ident: $values:ident,)*) => {$(
        $(#[$doc])*
        pub(crate) struct $type<'a>(pub Cow<'a, str>);

        impl<'a> Value<'a> for $type<'a> {
            const VALUES: Values = Values::$values;

            fn code(self) -> u32 {
                Key::of(&self.0).short()
            }

            fn spell(self) -> Cow<'a, str> {
                self.0
            }
        }
    )*};
}

open_values! {
    /// One of the corpus's own labels.
    Label: Labels,
    /// The name of a document.
    Name: Names,
    /// Words of the text.
    Text: Words,
}

impl<'a> Label<'a> {
    /// The label in lower case; `unknown` if it is empty.
    pub fn lower_case(label: &'a str) -> Self {
        Self(match label {
            "" => "unknown".into(),
            _ if label.contains(char::is_uppercase) => label.to_lowercase().into(),
            _ => label.into(),
        })
    }
}
