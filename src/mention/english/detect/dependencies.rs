//! Candidates from dependency trees.

use super::{Candidates, is_year};
use crate::document::{Layer, Span, WordId};
use crate::mention::Shape;
use crate::mention::view::View;
use crate::syntax::{Relation, Tag};

pub(super) fn collect(candidates: &mut Candidates, sentence: Span) {
    let view = candidates.view;
    for head in sentence.words().filter(|&word| heads_a_phrase(view, word)) {
        let Phrase { core, single, whole } = Phrase::of(view, head);
        let shape = match view.relation(head) {
            // The parser may take a verb such as *lives* for a noun, though the tagger does not.
            Relation::Compound if view.dependencies.parent(head).is_some_and(|word| view.tag(word) == Tag::Vbz) => {
                Shape::Phrase
            }
            Relation::Compound => Shape::Modifier,
            Relation::Appos if !view.is_place(head) => Shape::Appositive,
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
            let has_apposition = view.child(head, Relation::Appos).is_some();
            candidates.add(core, if has_apposition { Shape::Appositive } else { Shape::Core });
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
        Compound => {
            let is_acronym = view.lower(word).len() > 1 && view.document.form(word).chars().all(char::is_uppercase);
            (tag.is_proper() || is_acronym)
                && view.dependencies.parent(word).is_some_and(|noun| !view.tag(noun).is_proper())
        }
        _ if tag.is_noun() || matches!(tag, Tag::Prp | Tag::Fw | Tag::Add) => true,
        _ if tag == Tag::Dt => relation != Expl,
        _ if tag == Tag::Cd => {
            is_argument
                || view.child(word, Det).or(view.child(word, Compound)).is_some()
                || is_year(view, word) && view.is_repeated(word)
        }
        _ if tag.is_adjective() => {
            let is_partitive = is_argument && view.after(word) == "of";
            is_partitive || relation.is_subject() || view.child(word, Det).is_some() && !view.is_predicate(word)
        }
        _ if tag == Tag::Vbg => is_argument && view.child(word, Det).is_some(),
        _ => matches!(tag, Tag::Currency | Tag::Sym) && is_argument,
    }
}

/// The spans that one head gives.
struct Phrase {
    /// Without what follows the noun, unless that completes a name: *Bank of Japan*.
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
        let is_guessed = view.document.derived.contains(&Layer::Dependencies);
        let (mut core, mut single) = (None, None);
        for &child in right.iter().filter(is_content) {
            let subtree = view.dependencies.subtree(child);
            let is_adjacent = (span.last.0 + 1..subtree.first.0).all(|word| view.tag(WordId(word)).is_punctuation());
            if !is_adjacent || !is_postmodifier(view, child, head) || is_guessed && is_doubtful(view, span, head, child)
            {
                break;
            }
            match view.relation(child) {
                Relation::Conj => single = single.or(Some(span)),
                Relation::Flat | Relation::Case | Relation::Dep | Relation::Nummod => {}
                Relation::Nmod if matches!(view.lower(subtree.first), "of" | "for" | "de") => {}
                _ => core = core.or(Some(span)),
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
        Dep => view.previous(child) == Some(head) && matches!(view.tag(child), Tag::Cd | Tag::Nnp | Tag::Nn | Tag::Sym),
        Obl => view.preposition(child).is_some_and(|word| view.lower(word) == "of"),
        Conj => is_conjunct(view, head, child),
        Advmod => matches!(view.lower(child), "here" | "there" | "else" | "above" | "below" | "ahead"),
        _ => false,
    }
}

/// The attachments that the built-in parser gets wrong more often than right: *his palm* takes no
/// *on my head*, as a name, a possessor or a demonstrative already says which one is meant.
fn is_doubtful(view: &View, so_far: Span, head: WordId, child: WordId) -> bool {
    let mut words = view.dependencies.subtree(child).words();
    let opener = words.find(|&word| !view.tag(word).is_punctuation()).map_or("", |word| view.lower(word));
    let is_settled = view.child(head, Relation::NmodPoss).is_some()
        || matches!(view.lower(so_far.first), "this" | "that" | "these" | "those")
            && !matches!(view.lower(head), "those" | "that");
    let after_comma = view.after(so_far.last) == ",";
    match view.relation(child) {
        Relation::Nmod => {
            opener != "of"
                && (after_comma || is_settled || view.tag(head).is_proper() && !matches!(opener, "for" | "de"))
        }
        Relation::Acl | Relation::AclRelcl => is_settled && !after_comma && !matches!(opener, "who" | "which"),
        Relation::Appos => matches!(view.after(so_far.last), ":" | ";"),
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
