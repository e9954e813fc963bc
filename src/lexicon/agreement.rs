//! The properties in which two mentions of one entity agree.

use super::category;

category! {
    /// Natural gender in English; grammatical gender where morphology gives one.
    pub enum Gender {
        Male = "male",
        Female = "female",
        Neuter = "neuter",
        #[default]
        Unknown = "unknown",
    }
}

category! {
    /// Number. A collective (*the team*) and a generic person (*someone*) have none, as *they* may follow.
    pub enum Number {
        Singular = "singular",
        Plural = "plural",
        #[default]
        Unknown = "unknown",
    }
}

category! {
    /// Whether people are meant. Animals and organisations can go either way.
    pub enum Animacy {
        Animate = "animate",
        Inanimate = "inanimate",
        #[default]
        Unknown = "unknown",
    }
}

category! {
    /// Grammatical person.
    pub enum Person {
        First = "first",
        Second = "second",
        Third = "third",
        #[default]
        Unknown = "unknown",
    }
}

category! {
    /// What sort of thing is meant.
    pub enum SemanticClass {
        Person = "person",
        Organisation = "organisation",
        Place = "place",
        Time = "time",
        Quantity = "quantity",
        Event = "event",
        Object = "object",
        Substance = "substance",
        Animal = "animal",
        Plant = "plant",
        Abstract = "abstract",
        #[default]
        Unknown = "unknown",
    }
}

macro_rules! agreeing {
    ($($type:ty),*) => {$(
        impl $type {
            /// Whether the values are equal or one is unknown.
            #[inline]
            pub fn compatible(self, other: Self) -> bool {
                self == other || self == Self::Unknown || other == Self::Unknown
            }

            /// This value, or `fallback` if it is unknown.
            #[inline]
            pub fn or(self, fallback: Self) -> Self {
                if self == Self::Unknown { fallback } else { self }
            }
        }
    )*};
}

agreeing!(Gender, Number, Animacy, Person, SemanticClass);

/// What is known about the thing that a word or a mention stands for.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Traits {
    pub gender: Gender,
    pub number: Number,
    pub animacy: Animacy,
    pub class: SemanticClass,
}

impl Traits {
    /// What follows from the class alone.
    pub fn of_class(class: SemanticClass) -> Self {
        let (gender, animacy) = match class {
            SemanticClass::Person => (Gender::Unknown, Animacy::Animate),
            SemanticClass::Animal | SemanticClass::Unknown => (Gender::Unknown, Animacy::Unknown),
            SemanticClass::Organisation => (Gender::Neuter, Animacy::Unknown),
            _ => (Gender::Neuter, Animacy::Inanimate),
        };
        Self { gender, number: Number::Unknown, animacy, class }
    }

    pub fn person(gender: Gender) -> Self {
        Self { gender, ..Self::of_class(SemanticClass::Person) }
    }

    /// These traits, with the unknown ones taken from `fallback`.
    pub fn or(self, fallback: Self) -> Self {
        Self {
            gender: self.gender.or(fallback.gender),
            number: self.number.or(fallback.number),
            animacy: self.animacy.or(fallback.animacy),
            class: self.class.or(fallback.class),
        }
    }
}
