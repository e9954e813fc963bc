//! The head word of a mention.

use std::sync::OnceLock;

use super::dependencies::{depths, parent};
use super::{Constituents, Tag, collins, ontonotes};
use crate::document::{Document, Extent, Head, Layer, Node, WordId};

/// Finds heads in one document. It builds what it needs on first use.
pub(crate) struct Heads<'d> {
    document: &'d Document,
    /// A parse that corefkit made is evidence only where it agrees with the mention's boundaries.
    derived: bool,
    depths: OnceLock<Vec<u32>>,
    trees: OnceLock<Constituents<'d>>,
}

impl<'d> Heads<'d> {
    pub fn new(document: &'d Document) -> Self {
        let derived = document.derived.contains(&Layer::Dependencies);
        Self { document, derived, depths: OnceLock::new(), trees: OnceLock::new() }
    }

    /// The head: by dependencies, else by Collins's rules, else by a rule on the words. A zero's
    /// is its first empty node. `None` only for an extent that covers nothing.
    pub fn of(&self, extent: &Extent) -> Option<Node> {
        self.with_root(extent).map(|(head, _)| head)
    }

    /// The head, and the node that bears the mention's relation. They differ in a `flat` name,
    /// which ends in its head and hangs from its first word.
    pub fn with_root(&self, extent: &Extent) -> Option<(Node, Node)> {
        let Some(hull) = extent.hull() else {
            return extent.empty_nodes().first().map(|&node| (Node::Empty(node), Node::Empty(node)));
        };
        if hull.first == hull.last {
            return Some((hull.first.into(), hull.first.into()));
        }
        if let Some(root) = self.nearest_root(extent) {
            return Some((self.end_of_name(extent, root).into(), root.into()));
        }
        let head = self.by_tree(extent).or_else(|| self.by_words(extent)).unwrap_or(hull.last);
        let root = parent(self.document, head).filter(|&above| self.is_flat(head) && extent.contains(above));
        Some((head.into(), root.unwrap_or(head).into()))
    }

    fn is_punctuation(&self, word: WordId) -> bool {
        let word_class = &self.document[self.document[word].upos];
        if word_class.is_empty() { Tag::of(self.document, word).is_punctuation() } else { word_class == "PUNCT" }
    }

    fn is_flat(&self, word: WordId) -> bool {
        self.document[self.document[word].deprel].starts_with("flat")
    }

    fn nearest_root(&self, extent: &Extent) -> Option<WordId> {
        let document = self.document;
        // Only a word that hangs from outside the mention, or from punctuation, can be nearest the root.
        let tops = extent.words().filter(|&word| {
            let is_top = match document[word].head {
                Head::Unknown => false,
                Head::Root => true,
                Head::Word(above) => !extent.contains(above) || self.is_punctuation(above),
            };
            is_top && !self.is_punctuation(word)
        });
        let mut rest = tops.clone();
        let first = rest.next()?;
        if rest.next().is_none() {
            return Some(first);
        }
        if self.derived {
            return None;
        }
        let depths = self.depths.get_or_init(|| depths(document));
        tops.min_by_key(|word| depths[word.index()])
    }

    fn end_of_name(&self, extent: &Extent, root: WordId) -> WordId {
        let mut later = extent.words().rev().take_while(|&word| word > root);
        later.find(|&word| parent(self.document, word) == Some(root) && self.is_flat(word)).unwrap_or(root)
    }

    fn by_tree(&self, extent: &Extent) -> Option<WordId> {
        if self.document.phrases.is_empty() {
            return None;
        }
        // Collins's rules are for English. A Chinese noun phrase ends in its head.
        let last = extent.words().rfind(|&word| !self.is_punctuation(word))?;
        if ontonotes::is_chinese(self.document.form(last)) {
            return Some(last);
        }
        let trees = self.trees.get_or_init(|| Constituents::new(self.document));
        collins::head(self.document, trees, *extent.spans().first()?)
    }

    /// The last noun before whatever follows the noun: a preposition, a clause, a comma, a conjunct.
    fn by_words(&self, extent: &Extent) -> Option<WordId> {
        let (mut noun, mut other) = (None, None);
        let mut after_hyphen = false;
        for word in extent.words() {
            let tag = Tag::of(self.document, word);
            match tag {
                _ if tag.is_noun() || tag == Tag::Prp && noun.is_none() => noun = Some(word),
                Tag::Pos if Some(word) != extent.hull().map(|hull| hull.last) => noun = None,
                Tag::Pos | Tag::Hyphen | Tag::OpenQuote | Tag::CloseQuote => {}
                Tag::In | Tag::Wp | Tag::Wdt if !after_hyphen && noun.or(other).is_some() => break,
                _ if noun.is_some() && !after_hyphen && tag != Tag::Cd && !tag.is_adjective() => break,
                _ if tag.is_punctuation() => {}
                _ => other = Some(word),
            }
            after_hyphen = tag == Tag::Hyphen;
        }
        noun.or(other)
    }
}
