//! Dates, times and numbers in English, by rule.

use crate::annotate::english::words::{DAYS, MONTHS, WordList};
use crate::annotate::token::Token;
use crate::document::Span;

static DATE_UNITS: WordList =
    WordList::new("day days week weeks month months year years decade decades century centuries");
static TIME_UNITS: WordList = WordList::new("second seconds minute minutes hour hours a.m. p.m. am pm o'clock");
static CURRENCIES: WordList = WordList::new("dollar dollars cent cents euro euros yen yuan francs");
static ORDINALS: WordList = WordList::new(
    "first second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth thirteenth fourteenth fifteenth
     sixteenth seventeenth eighteenth nineteenth twentieth",
);

pub(super) fn find(tokens: &[Token], sentence: Span) -> Vec<(Span, &'static str)> {
    let (mut at, end) = (sentence.range().start, sentence.range().end);
    let mut found = Vec::new();
    while at < end {
        let amount = amount(&tokens[at..end]);
        found.extend(amount.map(|(length, label)| (Span::new(at, at + length - 1), label)));
        at += amount.map_or(1, |(length, _)| length);
    }
    found
}

/// The length and the label of an amount at the start of these words.
fn amount(words: &[Token]) -> Option<(usize, &'static str)> {
    let first = &words[0];
    let numbers = |words: &[Token]| words.iter().take_while(|word| word.tag == "CD").count();
    if let Some(length) = calendar_date(words) {
        return Some((length, "DATE"));
    }
    if first.tag == "$" {
        return Some((1 + numbers(&words[1..]), "MONEY"));
    }
    if is_ordinal(first) {
        let is_century = words.get(1).is_some_and(|unit| unit.is("century"));
        return Some(if is_century { (2, "DATE") } else { (1, "ORDINAL") });
    }
    let length = numbers(words);
    match words.get(length) {
        _ if length == 0 => None,
        Some(unit) if unit.is("%") || unit.is("percent") => Some((length + 1, "PERCENT")),
        Some(unit) if CURRENCIES.has(unit) => Some((length + 1, "MONEY")),
        Some(unit) if DATE_UNITS.has(unit) => Some((length + 1, "DATE")),
        Some(unit) if TIME_UNITS.has(unit) => Some((length + 1, "TIME")),
        _ if first.is_year() => Some((1, "DATE")),
        _ if first.form.contains(':') => Some((1, "TIME")),
        _ => Some((length, "CARDINAL")),
    }
}

fn is_ordinal(word: &Token) -> bool {
    let ending = word.lower.trim_start_matches(|c: char| c.is_ascii_digit());
    let is_figure = ending.len() < word.lower.len() && matches!(ending, "st" | "nd" | "rd" | "th");
    is_figure || (word.tag == "JJ" && ORDINALS.has(word))
}

/// *Monday*, *the 1990s*, *5 May 1999*, *May 5, 1999*.
fn calendar_date(words: &[Token]) -> Option<usize> {
    let first = &words[0];
    let is_decade = first.form.len() == 5 && first.form.ends_with("0s") && first.form.starts_with(['1', '2']);
    if is_decade || DAYS.has(first) {
        return Some(1);
    }
    let has = |at: usize, test: fn(&Token) -> bool| words.get(at).is_some_and(test);
    let is_day = |word: &Token| matches!(word.integer(), Some(1..=31)) || is_ordinal(word);
    let month = usize::from(has(0, is_day));
    if !has(month, |word| word.tag == "NNP" && MONTHS.has(word)) {
        return None;
    }
    let end = month + 1 + usize::from(month == 0 && has(1, is_day));
    let year = end + usize::from(has(end, |word| word.is(",")));
    Some(if has(year, |word| word.is_year()) { year + 1 } else { end })
}
