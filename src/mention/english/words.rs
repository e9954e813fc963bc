//! What the English word lists say of a document's words.

use crate::document::WordId;
use crate::lexicon::{SemanticClass, lists};
use crate::mention::NameType;
use crate::mention::view::View;
use crate::syntax::Tag;

impl View<'_> {
    /// On bare words, a capital at the start of a sentence makes no name of a common noun.
    pub(super) fn demote_initial_capitals(&mut self) {
        for sentence in &self.document.sentences {
            let first = sentence.span.first;
            let is_bare = self.document[first].xpos.is_empty() && self.document[first].upos.is_empty();
            if !is_bare
                || self.tag(first) != Tag::Nnp
                || self.next(first).is_some_and(|next| self.tag(next).is_proper())
            {
                continue;
            }
            let word = self.lower(first);
            if lists().first_name(word).or(lists().name(word)).is_some() {
                continue;
            }
            if lists().noun(word).is_some() {
                self.tags[first.index()] = Tag::Nn;
            } else if word.strip_suffix('s').and_then(|singular| lists().noun(singular)).is_some() {
                self.tags[first.index()] = Tag::Nns;
            }
        }
    }

    /// Whether the word is a title or a noun for a person, and a name follows it.
    pub(super) fn is_title(&self, word: WordId) -> bool {
        let traits = || lists().name_word(self.lower(word)).or(lists().noun(self.lower(word)).map(|noun| noun.traits));
        self.next(word).is_some_and(|next| self.tag(next).is_proper())
            && traits().is_some_and(|traits| traits.class == SemanticClass::Person)
    }

    /// Whether the word is in the name of a place.
    pub(super) fn is_place(&self, word: WordId) -> bool {
        let is_listed = || lists().name(self.lower(word)).is_some_and(|name| name.class == SemanticClass::Place);
        self.tag(word).is_proper() && self.name(word).map_or_else(is_listed, |(kind, _)| kind == NameType::Place)
    }
}

pub(super) fn is_verb_of_saying(word: &str) -> bool {
    const VERBS: &[&str] = &[
        "add",
        "admit",
        "announce",
        "answer",
        "argue",
        "ask",
        "begin",
        "call",
        "claim",
        "comment",
        "complain",
        "conclude",
        "continue",
        "cry",
        "declare",
        "demand",
        "exclaim",
        "explain",
        "gasp",
        "growl",
        "inquire",
        "insist",
        "interrupt",
        "laugh",
        "murmur",
        "mutter",
        "note",
        "observe",
        "protest",
        "recall",
        "remark",
        "repeat",
        "reply",
        "respond",
        "retort",
        "return",
        "say",
        "scream",
        "shout",
        "sigh",
        "state",
        "suggest",
        "tell",
        "tweet",
        "urge",
        "warn",
        "whisper",
        "write",
        "yell",
    ];
    let is_form_of =
        |verb: &&str| word.strip_prefix(*verb).is_some_and(|ending| matches!(ending, "s" | "d" | "ed" | "ing"));
    matches!(
        word,
        "said"
            | "say"
            | "told"
            | "wrote"
            | "cried"
            | "cries"
            | "replied"
            | "replies"
            | "began"
            | "thought"
            | "admitted"
            | "stating"
    ) || word != "called" && VERBS.iter().any(is_form_of)
}

/// Whether a noun says its bearer's gender by its meaning. *Nurse* and *priest* only suggest one.
pub(super) fn is_gendered(noun: &str) -> bool {
    const NOUNS: &str = "
        man woman boy girl lady gentleman lad lass father mother dad daddy papa mom mum mommy mummy mama mamma son
        daughter brother sister husband wife uncle aunt auntie nephew niece grandfather grandmother grandpa grandma
        grandson granddaughter stepfather stepmother boyfriend girlfriend bride bridegroom widow widower king queen prince
        princess duke duchess emperor empress countess baroness actress waitress landlady spokesman spokeswoman nun monk
        businessman businesswoman";
    NOUNS.split_ascii_whitespace().any(|listed| listed == noun)
}
