//! Feature values as the small integers that trees test, and tables of features declared once.

use crate::learn::boost::{Scale, VALUES};
use crate::mention::{Animacy, FineType, Gender, MentionType, NameType, Number, Role, SemanticClass, Shape, Usage};
use crate::resolve::view::Determiner;
use crate::syntax::{Relation, Tag};

const TOP: u8 = VALUES as u8 - 1;

/// A type of feature value.
pub(super) trait Cell {
    const SCALE: Scale;

    fn cell(self) -> u8;

    /// The value in an explanation.
    fn label(cell: u8) -> String;
}

#[derive(Clone, Copy)]
pub(super) struct Column {
    pub name: &'static str,
    pub scale: Scale,
    pub label: fn(u8) -> String,
}

/// Declares a table of features, and a function that appends their values to a row.
macro_rules! columns {
    (
        $(#[$doc:meta])*
        const $table:ident, fn $write:ident($($argument:tt: $type:ty),*) {
            $($name:ident: $cell:ty = $value:expr,)*
        }
    ) => {
        $(#[$doc])*
        pub(super) const $table: &[super::cell::Column] = &[$(super::cell::Column {
            name: stringify!($name),
            scale: <$cell as super::cell::Cell>::SCALE,
            label: <$cell as super::cell::Cell>::label,
        }),*];

        #[inline]
        pub(super) fn $write($($argument: $type,)* row: &mut Vec<u8>) {
            row.extend_from_slice(&[$(<$cell as super::cell::Cell>::cell($value)),*]);
        }
    };
}

pub(super) use columns;

impl Cell for bool {
    const SCALE: Scale = Scale::Ordered;

    fn cell(self) -> u8 {
        self.into()
    }

    fn label(cell: u8) -> String {
        (cell != 0).to_string()
    }
}

/// A count or a distance: exact up to 7, then in four steps to each doubling.
impl Cell for usize {
    const SCALE: Scale = Scale::Ordered;

    #[inline]
    fn cell(self) -> u8 {
        if self < 8 {
            return self as u8;
        }
        let dropped_bits = self.ilog2() - 2;
        (4 * dropped_bits as usize + (self >> dropped_bits)).min(usize::from(TOP - 1)) as u8
    }

    fn label(cell: u8) -> String {
        if cell < 8 { cell.to_string() } else { format!("about {}", (4 + usize::from(cell % 4)) << (cell / 4 - 1)) }
    }
}

/// An absent value comes after all others.
impl<T: Cell> Cell for Option<T> {
    const SCALE: Scale = T::SCALE;

    #[inline]
    fn cell(self) -> u8 {
        self.map_or(TOP, T::cell)
    }

    fn label(cell: u8) -> String {
        if cell == TOP { "none".into() } else { T::label(cell) }
    }
}

/// A probability, in equal steps of its log odds.
impl Cell for f32 {
    const SCALE: Scale = Scale::Ordered;

    #[inline]
    fn cell(self) -> u8 {
        let probability = self.clamp(1e-6, 1.0 - 1e-6);
        ((probability / (1.0 - probability)).ln() * 4.0 + 36.0).clamp(0.0, f32::from(TOP - 1)) as u8
    }

    fn label(cell: u8) -> String {
        format!("{:.2}", 1.0 / (1.0 + ((35.5 - f32::from(cell)) / 4.0).exp()))
    }
}

/// How two values compare when either may be unknown.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Match {
    Different,
    Unknown,
    Same,
}

impl Match {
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

impl Cell for Match {
    const SCALE: Scale = Scale::Ordered;

    fn cell(self) -> u8 {
        self as u8
    }

    fn label(cell: u8) -> String {
        ["different", "unknown", "same"][usize::from(cell.min(2))].into()
    }
}

macro_rules! categories {
    ($($type:ty),*) => {$(
        impl Cell for $type {
            const SCALE: Scale = Scale::Category;

            fn cell(self) -> u8 {
                const { assert!(Self::NAMES.len() < VALUES) };
                self as u8
            }

            fn label(cell: u8) -> String {
                Self::NAMES.get(usize::from(cell)).copied().unwrap_or_default().into()
            }
        }
    )*};
}

categories!(Animacy, Determiner, FineType, Gender, MentionType, NameType, Number, Relation, Role, SemanticClass);
categories!(Shape, Tag, Usage);
