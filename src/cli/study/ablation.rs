//! `corefkit study ablation`

use std::path::PathBuf;

use super::lab::{LabArgs, variant_table};
use crate::cli::print;
use crate::resolve::ModelName;
use crate::study::{ablation, models};
use crate::{Error, Result};

/// Remove each group of linguistic features in turn, and see what it was worth
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  corefkit study ablation --train train/ --dev dev/ --patterns epm.json
  corefkit study ablation --model berkeley-surface --train train/ --dev dev/ --groups agreement,nearest --seeds 1,2,3

The groups are taken from the feature values that are added to the model, never from its own features.")]
pub(super) struct Args {
    /// The resolver
    #[arg(long, value_enum, value_name = "NAME", default_value = "deep-top-pairs")]
    model: ModelName,

    /// Start from the feature values in this output of `mine` [default: from all values]
    #[arg(long, value_name = "FILE")]
    patterns: Option<PathBuf>,

    /// What to remove in turn: `pairwise`, or groups and features as for `features`
    #[arg(long, value_name = "LIST", value_delimiter = ',', default_value = "pairwise,types,dependencies,ner,tags")]
    groups: Vec<String>,

    #[command(flatten)]
    lab: LabArgs,
}

pub(super) fn run(args: Args) -> Result<()> {
    if args.model == ModelName::Sieve {
        return Err(Error::Usage("the sieve learns nothing, so it has no features to remove".into()));
    }
    let additions = ablation::additions(args.patterns.as_deref(), &args.groups)?;
    let rows = models::variants(&args.lab.open()?, args.model, &additions, &args.lab.seeds)?;
    if args.lab.json {
        return print::json(&serde_json::json!({"settings": args.lab.settings(), "model": args.model, "rows": rows}));
    }
    print::text(variant_table(&rows))
}
