//! Turns a response into its key, one cause after another, as Kummerfeld and Klein (2013) do.

use rustc_hash::{FxHashMap, FxHashSet};

use super::examine::{Examined, Mention};
use super::kinds::Scheme;
use super::{Cause, Side};
use crate::Choice;
use crate::score::{Counts, count_labelled};

/// By cause.
#[derive(Default)]
pub(super) struct Repairs {
    pub errors: Vec<usize>,
    pub counts: Vec<Counts>,
}

/// By mention, its entity in the key and in the response as repaired so far.
struct State {
    key: Vec<Option<u32>>,
    response: Vec<Option<u32>>,
    unused: u32,
}

impl Repairs {
    /// Also gives each faulty link the cause whose repair mends or removes it.
    pub fn make(document: &mut Examined, scheme: &Scheme) -> Self {
        let Examined { mentions, links, .. } = document;
        let [key, response] = [0, 1].map(|side| Vec::from_iter(mentions.iter().map(|mention| mention.entities[side])));
        let unused = response.iter().flatten().max().map_or(0, |last| last + 1);
        let (mut state, mut repairs) = (State { key, response, unused }, Self::default());
        let conventions = Side::BOTH.map(|side| conventions(mentions, side, scheme));
        for &cause in Cause::CHOICES {
            repairs.errors.push(match cause {
                // Those mentions are paired from the start.
                Cause::Boundary => mentions.iter().filter(|mention| mention.is_redrawn).count(),
                Cause::Scheme => {
                    let [wanted, made] = conventions.each_ref().map(|own| |mention: usize| own[mention].is_some());
                    state.remove(made) + state.detach(made) + state.add(wanted) + state.attach(wanted)
                }
                Cause::ExtraMention => state.remove(|_| true),
                Cause::MissingMention => state.add(|_| true),
                Cause::Merged => state.divide(),
                Cause::Split => state.unite(),
            });
            repairs.counts.push(count_labelled(&state.key, &state.response));
            for link in links.iter_mut().filter(|link| !link.is_right && link.cause.is_none()) {
                let [anaphor, antecedent] = link.mentions;
                let joins = |labels: &[Option<u32>]| labels[anaphor].is_some() && labels[anaphor] == labels[antecedent];
                if joins(&state.key) == joins(&state.response) {
                    link.cause = Some(cause);
                    let own = &conventions[link.side as usize];
                    link.convention = own[anaphor].or(own[antecedent]).filter(|_| cause == Cause::Scheme);
                }
            }
        }
        repairs
    }
}

/// By mention, its kind if only this side marks that. Where the other side has no singletons, it also lacks a mention
/// that has only such neighbours in its chain, which then gets their kind.
fn conventions(mentions: &[Mention], side: Side, scheme: &Scheme) -> Vec<Option<&'static str>> {
    let own: Vec<_> = mentions.iter().map(|mention| scheme.convention(mention, side)).collect();
    let (mut chains, other) = (FxHashMap::<u32, Vec<usize>>::default(), Side::BOTH[1 - side as usize]);
    for (at, mention) in mentions.iter().enumerate().filter(|_| scheme.lacks_singletons(other)) {
        mention.entities[side as usize].into_iter().for_each(|entity| chains.entry(entity).or_default().push(at));
    }
    let mut kinds = own.clone();
    for chain in chains.into_values() {
        for (place, &at) in chain.iter().enumerate().filter(|&(_, &at)| mentions[at].entities[other as usize].is_none())
        {
            let neighbours = [place.checked_sub(1).map(|before| &chain[before]), chain.get(place + 1)];
            let theirs: Option<Vec<_>> = neighbours.into_iter().flatten().map(|&neighbour| own[neighbour]).collect();
            kinds[at] = own[at].or(theirs.and_then(|theirs| theirs.last().copied()));
        }
    }
    kinds
}

impl State {
    fn fresh(&mut self) -> u32 {
        self.unused += 1;
        self.unused - 1
    }

    fn remove(&mut self, is_meant: impl Fn(usize) -> bool) -> usize {
        let extra = (0..self.key.len()).filter(|&at| self.key[at].is_none() && is_meant(at));
        extra.filter_map(|at| self.response[at].take()).count()
    }

    /// A missing mention joins the nearest mention of its entity that the response has, looking back first.
    fn add(&mut self, is_meant: impl Fn(usize) -> bool) -> usize {
        let mut nearest: FxHashMap<_, _> =
            self.key.iter().zip(&self.response).rev().filter_map(|(a, b)| a.zip(*b)).collect();
        let mut added = 0;
        for at in 0..self.key.len() {
            let Some(entity) = self.key[at] else { continue };
            if self.response[at].is_none() && is_meant(at) {
                self.response[at] = Some(nearest.get(&entity).copied().unwrap_or_else(|| self.fresh()));
                added += 1;
            }
            nearest.extend(self.response[at].map(|own| (entity, own)));
        }
        added
    }

    /// Where such a mention brings another entity into a chain, that entity leaves it.
    fn detach(&mut self, is_meant: impl Fn(usize) -> bool) -> usize {
        let (mut parts, mut open, mut cuts) = (FxHashMap::default(), FxHashSet::default(), 0);
        for at in 0..self.key.len() {
            let Some(part @ (_, own)) = self.key[at].zip(self.response[at]) else { continue };
            let is_later = !open.insert(own);
            let leaves = is_later && is_meant(at) && !parts.contains_key(&part);
            cuts += usize::from(leaves);
            self.response[at] = Some(*parts.entry(part).or_insert_with(|| if leaves { self.fresh() } else { own }));
        }
        cuts
    }

    /// Where such a mention starts its entity anew in another chain, that part joins the one before.
    fn attach(&mut self, is_meant: impl Fn(usize) -> bool) -> usize {
        let (mut parts, mut latest, mut joins) = (FxHashMap::default(), FxHashMap::default(), 0);
        for at in 0..self.key.len() {
            let Some(part @ (entity, own)) = self.key[at].zip(self.response[at]) else { continue };
            let earlier = latest
                .get(&entity)
                .copied()
                .filter(|&earlier| earlier != own && is_meant(at) && !parts.contains_key(&part));
            joins += usize::from(earlier.is_some());
            let home = *parts.entry(part).or_insert(earlier.unwrap_or(own));
            self.response[at] = Some(home);
            latest.insert(entity, home);
        }
        joins
    }

    fn divide(&mut self) -> usize {
        let (before, mut parts) = (self.chains(), FxHashMap::default());
        for (key, response) in self.key.iter().zip(&mut self.response) {
            let next = parts.len() as u32;
            *response = key.zip(*response).map(|part| *parts.entry(part).or_insert(next));
        }
        parts.len() - before
    }

    fn unite(&mut self) -> usize {
        let before = self.chains();
        self.response.clone_from(&self.key);
        before - self.chains()
    }

    fn chains(&self) -> usize {
        FxHashSet::from_iter(self.response.iter().flatten()).len()
    }
}
