//! The tokeniser.

use unicode_segmentation::{GraphemeCursor, UnicodeSegmentation};

use super::Token;
use crate::lexicon::is_listed;

/// Words whose period belongs to them, in lower case.
const ABBREVIATIONS: &str = "mr mrs ms messrs mme mlle dr prof sr jr st mt ft gen col capt lt sgt maj cmdr adm gov sen
    rep rev hon pres esq assoc inc corp co ltd bros dept univ ave blvd rd vs v etc cf al ca approx viz ph.d jan feb apr aug
    sep sept oct nov dec calif fla conn";
/// Words that are abbreviations before a number.
const BEFORE_NUMBERS: &str = "no nos vol vols p pp fig figs ch art sec op c b d r mar jun jul est";
/// Prefixes that keep their hyphen.
const PREFIXES: &str =
    "a anti bi co counter cross de e eco ex extra inter intra macro micro mid mini multi neo non over
    pan post pre pro pseudo quasi re semi sub super trans tri ultra un uni vice x mm uh";
/// What follows an apostrophe that stands for the start of a word.
const ELIDED: &str = "s m re ve ll d em tis twas til cause bout";
/// Words that are two, and the length of the first.
const FUSED: [(&str, usize); 8] =
    [("cannot", 3), ("gonna", 3), ("wanna", 3), ("gotta", 3), ("dont", 2), ("didnt", 3), ("doesnt", 4), ("outta", 3)];
const EMOTICONS: [&str; 8] = [":)", ":(", ";)", ":-)", ":-(", ";-)", ":D", ":P"];
const APOSTROPHES: [char; 2] = ['\'', '’'];
const SOFT_HYPHEN: char = '\u{AD}';

pub(in crate::format) fn is_space(letter: char) -> bool {
    letter.is_whitespace() || letter.is_control() || matches!(letter, '\u{200B}' | '\u{FEFF}')
}

/// Whether the character at `at` belongs to the one before it, as an accent does, or the second half of a flag.
fn is_attached(text: &str, at: usize) -> bool {
    text.as_bytes().get(at).is_some_and(|byte| !byte.is_ascii())
        && (text[at..].starts_with(SOFT_HYPHEN)
            || GraphemeCursor::new(at, text.len(), true).is_boundary(text, 0) == Ok(false))
}

/// A digit, `#` or `*` in a frame.
fn starts_with_keycap(text: &str) -> bool {
    text.get(1..).is_some_and(|rest| rest.strip_prefix('\u{FE0F}').unwrap_or(rest).starts_with('\u{20E3}'))
}

pub(super) fn split(paragraph: &str) -> Vec<Token<'_>> {
    let mut tokens = Vec::new();
    let mut chunks = paragraph.split(is_space).filter(|chunk| !chunk.is_empty()).peekable();
    while let Some(chunk) = chunks.next() {
        let next = chunks.peek().copied().unwrap_or_default();
        let mut rest = chunk;
        while !rest.is_empty() {
            let mut length = first_length(rest, next);
            while is_attached(rest, length) {
                length = rest.ceil_char_boundary(length + 1);
            }
            let (word, after) = rest.split_at(length);
            push_with_clitics(word, &mut tokens);
            rest = after;
        }
        if let Some(last) = tokens.last_mut() {
            last.space_after = true;
        }
    }
    tokens
}

/// The length of the first word of a text without spaces; `next` is the text after the next space.
fn first_length(text: &str, next: &str) -> usize {
    let mut letters = text.chars();
    let Some(first) = letters.next() else { return 0 };
    let rest = letters.as_str();
    let run = |test: &dyn Fn(char) -> bool| text.len() - rest.trim_start_matches(test).len();
    match first {
        _ if starts_with_keycap(text) => symbol_length(text),
        _ if ["http://", "https://", "www."].iter().any(|start| text.starts_with(start)) => address_length(text),
        _ if first.is_alphanumeric() => {
            let length = word_length(text);
            length + usize::from(takes_period(&text[..length], &text[length..], next))
        }
        _ if EMOTICONS.contains(&text) => text.len(),
        '#' | '@' if rest.starts_with(char::is_alphabetic) => 1 + word_length(rest),
        '\'' | '’' if is_elided(rest) => run(&char::is_alphanumeric),
        '?' | '!' => run(&|letter| matches!(letter, '?' | '!')),
        '.' | '-' | '*' | '=' | '_' | '~' | '#' | '`' | '\'' | '—' => run(&|letter| letter == first),
        _ => symbol_length(text),
    }
}

/// One mark, symbol or emoji, of however many code points.
fn symbol_length(text: &str) -> usize {
    text.graphemes(true).next().map_or(0, str::len)
}

fn address_length(text: &str) -> usize {
    let address = text.split(['"', '”', '<', '>']).next().unwrap_or(text);
    let is_closing = |letter: char| ".,;:!?'’]".contains(letter) || (letter == ')' && !address.contains('('));
    address.trim_end_matches(is_closing).len()
}

/// *'em*, *'90s*.
fn is_elided(rest: &str) -> bool {
    let word = rest.split(|letter: char| !letter.is_alphanumeric()).next().unwrap_or(rest);
    let is_decade = word.len() == 3 && word.ends_with("0s");
    (is_decade || is_listed(ELIDED, word)) && !rest[word.len()..].starts_with(APOSTROPHES)
}

/// Letters and digits, with the marks that stand inside words and numbers.
fn word_length(text: &str) -> usize {
    let mut previous = ' ';
    for (at, letter) in text.char_indices() {
        let after = &text[at + letter.len_utf8()..];
        let goes_on = letter.is_alphanumeric() || is_attached(text, at) || joins(&text[..at], previous, letter, after);
        if !goes_on || at > 0 && letter.is_ascii_digit() && starts_with_keycap(&text[at..]) {
            return at;
        }
        previous = letter;
    }
    text.len()
}

fn joins(before: &str, previous: char, mark: char, after: &str) -> bool {
    let mut following = after.chars();
    let Some(next) = following.next().filter(|next| next.is_alphanumeric()) else { return false };
    let between_digits = previous.is_ascii_digit() && next.is_ascii_digit();
    match mark {
        ',' | ':' | '/' => between_digits,
        // `end.Next` lacks a space; `U.S.`, `3.5` and `example.org` do not.
        '.' if is_footnote(before, next) => false,
        '.' => !(next.is_uppercase() && following.next().is_some_and(char::is_lowercase)),
        '\'' | '’' | '_' | '@' => true,
        '&' => previous.is_uppercase() && next.is_uppercase(),
        '-' => is_listed(PREFIXES, before),
        _ => false,
    }
}

/// *as shown.12*
fn is_footnote(before: &str, next: char) -> bool {
    next.is_ascii_digit() && before.ends_with(char::is_lowercase)
}

fn takes_period(word: &str, after: &str, next: &str) -> bool {
    let Some(after) = after.strip_prefix('.').filter(|after| !after.starts_with("..")) else { return false };
    let following = if after.is_empty() { next } else { after };
    let is_initial = word.len() == 1 && word != "I" && word.starts_with(char::is_uppercase) && !next.is_empty();
    let is_dotted =
        word.contains('.') && word.split('.').all(|part| part.len() == 1 && part.starts_with(char::is_alphabetic));
    is_initial
        || is_dotted
        || (is_listed(ABBREVIATIONS, word) && !(after.is_empty() && next.is_empty()))
        || (is_listed(BEFORE_NUMBERS, word) && following.starts_with(|letter: char| letter.is_ascii_digit()))
}

fn push_with_clitics<'a>(word: &'a str, tokens: &mut Vec<Token<'a>>) {
    let start = tokens.len();
    let mut stem = word;
    while let Some(at) = clitic_start(stem) {
        tokens.push(Token { text: &stem[at..], space_after: false });
        stem = &stem[..at];
    }
    tokens.push(Token { text: stem, space_after: false });
    tokens[start..].reverse();
}

fn clitic_start(word: &str) -> Option<usize> {
    if let Some(&(_, length)) = FUSED.iter().find(|(fused, _)| fused.eq_ignore_ascii_case(word)) {
        return Some(length);
    }
    let (stem, ending) = word.rsplit_once(APOSTROPHES)?;
    let stem = match ending {
        "t" | "T" => stem.strip_suffix(['n', 'N'])?,
        _ if is_listed("s m re ve ll d", ending) => stem,
        _ => return None,
    };
    stem.ends_with(|letter: char| !APOSTROPHES.contains(&letter)).then_some(stem.len())
}
