//! The entities as they grow from left to right, and what the constraints let the next mention join.

use rustc_hash::FxHashMap;

use crate::features::view::SubjectLink;
use crate::features::{Entities, Prepared};
use crate::lexicon::is_listed;
use crate::mention::{FineType, Gender, MentionType, NameId, Number, Person, Relation, Role, SemanticClass};
use crate::resolve::rules::constraints::{self, Commitments};
use crate::resolve::rules::required;

/// The only reading of a pronoun is looked for among so many mentions.
const NEAREST: usize = 40;

pub(super) struct Growth<'a> {
    pub prepared: &'a Prepared,
    pub entities: Entities<'a>,
    /// By an entity's first mention.
    commitments: Vec<Commitments>,
    /// The latest mention of each settled name's bearer, and of each ambiguous name.
    of_bearers: FxHashMap<u32, usize>,
    of_ambiguous: FxHashMap<NameId, usize>,
    is_active: Vec<bool>,
}

impl<'a> Growth<'a> {
    pub fn new(prepared: &'a Prepared, expected: &'a [Option<usize>], own: &[Commitments]) -> Self {
        let (entities, commitments) = (Entities::new(prepared, expected), own.to_vec());
        Self {
            prepared,
            entities,
            commitments,
            of_bearers: FxHashMap::default(),
            of_ambiguous: FxHashMap::default(),
            is_active: Vec::new(),
        }
    }

    /// The earlier mention that the next one's name ties it to.
    pub fn namesake(&self, anaphor: usize) -> Option<usize> {
        let earlier = *self.of_bearers.get(&required::bearer(self.prepared.site(anaphor))?)?;
        let is_other = self.commitments[anaphor].has_another_speaker(&self.commitments[self.entities.owner(earlier)]);
        (!is_other && !self.prepared.nested(anaphor, earlier)).then_some(earlier)
    }

    /// The entity of *Ann* in *during her childhood, Ann rowed*, if she has been named before.
    pub fn awaited(&self, anaphor: usize) -> Option<usize> {
        let subject = Some(self.prepared.site(anaphor)).filter(|it| it.possessive).and_then(required::later_subject)?;
        Some(self.entities.owner(*self.of_bearers.get(&self.prepared.cast().bearer(subject)?)?))
    }

    /// The subject that a reflexive stands for.
    pub fn binder(&self, anaphor: usize) -> Option<usize> {
        let mention = self.prepared.site(anaphor);
        let is_argument = mention.reflexive && matches!(mention.role, Role::Object | Role::IndirectObject);
        let subjects = self.prepared.bindings()[anaphor].subjects.iter().map(|&subject| subject as usize);
        let fits = |&subject: &usize| {
            let other = self.prepared.site(subject);
            self.is_active[subject]
                && other.agrees_with(&mention)
                && other.person == mention.person
                && self.allows(anaphor, subject)
        };
        subjects.filter(|_| is_argument && !self.prepared.grammar().is_universal()).find(fits)
    }

    /// The subject in *The Bank of Japan sold its gold*: the name of an organisation, or a name without a rival.
    pub fn owner(&self, anaphor: usize) -> Option<usize> {
        let (mention, binding) = (self.prepared.site(anaphor), &self.prepared.bindings()[anaphor]);
        let is_its = mention.fine_type == FineType::It && mention.possessive && binding.link == SubjectLink::Own;
        let fits = |&subject: &usize| {
            let other = self.prepared.site(subject);
            let is_organisation = other.class == SemanticClass::Organisation && other.agrees_with(&mention);
            let is_alone =
                || self.only_reading(anaphor).is_some_and(|it| self.prepared.mentions[it].head == other.head);
            self.is_active[subject]
                && other.kind == MentionType::Proper
                && self.allows(anaphor, subject)
                && (is_organisation || self.prepared.genders()[subject] == Gender::Unknown && is_alone())
        };
        binding.subjects.iter().map(|&subject| subject as usize).filter(|_| is_its && self.is_english()).find(fits)
    }

    /// The only entity that a pronoun can stand for, by its nearest mention. For *he* and *she* it need only be so in the
    /// last three sentences.
    pub fn only_reading(&self, anaphor: usize) -> Option<usize> {
        let (prepared, mention) = (self.prepared, self.prepared.site(anaphor));
        let is_personal = matches!(mention.fine_type, FineType::He | FineType::She);
        let is_plain = is_personal || mention.role == Role::Subject || mention.possessive;
        if !mention.fine_type.is_third_person_pronoun()
            || !is_plain
            || mention.is_non_referring()
            || prepared.grammar().is_universal()
        {
            return None;
        }
        let near = (0..anaphor).rev().take(NEAREST).map(|other| prepared.site(other));
        let near = near.take_while(|other| !is_personal || other.sentence.0 + 2 >= mention.sentence.0);
        let mut fitting = near.filter(|other| {
            let is_person = other.class == SemanticClass::Person || prepared.cast().is_person(other.index);
            let is_thing = other.class != SemanticClass::Time && other.kind != MentionType::Other;
            // What an unknown name stands for is only a guess, and a subject's own possessive says more.
            let is_own = mention.possessive
                && mention.number == Number::Singular
                && prepared.bindings()[anaphor].subjects.contains(&(other.index as u32));
            let is_open = other.kind == MentionType::Proper && (is_own || is_personal && is_person);
            let agrees = other.agrees_with(&mention) || is_open;
            self.is_active[other.index]
                && agrees
                && other.person == Person::Third
                && !other.is_non_referring()
                && !other.span.covers(mention.span)
                && if is_personal { is_person || is_open } else { is_thing }
                && self.allows(anaphor, other.index)
        });
        let nearest = fitting.next().filter(|nearest| nearest.sentence.0 + 2 >= mention.sentence.0)?.index;
        fitting.all(|other| self.entities.owner(other.index) == self.entities.owner(nearest)).then_some(nearest)
    }

    /// How many later mentions a link would decide too: those of a name or a description that the entity lacks so far.
    pub fn stakes(&self, anaphor: usize, antecedent: usize) -> usize {
        let (cast, owner) = (self.prepared.cast(), self.entities.owner(antecedent));
        match cast.uses(anaphor) {
            Some(uses) if !self.commitments[owner].is_named() => uses.min(self.entities.size(owner)),
            None if self.commitments[owner].is_named() && !self.entities.has_head(owner, anaphor) => {
                let is_description =
                    matches!(self.prepared.mentions[anaphor].fine_type, FineType::Definite | FineType::Proper);
                if is_description { self.prepared.repeats().cores[anaphor].after } else { 0 }
            }
            _ => 0,
        }
    }

    /// The last use of the next mention's ambiguous name, for want of a better antecedent.
    pub fn last_use(&self, anaphor: usize) -> Option<usize> {
        let earlier = *self.of_ambiguous.get(&self.prepared.cast().name(anaphor)?)?;
        self.allows(anaphor, earlier).then_some(earlier)
    }

    /// Whether the constraints let the next mention join this one's entity.
    pub fn allows(&self, anaphor: usize, antecedent: usize) -> bool {
        let (owner, likely) = (self.entities.owner(antecedent), |mention| self.entities.likely_owner(mention));
        let together = |a, b| a == b || likely(a).is_some() && likely(a) == likely(b);
        let theirs = &self.commitments[owner];
        !self.commitments[anaphor].clash(theirs, self.prepared, together)
            && !constraints::is_bound(self.prepared, anaphor, |subject| self.entities.owner(subject) == owner)
            && !self
                .prepared
                .site(anaphor)
                .possessor()
                .is_some_and(|possessor| likely(possessor) == Some(owner) && self.is_english())
            && !self.is_inside_apposition(anaphor, antecedent)
            && !self.is_object_of(anaphor, owner)
            && !theirs.descriptions.iter().any(|&other| self.have_other_owners(anaphor, other as usize))
    }

    fn is_english(&self) -> bool {
        !self.prepared.grammar().is_universal()
    }

    /// *The bird* in *it chased the bird* is not *it*.
    fn is_object_of(&self, anaphor: usize, entity: usize) -> bool {
        let (mention, binding) = (self.prepared.site(anaphor), &self.prepared.bindings()[anaphor]);
        let is_plain = || {
            mention.words().tree.parent(mention.root_word()).is_some_and(|verb| {
                !is_listed(
                    "become became becomes make makes made mean means remain remains",
                    mention.words().lower(verb),
                )
            })
        };
        mention.kind == MentionType::Nominal
            && mention.role == Role::Object
            && binding.link == SubjectLink::Own
            && binding.subjects.iter().any(|&subject| self.entities.owner(subject as usize) == entity)
            && self.is_english()
            && is_plain()
    }

    /// In *Norvik, a subsidiary of Talwin, opened its shop*, Talwin only describes the subject.
    fn is_inside_apposition(&self, anaphor: usize, antecedent: usize) -> bool {
        let (mention, other) = (self.prepared.site(anaphor), self.prepared.site(antecedent));
        let Some(&subject) = self.prepared.bindings()[anaphor].subjects.first() else { return false };
        let (subject, words) = (self.prepared.site(subject as usize), mention.words());
        let describes =
            |word| words.tree.relation(word) == Relation::Appos && words.tree.parent(word) == Some(subject.root_word());
        mention.fine_type == FineType::It
            && mention.possessive
            && subject.number != Number::Plural
            && self.prepared.genders()[subject.index] == Gender::Unknown
            && words.ancestry(other.root_word()).skip(1).any(describes)
    }

    /// *His boat* and *his boat*, where the first is Mr. Smith's and the second Mr. Jones's.
    fn have_other_owners(&self, anaphor: usize, other: usize) -> bool {
        let nouns = self.prepared.distinctions();
        let owner = |mention: usize| {
            let possessor = self.prepared.site(mention).possessor()?;
            Some(self.entities.likely_owner(possessor).unwrap_or(possessor))
        };
        let differ = |(ours, theirs): (usize, usize)| {
            ours != theirs && self.commitments[ours].is_another_person(&self.commitments[theirs], self.prepared)
        };
        nouns[anaphor].noun.matches(nouns[other].noun) && owner(anaphor).zip(owner(other)).is_some_and(differ)
    }

    /// `is_active` says whether the first stage kept the mention.
    pub fn push(&mut self, antecedent: Option<usize>, is_active: bool) {
        let (mention, cast) = (self.entities.push(antecedent), self.prepared.cast());
        self.is_active.push(is_active);
        if antecedent.is_some() {
            let (earlier, own) = self.commitments.split_at_mut(mention);
            earlier[self.entities.owner(mention)].add(&own[0], self.prepared);
        }
        let is_alone = |&held: &usize| self.entities.size(self.entities.owner(held)) == 1;
        let is_free = |bearer| self.of_bearers.get(&bearer).is_none_or(is_alone);
        let is_held = antecedent.is_some() || required::bearer(self.prepared.site(mention)).is_some_and(is_free);
        match (cast.bearer(mention), cast.name(mention)) {
            (Some(bearer), _) if is_active && is_held => self.of_bearers.insert(bearer, mention),
            (None, Some(name)) if is_active => self.of_ambiguous.insert(name, mention),
            _ => None,
        };
    }
}
