//! The options of the commands that work on mentions.

use std::path::PathBuf;

use crate::corpus::ReadOptions;
use crate::features::Extra;
use crate::frame::{self, UserTable};
use crate::lexicon::Lexicon;
use crate::mention::Source;
use crate::resolve::Preparation;
use crate::{Result, annotate};

/// `--lexicon` alone, for commands that fix where mentions come from.
#[derive(Debug, clap::Args)]
pub(crate) struct LexiconArgs {
    /// More gender, number and animacy entries: lines of `PHRASE<tab>female singular`, or Bergsma
    /// and Lin's gender file. May be repeated
    #[arg(long = "lexicon", value_name = "FILE")]
    files: Vec<PathBuf>,
}

impl LexiconArgs {
    pub fn load(&self) -> Result<Lexicon> {
        Lexicon::with_files(&self.files)
    }
}

#[derive(Debug, clap::Args)]
pub(super) struct ExtraArgs {
    /// A table of your own features, keyed by `document, mention` or by `document, anaphor, antecedent`
    #[arg(long, value_name = "T", num_args = 1..)]
    extra: Vec<PathBuf>,
}

impl ExtraArgs {
    pub fn read(&self, read: &ReadOptions) -> Result<Extra> {
        let encoding = read.encoding.as_deref();
        frame::read_extra(self.extra.iter().map(|path| UserTable::file(path, encoding)))
    }
}

#[derive(Debug, clap::Args)]
pub(super) struct NamesArgs {
    /// A table of known entities: `name`, and `aliases` with `;` between them. Two rows are never one entity
    #[arg(long, value_name = "T")]
    names: Option<PathBuf>,
}

impl NamesArgs {
    pub fn add_to(&self, preparation: &mut Preparation, read: &ReadOptions) -> Result<()> {
        let encoding = read.encoding.as_deref();
        let names = self.names.as_ref().map(|path| frame::read_names(UserTable::file(path, encoding)));
        preparation.lexicon.known = names.transpose()?.unwrap_or_default();
        Ok(())
    }
}

#[derive(Debug, clap::Args)]
pub(crate) struct MentionArgs {
    /// Where mentions come from [default: those that your table numbers; else gold for tables, detected for resolvers]
    #[arg(long, value_enum, value_name = "SOURCE")]
    mentions: Option<Source>,

    #[command(flatten)]
    lexicon: LexiconArgs,
}

impl MentionArgs {
    /// The chosen source, or the command's default.
    pub fn source(&self, default: Source) -> Source {
        self.mentions.unwrap_or(default)
    }

    pub fn lexicon_files(&self) -> &[PathBuf] {
        &self.lexicon.files
    }

    pub fn lexicon(&self) -> Result<Lexicon> {
        self.lexicon.load()
    }

    /// `usual` gives the mentions where `--mentions` does not.
    pub fn preparation(
        &self,
        annotation: annotate::Settings,
        extra: Extra,
        usual: impl FnOnce(&Preparation) -> Result<Source>,
    ) -> Result<Preparation> {
        let preparation = Preparation { annotation, lexicon: self.lexicon()?, extra, ..Preparation::default() };
        Ok(Preparation { mentions: self.mentions.map_or_else(|| usual(&preparation), Ok)?, ..preparation })
    }
}
