//! The stretches between quotation marks.

use super::Tag;
use crate::document::{Document, Span, WordId};

/// A mark that stays open for longer than this many words has lost its partner, unless its paragraph is known to go on.
const LONGEST: u32 = 600;

/// The outermost quotations, in order and with their marks. A speech of several paragraphs opens each of them and closes
/// only the last, and is one quotation for each.
pub(crate) fn find(document: &Document, tag: impl Fn(WordId) -> Tag) -> Vec<Span> {
    let mut spans = Vec::new();
    let mut open: Option<WordId> = None;
    let has_paragraphs = document.sentences.iter().skip(1).any(|sentence| document.opens_paragraph(sentence));
    for sentence in &document.sentences {
        let span = sentence.span;
        if has_paragraphs
            && document.opens_paragraph(sentence)
            && let Some(start) = open.take()
        {
            // A lone single mark is more often an apostrophe.
            let is_speech = !is_single(document.form(start)) || document.form(span.first) == document.form(start);
            spans.extend(
                is_speech
                    .then_some(Span { first: start, last: WordId(span.first.0 - 1) })
                    .filter(|it| it.first < it.last),
            );
        }
        for word in span.words() {
            let mark = document.form(word);
            if !mark.starts_with(['"', '\'', '`', '“', '”', '‘', '’', '„', '«', '»', '「', '」']) {
                continue;
            }
            open = open.filter(|start| has_paragraphs || word.0 - start.0 <= LONGEST);
            let starts_sentence = word == span.first && word != span.last;
            match open {
                Some(start) if mark == document.form(start) && (starts_sentence || !closers(mark).contains(&mark)) => {
                    spans.push(Span { first: start, last: WordId(word.0 - 1) });
                    open = Some(word);
                }
                Some(start)
                    if closers(document.form(start)).contains(&mark) && !is_possessive(document, word, tag(word)) =>
                {
                    spans.push(Span { first: start, last: word });
                    open = None;
                }
                Some(_) => {}
                None => {
                    let is_apostrophe = mark == "'" && tag(word) != Tag::OpenQuote && !starts_sentence;
                    let is_stray_close = closers(mark).contains(&mark) && word == span.last;
                    open = Some(word).filter(|_| !is_apostrophe && !is_stray_close && !closers(mark).is_empty());
                }
            }
        }
    }
    spans
}

/// The quotations in single marks inside one in double marks, or the other way round.
pub(crate) fn inner(document: &Document, outer: Span) -> Vec<Span> {
    let (mut spans, mut open) = (Vec::new(), None);
    let is_other = |&word: &WordId| {
        is_single(document.form(word)) != is_single(document.form(outer.first)) || document.form(word) == "’"
    };
    for word in (outer.first.0 + 1..outer.last.0).map(WordId).filter(is_other) {
        let (mark, follows_pause) =
            (document.form(word), !document.form(WordId(word.0 - 1)).ends_with(char::is_alphanumeric));
        match open {
            Some(first) if follows_pause && closers(document.form(first)).contains(&mark) => {
                spans.push(Span { first, last: word });
                open = None;
            }
            None if follows_pause && !closers(mark).is_empty() => open = Some(word),
            _ => {}
        }
    }
    spans.extend(open.map(|first| Span { first, last: outer.last }));
    spans
}

fn is_single(mark: &str) -> bool {
    matches!(mark, "'" | "‘" | "`")
}

/// A tagger may take the mark after a comma for the one in *the boys' room*.
fn is_possessive(document: &Document, mark: WordId, tag: Tag) -> bool {
    tag == Tag::Pos && document.form(WordId(mark.0 - 1)).ends_with(char::is_alphanumeric)
}

pub(crate) fn closers(opener: &str) -> &'static [&'static str] {
    match opener {
        "\"" | "“" | "``" => &["\"", "”", "''"],
        "'" | "‘" | "`" => &["'", "’"],
        "„" => &["“", "”"],
        "«" => &["»"],
        "「" => &["」"],
        _ => &[],
    }
}
