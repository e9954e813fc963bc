//! The dependencies of one sentence while they are being derived.

use super::relation::Relation;
use super::subtree::Subtree;
use crate::annotate::token::Token;

/// The form of the first verb of a clause.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum Form {
    #[default]
    Verbless,
    Finite,
    Bare,
    Infinitive,
    Gerund,
    Participle,
}

impl Form {
    pub fn of_tag(tag: &str) -> Self {
        match tag {
            "VB" => Self::Bare,
            "TO" => Self::Infinitive,
            "VBG" => Self::Gerund,
            "VBN" => Self::Participle,
            _ => Self::Finite,
        }
    }
}

/// What the corpus's own names say of a word.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum Naming {
    #[default]
    Unknown,
    Person,
    Thing,
}

/// A word, its own link, and what is known of the phrase that it heads so far.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Node {
    pub link: Option<(usize, Relation)>,
    pub naming: Naming,
    pub form: Form,
    pub subject: Option<usize>,
    /// The conjunction or the *wh*-word that opens its clause.
    pub opener: Option<usize>,
    /// The first clause after it that may complete it.
    pub complement: Option<usize>,
    /// A preposition below it that has no object.
    pub stranded: Option<usize>,
    pub has_object: bool,
    pub has_copula: bool,
    pub is_passive: bool,
    pub is_possessor: bool,
    /// It heads a clause that is the predicate of another, as in *the point is that we won*.
    pub is_inner_clause: bool,
}

pub(super) struct Graph<'a> {
    pub tokens: &'a [Token<'a>],
    pub nodes: Vec<Node>,
}

impl<'a> Graph<'a> {
    pub fn link(&mut self, dependent: usize, head: usize, relation: Relation) {
        self.nodes[dependent].link = Some((head, relation));
        let node = &mut self.nodes[head];
        match relation {
            Relation::Nsubj | Relation::NsubjPass | Relation::NsubjOuter | Relation::Csubj | Relation::Expl => {
                node.subject = Some(dependent);
            }
            Relation::Obj => node.has_object = true,
            Relation::AuxPass => node.is_passive = true,
            Relation::Xcomp | Relation::Ccomp => node.complement = node.complement.or(Some(dependent)),
            _ => {}
        }
    }

    /// Links every part but the head to it.
    pub fn link_all(&mut self, parts: &[Subtree], head: usize, relation: impl Fn(&Self, usize) -> Relation) {
        for index in (0..parts.len()).filter(|&index| index != head) {
            let relation = relation(self, index);
            self.link(parts[index].head, parts[head].head, relation);
        }
    }

    pub fn token(&self, part: Subtree) -> &'a Token<'a> {
        &self.tokens[part.head]
    }

    pub fn node(&self, part: Subtree) -> Node {
        self.nodes[part.head]
    }

    pub fn opener(&self, part: Subtree) -> Option<&'a Token<'a>> {
        self.node(part).opener.map(|word| &self.tokens[word])
    }

    pub fn follows_comma(&self, part: Subtree) -> bool {
        part.first > 0 && matches!(self.tokens[part.first - 1].tag, "," | ":")
    }

    pub fn subject_relation(&self, predicate: usize) -> Relation {
        match self.nodes[predicate] {
            Node { is_inner_clause: true, .. } => Relation::NsubjOuter,
            Node { is_passive: true, .. } => Relation::NsubjPass,
            _ => Relation::Nsubj,
        }
    }
}
