//! `corefkit mine`

mod search;
mod summary;

use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};

pub(super) use search::SearchArgs;

use super::annotating::AnnotateArgs;
use super::mentioning::MentionArgs;
use super::print;
use super::reading::ReadArgs;
use crate::features::{self, Extractor};
use crate::frame::{self, TableFormat, TableOptions};
use crate::input::is_standard_stream;
use crate::mention::Source;
use crate::mining::{self, Dataset, Miner, Settings};
use crate::{Result, output};

/// Find the combinations of feature values that tell the classes of a table apart
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  corefkit mine cars.csv --label class
  corefkit mine loans.parquet --label outcome --target default --bins 5 -o patterns.csv
  corefkit mine pairs.parquet --preset coref -o patterns.json
  corefkit mine train/ --preset coref --mentions detected --max-length 3 -o patterns.json

--preset coref stands for --label coreferent --target true --by ana_type --min-count 20
--distinct document,anaphor --min-probability 0.6 --max-length 5, on the thesis's features.
Options given beside it win. The mention, annotation and reading options are for a corpus.")]
pub(super) struct Args {
    /// A Parquet, Arrow, CSV or TSV table, its parts, or `-`; with --preset coref also a corpus
    #[arg(value_name = "T", required = true)]
    paths: Vec<PathBuf>,

    /// The column that holds the class
    #[arg(long, value_name = "COL", required_unless_present = "preset")]
    label: Option<String>,

    /// Write all patterns: as JSON, or as a table if the name ends in .csv, .tsv, .parquet or .arrow
    #[arg(long, short, value_name = "FILE")]
    output: Option<PathBuf>,

    /// How patterns are chosen
    #[arg(long, value_enum, default_value_t)]
    miner: Miner,

    /// Start from a named set of options
    #[arg(long, value_enum)]
    preset: Option<Preset>,

    /// Mine the rows with each value of this column on their own
    #[arg(long, value_name = "COL")]
    by: Option<String>,

    /// Let --min-count count the different keys in these columns, not rows
    #[arg(long, value_name = "COL,…", value_delimiter = ',')]
    distinct: Vec<String>,

    /// How many patterns of each group to list
    #[arg(long, value_name = "N", default_value_t = 20)]
    top: usize,

    /// Print all patterns as one JSON object, in place of the list
    #[arg(long)]
    json: bool,

    /// In a corpus, pair each mention with only the N nearest earlier ones
    #[arg(long, value_name = "N")]
    window: Option<NonZeroUsize>,

    #[command(flatten)]
    mentions: MentionArgs,

    #[command(flatten)]
    search: SearchArgs,

    #[command(flatten)]
    annotate: AnnotateArgs,

    #[command(flatten)]
    read: ReadArgs,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Preset {
    /// The set-up of the thesis's section 8.3, for a pair table or a corpus
    Coref,
}

pub(super) fn run(args: Args) -> Result<()> {
    let mut settings = args.settings();
    settings.validate()?;
    let stdout = Path::new("-");
    let file = args.output.as_deref().filter(|path| !is_standard_stream(path));
    if let Some(file) = file.filter(|file| !file.exists()) {
        // A folder that is missing should not show only after a long search.
        output::Output::create(file)?;
    }
    let patterns = mining::mine(&args.dataset(&mut settings)?, &settings)?;
    match file {
        Some(file) if TableFormat::of(file).is_some() => summary::table(&patterns).write(file)?,
        Some(file) => patterns.save(file)?,
        None => {}
    }
    if args.json || args.output.as_deref() == Some(stdout) {
        patterns.save(stdout)
    } else {
        print::text(summary::top_lists(&patterns, args.top))
    }
}

impl Args {
    fn settings(&self) -> Settings {
        let base = match self.preset {
            Some(Preset::Coref) => features::coref_preset(self.miner),
            None => Settings { miner: self.miner, ..Settings::default() },
        };
        let base = self.search.over(base);
        Settings {
            label: self.label.clone().unwrap_or(base.label),
            by: self.by.clone().or(base.by),
            distinct: if self.distinct.is_empty() { base.distinct } else { self.distinct.clone() },
            ..base
        }
    }

    /// Reads the columns that `settings` need, and fits `settings` to the table.
    fn dataset(&self, settings: &mut Settings) -> Result<Dataset> {
        let (label, max_memory) = (settings.label.clone(), settings.max_memory);
        let mut choose = |names: &[&str]| {
            if self.preset.is_some() && !self.search.names_columns() {
                keep_present_columns(settings, names);
            }
            frame::choose_columns(settings, names)
        };
        if self.is_corpus()? {
            let extractor = Extractor::default().mentions(self.mentions.source(Source::Gold)).window(self.window);
            let extractor = extractor.lexicon(self.mentions.lexicon()?).annotation(self.annotate.settings()?);
            return frame::pair_dataset(&self.read.open_unique(&self.paths)?, extractor, max_memory, &mut choose);
        }
        if self.window.is_some() || self.mentions.source(Source::Gold) == Source::Detected {
            log::warn!("--mentions and --window apply to a corpus; a table is mined as it is");
        }
        frame::read_dataset(
            &self.paths,
            &TableOptions { label: &label, lenient: self.read.options().lenient },
            &mut choose,
        )
    }

    fn is_corpus(&self) -> Result<bool> {
        Ok(self.preset.is_some() && (self.read.options().format.is_some() || !frame::is_table(&self.paths)?))
    }
}

/// A pair table written with `--features` may lack some of the preset's columns.
fn keep_present_columns(settings: &mut Settings, names: &[&str]) {
    let (present, absent): (Vec<_>, Vec<_>) =
        settings.columns.iter().cloned().partition(|column| names.contains(&column.as_str()));
    if !present.is_empty() && !absent.is_empty() {
        log::warn!("the table lacks these features of the preset: {}", absent.join(", "));
        settings.columns = present;
    }
}
