//! The keywords that many calls share.

use std::path::PathBuf;

use corefkit::cli::AnnotateArgs;
use corefkit::convert::Replace;
use corefkit::corpus::ReadOptions;
use corefkit::lexicon::Lexicon;
use corefkit::mention::Source as Mentions;
use corefkit::resolve::Preparation;
use corefkit::score::Singletons;
use corefkit::{Choice, Result, annotate, frame};

use crate::keywords::{Keywords, wrong};
use crate::source::Input;

impl Keywords {
    pub fn reading(&mut self) -> Result<ReadOptions> {
        let mut options: ReadOptions = self.fill()?;
        options.map = self.flag("map")?;
        Ok(options)
    }

    /// For calls whose results name documents, so that two of one name are an error.
    pub fn reading_unique(&mut self) -> Result<ReadOptions> {
        let mut options = self.reading()?;
        options.unique_names = true;
        Ok(options)
    }

    pub fn annotation(&mut self) -> Result<annotate::Settings> {
        self.fill::<AnnotateArgs>()?.settings()
    }

    pub fn lexicon(&mut self) -> Result<Lexicon> {
        Lexicon::with_files(&self.list::<PathBuf>("lexicon")?)
    }

    /// For tables: the mentions are `usual`, unless the call or its extra tables say otherwise.
    pub fn preparation(&mut self, usual: Mentions, extra: &[Input]) -> Result<Preparation> {
        self.preparation_by(extra, |preparation| Ok(preparation.extra.mentions().unwrap_or(usual)))
    }

    /// `usual` gives the mentions where the call does not.
    pub fn preparation_by(
        &mut self,
        extra: &[Input],
        usual: impl FnOnce(&Preparation) -> Result<Mentions>,
    ) -> Result<Preparation> {
        let mut preparation = Preparation::default();
        preparation.annotation = self.annotation()?;
        preparation.lexicon = self.lexicon()?;
        preparation.extra = frame::read_extra(extra.iter().map(Input::table).collect::<Result<Vec<_>>>()?)?;
        preparation.mentions = self.choice("mentions")?.map_or_else(|| usual(&preparation), Ok)?;
        Ok(preparation)
    }

    /// The most that `replace` lists.
    pub fn replace(&mut self) -> Result<Option<Replace>> {
        let asked = self
            .names("replace")?
            .into_iter()
            .map(|name| Replace::named(&name).map_err(|error| wrong("replace", error)));
        Ok(asked.collect::<Result<Vec<_>>>()?.into_iter().max())
    }

    pub fn keeps_singletons(&mut self, usual: Singletons) -> Result<bool> {
        Ok(self.choice("singletons")?.unwrap_or(usual) == Singletons::Keep)
    }
}
