//! Universal Dependencies from Penn trees, by rule and in the style of the GUM treebank.
//!
//! Phrases are reduced from the bottom up. Each picks a head among its children and links the others to it.

mod clause;
mod coordination;
mod graph;
mod modifier;
mod nominal;
mod relation;
mod subordinate;
mod subtree;

use self::graph::{Graph, Naming, Node};
use self::relation::Relation;
use self::subtree::{Kind, Subtree};
use super::Dependency;
use super::token::Token;
use crate::document::{Document, Layer, Phrase, Span};

/// The dependencies of a sentence, if it has a tree and tags.
pub(super) fn dependencies(document: &Document, sentence: Span, tokens: &[Token]) -> Option<Vec<Dependency<'static>>> {
    let phrases = starting_in(&document.phrases, sentence, |phrase| phrase.span);
    let is_real = |phrase: &Phrase| !matches!(&document[phrase.label], "TOP" | "ROOT" | "NOPARSE" | "");
    if !phrases.iter().any(is_real) || tokens.iter().all(|token| token.tag.is_empty()) {
        return None;
    }
    let mut graph = Graph { tokens, nodes: vec![Node::default(); tokens.len()] };
    // Derived names are left out, so that the result does not depend on which layers were asked for.
    if !document.derived.contains(&Layer::Names) {
        graph.note_names(document, sentence);
    }
    let offset = sentence.first.index();
    graph.reduce_all(phrases.iter().map(|phrase| Bracket {
        kind: Kind::of_label(&document[phrase.label]),
        first: phrase.span.first.index() - offset,
        last: phrase.span.last.index() - offset,
    }));
    let dependency = |node: &Node| match node.link {
        Some((head, relation)) => Dependency { head: Some(head), relation: relation.name() },
        None => Dependency { head: None, relation: Relation::Root.name() },
    };
    Some(graph.nodes.iter().map(dependency).collect())
}

fn starting_in<T>(items: &[T], sentence: Span, span: impl Fn(&T) -> Span) -> &[T] {
    let items = &items[items.partition_point(|item| span(item).first < sentence.first)..];
    &items[..items.partition_point(|item| span(item).first <= sentence.last)]
}

#[derive(Clone, Copy)]
struct Bracket {
    kind: Kind,
    first: usize,
    last: usize,
}

impl Graph<'_> {
    fn note_names(&mut self, document: &Document, sentence: Span) {
        for name in starting_in(&document.names, sentence, |name| name.span) {
            let naming = if document[name.label].starts_with("PER") { Naming::Person } else { Naming::Thing };
            for word in name.span.words().filter(|&word| sentence.contains(word)) {
                self.nodes[word.index() - sentence.first.index()].naming = naming;
            }
        }
    }

    /// Takes the brackets in preorder.
    fn reduce_all(&mut self, brackets: impl Iterator<Item = Bracket>) {
        let mut brackets = brackets.peekable();
        let mut open: Vec<(Bracket, usize)> = Vec::new();
        let mut parts = Vec::new();
        for (position, token) in self.tokens.iter().enumerate() {
            while let Some(bracket) = brackets.next_if(|bracket| bracket.first <= position) {
                open.push((bracket, parts.len()));
            }
            parts.push(Subtree::word(position, Kind::of_tag(token.tag)));
            while let Some((bracket, start)) = open.pop_if(|(bracket, _)| bracket.last <= position) {
                let parent = open.last().map_or(Kind::Other, |(parent, _)| parent.kind);
                let part = self.reduce(bracket.kind, parent, &parts[start..]);
                parts.truncate(start);
                parts.push(part);
            }
        }
        self.reduce(Kind::Other, Kind::Other, &parts);
    }

    fn reduce(&mut self, kind: Kind, parent: Kind, parts: &[Subtree]) -> Subtree {
        match kind {
            Kind::Parenthesis => Subtree { is_aside: true, ..self.reduce(Kind::Other, parent, parts) },
            Kind::Conjunction => self.fixed_expression(parts),
            _ => self.coordination(kind, parent, parts).unwrap_or_else(|| self.phrase(kind, parent, parts)),
        }
    }

    /// Reduces a phrase that is no coordination.
    fn phrase(&mut self, kind: Kind, parent: Kind, parts: &[Subtree]) -> Subtree {
        match kind {
            Kind::NounPhrase | Kind::Nominal => self.noun_phrase(kind, parts),
            Kind::Quantity => self.quantity(parts),
            Kind::AdjectivePhrase | Kind::AdverbPhrase => self.modifier_phrase(kind, parts),
            Kind::PrepositionPhrase => self.preposition_phrase(parts),
            Kind::VerbPhrase | Kind::Clause | Kind::Inverted => self.clause(kind, parts),
            Kind::Subordinate | Kind::Question => self.subordinate(kind, parent, parts),
            Kind::Other => self.fragment(parts),
            _ => Subtree { kind, ..self.fragment(parts) },
        }
    }

    /// A phrase of no known kind takes the kind of its head.
    fn fragment(&mut self, parts: &[Subtree]) -> Subtree {
        let is_word = |part: &Subtree| part.first == part.last && part.kind != Kind::NounPhrase;
        if parts.iter().all(is_word) && subtree::first(parts, Kind::is_noun).is_some() {
            return self.noun_phrase(Kind::NounPhrase, parts);
        }
        let head = subtree::any_head(parts);
        self.link_all(parts, head, |graph, index| match parts[index].kind {
            kind if kind.is_sentence() => Relation::Parataxis,
            kind if kind.is_nominal() && parts[head].kind == Kind::Verb && index == head + 1 => Relation::Obj,
            _ if parts[head].kind.is_nominal() && index > head => graph.after_noun(parts[head], parts[index]),
            _ => graph.adjunct(parts[head], parts[index]),
        });
        Subtree::over(parts, head, parts[head].kind)
    }
}
