//! The words of a document's mentions as integers, and the string features over them.

use std::hash::Hash;
use std::ops::Range;

use rust_stemmers::{Algorithm, Stemmer};
use rustc_hash::FxHashMap;

use super::{Flag, Flags};
use crate::document::spelling::folded;
use crate::document::{Document, Node, WordId};
use crate::mention::Profile;

/// An id that matches nothing, itself included: a zero has no words, and most mentions are no acronyms.
const NOTHING: u32 = u32::MAX;

/// A mention's strings. Equal ids are equal strings in lower case.
struct Entry {
    whole: u32,
    head: u32,
    stem: u32,
    /// The letters that it spells, if it is one word in capitals.
    acronym: u32,
    /// The first letters of its capitalised words, if it has several.
    initials: u32,
    words: Range<u32>,
    modifiers: Range<u32>,
    /// A bit for each word, so that most searches end at one comparison.
    word_bits: u64,
    modifier_bits: u64,
}

pub(super) struct Strings {
    entries: Vec<Entry>,
    /// The words and modifiers of all mentions.
    words: Vec<u32>,
}

impl Strings {
    pub fn new(document: &Document, profiles: &[Profile]) -> Self {
        let mut lexicon = Words::new(document);
        let mut words = Vec::new();
        let mut entries: Vec<_> = profiles.iter().map(|profile| lexicon.entry(profile, &mut words)).collect();
        let mut wholes = FxHashMap::default();
        for entry in entries.iter_mut().filter(|entry| !entry.words.is_empty()) {
            entry.whole = intern(&mut wholes, slice(&words, &entry.words));
        }
        Self { entries, words }
    }

    /// The id of the mention's head, unless it has no words.
    pub fn head(&self, mention: usize) -> Option<u32> {
        Some(self.entries[mention].head).filter(|&head| head != NOTHING)
    }

    #[inline]
    pub fn flags(&self, anaphor: usize, antecedent: usize) -> Flags {
        let (a, b) = (&self.entries[anaphor], &self.entries[antecedent]);
        let same = |a: u32, b: u32| a == b && a != NOTHING;
        let flags = Flags::of(Flag::StemMatch, same(a.stem, b.stem))
            | Flags::of(Flag::Acronym, same(a.acronym, b.initials) | same(a.initials, b.acronym))
            | Flags::of(Flag::CompatibleModifiers, self.modifiers_fit(anaphor, antecedent));
        if a.word_bits & b.word_bits == 0 {
            return flags;
        }
        flags
            | Flags::of(Flag::ExactMatch, a.whole == b.whole)
            | Flags::of(Flag::HeadMatch, same(a.head, b.head))
            | Flags::of(Flag::StringContained, a.whole == b.whole || self.holds_whole(a, b) || self.holds_whole(b, a))
            | Flags::of(Flag::HeadContained, self.holds_word(a, b.head) || self.holds_word(b, a.head))
    }

    #[inline]
    pub fn modifiers_fit(&self, anaphor: usize, antecedent: usize) -> bool {
        let (a, b) = (&self.entries[anaphor], &self.entries[antecedent]);
        a.modifier_bits & !b.word_bits == 0
            && slice(&self.words, &a.modifiers).iter().all(|&word| self.holds_word(b, word))
    }

    #[inline]
    fn holds_word(&self, outer: &Entry, word: u32) -> bool {
        outer.word_bits & bit(word) != 0 && slice(&self.words, &outer.words).contains(&word)
    }

    #[inline]
    fn holds_whole(&self, outer: &Entry, inner: &Entry) -> bool {
        let part = slice(&self.words, &inner.words);
        inner.word_bits & !outer.word_bits == 0
            && slice(&self.words, &outer.words).windows(part.len()).any(|window| window[0] == part[0] && window == part)
    }
}

/// Numbers a document's words in lower case, as they are asked for.
struct Words<'d> {
    document: &'d Document,
    stemmer: Stemmer,
    by_form: FxHashMap<&'d str, u32>,
    /// Words in lower case, stems and letter sequences.
    by_string: FxHashMap<String, u32>,
    stems: FxHashMap<u32, u32>,
}

impl<'d> Words<'d> {
    fn new(document: &'d Document) -> Self {
        let (by_form, by_string, stems) = Default::default();
        Self { document, stemmer: Stemmer::create(Algorithm::English), by_form, by_string, stems }
    }

    fn entry(&mut self, profile: &Profile, all: &mut Vec<u32>) -> Entry {
        let (words, word_bits) = self.append(profile.extent.words(), all);
        let (modifiers, modifier_bits) = self.append(profile.modifiers.iter().copied(), all);
        let (head, stem) = match profile.head {
            Node::Word(word) if !words.is_empty() => (self.id(word), self.stem(word)),
            _ => (NOTHING, NOTHING),
        };
        let (acronym, initials) = self.letters(profile);
        Entry { whole: NOTHING, head, stem, acronym, initials, words, modifiers, word_bits, modifier_bits }
    }

    fn append(&mut self, words: impl Iterator<Item = WordId>, all: &mut Vec<u32>) -> (Range<u32>, u64) {
        let (start, document) = (all.len(), self.document);
        all.extend(words.filter(|&word| !document[word].form.is_empty()).map(|word| self.id(word)));
        (start as u32..all.len() as u32, all[start..].iter().fold(0, |bits, &word| bits | bit(word)))
    }

    fn id(&mut self, word: WordId) -> u32 {
        let form = self.document.form(word);
        *self.by_form.entry(form).or_insert_with(|| intern(&mut self.by_string, folded(form)))
    }

    fn stem(&mut self, word: WordId) -> u32 {
        let id = self.id(word);
        *self.stems.entry(id).or_insert_with(|| {
            intern(&mut self.by_string, self.stemmer.stem(&folded(self.document.form(word))).into_owned())
        })
    }

    /// The ids of the acronym and of the initials, of which a mention has one at most.
    fn letters(&mut self, profile: &Profile) -> (u32, u32) {
        let document = self.document;
        let forms = profile.extent.words().map(|word| document.form(word));
        let mut capitalised = forms.filter(|form| form.starts_with(char::is_uppercase) && *form != "The");
        let Some(first) = capitalised.next() else { return (NOTHING, NOTHING) };
        if let Some(second) = capitalised.next() {
            let initials = [first, second].into_iter().chain(capitalised).filter_map(|form| form.chars().next());
            return (NOTHING, intern(&mut self.by_string, initials.collect()));
        }
        let letters = first.chars().filter(|&letter| letter != '.');
        let is_acronym = letters.clone().all(char::is_uppercase) && first == document.form(profile.head_word());
        (if is_acronym { intern(&mut self.by_string, letters.collect()) } else { NOTHING }, NOTHING)
    }
}

fn intern<K: Hash + Eq>(ids: &mut FxHashMap<K, u32>, key: K) -> u32 {
    let next = ids.len() as u32;
    *ids.entry(key).or_insert(next)
}

#[inline]
fn slice<'a>(words: &'a [u32], range: &Range<u32>) -> &'a [u32] {
    &words[range.start as usize..range.end as usize]
}

#[inline]
fn bit(word: u32) -> u64 {
    1 << (word % u64::BITS)
}
