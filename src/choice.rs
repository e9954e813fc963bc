//! Settings that are chosen by name, on the command line or from another language.

use crate::{Error, Result};

/// An enum whose variants users name.
pub trait Choice: Copy + PartialEq + 'static {
    /// Every variant.
    const CHOICES: &[Self];

    /// The name that chooses it.
    fn name(self) -> &'static str;

    /// What it means, in a line.
    fn help(self) -> &'static str;

    /// The variant of this name; the error lists the names.
    fn named(name: &str) -> Result<Self> {
        Self::CHOICES.iter().copied().find(|choice| choice.name() == name).ok_or_else(|| {
            let names: Vec<_> = Self::CHOICES.iter().map(|choice| choice.name()).collect();
            Error::Usage(format!("`{name}` is not one of {}", names.join(", ")))
        })
    }
}

/// Declares enums that are a [`Choice`] and print as their names. A variant's first doc line is its help.
/// `if` names the cargo feature that a variant needs. `cli/choices.rs` lets a flag take one.
macro_rules! choices {
    (@plain $(#[$meta:meta])* $vis:vis enum $name:ident {
        $(#[doc = $help:literal] $(#[$attribute:meta])* $variant:ident = $text:literal $(if $feature:literal)?,)*
    }) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        $(#[$meta])*
        $vis enum $name { $(#[doc = $help] $(#[$attribute])* $(#[cfg(feature = $feature)])? $variant,)* }

        impl $crate::Choice for $name {
            const CHOICES: &[Self] = &[$($(#[cfg(feature = $feature)])? Self::$variant),*];

            fn name(self) -> &'static str {
                match self { $($(#[cfg(feature = $feature)])? Self::$variant => $text,)* }
            }

            fn help(self) -> &'static str {
                match self { $($(#[cfg(feature = $feature)])? Self::$variant => $help.trim_start(),)* }
            }
        }
    };
    ($($(#[$meta:meta])* $vis:vis enum $name:ident $variants:tt)*) => {$(
        $crate::choices! { @plain $(#[$meta])* $vis enum $name $variants }

        impl std::fmt::Display for $name {
            fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                f.pad($crate::Choice::name(*self))
            }
        }
    )*};
}
pub(crate) use choices;
