//! The sentence splitter.

use super::Token;
use crate::lexicon::is_listed;

/// After an abbreviation, only such a word with a capital shows that a sentence has ended.
const OPENERS: &str = "the a an he she it they we you i this that these those there his her its their our my but and
    however in on at if when while as after then so what how";
/// Verbs that tie a speaker to the quotation before: *"Why?" Ann asked.*
const SPEAKING: &str = "said says asked asks cried replied answered shouted whispered exclaimed called added demanded
    muttered yelled inquired thought wondered";

pub(super) fn split<'t, 'a>(mut tokens: &'t [Token<'a>]) -> impl Iterator<Item = &'t [Token<'a>]> {
    std::iter::from_fn(move || {
        let length = (0..tokens.len()).find_map(|at| end_after(tokens, at)).unwrap_or(tokens.len());
        tokens.split_off(..length).filter(|sentence| !sentence.is_empty())
    })
}

/// The length of the sentence that starts `tokens`, if the word at `at` ends it.
fn end_after(tokens: &[Token], at: usize) -> Option<usize> {
    let mark = tokens[at].text;
    if !mark.ends_with(['.', '?', '!', '…', '。', '？', '！', '।', '؟']) {
        return None;
    }
    let closed = at + 1 + closing_length(&tokens[at..]);
    let end = closed + citation_length(&tokens[closed..]);
    let rest = &tokens[end..];
    if rest.first()?.text.starts_with([',', ';', ':', '.', '?', '!', ')']) {
        return None;
    }
    let next = rest.iter().take(3).map(|token| token.text).find(|text| text.starts_with(char::is_alphanumeric));
    let next = next.unwrap_or_default();
    let (is_small, is_capital) = (next.starts_with(char::is_lowercase), next.starts_with(char::is_uppercase));
    let ends = match mark {
        "." if at == 1 && is_item_number(tokens[0].text) => false,
        "." => !is_small || closed == at + 1,
        _ if mark.starts_with(char::is_alphanumeric) => is_capital && is_listed(OPENERS, next) && !is_title(mark),
        _ if mark.ends_with(['.', '…']) => is_capital && next != "I",
        _ if closed > at + 1 => !is_small && !rest.iter().take(3).any(|token| is_listed(SPEAKING, token.text)),
        _ => !is_small || mark.contains('?'),
    };
    ends.then_some(end)
}

/// How many quotes and brackets close after the first word.
fn closing_length(tokens: &[Token]) -> usize {
    let closes = |pair: &&[Token]| match pair[1].text {
        ")" | "]" | "”" | "’" | "''" => true,
        "\"" | "'" | "»" | "“" | "_" | "*" | "」" => !pair[0].space_after,
        _ => false,
    };
    tokens.windows(2).take_while(closes).count()
}

/// References such as `[12]` stay with the sentence before them.
fn citation_length(tokens: &[Token]) -> usize {
    let is_citation =
        |group: &&[Token]| group[0].text == "[" && group[1].text.parse::<u32>().is_ok() && group[2].text == "]";
    3 * tokens.chunks_exact(3).take_while(is_citation).count()
}

fn is_item_number(word: &str) -> bool {
    word.len() <= 2 && word.starts_with(|letter: char| letter.is_ascii_digit())
}

/// Abbreviations that something always follows.
fn is_title(word: &str) -> bool {
    is_listed("mr. mrs. ms. dr. prof. vs. v. cf. e.g. i.e.", word)
}
