//! Pretrained word vectors, narrowed and kept inside the model, so that resolving needs no other file.

mod files;
mod projection;

use std::io::BufReader;
use std::ops::Range;
use std::path::Path;
use std::sync::OnceLock;

use rustc_hash::{FxHashMap, FxHashSet};
use serde::{Deserialize, Serialize};
use smallvec::SmallVec;

use super::hub::Repository;
use super::pieces::{Pieces, with_leading_space};
use super::tensors::Tensors;
use super::{TOKENIZER_FILE, WEIGHTS_FILE};
use crate::document::{Document, WordId};
use crate::learn::dense::add_scaled;
use crate::{Error, Place, Result, input};

/// How many values a word has after narrowing, in each block.
pub(crate) const WIDTH: usize = 32;
/// Values are stored as bytes, in steps of this size.
const STEP: f32 = 1.0 / 24.0;
const DEFAULT_SOURCE: &str = "hf:sentence-transformers/all-MiniLM-L6-v2";
const EMBEDDING_TABLES: [&str; 4] = ["word_embeddings.weight", "embed_tokens.weight", "wte.weight", "shared.weight"];

pub(crate) type Vector = [f32; WIDTH];

/// Which rows stand for a word.
#[derive(Serialize, Deserialize)]
enum Vocabulary {
    /// A row for each of these words.
    Words(Vec<String>),
    /// The JSON of a tokenizer: a word is the mean of its pieces.
    Pieces(String),
}

enum Lookup {
    Words(FxHashMap<String, u32>),
    Pieces(Box<Pieces>),
}

impl Lookup {
    fn new(vocabulary: &Vocabulary) -> Result<Self, String> {
        match vocabulary {
            // Reversed, so that the first of two equal words wins.
            Vocabulary::Words(words) => {
                Ok(Self::Words(words.iter().cloned().zip(0..words.len() as u32).rev().collect()))
            }
            Vocabulary::Pieces(json) => Ok(Self::Pieces(Box::new(Pieces::new(json)?))),
        }
    }

    /// None for a word that the vocabulary lacks.
    fn rows(&self, word: &str) -> SmallVec<[u32; 4]> {
        match self {
            Self::Words(rows) => {
                rows.get(word).or_else(|| rows.get(&word.to_lowercase())).copied().into_iter().collect()
            }
            Self::Pieces(pieces) => pieces.of(word),
        }
    }
}

#[derive(Serialize, Deserialize)]
pub(crate) struct WordVectors<const BLOCKS: usize = 1> {
    vocabulary: Vocabulary,
    /// `BLOCKS` for each word or piece.
    rows: Vec<[i8; WIDTH]>,
    #[serde(skip)]
    lookup: OnceLock<Result<Lookup, String>>,
}

impl<const BLOCKS: usize> WordVectors<BLOCKS> {
    /// Reads a file, a model's folder or `hf:OWNER/NAME`, and narrows the vectors to suit these documents' words.
    pub fn load<'a>(source: Option<&str>, documents: impl Iterator<Item = &'a Document>) -> Result<Self> {
        let mut word_counts = FxHashMap::<&str, u32>::default();
        documents.flat_map(forms).for_each(|form| *word_counts.entry(form).or_default() += 1);

        let source = source.unwrap_or(DEFAULT_SOURCE);
        let (vocabulary, row_count, values) = if source.starts_with("hf:") || Path::new(source).is_dir() {
            read_model(source)?
        } else {
            read_file(Path::new(source), &word_counts)?
        };
        let fault = |message: String| Error::input(Place::file(source), message);
        let lookup = Lookup::new(&vocabulary).map_err(fault)?;
        let mut row_counts = vec![0; row_count];
        let mut covered = 0;
        for (word, &count) in &word_counts {
            let rows = lookup.rows(word);
            covered += if rows.is_empty() { 0 } else { u64::from(count) };
            for row in rows {
                *row_counts
                    .get_mut(row as usize)
                    .ok_or_else(|| fault("has more word pieces than vectors".into()))? += count;
            }
        }
        if covered == 0 {
            return Err(fault("has a vector for none of the training data's words".into()));
        }
        let share = 100.0 * covered as f64 / word_counts.values().map(|&count| f64::from(count)).sum::<f64>();
        log::info!("word vectors: {row_count} from {source}, covering {share:.1}% of the training words");

        let narrowed = projection::project(values, &row_counts, BLOCKS * WIDTH);
        let rows = narrowed.as_chunks().0.iter().map(|row: &Vector| row.map(|value| (value / STEP).round() as i8));
        Ok(Self { vocabulary, rows: rows.collect(), lookup: OnceLock::from(Ok(lookup)) })
    }

    fn lookup(&self) -> Result<&Lookup, String> {
        self.lookup.get_or_init(|| Lookup::new(&self.vocabulary)).as_ref().map_err(String::clone)
    }

    pub fn check(&self) -> Result<(), String> {
        self.lookup().map(|_| ())
    }

    /// `BLOCKS` vectors for each of these words; zeros for one that is unknown.
    pub fn of_words(&self, document: &Document, words: Range<usize>) -> Result<Vec<Vector>> {
        let lookup = self.lookup().map_err(Error::Data)?;
        let compute = |form: &str| {
            let rows = lookup.rows(form);
            let mut means = [[0.0; WIDTH]; BLOCKS];
            for blocks in rows.iter().filter_map(|&row| self.rows.as_chunks::<BLOCKS>().0.get(row as usize)) {
                for (mean, block) in means.iter_mut().zip(blocks) {
                    add_scaled(mean, &block.map(f32::from), STEP / rows.len() as f32);
                }
            }
            means
        };
        let mut known = FxHashMap::default();
        let forms = words.map(|word| document.form(WordId::new(word)));
        Ok(forms.flat_map(|form| *known.entry(form).or_insert_with(|| compute(form))).collect())
    }
}

fn forms(document: &Document) -> impl Iterator<Item = &str> {
    (0..document.words.len()).map(|word| document.form(WordId::new(word)))
}

/// A vocabulary, its number of rows, and their values.
type Embeddings = (Vocabulary, usize, Vec<f32>);

fn read_file(path: &Path, word_counts: &FxHashMap<&str, u32>) -> Result<Embeddings> {
    let lower_case: FxHashSet<String> = word_counts.keys().map(|word| word.to_lowercase()).collect();
    let wanted = |word: &str| word_counts.contains_key(word) || lower_case.contains(word);
    let table = files::read(path, BufReader::new(input::open_text(path, None)?), wanted)?;
    let rows = table.words.len();
    Ok((Vocabulary::Words(table.words), rows, table.values))
}

/// The embedding table of a transformer; the rest of the model is not used.
fn read_model(source: &str) -> Result<Embeddings> {
    let repository = Repository { source, advice: "--vectors takes a GloVe or word2vec file instead" };
    let tokenizer = with_leading_space(input::read_text(&repository.file(TOKENIZER_FILE)?)?);
    let path = repository.file(WEIGHTS_FILE)?;
    let tensors = Tensors::open(&path)?;
    let table =
        tensors.find(&EMBEDDING_TABLES)?.ok_or_else(|| tensors.fault("holds no table of word embeddings".into()))?;
    Ok((Vocabulary::Pieces(tokenizer), table.height(), table.values))
}
