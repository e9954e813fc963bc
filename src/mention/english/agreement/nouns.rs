//! The traits of phrases headed by a common noun, a quantifier or an adjective.

use crate::document::{Span, WordId};
use crate::lexicon::{Animacy, Gender, Lexicon, Noun, Number, SemanticClass, Traits, lists};
use crate::mention::FineType;
use crate::mention::pronouns::Pronoun;
use crate::mention::view::View;
use crate::syntax::Tag;

const THING: Traits = Traits {
    gender: Gender::Neuter,
    number: Number::Unknown,
    animacy: Animacy::Inanimate,
    class: SemanticClass::Unknown,
};

pub(super) fn traits(view: &View, lexicon: &Lexicon, span: Span, head: WordId) -> Traits {
    let own = partitive(view, span, head).unwrap_or_else(|| of_word(view, span, head));
    match user_entry(view, lexicon, span, head) {
        // The plural of a noun that the user lists is still a plural.
        Some(entry) if view.tag(head).is_plural() => overlay(Traits { number: Number::Plural, ..entry }, own),
        Some(entry) => overlay(entry, own),
        None => own,
    }
}

/// A user's entry, completed by what corefkit knows unless that contradicts it.
pub(super) fn overlay(entry: Traits, own: Traits) -> Traits {
    if entry.animacy.compatible(own.animacy) && entry.gender.compatible(own.gender) {
        entry.or(own)
    } else {
        entry.or(Traits { number: own.number, ..Traits::default() })
    }
}

fn user_entry(view: &View, lexicon: &Lexicon, span: Span, head: WordId) -> Option<Traits> {
    const LONGEST_ENTRY: u32 = 5;
    if lexicon.has_no_entries() {
        return None;
    }
    let starts = span.first.0.max(head.0.saturating_sub(LONGEST_ENTRY))..head.0;
    let mut phrases = starts.map(|first| view.phrase(Span { first: WordId(first), last: head }));
    (phrases.find_map(|phrase| lexicon.entry(&phrase))).or_else(|| lexicon.entry_ending(view.lower(head))).or_else(
        || singulars(view.lower(head)).filter(|_| view.tag(head).is_plural()).find_map(|word| lexicon.entry(&word)),
    )
}

/// *One of the girls*, *a lot of people*: the quantifier gives the number, and the noun the rest.
fn partitive(view: &View, span: Span, head: WordId) -> Option<Traits> {
    if view.after(head) != "of" {
        return None;
    }
    let number = match view.lower(head) {
        "one" => Some(Number::Singular),
        "each" | "any" | "none" | "either" | "neither" | "number" | "group" | "bunch" | "pair" | "set" | "series"
        | "variety" | "range" | "collection" | "handful" => Some(Number::Unknown),
        "some" | "all" | "most" | "much" | "half" | "lot" | "lots" | "plenty" | "rest" | "majority" | "percent"
        | "%" | "third" | "quarter" | "more" | "kind" | "sort" | "ton" | "tons" => None,
        "many" | "several" | "both" | "few" | "couple" | "dozens" | "hundreds" | "thousands" | "millions" => {
            Some(Number::Plural)
        }
        _ if view.tag(head) == Tag::Cd => Some(Number::Plural),
        _ => return None,
    };
    let is_nominal = |word: WordId| view.tag(word).is_noun() || view.tag(word) == Tag::Prp;
    let complement = view.following(head).take_while(|&word| span.contains(word) && view.tag(word) != Tag::Comma);
    let noun = complement
        .skip_while(|&word| !is_nominal(word))
        .take_while(|&word| view.tag(word).is_noun() || word.0 == head.0 + 2)
        .last()?;
    let whole = of_word(view, span, noun);
    if number == Some(Number::Unknown) && whole.animacy == Animacy::Animate && view.tag(head).is_noun() {
        return Some(Traits::of_class(SemanticClass::Organisation));
    }
    Some(Traits { number: number.unwrap_or(whole.number), ..whole })
}

pub(super) fn of_word(view: &View, span: Span, head: WordId) -> Traits {
    let (word, tag) = (view.lower(head), view.tag(head));
    let with_number = |number, traits| Traits { number, ..traits };
    match word {
        "someone" | "somebody" | "anyone" | "anybody" | "everyone" | "everybody" | "nobody" => {
            return Traits::person(Gender::Unknown);
        }
        "something" | "anything" | "everything" | "nothing" => {
            return with_number(Number::Singular, Traits::of_class(SemanticClass::Abstract));
        }
        "one" if matches!(view.before(head), "no" | "any" | "every" | "some") => {
            return Traits::person(Gender::Unknown);
        }
        "head" if view.after(head) == "of" => return with_number(Number::Singular, Traits::default()),
        "former" | "latter" => return Traits::default(),
        "one" | "another" => return with_number(Number::Singular, Traits::default()),
        "many" | "several" | "both" | "few" | "others" | "ones" | "these" | "those" => {
            return with_number(Number::Plural, Traits::default());
        }
        "people" | "police" | "folk" | "personnel" | "guys" => {
            return with_number(Number::Plural, Traits::person(Gender::Unknown));
        }
        _ => {}
    }
    if let Some(pronoun) = Pronoun::english(word).filter(|_| !tag.is_noun()) {
        return pronoun.traits;
    }
    let is_decade = word.strip_suffix("0s").is_some_and(|stem| stem.ends_with(|c: char| c.is_ascii_digit()));
    if is_decade {
        return Traits::of_class(SemanticClass::Time);
    }
    if tag == Tag::Cd || tag == Tag::Currency {
        return of_numeral(view, head);
    }
    if view.is_capitalised(head) && lists().place_of_demonym(word).is_some() {
        return of_demonym(view, head);
    }
    if !tag.is_noun() && tag != Tag::Fw && lists().noun(word).is_none() {
        return Traits::default();
    }
    let noun = look_up(word, tag.is_plural()).unwrap_or_else(|| Noun { traits: by_ending(word), takes_they: false });
    let is_any_person = noun.traits == Traits::person(Gender::Unknown)
        && (matches!(view.lower(span.first), "each" | "every" | "any" | "no") || is_followed_by_they(view, span));
    let number = match word {
        "data" | "media" | "species" | "series" | "fish" | "sheep" | "deer" | "aircraft" | "offspring" => {
            Number::Unknown
        }
        _ if tag.is_plural() || irregular_singular(word).is_some() => Number::Plural,
        _ if noun.takes_they || is_any_person || !tag.is_noun() => Number::Unknown,
        _ => Number::Singular,
    };
    with_number(number, noun.traits)
}

/// Whether *they* comes soon after the phrase, with no plural and no *he* or *she* in between.
fn is_followed_by_they(view: &View, span: Span) -> bool {
    const REACH: usize = 25;
    let later = (span.last.index() + 1..view.document.words.len()).take(REACH).map(WordId::new);
    let mut kinds =
        later.take_while(|&word| !view.tag(word).is_plural()).filter_map(|word| Pronoun::english(view.lower(word)));
    kinds
        .find(|pronoun| matches!(pronoun.fine_type, FineType::He | FineType::She | FineType::They))
        .is_some_and(|pronoun| pronoun.fine_type == FineType::They)
}

fn of_numeral(view: &View, head: WordId) -> Traits {
    let word = view.lower(head);
    let is_date = view.name(head).is_some_and(|(kind, _)| kind.class() == SemanticClass::Time)
        || word.len() == 4 && word.starts_with(['1', '2']);
    match word.starts_with(char::is_alphabetic) {
        _ if is_date => Traits { number: Number::Singular, ..Traits::of_class(SemanticClass::Time) },
        true => Traits { class: SemanticClass::Quantity, ..Traits::default() },
        false => Traits::of_class(SemanticClass::Quantity),
    }
}

/// *The Danes* and *the French* are people, *a Dane* is one, and *French* alone is a language or an adjective.
pub(super) fn of_demonym(view: &View, head: WordId) -> Traits {
    let word = view.lower(head);
    let is_adjective_only = ["ese", "sh", "ch", "ss", "ic"].iter().any(|ending| word.ends_with(ending));
    let people = Traits::person(if word.ends_with("man") && word.len() > 7 { Gender::Male } else { Gender::Unknown });
    match view.before(head) {
        "the" if is_adjective_only => Traits { number: Number::Plural, ..people },
        _ if word.ends_with('s') && !is_adjective_only => Traits { number: Number::Plural, ..people },
        "the" | "a" | "an" => Traits { number: Number::Singular, ..people },
        _ => Traits { number: Number::Singular, ..THING },
    }
}

/// A noun in the lists; the training chains speak where the lists have no view.
pub(super) fn look_up(word: &str, is_plural: bool) -> Option<Noun> {
    let listed = |word: &str| {
        let noun = lists().noun(word);
        let has_no_view = noun.is_none_or(|noun| noun.traits == Traits::default());
        let learnt = lists().learnt(word).filter(|_| has_no_view);
        learnt.map(|traits| Noun { traits, takes_they: false }).or(noun)
    };
    // "ex-wife" is a wife, and "mother-in-law" a mother.
    let word = word.split_once("-in-").map_or(word, |(first, _)| first);
    let word = word.rsplit('-').next().unwrap_or(word);
    let as_plural = || singulars(word).find_map(|singular| listed(&singular));
    let as_singular = || listed(word).or_else(|| listed(&irregular_singular(word)?));
    let mut noun = if is_plural { as_plural().or_else(as_singular) } else { as_singular() }?;
    if noun.traits.class == SemanticClass::Person && by_ending(word).class == SemanticClass::Person {
        noun.traits.gender = noun.traits.gender.or(by_ending(word).gender);
    }
    Some(noun)
}

fn irregular_singular(word: &str) -> Option<String> {
    const NO_PLURALS: [&str; 8] = ["specimen", "abdomen", "regimen", "omen", "amen", "semen", "acumen", "ramen"];
    const ENDINGS: [(&str, &str); 6] = [
        ("men", "man"),
        ("children", "child"),
        ("mice", "mouse"),
        ("geese", "goose"),
        ("feet", "foot"),
        ("teeth", "tooth"),
    ];
    let singular =
        ENDINGS.iter().find_map(|(plural, singular)| Some(format!("{}{singular}", word.strip_suffix(plural)?)));
    singular.filter(|_| !NO_PLURALS.contains(&word))
}

/// What a plural might be the plural of, likeliest first.
fn singulars(word: &str) -> impl Iterator<Item = String> {
    const ENDINGS: [(&str, &str); 6] =
        [("ies", "y"), ("sses", "ss"), ("s", ""), ("es", ""), ("ves", "fe"), ("ves", "f")];
    let regular =
        ENDINGS.iter().filter_map(move |(plural, singular)| Some(format!("{}{singular}", word.strip_suffix(plural)?)));
    irregular_singular(word).into_iter().chain(regular)
}

/// A guess for a noun in no list.
fn by_ending(word: &str) -> Traits {
    let stem = word.strip_suffix('s').filter(|_| !word.ends_with("ss")).unwrap_or(word);
    let ends_in =
        |endings: &[&str]| endings.iter().any(|ending| stem.len() > ending.len() + 1 && stem.ends_with(ending));
    if ends_in(&["woman", "women", "girl", "wife", "maid", "mother"]) && stem != "midwife" {
        Traits::person(Gender::Female)
    } else if ends_in(&["man", "men", "boy", "father"]) && !stem.ends_with("human") {
        Traits::person(Gender::Male)
    } else if ends_in(&["ist", "ian", "person", "people"]) {
        Traits::person(Gender::Unknown)
    } else if ends_in(&["er", "or", "ee"]) {
        Traits::default()
    } else if ends_in(&["tion", "sion", "ing", "ment"]) {
        Traits::of_class(SemanticClass::Event)
    } else {
        Traits::of_class(SemanticClass::Abstract)
    }
}
