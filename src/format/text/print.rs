//! Text from print: words that are divided at a line's end, and what Project Gutenberg puts around a book.

use std::ops::Range;
use std::sync::LazyLock;

use regex::Regex;
use rustc_hash::FxHashSet;

use super::prose::Prose;
use crate::lexicon::{is_listed, lists};

/// A hyphen after one of these belongs to the word.
const FIRST_HALVES: &str = "well self half high low long short full anti non semi ill twenty thirty forty fifty";

static DIVIDED: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r"(\p{L}+\p{Ll})([-\u{AD}\u{2010}][ \t]*\r?\n[ \t]*)(\p{Ll}{2,})(\S*[ \t]?)")
        .expect("the pattern is valid")
});
static BOOK_END: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r"(?m)^\*{3} ?(START|END) OF (?:THE|THIS) PROJECT GUTENBERG[^*]*\*{3}").expect("the pattern is valid")
});
static NUMERAL: LazyLock<Regex> = LazyLock::new(|| {
    let word = "(?i:chapter|volume|book|part)";
    let pattern = format!(r"(?m)^[ \t]*(?:{word}[ \t]+(?:[IVXLC]+|[0-9]+)\b\.?|[IVXLC]+\.?[ \t]*\r?\n[ \t]*\r?$)");
    Regex::new(&pattern).expect("the pattern is valid")
});

/// The prose, if that is not all of the text as it stands.
pub(super) fn prose(source: &str) -> Option<Prose> {
    let story = story(source);
    let has_breaks =
        ["-\n", "-\r", "- \n", "\u{AD}\n", "\u{AD}\r", "\u{2010}\n"].iter().any(|end| source.contains(end));
    if story.is_none() && !(has_breaks && DIVIDED.is_match(source)) {
        return None;
    }
    let words: FxHashSet<_> = source.split(|letter: char| !letter.is_alphabetic()).collect();
    let (mut prose, mut start) = (Prose::default(), story.as_ref().map_or(0, |story| story.start));
    for numeral in
        story.iter().flat_map(|story| NUMERAL.find_iter(&source[story.clone()]).map(|found| (story.start, found)))
    {
        add_mended(&mut prose, source, start..numeral.0 + numeral.1.start(), &words);
        prose.end_paragraph();
        start = numeral.0 + numeral.1.end();
    }
    add_mended(&mut prose, source, start..story.map_or(source.len(), |story| story.end), &words);
    Some(prose)
}

/// What lies between Project Gutenberg's header and its licence.
fn story(source: &str) -> Option<Range<usize>> {
    source.contains("PROJECT GUTENBERG").then_some(())?;
    let mark =
        |name: &str, from: usize| Some(BOOK_END.captures_iter(&source[from..]).find(|it| &it[1] == name)?.get_match());
    let start = mark("START", 0)?.end();
    Some(start..mark("END", start).map_or(source.len(), |end| start + end.start()))
}

/// `words` are all those of the text.
fn add_mended(prose: &mut Prose, source: &str, range: Range<usize>, words: &FxHashSet<&str>) {
    let (offset, mut start) = (range.start, range.start);
    for found in DIVIDED.captures_iter(&source[range.clone()]) {
        let (first, second) = (&found[1], &found[3]);
        let whole = format!("{first}{second}");
        let is_word = |word: &str| lists().noun(&word.to_lowercase()).is_some();
        let is_compound =
            is_listed(FIRST_HALVES, first) || first.len() > 3 && second.len() > 3 && is_word(first) && is_word(second);
        let Some(hyphen) = found.get(2).filter(|_| words.contains(&*whole) || is_word(&whole) || !is_compound) else {
            continue;
        };
        prose.copy(source, start..offset + hyphen.start());
        start = offset + found.get_match().end();
        let rest = source[offset + hyphen.end()..start].trim_end();
        prose.copy(source, offset + hyphen.end()..offset + hyphen.end() + rest.len());
        // The line ends after the word instead, so that its width still tells where a paragraph ends.
        if rest.len() < start - offset - hyphen.end() && !source[start..].starts_with(['\r', '\n']) {
            prose.text.push('\n');
        }
    }
    prose.copy(source, start..range.end);
}
