//! What a parser leaves at the edges of a noun phrase and a mention does without.

use crate::document::{Span, WordId};
use crate::mention::view::View;
use crate::syntax::Tag;

/// How many words of a citation or of closing punctuation are looked at.
const REACH: usize = 12;

/// The span without fillers, citations, and the punctuation that has no partner inside it.
pub(super) fn tidy(view: &View, span: Span) -> Option<Span> {
    let is_content = |word: &WordId| !view.tag(*word).is_punctuation();
    let last = without_citations(view, span).words().rfind(is_content)?;
    let first = span.words().find(|word| is_content(word) && (*word == last || !is_filler(view, *word)))?;
    Some(with_partners(view, Span { first, last }))
}

fn is_filler(view: &View, word: WordId) -> bool {
    let is_numbering = view.previous(word).is_none() && view.tag(word) == Tag::Cd && view.after(word) == ".";
    is_numbering
        || matches!(view.tag(word), Tag::Uh | Tag::Ls)
        || view.tag(word) == Tag::Rb && matches!(view.lower(word), "even" | "just" | "especially" | "particularly")
}

/// Drops the `[ 4 ] , [ 7 ]` at the end.
fn without_citations(view: &View, span: Span) -> Span {
    let is_part =
        |&word: &WordId| view.tag(word).is_punctuation() || view.lower(word).bytes().all(|byte| byte.is_ascii_digit());
    let tail = span.words().rev().take(REACH).take_while(is_part);
    match tail.filter(|&word| view.lower(word) == "[" && word > span.first).last() {
        Some(bracket) => Span { first: span.first, last: WordId(bracket.0 - 1) },
        None => span,
    }
}

/// Takes in the brackets and quotation marks that pair with one inside.
fn with_partners(view: &View, mut span: Span) -> Span {
    let is_punctuation = |word: &WordId| view.tag(*word).is_punctuation();
    let count = |span: Span, marks: &[&str]| span.words().filter(|&word| marks.contains(&view.lower(word))).count();
    let lacks = |span: Span, mark: WordId| match view.lower(mark) {
        ")" | "]" => count(span, &["(", "["]) > count(span, &[")", "]"]),
        "(" | "[" => count(span, &["(", "["]) < count(span, &[")", "]"]),
        "\"" | "“" | "”" | "``" | "''" => count(span, &["\"", "“", "”", "``", "''"]) % 2 == 1,
        "»" => count(span, &["«"]) > count(span, &["»"]),
        "«" => count(span, &["«"]) < count(span, &["»"]),
        "'" => span.words().any(|word| view.tag(word) == Tag::OpenQuote && matches!(view.lower(word), "'" | "‘" | "`")),
        _ => false,
    };
    for next in view.following(span.last).take(3).take_while(is_punctuation) {
        let closes = !matches!(view.lower(next), "«" | "(" | "[" | "“" | "``");
        let was_opened = || {
            span.words()
                .find(|&word| matches!(view.tag(word), Tag::OpenQuote | Tag::CloseQuote))
                .is_none_or(|mark| view.tag(mark) == Tag::OpenQuote || view.before(span.first) != "\"")
        };
        if closes && lacks(span, next) && was_opened() {
            span.last = next;
        }
    }
    if let Some(previous) = view.previous(span.first)
        && matches!(view.lower(previous), "«" | "(" | "[" | "\"" | "“" | "``")
        && lacks(span, previous)
    {
        span.first = previous;
    }
    span
}
