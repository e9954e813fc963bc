//! What grammar rules out for an entity, and what it requires, whatever a rule or a score says.

use rustc_hash::FxHashMap;

use crate::features::Prepared;
use crate::lexicon::Key;
use crate::mention::{FineType, MentionType};
use crate::resolve::link::{Clusters, Link, Reason};

/// What an entity's pronouns commit it to.
#[derive(Clone, Copy, Default)]
pub(crate) struct Commitments {
    /// *He* or *she*.
    pronoun: Option<FineType>,
    /// The speaker of its *I*, where the corpus names one.
    speaker: Key,
    /// The mention that says a quotation: one of its own, or the speaker of its quoted *I*.
    quoted: Option<usize>,
}

impl Commitments {
    /// Each mention's own.
    pub fn of_all(prepared: &Prepared) -> Vec<Self> {
        let mut all: Vec<_> = (0..prepared.len()).map(|mention| Self::of(prepared, mention)).collect();
        for mention in 0..all.len() {
            if let Some(speaker) =
                all[mention].quoted.filter(|&speaker| prepared.mentions[speaker].fine_type != FineType::I)
            {
                all[speaker].quoted = Some(speaker);
            }
        }
        all
    }

    fn of(prepared: &Prepared, mention: usize) -> Self {
        let (profile, voice) = (&prepared.mentions[mention], &prepared.voices()[mention]);
        match profile.fine_type {
            FineType::He | FineType::She if prepared.words.tag(profile.head_word()).is_pronoun() => {
                Self { pronoun: Some(profile.fine_type), ..Self::default() }
            }
            FineType::I => {
                let document = &prepared.document;
                let is_direct = voice.speaker == Key::of(&document[document[profile.head_word()].speaker]);
                let speaker = if is_direct && profile.speaker.is_some() { voice.speaker } else { Key::NONE };
                Self { pronoun: None, speaker, quoted: prepared.quoted_speaker(mention).filter(|_| !is_direct) }
            }
            _ => Self::default(),
        }
    }

    pub fn add(&mut self, other: Self) {
        let (pronoun, quoted) = (self.pronoun.or(other.pronoun), other.quoted.or(self.quoted));
        *self = Self { pronoun, speaker: self.speaker.or(other.speaker), quoted };
    }

    /// Whether two entities cannot be one. `together` says whether two mentions are in one entity already.
    pub fn clash(self, other: Self, prepared: &Prepared, together: impl Fn(usize, usize) -> bool) -> bool {
        self.pronoun.zip(other.pronoun).is_some_and(|(ours, theirs)| ours != theirs)
            || self.speaker.is_some() && other.speaker.is_some() && self.speaker != other.speaker
            || self
                .quoted
                .zip(other.quoted)
                .is_some_and(|(a, b)| !together(a, b) && are_different_people(prepared, a, b))
    }
}

/// By their words alone: *Clara* and *Peter*, *the baker* and *the smith*, *he* and *Clara*.
fn are_different_people(prepared: &Prepared, a: usize, b: usize) -> bool {
    let (ours, theirs) = (prepared.site(a), prepared.site(b));
    let are_alike = ours.kind == theirs.kind && ours.kind != MentionType::Pronominal;
    !ours.gender.compatible(theirs.gender)
        || are_alike && ours.wording().content.shared_with(&theirs.wording().content) == 0
}

/// Whether a plain pronoun would come to stand for the subject of its own verb. `is_there` says whether a mention is in
/// the entity that it would join.
pub(crate) fn is_bound(prepared: &Prepared, pronoun: usize, is_there: impl Fn(usize) -> bool) -> bool {
    let binding = &prepared.bindings()[pronoun];
    binding.is_disjoint && binding.subjects.iter().any(|&subject| is_there(subject as usize))
}

/// Adds the links that a model missed: between the *I*s of one named speaker, between a quoted *I* and its speaker, and
/// from *the company* to its name. The last is no matter of grammar, but corpora have too few cases to teach it.
pub(crate) fn add_required(prepared: &Prepared, links: &mut Vec<Link>) {
    let (own, mut clusters) = (Commitments::of_all(prepared), Clusters::from_links(prepared.len(), links));
    let mut by_entity = vec![Commitments::default(); prepared.len()];
    own.iter().enumerate().for_each(|(mention, &own)| by_entity[clusters.find(mention)].add(own));
    // Of the spans that detection offers for one head, the model may have linked any.
    let linked = links.iter().flat_map(|link| [link.anaphor, link.antecedent]);
    let linked: FxHashMap<_, _> = linked.map(|mention| (prepared.mentions[mention].head, mention)).collect();
    let linked_span = |mention: usize| linked.get(&prepared.mentions[mention].head).copied().unwrap_or(mention);
    let mut last_of_speaker = FxHashMap::default();
    for (mention, &own) in own.iter().enumerate() {
        let is_i = prepared.mentions[mention].fine_type == FineType::I;
        let (other, rule) = match (own, prepared.named()[mention]) {
            (Commitments { quoted: Some(speaker), .. }, _) if is_i => (Some(linked_span(speaker)), "quoted speaker"),
            (Commitments { speaker, .. }, _) if speaker.is_some() => {
                (last_of_speaker.insert(speaker, mention), "same speaker")
            }
            (_, Some(name)) if linked_span(mention) == mention && clusters.find(mention) == mention => {
                (Some(linked_span(name as usize)), "description of a name")
            }
            _ => continue,
        };
        let Some(other) = other else { continue };
        let [ours, theirs] = [mention, other].map(|mention| clusters.find(mention));
        let mut both = by_entity[ours];
        if ours != theirs && !both.clash(by_entity[theirs], prepared, |a, b| a == b) {
            both.add(by_entity[theirs]);
            by_entity[clusters.join(ours, theirs)] = both;
            links.push(Link {
                anaphor: mention.max(other),
                antecedent: mention.min(other),
                reason: Reason::Rule(rule),
            });
        }
    }
}
