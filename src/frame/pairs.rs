//! The pair table: by document, then anaphor, then antecedent.

use std::num::NonZeroUsize;
use std::sync::Arc;

use indicatif::HumanCount;
use polars::prelude::DataFrame;
use polars_arrow::array::ArrayRef;
use rayon::prelude::*;

use super::arrays::{Arrays, Gatherer};
use super::batch::{Batch, Dictionary, Field, to_frame};
use super::cells;
use super::indicators::{Indicators, ItemRows};
use super::partition::{Parts, Target};
use super::pieces::{Described, Piece};
use super::room::Room;
use super::schema::{self, ColumnSource};
use crate::corpus::Corpus;
use crate::document::Document;
use crate::features::Extractor;
use crate::{Result, progress};

/// Also the size of a Parquet row group.
pub(super) const BATCH_ROWS: usize = 1 << 18;
/// A batch is cut into pieces of about this size.
const PIECE_ROWS: usize = 1 << 15;
/// Each row of a batch keeps a mention in memory when the window is 1.
const BATCH_MENTIONS: usize = 1 << 17;
/// A document with more pairs than this is announced before they are written.
const VERY_MANY_PAIRS: u64 = 10_000_000;

/// The pair table of one document.
pub fn pair_frame(document: Document, extractor: &Extractor) -> Result<DataFrame> {
    let plan = Plan::new(extractor)?;
    let document = plan.describe(document)?;
    Room::for_table(&plan.fields()).take(&document)?;
    let pieces: Vec<_> = Piece::all(&document, usize::MAX).collect();
    to_frame(&plan.fields(), &plan.batch(&pieces))
}

/// Streams the pair table of a corpus into a file, and returns the number of rows.
pub fn write_pairs(corpus: &Corpus, extractor: &Extractor, target: &Target) -> Result<u64> {
    let mut plan = Plan::new(extractor)?;
    if !target.has_genre_column() {
        schema::drop_genre(&mut plan.columns);
    }
    let batch_rows = batch_rows(extractor);
    let mut parts =
        Parts::new(corpus, target, plan.fields(), batch_rows, |writer, pieces| writer.write(&plan.batch(pieces)))?;
    corpus.for_each(
        |document| plan.describe(document),
        |document| {
            let (progress, genre) = (announce(&document), &document.prepared.document.genre);
            // The first mention has no antecedent.
            let mut anaphor = 1;
            while anaphor < document.prepared.len()
                && let Some(piece) = Piece::starting_at(anaphor, parts.room(genre)?.min(PIECE_ROWS), &document)
            {
                let rows = piece.rows;
                anaphor = piece.anaphors.end;
                parts.push(genre, piece, rows)?;
                progress.iter().for_each(|bar| bar.inc(rows as u64));
            }
            Ok(())
        },
    )?;
    extractor.extra.check_matches()?;
    parts.commit()
}

/// Gives `sink` the pair table of a corpus, in batches of about `rows` rows; by default a quarter of a million.
/// An anaphor's pairs are never divided, and there is at least one batch.
pub fn pair_batches(
    corpus: &Corpus,
    extractor: &Extractor,
    rows: Option<NonZeroUsize>,
    sink: impl FnMut(Arrays) -> Result<()>,
) -> Result<()> {
    batches(corpus, &Plan::new(extractor)?, rows, None, sink)
}

/// The same for a caller that keeps all batches. It fails, before memory runs out, if they would not fit.
pub fn pair_table(corpus: &Corpus, extractor: &Extractor, sink: impl FnMut(Arrays) -> Result<()>) -> Result<()> {
    let plan = Plan::new(extractor)?;
    batches(corpus, &plan, None, Some(Room::for_table(&plan.fields())), sink)
}

fn batches(
    corpus: &Corpus,
    plan: &Plan,
    rows: Option<NonZeroUsize>,
    mut room: Option<Room>,
    mut sink: impl FnMut(Arrays) -> Result<()>,
) -> Result<()> {
    let extractor = plan.extractor;
    let (fields, rows) = (plan.fields(), rows.map_or(batch_rows(extractor), NonZeroUsize::get));
    let mut batches = Gatherer::new(rows, |pieces: &[Piece]| sink(Arrays::of_batch(&fields, &plan.batch(pieces))?));
    corpus.for_each(
        |document| plan.describe(document),
        |document| {
            room.as_mut().map_or(Ok(()), |room| room.take(&document))?;
            let (progress, mut anaphor) = (announce(&document), 1);
            while let Some(piece) = Piece::starting_at(anaphor, batches.room().min(PIECE_ROWS), &document) {
                let rows = piece.rows;
                anaphor = piece.anaphors.end;
                batches.push(piece, rows)?;
                progress.iter().for_each(|bar| bar.inc(rows as u64));
            }
            Ok(())
        },
    )?;
    extractor.extra.check_matches()?;
    batches.finish()
}

fn batch_rows(extractor: &Extractor) -> usize {
    BATCH_ROWS.min(extractor.width().saturating_mul(BATCH_MENTIONS))
}

fn announce(document: &Described) -> Option<indicatif::ProgressBar> {
    let pairs = document.pairs();
    (pairs > VERY_MANY_PAIRS).then(|| {
        let (name, mentions) = (document.prepared.document.key(), HumanCount(document.prepared.len() as u64));
        log::warn!("the {mentions} mentions of `{name}` make {} pairs; --window N gives fewer", HumanCount(pairs));
        progress::bar(pairs, "pairs")
    })
}

/// The columns that were asked for. Nothing else is computed.
pub(super) struct Plan<'a> {
    extractor: &'a Extractor,
    columns: Vec<ColumnSource>,
    indicators: Indicators,
}

impl<'a> Plan<'a> {
    fn new(extractor: &'a Extractor) -> Result<Self> {
        let plan = Self::of(extractor, schema::pair_columns(&extractor.columns, &extractor.extra)?)?;
        Ok(Self { indicators: Indicators::new(extractor)?, ..plan })
    }

    /// These columns, in place of the extractor's.
    pub fn of(extractor: &'a Extractor, columns: Vec<ColumnSource>) -> Result<Self> {
        extractor.check_readable(columns.iter().map(|column| &column.input))?;
        Ok(Self { extractor, columns, indicators: Indicators::default() })
    }

    pub fn fields(&self) -> Vec<Field> {
        [schema::fields(&self.columns), self.indicators.fields.clone()].concat()
    }

    pub fn describe(&self, document: Document) -> Result<Arc<Described<'_>>> {
        Described::new(document, self.extractor, &self.columns, &self.indicators.items)
    }

    pub fn batch<'b>(&'b self, pieces: &'b [Piece<'b>]) -> impl Batch + 'b {
        let tested = if self.indicators.fields.is_empty() { &[] } else { pieces };
        PairBatch {
            plan: self,
            pieces,
            item_rows: tested.par_iter().map(|piece| self.indicators.rows_of(piece)).collect(),
        }
    }
}

struct PairBatch<'a> {
    plan: &'a Plan<'a>,
    pieces: &'a [Piece<'a>],
    /// By piece.
    item_rows: Vec<ItemRows>,
}

impl Batch for PairBatch<'_> {
    fn rows(&self) -> usize {
        self.pieces.iter().map(|piece| piece.rows).sum()
    }

    fn column(&self, index: usize, dictionary: &mut Dictionary) -> Result<ArrayRef> {
        let Plan { columns, indicators, .. } = self.plan;
        let Some(column) = columns.get(index) else {
            return Ok(indicators.column(index - columns.len(), self.pieces, &self.item_rows));
        };
        let runs: Vec<_> = self.pieces.iter().map(|piece| piece.column(index, column.side)).collect();
        cells::array(column.field.kind, &runs, dictionary)
    }
}
