//! What the papers' systems ask about one mention.

use serde::{Deserialize, Serialize};

use crate::document::WordId;
use crate::lexicon::category;
use crate::mention::{FineType, MentionType, Profile};
use crate::resolve::Prepared;
use crate::resolve::view::Key;

/// The values of [`Property::Kind`].
const KIND_NAMES: [&str; 12] =
    ["proper", "nominal", "other", "i", "you", "he", "she", "it", "we", "they", "demonstrative", "other_pronoun"];
pub(crate) const KINDS: u32 = KIND_NAMES.len() as u32;

const LENGTHS: [&str; 9] = ["1", "2", "3", "4", "5", "6-7", "8-11", "12-19", "20+"];
const FIFTHS: [&str; 5] = ["first_fifth", "second_fifth", "third_fifth", "fourth_fifth", "last_fifth"];
/// How far back an enclosing mention is looked for.
const NESTING_REACH: usize = 16;

category! {
    /// Model files hold positions in this list, so new ones go at the end.
    #[derive(Serialize, Deserialize)]
    pub(crate) enum Property {
        /// The type, with pronouns told apart by their citation form.
        #[default]
        Kind = "kind",
        Type = "type",
        FineType = "fine_type",
        Text = "text",
        Head = "head",
        First = "first",
        Last = "last",
        Preceding = "preceding",
        Following = "following",
        Governor = "governor",
        Length = "length",
        Position = "position",
        Gender = "gender",
        Number = "number",
        Animacy = "animacy",
        Class = "class",
        Ner = "ner",
        Relation = "relation",
        Role = "role",
        /// The tags of the head's governor and of that word's, with the side that each lies on.
        Ancestry = "ancestry",
        Determiner = "determiner",
        HeadTag = "tag_head",
        FirstTag = "tag_first",
        PrecedingTag = "tag_preceding",
        FollowingTag = "tag_following",
        Nested = "nested",
        Quoted = "quoted",
        Shape = "shape",
        Usage = "usage",
        Genre = "genre",
    }
}

/// A property's value, in a form that gives both a number and a name.
enum Value {
    Category(u8, &'static str),
    Word(Option<WordId>),
    Tag(Option<WordId>),
    Text,
    Ancestry,
    Genre,
}

impl Property {
    pub(super) fn is_ordered(self) -> bool {
        matches!(self, Self::Length | Self::Position)
    }

    fn read(self, prepared: &Prepared, index: usize) -> Value {
        let (mention, wording) = (&prepared.mentions[index], &prepared.wordings[index]);
        let sentence = prepared.document[mention.sentence].span;
        let inside = |word: u32| Some(WordId(word)).filter(|&word| sentence.contains(word));
        let preceding = || mention.span.first.0.checked_sub(1).and_then(inside);
        let following = || inside(mention.span.last.0 + 1);
        let among = |names: &[&'static str], position: usize| Value::Category(position as u8, names[position]);
        let flag = |holds: bool| among(&["false", "true"], holds.into());
        macro_rules! category_of {
            ($value:expr) => {
                Value::Category($value as u8, $value.name())
            };
        }
        match self {
            Self::Kind => among(&KIND_NAMES, kind(mention)),
            Self::Type => category_of!(mention.kind),
            Self::FineType => category_of!(mention.fine_type),
            Self::Text => Value::Text,
            Self::Head => Value::Word(Some(mention.head_word())),
            Self::First => Value::Word(Some(mention.span.first)),
            Self::Last => Value::Word(Some(mention.span.last)),
            Self::Preceding => Value::Word(preceding()),
            Self::Following => Value::Word(following()),
            Self::Governor => Value::Word(prepared.words.tree.parent(wording.root)),
            Self::Length => {
                among(&LENGTHS, [2, 3, 4, 5, 6, 8, 12, 20].partition_point(|&n| n <= mention.span.range().len()))
            }
            Self::Position => among(&FIFTHS, FIFTHS.len() * index / prepared.len()),
            Self::Gender => category_of!(mention.gender),
            Self::Number => category_of!(mention.number),
            Self::Animacy => category_of!(mention.animacy),
            Self::Class => category_of!(mention.class),
            Self::Ner => category_of!(mention.ner),
            Self::Relation => category_of!(mention.relation),
            Self::Role => category_of!(mention.role),
            Self::Ancestry => Value::Ancestry,
            Self::Determiner => category_of!(wording.determiner),
            Self::HeadTag => category_of!(mention.tag),
            Self::FirstTag => Value::Tag(Some(mention.span.first)),
            Self::PrecedingTag => Value::Tag(preceding()),
            Self::FollowingTag => Value::Tag(following()),
            Self::Nested => {
                let mut earlier = prepared.mentions[..index].iter().rev().take(NESTING_REACH);
                flag(earlier.any(|other| other.span.covers(mention.span)))
            }
            Self::Quoted => flag(mention.is_quoted()),
            Self::Shape => category_of!(mention.shape),
            Self::Usage => category_of!(mention.usage),
            Self::Genre => Value::Genre,
        }
    }

    fn number(self, prepared: &Prepared, mention: usize) -> u32 {
        let short = |key: Key| (key.0 >> 32) as u32 ^ key.0 as u32;
        match self.read(prepared, mention) {
            Value::Category(position, _) => position.into(),
            Value::Word(word) => word.map_or(0, |word| short(prepared.words.form(word))),
            Value::Tag(word) => word.map_or(0, |word| 1 + prepared.words.tag(word) as u32),
            Value::Text => short(prepared.wordings[mention].text),
            Value::Ancestry => ancestry(prepared, mention).fold(1, |code, (leftward, word)| {
                code << 9 | u32::from(leftward) << 8 | prepared.words.tag(word) as u32
            }),
            Value::Genre => short(Key::of(&prepared.document.genre)),
        }
    }

    pub(super) fn show(self, prepared: &Prepared, mention: usize) -> String {
        let document = &prepared.document;
        match self.read(prepared, mention) {
            Value::Category(_, name) => name.into(),
            Value::Word(word) => word.map_or("none", |word| document.form(word)).to_lowercase(),
            Value::Tag(word) => word.map_or("none", |word| prepared.words.tag(word).name()).into(),
            Value::Text => document.text_of(&prepared.mentions[mention].extent).to_lowercase(),
            Value::Ancestry => {
                let step =
                    |(leftward, word)| format!("{}{}", if leftward { '<' } else { '>' }, prepared.words.tag(word));
                ancestry(prepared, mention).map(step).fold("head".to_owned(), |path, step| path + &step)
            }
            Value::Genre => document.genre.clone(),
        }
    }
}

pub(super) fn all(prepared: &Prepared, mention: usize) -> super::Properties {
    std::array::from_fn(|position| Property::ALL[position].number(prepared, mention))
}

/// A position in [`KIND_NAMES`].
fn kind(mention: &Profile) -> usize {
    let name = match (mention.kind, mention.fine_type) {
        (MentionType::Pronominal, FineType::Other | FineType::Proper) => "",
        (MentionType::Pronominal, pronoun) => pronoun.name(),
        (other, _) => other.name(),
    };
    KIND_NAMES.iter().position(|&known| known == name).unwrap_or(KIND_NAMES.len() - 1)
}

/// The two words above the mention, each with whether it lies to the left of the one below.
fn ancestry(prepared: &Prepared, mention: usize) -> impl Iterator<Item = (bool, WordId)> {
    let line = || prepared.words.ancestry(prepared.wordings[mention].root);
    line().zip(line().skip(1)).take(2).map(|(below, above)| (above < below, above))
}
