//! Candidates from dependency trees.

use super::{Candidates, is_year};
use crate::document::{Span, WordId};
use crate::mention::Shape;
use crate::mention::view::View;
use crate::syntax::{Relation, Tag};

pub(super) fn collect(candidates: &mut Candidates, sentence: Span) {
    let view = candidates.view;
    for head in sentence.words().filter(|&word| heads_a_phrase(view, word)) {
        let Phrase { core, single, whole } = Phrase::of(view, head);
        let shape = match view.relation(head) {
            Relation::Compound => Shape::Modifier,
            Relation::Appos => Shape::Appositive,
            Relation::Conj if view.dependencies.parent(head).is_some_and(|first| is_conjunct(view, first, head)) => {
                Shape::Conjunct
            }
            _ => Shape::Phrase,
        };
        if whole != single {
            candidates.add(whole, Shape::Coordination);
            candidates.add(single, if shape == Shape::Phrase { Shape::Conjunct } else { shape });
        } else {
            candidates.add(single, shape);
        }
        if core != single && view.tag(head).is_proper() {
            candidates.add(core, Shape::Appositive);
        }
    }
}

fn heads_a_phrase(view: &View, word: WordId) -> bool {
    use Relation::*;
    let (tag, relation) = (view.tag(word), view.relation(word));
    let is_argument = matches!(relation, Nsubj | NsubjPass | Obj | Iobj | Obl | OblAgent | Nmod | Dislocated);
    match relation {
        Flat | Fixed | Goeswith | Det | Nummod | Amod | Case | Mark | Cc | Punct | NmodDesc | Advmod | Discourse => {
            false
        }
        Compound => tag.is_proper() && !is_inside_name(view, word),
        _ if tag.is_noun() || matches!(tag, Tag::Prp | Tag::Fw | Tag::Add) => true,
        _ if tag == Tag::Dt => relation != Expl,
        _ if tag == Tag::Cd => is_argument || is_year(view, word),
        _ if tag.is_adjective() => {
            is_argument
                && view.dependencies.children(word).iter().any(|&child| matches!(view.relation(child), Det | Nmod))
                || relation.is_subject()
        }
        _ => matches!(tag, Tag::Currency | Tag::Sym) && is_argument,
    }
}

/// *York* in *New York Times*: a name has no mentions inside it.
fn is_inside_name(view: &View, word: WordId) -> bool {
    let Some(noun) = view.dependencies.parent(word) else { return false };
    let is_known_place = crate::lexicon::lists().name(view.lower(word)).is_some();
    view.tag(noun).is_proper() && !is_known_place && view.dependencies.children(word).is_empty()
}

/// The spans that one head gives.
struct Phrase {
    /// Without appositions and conjuncts.
    core: Span,
    /// Without conjuncts.
    single: Span,
    whole: Span,
}

impl Phrase {
    fn of(view: &View, head: WordId) -> Self {
        let children = view.dependencies.children(head);
        let (left, right) = children.split_at(children.partition_point(|&child| child < head));
        let is_content = |child: &&WordId| view.relation(**child) != Relation::Punct;

        let mut span = Span { first: head, last: head };
        for &child in left.iter().rev().filter(is_content) {
            if !is_premodifier(view, child, head, span) {
                break;
            }
            span.first = span.first.min(view.dependencies.subtree(child).first);
        }
        let (mut core, mut single) = (None, None);
        for &child in right.iter().filter(is_content) {
            let subtree = view.dependencies.subtree(child);
            let is_adjacent = (span.last.0 + 1..subtree.first.0).all(|word| view.tag(WordId(word)).is_punctuation());
            if !is_adjacent || !is_postmodifier(view, child, head) {
                break;
            }
            match view.relation(child) {
                Relation::Conj => single = single.or(Some(span)),
                Relation::Appos => core = core.or(Some(span)),
                _ => {}
            }
            span.last = span.last.max(subtree.last);
        }
        let single = single.unwrap_or(span);
        Self { core: core.filter(|core| single.covers(*core)).unwrap_or(single), single, whole: span }
    }
}

fn is_premodifier(view: &View, child: WordId, head: WordId, so_far: Span) -> bool {
    use Relation::*;
    match view.relation(child) {
        Det | Amod | Compound | Nummod | NmodPoss | NmodDesc | Dep | Flat | Goeswith => true,
        Nmod | Acl | AclRelcl | Conj | NmodUnmarked => !view.english,
        Advmod if view.tag(so_far.first) == Tag::Cd && view.child(head, Cop).is_none() => true,
        // Whatever stands between the determiner and the noun is inside the phrase.
        Case | Cop | Nsubj => false,
        _ => view.child(head, Det).is_some_and(|determiner| determiner < child),
    }
}

fn is_postmodifier(view: &View, child: WordId, head: WordId) -> bool {
    use Relation::*;
    match view.relation(child) {
        Flat | Fixed | Goeswith | Nmod | NmodPoss | Acl | AclRelcl | Appos | Amod | Nummod | Det | Compound
        | NmodUnmarked => true,
        Case => view.tag(child) == Tag::Pos,
        Conj => is_conjunct(view, head, child),
        Advmod => matches!(view.lower(child), "here" | "there" | "else" | "alone" | "above" | "below"),
        _ => false,
    }
}

/// Whether the conjunction joins two noun phrases, not two clauses or prepositional phrases.
fn is_conjunct(view: &View, first: WordId, other: WordId) -> bool {
    let is_nominal = |word| {
        let tag = view.tag(word);
        tag.is_noun() || matches!(tag, Tag::Prp | Tag::Cd | Tag::Dt | Tag::Fw)
    };
    let has_more = |relation| view.child(other, relation).is_some();
    is_nominal(first)
        && is_nominal(other)
        && view.preposition(other).is_none()
        && !has_more(Relation::Cop)
        && !has_more(Relation::Nsubj)
}
