//! Patterns in plain words, made from what the registry says their features mean.
//!
//! A flag's meaning is a statement, which is kept or denied. Any other meaning names a thing, which gets the value.

use std::collections::BTreeSet;

use super::{Column, Side, Values};
use crate::mining::{Bin, FeatureValue, Patterns, Summary};

/// What follows one of these in a meaning is detail for the reference page.
const DETAILS: &[&str] = &[": ", " (", ". ", ", ignoring", ", where", ", as ", ", with or"];
/// In the meaning of a value, so is what follows these. In a statement it would be part of what is stated.
const VALUE_DETAILS: &[&str] =
    &[", or ", ", among", ", in ", ", from", ", with", ", such", ", each", ", and if", ", joined"];
/// A meaning that starts so is a question, which its value answers.
const QUESTIONS: [&str; 5] = ["how ", "what ", "which ", "whether ", "where "];
/// The verbs that can be denied in place.
const DENIALS: [(&str, &str); 4] =
    [("is", "is not"), ("are", "are not"), ("has", "does not have"), ("have", "do not have")];

impl Patterns {
    /// What was mined, in at most 25 rows a group, as `corefkit patterns` shows it.
    pub fn summary(&self) -> Summary {
        // Another table may well have a column `alias` or `nested` that means something else.
        let columns: BTreeSet<_> = self.feature_values().into_iter().map(FeatureValue::column).collect();
        let known = columns.iter().filter(|name| Column::named(name).is_some()).count();
        let is_of_pairs = self.settings.label == "coreferent" || 2 * known > columns.len().max(2);
        Summary::new(self, |items| reading(items, is_of_pairs))
    }

    /// The same for a table that is known to have the registry's columns.
    pub(crate) fn summary_of_pairs(&self) -> Summary {
        Summary::new(self, |items| reading(items, true))
    }
}

/// What is said of the pair, then of the anaphor, then of the antecedent.
fn reading(items: &[FeatureValue], is_of_pairs: bool) -> String {
    let clauses = items.iter().map(|item| match Column::named(item.column()).filter(|_| is_of_pairs) {
        Some(column) => (column.side, clause(column, item)),
        None => (Side::Pair, format!("{} is {}", item.column(), range(item.value()).unwrap_or(item.value().into()))),
    });
    let clauses: Vec<_> = clauses.collect();
    let about = |side: Side| clauses.iter().filter(move |clause| clause.0 == side).map(|clause| clause.1.clone());
    let mentions =
        [(Side::Anaphor, "anaphor"), (Side::Antecedent, "antecedent")].into_iter().filter_map(|(side, name)| {
            about(side).reduce(|all, next| format!("{all}, and {next}")).map(|said| format!("{name}: {said}"))
        });
    Vec::from_iter(about(Side::Pair).chain(mentions)).join("; ")
}

fn clause(column: Column, item: &FeatureValue) -> String {
    let meaning = column.feature.meaning;
    let details = DETAILS.iter().chain(VALUE_DETAILS.iter().filter(|_| !matches!(column.feature.values, Values::Flag)));
    let end = details.filter_map(|detail| meaning.find(detail)).min().unwrap_or(meaning.len());
    let mut letters = meaning[..end].chars();
    let gist: String = letters.next().into_iter().flat_map(char::to_lowercase).chain(letters).collect();
    let value = match column.feature.values {
        Values::Flag => return if item.matches("true") { gist } else { denied(&gist) },
        Values::Count => whole_range(item.value()).unwrap_or(item.value().into()),
        _ => format!("“{}”", item.value()),
    };
    let stands_apart = gist.contains(',') || QUESTIONS.iter().any(|word| gist.starts_with(word));
    format!("{gist} {} {value}", if stands_apart { "–" } else { "is" })
}

/// A simple statement takes `not` at its verb. In any other that would deny only a part.
fn denied(statement: &str) -> String {
    let mut words: Vec<_> = statement.split(' ').collect();
    let is_simple =
        ["the", "it", "they", "their"].contains(&words[0]) && !words.contains(&"or") && !statement.contains(", and");
    let denial = |word: &str| DENIALS.iter().find(|(verb, _)| *verb == word).map(|(_, denial)| *denial);
    match words.iter().take(4).enumerate().find_map(|(at, word)| Some((at, denial(word)?))).filter(|_| is_simple) {
        Some((at, denial)) => {
            words[at] = denial;
            words.join(" ")
        }
        None => format!("it is false that {statement}"),
    }
}

fn range(value: &str) -> Option<String> {
    let Bin { low, high } = Bin::parse(value)?;
    Some(match (low.is_finite(), high.is_finite()) {
        (true, true) => format!("from {low} to under {high}"),
        (true, false) => format!("{low} or more"),
        (false, true) => format!("under {high}"),
        (false, false) => "any number".into(),
    })
}

/// The same for a count, where `[1,2)` is just 1.
fn whole_range(value: &str) -> Option<String> {
    let Bin { low, high } = Bin::parse(value)?;
    let (first, last) = (low.ceil().max(0.0), high.ceil() - 1.0);
    last.is_finite()
        .then(|| if first == last { format!("{first}") } else { format!("{first} to {last}") })
        .or(range(value))
}
