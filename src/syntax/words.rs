//! The one view of a document's words that mention rules, features and resolvers share.

use std::ops::Range;
use std::sync::OnceLock;

use rustc_hash::FxHashMap;

use super::{Dependencies, Relation, Tag};
use crate::document::{Document, Span, WordId, spelling};
use crate::lexicon::Key;
use crate::parallel;

/// Climbs towards the root stop here, so that a degenerate tree costs no more than a real one.
const MAX_CLIMB: usize = 24;

/// Each word's spellings, tag and dependents, a look-up away.
pub(crate) struct Words {
    /// By word, its place in `spellings`.
    types: Vec<u32>,
    spellings: Vec<Spelling>,
    /// The text of all spellings.
    text: String,
    /// By word, its lemma in `text`. Empty where stems do the work of lemmas.
    lemmas: Vec<(Range<usize>, Key)>,
    pub tags: Vec<Tag>,
    pub tree: Dependencies,
}

/// One distinct form, in lower case.
struct Spelling {
    exact: Range<usize>,
    /// With `'` for `’`.
    lower: Range<usize>,
    /// Without full stops and apostrophes, so that *U.S.* is *US*.
    bare: Range<usize>,
    exact_key: Key,
    bare_key: Key,
    /// Stemming is slow, and a table needs the stems of few words.
    stem: OnceLock<Key>,
}

impl Spelling {
    fn new(form: &str, text: &mut String) -> Self {
        let start = text.len();
        spelling::push_folded(text, form);
        let exact = start..text.len();
        let (mut lower, mut bare) = (exact.clone(), exact.clone());
        if form.len() > 1 && form.contains(['.', '\'', '’']) {
            let respelled = text[start..].replace('’', "'");
            let mut push = |more: &str| {
                text.push_str(more);
                text.len() - more.len()..text.len()
            };
            (lower, bare) = (push(&respelled), push(&respelled.replace(['.', '\''], "")));
        }
        let exact_key = Key::of(&text[exact.clone()]);
        let bare_key = if bare == exact { exact_key } else { Key::of(&text[bare.clone()]) };
        Self { exact, lower, bare, exact_key, bare_key, stem: OnceLock::new() }
    }
}

impl Words {
    /// `tag` gives each word's tag.
    pub fn new(document: &Document, tag: impl Fn(WordId) -> Tag + Sync) -> Self {
        let ids = || (0..document.words.len()).map(WordId::new);
        let (mut spellings, mut text) = (Vec::new(), String::new());
        let mut places = FxHashMap::with_capacity_and_hasher(document.words.len().min(4096) / 2, Default::default());
        let place = |word| {
            *places.entry(document.form(word)).or_insert_with_key(|form| {
                spellings.push(Spelling::new(form, &mut text));
                spellings.len() as u32 - 1
            })
        };
        let syntax = || (ids().map(&tag).collect(), Dependencies::new(document));
        let (types, (tags, tree)) = parallel::both(document.is_long(), || ids().map(place).collect(), syntax);
        Self { types, spellings, text, lemmas: Vec::new(), tags, tree }
    }

    /// Makes words compare by these lemmas, one for each word, and not by English stems.
    pub fn set_lemmas(&mut self, lemmas: impl Iterator<Item = impl AsRef<str>>) {
        for lemma in lemmas {
            let start = self.text.len();
            spelling::push_folded(&mut self.text, lemma.as_ref());
            self.lemmas.push((start..self.text.len(), Key::of(&self.text[start..])));
        }
    }

    /// The lemma in lower case where words compare by lemmas, else [`lower`](Self::lower).
    #[inline]
    pub fn lemma(&self, word: WordId) -> &str {
        self.lemmas.get(word.index()).map_or_else(|| self.lower(word), |(range, _)| &self.text[range.clone()])
    }

    /// What two mentions must share of a word to have the same words: its lemma, else its [`form`](Self::form).
    #[inline]
    pub fn base(&self, word: WordId) -> Key {
        self.lemmas.get(word.index()).map_or_else(|| self.form(word), |(_, key)| *key)
    }

    #[inline]
    fn spelling(&self, word: WordId) -> &Spelling {
        &self.spellings[self.types[word.index()] as usize]
    }

    /// The word in lower case, with a plain apostrophe.
    #[inline]
    pub fn lower(&self, word: WordId) -> &str {
        &self.text[self.spelling(word).lower.clone()]
    }

    /// The word in lower case, and otherwise as it is written.
    #[inline]
    pub fn exact(&self, word: WordId) -> Key {
        self.spelling(word).exact_key
    }

    /// The stem of [`exact`](Self::exact).
    pub fn exact_stem(&self, word: WordId) -> Key {
        let Spelling { exact, bare, .. } = self.spelling(word);
        if exact == bare || !self.lemmas.is_empty() { self.stem(word) } else { Key::of_stem(&self.text[exact.clone()]) }
    }

    /// The word in lower case, without full stops and apostrophes.
    #[inline]
    pub fn form(&self, word: WordId) -> Key {
        self.spelling(word).bare_key
    }

    /// The lemma, else the stem of [`form`](Self::form).
    #[inline]
    pub fn stem(&self, word: WordId) -> Key {
        if let Some((_, lemma)) = self.lemmas.get(word.index()) {
            return *lemma;
        }
        let spelling = self.spelling(word);
        *spelling.stem.get_or_init(|| Key::of_stem(&self.text[spelling.bare.clone()]))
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

    /// The unbroken stretch of at most `reach` words on either side that the word dominates, punctuation aside.
    pub fn phrase(&self, head: WordId, sentence: Span, reach: usize) -> Span {
        let belongs =
            |word: &WordId| self.tag(*word).is_punctuation() || self.ancestry(*word).any(|above| above == head);
        let before = (sentence.first.0..head.0).rev().map(WordId).take(reach).take_while(belongs);
        let after = (head.0 + 1..=sentence.last.0).map(WordId).take(reach).take_while(belongs);
        Span { first: before.last().unwrap_or(head), last: after.last().unwrap_or(head) }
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
