//! The pair table on its way to a miner, and mined items on their way back into it.

use indicatif::{HumanBytes, HumanCount};
use polars_arrow::array::{ArrayRef, BooleanArray};
use polars_arrow::bitmap::Bitmap;
use polars_arrow::datatypes::ArrowDataType;
use rayon::prelude::*;
use rustc_hash::FxHashMap;

use super::batch::{Batch, Dictionary, Field, Kind, Spelling, whole_column};
use super::pairs::{BATCH_ROWS, Described, PairBatch, Piece};
use super::read::Choose;
use super::read::arrays::append_array;
use super::schema::PairField;
use crate::corpus::Corpus;
use crate::features::{Extractor, PairColumn};
use crate::mining::{ColumnBuilder, Dataset, FeatureValue};
use crate::{Error, Result};

fn every_field() -> Vec<(PairField, Field)> {
    let columns: Vec<_> = PairColumn::all().collect();
    PairField::all(&columns).into_iter().map(|field| (field, field.describe().field)).collect()
}

fn features_among(fields: &[PairField]) -> impl Iterator<Item = PairColumn> {
    fields.iter().filter_map(|field| if let PairField::Feature(column) = field { Some(*column) } else { None })
}

/// The chosen columns of a corpus's pair table, if they fit in `max_memory` bytes.
pub(crate) fn pair_dataset(
    corpus: &Corpus,
    mut extractor: Extractor,
    max_memory: u64,
    choose: Choose,
) -> Result<Dataset> {
    let all = every_field();
    let chosen = choose(&all.iter().map(|(_, field)| field.name.as_str()).collect::<Vec<_>>())?;
    let (fields, described): (Vec<_>, Vec<_>) =
        all.into_iter().zip(chosen).filter_map(|(field, chosen)| chosen.then_some(field)).unzip();
    extractor.columns = features_among(&fields).collect();

    let mut columns: Vec<_> = fields.iter().map(|_| ColumnBuilder::default()).collect();
    let mut pairs = 0;
    corpus.for_each(
        |document| Described::new(document, &extractor).map(Into::into),
        |document| {
            let pieces = Piece::all(&document, BATCH_ROWS, &extractor);
            pairs += pieces.iter().map(|piece| piece.rows as u64).sum::<u64>();
            if pairs * fields.len() as u64 > max_memory {
                let (pairs, limit) = (HumanCount(pairs), HumanBytes(max_memory));
                return Err(Error::Data(format!(
                    "the first {pairs} pairs need more than the {limit} that --max-memory allows; \
                     raise that, or take fewer with --window or --shard"
                )));
            }
            pieces.chunks(1).try_for_each(|piece| {
                let batch = PairBatch::new(&fields, piece);
                let append = |(index, column)| append_column(&batch, index, described[index].kind, column);
                columns.par_iter_mut().enumerate().try_for_each(append)
            })
        },
    )?;
    Dataset::new(columns.into_iter().zip(&described).map(|(column, field)| column.finish(&field.name)).collect())
}

/// Appends a column of a pair batch, with its values spelled as a table on disk would give them.
fn append_column(batch: &PairBatch, index: usize, kind: Kind, column: &mut ColumnBuilder) -> Result<()> {
    append_array(column, &*whole_column(batch, index, kind, Spelling::Verbatim)?);
    Ok(())
}

/// Yes-or-no columns, each true where a pair has all of some mined items.
#[derive(Default)]
pub(super) struct Indicators {
    pub(super) fields: Vec<Field>,
    /// The columns that the items are about, whether or not they are written.
    sources: Vec<PairField>,
    /// By source.
    items: Vec<Vec<FeatureValue>>,
    /// For each indicator, its items as a source and a position among that source's items.
    conjunctions: Vec<Vec<(usize, usize)>>,
}

impl Indicators {
    pub(super) fn new(conjunctions: &[Vec<FeatureValue>]) -> Result<Self> {
        let all = every_field();
        let mut indicators = Self::default();
        let mut places = FxHashMap::default();
        for items in conjunctions {
            for item in items {
                let Some(&(source, _)) = all.iter().find(|(_, field)| field.name == item.column()) else {
                    return Err(Error::Data(format!(
                        "the patterns have `{item}`, but `{}` is no column of the pair table; \
                         mine them from one, or with --preset coref",
                        item.column()
                    )));
                };
                places.entry(item).or_insert_with(|| indicators.add_item(source, item));
            }
            let name = items.iter().map(FeatureValue::as_str).collect::<Vec<_>>().join(" & ");
            indicators.fields.push(Field { name, kind: Kind::Flag });
            indicators.conjunctions.push(items.iter().map(|item| places[item]).collect());
        }
        Ok(indicators)
    }

    fn add_item(&mut self, source: PairField, item: &FeatureValue) -> (usize, usize) {
        let at = self.sources.iter().position(|&known| known == source).unwrap_or_else(|| {
            self.sources.push(source);
            self.items.push(Vec::new());
            self.sources.len() - 1
        });
        self.items[at].push(item.clone());
        (at, self.items[at].len() - 1)
    }

    /// `extractor`, computing also the features that the indicators read.
    pub(super) fn widen(&self, extractor: &Extractor) -> Extractor {
        let mut wider = extractor.clone();
        wider.columns.extend(features_among(&self.sources));
        wider
    }

    /// The batch of `fields` for these pairs, with the indicators to its right.
    pub(super) fn beside<'a>(&'a self, fields: &'a [PairField], pieces: &'a [Piece<'a>]) -> Result<impl Batch + 'a> {
        let sources = PairBatch::new(&self.sources, if self.sources.is_empty() { &[] } else { pieces });
        let rows_with_items = |(index, items): (usize, &Vec<FeatureValue>)| {
            let mut column = ColumnBuilder::default();
            append_column(&sources, index, self.sources[index].describe().field.kind, &mut column)?;
            let column = column.finish("");
            Ok(items.iter().map(|item| column.rows_with(item).collect()).collect())
        };
        let rows_with = self.items.par_iter().enumerate().map(rows_with_items).collect::<Result<_>>()?;
        Ok(Indicated { pairs: PairBatch::new(fields, pieces), width: fields.len(), indicators: self, rows_with })
    }
}

struct Indicated<'a> {
    pairs: PairBatch<'a>,
    width: usize,
    indicators: &'a Indicators,
    /// By source, then item.
    rows_with: Vec<Vec<Bitmap>>,
}

impl Batch for Indicated<'_> {
    fn rows(&self) -> usize {
        self.pairs.rows()
    }

    fn column(&self, index: usize, dictionary: &mut Dictionary) -> Result<ArrayRef> {
        let Some(indicator) = index.checked_sub(self.width) else { return self.pairs.column(index, dictionary) };
        let items = self.indicators.conjunctions[indicator].iter().map(|&(source, item)| &self.rows_with[source][item]);
        let rows = items.fold(Bitmap::new_with_value(true, self.rows()), |all, rows| &all & rows);
        Ok(BooleanArray::new(ArrowDataType::Boolean, rows, None).boxed())
    }
}
