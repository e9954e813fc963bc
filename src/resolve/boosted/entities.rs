//! The third stage's view: the entities built so far, and what the first ranker expects to follow.

use rustc_hash::FxHashSet;

use super::cell::{Match, columns};
use super::pairs::{self, Choice, Shortlist};
use crate::mention::{Animacy, FineType, Gender, MentionType, Number, Profile, Role, SemanticClass};
use crate::resolve::Prepared;
use crate::resolve::view::{Determiner, Key, Wording};

pub(super) const WIDTH: usize = pairs::WIDTH + ENTITY.len();
/// How many of an entity's latest mentions are checked for a syntactic clash with the anaphor.
const LATEST: usize = 3;

/// What a group of mentions says about its referent. Pronouns know best, so they overrule nouns.
#[derive(Clone, Copy, Default)]
struct Summary {
    size: usize,
    names: usize,
    pronouns: usize,
    subjects: usize,
    gender: Gender,
    number: Number,
    animacy: Animacy,
    class: SemanticClass,
    pronoun: Option<FineType>,
    participant: Key,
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
            participant: prepared.voices[mention].participant,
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
    members: Vec<usize>,
}

/// The ways in which an entity has a word.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Holds {
    Text,
    Core,
    Head,
    Word,
    Description,
    Kind,
}

/// The entities of a document, built from left to right. An entity is named by its first mention.
pub(super) struct Entities<'a> {
    prepared: &'a Prepared,
    shortlists: &'a [Shortlist],
    owners: Vec<usize>,
    entities: Vec<Entity>,
    words: FxHashSet<(usize, Holds, Key)>,
    largest: usize,
    /// By mention, itself and the later mentions that the first ranker links to it, directly or not.
    futures: Vec<Summary>,
    /// By mention, the summed probability that later mentions choose it.
    demand: Vec<f32>,
}

/// An anaphor, a shortlisted antecedent and that antecedent's entity.
pub(super) struct Join<'a> {
    all: &'a Entities<'a>,
    anaphor: usize,
    profile: &'a Profile,
    wording: &'a Wording,
    shortlist: &'a Shortlist,
    rank: usize,
    choice: Choice,
    owner: usize,
    entity: &'a Entity,
    past: Summary,
    future: Summary,
}

/// The columns from here on describe entities; those before repeat the first ranker's opinion.
pub(super) const OPINIONS: usize = 5;

columns! {
    const ENTITY, fn write_entity(j: &Join) {
        first_probability: f32 = j.choice.probability,
        first_rank: usize = j.rank,
        first_none: f32 = j.shortlist.none,
        first_entity_probability: f32 = j.probability_of(j.owner),
        first_rival_probability: f32 = j.best_rival(),

        entity_size: usize = j.past.size,
        entity_share_of_largest: f32 = j.past.size as f32 / j.all.largest as f32,
        entity_names: usize = j.past.names,
        entity_pronouns: usize = j.past.pronouns,
        entity_subjects: usize = j.past.subjects,
        entity_pronoun: Option<FineType> = j.past.pronoun,
        entity_class: SemanticClass = j.past.class,
        entity_first_type: FineType = j.all.prepared.mentions[j.owner].fine_type,
        entity_first_determiner: Determiner = j.all.prepared.wordings[j.owner].determiner,
        entity_first_sentence: usize = j.all.prepared.mentions[j.owner].sentence.index().min(8),
        entity_distance: usize = j.sentences_to_latest(),
        entity_recent_mentions: usize = j.recent_mentions(),
        entity_mentions_between: usize = j.entity.members.iter().rev().take(8).filter(|&&m| m > j.choice.antecedent).count(),
        entity_genders: Match = Match::of(j.future.gender, j.past.gender),
        entity_numbers: Match = Match::of(j.future.number, j.past.number),
        entity_animacies: Match = Match::of(j.future.animacy, j.past.animacy),
        entity_classes: Match = Match::of(j.future.class, j.past.class),
        entity_pronoun_match: Match = Match::of(j.future.pronoun, j.past.pronoun),
        entity_participants: Match = Match::of(j.future.participant, j.past.participant),
        entity_has_text: bool = j.holds(Holds::Text, j.wording.text),
        entity_has_core: bool = j.holds(Holds::Core, j.wording.core),
        entity_has_head: bool = j.holds(Holds::Head, j.wording.stem),
        entity_is_described: bool = j.holds(Holds::Description, j.wording.stem),
        entity_has_kind: bool = j.holds(Holds::Kind, j.wording.kind),
        entity_words_added: usize = j.wording.content.iter().filter(|&stem| !j.holds(Holds::Word, stem)).count(),
        entity_names_added: usize = j.wording.names.iter().filter(|&stem| !j.holds(Holds::Word, stem)).count(),
        entity_encloses: bool = j.latest().any(|member| j.all.prepared.nested(member, j.anaphor)),
        entity_has_co_argument: bool = j.latest().any(|member| j.all.prepared.co_arguments(member, j.anaphor)),
        entity_says_quotation: Option<bool> = j.says_quotation(),
        owner_entities: Match = Match::of(j.all.possessor(j.anaphor), j.all.possessor(j.choice.antecedent)),

        later_mentions: usize = j.future.size - 1,
        later_names: usize = j.future.names,
        later_pronoun: Option<FineType> = j.future.pronoun,
        ana_demand: f32 = j.all.demand[j.anaphor] / 2.0,
        ant_demand: f32 = (j.all.demand[j.choice.antecedent] - j.choice.probability) / 2.0,
        ant_none: f32 = j.all.shortlists[j.choice.antecedent].none,
    }
}

impl<'a> Entities<'a> {
    pub fn new(prepared: &'a Prepared, shortlists: &'a [Shortlist]) -> Self {
        let mut futures: Vec<_> = (0..prepared.len()).map(|mention| Summary::of(prepared, mention)).collect();
        let mut demand = vec![0.0; prepared.len()];
        for (anaphor, shortlist) in shortlists.iter().enumerate().rev() {
            shortlist.choices.iter().for_each(|choice| demand[choice.antecedent] += choice.probability);
            if let Some(antecedent) = shortlist.best() {
                let future = futures[anaphor];
                futures[antecedent].add(future);
            }
        }
        let (owners, entities, words) = Default::default();
        Self { prepared, shortlists, owners, entities, words, largest: 1, futures, demand }
    }

    pub fn owner(&self, mention: usize) -> usize {
        self.owners[mention]
    }

    /// Puts the next mention into its antecedent's entity, or into a new one.
    pub fn push(&mut self, antecedent: Option<usize>) {
        let mention = self.owners.len();
        let owner = antecedent.map_or(mention, |antecedent| self.owners[antecedent]);
        self.owners.push(owner);
        self.entities.push(Entity::default());
        let entity = &mut self.entities[owner];
        entity.summary.add(Summary::of(self.prepared, mention));
        entity.members.push(mention);
        self.largest = self.largest.max(entity.summary.size);

        let wording = &self.prepared.wordings[mention];
        let whole = [
            (Holds::Text, wording.text),
            (Holds::Core, wording.core),
            (Holds::Head, wording.stem),
            (Holds::Kind, wording.kind),
        ];
        let words = wording.content.iter().map(|stem| (Holds::Word, stem));
        let descriptions = wording.descriptions.iter().map(|stem| (Holds::Description, stem));
        let all = whole.into_iter().chain(words).chain(descriptions).filter(|(_, key)| key.is_some());
        self.words.extend(all.map(|(how, key)| (owner, how, key)));
    }

    /// Appends the row of the next mention and its antecedent of this rank.
    pub fn write_row(&self, rank: usize, cells: &mut Vec<u8>) {
        let anaphor = self.owners.len();
        let shortlist = &self.shortlists[anaphor];
        let choice = shortlist.choices[rank];
        let owner = self.owners[choice.antecedent];
        let (entity, future) = (&self.entities[owner], self.futures[anaphor]);
        let (profile, wording) = (&self.prepared.mentions[anaphor], &self.prepared.wordings[anaphor]);
        cells.extend_from_slice(&shortlist.cells[rank * pairs::WIDTH..][..pairs::WIDTH]);
        let past = entity.summary;
        write_entity(
            &Join { all: self, anaphor, profile, wording, shortlist, rank, choice, owner, entity, past, future },
            cells,
        );
    }

    /// The entity of the possessor that opens a mention. One that comes later has the first ranker's.
    fn possessor(&self, mention: usize) -> Option<usize> {
        let mentions = &self.prepared.mentions;
        let opening = (mention + 1..mentions.len())
            .take(4)
            .take_while(|&inner| mentions[inner].span.first == mentions[mention].span.first);
        let mut possessors =
            opening.filter(|&inner| mentions[inner].possessive && mentions[inner].head != mentions[mention].head);
        let possessor = possessors.next()?;
        self.owners.get(possessor).or_else(|| self.owners.get(self.shortlists[possessor].best()?)).copied()
    }
}

impl Join<'_> {
    fn holds(&self, how: Holds, key: Key) -> bool {
        self.all.words.contains(&(self.owner, how, key))
    }

    fn probability_of(&self, owner: usize) -> f32 {
        let choices = self.shortlist.choices.iter().filter(|choice| self.all.owners[choice.antecedent] == owner);
        choices.map(|choice| choice.probability).sum()
    }

    fn best_rival(&self) -> f32 {
        let owners = self.shortlist.choices.iter().map(|choice| self.all.owners[choice.antecedent]);
        owners.filter(|&owner| owner != self.owner).map(|owner| self.probability_of(owner)).fold(0.0, f32::max)
    }

    fn latest(&self) -> impl Iterator<Item = usize> {
        self.entity.members.iter().rev().take(LATEST).copied()
    }

    fn sentences_to(&self, member: usize) -> usize {
        self.profile.sentence.index() - self.all.prepared.mentions[member].sentence.index()
    }

    fn sentences_to_latest(&self) -> usize {
        self.latest().next().map_or(0, |member| self.sentences_to(member))
    }

    fn recent_mentions(&self) -> usize {
        self.entity.members.iter().rev().take(8).filter(|&&member| self.sentences_to(member) <= 3).count()
    }

    fn says_quotation(&self) -> Option<bool> {
        let speaker = self.all.prepared.quoted_speaker(self.anaphor)?;
        let owner = self.all.owners.get(speaker).or_else(|| self.all.owners.get(self.all.shortlists[speaker].best()?));
        Some(*owner? == self.owner)
    }
}
