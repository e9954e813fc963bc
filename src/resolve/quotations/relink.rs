//! The links that follow from who speaks.

use rustc_hash::{FxHashMap, FxHashSet};

use super::cues::Speech;
use super::{Attributed, People};
use crate::features::Prepared;
use crate::mention::{FineType, Gender, Role, Source, Usage};
use crate::resolve::link::{Link, Reason};
use crate::resolve::rules::sieve;

/// A less probable speaker or addressee leaves the pronouns as the model has linked them.
const LEAST: f32 = 0.4;

/// By mention, whether it is linked, or is the usual span of a head that has no linked one.
pub(super) fn in_use(prepared: &Prepared, links: &[Link]) -> Vec<bool> {
    if prepared.source == Source::Gold {
        return vec![true; prepared.len()];
    }
    let linked: Vec<_> = links.iter().flat_map(|link| [link.anaphor, link.antecedent]).collect();
    let heads: FxHashSet<_> = linked.iter().map(|&mention| prepared.mentions[mention].head).collect();
    let mut in_use = sieve::usual_mentions(prepared);
    in_use.iter_mut().zip(&prepared.mentions).for_each(|(is_used, mention)| *is_used &= !heads.contains(&mention.head));
    linked.into_iter().for_each(|mention| in_use[mention] = true);
    in_use
}

/// Gives each quotation's *I* and the pronoun of its tag to its speaker, and its *you* to its addressee. Where the corpus
/// names the speakers, its own labels have decided.
pub(super) fn pronouns(people: &People, links: Vec<Link>, quotations: &[Attributed]) -> Vec<Link> {
    let prepared = people.prepared;
    let mut moved: FxHashMap<usize, (usize, f32, &str)> = FxHashMap::default();
    for quotation in quotations {
        let place = |word| prepared.mentions.partition_point(|mention| mention.span.first < word);
        let inside = (place(quotation.span.first)..place(quotation.span.last)).map(|mention| prepared.site(mention));
        // A story that a speaker tells has quotations of its own.
        let inner = crate::syntax::quotations::inner(&prepared.document, quotation.span);
        let own = inside.filter(|it| it.speaker.is_none() && !inner.iter().any(|inner| inner.covers(it.span)));
        let parties = own.filter(|it| it.span.first == it.span.last).filter_map(|mention| match mention.fine_type {
            FineType::I => Some((mention.index, quotation.speaker?, "speaker of the quotation")),
            FineType::You if mention.usage == Usage::Referring => {
                Some((mention.index, quotation.addressee?, "addressee of the quotation"))
            }
            _ => None,
        });
        let tag = quotation.pronoun.zip(quotation.speaker).filter(|&(pronoun, (speaker, chance))| {
            chance > 0.6 && speaker < pronoun && people.owners[pronoun] != people.owners[speaker]
        });
        let all = parties.chain(tag.map(|(pronoun, speaker)| (pronoun, speaker, "speaker of the quotation")));
        moved.extend(
            all.filter(|(.., (_, chance), _)| *chance >= LEAST)
                .map(|(pronoun, (party, chance), why)| (pronoun, (party, chance, why))),
        );
    }
    // What was linked to a pronoun that moves stays with the entity that it leaves.
    let mut stand_ins: FxHashMap<usize, usize> = FxHashMap::default();
    let mut links = links;
    links.sort_by_key(|link| (link.anaphor, link.antecedent));
    let mut kept = Vec::with_capacity(links.len());
    for link in links {
        let stays = |mention: usize| !moved.contains_key(&mention);
        let antecedent =
            if stays(link.antecedent) { Some(link.antecedent) } else { stand_ins.get(&link.antecedent).copied() };
        match (stays(link.anaphor), antecedent) {
            (true, Some(antecedent)) => kept.push(Link { antecedent, ..link }),
            (true, None) => drop(stand_ins.insert(link.antecedent, link.anaphor)),
            (false, Some(antecedent)) => drop(stand_ins.insert(link.anaphor, antecedent)),
            (false, None) => {}
        }
    }
    let mut moved = Vec::from_iter(moved);
    moved.sort_by_key(|(pronoun, _)| *pronoun);
    let link = |(pronoun, (party, chance, why)): (usize, (usize, f32, &str))| Link {
        anaphor: pronoun.max(party),
        antecedent: pronoun.min(party),
        reason: Reason::explained(chance, [(why.to_owned(), chance)]),
    };
    kept.extend(moved.into_iter().filter(|(pronoun, (party, ..))| pronoun != party).map(link));
    kept
}

/// Joins a narrator's *I* to the name that others call them by: that of someone who is often addressed in a turn beside
/// the narrator's, and whom the narration never speaks of.
pub(super) fn narrator(people: &People, speeches: &[Speech], quotations: &[Attributed]) -> Option<Link> {
    let prepared = people.prepared;
    let narrated = || prepared.sites().filter(|mention| !mention.is_quoted() && mention.speaker.is_none());
    let is_i = |tag: &usize| prepared.mentions[*tag].fine_type == FineType::I && !prepared.mentions[*tag].is_quoted();
    let (own, _) = commonest(speeches.iter().filter_map(|speech| people.owners[speech.tag.filter(is_i)?]))?;
    if prepared.sites().any(|it| people.owners[it.index] == Some(own) && prepared.cast().name(it.index).is_some()) {
        return None;
    }
    let acting = narrated().filter(|it| it.role == Role::Subject).filter_map(|it| prepared.cast().bearer(it.index));
    let acting: FxHashSet<_> = acting.collect();
    let speaks = |at: usize| speeches.get(at).and_then(|speech| speech.tag).filter(is_i).is_some();
    let beside = (0..quotations.len())
        .filter(|&at| !speaks(at) && (1..4).any(|far| speaks(at + far) || speaks(at.wrapping_sub(far))));
    let names = beside
        .flat_map(|at| &speeches[at].addressed)
        .filter(|&&it| prepared.cast().bearer(it).is_some_and(|it| !acting.contains(&it)));
    let (name, _) = commonest(names.filter_map(|&name| people.owners[name])).filter(|&(_, count)| count >= 2)?;
    let fits = people.gender(own) == Gender::Unknown || people.gender(own).compatible(people.gender(name));
    fits.then_some(Link {
        anaphor: own.max(name),
        antecedent: own.min(name),
        reason: Reason::Rule("name of the narrator"),
    })
}

fn commonest(entities: impl Iterator<Item = usize>) -> Option<(usize, usize)> {
    let mut counts = FxHashMap::<usize, usize>::default();
    entities.for_each(|entity| *counts.entry(entity).or_default() += 1);
    counts.into_iter().max_by_key(|&(entity, count)| (count, entity))
}
