//! Where a name can stand for a pronoun or a description, so that the text stays grammatical and means the same.

use std::ops::Range;

use super::names::{Kind, Name};
use super::phrase::relation;
use crate::document::{Document, Head, Span, Surface, WordId};
use crate::lexicon::is_listed;
use crate::syntax::{Relation, Tag};

const PRONOUNS: &str = "he him his she her hers it its they them their theirs";
/// A pronoun that one of these binds has no name: *nobody said that he was tired*.
const QUANTIFIERS: &str = "
    no none nobody nothing neither every everyone everybody everything each any anyone anybody anything either someone
    somebody something who whoever what whatever which whose how few less fewer more";

/// A text with its words' places.
#[derive(Clone, Copy)]
pub(super) struct Text<'a> {
    pub document: &'a Document,
    pub surface: &'a Surface<'a>,
}

impl Text<'_> {
    pub fn place(self, word: WordId) -> Range<usize> {
        self.surface.bytes(Span { first: word, last: word })
    }

    pub fn tag(self, word: WordId) -> Tag {
        Tag::of(self.document, word)
    }

    pub fn is(self, list: &str, word: WordId) -> bool {
        is_listed(list, self.document.form(word))
    }

    /// The rest of the word's sentence.
    pub fn following(self, word: WordId) -> impl Iterator<Item = WordId> + Clone + use<> {
        (word.0 + 1..=self.document[self.document.sentence_of(word)].span.last.0).map(WordId)
    }

    /// The words before it in its sentence, nearest first.
    pub fn preceding(self, word: WordId) -> impl Iterator<Item = WordId> + Clone + use<> {
        (self.document[self.document.sentence_of(word)].span.first.0..word.0).rev().map(WordId)
    }

    /// Whether the word shares none of its characters with a neighbour.
    pub fn stands_alone(self, word: WordId) -> bool {
        let place = self.place(word);
        word.0.checked_sub(1).is_none_or(|before| self.place(WordId(before)).end <= place.start)
            && self.following(word).next().is_none_or(|next| place.end <= self.place(next).start)
    }

    /// Whether it is a third-person pronoun of running text, and not *IT*, a piece of a path or half of a divided word.
    pub fn is_pronoun(self, word: WordId) -> bool {
        let form = self.document.form(word);
        let (before, after) =
            (&self.surface.text()[..self.place(word).start], &self.surface.text()[self.place(word).end..]);
        let is_tied = |mut letters: Box<dyn Iterator<Item = char> + '_>| match letters.next() {
            Some('/' | '\\' | '=' | '@' | '`' | '$' | '{' | '}') => {
                letters.next().is_some_and(|next| !next.is_whitespace())
            }
            Some('.' | '_' | '-' | '\u{AD}') => letters.next().is_some_and(char::is_alphanumeric),
            _ => false,
        };
        let is_hyphen = |letter| matches!(letter, '-' | '\u{AD}' | '\u{2010}');
        let line_before = before.trim_end_matches([' ', '\t']).strip_suffix(['\n', '\r']).map(str::trim_end);
        let is_divided = line_before
            .and_then(|line| line.strip_suffix(is_hyphen))
            .is_some_and(|rest| rest.ends_with(char::is_alphabetic))
            || after.strip_prefix(is_hyphen).is_some_and(|rest| rest.trim_start_matches(' ').starts_with(['\n', '\r']));
        let is_code = before.ends_with(['`', '/', '\\']) || after.starts_with(['`', '/', '\\', '(', '=']);
        is_listed(PRONOUNS, form)
            && form.contains(char::is_lowercase)
            && self.stands_alone(word)
            && !(is_divided || is_code || is_tied(Box::new(before.chars().rev())) || is_tied(Box::new(after.chars())))
    }

    /// Whether the pronoun's place takes any noun phrase.
    pub fn takes_a_name(self, pronoun: WordId) -> bool {
        let (mut before, after) =
            (self.preceding(pronoun).filter(|&word| !self.is("n't n’t not", word)), self.following(pronoun));
        let is_auxiliary =
            |word| self.tag(word) == Tag::Md || self.is("is are was were has have had do does did ai", word);
        let closes =
            after.clone().find(|&word| !self.is("not", word)).is_none_or(|word| self.tag(word).is_punctuation());
        let is_question_tag = closes
            && before.next().is_some_and(is_auxiliary)
            && before.next().is_none_or(|word| self.tag(word).is_punctuation());
        let is_choice = |mut words: Box<dyn Iterator<Item = WordId>>| {
            words.next().is_some_and(|word| self.is("or", word))
                && words.next().is_some_and(|word| self.is(PRONOUNS, word))
        };
        !is_question_tag
            && !after.clone().next().is_some_and(|word| self.is("who whom", word))
            && !is_choice(Box::new(after))
            && !is_choice(Box::new(self.preceding(pronoun)))
    }

    /// Whether the name can stand for the pronoun.
    pub fn fits(self, name: Name, pronoun: WordId) -> bool {
        let first = name.span.first;
        let is_share = self.is("some many several most one", first)
            && self.following(first).next().is_some_and(|word| self.is("of", word));
        let is_quantified =
            name.kind == Kind::Noun && (self.is(QUANTIFIERS, first) || is_share || self.tag(name.head) == Tag::Dt);
        let opens_well =
            !self.tag(first).is_punctuation() && !matches!(self.tag(first), Tag::In | Tag::To | Tag::Cc | Tag::Pos);
        let is_noun =
            self.tag(name.head).is_noun() || self.tag(name.head) == Tag::Cd || name.is_joined || self.is("the", first);
        name.kind != Kind::Pointer
            && !name.span.contains(pronoun)
            && !is_quantified
            && opens_well
            && is_noun
            && (self.agrees(name, pronoun) || self.singular_verb(name, pronoun).is_some())
    }

    /// *They are* cannot become *the team are*, nor *it is* *the data sets is*.
    pub fn agrees(self, name: Name, pronoun: WordId) -> bool {
        if !self.is("he she it they", pronoun) {
            return true;
        }
        let is_plural = name.is_joined || self.tag(name.head).is_plural() || self.is("people police", name.head);
        let may_be_one = self.tag(name.head) == Tag::Nnps || name.is_joined && name.kind == Kind::List;
        let inverted = self
            .preceding(pronoun)
            .take(2)
            .find(|&word| !self.is("n't n’t", word))
            .filter(|&word| self.is("is are was were has have do does", word));
        let verb = self.following(pronoun).take(4).find(|&word| self.tag(word).is_verb() || self.tag(word) == Tag::Md);
        let shows_number = inverted
            .into_iter()
            .chain(verb)
            .any(|verb| matches!(self.tag(verb), Tag::Vbz | Tag::Vbp) || self.is("was were", verb));
        !shows_number || is_plural == self.is("they", pronoun) || may_be_one && !self.is("they", pronoun)
    }

    /// Whether it is a short definite phrase, such as *the company*, that only points back.
    pub fn is_description(self, description: Name, mention: Span) -> bool {
        let Name { span, head, .. } = description;
        let is_whole = span.first == mention.first
            && (span.last == mention.last || span.last.0 + 1 == mention.last.0 && self.tag(mention.last) == Tag::Pos);
        let has_copula = self
            .preceding(span.first)
            .take(3)
            .any(|word| self.document[word].head == Head::Word(head) && relation(self.document, word) == Relation::Cop);
        description.kind == Kind::Noun
            && is_whole
            && head == span.last
            && span.words().len() <= 3
            && self.is("the this that", span.first)
            && span.words().all(|word| !self.tag(word).is_proper() && self.stands_alone(word))
            && !has_copula
            && !matches!(relation(self.document, head), Relation::Appos | Relation::Xcomp | Relation::Compound)
    }
}
