//! Keeps a cell of a CSV or TSV file from being run as a formula by a spreadsheet.
//!
//! A cell that is at risk after any leading apostrophes gets one more, so removing one gives back the text.

use std::borrow::Cow;

/// The cell as it is written.
pub(crate) fn guard(cell: &str) -> Cow<'_, str> {
    if is_formula(cell.trim_start_matches('\'')) { format!("'{cell}").into() } else { cell.into() }
}

/// The text that a written cell stands for.
pub(crate) fn unguard(cell: &str) -> &str {
    cell.strip_prefix('\'').filter(|rest| is_formula(rest.trim_start_matches('\''))).unwrap_or(cell)
}

/// Plain numbers, bare punctuation and Penn's `-LRB-` compute nothing, and stay as they are.
fn is_formula(cell: &str) -> bool {
    let cell = cell.trim_start();
    let Some(rest) = cell.strip_prefix(['=', '+', '-', '@']) else { return false };
    let is_number = cell.starts_with(['+', '-']) && rest.replace(',', "").parse::<f64>().is_ok();
    let is_penn_tag = cell.starts_with('-')
        && rest.strip_suffix('-').is_some_and(|tag| tag.bytes().all(|byte| byte.is_ascii_uppercase()));
    rest.contains(char::is_alphanumeric) && !is_number && !is_penn_tag
}
