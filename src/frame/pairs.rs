//! The pair table: by document, then anaphor, then antecedent.

use std::ops::Range;
use std::sync::Arc;

use indicatif::HumanCount;
use polars::prelude::DataFrame;
use polars_arrow::array::ArrayRef;
use rayon::prelude::*;

use super::batch::{Batch, Cells, Dictionary, Field, Spelling, to_frame};
use super::mined::Indicators;
use super::partition::{Parts, Target};
use super::property::{self, MentionRows};
use super::schema::PairField;
use crate::corpus::Corpus;
use crate::document::Document;
use crate::features::{Extractor, Flag, Flags, PairColumn, Pairs, Properties};
use crate::{Result, progress};

/// Also the size of a Parquet row group.
pub(super) const BATCH_ROWS: usize = 1 << 18;
/// A batch is cut into pieces of about this size, which are compared in parallel.
const PIECE_ROWS: usize = 1 << 15;
/// Each row of a batch keeps a mention in memory when the window is 1.
const BATCH_MENTIONS: usize = 1 << 17;
/// A document with more pairs than this is announced before they are written.
const VERY_MANY_PAIRS: u64 = 10_000_000;

/// The pair table of one document.
pub fn pair_frame(document: Document, extractor: &Extractor) -> Result<DataFrame> {
    let fields = PairField::all(&extractor.columns);
    let indicators = Indicators::new(&extractor.indicators)?;
    let document = Arc::new(Described::new(document, &indicators.widen(extractor))?);
    let pieces = [Piece::starting_at(0, usize::MAX, &document, extractor)];
    to_frame(&describe(&fields, &indicators), &indicators.beside(&fields, &pieces)?, Spelling::Verbatim)
}

/// Streams the pair table of a corpus into a file, and returns the number of rows.
pub fn write_pairs(corpus: &Corpus, extractor: &Extractor, target: &Target) -> Result<u64> {
    let mut fields = PairField::all(&extractor.columns);
    fields.retain(|&field| field != PairField::Genre || target.has_genre_column());
    let indicators = Indicators::new(&extractor.indicators)?;
    let extractor = &indicators.widen(extractor);
    let batch_rows = BATCH_ROWS.min(extractor.antecedents(BATCH_ROWS).len() * BATCH_MENTIONS);
    let mut parts = Parts::new(target, describe(&fields, &indicators), batch_rows, |writer, pieces| {
        writer.write(&indicators.beside(&fields, pieces)?)
    })?;
    corpus.for_each(
        |document| Described::new(document, extractor).map(Arc::new),
        |document| {
            let progress = announce(&document, extractor);
            // The first mention has no antecedent.
            let mut anaphor = 1;
            while anaphor < document.pairs.mention_count() {
                let piece =
                    Piece::starting_at(anaphor, parts.room(&document.genre)?.min(PIECE_ROWS), &document, extractor);
                let rows = piece.rows;
                anaphor = piece.anaphors.end;
                parts.push(&document.genre, piece, rows)?;
                progress.iter().for_each(|bar| bar.inc(rows as u64));
            }
            Ok(())
        },
    )?;
    parts.commit()
}

fn announce(document: &Described, extractor: &Extractor) -> Option<indicatif::ProgressBar> {
    let mentions = document.pairs.mention_count();
    let pairs = (0..mentions).map(|anaphor| extractor.antecedents(anaphor).len() as u64).sum();
    (pairs > VERY_MANY_PAIRS).then(|| {
        let (name, mentions) = (&document.name, HumanCount(mentions as u64));
        log::warn!("the {mentions} mentions of `{name}` make {} pairs; --window N gives fewer", HumanCount(pairs));
        progress::bar(pairs, "pairs")
    })
}

fn describe(fields: &[PairField], indicators: &Indicators) -> Vec<Field> {
    fields.iter().map(|field| field.describe().field).chain(indicators.fields.iter().cloned()).collect()
}

/// What a document's pairs are made from, without the document.
pub(super) struct Described {
    name: String,
    genre: String,
    properties: Properties,
    pairs: Pairs,
}

impl Described {
    pub fn new(mut document: Document, extractor: &Extractor) -> Result<Self> {
        let columns = &extractor.columns;
        let profiles = extractor.profiles(&mut document, columns.iter().map(|column| column.feature()))?;
        let wanted = |property| {
            columns.contains(&PairColumn::Anaphor(property)) || columns.contains(&PairColumn::Antecedent(property))
        };
        let (properties, pairs) = (Properties::new(&document, &profiles, wanted), Pairs::new(&document, &profiles));
        Ok(Self { name: document.key(), genre: document.genre, properties, pairs })
    }
}

/// All pairs of some consecutive anaphors.
pub(super) struct Piece<'a> {
    document: Arc<Described>,
    extractor: &'a Extractor,
    anaphors: Range<usize>,
    pub rows: usize,
}

impl<'a> Piece<'a> {
    /// Takes anaphors until their pairs fill `room`, or the document ends.
    fn starting_at(first: usize, room: usize, document: &Arc<Described>, extractor: &'a Extractor) -> Self {
        let mut piece = Self { document: document.clone(), extractor, anaphors: first..first, rows: 0 };
        while piece.rows < room && piece.anaphors.end < document.pairs.mention_count() {
            piece.rows += extractor.antecedents(piece.anaphors.end).len();
            piece.anaphors.end += 1;
        }
        piece
    }

    /// The whole document, in pieces of about `room` rows.
    pub fn all(document: &Arc<Described>, room: usize, extractor: &'a Extractor) -> Vec<Self> {
        let starting_at =
            |first| Some(Self::starting_at(first, room, document, extractor)).filter(|piece| piece.rows > 0);
        std::iter::successors(starting_at(0), |piece| starting_at(piece.anaphors.end)).collect()
    }

    /// Each anaphor with its antecedents.
    fn runs(&self) -> impl Iterator<Item = (usize, Range<usize>)> {
        self.anaphors.clone().map(|anaphor| (anaphor, self.extractor.antecedents(anaphor)))
    }

    fn flags(&self) -> Vec<Flags> {
        let mut flags = Vec::with_capacity(self.rows);
        for (anaphor, antecedents) in self.runs() {
            self.document.pairs.extend_flags(anaphor, antecedents, &mut flags);
        }
        flags
    }
}

/// A piece's rows, showing the anaphor or the antecedent.
struct Side<'a> {
    piece: &'a Piece<'a>,
    of_anaphor: bool,
}

impl MentionRows for Side<'_> {
    fn properties(&self) -> &Properties {
        &self.piece.document.properties
    }

    fn rows(&self) -> usize {
        self.piece.rows
    }

    fn mentions(&self) -> Range<usize> {
        let Range { start, end } = self.piece.anaphors;
        if self.of_anaphor { start..end } else { self.piece.extractor.antecedents(start).start..end }
    }

    fn spread<T: Copy>(&self, values: &[T], cells: &mut Vec<T>) {
        let first = self.mentions().start;
        for (anaphor, antecedents) in self.piece.runs() {
            if self.of_anaphor {
                cells.resize(cells.len() + antecedents.len(), values[anaphor - first]);
            } else {
                cells.extend_from_slice(&values[antecedents.start - first..antecedents.end - first]);
            }
        }
    }
}

pub(super) struct PairBatch<'a> {
    fields: &'a [PairField],
    pieces: &'a [Piece<'a>],
    /// By piece, then row.
    flags: Vec<Vec<Flags>>,
}

impl<'a> PairBatch<'a> {
    pub fn new(fields: &'a [PairField], pieces: &'a [Piece<'a>]) -> Self {
        Self { fields, pieces, flags: pieces.par_iter().map(Piece::flags).collect() }
    }

    fn cells<T: Copy + Default>(&self, cell: impl Fn(&Pairs, usize, usize) -> T) -> Cells<T> {
        let mut cells = Cells::with_capacity(self.rows());
        for piece in self.pieces {
            for (anaphor, antecedents) in piece.runs() {
                cells.values.extend(antecedents.map(|antecedent| cell(&piece.document.pairs, anaphor, antecedent)));
            }
        }
        cells
    }

    fn flag(&self, flag: Flag) -> ArrayRef {
        let mut cells = Cells::with_capacity(self.rows().next_multiple_of(8));
        for (piece, flags) in self.pieces.iter().zip(&self.flags) {
            if piece.document.pairs.lacks(flag) {
                cells.push_nulls(piece.rows);
            } else {
                cells.values.extend(flags.iter().map(|flags| u8::from(flags.has(flag))));
            }
        }
        cells.into_flags()
    }

    fn sides(&self, of_anaphor: bool) -> Vec<Side<'_>> {
        self.pieces.iter().map(|piece| Side { piece, of_anaphor }).collect()
    }
}

impl Batch for PairBatch<'_> {
    fn rows(&self) -> usize {
        self.pieces.iter().map(|piece| piece.rows).sum()
    }

    fn column(&self, index: usize, dictionary: &mut Dictionary) -> Result<ArrayRef> {
        let documents = self.pieces.iter().map(|piece| (&piece.document, piece.rows));
        Ok(match self.fields[index] {
            PairField::Document => property::constant::<i32>(documents.map(|(d, rows)| (&*d.name, rows)), dictionary)?,
            PairField::Genre => property::constant::<i16>(documents.map(|(d, rows)| (&*d.genre, rows)), dictionary)?,
            PairField::Anaphor => self.cells(|_, anaphor, _| anaphor as i32).into_numbers(),
            PairField::Antecedent => self.cells(|_, _, antecedent| antecedent as i32).into_numbers(),
            PairField::Coreferent => self.cells(|pairs, a, b| u8::from(pairs.coreferent(a, b))).into_flags(),
            PairField::Feature(PairColumn::Anaphor(property)) => {
                property::column(property, &self.sides(true), dictionary)?
            }
            PairField::Feature(PairColumn::Antecedent(property)) => {
                property::column(property, &self.sides(false), dictionary)?
            }
            PairField::Feature(PairColumn::Flag(flag)) => self.flag(flag),
            PairField::Feature(PairColumn::Distance(distance)) => {
                self.cells(|pairs, a, b| pairs.distance(distance, a, b).cast_signed()).into_numbers()
            }
        })
    }
}
