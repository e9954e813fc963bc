//! Groups of feature values removed in turn (the thesis's Table 8.7).

use std::path::Path;

use super::lab::Addition;
use crate::Result;
use crate::features::PairColumn;

/// The group of all features that compare two mentions, whatever their group in the catalogue.
const PAIRWISE: &str = "pairwise";

/// The variants to train: everything, everything but each group, the pairwise features alone, and nothing.
/// Everything is the mined values, or without patterns every value of the default features.
pub(crate) fn additions(patterns: Option<&Path>, groups: &[String]) -> Result<Vec<(String, Addition)>> {
    let with = |columns: Vec<PairColumn>| {
        if columns.is_empty() {
            return Addition::default();
        }
        Addition {
            features: columns.iter().map(PairColumn::to_string).collect(),
            patterns: patterns.map(Path::to_owned),
        }
    };
    let mut additions = vec![("full".to_owned(), with(PairColumn::defaults().collect()))];
    for group in groups {
        let removed = columns(group)?;
        let kept = PairColumn::defaults().filter(|column| !removed.contains(column));
        additions.push((format!("-{group}"), with(kept.collect())));
    }
    if groups.iter().any(|group| group == PAIRWISE) {
        additions.push((format!("only {PAIRWISE}"), with(columns(PAIRWISE)?)));
    }
    additions.push(("base".to_owned(), Addition::default()));
    Ok(additions)
}

fn columns(group: &str) -> Result<Vec<PairColumn>> {
    if group != PAIRWISE {
        return PairColumn::select(&[group]);
    }
    Ok(PairColumn::defaults()
        .filter(|column| matches!(column, PairColumn::Flag(_) | PairColumn::Distance(_)))
        .collect())
}
