//! The options of every command that scores.

use std::path::{Path, PathBuf};

use super::annotating::AnnotateArgs;
use crate::corpus::{Corpus, ReadOptions};
use crate::score::{self, Importance, Matching, Preset, Scorer, Settings, Singletons, Zeros};
use crate::{Error, Result, input};

/// What is scored, and when two mentions are the same.
#[derive(Clone, clap::Args)]
pub struct ConventionArgs {
    /// The conventions to start from; the options below override them
    #[arg(long, value_enum, value_name = "NAME", default_value_t)]
    preset: Preset,

    /// When a mention in the response counts as the same as one in the key [default: by the preset]
    #[arg(long = "match", value_name = "HOW")]
    matching: Option<Matching>,

    /// Whether entities with one mention count [default: by the preset]
    #[arg(long, value_name = "WHAT")]
    singletons: Option<Singletons>,

    /// How zeros (dropped pronouns) in the key and the response are matched [default: by the preset]
    #[arg(long, value_name = "HOW")]
    zeros: Option<Zeros>,

    /// How much an entity weighs in LEA
    #[arg(long, value_enum, value_name = "MEASURE", default_value_t)]
    importance: Importance,

    /// Leave verbs and clauses out of both sides
    #[arg(long)]
    np_only: bool,
}

impl ConventionArgs {
    /// The preset's settings, with those that were given in their place.
    pub fn settings(&self) -> Settings {
        let preset = Settings::from(self.preset);
        Settings {
            matching: self.matching.unwrap_or(preset.matching),
            singletons: self.singletons.unwrap_or(preset.singletons),
            zeros: self.zeros.unwrap_or(preset.zeros),
            importance: self.importance,
            np_only: self.np_only,
            ..preset
        }
    }
}

#[derive(Clone, clap::Args)]
#[command(next_help_heading = "Scoring")]
pub(super) struct ScoringArgs {
    #[command(flatten)]
    conventions: ConventionArgs,

    /// Leave out of the key the mentions that this file of detected mentions lacks
    #[arg(long, value_name = "PATH")]
    detected: Option<PathBuf>,

    /// A metric was asked for that only the CorefUD preset counts by itself.
    #[arg(skip)]
    pub corefud_metrics: bool,

    #[command(flatten)]
    pub read: ReadOptions,

    #[command(flatten)]
    pub annotate: AnnotateArgs,
}

impl ScoringArgs {
    fn settings(&self) -> Settings {
        let settings = self.conventions.settings();
        Settings { corefud_metrics: self.corefud_metrics || settings.corefud_metrics, ..settings }
    }

    /// The scorer, for a command that reads these other paths.
    pub fn scorer<'a>(&'a self, paths: impl IntoIterator<Item = &'a PathBuf>) -> Result<Scorer> {
        if paths.into_iter().chain(&self.detected).filter(|path| input::is_standard_stream(path)).count() > 1 {
            return Err(Error::Usage("only one input can be `-`".into()));
        }
        let scorer = Scorer::new(self.settings()).with_annotation(self.annotate.settings()?);
        match &self.detected {
            Some(path) => Ok(scorer.with_detected(self.response(path)?)),
            None => Ok(scorer),
        }
    }

    /// The options that choose documents or join syntax are for the key alone.
    pub fn unselective(&self) -> ReadOptions {
        score::unselective(&self.read)
    }

    pub fn key(&self, path: &Path) -> Result<Corpus> {
        score::open_key(&[path], &self.read)
    }

    pub fn response(&self, path: &Path) -> Result<Corpus> {
        score::open_response(&[path], &self.read)
    }
}
