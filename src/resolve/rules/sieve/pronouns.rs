//! The rules for speakers and pronouns.

use super::pair::{Pair, Side};
use crate::features::view::Determiner;
use crate::mention::{FineType, MentionType, NameType};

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
        FineType::We => repeated,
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
    let Pair { prepared, anaphor, antecedent, .. } = pair;
    let may_follow = match anaphor.profile.fine_type {
        FineType::He | FineType::She => {
            antecedent.entity.attributes.animacy.is_known() || antecedent.profile.kind == MentionType::Proper
        }
        FineType::It => !matches!(antecedent.profile.ner, NameType::Time | NameType::Quantity | NameType::Group),
        FineType::They => antecedent.profile.ner != NameType::Time,
        FineType::We => antecedent.profile.fine_type == FineType::We,
        FineType::Zero | FineType::Other => true,
        _ => false,
    };
    // A plain pronoun is never the subject of its own verb over again.
    let is_bound = !anaphor.profile.reflexive
        && !anaphor.profile.possessive
        && prepared.co_arguments(anaphor.index, antecedent.index);
    may_follow
        && pair.sentence_distance() <= MAX_SENTENCES
        && !is_bound
        && antecedent.wording.determiner != Determiner::Negative
        && anaphor.profile.person.compatible(antecedent.profile.person)
        && attributes_agree(pair)
}

fn attributes_agree(pair: &Pair) -> bool {
    let (ours, theirs) = (pair.anaphor.entity.attributes, pair.antecedent.entity.attributes);
    ours.number.agree(theirs.number)
        && ours.gender.agree(theirs.gender)
        && ours.animacy.agree(theirs.animacy)
        && ours.person.agree(theirs.person)
        && ours.name_type.agree(theirs.name_type)
}
