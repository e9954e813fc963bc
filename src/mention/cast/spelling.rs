//! A name, taken apart.

use smallvec::SmallVec;

use crate::document::Span;
use crate::lexicon::{Gender, Key};

#[derive(Clone, Default)]
pub(crate) struct Spelling {
    /// The words of one use, with its title and without its suffix.
    pub span: Span,
    /// The same without the title.
    pub untitled: Span,
    pub is_person: bool,
    pub title: Title,
    /// The gender of the title.
    pub gender: Gender,
    /// A person's given names and surname, or the content words of another name.
    pub parts: SmallVec<[NamePart; 3]>,
    /// *Jr.*, *VIII*.
    pub suffix: Key,
    /// The gender of the first part, if that is a known first name.
    pub first_name: Option<Gender>,
    /// Its letters in lower case, for names that may be abbreviated.
    pub letters: String,
    /// It is a coined word with the kind of a business, as *Norvik Motors* is, and may go by that word alone.
    pub is_firm: bool,
    /// It has an acronym or an abbreviation.
    pub is_shortened: bool,
}

#[derive(Clone, Copy, Default)]
pub(crate) struct NamePart {
    pub key: Key,
    pub initial: char,
    pub is_initial: bool,
    /// What it may be a nickname for.
    pub full_names: &'static [Key],
    /// Like *New* and *West*, it makes another name of the rest.
    pub is_qualifier: bool,
}

/// In the order in which they are handed out: *Miss Morland* finds her bearer before *Mrs. Morland* does.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Title {
    Miss,
    Mr,
    Mrs,
    /// *Captain*, *Lady*: one person keeps to one of these.
    Rank(Key),
    /// *Ms.*, *Dr.*, *President*: it goes with any other.
    Open,
    #[default]
    None,
}

impl Title {
    /// By its first letters, which an abbreviation keeps.
    pub fn of_rank(word: &str) -> Option<Self> {
        Some(Self::Rank(Key::of(word.get(..3)?)))
    }

    pub(super) fn key(self) -> Key {
        match self {
            Self::Rank(rank) => rank,
            Self::Miss => Key(1),
            Self::Mr => Key(2),
            Self::Mrs => Key(3),
            Self::Open => Key(4),
            Self::None => Key::NONE,
        }
    }

    /// Whether one person can have both.
    pub(super) fn goes_with(self, other: Self) -> bool {
        self == other || self.max(other) >= Self::Open
    }
}

impl NamePart {
    /// Whether one may be the other's initial or nickname.
    pub(super) fn resembles(&self, other: &Self) -> bool {
        self.key == other.key
            || (self.is_initial || other.is_initial) && self.initial == other.initial
            || self.is_nickname_with(other)
    }

    pub(super) fn is_nickname_with(&self, other: &Self) -> bool {
        self.full_names.contains(&other.key) || other.full_names.contains(&self.key)
    }
}
