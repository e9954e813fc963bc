//! `corefkit errors`

use std::path::PathBuf;

use super::print::{self, Grid};
use super::scoring::ScoringArgs;
use crate::frame::{Table, TableWriter};
use crate::score::{End, LinkCounts, MistakeSummary, Mistakes};
use crate::{Error, Result, input};

/// Documents are gathered until they have this many rows, so that Parquet gets sizeable groups.
const BATCH_ROWS: usize = 1 << 15;

/// List a response's missing and wrong links, and count them by mention type
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  corefkit errors key.conll response.conll
  corefkit errors key.conllu response.conllu --preset corefud -o errors.parquet")]
pub(super) struct Args {
    /// The right answers: a file, a folder or `-`
    key: PathBuf,

    /// A system's answers, in any format
    response: PathBuf,

    /// A table with a row for each error: .parquet, .arrow, .csv or .tsv; `-` prints TSV in place of the summary
    #[arg(long, short, value_name = "T")]
    output: Option<PathBuf>,

    /// Print the summary as one JSON object
    #[arg(long)]
    json: bool,

    #[command(flatten)]
    scoring: ScoringArgs,
}

pub(super) fn run(args: Args) -> Result<()> {
    let takes_stdout = args.output.as_deref().is_some_and(input::is_standard_stream);
    if takes_stdout && args.json {
        return Err(Error::Usage("--json and `-o -` cannot both have standard output".into()));
    }
    let scorer = args.scoring.scorer([&args.key, &args.response])?;
    let (key, response) = (args.scoring.read.open_unique(&[&args.key])?, args.scoring.response(&args.response)?);
    let mut writer = args.output.as_deref().map(|path| TableWriter::create(path, table(&[]).fields())).transpose()?;
    let (mut batch, mut rows) = (Vec::new(), 0);
    let summary = scorer.mistakes(&key, &response, |mistakes| {
        let Some(writer) = &mut writer else { return Ok(()) };
        rows += mistakes.links.len();
        batch.push(mistakes);
        if rows >= BATCH_ROWS {
            writer.write(&table(&std::mem::take(&mut batch)))?;
            rows = 0;
        }
        Ok(())
    })?;
    if let Some(mut writer) = writer {
        writer.write(&table(&batch))?;
        writer.commit()?;
    }
    if args.json {
        print::json(&summary)
    } else if takes_stdout {
        log::info!("scored with {}", summary.settings);
        Ok(())
    } else {
        print::text(format_args!("{}\nscored with {}\n", grid(&summary), summary.settings))
    }
}

fn table(documents: &[Mistakes]) -> Table {
    let rows = || documents.iter().flat_map(|document| document.links.iter().map(move |link| (document, link)));
    let table = Table::default()
        .category("document", rows().map(|(document, _)| &document.document))
        .category("genre", rows().map(|(document, _)| &document.genre))
        .category("error", rows().map(|(_, link)| link.verdict.name()));
    let table = with_end(table, "ana", &rows().map(|(_, link)| &link.anaphor).collect::<Vec<_>>());
    let table = with_end(table, "ant", &rows().map(|(_, link)| &link.antecedent).collect::<Vec<_>>());
    let distances = rows().map(|(_, link)| i64::from(link.anaphor.sentence.0.abs_diff(link.antecedent.sentence.0)));
    table.integer("sentence_distance", distances)
}

fn with_end(table: Table, prefix: &str, ends: &[&End]) -> Table {
    let name = |column| format!("{prefix}_{column}");
    table
        .text(&name("text"), ends.iter().map(|end| &end.text))
        .text(&name("head_text"), ends.iter().map(|end| &end.head))
        .category(&name("type"), ends.iter().map(|end| end.kind.name()))
        .integer(&name("start"), ends.iter().map(|end| i64::from(end.span.first.0)))
        .integer(&name("end"), ends.iter().map(|end| i64::from(end.span.last.0)))
        .flag(&name("matched"), ends.iter().map(|end| end.is_matched))
        .text(&name("context"), ends.iter().map(|end| &end.context))
}

fn grid(summary: &MistakeSummary) -> Grid {
    let mut grid = Grid::new(["anaphor", "antecedent", "correct", "wrong", "missing"]);
    let rows = summary.types.iter().map(|row| (row.anaphor, row.antecedent, row.links));
    for (anaphor, antecedent, LinkCounts { correct, wrong, missing }) in rows.chain([("total", "", summary.total)]) {
        grid.row([anaphor.into(), antecedent.into(), correct.to_string(), wrong.to_string(), missing.to_string()]);
    }
    grid
}
