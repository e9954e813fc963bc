//! Who speaks between quotation marks, as far as the words beside them say.

use super::view::View;
use super::{Animacy, FineType, Profile, Quotation, Role};
use crate::document::{Span, WordId};
use crate::syntax::Relation;
use crate::syntax::quotations::{self, closers};

/// How far from a mark the verb of saying may stand.
const REACH: u32 = 8;

/// Sets the `quotation` of each profile, and gives a quoted *I* its speaker's gender.
pub(super) fn attach(view: &View, profiles: &mut [Profile]) {
    let spans = quotations::find(view.document, |word| view.tag(word));
    let mut quotations: Vec<Quotation> = Vec::with_capacity(spans.len());
    for (index, &span) in spans.iter().enumerate() {
        let gap_start = index.checked_sub(1).map_or(0, |before| spans[before].last.0 + 1);
        let gap_end = spans.get(index + 1).map_or(view.document.words.len() as u32, |next| next.first.0);
        let named = attribution(view, profiles, span, gap_start..gap_end);
        quotations.push(Quotation { span, speaker: named.or_else(|| inherited(view, &quotations, span)) });
    }
    for quotation in quotations {
        let start = profiles.partition_point(|profile| profile.span.first <= quotation.span.first);
        let gender = quotation
            .speaker
            .map(|speaker| &profiles[speaker as usize])
            .filter(|speaker| speaker.animacy == Animacy::Animate);
        let gender = gender.map(|speaker| speaker.gender).unwrap_or_default();
        for profile in profiles[start..].iter_mut().take_while(|profile| profile.span.first <= quotation.span.last) {
            profile.quotation = Some(quotation);
            if profile.fine_type == FineType::I {
                profile.gender = gender;
            }
        }
    }
}

/// The subject of a verb of saying next to the quotation, among the unquoted words `around` it.
fn attribution(view: &View, profiles: &[Profile], quotation: Span, around: std::ops::Range<u32>) -> Option<u32> {
    let closes_sentence = view.before(quotation.last) == ".";
    let after = view
        .following(quotation.last)
        .take(REACH as usize)
        .take_while(|word| around.contains(&word.0) && !closes_sentence);
    let before = view.preceding(quotation.first).take(REACH as usize).take_while(|word| around.contains(&word.0));
    // A splitter may end the sentence at "?" or "!", and leave "she asked" to the next one.
    let is_split = view.next(quotation.last).is_none() && matches!(view.before(quotation.last), "?" | "!");
    let next_sentence = (quotation.last.0 + 1..around.end).take(if is_split { 3 } else { 0 }).map(WordId);
    let verb = after.chain(next_sentence).chain(before).find(|&word| view.grammar.is_verb_of_saying(view, word))?;
    subject(view, profiles, verb, around)
}

fn subject(view: &View, profiles: &[Profile], verb: WordId, around: std::ops::Range<u32>) -> Option<u32> {
    let start =
        profiles.partition_point(|profile| profile.span.first.0 < around.start.max(verb.0.saturating_sub(4 * REACH)));
    let near = || {
        let near = (start..).zip(&profiles[start..]);
        near.take_while(|(_, profile)| profile.span.first.0 < around.end.min(verb.0 + REACH))
            .filter(|(_, profile)| profile.role != Role::Possessor && !profile.span.contains(verb))
    };
    let governor = view
        .dependencies
        .parent(verb)
        .filter(|_| matches!(view.relation(verb), Relation::Conj | Relation::Advcl | Relation::Xcomp));
    let parsed = view.child(verb, Relation::Nsubj).or_else(|| view.child(governor?, Relation::Nsubj));
    let found = (parsed.and_then(|subject| near().find(|(_, profile)| profile.root == subject.into())))
        .or_else(|| near().find(|(_, profile)| profile.span.last.0 + 1 == verb.0))
        .or_else(|| near().find(|(_, profile)| profile.span.first.0 == verb.0 + 1));
    found.map(|(index, _)| index as u32)
}

/// A speech goes on after *she said*; a reply that follows at once is by the speaker before last.
fn inherited(view: &View, earlier: &[Quotation], span: Span) -> Option<u32> {
    let (previous, before) = earlier.split_last()?;
    let gap = span.first.0 - previous.span.last.0 - 1;
    if gap == 0 {
        let was_closed =
            closers(view.document.form(previous.span.first)).contains(&view.document.form(previous.span.last));
        if !was_closed {
            return previous.speaker;
        }
        let other =
            before.iter().rev().take(3).find(|other| other.speaker != previous.speaker || other.speaker.is_none())?;
        return other.speaker.filter(|_| previous.span.first.0 - other.span.last.0 <= 4 * REACH);
    }
    let is_speech = view.previous(span.last).is_some_and(|word| view.tag(word).is_punctuation());
    previous.speaker.filter(|_| is_speech && view.sentence(previous.span.last).last.0 + 1 >= span.first.0)
}
