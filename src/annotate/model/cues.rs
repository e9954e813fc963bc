//! What the models see of a word: hashes of its spelling and its tag.

use super::weights::{ABSENT, Key, key, key_of_bytes, mix};
use crate::annotate::token::Token;

#[derive(Clone, Copy)]
pub(super) struct Cues {
    /// The word in lower case, with all digits alike.
    pub word: Key,
    pub tag: Key,
    /// Its runs of capitals, small letters, digits and marks.
    pub shape: Key,
    /// Its last one to five letters.
    pub suffixes: [Key; 5],
    /// Its first one to three letters.
    pub prefixes: [Key; 3],
    /// What follows its last hyphen, or all of it.
    pub tail: Key,
}

const NO_WORD: Cues =
    Cues { word: ABSENT, tag: ABSENT, shape: ABSENT, suffixes: [ABSENT; 5], prefixes: [ABSENT; 3], tail: ABSENT };

impl Cues {
    pub fn new(token: &Token) -> Self {
        let lower = token.lower.as_ref();
        Self {
            word: word_key(lower),
            tag: key(token.tag),
            shape: shape(&token.form),
            suffixes: growing(lower.chars().rev()),
            prefixes: growing(lower.chars()),
            tail: word_key(lower.rsplit('-').next().unwrap_or(lower)),
        }
    }
}

/// The cues of a sentence's words.
pub(super) struct Line(Vec<Cues>);

impl Line {
    pub fn new(tokens: &[Token]) -> Self {
        Self(tokens.iter().map(Cues::new).collect())
    }

    pub fn len(&self) -> usize {
        self.0.len()
    }

    /// Any position may be asked for.
    #[inline]
    pub fn at(&self, position: usize) -> &Cues {
        self.0.get(position).unwrap_or(&NO_WORD)
    }

    #[inline]
    pub fn before(&self, position: usize, distance: usize) -> &Cues {
        self.at(position.wrapping_sub(distance))
    }
}

pub(super) fn word_key(lower: &str) -> Key {
    key_of_bytes(lower.bytes().map(|byte| if byte.is_ascii_digit() { b'0' } else { byte }))
}

fn growing<const N: usize>(mut letters: impl Iterator<Item = char>) -> [Key; N] {
    let mut hash = ABSENT;
    std::array::from_fn(|_| {
        hash = mix(hash, letters.next().map_or(0, |letter| if letter.is_ascii_digit() { '0' } else { letter }.into()));
        hash
    })
}

fn shape(form: &str) -> Key {
    let class = |letter: char| match letter {
        _ if letter.is_uppercase() => 'X',
        _ if letter.is_alphabetic() => 'x',
        _ if letter.is_numeric() => '0',
        _ => letter,
    };
    let (mut hash, mut previous, mut run) = (ABSENT, ' ', 0);
    for class in form.chars().map(class) {
        run = if class == previous { run + 1 } else { 1 };
        if run == 1 || (run == 2 && class == 'X') {
            hash = mix(hash, class.into());
        }
        previous = class;
    }
    hash
}

/// Distances in a few steps.
pub(super) fn distance_class(distance: usize) -> Key {
    match distance {
        0..=4 => distance as Key,
        5..=6 => 5,
        7..=10 => 6,
        11..=20 => 7,
        _ => 8,
    }
}

/// Verbs and auxiliaries, in Penn's tags and in the universal ones.
pub(super) fn is_verb(tag: &str) -> bool {
    tag.starts_with('V') || tag == "MD" || tag == "AUX"
}
