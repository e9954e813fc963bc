//! Tells the line breaks that end a paragraph from those that only wrap it.

use super::words::is_space;

/// Nobody wraps lines at this width, so a text that has a longer one gives each paragraph a line.
const WIDEST_WRAP: usize = 200;

pub(super) fn split(text: &str) -> Vec<&str> {
    let lines = lines(text);
    let mut paragraphs = Vec::new();
    for block in lines.split(|line| line.chars().all(is_space)) {
        let width = block.iter().map(|line| line.chars().count()).max().unwrap_or(0);
        for paragraph in block.chunk_by(|line, next| is_wrapped(line.trim_end(), next.trim_start(), width)) {
            let offset = |line: &str| line.as_ptr().addr() - text.as_ptr().addr();
            let last = paragraph[paragraph.len() - 1];
            paragraphs.push(&text[offset(paragraph[0])..offset(last) + last.len()]);
        }
    }
    paragraphs
}

/// Lines may end as on Unix, on Windows or on the old Macintosh.
fn lines(text: &str) -> Vec<&str> {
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
