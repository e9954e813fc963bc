//! The entities that a resolver builds from left to right, as entity features see them.

use rustc_hash::FxHashSet;
use smallvec::SmallVec;

use super::prepared::{Prepared, Site};
use crate::lexicon::Key;
use crate::mention::{Animacy, FineType, Gender, MentionType, Number, Role, SemanticClass};

/// What a group of mentions says about its referent. Pronouns know best, so they overrule nouns.
#[derive(Clone, Copy, Default)]
pub(super) struct Summary {
    pub size: usize,
    pub names: usize,
    pub pronouns: usize,
    pub subjects: usize,
    pub gender: Gender,
    pub number: Number,
    pub animacy: Animacy,
    pub class: SemanticClass,
    pub pronoun: Option<FineType>,
    pub participant: Key,
}

impl Summary {
    fn of(prepared: &Prepared, mention: usize) -> Self {
        let profile = &prepared.mentions[mention];
        let is_pronoun = profile.kind == MentionType::Pronominal;
        Self {
            size: 1,
            names: usize::from(profile.kind == MentionType::Proper),
            pronouns: usize::from(is_pronoun),
            subjects: usize::from(profile.role == Role::Subject),
            gender: profile.gender,
            number: profile.number,
            animacy: profile.animacy,
            class: profile.class,
            pronoun: is_pronoun.then_some(profile.fine_type),
            participant: prepared.voices()[mention].participant,
        }
    }

    fn add(&mut self, other: Self) {
        let (surer, rest) = if other.pronouns > 0 && self.pronouns == 0 { (other, *self) } else { (*self, other) };
        *self = Self {
            size: self.size + other.size,
            names: self.names + other.names,
            pronouns: self.pronouns + other.pronouns,
            subjects: self.subjects + other.subjects,
            gender: surer.gender.or(rest.gender),
            number: surer.number.or(rest.number),
            animacy: surer.animacy.or(rest.animacy),
            class: self.class.or(other.class),
            pronoun: other.pronoun.or(self.pronoun),
            participant: self.participant.or(other.participant),
        };
    }
}

#[derive(Default)]
struct Entity {
    summary: Summary,
    /// In text order.
    members: SmallVec<[u32; 4]>,
}

/// The ways in which an entity has a word.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Holds {
    Text,
    Core,
    Head,
    Word,
    Description,
    Kind,
}

/// The entities of a document, built from left to right. An entity is named by its first mention.
pub(crate) struct Entities<'a> {
    prepared: &'a Prepared,
    /// By mention, the antecedent that a first guess gives it.
    expected: &'a [Option<usize>],
    owners: Vec<usize>,
    entities: Vec<Entity>,
    words: FxHashSet<(u32, Holds, Key)>,
    largest: usize,
    /// By mention, itself and the later mentions that are expected to join it, directly or not.
    futures: Vec<Summary>,
}

/// The next anaphor, an antecedent and that antecedent's entity.
pub(crate) struct Join<'a> {
    pub(super) all: &'a Entities<'a>,
    pub(super) ana: Site<'a>,
    pub(super) antecedent: usize,
    /// The first mention of the antecedent's entity.
    pub(super) first: Site<'a>,
    pub(super) past: &'a Summary,
    pub(super) future: &'a Summary,
}

impl<'a> Entities<'a> {
    pub fn new(prepared: &'a Prepared, expected: &'a [Option<usize>]) -> Self {
        let mut futures: Vec<_> = (0..prepared.len()).map(|mention| Summary::of(prepared, mention)).collect();
        for (anaphor, antecedent) in expected.iter().enumerate().rev() {
            if let Some(antecedent) = *antecedent {
                let future = futures[anaphor];
                futures[antecedent].add(future);
            }
        }
        let (owners, entities, words) = (Vec::new(), Vec::with_capacity(prepared.len()), FxHashSet::default());
        Self { prepared, expected, owners, entities, words, largest: 1, futures }
    }

    /// The entity of a mention that has been pushed.
    pub fn owner(&self, mention: usize) -> usize {
        self.owners[mention]
    }

    /// Puts the next mention into its antecedent's entity, or into a new one, and returns that mention.
    pub fn push(&mut self, antecedent: Option<usize>) -> usize {
        let mention = self.owners.len();
        let owner = antecedent.map_or(mention, |antecedent| self.owners[antecedent]);
        self.owners.push(owner);
        self.entities.push(Entity::default());
        let entity = &mut self.entities[owner];
        entity.summary.add(Summary::of(self.prepared, mention));
        entity.members.push(mention as u32);
        self.largest = self.largest.max(entity.summary.size);

        let wording = &self.prepared.wordings()[mention];
        let whole = [
            (Holds::Text, wording.text),
            (Holds::Core, wording.core),
            (Holds::Head, wording.stem),
            (Holds::Kind, wording.kind),
        ];
        let words = wording.content.iter().map(|stem| (Holds::Word, stem));
        let descriptions = wording.descriptions.iter().map(|stem| (Holds::Description, stem));
        let all = whole.into_iter().chain(words).chain(descriptions).filter(|(_, key)| key.is_some());
        self.words.extend(all.map(|(how, key)| (owner as u32, how, key)));
        mention
    }

    /// The next mention with this antecedent.
    pub fn join(&self, antecedent: usize) -> Join<'_> {
        let (anaphor, owner) = (self.owners.len(), self.owners[antecedent]);
        let (ana, first) = (self.prepared.site(anaphor), self.prepared.site(owner));
        Join { all: self, ana, antecedent, first, past: &self.entities[owner].summary, future: &self.futures[anaphor] }
    }

    pub fn size(&self, owner: usize) -> usize {
        self.entities[owner].summary.size
    }

    /// Whether one of an entity's mentions has the stem of this mention's head.
    pub fn has_head(&self, owner: usize, mention: usize) -> bool {
        self.words.contains(&(owner as u32, Holds::Head, self.prepared.wordings()[mention].stem))
    }

    /// The size of the largest entity.
    pub(super) fn largest(&self) -> usize {
        self.largest
    }

    /// A mention's entity; for one that comes later, that of its expected antecedent.
    pub fn likely_owner(&self, mention: usize) -> Option<usize> {
        self.owners.get(mention).or_else(|| self.owners.get(self.expected[mention]?)).copied()
    }
}

impl Join<'_> {
    pub(super) fn holds(&self, how: Holds, key: Key) -> bool {
        self.all.words.contains(&(self.first.index as u32, how, key))
    }

    /// Some mentions of the antecedent's entity, the latest first.
    pub(super) fn latest(&self, count: usize) -> impl Iterator<Item = usize> {
        self.all.entities[self.first.index].members.iter().rev().take(count).map(|&mention| mention as usize)
    }
}
