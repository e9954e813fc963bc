//! A user's lexicon file.

use std::path::Path;

use rustc_hash::FxHashMap;

use super::{Animacy, Gender, Number, PronounCounts, SemanticClass, Traits};
use crate::document::spelling::composed;
use crate::{Error, Place, Result, input};

/// Counts from the web are noisy, so one or two uses decide nothing.
const MINIMUM_USES: u64 = 3;

/// What may stand between values. A spreadsheet adds the quotation marks.
const SEPARATORS: [char; 5] = [' ', '\t', ',', ';', '"'];

/// Bergsma and Lin's list is far larger than this, and one that is typed or learned from a corpus far smaller.
const WEB_LIST_BYTES: usize = 10 << 20;

pub(super) fn read(path: &Path, entries: &mut FxHashMap<Box<str>, Traits>) -> Result<()> {
    let bytes = input::read_unchecked(path)?;
    let lines = bytes.split(|&byte| byte == b'\n').map(|line| line.strip_suffix(b"\r").unwrap_or(line));
    for (number, line) in (1..).zip(lines.flat_map(|line| line.split(|&byte| byte == b'\r'))) {
        let Some(line) = str::from_utf8(line).ok().filter(|line| !line.contains('\0')) else {
            // Bergsma and Lin's phrases come from the web, and a few have stray bytes, which no word can match.
            if bytes.len() > WEB_LIST_BYTES {
                continue;
            }
            let message = "this line is not UTF-8; save the lexicon as that, since --encoding is not for lexicons";
            return Err(Error::input(Place::line(path, number), message));
        };
        let entry = parse_line(line.trim()).map_err(|message| Error::input(Place::line(path, number), message))?;
        if let Some((phrase, traits)) = entry {
            let phrase = phrase.split_whitespace().collect::<Vec<_>>().join(" ").to_lowercase();
            let entry = entries.entry(composed(&phrase).into()).or_default();
            *entry = traits.or(*entry);
        }
    }
    Ok(())
}

/// `None` for a comment, a blank line, or counts that decide nothing.
fn parse_line(line: &str) -> Result<Option<(&str, Traits)>, String> {
    let (phrase, values) = line.split_once('\t').unwrap_or_else(|| split_without_tab(line));
    let phrase = phrase.strip_prefix('"').and_then(|rest| rest.strip_suffix('"')).unwrap_or(phrase);
    let values: Vec<_> = values.split(SEPARATORS).filter(|value| !value.is_empty()).collect();
    // Counts come first, as a phrase of Bergsma and Lin's may start with `#`, their digit.
    if let Some(counts) = PronounCounts::parse(&values.join(" ")) {
        return Ok(Some((phrase, counts.traits(MINIMUM_USES))).filter(|(_, traits)| *traits != Traits::default()));
    }
    if phrase.is_empty() || phrase.starts_with('#') || PronounCounts::parse(line).is_some() {
        return Ok(None);
    }
    if values.is_empty() {
        return Err("expected a phrase, a tab, and values such as `female singular` or four pronoun counts".into());
    }
    let mut traits = Traits::default();
    for name in values {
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

/// For a line saved with spaces, commas or semicolons: the values are the longest tail that reads as such.
fn split_without_tab(line: &str) -> (&str, &str) {
    let mut phrase = line.trim_end_matches(SEPARATORS);
    while let Some((rest, last)) = phrase.rsplit_once(SEPARATORS) {
        if parse_value(last).is_none() && last.parse::<u32>().is_err() {
            break;
        }
        phrase = rest.trim_end_matches(SEPARATORS);
    }
    (phrase.trim_start_matches('"'), &line[phrase.len()..])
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
