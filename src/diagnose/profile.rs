//! What a corpus's annotation is like.

use serde::Serialize;

use super::kinds::Kinds;
use super::shape::{Histogram, Shape};
use crate::corpus::Corpus;
use crate::document::Document;
use crate::features::Prepared;
use crate::lexicon::Lexicon;
use crate::mention::Source;
use crate::score::Side;
use crate::{Result, annotate};

/// A corpus's kinds of mention, its chain lengths and distances, and what its scheme marks. It serialises as
/// `profile` in `corefkit stats --profile --json`.
#[derive(Clone, Serialize)]
pub struct CorpusProfile {
    mention_types: Histogram,
    chain_lengths: Histogram,
    distances: Histogram,
    marks: Histogram,
}

impl CorpusProfile {
    /// `annotation` says how missing syntax is filled in.
    pub fn of(corpus: &Corpus, annotation: &annotate::Settings) -> Result<Self> {
        let names: Vec<_> = Kinds::all_names().collect();
        let (mut shape, mut marks) = (Shape::empty(), Histogram::new(&names, [].into_iter()));
        let describe = |mut document: Document| {
            annotate::complete(&mut document, annotation)?;
            let prepared = Prepared::new(document, Source::Gold, &Lexicon::default());
            let kinds = Kinds::of_all(&Side::of(&prepared.document), |mention| Some(prepared.site(mention)));
            let kinds = kinds.into_iter().flat_map(|kinds| kinds.in_chain().names());
            let marks = Histogram::new(&names, kinds.filter_map(|kind| names.iter().position(|&name| name == kind)));
            Ok((Shape::of(&prepared.document, &prepared.mentions), marks))
        };
        corpus.for_each(describe, |(own_shape, own_marks)| {
            shape.add(&own_shape);
            marks.add(&own_marks);
            Ok(())
        })?;
        let Shape { mention_types, chain_lengths, distances, .. } = shape;
        Ok(Self { mention_types, chain_lengths, distances, marks })
    }

    /// Each part's title, with the name and count of each of its rows.
    pub fn parts(&self) -> impl Iterator<Item = (&'static str, Vec<(&'static str, u64)>)> {
        let parts = [
            ("mentions by type", &self.mention_types),
            ("entities by their mentions", &self.chain_lengths),
            ("anaphors by sentences back", &self.distances),
            ("what the scheme marks", &self.marks),
        ];
        parts.into_iter().map(|(title, it)| (title, it.names.iter().copied().zip(it.counts.iter().copied()).collect()))
    }
}
