//! `corefkit patterns`

use std::path::PathBuf;

use super::mine::PairArgs;
use super::print::{self, Grid};
use crate::Result;
use crate::frame::{self, Rows};
use crate::mining::{FeatureValue, GroupSummary, Patterns};

/// Summarise what `mine` found, in plain words and with examples
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  corefkit patterns patterns.json
  corefkit patterns patterns.json --test dev/ --examples 1
  corefkit patterns patterns.json --any nearest_compatible=true,nearest_compatible_subject=true

Each group has at most 25 rows. Patterns that match nearly the same data are merged into one row.
A pattern is listed only if it occurs in three documents or more.
Lift is how many times more probable the class is with the pattern than in the whole group.
A pattern holds on --test if it keeps four fifths of its probability and still favours its class.
A test corpus is paired as the mined one was, unless --mentions or --window is given.")]
pub(super) struct Args {
    /// The JSON that `mine` wrote, or `-`
    #[arg(value_name = "FILE")]
    file: PathBuf,

    /// Measure each row on this table or corpus
    #[arg(long, value_name = "T", num_args = 1..)]
    test: Vec<PathBuf>,

    /// How many examples to print for each row
    #[arg(long, value_name = "N", default_value_t = 2)]
    examples: usize,

    /// How many of the commonest feature values to print for each group
    #[arg(long, value_name = "N", default_value_t = 10)]
    values: usize,

    /// Also give the share of the patterns that have at least one of these items
    #[arg(long, value_name = "COL=VALUE,…", value_delimiter = ',', value_parser = item)]
    any: Vec<FeatureValue>,

    /// Print one JSON object, with all examples and all feature values
    #[arg(long)]
    json: bool,

    #[command(flatten)]
    pairs: PairArgs,
}

fn item(text: &str) -> Result<FeatureValue, String> {
    text.to_owned().try_into()
}

pub(super) fn run(args: Args) -> Result<()> {
    let patterns = Patterns::load(&args.file)?;
    let summary = match &args.test[..] {
        [] => patterns.summary(),
        paths => frame::test_patterns(&patterns, Rows::Paths(paths), &args.pairs.options()?)?,
    };
    if !summary.complete {
        log::warn!("this file has only the patterns' counts; mine again to get documents and more varied rows");
    }
    let values = patterns.feature_values();
    for absent in args.any.iter().filter(|item| !values.contains(item)) {
        log::warn!("no pattern has `{absent}`");
    }
    let any = patterns.groups.iter().map(|group| (!args.any.is_empty()).then(|| group.share_with_any(&args.any)));
    if args.json {
        let mut object = serde_json::json!(summary);
        any.enumerate().filter(|(_, any)| any.is_some()).for_each(|(at, any)| object["groups"][at]["any"] = any.into());
        return print::json(&object);
    }
    let groups = summary.groups.iter().zip(any);
    let groups =
        groups.map(|(group, any)| patterns.in_words(&summary, group, args.examples) + &shares(group, args.values, any));
    print::text(groups.collect::<Vec<_>>().join("\n"))
}

fn shares(group: &GroupSummary, most: usize, any: Option<f64>) -> String {
    let mut shares: Vec<_> = group.shares.iter().map(|(item, &share)| (item.as_str(), share)).collect();
    shares.sort_by(|a, b| b.1.total_cmp(&a.1));
    shares.truncate(most);
    shares.extend(any.map(|share| ("any of --any", share)).filter(|_| group.patterns > 0));
    let mut grid = Grid::new(["patterns", "feature value"]);
    shares.iter().for_each(|(item, share)| grid.row([&format!("{:.1}%", 100.0 * share), *item]));
    if shares.is_empty() { String::new() } else { format!("\n{grid}") }
}
