//! The names of places, organisations and other things.

use rustc_hash::FxHashMap;

use super::{Cast, Form, Spelling, Title};
use crate::lexicon::Key;
use crate::mention::SemanticClass;

/// The same words are one thing. So is an acronym with the only name that has its initials, and *Norvik* with the only
/// organisation whose name it opens.
pub(super) fn group(cast: &mut Cast) {
    let words = |spelling: &Spelling| Key::of_all(spelling.parts.iter().map(|part| part.key));
    let mut order: Vec<_> = (0..cast.forms.len()).filter(|&form| !cast.forms[form].spelling.is_person).collect();
    order.sort_by_key(|&form| {
        let Form { spelling, known, .. } = &cast.forms[form];
        (known.is_none(), spelling.parts.len() == 1)
    });
    let mut by_opening = FxHashMap::<Key, Option<u32>>::default();
    let (mut by_words, mut by_initials) = (FxHashMap::default(), FxHashMap::<Key, Option<u32>>::default());
    for form in order {
        let Form { spelling, known, class, .. } = &cast.forms[form];
        let opening = spelling
            .parts
            .first()
            .map(|part| part.key)
            .filter(|_| spelling.is_firm && *class == SemanticClass::Organisation);
        let (key, initials) = (words(spelling), String::from_iter(spelling.parts.iter().map(|part| part.initial)));
        let spelled_out = by_initials.get(&key).copied().flatten().filter(|_| spelling.is_shortened);
        let same = known.or(by_words.get(&key).copied()).or(spelled_out).or(by_opening.get(&key).copied().flatten());
        let bearer = same.unwrap_or_else(|| cast.add_bearer());
        if let Some(opening) = opening {
            let only = by_opening.entry(opening).or_insert(Some(bearer));
            *only = only.filter(|&only| only == bearer);
        }
        by_words.entry(key).or_insert(bearer);
        if initials.chars().count() > 1 {
            let only = by_initials.entry(Key::of(&initials)).or_insert(Some(bearer));
            *only = only.filter(|&only| only == bearer);
        }
        cast.forms[form].bearers = [bearer].into_iter().collect();
    }
}

/// Whether two names, of which one at most is a person's, cannot be one entity's.
pub(super) fn differ(a: &Form, b: &Form) -> bool {
    let (shorter, longer) = if a.spelling.parts.len() <= b.spelling.parts.len() { (a, b) } else { (b, a) };
    let (short, long) = (&shorter.spelling, &longer.spelling);
    if short.parts.is_empty() || shortens(short, long) || shortens(long, short) {
        return false;
    }
    let has = |spelling: &Spelling, key: Key| spelling.parts.iter().any(|part| part.key == key);
    if !short.parts.iter().all(|part| has(long, part.key)) {
        return true;
    }
    // *England* is not *the Bank of England*, nor *Virginia* *West Virginia*, nor *Mr. Ford* *Ford Motors*.
    let is_fuller = long.parts.len() > short.parts.len();
    let is_surely_person = short.is_person && (short.title != Title::None || short.parts.len() > 1);
    let lies_there = shorter.class == SemanticClass::Place && longer.class == SemanticClass::Organisation;
    is_fuller && (is_surely_person || lies_there)
        || long.parts.iter().any(|part| part.is_qualifier && !has(short, part.key))
}

/// Whether one may be an abbreviation of the other: it starts alike, and its letters come in the other.
fn shortens(short: &Spelling, long: &Spelling) -> bool {
    let mut rest = long.letters.chars();
    short.is_shortened
        && short.letters.chars().next() == long.letters.chars().next()
        && short.letters.chars().all(|letter| rest.any(|other| other == letter))
}
