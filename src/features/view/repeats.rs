//! Where else in the document a mention's words occur.

use rustc_hash::{FxHashMap, FxHashSet};

use super::{Voice, Wording};
use crate::document::WordId;
use crate::lexicon::Key;
use crate::mention::{MentionType, Profile};
use crate::syntax::Words;

/// The other mentions that share one key with a mention. Spans of one head word count once.
#[derive(Clone, Copy, Default)]
pub(crate) struct Repeat {
    pub before: usize,
    pub after: usize,
    pub previous: Option<u32>,
    pub next: Option<u32>,
}

pub(crate) struct Repeats {
    pub heads: Vec<Repeat>,
    pub cores: Vec<Repeat>,
    pub texts: Vec<Repeat>,
    pub initials: Vec<Repeat>,
    /// For a mention with a kind, how many names of that kind come before it.
    pub kind_names: Vec<Option<usize>>,
    /// The words of the speakers' names.
    pub speakers: FxHashSet<Key>,
    /// Every word of the document, by stem.
    positions: FxHashMap<Key, Vec<WordId>>,
}

impl Repeats {
    pub fn new(words: &Words, mentions: &[Profile], wordings: &[Wording], voices: &[Voice]) -> Self {
        let mut positions = FxHashMap::<Key, Vec<WordId>>::default();
        for word in (0..words.tags.len()).map(WordId::new).filter(|&word| words.is_content(word)) {
            positions.entry(words.stem(word)).or_default().push(word);
        }
        Self {
            heads: repeats(mentions, wordings, |wording| wording.stem),
            cores: repeats(mentions, wordings, |wording| wording.core),
            texts: repeats(mentions, wordings, |wording| wording.text),
            initials: repeats(mentions, wordings, |wording| wording.initials.or(wording.acronym).or(wording.text)),
            kind_names: kind_names(mentions, wordings),
            speakers: voices.iter().flat_map(|voice| voice.participant_name.iter()).collect(),
            positions,
        }
    }

    /// How often a stem occurs before a word, in or out of mentions.
    pub fn uses_before(&self, stem: Key, word: WordId) -> usize {
        self.positions.get(&stem).map_or(0, |words| words.partition_point(|&other| other < word))
    }

    pub fn uses(&self, stem: Key) -> usize {
        self.positions.get(&stem).map_or(0, Vec::len)
    }

    /// The stem's last occurrence before a word.
    pub fn last_use(&self, stem: Key, word: WordId) -> Option<WordId> {
        Some(self.positions.get(&stem)?[self.uses_before(stem, word).checked_sub(1)?])
    }
}

fn kind_names(mentions: &[Profile], wordings: &[Wording]) -> Vec<Option<usize>> {
    let mut counts = FxHashMap::<Key, usize>::default();
    let count = |(profile, wording): (&Profile, &Wording)| {
        let count = counts.entry(wording.kind).or_default();
        let before = *count;
        *count += usize::from(profile.kind == MentionType::Proper);
        wording.kind.is_some().then_some(before)
    };
    mentions.iter().zip(wordings).map(count).collect()
}

fn repeats(mentions: &[Profile], wordings: &[Wording], key_of: impl Fn(&Wording) -> Key) -> Vec<Repeat> {
    let key = |mention: usize| match mentions[mention].kind {
        MentionType::Pronominal => Key::NONE.with(mentions[mention].fine_type as u8),
        _ => key_of(&wordings[mention]),
    };
    let head = |mention: usize| mentions[mention].head_word();
    let mut groups = FxHashMap::<Key, Vec<usize>>::default();
    (0..mentions.len()).for_each(|mention| groups.entry(key(mention)).or_default().push(mention));
    for group in groups.values_mut() {
        group.sort_by_key(|&mention| head(mention));
        group.dedup_by_key(|mention| head(*mention));
    }
    let repeat = |mention: usize| {
        let group = &groups[&key(mention)];
        let place = group.partition_point(|&other| head(other) < head(mention));
        let at = |place: usize| group.get(place).map(|&mention| mention as u32);
        let previous = place.checked_sub(1).and_then(at);
        Repeat { before: place, after: group.len() - place - 1, previous, next: at(place + 1) }
    };
    (0..mentions.len()).map(repeat).collect()
}
