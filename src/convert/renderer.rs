//! Chooses the format of an output, for every command that writes a corpus.

use std::path::Path;

use super::{Occupied, Rewriting, Written};
use crate::corpus::Corpus;
use crate::document::{Document, Format};
use crate::format::{Dialect, Holds, Rendered, sniff};
use crate::{Error, Result, annotate};

/// What to write where neither the user nor the output's extension decides.
#[derive(Clone, Copy)]
pub(crate) enum Otherwise<'a> {
    Refuse,
    /// CoNLL-U, for a job whose result is annotation.
    Annotation,
    /// The format that this corpus has.
    Input(&'a Corpus),
}

/// Renders documents as one output needs them.
#[derive(Clone)]
pub(crate) struct Renderer {
    occupied: Occupied,
    pub format: Format,
    replace: Option<Rewriting>,
    dialect: Option<Dialect>,
}

impl Renderer {
    pub fn choose(
        asked: Option<Format>,
        replace: Option<Rewriting>,
        path: &Path,
        otherwise: Otherwise,
    ) -> Result<Self> {
        let meanings = sniff::meanings_of(path);
        let format = match (asked, otherwise) {
            (Some(format), _) => format,
            _ if replace.is_some() && meanings.contains(&Format::Offsets) => Format::Offsets,
            _ if replace.is_some() => Format::Text,
            (None, Otherwise::Refuse) => {
                *meanings.first().ok_or_else(|| Error::Usage("name the format to write with --to".into()))?
            }
            (None, Otherwise::Annotation) => {
                meanings.first().copied().filter(|&format| format != Format::Text).unwrap_or(Format::Conllu)
            }
            (None, Otherwise::Input(corpus)) => like_input(corpus.output_format()?, &meanings, path),
        };
        if replace.is_some() && !format.holds(Holds::Rewriting) {
            return Err(Error::Usage(format!("--replace changes a text, and {format} has none: say --to text")));
        }
        Ok(Self { occupied: Occupied::at(path), format, replace, dialect: None })
    }

    pub fn in_dialect(self, dialect: Option<Dialect>) -> Result<Self> {
        dialect.map_or(Ok(()), |dialect| dialect.check(self.format))?;
        Ok(Self { dialect, ..self })
    }

    /// Whether it names chains. That takes a parse, so a caller who has made one should leave it in the document.
    pub fn reads_syntax(&self) -> bool {
        self.format == Format::Offsets || self.replace.is_some()
    }

    pub fn render(&self, document: Document) -> Result<Written> {
        let document = if self.reads_syntax() { parsed_for_names(document)? } else { document };
        let rendered = match (self.replace, self.dialect) {
            (Some(rewriting), _) => Rendered::rewritten(&document, self.format, &rewriting),
            (None, Some(dialect)) => Rendered::in_dialect(&document, self.format, dialect),
            (None, None) => Rendered::new(&document, self.format),
        };
        Ok(self.occupied.note(&document, rendered?))
    }
}

/// People give `.conll` and `.txt` to files of any columns, so those two leave the input's format as it is.
fn like_input(input: Format, meanings: &[Format], path: &Path) -> Format {
    let Some(&likeliest) = meanings.first().filter(|&&likeliest| likeliest != input) else { return input };
    if sniff::has_text_name(path) || crate::input::extension(crate::input::uncompressed_name(path)) == "conll" {
        log::warn!("{} is written as {input}; choose another format with --to", path.display());
        return input;
    }
    if meanings.contains(&input) { input } else { likeliest }
}

/// Tags and dependencies tell a name from its apposition, and the two kinds of *her* apart.
pub(super) fn parsed_for_names(mut document: Document) -> Result<Document> {
    if !document.mentions().is_empty() && annotate::is_english(&document) {
        annotate::complete(&mut document, &super::syntax())?;
    }
    Ok(document)
}
