//! Subordinate clauses and questions, whose fronted *wh*-phrase fills a gap further down.

use super::graph::{Form, Graph};
use super::relation::Relation;
use super::subtree::{self, Kind, Subtree};
use crate::annotate::english::words::{BE, FREE_RELATIVES, QUESTIONING};

/// How many complement clauses deep a gap is looked for.
const GAP_DEPTH: usize = 4;

impl Graph<'_> {
    pub(super) fn subordinate(&mut self, kind: Kind, parent: Kind, parts: &[Subtree]) -> Subtree {
        let Some(head) = subtree::first(parts, Kind::is_sentence).or_else(|| subtree::first(parts, Kind::is_clausal))
        else {
            return Subtree { kind, ..self.fragment(parts) };
        };
        let clause = parts[head];
        let fronted = parts[..head].iter().rposition(|part| self.is_wh_phrase(*part));
        let is_marker = |part: &Subtree| {
            matches!(part.kind, Kind::Preposition | Kind::To | Kind::Determiner) || self.starts_fixed_pair(*part)
        };
        let markers: Vec<bool> = parts[..head].iter().map(is_marker).collect();
        self.link_all(parts, head, |graph, index| match markers.get(index) {
            Some(true) => Relation::Mark,
            _ => graph.adjunct(clause, parts[index]),
        });
        self.link_fixed_pairs(parts, head);
        let marker = markers.iter().position(|&is_marker| is_marker);
        if let Some(opener) = marker.or(fronted) {
            self.nodes[clause.head].opener = Some(self.wh_word(parts[opener]).unwrap_or(parts[opener].head));
        }
        let Some(fronted) = fronted else { return Subtree::over(parts, head, kind) };
        let phrase = parts[fronted];
        if kind == Kind::Subordinate && self.is_free_relative(parent, phrase, clause) {
            self.nodes[phrase.head].link = None;
            self.link(clause.head, phrase.head, Relation::AclRelcl);
            return Subtree::over(parts, fronted, Kind::NounPhrase);
        }
        if self.lacks_predicate(clause) && parent != Kind::NounPhrase && !self.token(phrase).is("when") {
            self.promote_predicate(Subtree::over(parts, head, kind), phrase.head);
            return Subtree::over(parts, fronted, kind);
        }
        if phrase.kind.is_nominal() {
            self.fill_gap(phrase.head, clause.head);
        }
        Subtree::over(parts, head, kind)
    }

    fn wh_word(&self, part: Subtree) -> Option<usize> {
        (part.first..=part.last).take(5).find(|&word| self.tokens[word].tag.starts_with('W'))
    }

    fn is_wh_phrase(&self, part: Subtree) -> bool {
        part.kind == Kind::NounPhrase || (!part.kind.is_clausal() && self.wh_word(part).is_some())
    }

    /// *What she said* is a noun phrase, unless it is asked.
    fn is_free_relative(&self, parent: Kind, phrase: Subtree, clause: Subtree) -> bool {
        let is_asked = self.tokens[..phrase.first].iter().rev().take(2).any(|word| QUESTIONING.has(word));
        FREE_RELATIVES.has(self.token(phrase))
            && self.node(clause).form == Form::Finite
            && matches!(parent, Kind::VerbPhrase | Kind::PrepositionPhrase | Kind::Clause)
            && (!is_asked || parent != Kind::VerbPhrase)
    }

    fn lacks_predicate(&self, clause: Subtree) -> bool {
        BE.has(self.token(clause)) && self.node(clause).subject.is_some() && !self.is_existential(clause.head)
    }

    /// In *who is she* the fronted phrase is the predicate, and takes over what depended on *be*.
    fn promote_predicate(&mut self, whole: Subtree, predicate: usize) {
        let copula = whole.head;
        for node in &mut self.nodes[whole.first..=whole.last] {
            if let Some((head, _)) = node.link.as_mut().filter(|(head, _)| *head == copula) {
                *head = predicate;
            }
        }
        self.nodes[predicate] = self.nodes[copula];
        self.nodes[predicate].link = None;
        self.link(copula, predicate, Relation::Cop);
    }

    fn fill_gap(&mut self, filler: usize, clause: usize) {
        if self.nodes[clause].subject.is_none() && self.nodes[clause].form != Form::Infinitive {
            return self.link(filler, clause, self.subject_relation(clause));
        }
        let mut verb = clause;
        for _ in 0..GAP_DEPTH {
            match self.nodes[verb].complement {
                Some(lower) if self.nodes[verb].stranded.is_none() => verb = lower,
                _ => break,
            }
        }
        let node = self.nodes[verb];
        if let Some(preposition) = node.stranded {
            self.link(filler, verb, Relation::Obl);
            self.link(preposition, filler, Relation::Case);
        } else if node.subject.is_none() && node.form == Form::Finite {
            self.link(filler, verb, self.subject_relation(verb));
        } else {
            self.link(filler, verb, if node.has_object || node.has_copula { Relation::Obl } else { Relation::Obj });
        }
    }
}
