//! The English word lists in `data/`, whose README names their sources.

use std::borrow::Cow;
use std::sync::LazyLock;

use rustc_hash::FxHashMap;

use super::{Animacy, Gender, Key, PronounCounts, SemanticClass, Traits};

/// The training chains are few but clean: two that agree decide about a word that no list has.
const MINIMUM_CHAINS: u64 = 2;

type WordMap<T> = FxHashMap<Cow<'static, str>, T>;

/// A common noun.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Noun {
    pub traits: Traits,
    /// *They* may follow its singular: *the team*, *a person*.
    pub takes_they: bool,
}

/// The lists. All keys are in lower case.
pub(crate) struct Lists {
    nouns: WordMap<Noun>,
    names: WordMap<Traits>,
    first_names: WordMap<Traits>,
    name_words: WordMap<Traits>,
    demonyms: WordMap<String>,
    chains: WordMap<Traits>,
    full_names: WordMap<Vec<Key>>,
}

pub(crate) fn lists() -> &'static Lists {
    static LISTS: LazyLock<Lists> = LazyLock::new(Lists::load);
    &LISTS
}

impl Lists {
    fn load() -> Self {
        let mut lists = Self {
            nouns: table(&[include_str!("data/wordnet-nouns.txt"), include_str!("data/nouns.txt")], noun),
            names: table(&[include_str!("data/wordnet-names.txt")], traits),
            first_names: table(&[include_str!("data/first-names.txt")], |heading| {
                Traits::person(traits(heading).gender)
            }),
            name_words: table(&[include_str!("data/name-words.txt")], traits),
            demonyms: WordMap::default(),
            chains: WordMap::default(),
            full_names: WordMap::default(),
        };
        for mut words in lines(include_str!("data/aliases.txt")).map(|line| line.split(' ').map(spaced)) {
            let Some(full) = words.next().map(|full| Key::of_all(full.split(' ').map(Key::of))) else { continue };
            words.for_each(|alias| lists.full_names.entry(alias).or_default().push(full));
        }
        for mut words in lines(include_str!("data/demonyms.txt")).map(|line| line.split(' ').map(spaced)) {
            let Some(place) = words.next() else { continue };
            lists.demonyms.extend(words.map(|demonym| (demonym, place.to_string())));
            lists.names.insert(place, Traits::of_class(SemanticClass::Place));
        }
        for (name, traits) in table(&[include_str!("data/names.txt")], traits) {
            if traits.class == SemanticClass::Person {
                lists.first_names.insert(name.clone(), traits);
            }
            lists.names.insert(name, traits);
        }
        for (head, counts) in lines(include_str!("data/chains.tsv")).filter_map(|line| line.split_once('\t')) {
            let traits = PronounCounts::parse(counts).unwrap_or_default().traits(MINIMUM_CHAINS);
            if traits.animacy != Animacy::Unknown {
                lists.chains.insert(head.into(), traits);
            }
        }
        lists
    }

    /// A common noun in the singular.
    pub fn noun(&self, word: &str) -> Option<Noun> {
        self.nouns.get(word).copied()
    }

    /// A well-known place, organisation or surname.
    pub fn name(&self, name: &str) -> Option<Traits> {
        self.names.get(name).copied()
    }

    pub fn first_name(&self, word: &str) -> Option<Traits> {
        self.first_names.get(word).copied()
    }

    /// In no order.
    pub fn first_names(&self, gender: Gender) -> impl Iterator<Item = &str> {
        self.first_names.iter().filter(move |(_, traits)| traits.gender == gender).map(|(name, _)| name.as_ref())
    }

    /// What a nickname, or another name of a place, may stand for.
    pub fn full_names(&self, alias: &str) -> &[Key] {
        self.full_names.get(alias).map_or(&[], Vec::as_slice)
    }

    /// A title, or a word like *River* or *Inc.* that tells what a name stands for.
    pub fn name_word(&self, word: &str) -> Option<Traits> {
        self.name_words.get(word.trim_end_matches('.')).copied()
    }

    /// What the pronouns of the training chains show about a head.
    pub fn learnt(&self, word: &str) -> Option<Traits> {
        self.chains.get(word).copied()
    }

    pub fn place_of_demonym(&self, word: &str) -> Option<&str> {
        self.demonyms.get(word).or_else(|| self.demonyms.get(word.strip_suffix('s')?)).map(String::as_str)
    }
}

fn lines(file: &'static str) -> impl Iterator<Item = &'static str> {
    file.lines().filter(|line| !line.is_empty() && !line.starts_with('#'))
}

fn spaced(word: &'static str) -> Cow<'static, str> {
    if word.contains('_') { word.replace('_', " ").into() } else { word.into() }
}

/// Reads files of words under `[headings]`. A later entry replaces an earlier one.
fn table<T: Copy + Default>(files: &[&'static str], meaning: fn(&str) -> T) -> WordMap<T> {
    const BYTES_PER_WORD: usize = 8;
    let mut table = WordMap::default();
    table.reserve(files.iter().map(|file| file.len() / BYTES_PER_WORD).sum());
    let mut value = T::default();
    for line in files.iter().flat_map(|file| lines(file)) {
        match line.strip_prefix('[') {
            Some(heading) => value = meaning(heading.trim_end_matches(']')),
            None => table.extend(line.split_ascii_whitespace().map(|word| (spaced(word), value))),
        }
    }
    table
}

fn traits(heading: &str) -> Traits {
    match SemanticClass::from_name(heading) {
        Some(class) => Traits::of_class(class),
        None => Traits::person(Gender::from_name(heading).unwrap_or_default()),
    }
}

fn noun(heading: &str) -> Noun {
    match heading {
        "generic" => Noun { traits: Traits::of_class(SemanticClass::Person), takes_they: true },
        "collective" | "organisation" => {
            Noun { traits: Traits::of_class(SemanticClass::Organisation), takes_they: true }
        }
        _ => Noun { traits: traits(heading), takes_they: false },
    }
}
