//! Writing corpora: documents are rendered apart, on any thread, and written in order.

pub(super) mod bracketing;
pub(super) mod flat;
mod folder;

use std::collections::BTreeSet;
use std::io::Write;
use std::path::{Path, PathBuf};

use super::conllu::{self, Sequence};
use super::descriptor::{Files, Holds, Writer};
use super::dialect::{self, Dialect};
use super::loss::Losses;
use super::text::write::Texts;
use super::{brat, inline, mmax};
use crate::answers::{self, Rewriting, Rewritten};
use crate::document::{Document, Format};
use crate::error::{Error, Result};
use crate::input;
use crate::output::Output;
use folder::Folder;

/// A document in the notation of a format, ready for a [`CorpusWriter`].
#[derive(Debug)]
pub struct Rendered {
    key: String,
    body: Body,
    losses: Losses,
    /// In a rewritten text, how many mentions were not sure enough to replace.
    pub(crate) left: usize,
}

#[derive(Debug)]
pub(super) enum Body {
    Text(String),
    Prose(String),
    Conllu(Box<conllu::Draft>),
    Project(mmax::Files),
    Standoff(brat::Files),
}

impl Rendered {
    /// Renders a document. It fails for a format that cannot be written, and for `gap` if it is no row of GAP.
    pub fn new(document: &Document, format: Format) -> Result<Self> {
        Self::render(document, format, None)
    }

    /// The same as the scripts of some resolvers need it.
    pub fn in_dialect(document: &Document, format: Format, dialect: Dialect) -> Result<Self> {
        dialect.check(format)?;
        let mut rendered = match dialect {
            Dialect::E2e => Self::new(&dialect::like_ontonotes(document, format), format)?,
            Dialect::Tags => {
                let mut losses = Losses::default();
                losses.add_source(document);
                let body = Body::Text(inline::write::with_tags(document, &mut losses));
                Self { key: document.key(), body, losses, left: 0 }
            }
        };
        rendered.losses.add_carried(document);
        Ok(rendered)
    }

    /// The same for `text` or `offsets`, with names in place of pronouns.
    pub(crate) fn rewritten(document: &Document, format: Format, rewriting: &Rewriting) -> Result<Self> {
        Self::render(document, format, Some(&answers::rewrite(document, &document.surface(), rewriting)))
    }

    fn render(document: &Document, format: Format, rewritten: Option<&Rewritten>) -> Result<Self> {
        let mut losses = Losses::default();
        if !format.holds(Holds::Text) {
            losses.add_source(document);
        }
        if !format.holds(Holds::Extras) && format != document.carried_format {
            losses.add_carried(document);
        }
        let body = (writer_of(format)?.render)(document, rewritten, &mut losses)?;
        Ok(Self { key: document.key(), body, losses, left: rewritten.map_or(0, |rewritten| rewritten.left) })
    }

    /// What the format could not hold of this document.
    pub fn losses(&self) -> &Losses {
        &self.losses
    }
}

/// Writes documents to one file, or to a file each. Nothing is in place before [`finish`](Self::finish).
///
/// ```no_run
/// use corefkit::corpus::{Corpus, ReadOptions};
/// use corefkit::document::Format;
/// use corefkit::format::{CorpusWriter, Rendered};
///
/// let corpus = Corpus::open(&["train.conll"], &ReadOptions::default())?;
/// let mut writer = CorpusWriter::create("train.conllu", Format::Conllu)?;
/// corpus.for_each(|document| Rendered::new(&document, Format::Conllu), |rendered| writer.write(rendered))?;
/// writer.finish()?;
/// # Ok::<(), corefkit::Error>(())
/// ```
pub struct CorpusWriter {
    path: PathBuf,
    format: Format,
    writer: &'static Writer,
    target: Target,
    texts: Texts,
    documents: usize,
    /// Beside an `.ann` file, its text.
    text_file: Option<Output>,
    losses: Losses,
}

enum Target {
    File(Box<Output>, Box<Sequence>),
    Folder(Box<Folder>),
}

impl CorpusWriter {
    /// Starts an output. It is a folder if `path` is one or ends in a slash, and for MMAX2 always.
    /// A file of brat or WebAnno holds one document, so there a path is a folder unless it ends in `.ann` or `.tsv`.
    pub fn create(path: impl AsRef<Path>, format: Format) -> Result<Self> {
        let path = path.as_ref();
        let (writer, is_stdout) = (writer_of(format)?, path == Path::new("-"));
        let Writer { extension, files, .. } = *writer;
        let needs_folder = match files {
            Files::Project if is_stdout => {
                return Err(Error::Usage(format!("a project of {format} is a folder: name one with -o")));
            }
            Files::TwoEach if is_stdout => {
                return Err(Error::Usage(format!(
                    "{format} has two files for a document: name a folder or an .{extension} file with -o"
                )));
            }
            Files::Project => true,
            Files::OneEach | Files::TwoEach => input::extension(input::uncompressed_name(path)) != extension,
            Files::Shared => false,
        };
        let is_folder = needs_folder || path.is_dir() || path.to_string_lossy().ends_with(std::path::is_separator);
        let target = if is_folder && !is_stdout {
            Target::Folder(Folder::create(path, format.into())?.into())
        } else {
            Target::File(Box::new(Output::holding(path, format.into())?), Box::default())
        };
        Ok(Self {
            path: path.to_owned(),
            format,
            writer,
            target,
            texts: Texts::default(),
            documents: 0,
            text_file: None,
            losses: Losses::default(),
        })
    }

    /// Appends a document, which must have been rendered in this writer's format.
    pub fn write(&mut self, rendered: Rendered) -> Result<()> {
        self.losses.merge(&rendered.losses);
        self.documents += 1;
        match (&mut self.target, rendered.body) {
            (Target::File(..), _) if self.documents > 1 && self.writer.files != Files::Shared => {
                Err(Error::Usage(format!("a file of {} holds one document: name a folder with -o", self.format)))
            }
            (Target::File(output, _), Body::Standoff(mut files)) => {
                self.text_file = text_beside(&self.path, &mut files)?;
                output.write_all(files.annotations.as_bytes()).map_err(Error::io(&self.path))
            }
            (Target::Folder(folder), Body::Standoff(files)) => folder.add_standoff(&rendered.key, &files),
            (Target::File(output, _), Body::Text(text)) => {
                output.write_all(text.as_bytes()).map_err(Error::io(&self.path))
            }
            (Target::File(output, sequence), Body::Conllu(draft)) => {
                sequence.write(*draft, output).map(|losses| self.losses.merge(&losses)).map_err(Error::io(&self.path))
            }
            (Target::File(output, _), Body::Prose(text)) => {
                self.texts.write(&text, output).map_err(Error::io(&self.path))
            }
            (Target::File(..), Body::Project(_)) => Err(Error::Usage("an MMAX2 project needs a folder".into())),
            (Target::Folder(folder), Body::Text(text) | Body::Prose(text)) => {
                folder.add_document(&rendered.key, self.writer.extension, &text)
            }
            (Target::Folder(folder), Body::Conllu(draft)) => {
                folder.add_document(&rendered.key, self.writer.extension, &draft.alone())
            }
            (Target::Folder(folder), Body::Project(files)) => folder.add_project(files),
        }
    }

    /// What the format could not hold of the documents so far.
    pub fn losses(&self) -> &Losses {
        &self.losses
    }

    pub(crate) fn is_folder(&self) -> bool {
        matches!(self.target, Target::Folder(_))
    }

    /// Whether a file in its folder would be one of its documents.
    pub(crate) fn is_document(&self, path: &Path) -> bool {
        input::extension(path) == self.writer.extension
    }

    /// Where the documents so far will go.
    pub(crate) fn places(&self) -> Result<BTreeSet<PathBuf>> {
        let Target::Folder(folder) = &self.target else { return Ok([self.path.clone()].into()) };
        Ok(folder.draft.files()?.into_iter().map(|(_, place)| place).filter(|place| self.is_document(place)).collect())
    }

    /// Puts the output in place, and warns of what the format could not hold.
    pub fn finish(self) -> Result<Losses> {
        match self.target {
            Target::File(mut output, sequence) => {
                sequence
                    .finish(&mut output)
                    .and_then(|()| self.texts.finish(&mut output))
                    .map_err(Error::io(&self.path))?;
                self.text_file.map(Output::commit).transpose()?;
                output.commit()?;
            }
            Target::Folder(folder) => folder.commit()?,
        }
        if !self.losses.is_empty() {
            log::warn!("{} cannot hold everything in the input:{}", self.format, self.losses);
        }
        Ok(self.losses)
    }
}

/// Starts the text of an `.ann` file, unless it is there already. Another text of that name is never replaced.
fn text_beside(annotations: &Path, files: &mut brat::Files) -> Result<Option<Output>> {
    let path = annotations.with_file_name(input::uncompressed_name(annotations).with_extension("txt"));
    if !path.exists() {
        let mut output = Output::create(&path)?;
        output.write_all(files.text_file().as_bytes()).map_err(Error::io(&path))?;
        return Ok(Some(output));
    }
    files.count_mark(input::read_bytes(&path)?.starts_with(brat::MARK.as_bytes()));
    let is_same = input::read_document(&path, None)? == files.text.as_bytes();
    is_same
        .then_some(None)
        .ok_or_else(|| Error::Usage(format!("{} holds another text: choose another name", path.display())))
}

fn writer_of(format: Format) -> Result<&'static Writer> {
    format.writer().ok_or_else(|| Error::Usage(format!("{format} can only be read: choose another format with --to")))
}
