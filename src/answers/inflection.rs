//! The form that a name takes in a pronoun's place.

use super::names::{Kind, Name};
use super::phrase::relation;
use super::replaceable::Text;
use crate::document::{Head, Span, WordId};
use crate::lexicon::{is_listed, lists};
use crate::syntax::{Relation, Tag};

impl Text<'_> {
    /// `is_same` says whether a word heads a mention of the pronoun's entity.
    pub fn is_possessive(self, pronoun: WordId, is_same: impl Fn(WordId) -> bool) -> bool {
        let document = self.document;
        if !self.is("her", pronoun) {
            return self.is("his hers its their theirs my your", pronoun);
        }
        // A plain object is never its verb's subject, so the tagger has missed that in *she sold her flat*.
        let is_subject =
            |word: WordId| relation(document, word) == Relation::Nsubj && document[word].head == document[pronoun].head;
        let is_object = matches!(relation(document, pronoun), Relation::Obj | Relation::Iobj)
            && document[pronoun].head != Head::Unknown;
        let is_own = |word: WordId| is_subject(word) && (is_same(word) || is_same(WordId(word.0 + 1)));
        let is_tagged = !document[pronoun].xpos.is_empty() || !document[pronoun].upos.is_empty();
        match self.following(pronoun).next().map(|next| (document.form(next), self.tag(next))) {
            None | Some((_, Tag::Period | Tag::Comma | Tag::Colon | Tag::CloseBracket)) => false,
            Some((next, _)) if is_listed("a an the", next) => false,
            Some(("own", _)) => true,
            Some((next, _))
                if is_object && lists().noun(next).is_some() && self.preceding(pronoun).take(12).any(is_own) =>
            {
                true
            }
            _ if is_tagged => self.tag(pronoun) == Tag::PrpPoss,
            Some((_, tag)) => tag.is_noun() || tag.is_adjective(),
        }
    }

    /// *the Smiths*, but not *Ann and James*.
    pub fn is_plural(self, name: Name, pronoun: WordId) -> bool {
        let last = self.tag(name.span.last);
        last.is_plural() && (last != Tag::Nnps || name.span.first < name.span.last)
            || self.is("their theirs", pronoun) && name.span.words().all(|word| self.tag(word) != Tag::Cc)
    }

    /// *The man* of *the man in the hall*: with *'s*, the hall would be the owner.
    pub fn without_place(self, name: Name) -> Name {
        let opens_phrase = |&word: &WordId| matches!(self.tag(word), Tag::In | Tag::To) && !self.is("of", word);
        let cut = (name.head.0 + 1..=name.span.last.0)
            .map(WordId)
            .find(opens_phrase)
            .filter(|_| name.kind == Kind::Noun && !name.is_joined);
        Name { span: cut.map_or(name.span, |word| Span { first: name.span.first, last: WordId(word.0 - 1) }), ..name }
    }

    /// Another spelling of a name's first word. What a phrase has brought in is known afterwards: *a router* becomes *the router*.
    pub fn opening(self, name: Name) -> Option<String> {
        let first = name.span.first;
        let lower = || self.in_lower_case(first).unwrap_or_else(|| self.document.form(first).into());
        match name.kind {
            _ if first == name.head => self.in_lower_case(first),
            _ if self.is("a an", first) || name.kind == Kind::Noun && self.is("one", first) => Some("the".into()),
            Kind::Noun if self.is("another", first) => Some("the other".into()),
            Kind::Noun if self.is("some many several most", first) => {
                Some(if self.tag(name.head).is_plural() { "those" } else { "that" }.into())
            }
            Kind::Noun if self.tag(first) == Tag::Cd && self.tag(name.head).is_plural() => {
                Some(format!("the {}", lower()))
            }
            _ => self.in_lower_case(first),
        }
    }

    /// A name's first word without its capital, if it has that only for starting a sentence.
    fn in_lower_case(self, word: WordId) -> Option<String> {
        let document = self.document;
        let (form, tag) = (document.form(word), Tag::of(document, word));
        let lower = form.to_lowercase();
        let sentence = document[document.sentence_of(word)].span;
        let is_first = word == sentence.first || Tag::of(document, WordId(word.0 - 1)).is_punctuation();
        let keeps_it = tag.is_proper() && !is_listed("the a an", form)
            || form == "I"
            || form.chars().skip(1).any(char::is_uppercase)
            || lists().place_of_demonym(&lower).is_some();
        (is_first && !keeps_it).then_some(lower)
    }

    /// The verb of *they have won*, as it must be after the name of one person or body. There is none where a further
    /// verb or a plural may depend on the pronoun too.
    pub fn singular_verb(self, name: Name, pronoun: WordId) -> Option<(WordId, String)> {
        let document = self.document;
        if name.kind != Kind::Proper || !self.is("they", pronoun) {
            return None;
        }
        let Head::Word(predicate) = document[pronoun].head else { return None };
        let is_word = |&word: &WordId| self.tag(word) != Tag::Rb;
        let verb = self.following(pronoun).find(is_word).filter(|&verb| self.stands_alone(verb))?;
        let form = document.form(verb);
        let is_free = |joint: WordId| {
            let next = self.following(joint).find(is_word);
            verb != predicate
                && next.is_none_or(|next| !matches!(self.tag(next), Tag::Vbp | Tag::Vb) && !self.is("were", next))
        };
        let is_plain = !self.agrees(name, pronoun)
            && relation(document, pronoun).is_subject()
            && (self.tag(verb) == Tag::Vbp || form == "were")
            && !self.tag(predicate).is_noun()
            && !form.contains(char::is_uppercase)
            && self.following(verb).filter(|&word| matches!(self.tag(word), Tag::Cc | Tag::Comma)).all(is_free)
            && !self.following(pronoun).any(|word| self.is("themselves both all each together another", word));
        let singular = match &*form.replace('’', "'") {
            "are" | "'re" => "is".into(),
            "were" => "was".into(),
            "have" | "'ve" => "has".into(),
            _ if form == "ai" || !form.bytes().all(|letter| letter.is_ascii_lowercase()) => return None,
            _ if ["s", "x", "z", "ch", "sh", "o"].iter().any(|ending| form.ends_with(ending)) => format!("{form}es"),
            _ => match form.strip_suffix('y').filter(|stem| !stem.ends_with(['a', 'e', 'o', 'u'])) {
                Some(stem) => format!("{stem}ies"),
                None => format!("{form}s"),
            },
        };
        is_plain.then(|| (verb, self.set_apart(verb, &singular)))
    }

    /// A word's replacement, with a space if the word itself leans on the one before.
    fn set_apart(self, word: WordId, full: &str) -> String {
        let gap = &self.surface.text()[self.place(WordId(word.0 - 1)).end..self.place(word).start];
        if gap.contains(char::is_whitespace) { full.into() } else { format!(" {full}") }
    }

    /// The verb of *she's*, which after a name would read as a possessive.
    pub fn spelled_out(self, clitic: WordId) -> Option<String> {
        let document = self.document;
        let ending = document.form(clitic).strip_prefix(['\'', '’']).filter(|_| self.stands_alone(clitic))?;
        let verb = self.following(clitic).find(|&word| Tag::of(document, word) != Tag::Rb);
        let is_before = |forms| verb.is_some_and(|verb| is_listed(forms, document.form(verb)));
        let is_before_participle = verb.is_some_and(|verb| matches!(Tag::of(document, verb), Tag::Vbn | Tag::Vbd));
        let has_object = || {
            let next = verb.and_then(|verb| self.following(verb).next()).map(|next| Tag::of(document, next));
            next.is_some_and(|tag| matches!(tag, Tag::Dt | Tag::Prp | Tag::PrpPoss))
        };
        let is_active = || &document[document[clitic].deprel] == "aux" || has_object();
        let full = match &*ending.to_ascii_lowercase() {
            "s" if is_before("been got had") || is_before_participle && is_active() => "has",
            "s" => "is",
            "d" if is_before("been better") || is_before_participle => "had",
            "d" => "would",
            "ll" => "will",
            "re" => "are",
            "ve" => "have",
            _ => return None,
        };
        Some(self.set_apart(clitic, full))
    }
}

/// *iPhone* stays as it is.
pub(super) fn capitalised(name: &str) -> String {
    if name.chars().nth(1).is_some_and(char::is_uppercase) { name.into() } else { crate::wording::capitalised(name) }
}
