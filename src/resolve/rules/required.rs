//! The links that a model must make, whatever its scores.

use rustc_hash::FxHashMap;

use super::constraints::Commitments;
use crate::document::WordId;
use crate::features::{Prepared, Site};
use crate::mention::{FineType, MentionType, Relation, Role, Shape};
use crate::resolve::link::{Clusters, Link, Reason};

/// The bearer that a mention must be linked to, once the document's names are settled. Corpora differ on whether a
/// thing's name counts where it only modifies a noun, so that is left to the model.
pub(crate) fn bearer(mention: Site) -> Option<u32> {
    let cast = mention.prepared.cast();
    let modifies = matches!(mention.shape, Shape::Modifier | Shape::NamePart) || mention.role == Role::Modifier;
    let is_person = cast.is_person(mention.index) && mention.shape != Shape::NamePart;
    cast.bearer(mention.index).filter(|_| is_person || !modifies || cast.known(mention.index).is_some())
}

/// *Ann* in *when she came, Ann made tea*: the subject that a pronoun in an opening clause or phrase waits for.
pub(crate) fn later_subject(pronoun: Site) -> Option<usize> {
    let (prepared, words) = (pronoun.prepared, pronoun.words());
    let is_plain = matches!(pronoun.fine_type, FineType::He | FineType::She)
        || pronoun.fine_type.is_third_person_pronoun() && pronoun.possessive;
    if !is_plain || prepared.grammar().is_universal() {
        return None;
    }
    let opens = |&word: &WordId| {
        matches!(words.tree.relation(word), Relation::Advcl | Relation::Obl) && words.tree.parent(word) > Some(word)
    };
    let verb = words.tree.parent(words.ancestry(pronoun.root_word()).filter(opens).last()?)?;
    let root = words.child(verb, Relation::Nsubj).or_else(|| words.child(verb, Relation::NsubjPass))?;
    let mut later = (pronoun.index + 1..).zip(pronoun.after());
    let (index, subject) =
        later.find(|&(index, other)| other.root_word() == root && !prepared.cast().is_piece(index))?;
    (subject.kind != MentionType::Pronominal && subject.agrees_with(&pronoun) && !subject.is_non_referring())
        .then_some(index)
}

/// Adds the links that a model missed: between the *I*s of one named speaker, between a quoted *I* and its speaker, and
/// from *the company* to its name. The last is no matter of grammar, but corpora have too few cases to teach it.
pub(crate) fn add(prepared: &Prepared, own: &[Commitments], links: &mut Vec<Link>) {
    let mut clusters = Clusters::from_links(prepared.len(), links);
    let mut by_entity = vec![Commitments::default(); prepared.len()];
    own.iter().enumerate().for_each(|(mention, own)| by_entity[clusters.find(mention)].add(own, prepared));
    // Of the spans that detection offers for one head, the model may have linked any.
    let linked = links.iter().flat_map(|link| [link.anaphor, link.antecedent]);
    let linked: FxHashMap<_, _> = linked.map(|mention| (prepared.mentions[mention].head, mention)).collect();
    let linked_span = |mention: usize| linked.get(&prepared.mentions[mention].head).copied().unwrap_or(mention);
    let mut last_of_speaker = FxHashMap::default();
    for (mention, own) in own.iter().enumerate() {
        let is_i = prepared.mentions[mention].fine_type == FineType::I;
        let (other, rule) = match (own, prepared.named()[mention]) {
            // In English the whole conversation decides who speaks, once the entities are known.
            (&Commitments { quoted: Some(speaker), .. }, _)
                if is_i && (prepared.grammar().is_universal() || prepared.mentions[mention].speaker.is_some()) =>
            {
                (Some(linked_span(speaker)), "quoted speaker")
            }
            (&Commitments { speaker, .. }, _) if is_i && speaker.is_some() => {
                (last_of_speaker.insert(speaker, mention), "same speaker")
            }
            (_, Some(name)) if linked_span(mention) == mention && clusters.find(mention) == mention => {
                (Some(linked_span(name as usize)), Reason::DESCRIPTION)
            }
            _ if clusters.find(mention) == mention
                && let Some(subject) = later_subject(prepared.site(mention)) =>
            {
                (Some(linked_span(subject)), "pronoun before its subject")
            }
            _ => continue,
        };
        let Some(other) = other else { continue };
        let [ours, theirs] = [mention, other].map(|mention| clusters.find(mention));
        if ours != theirs && !by_entity[ours].clash(&by_entity[theirs], prepared, |a, b| a == b) {
            let mut both = std::mem::take(&mut by_entity[theirs]);
            both.add(&by_entity[ours], prepared);
            by_entity[clusters.join(ours, theirs)] = both;
            links.push(Link {
                anaphor: mention.max(other),
                antecedent: mention.min(other),
                reason: Reason::Rule(rule),
            });
        }
    }
}
