//! What sets two descriptions with one noun against each other: *the first ferry* and *the second ferry*.

use super::{Determiner, Wording};
use crate::document::WordId;
use crate::lexicon::{Bag, Key, category, is_listed};
use crate::mention::{FineType, Gender, Grammar, MentionType, Profile, Shape};
use crate::syntax::{Relation, Tag, Words};

/// These pass a judgement or point, and single nothing out: *the poor girl* may be *the lovely girl*.
const IDLE: &str = "
    poor dear little good great lovely beautiful pretty fine nice same very own whole entire said aforementioned such
    present current particular specific given actual very many several few famous popular proposed";
const ORDINALS: &str = "first second third fourth fifth sixth seventh eighth ninth tenth last next";

category! {
    /// What keeps two mentions apart by their words alone.
    pub(crate) enum Contrast {
        #[default]
        None = "none",
        /// *Mr. Smith* and *Mr. Jones*.
        Names = "names",
        /// *Room 12* and *room 14*; *the first ferry* and *the second ferry*.
        Numbers = "numbers",
        /// *A ferry* and *the other ferry*.
        Other = "other",
        /// *The capital of France* and *the capital of Spain*.
        Owners = "owners",
        /// *The red door* and *the blue door*.
        Modifiers = "modifiers",
    }
}

#[derive(Default)]
pub(crate) struct Distinction {
    /// The head's stem. Without one, nothing contrasts with the mention.
    pub noun: Key,
    /// Its numerals and ordinals.
    numbers: Bag,
    /// It has *other*, *another* or an ordinal after *first*.
    is_further: bool,
    /// Its preposition, or none for a possessor, and the noun that this brings with its modifiers.
    owner: (Key, Bag),
    modifiers: Bag,
    content: Bag,
}

impl Distinction {
    pub fn new(grammar: &dyn Grammar, words: &Words, mention: &Profile, wording: &Wording) -> Self {
        let is_phrase = matches!(mention.kind, MentionType::Nominal | MentionType::Proper);
        if !is_phrase || mention.shape == Shape::Coordination || grammar.is_universal() {
            return Self::default();
        }
        let (head, inside) = (mention.head_word(), |word: &WordId| mention.span.contains(*word));
        let own = || words.children(wording.root).filter(inside);
        let is_ordinal = |word: WordId| {
            let lower = words.lower(word);
            is_listed(ORDINALS, lower) || words.tag(word).is_adjective() && lower.starts_with(char::is_numeric)
        };
        let is_number = |&word: &WordId| {
            word != head && (words.tag(word) == Tag::Cd && word.0 <= head.0 + 1 || word < head && is_ordinal(word))
        };
        let is_modifier = |word: &WordId| {
            matches!(words.tree.relation(*word), Relation::Amod | Relation::Compound)
                && *word < head
                && !is_listed(IDLE, words.lower(*word))
        };
        let phrase = |noun: WordId| {
            let is_own = |word: &WordId| {
                matches!(words.tree.relation(*word), Relation::Amod | Relation::Flat)
                    && !is_listed(IDLE, words.lower(*word))
            };
            words.children(noun).filter(is_own).chain([noun]).map(|word| words.stem(word)).collect()
        };
        let owner = own().find_map(|word| match words.tree.relation(word) {
            Relation::NmodPoss if words.tag(word).is_noun() => Some((Key::NONE, phrase(word))),
            Relation::Nmod if words.tag(word).is_noun() => {
                Some((words.form(words.child(word, Relation::Case)?), phrase(word)))
            }
            _ => None,
        });
        let follows_first =
            |word: WordId| word < head && is_ordinal(word) && !is_listed("first 1st last", words.lower(word));
        Self {
            noun: wording.stem,
            numbers: own().filter(is_number).map(|word| words.form(word)).collect(),
            is_further: wording.determiner == Determiner::Other || own().any(follows_first),
            owner: owner.unwrap_or_default(),
            modifiers: own().filter(is_modifier).map(|word| words.stem(word)).collect(),
            content: wording.content.clone(),
        }
    }

    /// Of an anaphor with an antecedent.
    #[inline]
    pub fn contrast(&self, other: &Self) -> Contrast {
        if !self.noun.matches(other.noun) {
            return Contrast::None;
        }
        let has_own = |a: &Self, b: &Self| a.owner.0 == b.owner.0 && a.owner.1.missing_from(&b.content) > 0;
        if self.numbers.missing_from(&other.numbers) > 0 && other.numbers.missing_from(&self.numbers) > 0 {
            Contrast::Numbers
        } else if self.is_further && !other.is_further {
            Contrast::Other
        } else if has_own(self, other) && has_own(other, self) {
            Contrast::Owners
        } else if self.modifiers.missing_from(&other.content) > 0 && other.modifiers.missing_from(&self.content) > 0 {
            Contrast::Modifiers
        } else {
            Contrast::None
        }
    }
}

/// `named` is the gender of the bearer of the mention's name.
pub(crate) fn firm_gender(grammar: &dyn Grammar, words: &Words, mention: &Profile, named: Gender) -> Gender {
    let head = mention.head_word();
    match (mention.fine_type, mention.gender) {
        (FineType::He, _) if words.tag(head).is_pronoun() => Gender::Male,
        (FineType::She, _) if words.tag(head).is_pronoun() => Gender::Female,
        (FineType::Definite | FineType::Indefinite, own @ (Gender::Male | Gender::Female))
            if grammar.is_gendered(words.lower(head)) =>
        {
            own
        }
        _ => named,
    }
}
