//! The words of a document as keys and tags, with their dependencies.

use rust_stemmers::{Algorithm, Stemmer};
use rustc_hash::FxHashMap;

use super::Key;
use crate::document::{Document, WordId, spelling};
use crate::syntax::{Dependencies, Relation, Tag};

/// Climbs towards the root stop here, so that a degenerate tree costs no more than a real one.
const MAX_CLIMB: usize = 24;

pub(crate) struct Words {
    forms: Vec<Key>,
    stems: Vec<Key>,
    tags: Vec<Tag>,
    pub tree: Dependencies,
}

impl Words {
    pub fn new(document: &Document) -> Self {
        let ids = || (0..document.words.len()).map(WordId::new);
        let stemmer = Stemmer::create(Algorithm::English);
        let mut known = FxHashMap::default();
        let mut folded = String::new();
        let (forms, stems) = ids()
            .map(|word| {
                folded.clear();
                spelling::push_folded(&mut folded, document.form(word));
                // "U.S." is "US", and either apostrophe is the other.
                if folded.len() > 1 {
                    folded.retain(|c| !matches!(c, '.' | '\'' | '’'));
                }
                let form = Key::of(&folded);
                (form, *known.entry(form).or_insert_with(|| Key::of(&stemmer.stem(&folded))))
            })
            .unzip();
        let tags = ids().map(|word| Tag::of(document, word)).collect();
        Self { forms, stems, tags, tree: Dependencies::new(document) }
    }

    /// The word in lower case.
    #[inline]
    pub fn form(&self, word: WordId) -> Key {
        self.forms[word.index()]
    }

    #[inline]
    pub fn stem(&self, word: WordId) -> Key {
        self.stems[word.index()]
    }

    #[inline]
    pub fn tag(&self, word: WordId) -> Tag {
        self.tags[word.index()]
    }

    /// Whether the word is a noun, adjective, number or full verb.
    pub fn is_content(&self, word: WordId) -> bool {
        let tag = self.tag(word);
        let is_full_verb = tag.is_verb() && !matches!(self.tree.relation(word), Relation::Aux | Relation::Cop);
        tag.is_noun() || tag.is_adjective() || matches!(tag, Tag::Cd | Tag::Fw | Tag::Add) || is_full_verb
    }

    /// The word, its governor, that word's governor…
    pub fn ancestry(&self, word: WordId) -> impl Iterator<Item = WordId> + '_ {
        std::iter::successors(Some(word), |&word| self.tree.parent(word)).take(MAX_CLIMB)
    }

    /// The word's first dependent in a relation, among its first few.
    pub fn child(&self, word: WordId, relation: Relation) -> Option<WordId> {
        self.children(word).find(|&child| self.tree.relation(child) == relation)
    }

    /// The word's first few dependents.
    pub fn children(&self, word: WordId) -> impl Iterator<Item = WordId> + '_ {
        self.tree.children(word).iter().copied().take(MAX_CLIMB)
    }
}
