//! Tells the line breaks that end a paragraph from those that only wrap it.

use std::sync::LazyLock;

use regex::Regex;

use super::Passage;
use super::words::is_space;

/// Nobody wraps lines at this width, so a text that has a longer one gives each paragraph a line.
const WIDEST_WRAP: usize = 200;

/// `LONDON (Reuters) -`, `NEW YORK, May 3 —` or `(CNN) --`, before a sentence.
static DATELINE: LazyLock<Regex> = LazyLock::new(|| {
    let place = r"\p{Lu}{2}[\p{Lu}.'’/ -]*(?:, [\p{Lu}0-9][A-Za-z0-9. ]*)*";
    let agency = r"\([A-Z][A-Za-z./ ]+\)";
    let dateline = format!(r"^\s*(?:(?:{place})?{agency}\s*(?:--?|[–—])|{place}(?:--|—|\s[-–]\s))");
    Regex::new(&format!(r#"({dateline})\s*[\p{{Lu}}0-9"“‘']"#)).expect("the pattern is valid")
});
const LONGEST_DATELINE: usize = 80;

/// What a single line break means.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Breaks {
    /// The lines' lengths and words tell.
    Unknown,
    Wraps,
    Sentences,
}

pub(super) fn passages(text: &str, breaks: Breaks) -> Vec<Passage<'_>> {
    let lines = lines(text);
    let mut passages = Vec::new();
    for block in lines.split(|line| line.chars().all(is_space)) {
        if breaks == Breaks::Sentences {
            let sentence = |(at, &text)| Passage { text, opens_paragraph: at == 0, is_one_sentence: true };
            passages.extend(block.iter().enumerate().map(sentence));
            continue;
        }
        let width = block.iter().map(|line| line.chars().count()).max().unwrap_or(0);
        let goes_on = |line: &&str, next: &&str| {
            dateline_length(next).is_none()
                && (breaks == Breaks::Wraps || is_wrapped(line.trim_end(), next.trim_start(), width))
        };
        for lines in block.chunk_by(goes_on) {
            let last = lines[lines.len() - 1];
            let paragraph = between(text, &lines[0][..0], &last[last.len()..]);
            let (dateline, rest) = paragraph.split_at(dateline_length(lines[0]).unwrap_or(0));
            if !dateline.is_empty() {
                passages.push(Passage { text: dateline, opens_paragraph: true, is_one_sentence: true });
            }
            passages.push(Passage { text: rest, opens_paragraph: dateline.is_empty(), is_one_sentence: false });
        }
    }
    passages
}

fn dateline_length(line: &str) -> Option<usize> {
    let start = &line[..line.floor_char_boundary(LONGEST_DATELINE)];
    let may_be_one =
        start.trim_start().chars().nth(1).is_some_and(char::is_uppercase) && start.contains(['-', '–', '—']);
    Some(may_be_one.then(|| DATELINE.captures(start))??.get(1)?.end())
}

/// Where a slice of the text lies in it.
pub(super) fn place(text: &str, slice: &str) -> std::ops::Range<usize> {
    let start = slice.as_ptr().addr() - text.as_ptr().addr();
    start..start + slice.len()
}

/// What lies between two slices of the text.
pub(super) fn between<'a>(text: &'a str, first: &str, second: &str) -> &'a str {
    &text[place(text, first).end..place(text, second).start]
}

/// Lines may end as on Unix, on Windows or on the old Macintosh.
pub(super) fn lines(text: &str) -> Vec<&str> {
    text.lines().flat_map(|line| line.trim_end_matches('\r').split(['\r', '\u{2028}', '\u{2029}'])).collect()
}

fn is_wrapped(line: &str, next: &str, width: usize) -> bool {
    if ["- ", "* ", "• "].iter().any(|bullet| next.starts_with(bullet)) {
        return false;
    }
    let last_word = line.rsplit(is_space).next().unwrap_or(line);
    let ends_in_small_word = last_word.len() <= 3 && last_word.chars().all(char::is_lowercase);
    if next.starts_with(char::is_lowercase) || line.ends_with(',') || ends_in_small_word {
        return true;
    }
    // A heading, or the end of a paragraph, leaves room that the next word would have taken.
    let needed = line.chars().count() + 1 + next.chars().take_while(|&letter| !is_space(letter)).count();
    width <= WIDEST_WRAP && 3 * needed >= 2 * width
}
