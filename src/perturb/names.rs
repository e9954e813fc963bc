//! Other names for a document's people and places, word by word, so that a surname alone still fits its full name.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use rand::seq::IndexedRandom;
use rand_pcg::Pcg64Mcg;
use rustc_hash::FxHashSet;

use super::{Changes, cased_like, random};
use crate::document::{Document, WordId};
use crate::lexicon::{Gender, Lexicon, SemanticClass, lists};
use crate::mention::{self, MentionType, NameType, Profile, Source};
use crate::syntax::Tag;

const SYLLABLES: [&str; 3] = [
    "bral cor dun fen gath hol jes kel lom mar nev or pell quor ris sten tal ul vos wyn",
    "a e i o ar en il or ber di ka lo ma ne ri ta",
    "berg by dale den ford holm kin ley mont nik rath sen ton vik wick worth",
];

/// What a word of a name is. Where a word has several uses, the last of these counts.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum NamePart {
    Place,
    First(Gender),
    Surname,
}

pub(super) fn renamed(document: &Document, seed: u64) -> Changes {
    replaced(document, seed, |part, _, random| {
        Some(match part {
            NamePart::First(gender @ (Gender::Male | Gender::Female)) => first_name(gender, random),
            _ => SYLLABLES.iter().filter_map(|list| Vec::from_iter(list.split(' ')).choose(random).copied()).collect(),
        })
    })
}

/// Gives each word of a name what `draw` makes for it at some attempt. No two get the same, and none gets a word of the document.
pub(super) fn replaced(
    document: &Document,
    seed: u64,
    draw: impl Fn(NamePart, usize, &mut Pcg64Mcg) -> Option<String>,
) -> Changes {
    const MOST_DRAWS: usize = 50;
    let words = || (0..document.words.len()).map(WordId::new).map(|word| (word, document.form(word).to_lowercase()));
    let mut taken: FxHashSet<_> = words().map(|(_, form)| form).collect();
    let mut new = BTreeMap::new();
    for (old, part) in parts(document) {
        let mut random = random(seed, &old);
        let name = (0..MOST_DRAWS)
            .map_while(|attempt| draw(part, attempt, &mut random))
            .find(|name| taken.insert(name.clone()));
        new.extend(name.map(|name| (old, name)));
    }
    let change = |(word, form): (WordId, String)| {
        let (name, old) = (new.get(&form)?, document.form(word));
        // *Will* and *Rose* are words too.
        let opens = document[document.sentence_of(word)].span.first == word;
        let is_name = Tag::of(document, word).is_proper()
            || old.starts_with(char::is_uppercase) && !opens && Tag::of(document, word).is_noun();
        is_name.then(|| (word, cased_like(old, name)))
    };
    words().filter_map(change).collect()
}

/// One that is neither an English word nor a well-known name.
pub(super) fn first_name(gender: Gender, random: &mut Pcg64Mcg) -> String {
    static NAMES: LazyLock<[Vec<&str>; 2]> = LazyLock::new(|| {
        let is_plain =
            |name: &&str| (5..=9).contains(&name.len()) && name.bytes().all(|byte| byte.is_ascii_lowercase());
        let is_rare = |name: &&str| {
            lists().noun(name).is_none() && lists().name(name).is_none() && lists().learnt(name).is_none()
        };
        [Gender::Female, Gender::Male].map(|gender| {
            let mut names: Vec<_> = lists().first_names(gender).filter(is_plain).filter(is_rare).collect();
            names.sort_unstable();
            names
        })
    });
    NAMES[usize::from(gender == Gender::Male)].choose(random).copied().unwrap_or_default().into()
}

/// By word in lower case. A speaker's name stays, since the layer of speakers does.
fn parts(document: &Document) -> BTreeMap<String, NamePart> {
    let speakers: FxHashSet<_> = document.words.iter().map(|word| &document[word.speaker]).collect();
    let spoken: FxHashSet<_> = speakers.iter().flat_map(|name| name.split([' ', '_'])).map(str::to_lowercase).collect();
    let profiles =
        [Source::Gold, Source::Detected].map(|source| mention::profiles(document, source, &Lexicon::default()));
    let proper = profiles.iter().flatten().filter(|profile| profile.kind == MentionType::Proper);
    let typed = proper.filter_map(|profile| {
        let is_proper = |word: &WordId| Tag::of(document, *word).is_proper() && profile.span.contains(*word);
        let first = (0..=profile.head_word().0).rev().map(WordId).take_while(is_proper).last()?;
        let name = (first.0..=profile.span.last.0).map(WordId).take_while(is_proper).collect();
        Some((name, is_person(document, profile)?, profile.gender))
    });
    let mut parts = BTreeMap::new();
    for (name, is_person, gender) in typed.chain(with_first_names(document).map(|name| (name, true, Gender::Unknown))) {
        for (at, form) in name.iter().map(|&word| document.form(word).to_lowercase()).enumerate() {
            let given = lists().first_name(&form).map(|traits| traits.gender);
            let is_common = lists().noun(form.strip_suffix('s').unwrap_or(&form)).or(lists().noun(&form)).is_some();
            let is_word = form.chars().count() > 2 && form.chars().all(char::is_alphabetic);
            let part = match given {
                _ if !is_word || lists().name_word(&form).is_some() || spoken.contains(&form) => continue,
                _ if is_person && at > 0 && at + 1 == name.len() => NamePart::Surname,
                Some(gender) if is_person => NamePart::First(gender),
                _ if is_common => continue,
                _ if is_person && at + 1 < name.len() => NamePart::First(gender),
                _ if is_person => NamePart::Surname,
                _ => NamePart::Place,
            };
            parts.entry(form).and_modify(|other| *other = part.max(*other)).or_insert(part);
        }
    }
    parts
}

/// The runs of proper nouns that look like a person's name, whatever the tagger has called them.
fn with_first_names(document: &Document) -> impl Iterator<Item = Vec<WordId>> {
    let words: Vec<_> = (0..document.words.len()).map(WordId::new).collect();
    let is_proper = |word: &WordId| Tag::of(document, *word).is_proper();
    let is_name = |run: &&[WordId]| {
        let forms: Vec<_> = run.iter().map(|&word| document.form(word).to_lowercase()).collect();
        let is_other = |form: &String| {
            lists().name_word(form).is_some() || lists().name(form).is_some_and(|it| it.class != SemanticClass::Person)
        };
        run.len() <= 3
            && lists().first_name(&forms[0]).is_some()
            && lists().noun(&forms[0]).is_none()
            && !forms.iter().any(is_other)
    };
    Vec::from_iter(
        words.split(|word| !is_proper(word)).filter(|run| !run.is_empty()).filter(is_name).map(<[_]>::to_vec),
    )
    .into_iter()
}

/// `None` if it is neither a person nor a place. The corpus's own type counts first.
fn is_person(document: &Document, profile: &Profile) -> Option<bool> {
    let stated = profile.gold.map_or("", |gold| &document[document[gold].entity_type]).to_lowercase();
    match (stated.as_str(), profile.ner, profile.class) {
        ("person" | "per", ..) => Some(true),
        ("place" | "location" | "loc" | "gpe", ..) => Some(false),
        (_, NameType::Person, _) | (_, NameType::None, SemanticClass::Person) => Some(true),
        (_, NameType::Place, _) | (_, NameType::None, SemanticClass::Place) => Some(false),
        _ => None,
    }
}

/// The old name must not live on as a lemma.
pub(super) fn follow_with_lemmas(document: &mut Document, changes: &Changes) {
    for (word, new) in changes {
        if !document[*word].lemma.is_empty() {
            document.words[word.index()].lemma = document.text.add(new);
        }
    }
}
