//! Writes a corpus in a format, and computes what that format needs and the documents lack.
//!
//! ```no_run
//! use corefkit::convert::{self, Options};
//! use corefkit::corpus::{Corpus, ReadOptions};
//!
//! let corpus = Corpus::open(&["train.conll"], &ReadOptions::default())?;
//! for (loss, count) in convert::write(&corpus, "train.jsonl", &Options::default())?.iter() {
//!     println!("{count} {loss}");
//! }
//! # Ok::<(), corefkit::Error>(())
//! ```

mod holdings;
mod renderer;
mod writer;

use std::path::Path;

pub(crate) use renderer::{Otherwise, Renderer};
pub(crate) use writer::{Occupied, Writer, Written};

pub use crate::answers::{Replace, Replacement, Rewriting, Rewritten};
use crate::corpus::Corpus;
use crate::document::{Document, Format, Layer};
use crate::format::{Dialect, Losses};
use crate::{Error, Result, annotate};

/// Settings for [`write()`].
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Options {
    /// The format to write, instead of the one that the output's extension names.
    pub format: Option<Format>,
    /// In `text`, and beside the text in `offsets`, put names in place of these mentions.
    pub replace: Option<Replace>,
    /// With `replace`, how probable a name must be. See [`Rewriting`] for the default.
    pub min_confidence: Option<f32>,
    /// With `replace`, leave a mention whose name already stands before it in its sentence.
    pub leave_named: bool,
    /// Write `conll2012` or `jsonlines` as the scripts of some resolvers need it.
    pub dialect: Option<Dialect>,
    /// Fail, and write nothing, if the format cannot hold everything.
    pub lossless: bool,
    /// In CoNLL-U, do not derive dependencies from constituent trees.
    pub no_derive: bool,
    /// Join the sentences that a mention reaches over, which udapi needs.
    pub join_sentences: bool,
    /// Leave out the entities that have one mention.
    pub drop_singletons: bool,
}

/// Writes a corpus to a file, to a folder (one that exists, or a path that ends in a slash) or to `-`.
/// Returns what the format could not hold. A file of the corpus is replaced only if nothing in it is lost.
pub fn write(corpus: &Corpus, path: impl AsRef<Path>, options: &Options) -> Result<Losses> {
    let path = path.as_ref();
    let rewriting = Rewriting::asked(options.replace, options.min_confidence, options.leave_named)?;
    let renderer = Renderer::choose(options.format, rewriting, path, Otherwise::Refuse)?.in_dialect(options.dialect)?;
    let format = renderer.format;
    let mut writer = Writer::create(corpus, path, format)?;
    let render = |mut document: Document| {
        if options.replace.is_some() && document.origin.lacks_coreference {
            let message = "this text has no chains to take names from; `resolve --replace` finds them first";
            return Err(Error::input(document.origin.place, message));
        }
        if format == Format::Conllu && !options.no_derive && lacks_derivable_syntax(&document) {
            annotate::complete(&mut document, &syntax())?;
        }
        if options.drop_singletons {
            document.drop_singletons();
        }
        let may_join =
            options.join_sentences && (document.carried_format != Format::Conllu || document.source().is_some());
        let breaks = if may_join { document.join_crossed_sentences() } else { 0 };
        Ok((renderer.render(document)?, breaks))
    };
    let mut removed_breaks = 0;
    corpus.for_each(render, |(rendered, breaks)| {
        removed_breaks += breaks;
        writer.write(rendered)
    })?;
    if removed_breaks > 0 {
        log::info!("sentence breaks removed inside mentions: {removed_breaks}");
    }
    if options.lossless && !writer.losses().is_empty() {
        let losses = writer.losses();
        return Err(Error::Data(format!("--lossless: {format} cannot hold everything in the input:{losses}")));
    }
    writer.finish()
}

/// Whether it has trees but no dependencies, or a parse but no universal tags. A file that is CoNLL-U stays as it is.
fn lacks_derivable_syntax(document: &Document) -> bool {
    let lacks_universal_tags = || {
        document.has(Layer::Tags)
            && document.words.iter().all(|word| word.upos.is_empty())
            && annotate::is_english(document)
    };
    document.carried_format != Format::Conllu
        && if document.has(Layer::Dependencies) { lacks_universal_tags() } else { document.has(Layer::Trees) }
}

fn syntax() -> annotate::Settings {
    annotate::Settings::default().only(&[Layer::Tags, Layer::Dependencies])
}

impl Document {
    /// A name for each of the [`clusters`](Self::clusters), as `offsets` has them. English is parsed if it has to be.
    pub fn cluster_names(&self) -> Result<Vec<String>> {
        let mut names = renderer::parsed_for_names(self.clone())?.chain_names();
        names.retain(|name| !name.is_empty());
        Ok(names)
    }

    /// The text, with each chain's name in place of those English third-person pronouns that are sure. A possessive
    /// becomes `Name's`, reflexives stay, and so does every other character.
    ///
    /// ```
    /// use corefkit::document::{Coreference, Document, Span};
    ///
    /// let mut document = Document::from_text("note", "Mary lost her keys.");
    /// document.set_coreference(Coreference::from_clusters([[Span::new(0, 0), Span::new(2, 2)]]));
    /// assert_eq!(document.replace_pronouns()?, "Mary lost Mary's keys.");
    /// # Ok::<(), corefkit::Error>(())
    /// ```
    pub fn replace_pronouns(&self) -> Result<String> {
        Ok(self.rewrite(&Rewriting::default())?.text)
    }

    /// The same with settings, and with a list of the edits.
    pub fn rewrite(&self, rewriting: &Rewriting) -> Result<Rewritten> {
        let parsed = renderer::parsed_for_names(self.clone())?;
        Ok(crate::answers::rewrite(&parsed, &parsed.surface(), rewriting))
    }
}
