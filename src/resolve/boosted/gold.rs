//! What a training document says of its pairs: everything; or, in a further corpus, what that marks; or, as in GAP,
//! only which name one pronoun stands for.

use super::marks::Marks;
use super::pairs::needs_antecedent;

use crate::document::Span;
use crate::features::{Prepared, Site};
use crate::format::gap::Question;
use crate::learn::boost::Lists;
use crate::mention::{MentionType, Role};

#[derive(Clone, Copy)]
pub(super) struct Gold<'a> {
    pub prepared: &'a Prepared,
    question: Option<Question>,
    /// Those of a further corpus.
    marks: Option<&'a Marks>,
}

impl<'a> Gold<'a> {
    pub fn new(prepared: &'a Prepared, marks: Option<&'a Marks>) -> Self {
        Self { prepared, question: Question::of(&prepared.document), marks }
    }

    /// Whether a mention that is in no chain is known to have none.
    pub fn is_complete(self) -> bool {
        self.question.is_none() && self.marks.is_none()
    }

    pub fn has_chains(self) -> bool {
        self.question.is_none()
    }

    /// Whether anything is known of the anaphor's antecedents.
    pub fn knows(self, anaphor: usize) -> bool {
        let mention = self.prepared.site(anaphor);
        match (self.question, self.marks) {
            (Some(question), _) => question.gold.is_some() && mention.span == question.pronoun,
            // Schemes differ too much on these roles, and on everything but pronouns of the third person.
            (_, Some(_)) if matches!(mention.role, Role::Predicate | Role::Apposition | Role::Modifier) => false,
            (_, Some(marks)) => mention.fine_type.is_third_person_pronoun() && marks.has(mention),
            _ => true,
        }
    }

    /// Schemes differ on whether a noun has an antecedent, and much less on which that is.
    pub fn is_further_noun(self, anaphor: usize) -> bool {
        let mention = self.prepared.site(anaphor);
        self.marks.is_some()
            && self.has_chains()
            && matches!(mention.kind, MentionType::Proper | MentionType::Nominal)
            && !matches!(mention.role, Role::Predicate | Role::Apposition | Role::Modifier)
    }

    /// Whether the pair is coreferent, if that is known.
    pub fn label(self, anaphor: usize, antecedent: usize) -> Option<bool> {
        let Some(Question { a, b, gold, .. }) = self.question else { return self.label_in_chains(anaphor, antecedent) };
        let ([is_a, is_b], pronoun, other) = (gold?, self.prepared.site(anaphor), self.prepared.site(antecedent));
        let is_headed_in = |name: Span| name.contains(other.head_word());
        match (is_headed_in(a), is_headed_in(b)) {
            (true, _) => return Some(is_a),
            (_, true) => return Some(is_b),
            _ => {}
        }
        match (other.kind, repeats(other, a), repeats(other, b)) {
            (MentionType::Proper, true, false) => Some(is_a),
            (MentionType::Proper, false, true) => Some(is_b),
            // The answer is then most likely a third person's name.
            (MentionType::Proper, false, false) => Some(!is_a && !is_b && other.agrees_with(&pronoun)),
            (MentionType::Proper | MentionType::Pronominal, ..) if other.agrees_with(&pronoun) => None,
            _ => Some(false),
        }
    }

    /// Another corpus draws other edges, so there heads are compared.
    fn label_in_chains(self, anaphor: usize, antecedent: usize) -> Option<bool> {
        let Some(marks) = self.marks else { return Some(self.prepared.coreferent(anaphor, antecedent)) };
        let (ours, theirs, entities) =
            (self.prepared.site(anaphor), self.prepared.site(antecedent), self.prepared.entities_by_head());
        let is_unmarked = entities[antecedent].is_none() && !marks.has(theirs);
        let is_open = is_unmarked && theirs.kind == MentionType::Pronominal && theirs.agrees_with(&ours);
        (!is_open).then(|| entities[anaphor].is_some() && entities[anaphor] == entities[antecedent])
    }

    /// GAP's pronouns all have an antecedent, so one whose labels lack it teaches nothing. Nor does a pronoun that a
    /// further corpus has passed over.
    pub fn teaches(self, anaphor: usize, labels: &[Option<bool>]) -> bool {
        let may_have_none = || self.has_chains() && !needs_antecedent(self.prepared, anaphor);
        self.is_complete() || labels.contains(&Some(true)) || may_have_none()
    }

    /// Adds those of an anaphor's rows that have a label.
    pub fn push(self, anaphor: usize, lists: &mut Lists, cells: &[u8], labels: Vec<Option<bool>>) {
        if self.teaches(anaphor, &labels) {
            let rows = cells.chunks_exact((cells.len() / labels.len().max(1)).max(1)).zip(&labels);
            let known: Vec<&[u8]> = rows.filter(|(_, label)| label.is_some()).map(|(row, _)| row).collect();
            lists.push(&known.concat(), labels.into_iter().flatten());
        }
    }
}

/// Whether one has all the words of the other's name.
fn repeats(mention: Site, name: Span) -> bool {
    let words =
        name.words().filter(|&word| mention.words().tag(word).is_proper()).map(|word| mention.words().stem(word));
    mention.wording().names.one_holds_other(&words.collect())
}
