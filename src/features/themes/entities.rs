//! The antecedent's entity so far, and how it compares with the anaphor and the mentions expected to follow that.

use super::Theme;
use crate::features::entities::{Holds, Join};
use crate::features::feature::features;
use crate::features::value::Match;
use crate::features::view::Determiner;
use crate::mention::{FineType, Role, SemanticClass};

pub(super) const FEATURES: Theme = &[features! { entity |j|
    /// The number of mentions in the antecedent's entity so far
    "entity_size", Entities: usize = j.past.size;
    /// That size as a share of the largest entity's
    "entity_share_of_largest", Entities: f32 = j.past.size as f32 / j.all.largest() as f32;
    /// The number of names in the antecedent's entity
    "entity_names", Entities: usize = j.past.names;
    /// The number of pronouns in the antecedent's entity
    "entity_pronouns", Entities: usize = j.past.pronouns;
    /// The number of subjects in the antecedent's entity
    "entity_subjects", Entities: usize = j.past.subjects;
    /// The latest pronoun of the antecedent's entity
    "entity_pronoun", Entities: Option<FineType> = j.past.pronoun;
    /// The semantic class of the antecedent's entity
    "entity_class", Entities: SemanticClass = j.past.class;
    /// The fine type of the entity's first mention
    "entity_first_type", Entities: FineType = j.first.fine_type;
    /// The determiner of the entity's first mention
    "entity_first_determiner", Entities: Determiner = j.first.wording().determiner;
    /// The number of sentences before the entity's first mention, up to 8
    "entity_first_sentence", Entities: usize = j.first.sentence.index().min(8);
    /// The sentences back to the entity's latest mention
    "entity_distance", Entities: usize = j.latest(1).next().map_or(0, |member| sentences_to(j, member));
    /// The number of the entity's mentions, up to 8, that are at most three sentences back
    "entity_recent_mentions", Entities: usize = j.latest(8).filter(|&member| sentences_to(j, member) <= 3).count();
    /// The number of the entity's mentions, up to 8, that come after the antecedent
    "entity_mentions_between", Entities: usize = j.latest(8).filter(|&member| member > j.antecedent).count();
    /// How prominent the entity is: each of its last 8 mentions counts 8, twice that as a subject, and half for each sentence back
    "entity_salience", Entities: usize = j.latest(8).map(|member| salience(j, member)).sum();
    /// The grammatical role of the entity's latest mention
    "entity_last_role", Entities: Option<Role> = j.latest(1).next().map(|member| j.ana.prepared.mentions[member].role);
    /// The number of the entity's last 8 mentions that are, like the anaphor, quoted or not
    "entity_mentions_in_voice", Entities: usize =
        j.latest(8).filter(|&member| j.ana.prepared.mentions[member].is_quoted() == j.ana.is_quoted()).count();
    /// How the genders of the two entities compare
    "entity_genders", Entities: Match = Match::of(j.future.gender, j.past.gender);
    /// How the numbers of the two entities compare
    "entity_numbers", Entities: Match = Match::of(j.future.number, j.past.number);
    /// How the animacies of the two entities compare
    "entity_animacies", Entities: Match = Match::of(j.future.animacy, j.past.animacy);
    /// How the semantic classes of the two entities compare
    "entity_classes", Entities: Match = Match::of(j.future.class, j.past.class);
    /// How the pronouns of the two entities compare
    "entity_pronoun_match", Entities: Match = Match::of(j.future.pronoun, j.past.pronoun);
    /// How the people compare that the two entities' I and you stand for
    "entity_participants", Entities: Match = Match::of(j.future.participant, j.past.participant);
    /// A mention of the entity has the anaphor's words
    "entity_has_text", Entities: bool = j.holds(Holds::Text, j.ana.wording().text);
    /// A mention of the entity has the anaphor's content words up to the head
    "entity_has_core", Entities: bool = j.holds(Holds::Core, j.ana.wording().core);
    /// A mention of the entity has a head with the stem of the anaphor's
    "entity_has_head", Entities: bool = j.holds(Holds::Head, j.ana.wording().stem);
    /// The text equates a mention of the entity with the anaphor's head noun
    "entity_is_described", Entities: bool = j.holds(Holds::Description, j.ana.wording().stem);
    /// A mention of the entity is of the anaphor's kind
    "entity_has_kind", Entities: bool = j.holds(Holds::Kind, j.ana.wording().kind);
    /// The number of the anaphor's content words that the entity lacks
    "entity_words_added", Entities: usize = j.ana.wording().content.iter().filter(|&stem| !j.holds(Holds::Word, stem)).count();
    /// The number of the anaphor's proper nouns that the entity lacks
    "entity_names_added", Entities: usize = j.ana.wording().names.iter().filter(|&stem| !j.holds(Holds::Word, stem)).count();
    /// One of the entity's last three mentions lies around or inside the anaphor
    "entity_encloses", Entities: bool = j.latest(3).any(|member| j.ana.prepared.nested(member, j.ana.index));
    /// One of the entity's last three mentions and the anaphor are the subject and another argument of one word
    "entity_has_co_argument", Entities: bool = j.latest(3).any(|member| j.ana.prepared.co_arguments(member, j.ana.index));
    /// The entity says the quotation that the anaphor stands in, where that has a known speaker
    "entity_says_quotation", Entities: Option<bool> =
        j.ana.prepared.quoted_speaker(j.ana.index).and_then(|speaker| Some(j.all.likely_owner(speaker)? == j.first.index));
    /// How the entities of the two mentions' possessors compare
    "owner_entities", Entities: Match = Match::of(possessor(j, j.ana.index), possessor(j, j.antecedent));
    /// The number of later mentions that are expected to join the anaphor
    "later_mentions", Entities: usize = j.future.size - 1;
    /// The number of names among the anaphor and the mentions expected to join it
    "later_names", Entities: usize = j.future.names;
    /// A pronoun among the anaphor and the mentions expected to join it
    "later_pronoun", Entities: Option<FineType> = j.future.pronoun;
}];

fn sentences_to(j: &Join, member: usize) -> usize {
    j.ana.sentence.index().saturating_sub(j.ana.prepared.mentions[member].sentence.index())
}

fn salience(j: &Join, member: usize) -> usize {
    let weight: usize = if j.ana.prepared.mentions[member].role == Role::Subject { 16 } else { 8 };
    weight >> sentences_to(j, member).min(5)
}

/// The entity of the possessor that opens a mention.
fn possessor(j: &Join, mention: usize) -> Option<usize> {
    j.all.likely_owner(j.ana.prepared.site(mention).possessor()?)
}
