//! The result of mining, and its JSON file.

use std::collections::{BTreeSet, HashSet};
use std::fmt;
use std::io::{self, Write};
use std::path::Path;
use std::sync::Arc;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::item::FeatureValue;
use super::settings::Settings;
use super::summary::row::{PairSource, StoredSummary};
use crate::output::Output;
use crate::{Error, Place, Result, input};

const FORMAT_VERSION: u32 = 2;

/// Items that occur together, and the class that they point to.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct Pattern {
    /// The items, each `column=value`, in byte order.
    pub items: Vec<FeatureValue>,
    /// The class.
    pub class: Arc<str>,
    /// The number of rows that have all the items.
    pub cover: u32,
    /// How many of those have the class.
    pub support: u32,
    /// P(class | pattern): support over cover.
    pub probability: f64,
    /// G² of the pattern against the class, to four decimals.
    #[serde(default)]
    pub g2: f64,
    /// The p-value of G², not corrected for the number of tests; 0 if it is below 1e-308.
    #[serde(default)]
    pub p_value: f64,
}

impl fmt::Display for Pattern {
    /// The items, joined by ` & `.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut separator = "";
        self.items.iter().try_for_each(|item| write!(f, "{}{item}", std::mem::replace(&mut separator, " & ")))
    }
}

/// One run: the whole table, or the rows with one value of the column `by`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct Group {
    /// The value of the column `by`; null if there is no such column, or for the rows in which it is empty.
    pub group: Option<String>,
    /// The number of rows.
    pub rows: usize,
    /// The number of frequent patterns of length 1, 2, …; empty for DDPMine, which does not visit them all.
    #[serde(default)]
    pub frequent: Vec<u64>,
    /// The items of the patterns, in byte order.
    pub feature_values: Vec<FeatureValue>,
    /// The patterns that were kept, highest G² first.
    pub patterns: Vec<Pattern>,
}

/// What [`mine`](super::mine) found.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct Patterns {
    /// The version of this file format.
    #[serde(default = "first_version")]
    version: u32,
    /// The settings of the search.
    #[serde(default)]
    pub(crate) settings: Settings,
    /// The runs, in byte order of their groups.
    pub groups: Vec<Group>,
    /// How the pairs were made, if a corpus was mined. From version 2 on.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) corpus: Option<PairSource>,
    /// For each group, the few patterns that `corefkit patterns` shows. From version 2 on.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(crate) summaries: Vec<StoredSummary>,
}

fn first_version() -> u32 {
    1
}

impl Patterns {
    pub(super) fn new(settings: Settings, groups: Vec<Group>, summaries: Vec<StoredSummary>) -> Self {
        Self { version: FORMAT_VERSION, settings, groups, corpus: None, summaries }
    }

    /// The feature values of all groups, each once, in byte order.
    pub fn feature_values(&self) -> Vec<&FeatureValue> {
        let all: BTreeSet<_> = self.groups.iter().flat_map(|group| &group.feature_values).collect();
        all.into_iter().collect()
    }

    /// The items of each group's `top` best patterns, each list once. A pattern holds only in its group, so the
    /// group's own item comes first.
    pub fn conjunctions(&self, top: usize) -> Vec<Vec<FeatureValue>> {
        let mut all = Vec::new();
        for group in &self.groups {
            let own =
                (self.settings.by.as_ref().zip(group.group.as_ref())).map(|(by, value)| FeatureValue::new(by, value));
            all.extend(
                group.patterns.iter().take(top).map(|pattern| own.iter().chain(&pattern.items).cloned().collect()),
            );
        }
        let mut seen = HashSet::new();
        all.retain(|items: &Vec<_>| seen.insert(items.clone()));
        all
    }

    /// Reads the JSON file that [`Self::save`] or `corefkit mine` wrote.
    ///
    /// # Errors
    /// The file cannot be read, is damaged, or has a newer format.
    pub fn load(path: impl AsRef<Path>) -> Result<Self> {
        let path = path.as_ref();
        Self::parse(&input::read_text(path)?, path)
    }

    /// The columns that `features --patterns` adds for a file: one for each feature value or, with `whole`, for that
    /// many of each group's best patterns.
    ///
    /// # Errors
    /// The file cannot be loaded, or would give too many columns.
    pub fn load_indicators(path: impl AsRef<Path>, whole: Option<usize>) -> Result<Vec<Vec<FeatureValue>>> {
        /// More columns than this make a table that no tool handles well.
        const MOST_COLUMNS: usize = 10_000;
        let (patterns, path) = (Self::load(&path)?, path.as_ref().display());
        let indicators = match whole {
            Some(top) => patterns.conjunctions(top),
            None => patterns.feature_values().into_iter().map(|value| vec![value.clone()]).collect(),
        };
        if indicators.is_empty() {
            log::warn!("{path} has no patterns, so no columns are added");
        }
        if indicators.len() > MOST_COLUMNS {
            return Err(Error::Data(format!(
                "{path}: {} columns are more than the limit of {MOST_COLUMNS}; --top N takes the best whole patterns",
                indicators.len()
            )));
        }
        Ok(indicators)
    }

    pub(crate) fn parse(text: &str, path: &Path) -> Result<Self> {
        #[derive(Deserialize)]
        struct Versioned {
            version: u32,
        }
        let parsed = serde_json::from_str::<Self>(text);
        let version = match &parsed {
            Ok(patterns) => patterns.version,
            Err(_) => serde_json::from_str::<Versioned>(text).map_or(FORMAT_VERSION, |file| file.version),
        };
        if version > FORMAT_VERSION {
            let message = format!(
                "the patterns have format version {version}, and this corefkit reads up to {FORMAT_VERSION}; \
                 use a newer corefkit"
            );
            return Err(Error::input(Place::file(path), message));
        }
        let patterns = parsed.map_err(|error| {
            let message = format!("not the JSON that `corefkit mine` writes: {error}");
            Error::input(Place::line(path, error.line().max(1) as u64), message)
        })?;
        let listed = patterns.groups.iter().flat_map(|group| &group.patterns).map(|pattern| &pattern.items);
        let shown = patterns.summaries.iter().flat_map(|summary| &summary.rows).map(|row| &row.items);
        if listed.chain(shown).any(Vec::is_empty) {
            return Err(Error::input(Place::file(path), "a pattern has no items"));
        }
        Ok(patterns)
    }

    /// Writes JSON with a pattern a line, compressed if the name ends in `.gz` or `.zst`.
    ///
    /// # Errors
    /// The file cannot be written; an earlier file of that name then stays as it was.
    pub fn save(&self, path: impl AsRef<Path>) -> Result<()> {
        let path = path.as_ref();
        let mut output = Output::create(path)?;
        self.write(io::BufWriter::with_capacity(1 << 16, &mut output)).map_err(Error::io(path))?;
        output.commit()
    }

    fn write(&self, mut out: impl Write) -> io::Result<()> {
        self.serialize(&mut serde_json::Serializer::with_formatter(&mut out, LinePerObject::default()))?;
        writeln!(out)?;
        out.flush()
    }
}

/// Compact JSON in which each inner object starts a line, so that `grep` and `head` work on a million patterns.
#[derive(Default)]
struct LinePerObject {
    started: bool,
}

impl serde_json::ser::Formatter for LinePerObject {
    fn begin_object<W: ?Sized + Write>(&mut self, writer: &mut W) -> io::Result<()> {
        writer.write_all(if std::mem::replace(&mut self.started, true) { b"\n{" } else { b"{" })
    }
}
