//! Candidate mentions, with boundaries as OntoNotes draws them.

mod chunks;
mod dependencies;
mod edges;
mod names;
mod trees;

use super::Shape;
use super::view::View;
use crate::document::{EmptyNodeId, Extent, Span, WordId};
use crate::lexicon::{SemanticClass, lists};
use crate::syntax::{Constituents, Relation, Tag};

/// No longer phrase is a candidate, which keeps the work linear in a sentence that never ends.
const LONGEST: usize = 150;

/// Collects the candidates of one document.
struct Candidates<'a> {
    view: &'a View<'a>,
    found: Vec<(Span, Shape)>,
}

/// The candidates that have words, in text order. Each sentence is read from its tree, else from
/// its dependencies, else from its tags.
pub(super) fn spans(view: &View) -> Vec<(Span, Shape)> {
    let mut candidates = Candidates { view, found: Vec::new() };
    let trees = Constituents::new(view.document);
    trees::collect(&mut candidates, &trees);
    for sentence in view.document.sentences.iter().map(|sentence| sentence.span) {
        if trees::has_tree(&trees, sentence) {
            continue;
        }
        if view.is_parsed(sentence.first) {
            dependencies::collect(&mut candidates, sentence);
        } else {
            chunks::collect(&mut candidates, sentence);
        }
    }
    candidates.add_pronouns();
    candidates.add_verbs();
    names::collect(&mut candidates);

    let mut found = candidates.found;
    found.retain(|&(span, shape)| !view.english || may_corefer(view, span, shape));
    // The sort is stable, so of two readings of one span the one from the syntax stays.
    found.sort_by_key(|(span, _)| span.text_order());
    found.dedup_by_key(|(span, _)| *span);
    found
}

/// The empty nodes that stand for dropped pronouns.
pub(super) fn zeros<'a>(view: &'a View) -> impl Iterator<Item = Extent> + 'a {
    let nodes = (0..view.document.empty_nodes.len()).map(EmptyNodeId::new);
    let is_pronoun = |&node: &EmptyNodeId| &view.document[view.document[node].word.upos] == "PRON";
    nodes.filter(is_pronoun).map(|node| Extent::new([], vec![node]))
}

/// A figure or a part of a larger phrase is mentioned again by its words, hardly ever by a pronoun.
fn may_corefer(view: &View, span: Span, shape: Shape) -> bool {
    let name_recurs = || {
        let is_part = |word: &WordId| view.tag(*word).is_noun() || view.tag(*word) == Tag::Cd;
        span.words()
            .skip_while(|word| !is_part(word))
            .take_while(is_part)
            .last()
            .is_some_and(|word| view.is_repeated(word))
    };
    let is_figure =
        || span.words().all(|word| view.tag(word) == Tag::Cd && !view.lower(word).starts_with(char::is_alphabetic));
    match shape {
        Shape::Core | Shape::Appositive => name_recurs(),
        // Places have other names too: "the U.S. army", "America".
        Shape::Modifier => {
            name_recurs() || lists().name(&view.phrase(span)).is_some_and(|name| name.class == SemanticClass::Place)
        }
        _ => !is_figure() || span.words().any(|word| view.is_repeated(word)),
    }
}

fn is_year(view: &View, word: WordId) -> bool {
    let form = view.lower(word);
    form.len() == 4 && form.starts_with(['1', '2']) && form.bytes().all(|byte| byte.is_ascii_digit())
}

impl Candidates<'_> {
    fn add(&mut self, span: Span, shape: Shape) {
        if span.words().len() <= LONGEST {
            self.found.extend(edges::tidy(self.view, span).map(|span| (span, shape)));
        }
    }

    fn add_word(&mut self, word: WordId, shape: Shape) {
        self.found.push((Span { first: word, last: word }, shape));
    }

    /// The verb of the clause that a lone *this* or *that* may sum up.
    fn add_verbs(&mut self) {
        const REACH: usize = 40;
        let view = self.view;
        let is_demonstrative = |&word: &WordId| {
            view.english
                && matches!(view.lower(word), "this" | "that")
                && (view.relation(word).is_subject() || view.relation(word) == Relation::Obj)
                && view.tag(word) == Tag::Dt
        };
        for pronoun in view.words().filter(is_demonstrative) {
            let own_verb = view.dependencies.parent(pronoun);
            let earlier = (0..pronoun.0).rev().take(REACH).map(WordId).filter(|&word| Some(word) != own_verb);
            let clauses = earlier
                .filter(|&word| matches!(view.relation(word), Relation::Root | Relation::Conj | Relation::Parataxis));
            let mut verbs =
                clauses.filter_map(|head| view.child(head, Relation::Cop).or(view.tag(head).is_verb().then_some(head)));
            if let Some(verb) = verbs.next() {
                self.add_word(verb, Shape::Verb);
            }
        }
    }

    /// Every personal pronoun, wherever the parser put it. OntoNotes marks no relative pronouns,
    /// but the corpora of most other languages do.
    fn add_pronouns(&mut self) {
        let view = self.view;
        for word in view.words() {
            let is_candidate = match view.tag(word) {
                Tag::Prp | Tag::PrpPoss => view.english || view.relation(word) != Relation::Expl,
                Tag::Wp => !view.english,
                _ => false,
            };
            if is_candidate {
                self.add_word(word, Shape::Phrase);
            }
        }
    }
}
