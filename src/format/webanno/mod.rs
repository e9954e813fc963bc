//! WebAnno TSV 3, which WebAnno and INCEpTION export: one document, with a row for each token.

mod escape;
pub(crate) mod export;
mod layers;
mod mentions;
mod reader;
mod rows;
mod write;

use super::descriptor::{Descriptor, Files, Holds, Notation, Writer};
use super::reading::Excerpt;
use super::sniff::Opening;
use super::standoff;
use super::writing::Body;
use crate::document::Format;

pub(super) const FORMAT: Descriptor = Descriptor {
    format: Format::Webanno,
    notation: Notation::Standoff,
    opens_with: |opening| matches!(opening, Opening::Comment(comment) if comment.starts_with(&MARK[1..])),
    holds: &[Holds::Entities, Holds::Tags, Holds::Text],
    read: |Excerpt { text, path, settings, .. }, findings| {
        let mut document = reader::read(&text, path, &settings.standoff, findings)?;
        if let Some(name) = export::document_name(path).filter(|_| document.name.is_empty()) {
            (document.name, document.origin.unnamed) = (name, true);
        }
        Ok(Some(document))
    },
    extras: |document| [0, standoff::unread(document)],
    writer: Some(Writer {
        extension: "tsv",
        asked_by: &[],
        files: Files::OneEach,
        render: |document, _, losses| Ok(Body::Text(write::render(document, losses))),
    }),
    ..Descriptor::BASIC
};

/// What a file starts with, before its version.
const MARK: &str = "#FORMAT=WebAnno TSV";

/// The built-in layers of tags and lemmas.
const TAGS: &str = "de.tudarmstadt.ukp.dkpro.core.api.lexmorph.type.pos.POS";
const LEMMAS: &str = "de.tudarmstadt.ukp.dkpro.core.api.segmentation.type.Lemma";
