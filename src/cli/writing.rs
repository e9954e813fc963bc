//! The options of every command that writes a corpus.

use std::path::PathBuf;

use clap::ValueEnum;
use clap::builder::{PossibleValuesParser, TypedValueParser};

use crate::convert::{Otherwise, Renderer, Replace, Rewriting, Writer};
use crate::corpus::Corpus;
use crate::document::Format;
use crate::format::Dialect;
use crate::{Choice, Result};

#[derive(Clone, clap::Args)]
pub(super) struct WriteArgs {
    /// A file; or a folder, existing or ending in /, for a file per document. MMAX2 is always a folder
    #[arg(long, short, value_name = "OUT", default_value = "-")]
    pub output: PathBuf,

    /// The format to write [default: the one that the output's extension names]
    #[arg(long, value_name = "F", value_parser = writable())]
    pub to: Option<Format>,

    /// Write the text with each chain's name in place of these mentions; offsets gets it as resolved_text
    #[arg(long, value_name = "WHAT", value_delimiter = ',')]
    replace: Vec<Replace>,

    /// Replace a mention only if its name is at least this probable; 0 replaces all that grammar allows [default: 0.7]
    #[arg(long, value_name = "P")]
    pub min_confidence: Option<f32>,

    /// Leave a mention whose name already stands before it in its sentence
    #[arg(long)]
    pub leave_named: bool,

    /// Write the format as the scripts of some resolvers need it
    #[arg(long, value_name = "NAME")]
    pub dialect: Option<Dialect>,
}

impl WriteArgs {
    pub fn replace(&self) -> Option<Replace> {
        self.replace.iter().copied().max()
    }

    pub fn open<'a>(&self, otherwise: Otherwise, corpus: &'a Corpus) -> Result<(Renderer, Writer<'a>)> {
        let rewriting = Rewriting::asked(self.replace(), self.min_confidence, self.leave_named)?;
        let renderer = Renderer::choose(self.to, rewriting, &self.output, otherwise)?.in_dialect(self.dialect)?;
        let writer = Writer::create(corpus, &self.output, renderer.format)?;
        Ok((renderer, writer))
    }
}

/// The values of `--to`.
pub(super) fn writable() -> impl TypedValueParser<Value = Format> {
    let formats = Format::CHOICES.iter().filter(|format| format.writer().is_some());
    PossibleValuesParser::new(formats.filter_map(Format::to_possible_value)).try_map(|name| Format::named(&name))
}
