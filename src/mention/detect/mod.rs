//! Candidate mentions, with boundaries as OntoNotes draws them.

mod chunks;
mod dependencies;
mod trees;

use super::view::View;
use super::{NameType, Shape};
use crate::document::{EmptyNodeId, Extent, Span, WordId};
use crate::syntax::{Constituents, Relation, Tag};

/// Collects the candidates of one document.
struct Candidates<'a> {
    view: &'a View<'a>,
    found: Vec<(Span, Shape)>,
}

/// The candidates that have words, in text order. Each sentence is read from its tree, else from
/// its dependencies, else from its tags.
pub(super) fn spans(view: &View) -> Vec<(Span, Shape)> {
    let document = view.document;
    let mut candidates = Candidates { view, found: Vec::new() };
    let trees = Constituents::new(document);
    trees::collect(&mut candidates, &trees);
    for sentence in &document.sentences {
        let has_tree = sentence
            .span
            .words()
            .any(|word| trees.above(word).is_some_and(|phrase| !trees::is_placeholder(trees.label(phrase))));
        if has_tree {
            continue;
        }
        if view.is_parsed(sentence.span.first) {
            dependencies::collect(&mut candidates, sentence.span);
        } else {
            chunks::collect(&mut candidates, sentence.span);
        }
    }
    candidates.add_pronouns();
    candidates.add_names();

    // The sort is stable, so of two readings of one span the one from the syntax stays.
    let mut found = candidates.found;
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

impl Candidates<'_> {
    /// Adds a span, without the punctuation at its edges that has no partner inside it.
    fn add(&mut self, span: Span, shape: Shape) {
        if let Some(span) = self.trim(span) {
            self.found.push((span, shape));
        }
    }

    fn add_word(&mut self, word: WordId, shape: Shape) {
        self.found.push((Span { first: word, last: word }, shape));
    }

    fn trim(&self, span: Span) -> Option<Span> {
        let view = self.view;
        let is_content = |word: &WordId| !view.tag(*word).is_punctuation();
        let mut inner = Span { first: span.words().find(is_content)?, last: span.words().rfind(is_content)? };
        let count = |span: Span, tags: &[Tag]| span.words().filter(|&word| tags.contains(&view.tag(word))).count();
        const QUOTES: &[Tag] = &[Tag::OpenQuote, Tag::CloseQuote];
        for next in view.following(inner.last).take(3).take_while(|&word| view.tag(word).is_punctuation()) {
            let is_needed = match view.tag(next) {
                Tag::CloseBracket => count(inner, &[Tag::OpenBracket]) > count(inner, &[Tag::CloseBracket]),
                Tag::CloseQuote => count(inner, QUOTES) % 2 == 1 && count(inner, &[Tag::OpenQuote]) > 0,
                _ => false,
            };
            if is_needed {
                inner.last = next;
            }
        }
        if let Some(previous) = view.previous(inner.first) {
            let is_needed = match view.tag(previous) {
                Tag::OpenBracket => count(inner, &[Tag::CloseBracket]) > count(inner, &[Tag::OpenBracket]),
                Tag::OpenQuote => count(inner, QUOTES) % 2 == 1,
                _ => false,
            };
            if is_needed {
                inner.first = previous;
            }
        }
        Some(inner)
    }

    /// Every personal pronoun, wherever the parser put it.
    fn add_pronouns(&mut self) {
        let view = self.view;
        for word in view.words() {
            let is_relative = !view.english && view.tag(word) == Tag::Wp;
            let is_marker = !view.english && view.relation(word) == Relation::Expl;
            if (matches!(view.tag(word), Tag::Prp | Tag::PrpPoss) || is_relative) && !is_marker {
                self.add_word(word, Shape::Phrase);
            }
        }
    }

    /// Names that the syntax hides inside a phrase, or cuts in two.
    fn add_names(&mut self) {
        let view = self.view;
        let mut starts: Vec<_> = self.found.iter().map(|(span, _)| *span).collect();
        starts.sort_unstable_by_key(|span| (span.last, span.first));
        for name in &view.document.names {
            let Some((kind, span)) = view.name(name.span.first).filter(|(_, span)| *span == name.span) else {
                continue;
            };
            if matches!(kind, NameType::Quantity | NameType::Time) {
                continue;
            }
            let next = view.next(span.last);
            let last = next.filter(|&word| view.tag(word) == Tag::Pos).unwrap_or(span.last);
            // "President Ford" and "the Thames" already stand for the names that end them.
            let at = starts.partition_point(|other| other.last < last);
            if starts.get(at).is_some_and(|other| other.last == last && other.first <= span.first)
                && !self.follows_break(span.first)
            {
                continue;
            }
            let modifies = next.is_some_and(|word| view.tag(word).is_noun() || view.tag(word).is_adjective());
            self.add(Span { first: span.first, last }, if modifies { Shape::Modifier } else { Shape::Core });
        }
    }

    /// Whether a phrase may start at the word: nothing before it can modify it.
    fn follows_break(&self, word: WordId) -> bool {
        self.view.previous(word).map(|previous| self.view.tag(previous)).is_none_or(|tag| {
            !(tag.is_noun()
                || tag.is_adjective()
                || matches!(tag, Tag::Dt | Tag::Pos | Tag::PrpPoss | Tag::Cd | Tag::Hyphen))
        })
    }
}

fn is_year(view: &View, word: WordId) -> bool {
    view.lower(word).len() == 4 && view.lower(word).starts_with(['1', '2'])
}
