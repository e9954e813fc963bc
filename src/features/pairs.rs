//! The catalogue's pair features for one document.

use std::ops::{BitOr, Range};

use super::properties::has_layer;
use super::strings::Strings;
use super::{Distance, Flag, nearest};
use crate::document::{Document, EntityId, Layer, SentenceId, Span, WordId};
use crate::mention::{Animacy, Gender, Number, Person, Profile, SpeakerId};

/// All yes-or-no features of one pair.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Flags(pub u16);

const _: () = assert!(Flag::ALL.len() <= u16::BITS as usize);

impl Flags {
    #[inline]
    pub(super) fn of(flag: Flag, holds: bool) -> Self {
        Self(u16::from(holds) << flag as u16)
    }

    #[inline]
    pub fn has(self, flag: Flag) -> bool {
        self.0 >> flag as u16 & 1 != 0
    }
}

impl BitOr for Flags {
    type Output = Self;

    #[inline]
    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

/// Who says a mention.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Voice {
    Narrator,
    Speaker(SpeakerId),
    /// A quoted person, known by the head of the mention that names them.
    Quoted(u32),
    /// Somebody unknown, in the quotation that starts at this word.
    Quotation(WordId),
}

/// What pair features need of a mention, apart from its strings.
struct Summary {
    /// `None` for a zero.
    span: Option<Span>,
    position: WordId,
    sentence: SentenceId,
    entity: Option<EntityId>,
    gender: Gender,
    number: Number,
    animacy: Animacy,
    voice: Voice,
}

/// Compares any two mentions of a document, each known by its row; the antecedent's row is the lower.
pub(crate) struct Pairs {
    mentions: Vec<Summary>,
    strings: Strings,
    nearest: Vec<[Option<u32>; 4]>,
    has_dependencies: bool,
}

impl Pairs {
    pub fn new(document: &Document, profiles: &[Profile]) -> Self {
        let strings = Strings::new(document, profiles);
        let summary = |profile: &Profile| Summary {
            span: profile.extent.hull(),
            position: profile.span.first,
            sentence: profile.sentence,
            entity: profile.entity,
            gender: profile.gender,
            number: profile.number,
            animacy: profile.animacy,
            voice: voice(profile, profiles, &strings),
        };
        Self {
            mentions: profiles.iter().map(summary).collect(),
            nearest: nearest::find(profiles, &strings),
            has_dependencies: has_layer(document, Layer::Dependencies),
            strings,
        }
    }

    pub fn mention_count(&self) -> usize {
        self.mentions.len()
    }

    /// Whether the flag is null in this document. It is then false in every [`Flags`].
    pub fn lacks(&self, flag: Flag) -> bool {
        flag.feature().needs == Some(Layer::Dependencies) && !self.has_dependencies
    }

    /// The label: both have the same gold entity.
    #[inline]
    pub fn coreferent(&self, anaphor: usize, antecedent: usize) -> bool {
        let entity = self.mentions[anaphor].entity;
        entity.is_some() && entity == self.mentions[antecedent].entity
    }

    #[inline]
    pub fn distance(&self, distance: Distance, anaphor: usize, antecedent: usize) -> u32 {
        match distance {
            Distance::Sentences => self.mentions[anaphor].sentence.0.abs_diff(self.mentions[antecedent].sentence.0),
            Distance::Mentions => anaphor.abs_diff(antecedent) as u32,
        }
    }

    #[inline]
    pub fn flags(&self, anaphor: usize, antecedent: usize) -> Flags {
        let nearest = nearest::FLAGS.into_iter().zip(self.nearest[anaphor]);
        let flags = self.comparison(anaphor, antecedent);
        nearest.fold(flags, |flags, (flag, found)| flags | Flags::of(flag, found == Some(antecedent as u32)))
    }

    /// Appends the flags of an anaphor with each of a run of antecedents, faster than [`flags`](Self::flags) would.
    pub fn extend_flags(&self, anaphor: usize, antecedents: Range<usize>, all: &mut Vec<Flags>) {
        let start = all.len();
        all.extend(antecedents.clone().map(|antecedent| self.comparison(anaphor, antecedent)));
        for (flag, found) in nearest::FLAGS.into_iter().zip(self.nearest[anaphor]) {
            if let Some(found) = found.map(|found| found as usize).filter(|found| antecedents.contains(found)) {
                let flags = &mut all[start + found - antecedents.start];
                *flags = *flags | Flags::of(flag, true);
            }
        }
    }

    #[inline]
    fn comparison(&self, anaphor: usize, antecedent: usize) -> Flags {
        let (a, b) = (&self.mentions[anaphor], &self.mentions[antecedent]);
        let nested = b.span.is_some_and(|outer| a.span.map_or(a.position < outer.last, |inner| outer.covers(inner)));
        self.strings.flags(anaphor, antecedent)
            | Flags::of(Flag::CompatibleGender, a.gender.compatible(b.gender))
            | Flags::of(Flag::CompatibleNumber, a.number.compatible(b.number))
            | Flags::of(Flag::CompatibleAnimacy, a.animacy.compatible(b.animacy))
            | Flags::of(Flag::Nested, nested)
            | Flags::of(Flag::SameSpeaker, a.voice == b.voice)
    }
}

fn voice(profile: &Profile, profiles: &[Profile], strings: &Strings) -> Voice {
    let outer = profile.speaker.map_or(Voice::Narrator, Voice::Speaker);
    let Some(quotation) = profile.quotation else { return outer };
    match quotation.speaker.map(|speaker| speaker as usize) {
        Some(speaker) if profiles[speaker].person == Person::First => outer,
        speaker => {
            speaker.and_then(|row| strings.head(row)).map_or(Voice::Quotation(quotation.span.first), Voice::Quoted)
        }
    }
}
