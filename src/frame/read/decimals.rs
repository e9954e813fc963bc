//! Respells decimal commas, so that a table gives the same items in any locale.

use crate::mining::ColumnBuilder;

/// Turns `1,5` into `1.5` and `1.234,5` into `1234.5`, in a column whose numbers are all written that way.
///
/// If each comma could as well group thousands, as in `1,234`, it is decimal only in a file with semicolons.
pub(super) fn with_decimal_points(column: ColumnBuilder, delimiter: u8) -> ColumnBuilder {
    let numbers = || column.values().iter().filter(|value| value.contains(|c: char| c.is_ascii_digit()));
    let mut with_comma = numbers().filter(|value| value.contains(',')).peekable();
    let is_decimal = with_comma.peek().is_some()
        && numbers().all(|value| respelled(value).is_some())
        && (delimiter == b';' || with_comma.any(|value| !is_grouped(unsigned(value), ',')));
    if is_decimal { column.respell(|value| respelled(value).unwrap_or_else(|| value.to_owned())) } else { column }
}

fn respelled(value: &str) -> Option<String> {
    let (whole, fraction) = unsigned(value).split_once(',').unwrap_or((unsigned(value), "0"));
    let is_number = (is_digits(whole) || is_grouped(whole, '.')) && format!("0.{fraction}").parse::<f64>().is_ok();
    is_number.then(|| value.replace('.', "").replace(',', "."))
}

fn unsigned(value: &str) -> &str {
    value.strip_prefix(['-', '+']).unwrap_or(value)
}

fn is_digits(text: &str) -> bool {
    text.bytes().all(|byte| byte.is_ascii_digit())
}

/// Whether this is a whole number with `separator` between its thousands.
fn is_grouped(text: &str, separator: char) -> bool {
    let mut groups = text.split(separator);
    let leads = |first: &str| (1..=3).contains(&first.len()) && is_digits(first) && !first.starts_with('0');
    groups.next().is_some_and(leads) && groups.all(|group| group.len() == 3 && is_digits(group))
}
