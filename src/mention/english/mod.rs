//! English: rules for the spans of OntoNotes, and word lists for what its morphology does not show.

mod agreement;
mod describe;
mod detect;
mod kinds;
mod parts;
mod pronouns;
mod spelling;
mod usage;
mod words;

use describe::Describer;

use super::cast::{Spelling, Title};
use super::view::View;
use super::{Grammar, Parts, Profile, Shape};
use crate::document::{Document, EmptyNodeId, Layer, Span, WordId};
use crate::lexicon::{Key, Lexicon};
use crate::syntax::{Tag, Words};

pub(super) struct English;

impl Grammar for English {
    fn is_universal(&self) -> bool {
        false
    }

    fn words(&self, document: &Document) -> Words {
        let is_guessed = document.derived.contains(&Layer::Tags);
        Words::new(document, |word| match Tag::of(document, word) {
            Tag::Nn | Tag::Nns if is_guessed && spelling::ends_firm(document, word) => Tag::Nnp,
            Tag::Prp if is_guessed && spelling::is_numeral(document, word) => Tag::Cd,
            Tag::Wp | Tag::Prp | Tag::Jj if is_guessed && spelling::is_disguised_name(document, word) => Tag::Nnp,
            tag => tag,
        })
    }

    fn rank(&self, noun: &str) -> Option<Title> {
        spelling::rank(noun)
    }

    fn retag(&self, view: &mut View) {
        view.demote_initial_capitals();
    }

    fn candidates(&self, view: &View) -> Vec<(Span, Shape)> {
        detect::candidates(view)
    }

    fn is_zero(&self, document: &Document, node: EmptyNodeId) -> bool {
        &document[document[node].word.upos] == "PRON"
    }

    fn describe(&self, view: &View, lexicon: &Lexicon, profiles: &mut [Profile]) {
        let describer = Describer::new(view, lexicon);
        crate::parallel::for_each(profiles.len() >= super::MANY, profiles, |profile| describer.describe(profile));
    }

    fn is_verb_of_saying(&self, view: &View, word: WordId) -> bool {
        words::is_verb_of_saying(view.lower(word))
    }

    fn says(&self, word: &str) -> bool {
        words::is_verb_of_saying(word)
    }

    fn parts(&self, document: &Document, words: &Words, mention: &Profile, near: Span) -> Parts {
        parts::of(document, words, mention, near)
    }

    fn spellings(&self, document: &Document, words: &Words, mentions: &[Profile]) -> Vec<Option<Spelling>> {
        spelling::of_all(document, words, mentions)
    }

    fn declares_alias(&self, words: &Words, gap: Span) -> bool {
        spelling::declares_alias(words, gap)
    }

    fn is_gendered(&self, noun: &str) -> bool {
        words::is_gendered(noun)
    }

    fn kind_of_noun(&self, stem: Key) -> Option<Key> {
        kinds::of_noun(stem)
    }

    fn kind_of_name(&self, words: Key) -> Option<Key> {
        kinds::of_name(words)
    }
}
