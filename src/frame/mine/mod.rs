//! Mining a table, a frame or a corpus, with all that `corefkit mine` and `corefkit patterns` do.

mod columns;
mod excerpts;
mod rows;

use std::path::Path;

use polars::prelude::DataFrame;

use self::rows::Opened;
pub use self::rows::{PairOptions, Rows};
use super::batch::to_frame;
use super::table::Table;
use super::write::TableFormat;
use crate::mining::{self, EVIDENCE, Example, Options, Pattern, Patterns, Settings, Summary};
use crate::{Error, Result, features};

/// Mines `rows`, as `corefkit mine` does. Paths are read as a corpus only with a preset.
///
/// ```
/// use corefkit::frame::{self, PairOptions, Rows, polars::df};
/// use corefkit::mining::Options;
///
/// let sky = Vec::from_iter((0..60).map(|day| if day % 3 == 0 { "grey" } else { "blue" }));
/// let days = df!("sky" => sky, "rain" => Vec::from_iter((0..60).map(|day| day % 3 == 0))).unwrap();
/// let mut options = Options::default();
/// (options.label, options.target) = (Some("rain".into()), Some("true".into()));
/// let patterns = frame::mine(Rows::Frame(&days), &options, &PairOptions::default())?;
/// assert_eq!(patterns.summary().groups[0].summary[0].reading, "sky is grey");
/// assert_eq!(patterns.to_frame()?.height(), 1);
/// # Ok::<(), corefkit::Error>(())
/// ```
///
/// # Errors
/// The rows cannot be read, or [`mining::mine`] fails.
pub fn mine(rows: Rows, options: &Options, pairs: &PairOptions) -> Result<Patterns> {
    if options.preset.is_none() && options.label.is_none() {
        return Err(Error::Usage("give --label or --preset".into()));
    }
    let base = options.preset.map_or_else(Settings::default, |preset| features::preset(preset, options.miner));
    let mut settings = options.over(base.clone());
    settings.validate()?;
    let rows = Opened::new(rows, options.preset.is_some(), pairs, None)?;
    let asked = settings.clone();
    let mut choose = |names: &[&str]| columns::choose(&mut settings, options, &base, names, rows.source().is_some());
    let dataset = columns::with_entities(rows.dataset(&asked, &mut choose)?, &settings)?;

    let mut patterns = mining::search(&dataset, &settings)?;
    drop(dataset);
    patterns.corpus = rows.source();
    rows.add_words(
        patterns.summaries.iter_mut().flat_map(|stored| &mut stored.rows).flat_map(|row| &mut row.examples),
    )?;
    Ok(patterns)
}

/// The summary of `patterns`, with each row measured on `test`, as `corefkit patterns --test` gives it.
///
/// A corpus is paired as the mined one was, unless `pairs` says otherwise. A row whose own examples have no words
/// takes examples from `test`, if those have more to show.
///
/// # Errors
/// The test data cannot be read, or lacks a column that the summary has.
pub fn test_patterns(patterns: &Patterns, test: Rows, pairs: &PairOptions) -> Result<Summary> {
    test_summary(patterns.summary(), patterns, test, pairs)
}

/// The same for any rows that were made from `patterns`.
pub(crate) fn test_summary(
    mut summary: Summary,
    patterns: &Patterns,
    test: Rows,
    pairs: &PairOptions,
) -> Result<Summary> {
    let settings = &patterns.settings;
    let mut needed: Vec<String> = settings.by.iter().chain([&settings.label]).cloned().collect();
    needed.extend(summary.rows().flat_map(|row| &row.items).map(|item| item.column().to_owned()));
    let test = Opened::new(test, true, pairs, patterns.corpus)?;
    let is_corpus = test.source().is_some();
    let mut choose = |names: &[&str]| {
        mining::require_columns("--test", &needed, names)?;
        let evidence = if is_corpus { &mining::PAIR_KEY[..] } else { &EVIDENCE };
        Ok(names.iter().map(|name| needed.iter().any(|wanted| wanted == name) || evidence.contains(name)).collect())
    };
    let mut found = summary.test(settings, &test.dataset(settings, &mut choose)?)?;

    let has_words =
        |examples: &[Example]| examples.iter().flat_map(|shown| &shown.anaphor).any(|own| !own.text.is_empty());
    summary.rows().zip(&mut found).filter(|(row, _)| has_words(&row.examples)).for_each(|(_, found)| found.clear());
    test.add_words(found.iter_mut().flatten())?;
    for (row, found) in summary.rows().zip(found) {
        if row.examples.is_empty() || has_words(&found) {
            row.examples = found;
        }
    }
    Ok(summary)
}

impl Patterns {
    /// A row for each pattern: `group, items, class, length, cover, support, probability, g2, p_value`.
    ///
    /// # Errors
    /// Polars cannot build the frame.
    pub fn to_frame(&self) -> Result<DataFrame> {
        let table = self.table();
        to_frame(&table.fields(), &table)
    }

    /// Writes what `mine -o` does: the table of [`Self::to_frame`] if the name ends in `.csv`, `.tsv`, `.parquet` or
    /// `.arrow`, and else the JSON of [`Self::save`].
    ///
    /// # Errors
    /// The file cannot be written; an earlier file of that name then stays as it was.
    pub fn export(&self, path: impl AsRef<Path>) -> Result<()> {
        let path = path.as_ref();
        if TableFormat::of(path).is_some() { self.table().write(path) } else { self.save(path) }
    }

    fn table(&self) -> Table {
        let rows = || self.groups.iter().flat_map(|group| &group.patterns);
        let groups = self.groups.iter().flat_map(|group| group.patterns.iter().map(|_| group.group.as_ref()));
        Table::default()
            .optional_text("group", groups)
            .text("items", rows().map(Pattern::to_string))
            .text("class", rows().map(|pattern| &pattern.class))
            .integer("length", rows().map(|pattern| pattern.items.len() as i64))
            .integer("cover", rows().map(|pattern| i64::from(pattern.cover)))
            .integer("support", rows().map(|pattern| i64::from(pattern.support)))
            .float("probability", rows().map(|pattern| pattern.probability))
            .float("g2", rows().map(|pattern| pattern.g2))
            .float("p_value", rows().map(|pattern| pattern.p_value))
    }
}
