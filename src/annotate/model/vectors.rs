//! Public word vectors, made small enough to travel with a model: their main directions, at two bits each.

use std::collections::BTreeMap;
use std::io::{BufRead, BufReader};
use std::path::Path;

use rand::SeedableRng;
use rand_pcg::Pcg64Mcg;
use serde::{Deserialize, Serialize};

use super::Component;
use super::weights::{key, short};
use crate::annotate::token::Token;
use crate::learn::bytes;
use crate::learn::dense::dot;
use crate::learn::neural::{Matrix, add, padded};
use crate::wording::capitalised;
use crate::{Error, Place, Result, input};

pub(super) const DIMENSIONS: usize = 96;
/// How many words of a file are kept.
const WORDS: usize = 120_000;
/// The directions are those of the most frequent words, which make up most of any text.
const WORDS_FOR_DIRECTIONS: usize = 40_000;
/// The best four values for a standard normal variable, and the bounds between them (Max 1960).
const LEVELS: [f32; 4] = [-1.51, -0.4528, 0.4528, 1.51];
const BOUNDS: [f32; 3] = [-0.9816, 0.0, 0.9816];
/// A word's rarity, then its vector.
const RECORD: usize = 1 + DIMENSIONS / 4;
/// The rarity of a word that has no vector.
const UNLISTED: u8 = 36;

/// The four values that each byte stands for.
static DECODED: [[f32; 4]; 256] = {
    let mut table = [[0.0; 4]; 256];
    let mut at = 0;
    while at < 4 * 256 {
        table[at / 4][at % 4] = LEVELS[(at / 4) >> (2 * (at % 4)) & 3] / 2.0;
        at += 1;
    }
    table
};

/// By default there are none.
#[derive(Default, Serialize, Deserialize)]
pub(super) struct Vectors {
    /// The words' hashes in ascending order, in four bytes each.
    #[serde(with = "bytes")]
    words: Vec<u8>,
    #[serde(with = "bytes")]
    records: Vec<u8>,
}

impl Component for Vectors {
    fn is_sound(&self) -> bool {
        self.words.len() / 4 * RECORD == self.records.len()
    }
}

/// A word's entry, if it has one.
#[derive(Clone, Copy, Default)]
pub(super) struct Vector<'a>(Option<&'a [u8]>);

impl Vector<'_> {
    pub fn is_known(self) -> bool {
        self.0.is_some()
    }

    /// Twice the binary logarithm of the word's rank by frequency.
    pub fn rarity(self) -> u8 {
        self.0.map_or(UNLISTED, |record| record[0])
    }

    #[inline]
    pub fn add_to(self, sum: &mut [f32]) {
        for (sum, &byte) in sum.as_chunks_mut::<4>().0.iter_mut().zip(self.0.map_or(&[][..], |record| &record[1..])) {
            add(sum, &DECODED[usize::from(byte)]);
        }
    }
}

impl Vectors {
    /// The entry for exactly this spelling.
    pub fn spelled(&self, word: &str) -> Vector<'_> {
        let found = self.words.as_chunks().0.binary_search_by_key(&short(key(word)), |&word| u32::from_le_bytes(word));
        Vector(found.ok().map(|at| &self.records[at * RECORD..][..RECORD]))
    }

    /// The entry for the word as it is written, or else in lower case, with a capital, or after its last hyphen.
    pub fn of(&self, token: &Token) -> Vector<'_> {
        let known = |word: &str| Some(self.spelled(word)).filter(|vector| vector.is_known());
        (known(&token.form).or_else(|| known(&token.lower)).or_else(|| known(&capitalised(&token.lower))))
            .or_else(|| known(token.form.rsplit_once('-')?.1))
            .unwrap_or_default()
    }

    /// Reads the text format of word2vec, GloVe and fastText, which has the most frequent words first.
    pub fn read(path: &Path) -> Result<Self> {
        let (words, mut vectors) = read_table(path)?;
        let sample = vectors.height().min(WORDS_FOR_DIRECTIONS);
        vectors.rows_mut().for_each(normalise);
        let mut mean = vec![0.0; vectors.width];
        vectors.rows().take(sample).for_each(|row| add(&mut mean, row));
        mean.iter_mut().for_each(|sum| *sum /= -(sample as f32));
        vectors.rows_mut().for_each(|row| add(row, &mean));
        let frequent = Matrix { width: vectors.width, values: vectors.band(0..sample).to_vec() };
        let mut reduced = vectors.times(&main_directions(&frequent).transposed(DIMENSIONS));
        reduced.rows_mut().for_each(normalise);

        let mut records = BTreeMap::new();
        for (rank, (word, vector)) in words.into_iter().zip(reduced.rows()).enumerate() {
            let level = |value: &f32| BOUNDS.partition_point(|&bound| bound < value * (DIMENSIONS as f32).sqrt()) as u8;
            let codes = vector.chunks(4).map(|four| four.iter().rev().fold(0, |byte, value| byte << 2 | level(value)));
            let rarity = (rank as u64 + 1).pow(2).ilog2() as u8;
            records.entry(word).or_insert_with(|| [rarity].into_iter().chain(codes).collect::<Vec<u8>>());
        }
        let words = records.keys().flat_map(|word| word.to_le_bytes()).collect();
        Ok(Self { words, records: records.into_values().flatten().collect() })
    }
}

/// The words' hashes and their vectors, padded to at least [`DIMENSIONS`].
fn read_table(path: &Path) -> Result<(Vec<u32>, Matrix)> {
    let (mut words, mut values, mut length) = (Vec::new(), Vec::new(), None);
    let width = |length: usize| padded(length.max(DIMENSIONS));
    for (line, number) in BufReader::new(input::open_text(path, None)?).lines().zip(1..) {
        let line = line.map_err(Error::io(path))?;
        let cells: Vec<&str> = line.split_ascii_whitespace().collect();
        let is_header = words.is_empty() && cells.len() == 2 && cells.iter().all(|cell| cell.parse::<u64>().is_ok());
        if cells.is_empty() || is_header {
            continue;
        }
        let length = *length.get_or_insert((cells.len() - 1).max(1));
        let refuse = || Error::input(Place::line(path, number), format!("expected a word and {length} numbers"));
        // A few of GloVe's words have spaces in them.
        let (word, numbers) = cells.split_at(cells.len().saturating_sub(length).max(1));
        let parse = |cell: &&str| cell.parse::<f32>().ok().filter(|value| value.is_finite());
        let vector = numbers.iter().map(parse).collect::<Option<Vec<f32>>>();
        values.extend(vector.filter(|vector| vector.len() == length).ok_or_else(refuse)?);
        words.push(short(key(&word.join(" "))));
        values.resize(words.len() * width(length), 0.0);
        if words.len() == WORDS {
            break;
        }
    }
    let length = length.ok_or_else(|| Error::input(Place::file(path), "this file holds no word vectors"))?;
    Ok((words, Matrix { width: width(length), values }))
}

/// Orthonormal rows that span the principal components, by subspace iteration. They are a random mixture of those
/// components, so that all have about the same variance and can be rounded alike.
fn main_directions(centred: &Matrix) -> Matrix {
    const ROUNDS: usize = 30;
    let random = &mut Pcg64Mcg::seed_from_u64(0);
    let mut covariance = Matrix::zeros(centred.width, centred.width);
    centred.add_transposed_product(centred, &mut covariance.values);
    let mut noise =
        |width: usize| Matrix::layer(DIMENSIONS, width, random).select(&Vec::from_iter(0..DIMENSIONS), 0..width);
    let components = (0..ROUNDS).fold(noise(centred.width), |rows, _| orthonormal(rows.times(&covariance)));
    orthonormal(noise(DIMENSIONS)).times(&components)
}

fn orthonormal(mut rows: Matrix) -> Matrix {
    for at in 0..rows.height() {
        let (earlier, rest) = rows.values.split_at_mut(at * rows.width);
        let row = &mut rest[..rows.width];
        let length = dot(row, row);
        for other in earlier.chunks(rows.width) {
            let overlap = dot(row, other);
            row.iter_mut().zip(other).for_each(|(value, other)| *value -= overlap * other);
        }
        // Short vectors, or few, have fewer directions than there are rows.
        if dot(row, row) < 1e-8 * length { row.fill(0.0) } else { normalise(row) }
    }
    rows
}

fn normalise(vector: &mut [f32]) {
    let length = dot(vector, vector).sqrt().max(1e-12);
    vector.iter_mut().for_each(|value| *value /= length);
}
