//! What names, grammar and speakers rule out for an entity, whatever a rule or a score says.

use rustc_hash::FxHashSet;
use smallvec::SmallVec;

use crate::document::WordId;
use crate::features::view::Contrast;
use crate::features::{Prepared, Site};
use crate::lexicon::{Key, is_neopronoun};
use crate::mention::{
    Animacy, FineType, Gender, MentionType, NameId, Number, Quotation, Role, SemanticClass, Title, Usage,
};
use crate::parallel;

/// An entity remembers so many of its names, and of its latest descriptions.
const NAMES: usize = 6;
const DESCRIPTIONS: usize = 4;

/// What an entity's mentions commit it to. A merge is judged against all of it, so one bad pronoun cannot join two people.
#[derive(Clone, Default)]
pub(crate) struct Commitments {
    gender: Gender,
    names: SmallVec<[NameId; 2]>,
    /// Mentions.
    pub descriptions: SmallVec<[u32; 2]>,
    /// The speaker of its *I*, where the corpus names one.
    pub speaker: Key,
    /// The mention that says a quotation: one of its own, or the speaker of its quoted *I*.
    pub quoted: Option<usize>,
    /// The latest turn or quotation in which it speaks, is spoken to, and is spoken of.
    utterances: [Key; 3],
    /// The same three for the narration, as bits.
    narrated: u8,
    /// The speaker and the addressee who last spoke of it.
    others: [Key; 2],
    is_i: bool,
    /// Its first mention is a common noun for something that cannot speak.
    starts_as_thing: bool,
    /// Its first mention is *ze* or the like.
    starts_as_neopronoun: bool,
    /// These four hold for one mention alone. An entity that took them over would keep a mistake for good.
    not_named: Option<NameId>,
    is_no_person: bool,
    is_he_she_or_it: bool,
    /// *The general* is not Catherine in a text that has a General Tilney.
    rank: Option<Title>,
}

const SPEAKS: usize = 0;
const SPOKEN_TO: usize = 1;
const SPOKEN_OF: usize = 2;

impl Commitments {
    /// Each mention's own.
    pub fn of_all(prepared: &Prepared) -> Vec<Self> {
        let document = &prepared.document;
        let speakers: FxHashSet<_> =
            document.sentences.iter().map(|it| &document[document[it.span.first].speaker]).collect();
        let is_dialogue = speakers.iter().filter(|speaker| !speaker.is_empty()).count() == 2;
        let of_one = |mention| Self::of(prepared.site(mention), is_dialogue);
        let mut all = parallel::map(prepared.is_long(), prepared.len(), of_one);
        let mut narrated = FxHashSet::default();
        for mention in prepared.sites() {
            let is_third = all[mention.index].narrated & 1 << SPOKEN_OF != 0;
            narrated.extend(prepared.cast().bearer(mention.index).filter(|_| is_third));
            let Some(speaker) = prepared.quoted_speaker(mention.index) else { continue };
            if all[mention.index].quoted.is_some() && prepared.mentions[speaker].fine_type != FineType::I {
                all[speaker].quoted = Some(speaker);
            }
            if !prepared.grammar().is_universal() {
                all[speaker].utterances[SPEAKS] = utterance(mention).unwrap_or_default();
            }
        }
        // Someone whom the narrator speaks of anywhere is not the narrator.
        for (mention, own) in all.iter_mut().enumerate() {
            if prepared.cast().bearer(mention).is_some_and(|bearer| narrated.contains(&bearer)) {
                own.narrated |= 1 << SPOKEN_OF;
            }
        }
        for label in document.labels() {
            let at = prepared.mentions.partition_point(|mention| mention.span.first < label.name.first);
            if prepared.mentions.get(at).is_some_and(|mention| mention.span == label.name) {
                all[at].speaker = Key::of(label.person);
            }
        }
        all
    }

    fn of(mention: Site, is_dialogue: bool) -> Self {
        let Site { prepared, index } = mention;
        let (document, voice) = (mention.document(), &prepared.voices()[index]);
        let is_direct = voice.speaker == Key::of(&document[document[mention.head_word()].speaker]);
        let named_speaker = if is_direct && mention.speaker.is_some() { voice.speaker } else { Key::NONE };
        let mut own = Self { gender: prepared.genders()[index], ..Self::default() };
        own.names.extend(prepared.cast().name(index));
        own.descriptions.extend(prepared.distinctions()[index].noun.is_some().then_some(index as u32));
        if mention.fine_type == FineType::I {
            (own.speaker, own.quoted) = (named_speaker, prepared.quoted_speaker(index).filter(|_| !is_direct));
        }
        if prepared.grammar().is_universal() {
            return own;
        }
        own.is_no_person = match mention.fine_type {
            FineType::It | FineType::They | FineType::We => true,
            FineType::Definite | FineType::Indefinite if prepared.cast().name(index).is_none() => {
                use SemanticClass::{Event, Organisation, Place, Quantity, Substance, Time};
                mention.number == Number::Plural
                    || matches!(mention.class, Place | Time | Organisation | Substance | Quantity | Event)
            }
            _ => false,
        };
        if mention.fine_type == FineType::Definite && own.names.is_empty() {
            own.rank = prepared.grammar().rank(mention.words().lower(mention.head_word()));
        }
        own.is_i = mention.fine_type == FineType::I;
        own.is_he_she_or_it = matches!(mention.fine_type, FineType::He | FineType::She | FineType::It);
        own.starts_as_neopronoun =
            mention.span.first == mention.span.last && is_neopronoun(document.form(mention.span.first));
        own.starts_as_thing = mention.kind == MentionType::Nominal
            && (mention.animacy == Animacy::Inanimate || mention.usage == Usage::Quantified);
        let person = match mention.fine_type {
            FineType::I => SPEAKS,
            FineType::You if mention.usage == Usage::Referring => SPOKEN_TO,
            FineType::He | FineType::She => SPOKEN_OF,
            _ if prepared.cast().is_person(index)
                && mention.role == Role::Subject
                && !mention.is_quoted()
                && mention.speaker.is_none() =>
            {
                SPOKEN_OF
            }
            _ => return own,
        };
        let utterance = utterance(mention);
        own.utterances[person] = utterance.unwrap_or_default();
        own.narrated = u8::from(utterance.is_none()) << person;
        if person != SPEAKS && mention.is_quoted() && own.utterances[person].is_some() {
            own.not_named = prepared.quoted_speaker(index).and_then(|speaker| prepared.cast().name(speaker));
        }
        if person == SPOKEN_OF && named_speaker.is_some() {
            // Among more people, the last speaker is only a guess.
            let is_sure = is_dialogue || document.addressee(&document[mention.sentence]).is_some();
            own.others = [named_speaker, if is_sure { voice.addressee } else { Key::NONE }];
        }
        own
    }

    /// `other` has the later mentions.
    pub fn add(&mut self, other: &Self, prepared: &Prepared) {
        let (cast, wordings) = (prepared.cast(), prepared.wordings());
        for &name in &other.names {
            let is_alias = |&held: &NameId| {
                held == name
                    || cast.is_person_named(name)
                        && cast.bearer_of(name).is_some()
                        && cast.bearer_of(held) == cast.bearer_of(name)
            };
            if self.names.len() < NAMES && !self.names.iter().any(is_alias) {
                self.names.push(name);
            }
        }
        for &description in &other.descriptions {
            self.descriptions.retain(|held| wordings[*held as usize].text != wordings[description as usize].text);
            if self.descriptions.len() == DESCRIPTIONS {
                self.descriptions.remove(0);
            }
            self.descriptions.push(description);
        }
        self.gender = self.gender.or(other.gender);
        self.speaker = self.speaker.or(other.speaker);
        self.quoted = other.quoted.or(self.quoted);
        self.utterances = std::array::from_fn(|person| other.utterances[person].or(self.utterances[person]));
        self.narrated |= other.narrated;
        self.is_i |= other.is_i;
        self.others = if other.others[0].is_some() { other.others } else { self.others };
        (self.not_named, self.is_no_person, self.is_he_she_or_it, self.rank) = (None, false, false, None);
    }

    /// Whether an anaphor's entity and an antecedent's cannot be one. `together` says whether two mentions are in one
    /// entity already.
    #[inline]
    pub fn clash(&self, other: &Self, prepared: &Prepared, together: impl Fn(usize, usize) -> bool) -> bool {
        let have_speakers = || {
            self.quoted.zip(other.quoted).is_some_and(|(a, b)| !together(a, b) && are_different_people(prepared, a, b))
        };
        let contrast = |&ours: &u32| {
            other.descriptions.iter().any(|&theirs| {
                !matches!(
                    prepared.contrast(ours.max(theirs) as usize, ours.min(theirs) as usize),
                    Contrast::None | Contrast::Names
                )
            })
        };
        self.is_another_person(other, prepared) || have_speakers() || self.descriptions.iter().any(contrast)
    }

    /// By gender, by name, or by who speaks.
    #[inline]
    pub fn is_another_person(&self, other: &Self, prepared: &Prepared) -> bool {
        let cast = prepared.cast();
        let is_excluded = |name| {
            other
                .names
                .iter()
                .any(|&theirs| cast.bearer_of(name).is_some() && cast.bearer_of(theirs) == cast.bearer_of(name))
        };
        !self.gender.compatible(other.gender)
            || self.is_no_person && (other.gender != Gender::Unknown || other.is_i)
            || self.is_i && other.starts_as_thing
            || self.is_he_she_or_it && other.starts_as_neopronoun
            || self.has_another_speaker(other)
            || self.has_another_role(other)
            || self.not_named.is_some_and(is_excluded)
            || self.rank.is_some_and(|rank| other.names.iter().any(|&name| cast.lacks_title(name, rank)))
            || self.names.iter().any(|&ours| other.names.iter().any(|&theirs| cast.differ(ours, theirs)))
    }

    pub fn is_named(&self) -> bool {
        !self.names.is_empty()
    }

    pub fn has_another_speaker(&self, other: &Self) -> bool {
        self.speaker.is_some() && other.speaker.is_some() && self.speaker != other.speaker
    }

    /// Nobody is two of *I*, *you* and *he* or *she* in one utterance.
    #[inline]
    fn has_another_role(&self, other: &Self) -> bool {
        let is_other = |a: &Self, b: &Self| a.speaker.is_some() && b.others.contains(&a.speaker);
        let differ = |ours: usize, theirs: usize| self.utterances[ours].matches(other.utterances[theirs]);
        self.narrated != 0 && other.narrated != 0 && self.narrated & other.narrated == 0
            || (0..3).any(|person| differ(person, (person + 1) % 3) || differ(person, (person + 2) % 3))
            || is_other(self, other)
            || is_other(other, self)
    }
}

/// The quotation or the turn that a mention stands in, or `None` in the narration. A few quoted words in another's
/// sentence may keep either's pronouns, and have no key.
fn utterance(mention: Site) -> Option<Key> {
    let voice = &mention.prepared.voices()[mention.index];
    let is_speech = |Quotation { span, .. }| {
        let opening = WordId(span.first.0 + 1).min(span.last);
        mention.document().form(opening).starts_with(char::is_uppercase)
            && mention.words().tag(WordId(span.last.0 - 1)).is_punctuation()
    };
    match mention.quotation {
        Some(quotation) if is_speech(quotation) => Some(Key(u64::from(quotation.span.first.0) + 1)),
        Some(_) => Some(Key::NONE),
        None => mention.speaker.map(|_| voice.speaker.then(Key(voice.turn.into()))),
    }
}

/// By their words alone: *Clara* and *Peter*, *the baker* and *the smith*, *he* and *Clara*.
fn are_different_people(prepared: &Prepared, a: usize, b: usize) -> bool {
    let (ours, theirs, cast) = (prepared.site(a), prepared.site(b), prepared.cast());
    if let Some((ours, theirs)) = cast.name(a).zip(cast.name(b)) {
        return cast.differ(ours, theirs);
    }
    let are_alike = ours.kind == theirs.kind && ours.kind != MentionType::Pronominal;
    !ours.gender.compatible(theirs.gender)
        || are_alike && ours.wording().content.shared_with(&theirs.wording().content) == 0
}

/// Whether grammar keeps a mention out of an entity. `is_there` says whether a mention is in that entity.
pub(crate) fn is_bound(prepared: &Prepared, anaphor: usize, is_there: impl Fn(usize) -> bool) -> bool {
    let (binding, mention) = (&prepared.bindings()[anaphor], prepared.site(anaphor));
    // *Her* is not *her mother*, nor *Ann's* *Ann's friend*.
    let is_owned = |other: usize| prepared.site(other).possessor() == Some(anaphor) && is_there(other);
    let is_possessor = mention.possessive && !prepared.grammar().is_universal();
    binding.is_disjoint && binding.subjects.iter().any(|&subject| is_there(subject as usize))
        || is_possessor && (anaphor.saturating_sub(3)..anaphor).any(is_owned)
}
