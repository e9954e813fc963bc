//! The subject of a mention's verb, spoken or understood, and the pronouns that cannot stand for it.

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::Wording;
use crate::document::WordId;
use crate::lexicon::{category, is_listed, lists};
use crate::mention::Profile;
use crate::syntax::{Relation, Tag, Words};

category! {
    /// How a verb has its subject.
    pub(crate) enum SubjectLink {
        #[default]
        None = "none",
        /// *Ann* in *Ann thanked her*.
        Own = "own",
        /// *Ann* in *Ann called Eve and thanked her*.
        Conjoined = "conjoined",
        /// *Ann* in *Eve asked Ann to thank her*.
        Controlled = "controlled",
        /// *Ann* in *Ann called Eve to thank her*, which is only likely: *Ann hired Eve to help her*.
        Adverbial = "adverbial",
    }
}

#[derive(Default)]
pub(crate) struct Binding {
    /// The earlier mentions that the subject of its verb heads.
    pub subjects: SmallVec<[u32; 2]>,
    pub link: SubjectLink,
    /// It is a plain pronoun that would be a reflexive if it stood for that subject.
    pub is_disjoint: bool,
}

pub(crate) fn find_bindings(words: &Words, mentions: &[Profile], wordings: &[Wording]) -> Vec<Binding> {
    let mut by_root = FxHashMap::<WordId, SmallVec<[u32; 2]>>::default();
    let binding = |((mention, wording), index): ((&Profile, &Wording), u32)| {
        let found = verb_of(words, wording.root).and_then(|verb| subject_of(words, verb));
        let binding = found.and_then(|(subject, link)| {
            let is_sure = link != SubjectLink::Adverbial || !is_infinitive(words, wording.governor?);
            let is_plain = mention.fine_type.is_third_person_pronoun()
                && !mention.possessive
                && !mention.reflexive
                && !is_listed("his hers theirs", words.lower(wording.root));
            let is_disjoint = is_sure && is_plain && is_argument(words, wording.root) && !may_own(words, wording.root);
            Some(Binding { subjects: by_root.get(&subject)?.clone(), link, is_disjoint })
        });
        by_root.entry(wording.root).or_default().push(index);
        binding.unwrap_or_default()
    };
    mentions.iter().zip(wordings).zip(0..).map(binding).collect()
}

/// The predicate that a phrase belongs to, unless it is that predicate's subject.
fn verb_of(words: &Words, root: WordId) -> Option<WordId> {
    let is_predicate = |word| words.tag(word).is_verb() || words.child(word, Relation::Cop).is_some();
    let top = words.ancestry(root).take(4).find(|&word| words.tree.parent(word).is_some_and(is_predicate))?;
    words.tree.parent(top).filter(|_| !words.tree.relation(top).is_subject())
}

fn subject_of(words: &Words, verb: WordId) -> Option<(WordId, SubjectLink)> {
    let child = |word, relations: [Relation; 2]| relations.into_iter().find_map(|relation| words.child(word, relation));
    let mut link = SubjectLink::Own;
    for word in words.ancestry(verb) {
        let (relation, above) = (words.tree.relation(word), words.tree.parent(word));
        if let Some(subject) = child(word, [Relation::Nsubj, Relation::NsubjPass]) {
            let is_relative = relation == Relation::AclRelcl && matches!(words.tag(subject), Tag::Wp | Tag::Wdt);
            return Some((above.filter(|_| is_relative).unwrap_or(subject), link));
        }
        let step = match relation {
            _ if child(word, [Relation::Expl, Relation::Csubj]).is_some() => return None,
            Relation::Conj => SubjectLink::Conjoined,
            Relation::Xcomp => SubjectLink::Controlled,
            Relation::Advcl => SubjectLink::Adverbial,
            // A parser may hang a second verb from the first one's object.
            Relation::Obj | Relation::Obl if link == SubjectLink::Conjoined && words.tag(word).is_noun() => link,
            _ => return None,
        };
        link = link.max(step);
        if step == SubjectLink::Controlled && !words.lower(above?).starts_with("promis") {
            if let Some(object) = child(above?, [Relation::Obj, Relation::Iobj]).filter(|&object| object < word) {
                return Some((object, link));
            }
            // *Pleaded with Eve to help*, but *tried for a year to help*.
            if words.child(above?, Relation::Obl).is_some_and(|oblique| above < Some(oblique) && oblique < word) {
                return None;
            }
        }
    }
    None
}

/// Whether the verb, or one that it is conjoined to or controlled by, is an adverbial with *to*.
fn is_infinitive(words: &Words, verb: WordId) -> bool {
    let adverbial = words.ancestry(verb).find(|&word| words.tree.relation(word) == Relation::Advcl);
    adverbial.is_none_or(|word| words.tag(word) != Tag::Vbg)
}

/// Whether *her* may be a possessive that the tagger has missed, as in *she sold her flat*.
fn may_own(words: &Words, pronoun: WordId) -> bool {
    const TAKE_TWO: &str = "let lets make makes made see sees saw seen hear hears heard watch watched help helped helps \
        have had give gives gave given tell tells told show showed offer offered send sent ask asked call called find found";
    const ADVERBS: &str = "back home there here out up down in off over away well right today yesterday tomorrow last";
    let next = WordId(pronoun.0 + 1);
    if words.lower(pronoun) != "her" || next.index() == words.tags.len() || pronoun.0 == 0 {
        return false;
    }
    let is_open = matches!(words.tag(next), Tag::Rb | Tag::Jj | Tag::Vb | Tag::Nn);
    is_open
        && lists().noun(words.lower(next)).is_some()
        && !is_listed(ADVERBS, words.lower(next))
        && !is_listed(TAKE_TWO, words.lower(WordId(pronoun.0 - 1)))
}

/// Whether a pronoun is an object of its verb. Those of places are not: *she took the dog with her*.
fn is_argument(words: &Words, pronoun: WordId) -> bool {
    let Some(verb) = words.tree.parent(pronoun) else { return false };
    let preposition = || words.child(pronoun, Relation::Case).map_or("", |case| words.lower(case));
    match words.tree.relation(pronoun) {
        Relation::Obj | Relation::Iobj => true,
        Relation::Obl if words.child(verb, Relation::Obj).is_some() => {
            matches!(preposition(), "for" | "at" | "of" | "to")
        }
        Relation::Obl => matches!(preposition(), "for" | "at" | "of" | "to" | "with" | "from" | "on" | "against"),
        _ => false,
    }
}
