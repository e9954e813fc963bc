//! A conversation as a hidden Markov model, whose state at each quotation is its speaker and its addressee.
//!
//! So one *said Ann* decides the untagged turns before and after it, and a turn's probability is its confidence. The
//! weights were chosen on the development novels.

use rustc_hash::FxHashMap;

use super::cues::{Speech, Step};
use super::{Attributed, People};
use crate::mention::{FineType, MentionType, Role};

/// So many people may take part in a turn, beside somebody unknown.
const MOST: usize = 6;
/// The people of a conversation are looked for in so many quotations on either side, and in so many words before.
const QUOTATIONS: usize = 24;
const WORDS: u32 = 500;

/// An entity, or somebody unknown.
type Party = Option<usize>;

/// Who may take part in a turn.
struct Participants {
    /// Each with the chance of entering the conversation here, and a mention of theirs that is near.
    parties: Vec<(Party, f32, usize)>,
}

impl Participants {
    fn new(people: &People, speeches: &[Speech], at: usize) -> Self {
        let (prepared, span) = (people.prepared, speeches[at].span);
        let mut weights = FxHashMap::<usize, (f32, f32, usize)>::default();
        let mut count = |mention: usize, weight: f32| {
            let Some(entity) = people.owners[mention] else { return };
            let entry = weights.entry(entity).or_default();
            let (best, mention) = if weight > entry.1 { (weight, mention) } else { (entry.1, entry.2) };
            *entry = (entry.0 + weight, best, mention);
        };
        for (other, speech) in speeches.iter().enumerate().take(at + QUOTATIONS).skip(at.saturating_sub(QUOTATIONS)) {
            let words = speech.span.first.0.abs_diff(span.first.0) as f32;
            let nearness = 0.85_f32.powi(other.abs_diff(at) as i32) / (1.0 + words / 1000.0);
            speech.tag.iter().for_each(|&tag| count(tag, if other == at { 100.0 } else { 3.0 * nearness }));
            speech.addressed.iter().chain(&speech.listener).for_each(|&name| count(name, 2.0 * nearness));
        }
        let place = |word: u32| prepared.mentions.partition_point(|mention| mention.span.first.0 < word);
        for mention in (place(span.first.0.saturating_sub(WORDS))..place(span.last.0 + 40)).map(|it| prepared.site(it))
        {
            if !mention.is_quoted() && people.person(mention.index).is_some() {
                let words = mention.span.first.0.abs_diff(span.first.0).min(mention.span.first.0.abs_diff(span.last.0));
                let prominence = if mention.role == Role::Subject { 1.0 } else { 0.4 };
                count(mention.index, prominence / (1.0 + words as f32 / 30.0));
            }
        }
        let mut parties: Vec<_> =
            weights.into_iter().map(|(entity, (weight, _, mention))| (Some(entity), weight, mention)).collect();
        parties.sort_by(|a, b| b.1.total_cmp(&a.1).then(a.0.cmp(&b.0)));
        parties.truncate(MOST);
        parties.push((None, 0.3, 0));
        parties.iter_mut().for_each(|party| party.1 = party.1.min(10.0));
        let sum: f32 = parties.iter().map(|party| party.1).sum();
        parties.iter_mut().for_each(|party| party.1 /= sum);
        Self { parties }
    }

    /// Each speaker with each addressee, and their chances of entering.
    fn states(&self) -> impl Iterator<Item = [(Party, f32); 2]> + Clone {
        self.parties
            .iter()
            .flat_map(|speaker| self.parties.iter().map(|other| [(speaker.0, speaker.1), (other.0, other.1)]))
    }
}

/// How well a quotation's own cues fit a speaker and an addressee.
fn evidence(people: &People, speech: &Speech, speaker: Party, addressee: Party) -> f32 {
    if speaker == addressee && speaker.is_some() {
        return 0.0;
    }
    let is = |party: Party, mention: usize| party.is_some() && party == people.owners[mention];
    let is_third = |mention: usize| matches!(people.prepared.mentions[mention].fine_type, FineType::He | FineType::She);
    let factor = |holds: bool, factor: f32| if holds { factor } else { 1.0 };
    let of_tag = |tag: usize| {
        let is_narrator = speaker.is_some_and(|it| people.prepared.mentions[it].fine_type == FineType::I);
        let fits =
            speaker.is_some_and(|it| people.gender(it).compatible(people.prepared.genders()[tag])) && !is_narrator;
        let is_noun = people.prepared.mentions[tag].kind == MentionType::Nominal;
        match is(speaker, tag) {
            true if is_third(tag) => 4.0,
            true if is_noun => 10.0,
            true => 1000.0,
            false if is_third(tag) => factor(!fits, 0.01),
            false => factor(!fits, 0.1),
        }
    };
    let acts = |(actor, weight): (Option<usize>, f32)| {
        factor(speech.tag.is_none() && actor.is_some_and(|it| is(speaker, it)), weight)
    };
    speech.tag.map_or(1.0, of_tag)
        * speech.actors.into_iter().zip([6.0, 3.0]).map(acts).product::<f32>()
        * factor(speech.listener.is_some_and(|it| is(addressee, it)), 8.0)
        * factor(speech.addressed.iter().any(|&it| is(addressee, it)), 15.0)
        * factor(speech.addressed.iter().any(|&it| is(speaker, it)), 0.02)
        * factor(speech.spoken_of.iter().any(|&it| is(speaker, it)), 0.1)
        * factor(speech.spoken_of.iter().any(|&it| is(addressee, it)), 0.3)
}

/// The chances that the same two go on, that they change places, that one of them stays, and that both are new.
fn moves(step: Step) -> [f32; 4] {
    match step {
        Step::GoesOn => [0.98, 0.01, 0.008, 0.002],
        Step::SameParagraph => [0.9, 0.04, 0.05, 0.01],
        Step::Reply => [0.01, 0.8, 0.1, 0.02],
        Step::After(0..100) => [0.35, 0.45, 0.25, 0.05],
        Step::After(100..400) => [0.2, 0.2, 0.35, 0.25],
        Step::After(_) => [0.03, 0.03, 0.14, 0.8],
    }
}

fn transition(
    [same, swap, one, new]: [f32; 4],
    [(was, _), (was_to, _)]: [(Party, f32); 2],
    now: [(Party, f32); 2],
) -> f32 {
    let [(speaker, enters), (addressee, is_called)] = now;
    let when = |holds: bool, chance: f32| if holds { chance } else { 0.0 };
    let turns_to_other = when(speaker == was_to, 0.3) + when(speaker == was, if same > swap { 0.5 } else { 0.05 });
    let breaks_in = when(addressee == was, 0.45) + when(addressee == was_to, 0.15);
    when((speaker, addressee) == (was, was_to), same)
        + when((speaker, addressee) == (was_to, was), swap)
        + one * (turns_to_other * is_called + breaks_in * enters)
        + new * enters * is_called
}

fn normalised(mut values: Vec<f32>) -> Vec<f32> {
    let sum = values.iter().sum::<f32>().max(f32::MIN_POSITIVE);
    values.iter_mut().for_each(|value| *value /= sum);
    values
}

pub(super) fn decide(people: &People, speeches: &[Speech]) -> Vec<Attributed> {
    let participants: Vec<_> = (0..speeches.len()).map(|at| Participants::new(people, speeches, at)).collect();
    let states: Vec<Vec<_>> = participants.iter().map(|present| present.states().collect()).collect();
    let fits =
        |at: usize| states[at].iter().map(move |[speaker, other]| evidence(people, &speeches[at], speaker.0, other.0));
    let mut forward: Vec<Vec<f32>> = Vec::with_capacity(speeches.len());
    for (at, speech) in speeches.iter().enumerate() {
        let moves = moves(speech.step);
        let reach = |&now: &[(Party, f32); 2]| match forward.last() {
            Some(before) => {
                states[at - 1].iter().zip(before).map(|(&was, chance)| chance * transition(moves, was, now)).sum()
            }
            None => now[0].1 * now[1].1,
        };
        forward.push(normalised(states[at].iter().map(reach).zip(fits(at)).map(|(reach, fit)| reach * fit).collect()));
    }
    let mut attributed = Vec::with_capacity(speeches.len());
    let mut backward = vec![1.0; states.last().map_or(0, Vec::len)];
    for (at, speech) in speeches.iter().enumerate().rev() {
        let (chances, parties) =
            (normalised(forward[at].iter().zip(&backward).map(|(a, b)| a * b).collect()), &participants[at].parties);
        let likeliest = |role: usize| {
            let chance = |party: Party| {
                states[at].iter().zip(&chances).filter(|(state, _)| state[role].0 == party).map(|it| it.1).sum::<f32>()
            };
            let best = parties
                .iter()
                .map(|&(party, _, mention)| (party, mention, chance(party)))
                .max_by(|a, b| a.2.total_cmp(&b.2))?;
            best.0.map(|_| (best.1, best.2.min(1.0)))
        };
        let is_third = |&tag: &usize| matches!(people.prepared.mentions[tag].fine_type, FineType::He | FineType::She);
        attributed.push(Attributed {
            span: speech.span,
            speaker: likeliest(0),
            addressee: likeliest(1),
            pronoun: speech.tag.filter(is_third),
        });
        let (moves, ahead): (_, Vec<f32>) =
            (moves(speech.step), fits(at).zip(&backward).map(|(fit, rest)| fit * rest).collect());
        let leads = |&was: &[(Party, f32); 2]| {
            states[at].iter().zip(&ahead).map(|(&now, ahead)| ahead * transition(moves, was, now)).sum()
        };
        backward = normalised(at.checked_sub(1).map_or(&[][..], |at| &states[at]).iter().map(leads).collect());
    }
    attributed.reverse();
    attributed
}
