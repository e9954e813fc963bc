//! What to mine, and how.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::{Error, Result};

/// A pattern is tested against each of its 2^length sub-patterns.
const LONGEST_PATTERN: usize = 20;

crate::choices! {
    /// A way to choose among the frequent patterns.
    #[derive(Default, Serialize, Deserialize, JsonSchema)]
    #[serde(rename_all = "lowercase")]
    #[non_exhaustive]
    pub enum Miner {
        /// Efficient Pattern Miner: significant after a Bonferroni correction, and novel
        #[default]
        Epm = "epm",
        /// Minimal Predictive Patterns: significantly more predictive than every sub-pattern
        Mpp = "mpp",
        /// Direct Discriminative Pattern Mining: the best pattern, again and again on the rows not yet covered
        Ddpmine = "ddpmine",
        /// Jaccard Item Mining: items that go together more in one class than in the rest
        Jim = "jim",
        /// Entropy-guided Feature Induction: the frequent values of the column paths of a decision tree
        Efi = "efi",
    }
}

/// All settings of a search, as a file of patterns records them.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub(crate) struct Settings {
    /// How patterns are chosen.
    pub miner: Miner,
    /// The column that holds the class.
    pub label: String,
    /// The one class to mine against the rest. Without it, each class is.
    pub target: Option<String>,
    /// λ1: the share of a class's rows that a frequent pattern covers. Not used if `min_count` is given.
    pub min_support: Option<f64>,
    /// λ2: the number of a class's rows that a frequent pattern covers.
    pub min_count: Option<u32>,
    /// Columns that form a key; `min_count` then counts different keys, not rows.
    pub distinct: Vec<String>,
    /// The most items in a pattern.
    pub max_length: usize,
    /// Only patterns whose P(class | pattern) is above this are kept.
    pub min_probability: Option<f64>,
    /// A column for each of whose values there is a run of its own.
    pub by: Option<String>,
    /// The columns that give items. If empty, all that have no other role.
    pub columns: Vec<String>,
    /// Columns that give no items.
    pub exclude: Vec<String>,
    /// Numeric columns are cut into this many ranges of about equal size.
    pub bins: Option<usize>,
    /// For JIM: the lowest Jaccard index of a pattern within its class.
    pub min_jaccard: f64,
    /// For JIM: a pattern's Jaccard index in its class over that in the other rows must be above this.
    pub min_score: f64,
    /// The bytes that the search may use, beyond the table itself.
    #[serde(skip)]
    pub max_memory: u64,
    /// The bytes that the program, the table and the search may use together. It replaces `max_memory`.
    #[serde(skip)]
    pub(crate) total_memory: Option<u64>,
}

impl Default for Settings {
    fn default() -> Self {
        Self::new("class")
    }
}

impl Settings {
    /// EPM on every class of the column `label`, with λ1 = 0.1 and up to three items.
    pub fn new(label: &str) -> Self {
        Self {
            miner: Miner::Epm,
            label: label.to_owned(),
            target: None,
            min_support: Some(0.1),
            min_count: None,
            distinct: Vec::new(),
            max_length: 3,
            min_probability: None,
            by: None,
            columns: Vec::new(),
            exclude: Vec::new(),
            bins: None,
            min_jaccard: 0.1,
            min_score: 1.5,
            max_memory: 4 << 30,
            total_memory: None,
        }
    }

    /// Checks what can be checked without the data.
    pub(crate) fn validate(&self) -> Result<()> {
        let is_share = |value: f64| value > 0.0 && value <= 1.0;
        let rules = [
            (self.min_support.is_some() || self.min_count.is_some(), "give --min-support or --min-count"),
            (
                self.min_support.is_none_or(is_share),
                "--min-support is a share above 0 and at most 1; for a number of rows use --min-count",
            ),
            (self.min_count != Some(0), "--min-count is at least 1"),
            (self.distinct.is_empty() || self.min_count.is_some(), "--distinct counts keys, so it needs --min-count"),
            (self.min_probability.is_none_or(|p| (0.0..1.0).contains(&p)), "--min-probability is from 0 to below 1"),
            (self.bins.is_none_or(|bins| bins >= 2), "--bins is at least 2"),
            (is_share(self.min_jaccard), "--min-jaccard is above 0 and at most 1"),
            (self.min_score >= 0.0 && self.min_score.is_finite(), "--min-score is a number from 0 up"),
            (self.by.as_ref() != Some(&self.label), "--by and --label name the same column"),
        ];
        if let Some((_, rule)) = rules.iter().find(|(holds, _)| !holds) {
            return Err(Error::Usage((*rule).to_owned()));
        }
        if !(1..=LONGEST_PATTERN).contains(&self.max_length) {
            return Err(Error::Usage(format!("--max-length is from 1 to {LONGEST_PATTERN}")));
        }
        Ok(())
    }

    /// The support that makes a pattern frequent in a class of `size` rows.
    pub(super) fn min_support_in(&self, size: usize) -> u32 {
        // 0.1 × 30 is a little more than 3 in floating point.
        let by_share = || (self.min_support.unwrap_or(0.0) * size as f64 * (1.0 - 1e-12)).ceil() as u32;
        self.min_count.unwrap_or_else(by_share).max(1)
    }

    /// Whether the column is the label, the group or a part of the key.
    fn has_role(&self, column: &str) -> bool {
        self.label == column || self.by.as_deref() == Some(column) || self.distinct.iter().any(|key| key == column)
    }

    pub(crate) fn gives_items(&self, column: &str) -> bool {
        let is_in = |names: &[String]| names.iter().any(|name| name == column);
        !self.has_role(column) && !is_in(&self.exclude) && (self.columns.is_empty() || is_in(&self.columns))
    }

    /// Whether the search looks at the column at all.
    pub(crate) fn reads(&self, column: &str) -> bool {
        self.has_role(column) || self.gives_items(column)
    }

    /// Respells each column that is asked for like the one among `names` that differs from it only in case.
    pub(crate) fn adopt_case_of(&mut self, names: &[&str]) {
        let lists = [&mut self.distinct, &mut self.columns, &mut self.exclude];
        for wanted in lists.into_iter().flatten().chain([&mut self.label]).chain(&mut self.by) {
            let alike: Vec<_> = names.iter().filter(|name| name.eq_ignore_ascii_case(wanted)).collect();
            if let [name] = alike[..] {
                *wanted = name.to_string();
            }
        }
    }

    /// Checks that a table with the columns `names` has every column that is asked for. An excluded one may be absent.
    pub(crate) fn check_columns(&self, names: &[&str]) -> Result<()> {
        let columns: Vec<_> = self.columns.iter().filter(|name| !self.exclude.contains(name)).cloned().collect();
        let named = [
            ("--label", std::slice::from_ref(&self.label)),
            ("--by", self.by.as_slice()),
            ("--distinct", &self.distinct),
            ("--columns", &columns),
        ];
        named.iter().try_for_each(|(option, wanted)| require_columns(option, wanted, names))
    }
}

/// Fails, with a list of the columns, if one of `wanted` is not among `names`.
pub(crate) fn require_columns(option: &str, wanted: &[String], names: &[&str]) -> Result<()> {
    match wanted.iter().find(|name| !names.contains(&name.as_str())) {
        Some(name) => Err(Error::Data(format!("{option}: no column `{name}`; the columns are {}", names.join(", ")))),
        None => Ok(()),
    }
}
