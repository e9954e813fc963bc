//! Spellings that stand for the same word.

use std::borrow::Cow;

use unicode_normalization::{UnicodeNormalization, is_nfc};

/// The word with each accent and its letter as one character, and a ligature as its letters, as models and word lists
/// have them.
#[inline]
pub(crate) fn composed(form: &str) -> Cow<'_, str> {
    match form {
        _ if form.is_ascii() => form.into(),
        _ if form.contains(|letter| ('ﬀ'..='ﬆ').contains(&letter)) => form.nfkc().collect::<String>().into(),
        _ if is_nfc(form) => form.into(),
        _ => form.nfc().collect::<String>().into(),
    }
}

/// The characters that a Penn Treebank escape stands for; any other word is returned as it is.
#[inline]
pub(crate) fn unescape(form: &str) -> &str {
    match form {
        "-LRB-" => "(",
        "-RRB-" => ")",
        "-LSB-" => "[",
        "-RSB-" => "]",
        "-LCB-" => "{",
        "-RCB-" => "}",
        _ => form,
    }
}

/// The word in lower case, with Penn escapes undone.
pub(crate) fn folded(form: &str) -> String {
    let mut lower = String::with_capacity(form.len());
    push_folded(&mut lower, form);
    lower
}

/// Appends the word in lower case, with Penn escapes undone.
#[inline]
pub(crate) fn push_folded(out: &mut String, form: &str) {
    let form = unescape(form);
    if form.is_ascii() {
        let start = out.len();
        out.push_str(form);
        out[start..].make_ascii_lowercase();
    } else {
        out.push_str(&composed(form).to_lowercase());
    }
}
