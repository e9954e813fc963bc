//! A search as a user asks for it: a preset, and what is to differ from it.

use super::settings::{Miner, Settings};

crate::choices! {
    /// A named set of options for mining pairs of mentions.
    #[non_exhaustive]
    pub enum Preset {
        /// The thresholds of chapter 8 of Moosavi's thesis, on corefkit's default features
        Coref = "coref",
        /// The same with the thesis's own features; a pattern needs 20 entities, not 20 anaphors
        Thesis = "thesis",
    }
}

/// The options of `corefkit mine`. One that is left out has the preset's value, or else its default.
#[derive(Clone, Debug, Default)]
#[cfg_attr(feature = "cli", derive(clap::Args), command(next_help_heading = "Search"))]
#[non_exhaustive]
pub struct Options {
    /// The column that holds the class
    #[cfg_attr(feature = "cli", arg(long, value_name = "COL"))]
    pub label: Option<String>,
    /// Start from a named set of options
    #[cfg_attr(feature = "cli", arg(long, value_enum))]
    pub preset: Option<Preset>,
    /// How patterns are chosen
    #[cfg_attr(feature = "cli", arg(long, value_enum, default_value_t))]
    pub miner: Miner,
    /// Mine the rows with each value of this column on their own
    #[cfg_attr(feature = "cli", arg(long, value_name = "COL"))]
    pub by: Option<String>,
    /// Let --min-count count the different keys in these columns, not rows; a pair table also has `entity`
    #[cfg_attr(feature = "cli", arg(long, value_name = "COL,…", value_delimiter = ','))]
    pub distinct: Vec<String>,
    /// Set this class against the rest
    #[cfg_attr(feature = "cli", arg(long, value_name = "VALUE", allow_hyphen_values = true))]
    pub target: Option<String>,
    /// Keep only patterns that match at least this share of the rows of some class (default: 0.1)
    #[cfg_attr(feature = "cli", arg(long, value_name = "SHARE", conflicts_with = "min_count"))]
    pub min_support: Option<f64>,
    /// Keep only patterns that match at least this many rows of some class
    #[cfg_attr(feature = "cli", arg(long, value_name = "N"))]
    pub min_count: Option<u32>,
    /// The most items in a pattern; an item is a column with one value (default: 3)
    #[cfg_attr(feature = "cli", arg(long, value_name = "N"))]
    pub max_length: Option<usize>,
    /// Keep only patterns whose P(class | pattern) is above P
    #[cfg_attr(feature = "cli", arg(long, value_name = "P"))]
    pub min_probability: Option<f64>,
    /// Take items from these columns only; `default,x` adds x to the usual ones, and `all` is every feature of a pair
    #[cfg_attr(feature = "cli", arg(long, value_name = "COL,…", value_delimiter = ','))]
    pub columns: Vec<String>,
    /// Take no items from these columns
    #[cfg_attr(feature = "cli", arg(long, value_name = "COL,…", value_delimiter = ','))]
    pub exclude: Vec<String>,
    /// Cut numeric columns into N ranges with about equally many rows
    #[cfg_attr(feature = "cli", arg(long, value_name = "N"))]
    pub bins: Option<usize>,
    /// For JIM: the lowest Jaccard index of a pattern within its class (default: 0.1)
    #[cfg_attr(feature = "cli", arg(long, value_name = "J"))]
    pub min_jaccard: Option<f64>,
    /// For JIM: that index over the one in the other rows must be above X (default: 1.5)
    #[cfg_attr(feature = "cli", arg(long, value_name = "X"))]
    pub min_score: Option<f64>,
    /// Stop with a hint before the program needs more than this, such as 500M (default: 4G beside the table)
    #[cfg_attr(feature = "cli", arg(long, value_name = "SIZE", value_parser = bytes))]
    pub max_memory: Option<u64>,
}

impl Options {
    /// `base`, with what was given in its place. The lists of columns are taken as they are spelled.
    pub(crate) fn over(&self, base: Settings) -> Settings {
        let by_share = self.min_support.is_some() && self.min_count.is_none();
        let or = |given: &Vec<String>, base| if given.is_empty() { base } else { given.clone() };
        Settings {
            miner: self.miner,
            label: self.label.clone().unwrap_or(base.label),
            target: self.target.clone().or(base.target),
            min_support: self.min_support.or(base.min_support),
            min_count: self.min_count.or(base.min_count).filter(|_| !by_share),
            distinct: or(&self.distinct, if by_share { Vec::new() } else { base.distinct }),
            max_length: self.max_length.unwrap_or(base.max_length),
            min_probability: self.min_probability.or(base.min_probability),
            by: self.by.clone().or(base.by),
            columns: or(&self.columns, base.columns),
            exclude: self.exclude.clone(),
            bins: self.bins,
            min_jaccard: self.min_jaccard.unwrap_or(base.min_jaccard),
            min_score: self.min_score.unwrap_or(base.min_score),
            max_memory: self.max_memory.unwrap_or(base.max_memory),
            total_memory: self.max_memory,
        }
    }
}

#[cfg(feature = "cli")]
fn bytes(text: &str) -> Result<u64, String> {
    let text = text.to_ascii_uppercase();
    let (number, unit) = text.split_at(text.find(char::is_alphabetic).unwrap_or(text.len()));
    let power = ["", "K", "M", "G", "T"].iter().position(|&name| name == unit.trim_end_matches(['B', 'I']));
    match (number.trim().parse::<f64>(), power) {
        (Ok(number), Some(power)) if number > 0.0 => Ok((number * 1024f64.powi(power as i32)) as u64),
        _ => Err("give a size such as 500M or 16G".to_owned()),
    }
}
