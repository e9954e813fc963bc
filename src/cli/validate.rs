//! `corefkit validate`

use std::path::PathBuf;

use serde_json::json;

use super::print;
use crate::corpus::ReadOptions;
use crate::{Error, Result};

/// Check a corpus, and list every error with its file and line
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  corefkit validate corpus/
  corefkit validate response.conll --strict

A fault stops the other commands unless they are given --lenient. A warning never does.")]
pub(super) struct Args {
    /// Files or folders, or `-`
    #[arg(value_name = "PATH", required = true)]
    paths: Vec<PathBuf>,

    /// Exit with 1 for warnings too
    #[arg(long)]
    strict: bool,

    /// Print one JSON object
    #[arg(long)]
    json: bool,

    #[command(flatten)]
    read: ReadOptions,
}

pub(super) fn run(args: Args) -> Result<()> {
    let corpus = args.read.open(&args.paths)?;
    let (mut faults, mut warnings, mut listed) = (0, 0, Vec::new());
    let documents = corpus.validate(|problem| {
        *if problem.is_fault { &mut faults } else { &mut warnings } += 1;
        if !args.json {
            return print::unless_closed(print::text(format_args!("{problem}\n")));
        }
        listed.push(json!({
            "file": problem.place.path.to_string_lossy(),
            "line": problem.place.line,
            "severity": if problem.is_fault { "fault" } else { "warning" },
            "message": problem.message,
        }));
        Ok(())
    })?;
    if args.json {
        let result = json!({"documents": documents, "faults": faults, "warnings": warnings, "problems": listed});
        print::unless_closed(print::json(&result))?;
    }
    let summary = format!("documents: {documents}, faults: {faults}, warnings: {warnings}");
    if faults > 0 || args.strict && warnings > 0 {
        return Err(Error::Data(summary));
    }
    if documents == 0 {
        return Err(corpus.no_documents());
    }
    log::info!("{summary}");
    Ok(())
}
