//! One of a user's tables, sorted by its keys.

use std::hash::{Hash, Hasher};
use std::ops::Range;
use std::sync::{Arc, Mutex};

use rayon::prelude::*;
use rustc_hash::{FxHashMap, FxHashSet};

use super::numbering::{NUMBERING, Numbering};
use crate::features::column::Column;
use crate::features::feature::Group;
use crate::features::joined::ExtraColumn;
use crate::features::prepared::Prepared;
use crate::features::registry::FeatureId;
use crate::features::unit::Unit;
use crate::format::findings::quoted;
use crate::mining::{self, Dataset};
use crate::parallel::lock;
use crate::{Error, Place, Result};

/// Columns that are the answer. A model that read one would learn nothing else.
const LABELS: [&str; 5] = ["coreferent", "entity", "gold_type", "ana_gold_type", "ant_gold_type"];

pub(super) struct ExtraTable {
    pub name: String,
    documents: FxHashMap<String, Range<usize>>,
    /// By row, the anaphor and the antecedent, or the mention twice.
    pub keys: Arc<[(u32, u32)]>,
    pub columns: Vec<Arc<ExtraColumn>>,
    pub numbering: Numbering,
    /// It is meant to have rows for every document.
    is_complete: bool,
    matches: Mutex<Matches>,
}

/// How the table has fitted the documents so far.
#[derive(Default)]
struct Matches {
    /// The first row of each document that was read.
    found: FxHashSet<usize>,
    /// The documents with mentions that it has no row for, and the first of them by name.
    absent: (usize, Option<String>),
    /// Of the documents with another number of gold mentions than of those in use, how many more have rows that end at
    /// their last gold mention than have not.
    numbered_as_gold: isize,
}

impl ExtraTable {
    /// With `only`, the table is of pairs, and no other column is taken.
    pub fn new(name: &str, dataset: &Dataset, only: Option<&str>) -> Result<Self> {
        let refuse = |message: String| Error::input(Place::file(name), message);
        let named =
            |name: &str| dataset.columns().iter().find(|column| column.name().trim().eq_ignore_ascii_case(name));
        let (unit, document, keys) = match ["document", "anaphor", "antecedent", "mention"].map(named) {
            [Some(document), Some(a), Some(b), _] if only.is_none_or(|only| named(only).is_some()) => {
                (Unit::Pair, document, [a, b])
            }
            [Some(document), None, None, Some(mention)] if only.is_none() => (Unit::Mention, document, [mention; 2]),
            _ => {
                let names: Vec<_> = dataset.columns().iter().map(mining::Column::name).collect();
                let wanted = only.map_or(" or document, mention".into(), |only| format!(", {only}"));
                let names = names.join(", ");
                return Err(refuse(format!(
                    "it needs the columns document, anaphor, antecedent{wanted}, and has {names}"
                )));
            }
        };

        let [anaphors, antecedents] = keys.map(mention_numbers);
        let row = |row: u32| {
            let cell = |column: &mining::Column, numbers: &[Option<u32>]| {
                numbers[column.code(row) as usize].ok_or_else(|| {
                    let (name, cell) = (column.name(), column.cell(row as usize).unwrap_or_default());
                    refuse(format!("row {}: `{name}` is `{cell}`, which is no mention's number", row + 1))
                })
            };
            Ok((document.code(row), (cell(keys[0], &anaphors)?, cell(keys[1], &antecedents)?), row))
        };
        let mut rows = (0..dataset.rows() as u32).map(row).collect::<Result<Vec<_>>>()?;
        rows.par_sort_unstable();
        if let Some(twins) = rows.windows(2).find(|two| (two[0].0, two[0].1) == (two[1].0, two[1].1)) {
            return Err(refuse(format!("rows {} and {} are about the same {unit}", twins[0].2 + 1, twins[1].2 + 1)));
        }
        let (mut documents, mut start) = (FxHashMap::default(), 0);
        for run in rows.chunk_by(|a, b| a.0 == b.0) {
            documents.insert(document.value(run[0].0).unwrap_or_default().to_owned(), start..start + run.len());
            start += run.len();
        }

        let columns = match only {
            Some(only) => named(only).into_iter().collect(),
            None => {
                let is_key = |column: &mining::Column| {
                    [document, keys[0], keys[1]].iter().any(|key| key.name() == column.name())
                };
                features_among(name, unit, dataset.columns().iter().filter(|column| !is_key(column)).collect())
                    .map_err(refuse)?
            }
        };
        let order: Vec<u32> = rows.iter().map(|row| row.2).collect();
        let columns = columns.into_par_iter().map(|column| ExtraColumn::new(column, unit, &order).map(Arc::new));
        let numbering = named(NUMBERING).map(|column| Numbering::new(column, document));
        let table = Self {
            name: name.into(),
            documents,
            keys: rows.into_iter().map(|row| row.1).collect(),
            columns: columns.collect::<Vec<_>>().into_iter().collect::<Result<_, _>>().map_err(refuse)?,
            numbering: numbering.transpose().map_err(refuse)?.unwrap_or_default(),
            is_complete: only.is_some(),
            matches: Mutex::default(),
        };
        match table.keys.iter().position(|(anaphor, antecedent)| unit == Unit::Pair && antecedent >= anaphor) {
            Some(at) => Err(refuse(format!("row {}: the antecedent must come before the anaphor", order[at] + 1))),
            None => Ok(table),
        }
    }

    pub fn hash(&self, hasher: &mut impl Hasher) {
        std::collections::BTreeMap::from_iter(&self.documents).hash(hasher);
        self.keys.hash(hasher);
        self.columns.iter().for_each(|column| column.hash(hasher));
    }

    fn refuse(&self, message: String) -> Error {
        Error::input(Place::file(&self.name), message)
    }

    /// A document's rows, which must all fit its mentions. It notes them for [`check_matches`](Self::check_matches).
    pub fn rows_of(&self, prepared: &Prepared, gold_mentions: usize) -> Result<Range<usize>> {
        let (name, source, mentions) = (prepared.document.key(), prepared.source, prepared.len());
        self.numbering.check(&name, prepared).map_err(|message| self.refuse(message))?;
        let rows = self.documents.get(&name).cloned().unwrap_or_default();
        let mut matches = lock(&self.matches);
        match self.keys[rows.clone()].last().map(|key| key.0 as usize) {
            Some(last) if last >= mentions => {
                return Err(self.refuse(format!(
                    "it has a row for mention {last} of {}, which has {mentions} {source} mentions, counted from 0; \
                     give the --mentions that the table numbers",
                    quoted(&name)
                )));
            }
            Some(last) => {
                matches.found.insert(rows.start);
                if gold_mentions != mentions {
                    matches.numbered_as_gold += if last + 1 == gold_mentions { 1 } else { -1 };
                }
            }
            None if mentions > 1 => {
                matches.absent = (matches.absent.0 + 1, matches.absent.1.take().into_iter().chain([name]).min());
            }
            None => {}
        }
        Ok(rows)
    }

    pub fn check_matches(&self) -> Result<()> {
        let Matches { found, absent: (absent, lacking), numbered_as_gold } = std::mem::take(&mut *lock(&self.matches));
        let unread = self.documents.iter().filter(|(_, rows)| !found.contains(&rows.start)).map(|(name, _)| name).min();
        match (unread, &lacking) {
            (Some(ours), Some(theirs)) if found.is_empty() || self.is_complete => {
                let (ours, theirs) = (quoted(ours), quoted(theirs));
                return Err(
                    self.refuse(format!("it has no row for the document {theirs}, but has for others, such as {ours}"))
                );
            }
            (None, Some(_)) if found.is_empty() => return Err(self.refuse("it has no rows".into())),
            (_, Some(first)) => {
                log::warn!("{} has no row for {absent} of the documents, such as {}", self.name, quoted(first));
            }
            _ => {}
        }
        if let Some(first) = unread {
            let count = self.documents.len() - found.len();
            log::info!("{}: the rows of {count} other documents, such as {}, are not used", self.name, quoted(first));
        }
        if numbered_as_gold > 0 && self.numbering.source.is_none() {
            return Err(self.refuse(format!(
                "it seems to number gold mentions, and this run detects its own: say --mentions gold, or give it a \
                 column `{NUMBERING}` that says `detected`"
            )));
        }
        Ok(())
    }
}

/// By code, the mention that a cell names. pandas writes `3.0` in a column that has an empty cell.
fn mention_numbers(column: &mining::Column) -> Vec<Option<u32>> {
    let number = |cell: &String| {
        cell.trim().parse::<f64>().ok().filter(|&number| number == f64::from(number as u32)).map(|number| number as u32)
    };
    std::iter::once(None).chain(column.values().iter().map(number)).collect()
}

/// People often add a column to one of our tables and save all of it. What we wrote is then no feature of theirs.
fn features_among<'a>(
    table: &str,
    unit: Unit,
    columns: Vec<&'a mining::Column>,
) -> Result<Vec<&'a mining::Column>, String> {
    let has = |name: &str| columns.iter().any(|column| column.name() == name);
    let extends_ours = has("genre") && (has("coreferent") || has("entity"));
    let is_ours = |name: &str| {
        let feature =
            if unit == Unit::Pair { Column::named(name).map(|column| column.feature) } else { FeatureId::named(name) };
        feature.is_some_and(|feature| feature.is_default() || matches!(feature.group, Group::Words | Group::Keys))
    };
    // pandas saves its index under no name, or under this one.
    let is_index = |name: &str| ["", "__index_level_0__"].contains(&name.trim());
    let is_left_out = |name: &str| {
        LABELS.contains(&name)
            || ["genre", NUMBERING].contains(&name)
            || is_index(name)
            || extends_ours && is_ours(name)
    };
    let (left_out, kept): (Vec<_>, Vec<&mining::Column>) =
        columns.iter().partition(|column| is_left_out(column.name()));
    if extends_ours {
        log::info!("{table}: the label and corefkit's own columns are left out");
    } else if let Some(label) = left_out.iter().find(|column| LABELS.contains(&column.name())) {
        log::warn!("{table}: `{}` is left out, since it gives away the label", label.name());
    }
    match kept.iter().find(|column| column.name().contains('=')) {
        Some(column) => Err(format!("the name of the column `{}` may not hold `=`", column.name())),
        None if kept.is_empty() => Err("it has no column of its own beside the keys".into()),
        None => Ok(kept),
    }
}
