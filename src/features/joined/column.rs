//! One of a user's columns, typed by what it holds.

use std::hash::{Hash, Hasher};

use crate::features::unit::Unit;
use crate::features::value::{Cell, NONE};
use crate::format::findings::quoted;
use crate::mining;

/// How R, pandas and spreadsheets write a number or boolean that is missing, or could not be computed.
const MISSING: [&str; 13] =
    ["na", "nan", "n/a", "#n/a", "<na>", "null", "none", "#div/0!", "#value!", "#num!", "#ref!", "#name?", "#null!"];
/// Among so many different numbers for each text, the texts are slips and not categories.
const NUMBERS_PER_SLIP: usize = 5;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum ExtraKind {
    Flag,
    Integer,
    Number,
    Category,
}

pub(crate) struct ExtraColumn {
    pub name: String,
    pub unit: Unit,
    pub kind: ExtraKind,
    /// By row. A flag's code is 0 or 1, and any other is a place in `numbers` or `labels`.
    pub(super) codes: Vec<u32>,
    numbers: Vec<f64>,
    labels: Vec<String>,
}

impl ExtraColumn {
    /// The cells of these rows, in their order.
    pub fn new(column: &mining::Column, unit: Unit, rows: &[u32]) -> Result<Self, String> {
        let values = column.values();
        let is_missing = |value: &str| MISSING.iter().any(|word| value.trim().eq_ignore_ascii_case(word));
        let known = || values.iter().filter(|value| !is_missing(value));
        let flag = |value: &str| ["false", "true"].iter().position(|word| value.trim().eq_ignore_ascii_case(word));
        let number = |value: &str| value.trim().parse::<f64>().ok();

        let mut numbers: Vec<f64> =
            values.iter().map_while(|v| if is_missing(v) { Some(0.0) } else { number(v) }).collect();
        let kind = if known().all(|value| flag(value).is_some()) {
            ExtraKind::Flag
        } else if numbers.len() < values.len() {
            let texts: Vec<_> = known().filter(|value| number(value).is_none()).collect();
            if (NUMBERS_PER_SLIP + 1) * texts.len() <= known().count() {
                let row = (0..column.len()).position(|row| column.cell(row) == Some(texts[0])).unwrap_or(0);
                let (name, text) = (quoted(column.name()), quoted(texts[0]));
                return Err(format!(
                    "row {}: {name} holds numbers, but here {text}; an unknown value is an empty cell",
                    row + 1
                ));
            }
            numbers = Vec::new();
            ExtraKind::Category
        } else if known().all(|value| value.trim().parse::<i32>().is_ok()) {
            ExtraKind::Integer
        } else {
            ExtraKind::Number
        };
        let code = |(place, value): (usize, &String)| match kind {
            ExtraKind::Category => place as u32,
            ExtraKind::Flag => flag(value).map_or(NONE, |flag| flag as u32),
            _ if is_missing(value) => NONE,
            _ => place as u32,
        };
        let recoded: Vec<u32> = std::iter::once(NONE).chain(values.iter().enumerate().map(code)).collect();
        let codes = rows.iter().map(|&row| recoded[column.code(row) as usize]).collect();
        let labels = if kind == ExtraKind::Category { values.to_vec() } else { Vec::new() };
        Ok(Self { name: column.name().trim().into(), unit, kind, codes, numbers, labels })
    }

    #[inline]
    pub fn cell(&self, code: u32) -> Cell<'_> {
        match self.kind {
            _ if code == NONE => Cell::Null,
            ExtraKind::Flag => Cell::Text(if code == 0 { "false" } else { "true" }),
            ExtraKind::Category => Cell::Text(&self.labels[code as usize]),
            ExtraKind::Integer | ExtraKind::Number => Cell::Number(self.numbers[code as usize]),
        }
    }

    /// Every cell.
    pub fn cells(&self) -> impl Iterator<Item = Cell<'_>> {
        self.codes.iter().map(|&code| self.cell(code))
    }

    pub fn hash(&self, hasher: &mut impl Hasher) {
        (&self.name, &self.codes, &self.labels).hash(hasher);
        self.numbers.iter().for_each(|number| number.to_bits().hash(hasher));
    }

    /// How many codes a flag or a category has.
    pub(in crate::features) fn code_count(&self) -> usize {
        if self.kind == ExtraKind::Flag { 2 } else { self.labels.len() }
    }
}
