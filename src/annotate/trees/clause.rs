//! Verb phrases and clauses: the main verb is the head, or the predicate after *be*.

use super::graph::{Form, Graph};
use super::relation::Relation;
use super::subtree::{self, Kind, Subtree};
use crate::annotate::english::words::{
    self, ADDRESSING, ASKING, ASPECTUAL, BE, CONTROL, GET, HAVE_OR_DO, LINKING, NAMING, PLACE_ADVERBS, RAISING, SAYING,
};

use crate::annotate::token::Token;

/// How far before *be* an existential *there* is looked for.
const EXISTENTIAL_REACH: usize = 5;

/// Which parts of a clause do what.
#[derive(Clone, Copy)]
struct Roles {
    head: usize,
    /// The verb that stands directly in the phrase.
    verb: Option<usize>,
    subject: Option<usize>,
}

impl Graph<'_> {
    pub(super) fn clause(&mut self, kind: Kind, parts: &[Subtree]) -> Subtree {
        let roles = self.roles(kind, parts);
        let head = parts[roles.head];
        if let Some(verb) = roles.verb {
            if verb != roles.head {
                self.link_auxiliary(parts[verb], head);
            }
            self.nodes[head.head].form = Form::of_tag(self.token(parts[verb]).tag);
        }
        for index in (0..parts.len()).filter(|&index| index != roles.head && Some(index) != roles.verb) {
            if Some(index) == roles.subject {
                self.link_subject(parts[index], head.head);
            } else if index > roles.head && roles.verb.is_some() {
                self.link_complement(parts, roles, index);
            } else {
                self.link(parts[index].head, head.head, self.outer_relation(head, parts[index]));
            }
        }
        self.note_stranded(parts, roles.head);
        Subtree::over(parts, roles.head, kind)
    }

    fn roles(&self, kind: Kind, parts: &[Subtree]) -> Roles {
        let verb = subtree::first(parts, |kind| matches!(kind, Kind::Verb | Kind::Modal | Kind::To));
        let verb_phrase = subtree::first(parts, |kind| kind == Kind::VerbPhrase);
        let verb = verb.filter(|&verb| verb_phrase.is_none_or(|phrase| verb < phrase));
        let noun_after =
            |at: usize| subtree::first(&parts[at..], |kind| kind == Kind::NounPhrase).map(|noun| at + noun);
        let Some(verb) = verb else {
            let head = verb_phrase.unwrap_or_else(|| self.verbless_head(kind, parts));
            let subject = match kind {
                Kind::VerbPhrase => None,
                Kind::Inverted => noun_after(head + 1).or_else(|| self.subject_among(&parts[..head])),
                _ if parts[head].kind.is_sentence() => None,
                _ => self.subject_among(&parts[..head]),
            };
            return Roles { head, verb: None, subject };
        };
        let subject = match kind {
            Kind::VerbPhrase => None,
            _ => self.subject_among(&parts[..verb]).or_else(|| noun_after(verb)),
        };
        let token = self.token(parts[verb]);
        let is_auxiliary = |phrase: &usize| {
            parts[verb].kind != Kind::Verb
                || BE.has(token)
                || HAVE_OR_DO.has(token)
                || (GET.has(token) && self.node(parts[*phrase]).form == Form::Participle)
        };
        let start = verb.max(subject.unwrap_or(0)) + 1;
        let predicate = || {
            let is_copula = BE.has(token) && !self.is_existential(parts[verb].head);
            is_copula.then(|| self.predicate_among(&parts[start..]))?.map(|predicate| start + predicate)
        };
        let head = verb_phrase.filter(is_auxiliary).or_else(predicate).unwrap_or(verb);
        Roles { head, verb: Some(verb), subject }
    }

    /// The first of several sentences, or the predicate of a small clause (*made him happy*).
    fn verbless_head(&self, kind: Kind, parts: &[Subtree]) -> usize {
        let is_main =
            |part: &Subtree| part.kind.is_sentence() && !part.is_aside && self.node(*part).form == Form::Finite;
        let is_predicate = |kind: Kind| kind == Kind::AdjectivePhrase || kind == Kind::NounPhrase;
        (parts.iter().position(is_main))
            .or_else(|| subtree::first(parts, Kind::is_sentence))
            .or_else(|| subtree::last(parts, is_predicate).filter(|_| kind == Kind::Clause))
            .unwrap_or_else(|| subtree::any_head(parts))
    }

    fn subject_among(&self, before: &[Subtree]) -> Option<usize> {
        let is_noun = |part: &Subtree| part.kind.is_nominal() && !part.is_aside;
        let is_clause = |part: &Subtree| matches!(part.kind, Kind::Clause | Kind::Subordinate) && !part.is_aside;
        let is_floating =
            |part: &Subtree| words::is_time(self.token(*part)) || self.token(*part).lower.ends_with("self");
        (before.iter().rposition(|part| is_noun(part) && !is_floating(part)))
            .or_else(|| before.iter().rposition(is_noun))
            .or_else(|| before.iter().rposition(is_clause).filter(|&at| !self.is_set_off(before[at])))
    }

    fn is_set_off(&self, part: Subtree) -> bool {
        self.tokens.get(part.last + 1).is_some_and(|next| matches!(next.tag, "," | ":" | "''"))
    }

    fn predicate_among(&self, after: &[Subtree]) -> Option<usize> {
        let find = |test: &dyn Fn(Subtree) -> bool| after.iter().position(|part| !part.is_aside && test(*part));
        let is_direct = |part: Subtree| !self.follows_comma(part);
        find(&|part| (part.kind.is_nominal() || part.kind.is_adjectival()) && is_direct(part))
            .or_else(|| find(&|part| part.kind.is_adverbial() && PLACE_ADVERBS.has(self.token(part))))
            .or_else(|| find(&|part| part.kind == Kind::PrepositionPhrase || part.kind.is_nominal()))
            .or_else(|| find(&|part| part.kind.is_adjectival() || part.kind.is_clausal()))
    }

    pub(super) fn is_existential(&self, verb: usize) -> bool {
        let before = self.tokens[..verb].iter().rev().take(EXISTENTIAL_REACH);
        let mut group = before.take_while(|token| !BE.has(token) && !token.tag.starts_with(['N', 'P', 'W']));
        group.any(|token| token.tag == "EX") || self.tokens.get(verb + 1).is_some_and(|next| next.tag == "EX")
    }

    fn link_auxiliary(&mut self, verb: Subtree, head: Subtree) {
        let token = self.token(verb);
        let relation = if verb.kind == Kind::To {
            Relation::Mark
        } else if head.kind != Kind::VerbPhrase {
            let node = &mut self.nodes[head.head];
            node.is_inner_clause = head.kind.is_clausal();
            node.has_copula = true;
            node.subject = None;
            node.opener = None;
            Relation::Cop
        } else {
            let is_perfect = matches!(self.tokens[head.first].lower.as_ref(), "been" | "got");
            let is_passive = (BE.has(token) || GET.has(token)) && self.node(head).form == Form::Participle;
            if is_passive && !is_perfect { Relation::AuxPass } else { Relation::Aux }
        };
        self.link(verb.head, head.head, relation);
    }

    fn link_subject(&mut self, subject: Subtree, head: usize) {
        let token = self.token(subject);
        let relation = if token.tag == "EX" {
            Relation::Expl
        } else if subject.kind.is_clausal() {
            Relation::Csubj
        } else if let Some(clause) = self.extraposed_clause(head).filter(|_| token.is("it")) {
            self.link(clause, head, Relation::Csubj);
            Relation::Expl
        } else {
            self.subject_relation(head)
        };
        self.link(subject.head, head, relation);
    }

    /// The real subject of *it is clear that…* or *it is hard to…*.
    fn extraposed_clause(&self, head: usize) -> Option<usize> {
        let (node, token) = (self.nodes[head], &self.tokens[head]);
        let clause = node.complement?;
        let is_extraposed = match self.nodes[clause].form {
            Form::Infinitive => (node.has_copula && !RAISING.has(token)) || token.is("takes") || token.is("took"),
            Form::Finite => node.has_copula || node.is_passive,
            _ => false,
        };
        (is_extraposed && !node.is_inner_clause).then_some(clause)
    }

    /// The relation of a part that stands outside the verb's own phrase.
    fn outer_relation(&self, head: Subtree, part: Subtree) -> Relation {
        let token = self.token(part);
        match part.kind {
            kind if kind.is_sentence() && !part.is_aside && part.head < head.head && self.is_quoted_by(head, part) => {
                Relation::Ccomp
            }
            Kind::VerbPhrase if head.kind == Kind::VerbPhrase => Relation::Conj,
            Kind::NounPhrase if token.tag == "NNP" && !part.is_aside && !words::is_time(token) => Relation::Vocative,
            _ => self.adjunct(head, part),
        }
    }

    fn is_quoted_by(&self, verb: Subtree, clause: Subtree) -> bool {
        verb.kind == Kind::VerbPhrase
            && SAYING.has(self.token(verb))
            && self.node(verb).complement.is_none()
            && matches!(self.node(clause).form, Form::Finite | Form::Bare)
    }

    /// Links a part that follows the head inside a verb phrase.
    fn link_complement(&mut self, parts: &[Subtree], roles: Roles, index: usize) {
        let (head, part) = (parts[roles.head], parts[index]);
        let is_main_verb = roles.verb == Some(roles.head);
        let relation = match part.kind {
            _ if part.is_aside => self.adjunct(head, part),
            Kind::PrepositionPhrase if head.kind == Kind::NounPhrase => Relation::Nmod,
            kind if kind.is_nominal() && is_main_verb => self.object_relation(parts, roles.head, index),
            kind if kind.is_adjectival() && is_main_verb && !self.follows_comma(part) => Relation::Xcomp,
            kind if kind.is_clausal() && is_main_verb => self.clause_relation(head, part),
            _ => self.adjunct(head, part),
        };
        if part.kind.is_clausal() && !is_main_verb && !self.follows_comma(part) {
            let is_adverbial = self.is_adverbial_clause(part) && self.node(part).form != Form::Infinitive;
            let node = &mut self.nodes[head.head];
            node.complement = node.complement.or((!is_adverbial).then_some(part.head));
        }
        // Penn keeps the object of *want him to go* in the lower clause; UD gives it to the verb.
        if let Some(subject) =
            self.node(part).subject.filter(|_| relation == Relation::Xcomp && part.kind == Kind::Clause)
        {
            let is_addressed = ADDRESSING.has(self.token(head));
            self.link(subject, head.head, if is_addressed { Relation::Iobj } else { Relation::Obj });
        }
        self.link(part.head, head.head, relation);
    }

    fn object_relation(&self, parts: &[Subtree], verb: usize, index: usize) -> Relation {
        let (token, part) = (self.token(parts[verb]), parts[index]);
        let is_object =
            |part: &Subtree| part.kind.is_nominal() && !part.is_aside && !self.is_adverbial_noun(token, *part);
        let next = parts.get(index + 1);
        let is_addressed =
            ADDRESSING.has(token) && (next.is_some_and(|next| next.kind.is_clausal()) || self.token(part).tag == "PRP");
        let is_second = self.node(parts[verb]).has_object;
        if BE.has(token) {
            let is_first = !parts[index - 1].kind.is_nominal();
            if is_first && !self.follows_comma(part) { Relation::Nsubj } else { Relation::OblUnmarked }
        } else if !is_object(&part) {
            Relation::OblUnmarked
        } else if LINKING.has(token) || (NAMING.has(token) && (is_second || self.is_passive_naming(parts[verb]))) {
            Relation::Xcomp
        } else if is_second {
            Relation::OblUnmarked
        } else if is_addressed || (next.is_some_and(is_object) && !NAMING.has(token)) {
            Relation::Iobj
        } else {
            Relation::Obj
        }
    }

    /// *A town called Alice*, but not *has made a cake*.
    fn is_passive_naming(&self, verb: Subtree) -> bool {
        self.token(verb).tag == "VBN" && !self.tokens[..verb.head].iter().rev().take(2).any(|word| HAVE_OR_DO.has(word))
    }

    fn is_adverbial_noun(&self, verb: &Token, noun: Subtree) -> bool {
        let takes_time =
            HAVE_OR_DO.has(verb) || ["spen", "tak", "took", "wast"].iter().any(|stem| verb.lower.starts_with(stem));
        words::is_time(self.token(noun)) && !takes_time
    }

    fn clause_relation(&self, verb: Subtree, clause: Subtree) -> Relation {
        let (token, node) = (self.token(verb), self.node(clause));
        let is_set_off = self.follows_comma(clause);
        if clause.kind == Kind::Subordinate {
            let opener = self.opener(clause).map_or("", |opener| opener.lower.as_ref());
            return match opener {
                "if" | "where" | "when" if ASKING.has(token) && clause.first == verb.last + 1 => Relation::Ccomp,
                _ if opener == "which" && is_set_off => Relation::AdvclRelcl,
                _ if self.is_adverbial_clause(clause) => Relation::Advcl,
                _ => Relation::Ccomp,
            };
        }
        match node.form {
            Form::Finite if is_set_off && !SAYING.has(token) => Relation::Parataxis,
            Form::Finite => Relation::Ccomp,
            Form::Bare if SAYING.has(token) => Relation::Ccomp,
            _ if is_set_off => Relation::Advcl,
            _ if node.subject.is_some() => Relation::Xcomp,
            Form::Infinitive if !CONTROL.has(token) => Relation::Advcl,
            Form::Gerund | Form::Participle if !ASPECTUAL.has(token) => Relation::Advcl,
            _ => Relation::Xcomp,
        }
    }
}
