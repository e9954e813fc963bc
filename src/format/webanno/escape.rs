//! Backslashes, which differ between a sentence's text and the values in cells.

use std::sync::LazyLock;

use regex::{Captures, Regex};

const CONTROLS: [(char, char); 5] = [('\t', 't'), ('\n', 'n'), ('\r', 'r'), ('\u{C}', 'f'), ('\u{8}', 'b')];

pub(super) fn text(text: &str) -> String {
    escaped(text, |rest| rest.starts_with(|first| first == '\\' || first < ' ' && first != '\u{B}'))
}

pub(super) fn value(value: &str) -> String {
    escaped(value, |rest| {
        rest.starts_with(['\\', '[', ']', '|', '_', ';', '*', '\t', '\n', '\r']) || rest.starts_with("->")
    })
}

fn escaped(text: &str, needs_it: impl Fn(&str) -> bool) -> String {
    let mut out = String::with_capacity(text.len());
    for (at, character) in text.char_indices() {
        if needs_it(&text[at..]) {
            out.push('\\');
            out.push(CONTROLS.iter().find(|pair| pair.0 == character).map_or(character, |pair| pair.1));
        } else {
            out.push(character);
        }
    }
    out
}

/// Undoes both kinds. A backslash that begins no escape stays, as other programs write them so.
pub(super) fn undo(mut rest: &str) -> String {
    let mut out = String::with_capacity(rest.len());
    while let Some((plain, escape)) = rest.split_once('\\') {
        out.push_str(plain);
        let next = escape.chars().next();
        let control = CONTROLS.iter().find(|pair| Some(pair.1) == next).map(|pair| pair.0);
        let meant = control.or(next.filter(|&next| next < ' ' || "\\[]|_;*-\"".contains(next)));
        out.push(meant.unwrap_or('\\'));
        rest = &escape[usize::from(meant.is_some())..];
    }
    out + rest
}

/// The same where a UTF-16 unit may be written as `\uXXXX`.
pub(super) fn undo_java(text: &str) -> String {
    static ESCAPES: LazyLock<Regex> =
        LazyLock::new(|| Regex::new(r"\\\\|(?:\\u[[:xdigit:]]{4})+").expect("it is valid"));
    undo(&ESCAPES.replace_all(text, |found: &Captures| {
        let units: Vec<_> = found[0].split("\\u").filter_map(|digits| u16::from_str_radix(digits, 16).ok()).collect();
        if units.is_empty() { found[0].into() } else { String::from_utf16_lossy(&units).replace('\\', "\\\\") }
    }))
}

/// The values of the annotations that are stacked in a cell, each with what its final `[…]` holds.
pub(super) fn stacked(cell: &str) -> impl Iterator<Item = (&str, Option<&str>)> {
    let mut is_escaped = false;
    let divides = move |character| {
        let is_bare = !is_escaped;
        is_escaped = is_bare && character == '\\';
        is_bare && character == '|'
    };
    cell.split(divides).map(|item| {
        let parts = item.strip_suffix(']').and_then(|item| item.rsplit_once('['));
        let is_id = |id: &str| !id.is_empty() && id.bytes().all(|byte| byte.is_ascii_digit() || byte == b'_');
        parts.filter(|(_, id)| is_id(id)).map_or((item, None), |(value, id)| (value, Some(id)))
    })
}

/// A value as text. `_` is no annotation, and `*` is one without a value.
pub(super) fn content(value: &str) -> String {
    if matches!(value, "_" | "*") { String::new() } else { undo(value) }
}
