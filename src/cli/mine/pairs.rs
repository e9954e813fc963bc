//! The options that turn a corpus into pairs, which `mine` and `patterns` share.

use std::num::NonZeroUsize;

use crate::Result;
use crate::cli::annotating::AnnotateArgs;
use crate::cli::mentioning::LexiconArgs;
use crate::corpus::ReadOptions;
use crate::frame::PairOptions;
use crate::mention::Source;

#[derive(clap::Args)]
#[command(next_help_heading = "Pairs of a corpus")]
pub(in crate::cli) struct PairArgs {
    /// Where mentions come from [default: gold]
    #[arg(long, value_enum, value_name = "SOURCE")]
    mentions: Option<Source>,

    /// Pair each mention with only the N nearest earlier ones
    #[arg(long, value_name = "N")]
    window: Option<NonZeroUsize>,

    #[command(flatten)]
    lexicon: LexiconArgs,

    #[command(flatten)]
    annotate: AnnotateArgs,

    #[command(flatten)]
    read: ReadOptions,
}

impl PairArgs {
    pub(in crate::cli) fn options(&self) -> Result<PairOptions> {
        Ok(PairOptions {
            mentions: self.mentions,
            window: self.window,
            lexicon: self.lexicon.load()?,
            annotation: self.annotate.settings()?,
            read: self.read.clone(),
        })
    }
}
