//! A user's lexicon file.

use std::path::Path;

use rustc_hash::FxHashMap;

use super::{Animacy, Gender, Number, PronounCounts, SemanticClass, Traits};
use crate::{Error, Place, Result, input};

/// Counts from the web are noisy, so one or two uses decide nothing.
const MINIMUM_USES: u64 = 3;

pub(super) fn read(path: &Path, entries: &mut FxHashMap<Box<str>, Traits>) -> Result<()> {
    let text = input::read_text(path)?;
    for (number, line) in (1..).zip(text.lines().flat_map(|line| line.split('\r'))) {
        let entry = parse_line(line.trim()).map_err(|message| Error::input(Place::line(path, number), message))?;
        if let Some((phrase, traits)) = entry {
            let phrase = phrase.split_whitespace().collect::<Vec<_>>().join(" ").to_lowercase();
            let entry = entries.entry(phrase.into()).or_default();
            *entry = traits.or(*entry);
        }
    }
    Ok(())
}

/// `None` for a comment, a blank line, or counts that decide nothing.
fn parse_line(line: &str) -> Result<Option<(&str, Traits)>, String> {
    let (phrase, values) = line.split_once('\t').unwrap_or_else(|| split_at_spaces(line));
    // Counts come first, as a phrase of Bergsma and Lin's may start with `#`, their digit.
    if let Some(counts) = PronounCounts::parse(values) {
        return Ok(Some((phrase, counts.traits(MINIMUM_USES))).filter(|(_, traits)| *traits != Traits::default()));
    }
    if line.is_empty() || line.starts_with('#') {
        return Ok(None);
    }
    if values.is_empty() {
        return Err("expected a phrase, a tab, and values such as `female singular` or four pronoun counts".into());
    }
    let mut traits = Traits::default();
    for name in values.split([' ', '\t', ',']).filter(|name| !name.is_empty()) {
        traits = parse_value(name).ok_or_else(|| unknown_value(name))?.or(traits);
    }
    let implied = match (traits.gender, traits.animacy) {
        (Gender::Male | Gender::Female, Animacy::Animate | Animacy::Unknown) => Traits::person(traits.gender),
        (Gender::Neuter, _) => Traits { animacy: Animacy::Inanimate, ..Traits::default() },
        (_, Animacy::Inanimate) => Traits { gender: Gender::Neuter, ..Traits::default() },
        _ => Traits::default(),
    };
    Ok(Some((phrase, traits.or(implied).or(Traits::of_class(traits.class)))))
}

/// For a line whose tab an editor has turned into spaces: the values are the longest tail that reads as such.
fn split_at_spaces(line: &str) -> (&str, &str) {
    let mut phrase = line;
    while let Some((rest, last)) = phrase.trim_end_matches([' ', ',']).rsplit_once([' ', ',']) {
        if parse_value(last).is_none() && last.parse::<u32>().is_err() {
            break;
        }
        phrase = rest;
    }
    (phrase.trim_end_matches([' ', ',']), &line[phrase.len()..])
}

fn parse_value(name: &str) -> Option<Traits> {
    let name = name.to_ascii_lowercase().replace("organization", "organisation");
    let none = Traits::default();
    (Gender::from_name(&name).map(|gender| Traits { gender, ..none }))
        .or_else(|| Number::from_name(&name).map(|number| Traits { number, ..none }))
        .or_else(|| Animacy::from_name(&name).map(|animacy| Traits { animacy, ..none }))
        .or_else(|| SemanticClass::from_name(&name).map(|class| Traits { class, ..none }))
}

fn unknown_value(name: &str) -> String {
    if name.starts_with(|c: char| c.is_ascii_digit() || c == '-') {
        return "expected four counts, for he, she, it and they".into();
    }
    let mut known = [Gender::NAMES, Number::NAMES, Animacy::NAMES, SemanticClass::NAMES].concat();
    known.retain(|&name| name != "unknown");
    format!("{name:?} is no lexicon value; the values are {}", known.join(", "))
}
