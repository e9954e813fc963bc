//! A model is run as it learned: on the same kind of mentions, with its lexicon, its annotator and its extra columns.

use indicatif::HumanBytes;

use super::{Header, ModelName, Options, Preparation, Resolver, Takes};
use crate::document::{Document, Layer};
use crate::features::{Extra, Input};
use crate::lexicon::Lexicon;
use crate::mention::Source;
use crate::{Error, Result, limits, wording};

/// In a header, the annotator or the lexicon that corefkit comes with.
const BUILT_IN: &str = "built-in";

impl Resolver {
    /// The mentions to resolve where the user has named none: those that the extra tables number, else detected ones.
    ///
    /// # Errors
    /// The model learned on gold mentions. It is far worse on detected ones, and gold ones are part of the answer.
    pub fn usual_mentions(&self, extra: &Extra) -> Result<Source> {
        let own = self.learned_header().map_or(Source::Detected, |header| header.mentions);
        match extra.mentions() {
            Some(numbered) if numbered == own => Ok(own),
            None if own == Source::Detected => Ok(own),
            _ => Err(Error::Usage(format!(
                "the model was trained with --mentions {own}: say that here too or, though it does worse on others, \
                 name those with --mentions"
            ))),
        }
    }

    fn learned_header(&self) -> Option<&Header> {
        self.header().filter(|header| header.model != ModelName::Sieve)
    }

    /// Refuses the options that the model would ignore, and the lack of those that it needs.
    pub(super) fn check_options(&self, options: &Options) -> Result<()> {
        let (model, Preparation { mentions, extra, lexicon, .. }) = (self.name(), &options.preparation);
        if *mentions == Source::Gold || extra.columns().next().is_some() || !lexicon.has_no_entries() {
            model.require(Takes::Mentions, "--mentions gold, --lexicon or --extra")?;
        }
        if !lexicon.known.is_empty() {
            model.require(Takes::Mentions, "--names")?;
        }
        options.encoder.iter().try_for_each(|_| model.require(Takes::Encoder, "--encoder"))?;
        model.require_pairs(options.decoder)?;
        let needed: Vec<Input> = self.header().into_iter().flat_map(Header::extra_columns).collect();
        let lacking = needed.iter().filter(|&needed| !extra.columns().any(|column| *needed == column.into()));
        let lacking: Vec<_> =
            lacking.map(|input| format!("`{}` for {}s", input.to_string().escape_debug(), input.unit())).collect();
        if !lacking.is_empty() {
            let lacking = lacking.join(", ");
            return Err(Error::Data(format!(
                "the model was trained with extra columns; give these with --extra: {lacking}"
            )));
        }
        Ok(())
    }

    /// What is worth checking only once for a corpus.
    pub(super) fn check_inputs(&self, Preparation { lexicon, extra, .. }: &Preparation) -> Result<()> {
        let needed: Vec<Input> = self.header().into_iter().flat_map(Header::extra_columns).collect();
        if let Some(table) = extra.table_without(|column| needed.contains(&column.into())) {
            return Err(Error::Usage(format!("--extra {table}: the model was trained with none of its columns")));
        }
        let unused: Vec<_> = extra.columns().filter(|&it| !needed.contains(&it.into())).map(|it| &*it.name).collect();
        if !unused.is_empty() {
            log::warn!("the model was not trained with these extra columns, and ignores them: {}", unused.join(", "));
        }
        self.check_lexicon(lexicon)
    }

    /// Entries that are added to the built-in ones only tell a model more.
    pub(super) fn check_lexicon(&self, lexicon: &Lexicon) -> Result<()> {
        match self
            .learned_header()
            .filter(|it| it.model.takes(Takes::Mentions))
            .and_then(|header| header.lexicon.as_deref())
        {
            Some(own) if own != BUILT_IN && own != lexicon.name() => Err(Error::Usage(
                "the model was trained with a --lexicon that is not given here: give the same files".into(),
            )),
            _ => Ok(()),
        }
    }

    /// Fails if the document would get its syntax from another annotator than the model's training data did.
    pub(super) fn check_annotator(&self, document: &Document, preparation: &Preparation) -> Result<()> {
        let has_syntax = document.has(Layer::Tags) && (document.has(Layer::Dependencies) || document.has(Layer::Trees));
        let own = self.learned_header().filter(|header| header.model.takes(Takes::Mentions));
        let Some(own) = own.and_then(|header| header.annotator.as_deref()).filter(|_| !has_syntax) else {
            return Ok(());
        };
        let (given, is_named) = (preparation.annotation.annotator_name(), preparation.annotation.names_annotator());
        let advice = match own {
            _ if own == given || document.words.is_empty() => return Ok(()),
            BUILT_IN => {
                log::warn!("the model has not learned on the work of this --annotate or --annotator, and may do worse");
                return Ok(());
            }
            "none" if is_named => return Ok(()),
            "none" => "with --annotate never: say that here too, or name an --annotator",
            _ => "with an --annotator that is not given here: give the same file",
        };
        Err(Error::Usage(format!("the model was trained {advice}")))
    }
}

/// Refuses a document that is too long for the free memory. A failed allocation would end the process.
pub(super) fn check_memory(document: &Document) -> Result<()> {
    const BYTES_PER_WORD: u64 = 1_200;
    // Asking the system takes longer than resolving a short text.
    const SHORT: usize = 50_000;
    let (words, needed) = (document.words.len(), document.words.len() as u64 * BYTES_PER_WORD);
    let Some(free) = (words > SHORT).then(limits::free_memory).flatten().filter(|&free| free < needed) else {
        return Ok(());
    };
    let (words, needed, free) = (wording::count(words as u64), HumanBytes(needed), HumanBytes(free));
    let message = format!("{words} words in one document need about {needed}, and {free} are free; split the text");
    Err(Error::input(document.origin.place.clone(), message))
}
