//! Coordinations: the first conjunct is the head, and each conjunction belongs to the conjunct after it.

use super::graph::{Form, Graph};
use super::relation::Relation;
use super::subtree::{self, Kind, Subtree};

impl Graph<'_> {
    /// Reduces the phrase if it is a coordination.
    pub(super) fn coordination(&mut self, kind: Kind, parent: Kind, parts: &[Subtree]) -> Option<Subtree> {
        if parts.len() < 3 {
            return None;
        }
        let joined = self.join_words(kind, parts);
        let parts = joined.as_deref().unwrap_or(parts);
        let starts = self.conjunct_starts(kind, parts);
        if starts.is_empty() {
            return joined.is_some().then(|| self.phrase(kind, parent, parts));
        }
        // Closing punctuation belongs to the whole.
        let last_start = starts[starts.len() - 1];
        let end = parts.iter().rposition(|part| part.kind != Kind::Punctuation).map_or(0, |last| last + 1);
        let end = end.max(last_start + 1);
        let whole = self.phrase(kind, parent, &parts[..starts[0]]);
        for (&start, &next) in starts.iter().zip(starts[1..].iter().chain([&end])) {
            let conjunct = self.phrase(kind, parent, &parts[start..next]);
            self.link(conjunct.head, whole.head, Relation::Conj);
            self.nodes[whole.head].is_possessor |= self.node(conjunct).is_possessor;
        }
        for mark in &parts[end..] {
            self.link(mark.head, whole.head, Relation::Punct);
        }
        Some(Subtree { last: parts[parts.len() - 1].last, ..whole })
    }

    /// Joins coordinated words that share the rest of the phrase: *buy and sell shares*, *red or white wine*.
    fn join_words(&mut self, kind: Kind, parts: &[Subtree]) -> Option<Vec<Subtree>> {
        let at = (1..parts.len() - 2).find(|&at| parts[at].kind == Kind::Conjunction)?;
        let before = if at > 1 && self.token(parts[at - 1]).is(",") { at - 2 } else { at - 1 };
        let (left, right, next) = (parts[before], parts[at + 1], parts[at + 2]);
        let shares_the_rest = match (kind, left.kind) {
            (Kind::NounPhrase | Kind::Nominal, Kind::Noun) => {
                self.token(left).tag == "NN" && right.kind == Kind::Noun && next.kind == Kind::Noun
            }
            (Kind::NounPhrase | Kind::Nominal, Kind::ProperNoun) => {
                right.kind == Kind::ProperNoun && next.kind == Kind::Noun
            }
            (Kind::NounPhrase, Kind::NounPhrase) => right.kind == Kind::NounPhrase && next.kind == Kind::Subordinate,
            (Kind::NounPhrase | Kind::Nominal, modifier) => {
                modifier.is_adjectival() || matches!(modifier, Kind::Number | Kind::Verb | Kind::Possessive)
            }
            (_, Kind::Verb | Kind::Modal | Kind::Preposition) => right.kind == left.kind,
            (Kind::Clause, other) => !other.is_clausal() && right.kind == other,
            _ => false,
        };
        if !shares_the_rest || !right.kind.is_content() {
            return None;
        }
        let mut start = before;
        while start >= 2 && self.token(parts[start - 1]).is(",") && parts[start - 2].kind == left.kind {
            start -= 2;
        }
        let mut conjunct = right.head;
        for part in parts[start + 1..=at + 1].iter().rev() {
            match part.kind {
                Kind::Conjunction => self.link(part.head, conjunct, Relation::Cc),
                Kind::Punctuation => self.link(part.head, conjunct, Relation::Punct),
                _ => {
                    conjunct = part.head;
                    self.link(conjunct, parts[start].head, Relation::Conj);
                }
            }
        }
        let joined = Subtree::over(&parts[start..=at + 1], 0, left.kind);
        Some([&parts[..start], &[joined], &parts[at + 2..]].concat())
    }

    /// Where each conjunct but the first starts, its comma and conjunction included.
    fn conjunct_starts(&self, kind: Kind, parts: &[Subtree]) -> Vec<usize> {
        let is_conjunct = |part: &Subtree| !part.is_aside && self.can_be_conjunct(kind, *part);
        let last_conjunction = subtree::last(parts, |kind| kind == Kind::Conjunction).filter(|&at| at > 0);
        let count = |of: Kind| parts.iter().filter(|part| part.kind == of && !part.is_aside).count();
        let is_list = match kind {
            Kind::NounPhrase => count(kind) > 2 && !parts.iter().any(|part| self.token(*part).is_year()),
            Kind::VerbPhrase => parts[0].kind == kind,
            _ => false,
        };
        let Some(last_separator) = last_conjunction.or(is_list.then_some(parts.len())) else { return Vec::new() };

        let mut starts = Vec::new();
        let mut seen_conjunct = false;
        let mut separator = None;
        for (index, part) in parts.iter().enumerate() {
            let is_comma = matches!(self.token(*part).lower.as_ref(), "," | ";");
            if part.kind == Kind::Conjunction || (is_comma && index < last_separator) {
                separator = separator.or(seen_conjunct.then_some(index));
            } else if is_conjunct(part) {
                starts.extend(separator.take());
                seen_conjunct = true;
            } else if kind == Kind::NounPhrase && (part.kind.is_clausal() || part.kind == Kind::PrepositionPhrase) {
                separator = separator.filter(|&at| parts[at].kind == Kind::Conjunction);
            }
        }
        starts
    }

    fn can_be_conjunct(&self, kind: Kind, part: Subtree) -> bool {
        match kind {
            Kind::NounPhrase | Kind::Nominal => part.kind.is_nominal(),
            Kind::VerbPhrase => matches!(part.kind, Kind::VerbPhrase | Kind::Verb),
            Kind::Clause | Kind::Inverted | Kind::Question => {
                let is_adjunct = matches!(self.node(part).form, Form::Gerund | Form::Participle | Form::Infinitive);
                part.kind == Kind::VerbPhrase || (part.kind.is_sentence() && (part.first > 0 || !is_adjunct))
            }
            Kind::Subordinate => part.kind.is_clausal(),
            Kind::PrepositionPhrase => part.kind == kind || part.kind.is_nominal(),
            Kind::AdjectivePhrase => part.kind.is_content() && !part.kind.is_adverbial(),
            _ => part.kind.is_content(),
        }
    }
}
