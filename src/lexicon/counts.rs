//! How often each kind of pronoun refers to a noun.

use std::fmt;
use std::ops::AddAssign;

use super::{Animacy, Gender, Number, SemanticClass, Traits};

/// The four columns of Bergsma and Lin's gender file.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct PronounCounts {
    pub he: u64,
    pub she: u64,
    pub it: u64,
    pub they: u64,
}

impl PronounCounts {
    pub fn parse(cell: &str) -> Option<Self> {
        let mut numbers = cell.split_whitespace().map(|number| number.parse::<u32>().ok().map(u64::from));
        let mut next = || numbers.next().flatten();
        let counts = Self { he: next()?, she: next()?, it: next()?, they: next()? };
        numbers.next().is_none().then_some(counts)
    }

    pub fn total(self) -> u64 {
        self.he + self.she + self.it + self.they
    }

    /// What the counts show: a value needs `minimum` uses, and more than twice those of its rivals.
    pub fn traits(self, minimum: u64) -> Traits {
        let Self { he, she, it, they } = self;
        let wins = |count: u64, rivals: u64| count >= minimum && count > 2 * rivals;
        if wins(they, he + she + it) {
            Traits { number: Number::Plural, ..Traits::default() }
        } else if wins(he, she + it) {
            Traits::person(Gender::Male)
        } else if wins(she, he + it) {
            Traits::person(Gender::Female)
        } else if wins(he + she, it) {
            Traits::of_class(SemanticClass::Person)
        } else if wins(it, he + she) {
            Traits { gender: Gender::Neuter, animacy: Animacy::Inanimate, ..Traits::default() }
        } else {
            Traits::default()
        }
    }
}

impl AddAssign for PronounCounts {
    fn add_assign(&mut self, other: Self) {
        self.he += other.he;
        self.she += other.she;
        self.it += other.it;
        self.they += other.they;
    }
}

impl fmt::Display for PronounCounts {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {} {} {}", self.he, self.she, self.it, self.they)
    }
}
