//! Noun phrases, with their names, dates and amounts.

use super::graph::{Form, Graph, Naming};
use super::relation::Relation;
use super::subtree::{self, Kind, Subtree};
use crate::annotate::english::words::{self, LANDMARKS, MONTHS, NAME_ADJECTIVES, NAME_HEADS, NAME_SUFFIXES, TITLES};

impl Graph<'_> {
    pub(super) fn noun_phrase(&mut self, kind: Kind, parts: &[Subtree]) -> Subtree {
        let joined = self.join_compounds(parts);
        let parts = joined.as_deref().unwrap_or(parts);
        let noun = self.head_noun(parts);
        let head = self.start_of_personal_name(parts, noun).unwrap_or(noun);
        self.link_all(parts, head, |graph, index| match index {
            _ if index < head => graph.before_noun(parts[head], parts[index]),
            _ if index <= noun && parts[index].kind != Kind::Punctuation => Relation::Flat,
            _ => graph.after_noun(parts[head], parts[index]),
        });
        let last = parts[parts.len() - 1];
        self.nodes[parts[head].head].is_possessor = last.kind == Kind::Genitive;
        Subtree::over(parts, head, kind)
    }

    /// Gives structure to a flat phrase: hyphenated modifiers, *very* with its adjective, a name before a noun.
    fn join_compounds(&mut self, parts: &[Subtree]) -> Option<Vec<Subtree>> {
        if parts.len() < 3 {
            return None;
        }
        let mut joined: Vec<Subtree> = Vec::with_capacity(parts.len());
        for (index, &part) in parts.iter().enumerate() {
            let next = parts.get(index + 1).map(|next| next.kind);
            let (taken, head) = match joined[..] {
                [.., left, hyphen] if self.token(hyphen).tag == "HYPH" && self.can_compound(left, part) => {
                    self.link(hyphen.head, left.head, Relation::Punct);
                    self.link(left.head, part.head, self.inside_compound(left, part));
                    (2, part)
                }
                [.., left] if left.kind == Kind::Adverb && part.kind == Kind::Adjective && next.is_some() => {
                    self.link(left.head, part.head, Relation::Advmod);
                    (1, part)
                }
                [.., left] if self.ends_modifying_name(left, part, next) => {
                    let is_person = self.node(part).naming == Naming::Person;
                    let (dependent, head) = if is_person { (part, left) } else { (left, part) };
                    let relation = if is_person { Relation::Flat } else { self.before_noun(head, dependent) };
                    self.link(dependent.head, head.head, relation);
                    (1, head)
                }
                _ => (0, part),
            };
            let first = joined.drain(joined.len() - taken..).next().map_or(part.first, |left| left.first);
            joined.push(Subtree { first, last: part.last, ..head });
        }
        Some(joined)
    }

    fn can_compound(&self, left: Subtree, right: Subtree) -> bool {
        let is_range = left.kind == Kind::Number && right.kind == Kind::Number;
        left.kind.is_content() && right.kind.is_content() && !is_range && self.node(left).naming != Naming::Person
    }

    fn inside_compound(&self, left: Subtree, right: Subtree) -> Relation {
        match left.kind {
            Kind::Adverb => Relation::Advmod,
            _ => self.before_noun(right, left),
        }
    }

    fn ends_modifying_name(&self, left: Subtree, part: Subtree, next: Option<Kind>) -> bool {
        left.kind == Kind::ProperNoun
            && part.kind == Kind::ProperNoun
            && matches!(next, Some(Kind::Noun | Kind::Adjective))
    }

    fn head_noun(&self, parts: &[Subtree]) -> usize {
        let is_full_phrase = |part: &Subtree| part.kind == Kind::NounPhrase && !self.node(*part).is_possessor;
        let follows_the_noun = |part: &Subtree| {
            part.kind.is_clausal() || part.kind == Kind::PrepositionPhrase || is_full_phrase(part) || part.is_aside
        };
        let start = subtree::first(parts, Kind::is_content).unwrap_or(0);
        if is_full_phrase(&parts[start]) && !parts.last().is_some_and(|last| last.kind.is_noun()) {
            return start;
        }
        let first_noun = subtree::first(parts, Kind::is_noun).unwrap_or(start);
        let ends_core =
            |&at: &usize| follows_the_noun(&parts[at]) && !parts[at..].iter().take(3).any(|p| p.kind.is_noun());
        let end = (first_noun + 1..parts.len()).find(ends_core).unwrap_or(parts.len());
        let core = &parts[..end];
        let is_suffix = |at: usize| at > first_noun && NAME_SUFFIXES.has(self.token(core[at]));
        let noun = (0..end).rev().find(|&at| core[at].kind.is_noun() && !core[at].is_aside && !is_suffix(at));
        noun.map(|noun| self.day_of_month(core, noun).unwrap_or(noun))
            .or_else(|| subtree::first(core, |kind| matches!(kind, Kind::Currency | Kind::Pronoun)))
            .or_else(|| parts.iter().position(is_full_phrase))
            .or_else(|| self.head_number(core))
            .or_else(|| subtree::last(core, |kind| kind.is_adjectival() || kind == Kind::Verb))
            .or_else(|| subtree::last(core, |kind| kind == Kind::Determiner))
            .or_else(|| subtree::last(core, Kind::is_content))
            .unwrap_or_else(|| subtree::any_head(parts))
    }

    /// The first number of a range or a list, else the last of a run.
    fn head_number(&self, parts: &[Subtree]) -> Option<usize> {
        let is_number = |part: &Subtree| matches!(part.kind, Kind::Number | Kind::Quantity);
        let start = parts.iter().position(is_number)?;
        Some(start + parts[start + 1..].iter().take_while(|part| is_number(part)).count())
    }

    /// The day heads a date.
    fn day_of_month(&self, parts: &[Subtree], month: usize) -> Option<usize> {
        let is_day = |&at: &usize| parts.get(at).is_some_and(|day| matches!(self.token(*day).integer(), Some(1..=31)));
        MONTHS.has(self.token(parts[month])).then(|| [month + 1, month.saturating_sub(1)].into_iter().find(is_day))?
    }

    /// The first word heads a person's name, which has no inner structure.
    fn start_of_personal_name(&self, parts: &[Subtree], noun: usize) -> Option<usize> {
        let is_name = |part: &&Subtree| part.kind == Kind::ProperNoun;
        let start = noun + 1 - parts[..=noun].iter().rev().take_while(is_name).count();
        if start >= noun {
            return None;
        }
        let title = (start..noun).rfind(|&at| TITLES.has(self.token(parts[at])));
        let after_title = title.map_or(start, |title| title + 1);
        let last = self.token(parts[noun]);
        if NAME_HEADS.has(last) || LANDMARKS.has(last) || TITLES.has(last) || last.tag == "NNPS" || words::is_time(last)
        {
            return None;
        }
        if self.node(parts[noun]).naming == Naming::Person {
            return (after_title..=noun).find(|&at| self.node(parts[at]).naming == Naming::Person);
        }
        let has_determiner = parts[..start].iter().any(|part| part.kind == Kind::Determiner);
        (title.is_some() || !(has_determiner || NAME_ADJECTIVES.has(self.token(parts[start])))).then_some(after_title)
    }

    fn before_noun(&self, noun: Subtree, part: Subtree) -> Relation {
        match part.kind {
            _ if self.node(part).is_possessor => Relation::NmodPoss,
            Kind::Possessive => Relation::NmodPoss,
            Kind::Determiner | Kind::Pronoun => Relation::Det,
            Kind::Predeterminer => Relation::DetPredet,
            Kind::Number if self.token(part).is_year() => Relation::Compound,
            Kind::Number | Kind::Quantity => Relation::Nummod,
            Kind::Adjective | Kind::AdjectivePhrase | Kind::Verb | Kind::VerbPhrase => Relation::Amod,
            Kind::ProperNoun | Kind::Nominal if noun.kind == Kind::ProperNoun && TITLES.has(self.token(part)) => {
                Relation::NmodDesc
            }
            Kind::ProperNoun if NAME_ADJECTIVES.has(self.token(part)) => Relation::Amod,
            Kind::Preposition | Kind::To => Relation::Case,
            Kind::PrepositionPhrase => Relation::Nmod,
            kind if kind.is_nominal() || kind.is_clausal() => Relation::Compound,
            _ => self.adjunct(noun, part),
        }
    }

    pub(super) fn after_noun(&self, noun: Subtree, part: Subtree) -> Relation {
        let token = self.token(part);
        match part.kind {
            Kind::Genitive => Relation::Case,
            Kind::PrepositionPhrase => Relation::Nmod,
            Kind::Adjective | Kind::AdjectivePhrase => Relation::Amod,
            Kind::Determiner => Relation::Det,
            Kind::Subordinate if self.is_relative(part) => Relation::AclRelcl,
            kind if kind.is_sentence() && self.node(part).form == Form::Finite => Relation::Parataxis,
            kind if kind.is_clausal() || kind == Kind::Verb => Relation::Acl,
            _ if self.is_citation(part) => Relation::Dep,
            _ if NAME_SUFFIXES.has(token) => Relation::NmodDesc,
            kind if kind.is_nominal() && self.is_unmarked_modifier(noun, part) => Relation::NmodUnmarked,
            Kind::Number if noun.kind == Kind::Currency => Relation::Nummod,
            Kind::Number if noun.kind == Kind::Number => Relation::Nmod,
            Kind::Number if !part.is_aside => Relation::Flat,
            Kind::Quantity => Relation::Nummod,
            kind if kind.is_nominal() => Relation::Appos,
            _ => self.adjunct(noun, part),
        }
    }

    /// *May 1999*, *the president himself*, *Dayton, Ohio*.
    fn is_unmarked_modifier(&self, noun: Subtree, part: Subtree) -> bool {
        let token = self.token(part);
        let is_named_thing = |part: Subtree| self.token(part).tag == "NNP" && self.node(part).naming == Naming::Thing;
        (token.is_year() && noun.kind != Kind::Currency)
            || (token.tag == "PRP" && token.lower.contains("sel"))
            || (words::is_time(token) && !part.is_aside && !self.follows_comma(part))
            || (is_named_thing(noun) && is_named_thing(part) && !part.is_aside)
    }

    fn is_relative(&self, clause: Subtree) -> bool {
        match self.opener(clause) {
            Some(opener) => opener.tag != "IN" && opener.tag != "TO",
            None => self.node(clause).form == Form::Finite,
        }
    }

    pub(super) fn quantity(&mut self, parts: &[Subtree]) -> Subtree {
        let head = subtree::first(parts, |kind| kind == Kind::Currency)
            .or_else(|| self.head_number(parts))
            .or_else(|| subtree::last(parts, Kind::is_content))
            .unwrap_or(0);
        self.link_all(parts, head, |graph, index| match parts[index].kind {
            Kind::Number if parts[head].kind == Kind::Currency => Relation::Nummod,
            Kind::Number if index < head => Relation::Compound,
            Kind::Number => Relation::Nmod,
            Kind::To | Kind::Preposition | Kind::Symbol if index > head => Relation::Case,
            Kind::Preposition | Kind::To | Kind::Adjective => Relation::Advmod,
            _ => graph.before_noun(parts[head], parts[index]),
        });
        self.link_fixed_pairs(parts, head);
        Subtree::over(parts, head, Kind::Quantity)
    }
}
