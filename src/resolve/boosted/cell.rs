//! Feature values as the small integers that trees test.

use crate::features::{Cell, NONE, Values};
use crate::learn::boost::{Scale, VALUES};

/// An absent value comes after all others.
const TOP: u8 = VALUES as u8 - 1;

pub(super) fn scale(values: Values) -> Scale {
    if matches!(values, Values::Closed(_)) { Scale::Category } else { Scale::Ordered }
}

/// Whether trees can tell a feature's values apart.
pub(super) fn fits(values: Values) -> bool {
    !values.is_open() && values.names().is_none_or(|names| names.len() < VALUES)
}

#[inline]
pub(super) fn of(values: Values, code: u32) -> u8 {
    match values {
        _ if code == NONE => TOP,
        Values::Count => of_count(code as usize),
        Values::Share => of_share(f32::from_bits(code)),
        _ => code as u8,
    }
}

/// Exact up to 7, then in four steps to each doubling.
#[inline]
pub(in crate::resolve) fn of_count(count: usize) -> u8 {
    if count < 8 {
        return count as u8;
    }
    let dropped_bits = count.ilog2() - 2;
    (4 * dropped_bits as usize + (count >> dropped_bits)).min(usize::from(TOP - 1)) as u8
}

/// In equal steps of its log odds.
#[inline]
pub(in crate::resolve) fn of_share(probability: f32) -> u8 {
    let probability = probability.clamp(1e-6, 1.0 - 1e-6);
    ((probability / (1.0 - probability)).ln() * 4.0 + 36.0).clamp(0.0, f32::from(TOP - 1)) as u8
}

/// The value in an explanation.
pub(super) fn label(values: Values, cell: u8) -> String {
    match (values, values.cell(cell.into())) {
        _ if cell == TOP => "none".into(),
        (_, Cell::Text(name)) => name.into(),
        (Values::Share, _) => format!("{:.2}", 1.0 / (1.0 + ((35.5 - f32::from(cell)) / 4.0).exp())),
        _ if cell < 8 => cell.to_string(),
        _ => format!("about {}", (4 + usize::from(cell % 4)) << (cell / 4 - 1)),
    }
}
