//! The partial entities of the sieve, and what their mentions say together.

use smallvec::{SmallVec, smallvec};

use crate::features::Prepared;
use crate::lexicon::Key;
use crate::mention::{Animacy, Gender, MentionType, NameType, Number, Person, Profile};
use crate::resolve::rules::constraints::Commitments;

/// The known values that an entity's mentions have for one attribute.
#[derive(Clone, Copy, Default)]
pub(super) struct Values(u16);

impl Values {
    fn of(value: u8, unknown: u8) -> Self {
        Self(if value == unknown { 0 } else { 1 << value })
    }

    /// An unknown value matches any other.
    pub fn agree(self, other: Self) -> bool {
        self.0 == 0 || other.0 == 0 || self.0 & other.0 != 0
    }

    pub fn is_known(self) -> bool {
        self.0 != 0
    }
}

#[derive(Clone, Copy, Default)]
pub(super) struct Attributes {
    pub gender: Values,
    pub number: Values,
    pub animacy: Values,
    pub person: Values,
    pub name_type: Values,
}

impl Attributes {
    fn of(mention: &Profile) -> Self {
        Self {
            gender: Values::of(mention.gender as u8, Gender::Unknown as u8),
            number: Values::of(mention.number as u8, Number::Unknown as u8),
            animacy: Values::of(mention.animacy as u8, Animacy::Unknown as u8),
            person: Values::of(mention.person as u8, Person::Unknown as u8),
            name_type: Values::of(mention.ner as u8, NameType::None as u8),
        }
    }

    fn add(&mut self, other: Self) {
        self.gender.0 |= other.gender.0;
        self.number.0 |= other.number.0;
        self.animacy.0 |= other.animacy.0;
        self.person.0 |= other.person.0;
        self.name_type.0 |= other.name_type.0;
    }
}

/// A set in ascending order. Most entities have few words, which then need no memory of their own.
#[derive(Default)]
pub(super) struct Keys(SmallVec<[u64; 2]>);

impl Keys {
    fn with(mut self, keys: impl IntoIterator<Item = u64>) -> Self {
        for key in keys {
            if let Err(place) = self.0.binary_search(&key) {
                self.0.insert(place, key);
            }
        }
        self
    }

    fn add(&mut self, other: Self) {
        *self = std::mem::take(self).with(other.0);
    }

    pub fn contains(&self, key: Key) -> bool {
        self.0.binary_search(&key.0).is_ok()
    }

    pub fn is_subset(&self, other: &Self) -> bool {
        self.0.iter().all(|&key| other.contains(Key(key)))
    }
}

#[derive(Default)]
pub(super) struct Entity {
    /// In no order.
    pub members: SmallVec<[usize; 2]>,
    first: usize,
    pub attributes: Attributes,
    pub heads: Keys,
    /// The stems of all content words.
    pub words: Keys,
    /// The speaker whom its *I* or *you* stands for.
    pub participant: Key,
    pub commitments: Commitments,
}

pub(super) struct Entities {
    entities: Vec<Entity>,
    /// By mention, its place in `entities`.
    owners: Vec<usize>,
}

impl Entities {
    pub fn new(prepared: &Prepared, commitments: &[Commitments]) -> Self {
        let alone = |(mention, commitments): (usize, Commitments)| {
            let (profile, wording) = (&prepared.mentions[mention], &prepared.wordings()[mention]);
            Entity {
                members: smallvec![mention],
                first: mention,
                attributes: Attributes::of(profile),
                heads: Keys::default().with((profile.kind != MentionType::Pronominal).then_some(wording.head.0)),
                words: Keys::default().with(wording.content.iter().map(|key| key.0)),
                participant: prepared.voices()[mention].participant,
                commitments,
            }
        };
        Self {
            entities: commitments.iter().cloned().enumerate().map(alone).collect(),
            owners: (0..prepared.len()).collect(),
        }
    }

    #[inline]
    pub fn of(&self, mention: usize) -> &Entity {
        &self.entities[self.owners[mention]]
    }

    pub fn is_first(&self, mention: usize) -> bool {
        self.of(mention).first == mention
    }

    #[inline]
    pub fn differ(&self, a: usize, b: usize) -> bool {
        self.owners[a] != self.owners[b]
    }

    /// The smaller entity moves into the larger, so that no mention moves often.
    pub fn merge(&mut self, a: usize, b: usize, prepared: &Prepared) {
        let mut places = [self.owners[a], self.owners[b]];
        places.sort_by_key(|&place| self.entities[place].members.len());
        let smaller = std::mem::take(&mut self.entities[places[0]]);
        smaller.members.iter().for_each(|&member| self.owners[member] = places[1]);
        let larger = &mut self.entities[places[1]];
        larger.members.extend(smaller.members);
        larger.first = larger.first.min(smaller.first);
        larger.attributes.add(smaller.attributes);
        larger.commitments.add(&smaller.commitments, prepared);
        larger.heads.add(smaller.heads);
        larger.words.add(smaller.words);
        larger.participant = larger.participant.or(smaller.participant);
    }
}
