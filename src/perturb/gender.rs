//! English text with its men as women and its women as men.

use rand::seq::IndexedRandom;

use super::names::{self, NamePart};
use super::{Changes, cased_like};
use crate::document::{Document, WordId};
use crate::lexicon::Gender;
use crate::syntax::Tag;

/// Where a word stands twice, its first partner counts.
const PAIRS: &str = "
    mr/ms mr/mrs mr/miss mister/miss sir/madam sir/ma'am man/woman men/women gentleman/lady
    gentlemen/ladies lord/lady boy/girl guy/gal lad/lass male/female father/mother dad/mom dad/mum daddy/mommy papa/mama
    papa/mamma son/daughter brother/sister husband/wife husbands/wives uncle/aunt nephew/niece grandfather/grandmother
    grandpa/grandma grandson/granddaughter stepfather/stepmother stepson/stepdaughter godfather/godmother
    boyfriend/girlfriend fiancé/fiancée bridegroom/bride widower/widow king/queen prince/princess princes/princesses
    emperor/empress duke/duchess baron/baroness earl/countess monk/nun abbot/abbess hero/heroine heroes/heroines
    actor/actress waiter/waitress landlord/landlady headmaster/headmistress master/mistress monsieur/madame
    chairman/chairwoman spokesman/spokeswoman businessman/businesswoman congressman/congresswoman policeman/policewoman";

/// Only the gender is to change, so a new first name is a familiar one until those run out.
const WOMEN: &str = "
    alice amanda angela anna barbara carol catherine christine deborah diana dorothy elizabeth emily emma helen jennifer
    jessica julia karen laura linda lisa margaret maria martha michelle nancy patricia rachel rebecca sarah susan";
const MEN: &str = "
    albert andrew anthony arthur brian charles daniel david edward eric george gregory henry james jeffrey joseph
    kenneth kevin matthew michael nicholas patrick paul peter richard robert samuel stephen thomas timothy walter william";
const FAMILIAR_DRAWS: usize = 20;

pub(super) fn swapped(document: &Document, seed: u64) -> Changes {
    let mut changes = names::replaced(document, seed, |part, attempt, random| {
        let (gender, familiar) = match part {
            NamePart::First(Gender::Male) => (Gender::Female, WOMEN),
            NamePart::First(Gender::Female) => (Gender::Male, MEN),
            _ => return None,
        };
        let familiar =
            Vec::from_iter(familiar.split_whitespace()).choose(random).copied().filter(|_| attempt < FAMILIAR_DRAWS);
        Some(familiar.map_or_else(|| names::first_name(gender, random), String::from))
    });
    let pairs: Vec<_> = PAIRS.split_whitespace().filter_map(|pair| pair.split_once('/')).collect();
    let partner = |word: &str| {
        pairs.iter().find_map(|&(male, female)| (word == male).then_some(female).or((word == female).then_some(male)))
    };
    for word in (0..document.words.len()).map(WordId::new) {
        let (old, tag) = (document.form(word), Tag::of(document, word));
        let lower = old.to_lowercase();
        let stem = lower.trim_end_matches('.');
        let new = match stem {
            _ if let Some(other) = other_pronoun(document, word) => other,
            // *Miss* and *man* are verbs too, and *MS* is no title.
            _ if tag.is_verb() || old == "MS" || stem == "miss" && old == "miss" => continue,
            _ => match (partner(stem), stem.strip_suffix('s').and_then(partner)) {
                (Some(other), _) => format!("{other}{}", &lower[stem.len()..]),
                (_, Some(other)) if !tag.is_proper() => {
                    format!("{other}{}", if other.ends_with('s') { "es" } else { "s" })
                }
                _ => continue,
            },
        };
        changes.insert(word, cased_like(old, &new));
    }
    changes
}

/// *She* for *he*, *His* for *Her*, and so on.
pub(crate) fn other_pronoun(document: &Document, word: WordId) -> Option<String> {
    let old = document.form(word);
    let stem = old.trim_end_matches('.');
    let new = match &*stem.to_lowercase() {
        "he" => "she",
        "she" => "he",
        "himself" => "herself",
        "herself" => "himself",
        "her" if Tag::of(document, word) == Tag::PrpPoss => "his",
        "her" => "him",
        "his" if stands_alone(document, word) => "hers",
        "his" | "him" => "her",
        "hers" => "his",
        _ => return None,
    };
    Some(cased_like(stem, new) + &old[stem.len()..])
}

/// *The boat is his.*
fn stands_alone(document: &Document, word: WordId) -> bool {
    let next = Some(WordId(word.0 + 1)).filter(|&next| document[document.sentence_of(word)].span.contains(next));
    next.is_none_or(|next| matches!(Tag::of(document, next), Tag::Period | Tag::Comma | Tag::Colon | Tag::In))
}

pub(super) fn follow_with_morphology(document: &mut Document, changes: &Changes) {
    for (&word, new) in changes {
        let (old, lower) = (document[word], new.to_lowercase());
        let lemma = match lower.as_str() {
            "him" => "he",
            "her" if &document[old.lemma] == "he" => "she",
            _ if Tag::of(document, word).is_proper() => new,
            _ => &lower,
        };
        let feats = match &document[old.feats] {
            feats if feats.contains("Gender=Masc") => feats.replace("Gender=Masc", "Gender=Fem"),
            feats => feats.replace("Gender=Fem", "Gender=Masc"),
        };
        document.words[word.index()].feats = document.text.add(&feats);
        if !old.lemma.is_empty() {
            document.words[word.index()].lemma = document.text.add(lemma);
        }
    }
}
