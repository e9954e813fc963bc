//! Minimum spans: MINA on constituent trees (Moosavi's thesis, section 4.2), and its like on dependencies.

use std::cell::OnceCell;

use smallvec::SmallVec;

use super::{Child, Constituents, Dependencies, Heads, Relation, Tag};
use crate::document::{Document, Extent, Head, Node, PhraseId, Span, WordId};

type Words = SmallVec<[WordId; 8]>;

/// The phrases that a search may enter.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Family {
    Nominal,
    Verbal,
}

/// Finds minimum spans in one document. It builds what it needs on first use.
pub(crate) struct MinimumSpans<'d> {
    document: &'d Document,
    heads: Heads<'d>,
    trees: OnceCell<Constituents<'d>>,
    dependencies: OnceCell<Dependencies>,
}

impl<'d> MinimumSpans<'d> {
    pub fn new(document: &'d Document) -> Self {
        Self { document, heads: Heads::new(document), trees: OnceCell::new(), dependencies: OnceCell::new() }
    }

    /// The minimum span by the syntax alone; a corpus's own is [`Mention::min_span`](crate::document::Mention).
    /// It is the whole extent for a clause, and where the syntax gives nothing.
    pub fn of(&self, extent: &Extent) -> Extent {
        let Some(content) = self.content(extent) else { return extent.clone() };
        let words = if content.first == content.last {
            Words::from_elem(content.first, 1)
        } else if let Some(top) = self.covering(content) {
            self.by_tree(extent, content, top)
        } else {
            self.by_dependencies(extent)
        };
        if words.is_empty() {
            return extent.clone();
        }
        Extent::new(words.into_iter().map(|word| Span { first: word, last: word }), Vec::new())
    }

    /// Whether the mention is a verb, a verb phrase or a clause.
    pub fn is_verbal(&self, extent: &Extent) -> bool {
        let (Some(content), Some((_, Node::Word(root)))) = (self.content(extent), self.heads.with_root(extent)) else {
            return false;
        };
        let phrase = self.covering(content).filter(|&phrase| self.fills(content, phrase));
        match phrase.and_then(|phrase| self.family(phrase)) {
            Some(family) => family == Family::Verbal,
            None => Tag::of(self.document, root).is_verb() || self.heads_clause(extent, root),
        }
    }

    /// Punctuation is in no minimum span.
    fn is_content(&self, word: WordId) -> bool {
        self.document.form(word).chars().any(|letter| letter.is_alphanumeric() || letter == '%')
    }

    /// From the first word that is no punctuation to the last.
    fn content(&self, extent: &Extent) -> Option<Span> {
        let mut words = extent.words().filter(|&word| self.is_content(word));
        let first = words.next()?;
        Some(Span { first, last: words.next_back().unwrap_or(first) })
    }

    fn trees(&self) -> &Constituents<'d> {
        self.trees.get_or_init(|| Constituents::new(self.document))
    }

    fn covering(&self, span: Span) -> Option<PhraseId> {
        if self.document.phrases.is_empty() { None } else { self.trees().covering(span) }
    }

    /// Whether the phrase has only punctuation besides `content`.
    fn fills(&self, content: Span, phrase: PhraseId) -> bool {
        self.content(&self.document[phrase].span.into()) == Some(content)
    }

    fn family(&self, phrase: PhraseId) -> Option<Family> {
        match self.trees().label(phrase) {
            "NP" | "NML" | "QP" | "NX" => Some(Family::Nominal),
            "VP" => Some(Family::Verbal),
            _ => None,
        }
    }

    /// The children of a phrase that have a content word in the mention.
    fn parts(&self, extent: &Extent, phrase: PhraseId) -> impl Iterator<Item = Child> + Clone {
        self.trees().children(phrase).iter().copied().filter(move |&child| {
            let span = self.trees().span(child);
            let shared = extent.spans().iter().map(|part| part.first.max(span.first).0..=part.last.min(span.last).0);
            shared.flatten().any(|word| self.is_content(WordId(word)))
        })
    }

    fn by_tree(&self, extent: &Extent, content: Span, top: PhraseId) -> Words {
        let mut words = Words::new();
        if let Some((root, family)) = self.root(extent, content, top) {
            // Each conjunct is searched on its own, however deep its words lie.
            let mut conjuncts = vec![root];
            while let Some(conjunct) = conjuncts.pop() {
                self.search(extent, conjunct, family, &mut words, &mut conjuncts);
            }
        }
        words
    }

    /// Where the search starts. A mention that is no phrase of the tree, because its parser attached
    /// a modifier differently, starts at the noun phrase or the verb that it begins with.
    fn root(&self, extent: &Extent, content: Span, top: PhraseId) -> Option<(PhraseId, Family)> {
        let start_at = |phrase| self.family(phrase).map(|family| (phrase, family));
        if self.fills(content, top) {
            return start_at(top);
        }
        let is_whole_predicate = |child| {
            let Child::Phrase(phrase) = child else { return false };
            self.family(phrase) == Some(Family::Verbal) && content.covers(self.document[phrase].span)
        };
        if self.family(top).is_none() && self.parts(extent, top).any(is_whole_predicate) {
            return None;
        }
        let is_nominal = |phrase| self.family(phrase) == Some(Family::Nominal);
        let mut phrase = top;
        while let Child::Phrase(first) = self.parts(extent, phrase).next()? {
            if is_nominal(phrase) && (is_nominal(first) || content.first <= self.document[first].span.first) {
                break;
            }
            phrase = first;
        }
        start_at(phrase)
    }

    /// Goes down level by level, and stops at the first that has words of its own or a coordination.
    fn search(
        &self,
        extent: &Extent,
        root: PhraseId,
        family: Family,
        words: &mut Words,
        conjuncts: &mut Vec<PhraseId>,
    ) {
        let own_words = |phrase| {
            self.parts(extent, phrase).filter_map(|child| match child {
                Child::Word(word) if !self.is_conjunction(child) => Some(word),
                _ => None,
            })
        };
        let inner = |phrase| {
            self.parts(extent, phrase).filter_map(move |child| match child {
                Child::Phrase(inner) if self.family(inner) == Some(family) => Some(inner),
                _ => None,
            })
        };
        let coordinates = |phrase| self.parts(extent, phrase).skip(1).any(|child| self.is_conjunction(child));
        // *All* in *all the people* does not stand for the phrase; a lone *those* does.
        let stands = |phrase| {
            let is_flat = || self.parts(extent, phrase).all(|child| matches!(child, Child::Word(_)));
            own_words(phrase).any(|word| !self.is_function_word(word) || is_flat())
        };
        let mut level = vec![root];
        while !level.is_empty() {
            let mut found: SmallVec<[_; 4]> = level.iter().copied().filter(|&phrase| stands(phrase)).collect();
            words.extend(found.iter().flat_map(|&phrase| own_words(phrase)));
            if found.is_empty() {
                found.extend(level.iter().copied().filter(|&phrase| coordinates(phrase)));
            }
            if !found.is_empty() {
                conjuncts.extend(found.into_iter().filter(|&phrase| coordinates(phrase)).flat_map(inner));
                return;
            }
            level = level.into_iter().flat_map(inner).collect();
        }
    }

    fn is_conjunction(&self, child: Child) -> bool {
        match child {
            Child::Word(word) => Tag::of(self.document, word) == Tag::Cc,
            Child::Phrase(phrase) => self.trees().label(phrase) == "CONJP",
        }
    }

    fn is_function_word(&self, word: WordId) -> bool {
        matches!(Tag::of(self.document, word), Tag::Dt | Tag::Pdt | Tag::In | Tag::To | Tag::Pos | Tag::Rb)
    }

    /// The word's dependents in the mention, punctuation aside.
    fn dependents(&self, extent: &Extent, word: WordId) -> impl Iterator<Item = (WordId, Relation)> {
        let view = self.dependencies.get_or_init(|| Dependencies::new(self.document));
        let inside = view.children(word).iter().filter(move |&&child| extent.contains(child) && self.is_content(child));
        inside.map(|&child| (child, view.relation(child)))
    }

    fn heads_clause(&self, extent: &Extent, word: WordId) -> bool {
        let is_subject = |relation: Relation| relation.is_subject() || relation == Relation::Csubj;
        self.dependents(extent, word).any(|(_, relation)| is_subject(relation))
    }

    /// The head, each conjunct, and what a constituent tree would put in one flat phrase with them.
    fn by_dependencies(&self, extent: &Extent) -> Words {
        let mut words = Words::new();
        let Some((_, Node::Word(root))) = self.heads.with_root(extent) else { return words };
        if self.document[root].head == Head::Unknown || self.heads_clause(extent, root) {
            return words;
        }
        let is_nominal = !Tag::of(self.document, root).is_verb()
            || self.dependents(extent, root).any(|(_, relation)| relation == Relation::Det);
        let mut conjuncts = vec![root];
        while let Some(head) = conjuncts.pop() {
            words.push(head);
            for (word, relation) in self.dependents(extent, head) {
                match relation {
                    Relation::Conj => conjuncts.push(word),
                    Relation::Appos if self.is_base_phrase(extent, word) => conjuncts.push(word),
                    _ if is_nominal && self.is_beside_head(extent, word, relation) => words.push(word),
                    _ => {}
                }
            }
        }
        words
    }

    fn is_base_phrase(&self, extent: &Extent, head: WordId) -> bool {
        self.dependents(extent, head).all(|(word, relation)| self.is_beside_head(extent, word, relation))
    }

    /// A modifier with dependents of its own would be a phrase, one level further down.
    fn is_beside_head(&self, extent: &Extent, word: WordId, relation: Relation) -> bool {
        let is_bare = || self.dependents(extent, word).next().is_none();
        match relation {
            Relation::Det | Relation::Flat | Relation::Fixed | Relation::Goeswith => true,
            Relation::Amod | Relation::Compound | Relation::Nummod | Relation::NmodDesc => is_bare(),
            Relation::NmodPoss => is_bare() && Tag::of(self.document, word).is_pronoun(),
            Relation::Case => Tag::of(self.document, word) == Tag::Pos,
            _ => false,
        }
    }
}
