//! The gender of each named person. A title is firm, and a first name gives way to the pronouns that the text uses.

use super::{Cast, Text, Title};
use crate::mention::{Animacy, FineType, Gender, MentionType, Number, Profile, Role, SemanticClass, Shape};

/// How many sentences back someone else may take a pronoun's vote away.
const REACH: u32 = 3;

/// For *he*, *she* and *they*.
type Votes = [f32; 3];
const THEY: usize = 2;

fn side(gender: Gender) -> Option<usize> {
    [Gender::Male, Gender::Female].iter().position(|&other| other == gender)
}

pub(super) fn settle(cast: &mut Cast, text: Text) {
    let mut titled = vec![Gender::Unknown; cast.bearers.len()];
    for form in cast.forms.iter().filter(|form| form.spelling.is_person) {
        let ([bearer], spelling) = (&form.bearers[..], &form.spelling) else { continue };
        titled[*bearer as usize] = titled[*bearer as usize].or(spelling.gender);
    }
    // The fullest name comes first: what *Kelly* says as a first name does not count for *Tom Kelly*.
    let mut forms: Vec<_> = cast.forms.iter().filter(|form| form.spelling.is_person).collect();
    forms.sort_by_key(|form| std::cmp::Reverse(form.spelling.parts.len()));
    let mut guessed: Vec<Option<Gender>> = vec![None; cast.bearers.len()];
    for form in forms {
        let ([bearer], spelling) = (&form.bearers[..], &form.spelling) else { continue };
        let may_be_first_name = spelling.parts.len() > 1 || spelling.title == Title::None;
        let listed = spelling.first_name.filter(|_| may_be_first_name).unwrap_or_default();
        // A mention's own gender has heard the user's lexicon.
        let own = text.mentions[form.uses[0] as usize].gender;
        guessed[*bearer as usize].get_or_insert(if side(own).and(side(listed)).is_some() { own } else { listed });
    }
    for (bearer, (&titled, guessed)) in cast.bearers.iter_mut().zip(titled.iter().zip(guessed)) {
        bearer.gender = titled.or(guessed.unwrap_or_default());
    }
    let votes = votes(cast, text);
    for (bearer, (titled, votes)) in cast.bearers.iter_mut().zip(titled.into_iter().zip(votes)) {
        bearer.takes_they = titled == Gender::Unknown && votes[THEY] >= 2.0 && votes[THEY] > votes[0] + votes[1];
        bearer.gender = if bearer.takes_they { Gender::Unknown } else { titled.or(verdict(bearer.gender, votes)) };
    }
}

fn verdict(guessed: Gender, votes: Votes) -> Gender {
    let shown = if votes[0] > votes[1] { Gender::Male } else { Gender::Female };
    let (most, least) = (votes[0].max(votes[1]), votes[0].min(votes[1]));
    match guessed {
        Gender::Unknown if most >= 3.0 && most >= 3.0 * least => shown,
        _ if guessed == shown || most < 2.0 || guessed == Gender::Unknown => guessed,
        _ if most > 2.0 * least => shown,
        _ => Gender::Unknown,
    }
}

/// By bearer, the pronouns that follow it as a subject and that nobody else could claim.
fn votes(cast: &Cast, Text { mentions, .. }: Text) -> Vec<Votes> {
    let mut votes = vec![Votes::default(); cast.bearers.len()];
    // The last subject that is a name, while no other person has come after it.
    let mut topic: Option<(u32, &Profile)> = None;
    // By gender, the last sentence in which a noun or a name may have had it, and whose name that was.
    let mut latest = [[None::<(u32, Option<u32>)>; 2]; 2];
    // The last sentence with a plural or a group that *they* may stand for.
    let mut latest_group = None;
    for (index, mention) in mentions.iter().enumerate().filter(|&(index, _)| !cast.is_piece(index)) {
        if mention.kind != MentionType::Pronominal
            && mention.number != Number::Singular
            && mention.animacy != Animacy::Inanimate
            && !cast.is_person(index)
        {
            latest_group = Some(mention.sentence);
            continue;
        }
        if let (FineType::They, Role::Subject | Role::Possessor, Some((bearer, name))) =
            (mention.fine_type, mention.role, topic)
        {
            let is_near = mention.sentence.0 <= name.sentence.0 + 1 && mention.quotation == name.quotation;
            let is_claimed = latest_group.is_some_and(|group| group >= name.sentence) || name.shape == Shape::Conjunct;
            let is_own = mention.role == Role::Possessor && mention.sentence == name.sentence;
            votes[bearer as usize][THEY] += if !is_near || is_claimed {
                0.0
            } else if is_own {
                1.0
            } else {
                0.5
            };
        }
        let is_person = cast.is_person(index) || mention.class == SemanticClass::Person;
        if let (FineType::He | FineType::She, Some(own)) = (mention.fine_type, side(mention.gender)) {
            let Some((bearer, name)) = topic else { continue };
            let is_near = mention.sentence.0 <= name.sentence.0 + 1 && mention.quotation == name.quotation;
            let is_rival =
                |&(sentence, other): &(u32, _)| other != Some(bearer) && sentence + REACH >= mention.sentence.0;
            let is_claimed = latest[own].iter().flatten().any(is_rival);
            let is_own = side(cast.bearers[bearer as usize].gender) == Some(own);
            votes[bearer as usize][own] += match mention.role {
                _ if mention.reflexive && mention.sentence == name.sentence => 2.0,
                Role::Subject | Role::Possessor if is_near && (is_own || !is_claimed) => 1.0,
                _ => 0.0,
            };
            topic = topic.filter(|_| mention.role != Role::Subject || is_near);
        } else if mention.kind != MentionType::Pronominal && is_person && mention.role != Role::Predicate {
            let bearer = cast.bearer(index);
            let gender = if cast.is_person(index) { cast.gender(index) } else { mention.gender };
            for own in (0..2).filter(|&own| side(gender).is_none_or(|side| side == own)) {
                let [last, before] = latest[own];
                let is_same = last.is_some_and(|(_, other)| other == bearer);
                latest[own] = [Some((mention.sentence.0, bearer)), if is_same { before } else { last }];
            }
            let is_inside = topic.is_some_and(|(_, name)| name.span.covers(mention.span));
            if !is_inside {
                topic = bearer
                    .filter(|_| mention.role == Role::Subject && cast.is_person(index))
                    .map(|bearer| (bearer, mention));
            }
        }
    }
    votes
}
