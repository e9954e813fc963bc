//! Entities from a table of anyone's pair scores.

use super::{PairScores, Scored};
use crate::document::Document;
use crate::features::{Cell, Extra};
use crate::mention::Source;
use crate::mining::Dataset;
use crate::resolve::model::{Decision, Response};
use crate::resolve::name::Decoder;
use crate::resolve::preparation::Preparation;
use crate::{Error, Place, Result};

/// A probability counts as at least this far from 0 and 1, so that its log odds are finite.
const SUREST: f64 = 1e-12;

/// The probability that each of some pairs is coreferent, from any system.
///
/// ```
/// use corefkit::document::Document;
/// use corefkit::mention::Source;
/// use corefkit::mining::{Column, Dataset};
/// use corefkit::resolve::{Decoding, Probabilities};
///
/// let cells = [("document", "story"), ("anaphor", "1"), ("antecedent", "0"), ("score", "0.9")];
/// let table = Dataset::new(cells.map(|(name, cell)| Column::from_cells(name, [Some(cell)])).into())?;
/// let mut decoding = Decoding::default();
/// decoding.preparation.mentions = Source::Detected;
///
/// let mut document = Document::from_sentences("story", [["Mary", "smiled", "."], ["She", "left", "."]]);
/// Probabilities::new("my scores", &table)?.decode(&mut document, &decoding)?;
/// assert_eq!(document.coreference().chains().len(), 1);
/// # Ok::<(), corefkit::Error>(())
/// ```
#[derive(Clone)]
pub struct Probabilities(Extra);

/// How [`Probabilities::decode`] works.
#[derive(Clone)]
#[non_exhaustive]
pub struct Decoding {
    /// How the document gets the mentions that the table numbers. As in the pair table, the default is its own.
    pub preparation: Preparation,
    /// How pairs become entities: best-first, by default.
    pub decoder: Decoder,
    /// A pair is judged coreferent above this probability: 0.5, by default.
    pub threshold: f64,
    /// Keep the mentions that nothing is linked to, each as an entity.
    pub singletons: bool,
    /// Leave the layers that were computed in the document. A document read from plain text always keeps them.
    pub keep_annotation: bool,
}

impl Default for Decoding {
    fn default() -> Self {
        let preparation = Preparation { mentions: Source::Gold, ..Preparation::default() };
        Self { preparation, decoder: Decoder::BestFirst, threshold: 0.5, singletons: false, keep_annotation: false }
    }
}

impl Probabilities {
    /// The columns that a table needs.
    pub const COLUMNS: [&str; 4] = ["document", "anaphor", "antecedent", "score"];

    /// Takes a table with the [`COLUMNS`](Self::COLUMNS). `name` stands for it in messages.
    /// A score is from 0 to 1, or a boolean. A pair without one is never linked directly.
    pub fn new(name: &str, table: &Dataset) -> Result<Self> {
        let scores = Extra::of_pairs(name, table, "score")?;
        let wrong = scores.columns().flat_map(|column| column.cells()).find_map(|cell| match cell {
            Cell::Number(number) if !(0.0..=1.0).contains(&number) => {
                Some(format!("the score {number} is no probability; give log odds to a sigmoid first"))
            }
            Cell::Text(text) if probability(cell).is_none() && text.parse::<f64>().is_err() => {
                Some(format!("the score `{}` is no number", text.escape_debug()))
            }
            _ => None,
        });
        let is_blank =
            table.rows() > 0 && scores.columns().flat_map(|column| column.cells()).all(|it| probability(it).is_none());
        let wrong = wrong.or(is_blank.then(|| "every score is missing".into()));
        wrong.map_or(Ok(Self(scores)), |message| Err(Error::input(Place::file(name), message)))
    }

    /// The mentions that the table says it numbers, else the gold ones, as in the pair table.
    pub fn mentions(&self) -> Source {
        self.0.mentions().unwrap_or(Source::Gold)
    }

    /// Replaces the document's coreference layer by the entities that its scores give. Returns the links behind them.
    pub fn decode(&self, document: &mut Document, decoding: &Decoding) -> Result<Vec<Decision>> {
        if !(0.0..=1.0).contains(&decoding.threshold) {
            return Err(Error::Usage(format!("the threshold {} is not from 0 to 1", decoding.threshold)));
        }
        let prepared = decoding.preparation.unlabelled(document.clone(), &self.0)?;
        let (mut rows, threshold) = (vec![Vec::new(); prepared.len()], log_odds(decoding.threshold));
        for scores in &prepared.extra_columns {
            for (anaphor, antecedent, code) in scores.cells() {
                let margin = probability(scores.column.cell(code)).map(|score| (log_odds(score) - threshold) as f32);
                rows[anaphor].extend(margin.map(|margin| Scored { antecedent: antecedent as u32, margin }));
            }
        }
        let mut scores = PairScores::default();
        rows.into_iter().for_each(|row| scores.push_row(row.into_iter().rev()));
        let response = Response::of_links(&prepared, decoding.decoder.decode(&scores), decoding.singletons);
        Ok(response.put_into(document, prepared, decoding.keep_annotation))
    }

    /// After the last document: see [`Extra::check_matches`].
    pub fn check_matches(&self) -> Result<()> {
        self.0.check_matches()
    }
}

fn probability(cell: Cell) -> Option<f64> {
    if let Cell::Text(text) = cell { text.parse::<bool>().ok().map(f64::from) } else { cell.number() }
}

fn log_odds(probability: f64) -> f64 {
    let probability = probability.clamp(SUREST, 1.0 - SUREST);
    (probability / (1.0 - probability)).ln()
}
