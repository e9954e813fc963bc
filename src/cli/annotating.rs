//! The options of every command that fills in missing annotation.

use std::path::PathBuf;

use crate::Result;
use crate::annotate::{Annotator, Mode, Settings};

/// When missing layers are computed, and by which model.
#[derive(Clone, Debug, Default, clap::Args)]
#[command(next_help_heading = "Annotation")]
pub struct AnnotateArgs {
    /// When to compute tags, lemmas, morphology, dependencies and names
    #[arg(long, value_enum, value_name = "WHEN", default_value_t)]
    annotate: Mode,

    /// A model from `train-annotator`, or `english` to use the built-in one on any text
    #[arg(long, value_name = "FILE")]
    annotator: Option<PathBuf>,
}

impl AnnotateArgs {
    /// Settings for all layers, which [`Settings::only`] and [`Settings::without`] narrow.
    pub fn settings(&self) -> Result<Settings> {
        let settings = Settings::new(self.annotate);
        match &self.annotator {
            Some(path) => Ok(settings.with_annotator(Annotator::open(path)?)),
            None => Ok(settings),
        }
    }
}
