//! Phrases of prepositions, adjectives and adverbs, and the relations that any head can have.

use super::graph::{Form, Graph};
use super::relation::Relation;
use super::subtree::{self, Kind, Subtree};
use crate::annotate::english::words::{self, ADVERBIAL_MARKERS};

impl Graph<'_> {
    /// The object is the head. With a clause for its object, the phrase counts as a subordinate clause.
    pub(super) fn preposition_phrase(&mut self, parts: &[Subtree]) -> Subtree {
        let is_marker = |kind| matches!(kind, Kind::Preposition | Kind::To | Kind::Verb | Kind::Particle);
        let Some(marker) = subtree::first(parts, is_marker) else {
            return Subtree { kind: Kind::PrepositionPhrase, ..self.fragment(parts) };
        };
        let object =
            subtree::first(&parts[marker..], |kind| kind.is_content() && !is_marker(kind) && !kind.is_adverbial())
                .or_else(|| subtree::first(&parts[marker..], Kind::is_adverbial));
        let head = marker + object.unwrap_or(0);
        let is_clause = parts[head].kind.is_clausal();
        self.link_all(parts, head, |graph, index| match parts[index].kind {
            kind if index < head && (is_marker(kind) || graph.starts_fixed_pair(parts[index])) => {
                if is_clause {
                    Relation::Mark
                } else {
                    Relation::Case
                }
            }
            _ if index > head && parts[head].kind.is_nominal() => graph.after_noun(parts[head], parts[index]),
            _ => graph.adjunct(parts[head], parts[index]),
        });
        self.link_fixed_pairs(parts, head);
        let node = &mut self.nodes[parts[head].head];
        node.opener = Some(parts[marker].head);
        node.is_possessor = false;
        Subtree::over(parts, head, if is_clause { Kind::Subordinate } else { Kind::PrepositionPhrase })
    }

    pub(super) fn starts_fixed_pair(&self, part: Subtree) -> bool {
        part.first == part.last
            && self.tokens.get(part.head + 1).is_some_and(|next| words::is_fixed(self.token(part), next))
    }

    /// Links the second word of *because of* and its like to the first, where both come before the head.
    pub(super) fn link_fixed_pairs(&mut self, parts: &[Subtree], head: usize) {
        for part in &parts[..head] {
            if part.head + 1 < parts[head].head && self.starts_fixed_pair(*part) {
                self.link(part.head + 1, part.head, Relation::Fixed);
            }
        }
    }

    /// *As well as*, *rather than*.
    pub(super) fn fixed_expression(&mut self, parts: &[Subtree]) -> Subtree {
        self.link_all(parts, 0, |_, _| Relation::Fixed);
        Subtree::over(parts, 0, Kind::Conjunction)
    }

    pub(super) fn modifier_phrase(&mut self, kind: Kind, parts: &[Subtree]) -> Subtree {
        if let [first, second] = parts
            && matches!(
                (self.token(*first).lower.as_ref(), self.token(*second).lower.as_ref()),
                ("of", "course") | ("as", "well") | ("kind" | "sort", "of")
            )
        {
            return Subtree { kind, ..self.fixed_expression(parts) };
        }
        let end = subtree::first(parts, |kind| kind.is_clausal() || kind == Kind::PrepositionPhrase);
        let core = &parts[..end.filter(|&end| end > 0).unwrap_or(parts.len())];
        let preferred = match kind {
            Kind::AdjectivePhrase => subtree::first(core, |kind| kind == Kind::AdjectivePhrase)
                .or_else(|| subtree::last(core, |kind| matches!(kind, Kind::Adjective | Kind::Verb))),
            _ => subtree::last(core, |kind| kind.is_adverbial() || kind == Kind::Adjective),
        };
        let head =
            preferred.or_else(|| subtree::last(core, Kind::is_content)).unwrap_or_else(|| subtree::any_head(parts));
        self.link_all(parts, head, |graph, index| {
            let part = parts[index];
            match part.kind {
                Kind::Clause if graph.node(part).form == Form::Infinitive => Relation::Xcomp,
                Kind::Subordinate if !graph.is_adverbial_clause(part) => Relation::Ccomp,
                Kind::Number | Kind::Quantity if parts[head].kind.is_noun() => Relation::Nummod,
                Kind::Noun | Kind::ProperNoun if index < head => Relation::Compound,
                Kind::Preposition if index < head => Relation::Case,
                _ => graph.adjunct(parts[head], part),
            }
        });
        self.note_stranded(parts, head);
        Subtree::over(parts, head, kind)
    }

    pub(super) fn note_stranded(&mut self, parts: &[Subtree], head: usize) {
        let is_bare = |part: &&Subtree| {
            part.kind == Kind::PrepositionPhrase && matches!(self.token(**part).tag, "IN" | "TO" | "RP")
        };
        if let Some(preposition) = parts[head + 1..].iter().find(is_bare) {
            self.nodes[parts[head].head].stranded = Some(preposition.head);
        }
    }

    pub(super) fn is_adverbial_clause(&self, clause: Subtree) -> bool {
        self.opener(clause).is_some_and(|opener| ADVERBIAL_MARKERS.has(opener))
    }

    /// A reference such as *[12]*.
    pub(super) fn is_citation(&self, part: Subtree) -> bool {
        self.tokens[part.first].is("[") && self.token(part).tag == "CD"
    }

    /// The relation of a part that is no argument of the head.
    pub(super) fn adjunct(&self, head: Subtree, part: Subtree) -> Relation {
        let token = self.token(part);
        match part.kind {
            Kind::Punctuation => Relation::Punct,
            Kind::Conjunction if matches!(token.lower.as_ref(), "both" | "either" | "neither") => Relation::CcPreconj,
            Kind::Conjunction => Relation::Cc,
            Kind::Interjection => Relation::Discourse,
            Kind::Edited => Relation::Reparandum,
            Kind::Particle => Relation::CompoundPrt,
            Kind::Adverb | Kind::AdverbPhrase | Kind::Adjective | Kind::Preposition => Relation::Advmod,
            Kind::Determiner | Kind::Predeterminer => Relation::Advmod,
            Kind::Genitive => Relation::Case,
            Kind::To => Relation::Mark,
            Kind::Modal => Relation::Aux,
            Kind::PrepositionPhrase if self.is_agent(head, part) => Relation::OblAgent,
            Kind::PrepositionPhrase => Relation::Obl,
            _ if self.is_citation(part) => Relation::Dep,
            kind if part.is_aside && kind != Kind::Subordinate => Relation::Parataxis,
            Kind::Subordinate if self.opener(part).is_some_and(|word| word.is("which")) => Relation::AdvclRelcl,
            kind if kind.is_sentence() && matches!(self.node(part).form, Form::Finite | Form::Bare) => {
                Relation::Parataxis
            }
            kind if kind.is_clausal() || kind == Kind::AdjectivePhrase => Relation::Advcl,
            kind if kind.is_nominal() => Relation::OblUnmarked,
            _ => Relation::Dep,
        }
    }

    fn is_agent(&self, verb: Subtree, part: Subtree) -> bool {
        self.token(verb).tag == "VBN" && self.opener(part).is_some_and(|word| word.is("by"))
    }
}
