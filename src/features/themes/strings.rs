//! The words that a mention is made of, and those that two mentions share.
//!
//! The content words are nouns, adjectives, numbers and full verbs. The core is the content words up to the head.

use super::Theme;
use crate::document::WordId;
use crate::features::feature::features;
use crate::features::prepared::Pair;
use crate::features::value::{Match, Nearer};
use crate::features::view::{Determiner, Wording};
use crate::lexicon::Key;
use crate::mention::MentionType;

pub(super) const FEATURES: Theme = &[
    features! { mention |m|
        /// The number of words from its first to its last
        "length", Phrase: usize = m.span.range().len();
        /// What it starts with
        "determiner", Phrase: Determiner = m.wording().determiner;
        /// It is a possessive pronoun or ends in 's
        "possessive", Phrase: bool = m.possessive;
        /// It is a reflexive pronoun
        "reflexive", Phrase: bool = m.reflexive;
        /// The head starts with a capital
        "capitalised", Phrase: bool = m.document().form(m.head_word()).starts_with(char::is_uppercase);
        /// The number of content words before the head
        "modifiers", Phrase: usize = m.wording().modifiers.len();
        /// The number of words after the head
        "words_after_head", Phrase: usize = m.span.last.index().saturating_sub(m.head_word().index());
        /// The number of proper nouns up to the head
        "name_words", Phrase: usize = m.wording().names.len();
        /// The number of numerals in it
        "numerals", Phrase: usize = m.wording().numbers.len();
        /// It has a possessor or an of-phrase
        "has_owner", Phrase: bool = m.wording().owner.is_some();
        /// The number of nouns that its sentence equates with it, as predicates, appositions or titles
        "descriptions", Phrase: usize = m.wording().descriptions.len();
        /// The head is written in capitals
        "is_acronym", Phrase: bool = m.wording().acronym.is_some();
        /// The head names the people of a place
        "is_demonym", Phrase: bool = m.wording().homeland.is_some();
    },
    features! { pair of strings |ana, ant, pair|
        /// The words are the same, ignoring case
        "exact_match", Strings: bool = ana.whole.matches(ant.whole);
        /// The heads are the same, ignoring case
        "head_match", Strings: bool = ana.head.matches(ant.head);
        /// The words of one occur in a row in the other
        "string_contained", Strings: bool = ana.has_phrase(ant) || ant.has_phrase(ana);
        /// The head of one is a word of the other
        "head_contained", Strings: bool = ana.has_word(ant.head) || ant.has_word(ana.head);
        /// Every premodifier of the anaphor is a word of the antecedent
        "compatible_modifiers", Strings: bool = ana.modifiers_fit(ant);
        /// The heads have the same English Snowball stem, or in another language the same lemma
        "stem_match", Strings: bool = ana.stem.matches(ant.stem);
        /// One spells the initials of the other
        "acronym", Strings: bool = ana.acronym.matches(ant.initials) | ana.initials.matches(ant.acronym);
        /// The heads are the same, and the words are not
        "inexact_head_match", Thesis: bool = ana.head.matches(ant.head) && !ana.whole.matches(ant.whole);
        /// The words of one occur in a row in the other, which is longer
        "inexact_string_contained", Thesis: bool =
            !ana.whole.matches(ant.whole) && (ana.has_phrase(ant) || ant.has_phrase(ana));
        /// The head of one is a word of the other, and the words are not the same
        "inexact_head_contained", Thesis: bool =
            !ana.whole.matches(ant.whole) && (ana.has_word(ant.head) || ant.has_word(ana.head));
    },
    features! { pair of wordings |ana, ant, pair|
        /// The words are the same, ignoring case, punctuation and a final 's
        "normalised_match", Overlap: bool = ana.text.matches(ant.text);
        /// The words up to the head are the same
        "match_up_to_head", Overlap: bool = ana.up_to_head.matches(ant.up_to_head);
        /// The content words up to the head are the same
        "core_match", Overlap: bool = ana.core.matches(ant.core);
        /// The heads are the same, ignoring case, full stops and apostrophes
        "normalised_head_match", Overlap: bool = ana.head.matches(ant.head);
        /// The anaphor's head is among the antecedent's content words
        "head_in_antecedent", Overlap: bool = ant.content.contains(ana.stem);
        /// The antecedent's head is among the anaphor's content words
        "head_in_anaphor", Overlap: bool = ana.content.contains(ant.stem);
        /// The head of one is among the other's content words
        "head_in_content_words", Overlap: bool = head_in_content_words(ana, ant);
        /// The types of name are the same, and the head of one is among the other's words
        "refined_head_match", Overlap: bool =
            pair.ana.ner == pair.ant.ner && (ana.head.matches(ant.head) || head_in_content_words(ana, ant));
        /// All the content words of one are in the other
        "content_words_contained", Overlap: bool = ana.content.one_holds_other(&ant.content);
        /// The number of content words that both have
        "shared_words", Overlap: usize = ana.content.shared_with(&ant.content);
        /// The number of the anaphor's content words that the antecedent lacks
        "words_added", Overlap: usize = ana.content.missing_from(&ant.content);
        /// The number of the antecedent's content words that the anaphor lacks
        "words_dropped", Overlap: usize = ant.content.missing_from(&ana.content);
        /// The anaphor has a modifier that the antecedent lacks
        "new_modifier", Overlap: bool = ana.modifiers.missing_from(&ant.content) > 0;
        /// The number of the anaphor's modifiers that the antecedent lacks
        "modifiers_added", Overlap: usize = ana.modifiers.missing_from(&ant.content);
        /// The number of the antecedent's modifiers that the anaphor lacks
        "modifiers_dropped", Overlap: usize = ant.modifiers.missing_from(&ana.content);
        /// The number of proper nouns that both have
        "shared_names", Overlap: usize = ana.names.shared_with(&ant.names);
        /// The number of the anaphor's proper nouns that the antecedent lacks
        "names_added", Overlap: usize = ana.names.missing_from(&ant.content);
        /// The number of the antecedent's proper nouns that the anaphor lacks
        "names_dropped", Overlap: usize = ant.names.missing_from(&ana.content);
        /// The number of the anaphor's numerals that the antecedent lacks
        "numerals_added", Overlap: usize = ana.numbers.missing_from(&ant.numbers);
        /// How the possessors or of-phrases compare
        "owner_agreement", Overlap: Match = Match::of(ana.owner, ant.owner);
        /// The head of one is in capitals, and spells the initials of the other's content words
        "acronym_of_content_words", Overlap: bool = ana.abbreviates(ant);
        /// One abbreviates the other, or both are names and one shortens the other
        "alias", Overlap: bool = ana.abbreviates(ant)
            || [pair.ana.kind, pair.ant.kind] == [MentionType::Proper; 2] && ana.names.one_holds_other(&ant.names);
        /// Both have several content words, with the same initials
        "initials_match", Overlap: bool = ana.initials.matches(ant.initials);
        /// The number of letters, up to 8, that both heads start with
        "common_opening", Overlap: usize = ana.common_opening(ant);
        /// One names a place and the other its people
        "demonym", Overlap: bool = ana.is_demonym_of(ant);
        /// The head of one is a noun that the text equates with the other
        "describes", Overlap: bool = ant.descriptions.contains(ana.stem) || ana.descriptions.contains(ant.stem);
        /// Where the heads have one stem, the number of the anaphor's content words in the antecedent's sentence
        "words_in_antecedent_sentence", Overlap: usize = if ana.stem == ant.stem { words_in_sentence(pair) } else { 0 };
        /// The number of nearer candidates whose head has the stem of the anaphor's
        "same_heads_between", Rivals: Nearer = Nearer(ana.stem == ant.stem);
        /// The number of nearer candidates with the anaphor's content words up to the head
        "same_cores_between", Rivals: Nearer = Nearer(ana.core.matches(ant.core));
    },
];

#[inline]
fn head_in_content_words(ana: &Wording, ant: &Wording) -> bool {
    ant.content.contains(ana.stem) || ana.content.contains(ant.stem)
}

/// As in *the roses are red … the red roses*.
fn words_in_sentence(Pair { prepared, ana, ant }: Pair) -> usize {
    let sentence = ant.sentence_span();
    let end = ana.span.first.min(WordId(sentence.last.0 + 1));
    let occurs = |&stem: &Key| prepared.repeats().last_use(stem, end).is_some_and(|word| sentence.contains(word));
    ana.wording().content.iter().filter(occurs).count()
}
