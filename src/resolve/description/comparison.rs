//! What the papers' systems ask about two mentions together.

use serde::{Deserialize, Serialize};

use crate::lexicon::category;
use crate::mention::{Animacy, Gender, MentionType, Number, Role, SemanticClass};
use crate::resolve::Prepared;

const FLAG: &[&str] = &["false", "true"];
const AGREEMENT: &[&str] = &["unknown", "same", "different"];
const DISTANCES: &[&str] = &["0", "1", "2", "3", "4", "5-7", "8-15", "16-31", "32-63", "64-127", "128+"];

category! {
    /// Model files hold positions in this list, so new ones go at the end.
    #[derive(Serialize, Deserialize)]
    pub(crate) enum Comparison {
        #[default]
        ExactMatch = "exact_match",
        /// The content words up to the head are the same, so determiners do not count.
        CoreMatch = "core_match",
        HeadMatch = "head_match",
        /// The types of name are the same, and one's head is among the other's words.
        RefinedHeadMatch = "refined_head_match",
        /// All the content words of one are in the other.
        WordsContained = "words_contained",
        /// One's head is among the other's content words.
        HeadInWords = "head_in_words",
        /// The anaphor has a modifier that the antecedent lacks.
        NewModifier = "new_modifier",
        /// Names that abbreviate or shorten each other.
        Alias = "alias",
        Appositive = "appositive",
        Nested = "nested",
        SameSpeaker = "same_speaker",
        /// One is *I* or *you*, and the other names that participant or is a pronoun for the same one.
        IsSpeaker = "is_speaker",
        SameGovernor = "same_governor",
        Gender = "gender_agreement",
        Number = "number_agreement",
        Animacy = "animacy_agreement",
        Class = "class_agreement",
        SentenceDistance = "sentence_distance",
        MentionDistance = "mention_distance",
        WordDistance = "word_distance",
    }
}

impl Comparison {
    /// The names of its values, which count from 0.
    pub fn value_names(self) -> &'static [&'static str] {
        match self {
            Self::Gender | Self::Number | Self::Animacy | Self::Class => AGREEMENT,
            _ if self.is_ordered() => DISTANCES,
            _ => FLAG,
        }
    }

    pub(super) fn is_ordered(self) -> bool {
        matches!(self, Self::SentenceDistance | Self::MentionDistance | Self::WordDistance)
    }
}

pub(super) fn all(prepared: &Prepared, anaphor: usize, antecedent: usize) -> super::Comparisons {
    let (ana, ant) = (&prepared.mentions[anaphor], &prepared.mentions[antecedent]);
    let (ana_words, ant_words) = (&prepared.wordings[anaphor], &prepared.wordings[antecedent]);
    let (ana_voice, ant_voice) = (&prepared.voices[anaphor], &prepared.voices[antecedent]);
    let governor = |root| prepared.words.tree.parent(root);

    let head_match = ana_words.head.matches(ant_words.head);
    let head_in_words = ant_words.content.contains(ana_words.stem) || ana_words.content.contains(ant_words.stem);
    let shared = ana_words.content.shared_with(&ant_words.content);
    let both_names = ana.kind == MentionType::Proper && ant.kind == MentionType::Proper;
    let shortens = || {
        let shared = ana_words.names.shared_with(&ant_words.names);
        both_names && shared > 0 && shared == ana_words.names.len().min(ant_words.names.len())
    };
    let is_speaker = ana_voice.participant.matches(ant_voice.participant)
        || ana_voice.participant_name.contains(ant_words.stem)
        || ant_voice.participant_name.contains(ana_words.stem)
        || (ana_voice.participant.is_some() && prepared.quoted_speaker(anaphor) == Some(antecedent));

    let mut values = super::Comparisons::default();
    let mut set = |comparison: Comparison, value: u8| values[comparison as usize] = value;
    set(Comparison::ExactMatch, ana_words.text.matches(ant_words.text).into());
    set(Comparison::CoreMatch, ana_words.core.matches(ant_words.core).into());
    set(Comparison::HeadMatch, head_match.into());
    set(Comparison::RefinedHeadMatch, (ana.ner == ant.ner && (head_match || head_in_words)).into());
    set(
        Comparison::WordsContained,
        (shared > 0 && shared == ana_words.content.len().min(ant_words.content.len())).into(),
    );
    set(Comparison::HeadInWords, head_in_words.into());
    set(Comparison::NewModifier, (ana_words.modifiers.missing_from(&ant_words.content) > 0).into());
    set(Comparison::Alias, (ana_words.abbreviates(ant_words) || shortens()).into());
    set(
        Comparison::Appositive,
        (ana.role == Role::Apposition && governor(ana_words.root) == Some(ant_words.root)).into(),
    );
    set(Comparison::Nested, ant.span.covers(ana.span).into());
    set(Comparison::SameSpeaker, (ana_voice.speaker == ant_voice.speaker).into());
    set(Comparison::IsSpeaker, is_speaker.into());
    set(
        Comparison::SameGovernor,
        governor(ana_words.root).is_some_and(|word| Some(word) == governor(ant_words.root)).into(),
    );
    set(Comparison::Gender, agreement(ana.gender, ant.gender, Gender::Unknown));
    set(Comparison::Number, agreement(ana.number, ant.number, Number::Unknown));
    set(Comparison::Animacy, agreement(ana.animacy, ant.animacy, Animacy::Unknown));
    set(Comparison::Class, agreement(ana.class, ant.class, SemanticClass::Unknown));
    set(Comparison::SentenceDistance, distance(ana.sentence.index().saturating_sub(ant.sentence.index())));
    set(Comparison::MentionDistance, distance(anaphor - antecedent - 1));
    set(Comparison::WordDistance, distance(ana.span.first.index().saturating_sub(ant.span.last.index() + 1)));
    values
}

/// A position in [`AGREEMENT`].
fn agreement<T: PartialEq>(a: T, b: T, unknown: T) -> u8 {
    if a == unknown || b == unknown { 0 } else { 1 + u8::from(a != b) }
}

/// A position in [`DISTANCES`].
fn distance(gap: usize) -> u8 {
    if gap < 5 { gap as u8 } else { (gap.ilog2() as u8 + 3).min(DISTANCES.len() as u8 - 1) }
}
