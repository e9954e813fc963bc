//! The mention table.

use std::ops::Range;

use polars::prelude::DataFrame;
use polars_arrow::array::{ArrayRef, PrimitiveArray, Utf8Array};

use super::batch::{Batch, Dictionary, Field, Spelling, to_frame};
use super::partition::{Parts, Target};
use super::property::{self, MentionRows};
use super::schema::MentionField;
use crate::Result;
use crate::corpus::Corpus;
use crate::document::Document;
use crate::features::{Extractor, Properties, Property};
use crate::mention::Profile;
use crate::syntax::MinimumSpans;

const BATCH_ROWS: usize = 1 << 15;

/// The mention table of one document.
pub fn mention_frame(document: Document, extractor: &Extractor) -> Result<DataFrame> {
    let fields = &MentionField::all(&extractor.columns);
    let documents = &[Described::new(document, extractor, fields)?];
    to_frame(&describe(fields), &MentionBatch { fields, documents }, Spelling::Verbatim)
}

/// Streams the mention table of a corpus into a file, and returns the number of rows.
pub fn write_mentions(corpus: &Corpus, extractor: &Extractor, target: &Target) -> Result<u64> {
    let mut fields = MentionField::all(&extractor.columns);
    fields.retain(|&field| field != MentionField::Genre || target.has_genre_column());
    let fields = &fields;
    let mut parts = Parts::new(target, describe(fields), BATCH_ROWS, |writer, documents| {
        writer.write(&MentionBatch { fields, documents })
    })?;
    corpus.for_each(
        |document| Described::new(document, extractor, fields),
        |described| match described.rows() {
            0 => Ok(()),
            rows => parts.push(&described.genre.clone(), described, rows),
        },
    )?;
    parts.commit()
}

fn describe(fields: &[MentionField]) -> Vec<Field> {
    fields.iter().map(|field| field.describe().field).collect()
}

/// A document's rows, without the document.
struct Described {
    name: String,
    genre: String,
    profiles: Vec<Profile>,
    min_spans: Vec<String>,
    properties: Properties,
}

impl Described {
    fn new(mut document: Document, extractor: &Extractor, fields: &[MentionField]) -> Result<Self> {
        let profiles = extractor.profiles(&mut document, Property::ALL.iter().map(|property| property.feature()))?;
        let properties =
            Properties::new(&document, &profiles, |property| fields.contains(&MentionField::Property(property)));
        let minimum = MinimumSpans::new(&document);
        let min_span = |profile: &Profile| {
            let declared = profile.gold.map(|id| &document[id].min_span).filter(|declared| !declared.is_empty());
            declared.map_or_else(|| document.text_of(&minimum.of(&profile.extent)), |extent| document.text_of(extent))
        };
        let min_spans = profiles.iter().map(min_span).collect();
        Ok(Self { name: document.key(), genre: document.genre.clone(), profiles, min_spans, properties })
    }
}

impl MentionRows for Described {
    fn properties(&self) -> &Properties {
        &self.properties
    }

    fn rows(&self) -> usize {
        self.profiles.len()
    }

    fn mentions(&self) -> Range<usize> {
        0..self.rows()
    }

    fn spread<T: Copy>(&self, values: &[T], cells: &mut Vec<T>) {
        cells.extend_from_slice(values);
    }
}

struct MentionBatch<'a> {
    fields: &'a [MentionField],
    documents: &'a [Described],
}

impl MentionBatch<'_> {
    fn numbers(&self, number: impl Fn(usize, &Profile) -> Option<u32>) -> ArrayRef {
        let rows = self.documents.iter().flat_map(|document| document.profiles.iter().enumerate());
        rows.map(|(row, profile)| number(row, profile).map(u32::cast_signed)).collect::<PrimitiveArray<_>>().boxed()
    }
}

impl Batch for MentionBatch<'_> {
    fn rows(&self) -> usize {
        self.documents.iter().map(Described::rows).sum()
    }

    fn column(&self, index: usize, dictionary: &mut Dictionary) -> Result<ArrayRef> {
        let documents = self.documents.iter();
        Ok(match self.fields[index] {
            MentionField::Document => property::constant::<i32>(documents.map(|d| (&*d.name, d.rows())), dictionary)?,
            MentionField::Genre => property::constant::<i16>(documents.map(|d| (&*d.genre, d.rows())), dictionary)?,
            MentionField::Mention => self.numbers(|row, _| Some(row as u32)),
            MentionField::Entity => self.numbers(|_, profile| profile.entity.map(|entity| entity.0)),
            MentionField::Sentence => self.numbers(|_, profile| Some(profile.sentence.0)),
            MentionField::Start => self.numbers(|_, profile| Some(profile.span.first.0)),
            MentionField::End => self.numbers(|_, profile| Some(profile.span.last.0)),
            MentionField::Head => self.numbers(|_, profile| Some(profile.head_word().0)),
            MentionField::MinSpan => Utf8Array::<i64>::from_iter_values(documents.flat_map(|d| &d.min_spans)).boxed(),
            MentionField::Property(property) => property::column(property, self.documents, dictionary)?,
        })
    }
}
