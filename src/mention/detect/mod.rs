//! Candidate mentions, with boundaries as OntoNotes draws them.

mod chunks;
mod dependencies;
mod edges;
mod names;
mod trees;

use super::Shape;
use super::view::View;
use crate::document::{EmptyNodeId, Extent, Span, WordId};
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
    names::collect(&mut candidates);

    // The sort is stable, so of two readings of one span the one from the syntax stays.
    let mut found = candidates.found;
    found.sort_by_key(|(span, _)| span.text_order());
    found.dedup_by_key(|(span, _)| *span);
    found.retain(|&(span, shape)| !view.english || may_corefer(view, span, shape));
    found
}

/// The empty nodes that stand for dropped pronouns.
pub(super) fn zeros<'a>(view: &'a View) -> impl Iterator<Item = Extent> + 'a {
    let nodes = (0..view.document.empty_nodes.len()).map(EmptyNodeId::new);
    let is_pronoun = |&node: &EmptyNodeId| &view.document[view.document[node].word.upos] == "PRON";
    nodes.filter(is_pronoun).map(|node| Extent::new([], vec![node]))
}

/// A part of a larger phrase is mentioned again by its words, hardly ever by a pronoun.
fn may_corefer(view: &View, span: Span, shape: Shape) -> bool {
    let is_part = matches!(shape, Shape::Core | Shape::Appositive);
    let is_noun = |word: WordId| view.tag(word).is_noun() || view.tag(word) == Tag::Cd;
    !is_part || span.words().any(|word| is_noun(word) && view.is_repeated(word))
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
