//! WebAnno TSV 3, which WebAnno and INCEpTION export: one document, with a row for each token.

mod escape;
pub(crate) mod export;
mod layers;
mod mentions;
mod reader;
mod rows;
mod write;

pub(crate) use reader::read;
pub(super) use write::render;

/// What a file starts with, before its version.
pub(super) const MARK: &str = "#FORMAT=WebAnno TSV";

/// The built-in layers of tags and lemmas.
const TAGS: &str = "de.tudarmstadt.ukp.dkpro.core.api.lexmorph.type.pos.POS";
const LEMMAS: &str = "de.tudarmstadt.ukp.dkpro.core.api.segmentation.type.Lemma";
