//! Divides a corpus into training, development and test sets, by document.

mod part;
mod plan;
mod search;

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

pub use part::Part;
use plan::{Entry, Planner};
pub use plan::{PartSummary, Plan, Settings};

use crate::convert::{Occupied, Writer, Written};
use crate::corpus::Corpus;
use crate::document::{Document, Format};
use crate::format::{Files, Rendered};
use crate::{Error, Result};

/// A corpus and the plan for it. The corpus is read once to plan, and once more to write.
pub struct Split<'a> {
    corpus: &'a Corpus,
    /// The documents of a pipe, which cannot be read again.
    piped: Vec<Document>,
    /// Which documents go where.
    pub plan: Plan,
}

impl<'a> Split<'a> {
    /// Decides which part each document goes to.
    ///
    /// # Errors
    /// The corpus cannot be read, or the settings leave nothing to train on.
    pub fn plan(corpus: &'a Corpus, settings: Settings) -> Result<Self> {
        if settings.ratios[0] == 0.0 || !settings.ratios.iter().all(|ratio| (0.0..1e12).contains(ratio)) {
            return Err(Error::Usage("the ratios are three numbers such as 80,10,10, the first above 0".into()));
        }
        let (mut planner, mut piped, has_pipe) = (Planner::default(), Vec::new(), corpus.has_pipe());
        corpus.for_each(
            |document| Ok((Entry::of(&document, &settings), has_pipe.then_some(document))),
            |(entry, document)| {
                planner.add(entry);
                piped.extend(document);
                Ok(())
            },
        )?;
        let plan = planner.plan(settings)?;
        for (part, _) in plan
            .parts
            .iter()
            .filter(|&(&part, summary)| summary.names.is_empty() && plan.settings.ratios[part as usize] > 0.0)
        {
            log::warn!("there are too few documents for a {} set", part.name());
        }
        Ok(Self { corpus, piped, plan })
    }

    /// Writes `train`, `dev` and `test` into a folder, as far as they have documents.
    ///
    /// # Errors
    /// A part cannot be written, would replace a file of the corpus, or would be mixed with an earlier split.
    pub fn write(self, folder: &Path, format: Format) -> Result<Plan> {
        if folder == Path::new("-") {
            return Err(Error::Usage("a split is three files: name a folder with -o".into()));
        }
        let mut writers = BTreeMap::new();
        for (&part, summary) in &self.plan.parts {
            let path = part_path(folder, part, format);
            if self.corpus.reads_from(&path) {
                return Err(Error::Usage(format!(
                    "{} is part of the input: choose another folder with -o",
                    path.display()
                )));
            }
            if !summary.names.is_empty() {
                writers.insert(part, Writer::create(self.corpus, &path, format)?);
            } else if path.exists() {
                return Err(Error::Usage(format!(
                    "{} is from an earlier split, and this one has no such part: remove it, or choose another folder",
                    path.display()
                )));
            }
        }
        let render = |document: Document| {
            Ok((self.plan.part_of(&document), Occupied::default().note(&document, Rendered::new(&document, format)?)))
        };
        let mut store = |(part, rendered): (Option<Part>, Written)| {
            let writer = part.and_then(|part| writers.get_mut(&part));
            writer.ok_or_else(|| Error::Data("the corpus changed while it was being split".into()))?.write(rendered)
        };
        if self.corpus.has_pipe() {
            self.piped.into_iter().try_for_each(|document| store(render(document)?))?;
        } else {
            self.corpus.for_each(render, store)?;
        }
        let checked = writers.into_values().map(Writer::checked).collect::<Result<Vec<_>>>()?;
        checked.into_iter().try_for_each(|writer| writer.finish().map(drop))?;
        Ok(self.plan)
    }
}

/// A folder, unless the format has one file for many documents.
fn part_path(folder: &Path, part: Part, format: Format) -> PathBuf {
    let extension = format.writer().filter(|writer| writer.files == Files::Shared).map(|writer| writer.extension);
    folder.join(part.name()).with_extension(extension.unwrap_or_default())
}
