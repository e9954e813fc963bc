//! Numbers and names as a reader sees them.

/// `12,345`.
pub(super) fn count(number: u64) -> String {
    indicatif::HumanCount(number).to_string()
}

/// `1 document`, `2 documents`.
pub(super) fn counted(number: u64, noun: &str) -> String {
    format!("{} {noun}{}", count(number), if number == 1 { "" } else { "s" })
}

/// `part / whole`, if there is a whole.
pub(super) fn share(part: u64, whole: u64) -> Option<f64> {
    (whole > 0).then(|| part as f64 / whole as f64)
}

/// A fraction as a whole percentage: `58%`.
pub(super) fn percent(fraction: f64) -> String {
    format!("{}%", (fraction * 100.0).round())
}

/// A score in points, as `score` prints it: `58.13`.
pub(super) fn points(fraction: f64) -> String {
    crate::score::percent(fraction).replace('-', "−")
}

pub(super) fn p_value(p: f64) -> String {
    if p < 0.001 { "< 0.001".into() } else { format!("{p:.3}") }
}

/// The text, cut to at most `letters` characters.
pub(super) fn shortened(text: &str, letters: usize) -> String {
    if text.chars().nth(letters).is_none() {
        text.into()
    } else {
        text.chars().take(letters - 1).chain(['…']).collect()
    }
}
