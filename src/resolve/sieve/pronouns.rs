//! The rules for speakers and pronouns.

use super::rules::{Pair, Side};
use crate::mention::{FineType, MentionType, NameType, Number, Person};
use crate::resolve::knob;
use crate::resolve::view::Determiner;

/// A pronoun's antecedent is at most this many sentences away.
const MAX_SENTENCES: u32 = 3;

/// *I*, *we* or *you* from one speaker, and *you* for the *I* of the person addressed.
pub(super) fn same_speaker(pair: &Pair) -> bool {
    let Pair { anaphor, antecedent, .. } = pair;
    let repeated =
        anaphor.profile.fine_type == antecedent.profile.fine_type && anaphor.voice.speaker == antecedent.voice.speaker;
    match anaphor.profile.fine_type {
        FineType::I | FineType::You if anaphor.voice.participant.matches(antecedent.voice.participant) => true,
        FineType::You => repeated && anaphor.voice.addressee == antecedent.voice.addressee,
        FineType::We => repeated && pair.sentence_distance() <= knob("wedist", 1000.0) as u32,
        _ => false,
    }
}

/// *I* and the mention that names its speaker, or that introduces its quotation.
pub(super) fn named_speaker(pair: &Pair) -> bool {
    let names = |name: &Side, pronoun: &Side| {
        let is_named = !name.wording.names.is_empty()
            && name.profile.kind == MentionType::Proper
            && name.wording.names.missing_from(&pronoun.voice.participant_name) == 0;
        let is_quoted =
            pronoun.profile.fine_type == FineType::I && pair.prepared.quoted_speaker(pronoun.index) == Some(name.index);
        is_named || is_quoted
    };
    names(&pair.antecedent, &pair.anaphor) || names(&pair.anaphor, &pair.antecedent)
}

/// A reflexive and the subject of its verb.
pub(super) fn reflexive(pair: &Pair) -> bool {
    pair.anaphor.profile.reflexive
        && pair.prepared.co_arguments(pair.anaphor.index, pair.antecedent.index)
        && pair.anaphor.profile.person == pair.antecedent.profile.person
        && attributes_agree(pair)
}

/// A pronoun and a near mention that agrees with it.
pub(super) fn agreeing(pair: &Pair) -> bool {
    let Pair { prepared, anaphor, antecedent } = pair;
    let may_follow = match anaphor.profile.fine_type {
        FineType::He | FineType::She => {
            antecedent.entity.attributes.animacy.is_known()
                || knob("heknown", 1.0) == 0.0
                || antecedent.profile.kind == MentionType::Proper
        }
        FineType::It => !matches!(antecedent.profile.ner, NameType::Time | NameType::Quantity | NameType::Group),
        FineType::They => {
            antecedent.profile.ner != NameType::Time
                && (knob("theyplural", 0.0) == 0.0
                    || antecedent.profile.number == Number::Plural
                    || pair.sentence_distance() == 0)
        }
        FineType::We => antecedent.profile.fine_type == FineType::We && knob("wewe", 1.0) > 0.0,
        FineType::Zero | FineType::Other => knob("otherpron", 0.0) > 0.0 || anaphor.profile.fine_type == FineType::Zero,
        _ => false,
    };
    // A plain pronoun is never the subject of its own verb over again.
    let is_bound = !anaphor.profile.reflexive
        && !anaphor.profile.possessive
        && prepared.co_arguments(anaphor.index, antecedent.index);
    let limit = if anaphor.profile.fine_type == FineType::It { knob("itdist", 3.0) as u32 } else { MAX_SENTENCES };
    may_follow
        && pair.sentence_distance() <= limit
        && !is_bound
        && antecedent.wording.determiner != Determiner::Negative
        && (antecedent.profile.fine_type != FineType::Demonstrative || knob("dem", 1.0) > 0.0)
        && (anaphor.profile.person == antecedent.profile.person || antecedent.profile.person == Person::Unknown)
        && attributes_agree(pair)
}

fn attributes_agree(pair: &Pair) -> bool {
    let (ours, theirs) = (pair.anaphor.entity.attributes, pair.antecedent.entity.attributes);
    ours.number.agree(theirs.number)
        && ours.gender.agree(theirs.gender)
        && ours.animacy.agree(theirs.animacy)
        && ours.person.agree(theirs.person)
        && ours.name_type.agree(theirs.name_type)
        && (ours.pronouns.agree(theirs.pronouns) || knob("pronagree", 1.0) == 0.0)
}
