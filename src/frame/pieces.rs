//! A document's pairs, cut into pieces of consecutive anaphors.

use std::ops::Range;
use std::sync::Arc;

use super::cells::Run;
use super::schema::ColumnSource;
use crate::Result;
use crate::document::Document;
use crate::features::{Antecedents, Extractor, Input, ItemReader, Items, Prepared, Reader, Side};

/// What a document's pairs are made from.
pub(super) struct Described<'a> {
    pub prepared: Prepared,
    pub antecedents: Antecedents,
    /// By column. The two sides of a mention's feature share one.
    readers: Vec<Arc<Reader>>,
    pub items: Option<ItemReader<'a>>,
}

impl<'a> Described<'a> {
    pub fn new(
        document: Document,
        extractor: &Extractor,
        columns: &[ColumnSource],
        items: &'a Items,
    ) -> Result<Arc<Self>> {
        let tested: Vec<Input> = items.inputs().map(|(_, input)| input).collect();
        let prepared = extractor.prepare(document, columns.iter().map(|column| &column.input).chain(&tested))?;
        let antecedents = extractor.antecedents(&prepared);
        let mut readers: Vec<Arc<Reader>> = Vec::with_capacity(columns.len());
        for (at, ColumnSource { input, .. }) in columns.iter().enumerate() {
            readers.push(match columns[..at].iter().position(|earlier| earlier.input == *input) {
                Some(earlier) => readers[earlier].clone(),
                None => Arc::new(antecedents.reader(input, &prepared)),
            });
        }
        let items = (items.len() > 0).then(|| antecedents.item_reader(items, &prepared));
        Ok(Arc::new(Self { prepared, antecedents, readers, items }))
    }

    pub fn pairs(&self) -> u64 {
        (0..self.prepared.len()).map(|anaphor| self.antecedents.of(anaphor).len() as u64).sum()
    }
}

/// All pairs of some consecutive anaphors.
pub(super) struct Piece<'a> {
    pub document: Arc<Described<'a>>,
    pub anaphors: Range<usize>,
    pub rows: usize,
}

impl<'a> Piece<'a> {
    /// Takes anaphors until their pairs fill `room`, or the document ends. `None` if there are no more pairs.
    pub fn starting_at(first: usize, room: usize, document: &Arc<Described<'a>>) -> Option<Self> {
        let mut piece = Self { document: document.clone(), anaphors: first..first, rows: 0 };
        while piece.rows < room && piece.anaphors.end < document.prepared.len() {
            piece.rows += document.antecedents.of(piece.anaphors.end).len();
            piece.anaphors.end += 1;
        }
        (piece.rows > 0).then_some(piece)
    }

    /// The whole document, in pieces of about `room` rows.
    pub fn all(document: &Arc<Described<'a>>, room: usize) -> impl Iterator<Item = Self> {
        std::iter::successors(Self::starting_at(0, room, document), move |piece| {
            Self::starting_at(piece.anaphors.end, room, document)
        })
    }

    /// Each anaphor with its antecedents, nearest first. A table has them the other way round.
    pub fn lists(&self) -> impl Iterator<Item = (usize, &[u32])> {
        self.anaphors.clone().map(|anaphor| (anaphor, self.document.antecedents.of(anaphor)))
    }

    pub fn column(&self, index: usize, side: Side) -> impl Run {
        PieceColumn { piece: self, side, reader: &self.document.readers[index] }
    }
}

struct PieceColumn<'a> {
    piece: &'a Piece<'a>,
    side: Side,
    reader: &'a Reader,
}

impl Run for PieceColumn<'_> {
    fn reader(&self) -> &Reader {
        self.reader
    }

    fn rows(&self) -> usize {
        self.piece.rows
    }

    fn extend<T: Copy>(&self, cells: &mut Vec<T>, mut translate: impl FnMut(u32) -> T) {
        let Self { piece, reader, .. } = *self;
        match self.side {
            Side::Anaphor => piece.lists().for_each(|(anaphor, antecedents)| {
                cells.resize(cells.len() + antecedents.len(), translate(reader.of_mentions()[anaphor]));
            }),
            Side::Antecedent => {
                let first =
                    piece.lists().filter_map(|(_, antecedents)| antecedents.last()).min().map_or(0, |&m| m as usize);
                let values: Vec<T> =
                    reader.of_mentions()[first..piece.anaphors.end].iter().copied().map(translate).collect();
                for (anaphor, antecedents) in piece.lists() {
                    match antecedents.last().map(|&earliest| earliest as usize) {
                        Some(earliest) if anaphor - earliest == antecedents.len() => {
                            cells.extend_from_slice(&values[earliest - first..anaphor - first]);
                        }
                        _ => cells.extend(antecedents.iter().rev().map(|&mention| values[mention as usize - first])),
                    }
                }
            }
            Side::Pair => {
                let mut codes = Vec::new();
                for (anaphor, antecedents) in piece.lists() {
                    codes.clear();
                    reader.of_pairs(&piece.document.prepared, anaphor, antecedents, &mut codes);
                    cells.extend(codes.iter().rev().map(|&code| translate(code)));
                }
            }
        }
    }
}
