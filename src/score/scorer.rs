//! Scores documents and corpora.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::fmt;
use std::sync::atomic::{AtomicBool, Ordering};

use schemars::JsonSchema;
use serde::Serialize;

use super::caveats::Caveats;
use super::counts::Counts;
use super::descriptions::Descriptions;
use super::matched::Matched;
use super::pairing::for_each_paired;
use super::response::{ResponseDocument, Wording};
use super::scores::{Metric, Scores};
use super::settings::{Importance, Matching, Settings, Singletons};
use super::side::{Item, Side};
use super::significance::{Interval, Resampling};
use crate::corpus::Corpus;
use crate::document::{Document, Layer, Str, Word};
use crate::{Error, Result, annotate};

/// Scores responses against keys.
///
/// ```no_run
/// use corefkit::corpus::ReadOptions;
/// use corefkit::score::{self, Preset, Scorer};
///
/// let options = ReadOptions::default();
/// let key = score::open_key(&["key.conllu"], &options)?;
/// // A response's `predicted_clusters` win over its `clusters`.
/// let response = score::open_response(&["response.jsonl"], &options)?;
/// let evaluation = Scorer::new(Preset::Corefud).corpus(&key, &response)?;
/// println!("{:.2}", 100.0 * evaluation.total.conll.f1);
/// # Ok::<(), corefkit::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Scorer {
    pub(crate) settings: Settings,
    pub(crate) annotation: annotate::Settings,
    detected: Option<Corpus>,
    resampling: Option<Resampling>,
}

/// The settings that a result was computed with.
#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Conditions {
    /// What was scored, and how mentions were matched.
    #[serde(flatten)]
    pub settings: Settings,
    /// The file of detected mentions that the key was narrowed to.
    pub detected: Option<String>,
    /// Whether faults were repaired and differing words paired.
    pub lenient: bool,
}

impl fmt::Display for Conditions {
    /// As the options of `corefkit score`.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", self.settings)?;
        if let Some(path) = &self.detected {
            write!(f, " --detected {path}")?;
        }
        if self.lenient { f.write_str(" --lenient") } else { Ok(()) }
    }
}

/// The scores of a response. Totals divide summed counts; they are no means of the documents' scores.
#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Evaluation {
    /// How the scores were computed.
    pub settings: Conditions,
    /// All documents.
    pub total: Scores,
    /// The same with singletons dropped, where they are kept and only one side has any.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub without_singletons: Option<Scores>,
    /// The interval of each F1 of `total`, if the scorer [resamples](Scorer::with_intervals).
    #[serde(skip_serializing_if = "Option::is_none")]
    pub intervals: Option<BTreeMap<Metric, Interval>>,
    /// The key's documents that the response lacks, which are scored as empty.
    pub missing_documents: Vec<String>,
    /// By the key's genres.
    pub genres: BTreeMap<String, Scores>,
    /// By the key's names, with `_N` for a part above 0.
    pub documents: BTreeMap<String, Scores>,
    /// What `total` was computed from.
    #[serde(skip)]
    pub counts: Counts,
}

/// The counts of some responses in one document.
pub(crate) struct DocumentCounts {
    pub name: String,
    pub genre: String,
    pub responses: Vec<Counts>,
    /// The same with singletons dropped, where that may be wanted.
    without_singletons: Vec<Counts>,
    /// Of the key, and then of each response.
    caveats: Vec<Caveats>,
    is_missing: Vec<bool>,
}

impl DocumentCounts {
    /// The names of the documents that a response lacks.
    pub fn missing(documents: &[Self], response: usize) -> Vec<String> {
        documents
            .iter()
            .filter(|document| document.is_missing[response])
            .map(|document| document.name.clone())
            .collect()
    }

    fn caveats(documents: &[Self], side: usize) -> Caveats {
        documents.iter().map(|document| document.caveats[side]).sum()
    }
}

impl Scorer {
    /// A scorer with these [`Settings`], or with those of a [`Preset`](super::Preset).
    pub fn new(settings: impl Into<Settings>) -> Self {
        Self { settings: settings.into(), ..Self::default() }
    }

    /// Says how a key gets the syntax that the settings need and it lacks. By default English is parsed.
    #[must_use]
    pub fn with_annotation(self, annotation: annotate::Settings) -> Self {
        Self { annotation, ..self }
    }

    /// When scoring corpora, leaves out of the key every mention that `detected` does not have.
    #[must_use]
    pub fn with_detected(self, detected: Corpus) -> Self {
        Self { detected: Some(detected), ..self }
    }

    /// When scoring a corpus, also gives each F1 a bootstrap interval over the documents.
    #[must_use]
    pub fn with_intervals(self, resampling: Resampling) -> Self {
        Self { resampling: Some(resampling), ..self }
    }

    /// Counts one document. It fails if the two have different words.
    pub fn document(&self, key: &Document, response: &Document) -> Result<Counts> {
        let side = ResponseDocument::of(response).lay_over(key, &Wording::of(key), false)?;
        Ok(self.count(Cow::Borrowed(key), vec![side], None)?.into_iter().sum())
    }

    /// Scores a corpus, whose documents are paired with the key's by name. The result is what `score --json` prints.
    pub fn corpus(&self, key: &Corpus, response: &Corpus) -> Result<Evaluation> {
        let documents = self.count_corpora(key, &[response])?;
        let mut genres = BTreeMap::<_, Counts>::new();
        for document in &documents {
            *genres.entry(&document.genre).or_default() += &document.responses[0];
        }
        let scores = |counts: &Counts| counts.scores_with(self.settings.blanc);
        let counts = documents.iter().map(|document| &document.responses[0]).sum();
        let [of_key, of_response] = [0, 1].map(|side| DocumentCounts::caveats(&documents, side));
        let is_uneven = self.settings.singletons == Singletons::Keep && of_key.differs_in_singletons(of_response);
        Ok(Evaluation {
            without_singletons: is_uneven
                .then(|| scores(&documents.iter().flat_map(|it| &it.without_singletons).sum())),
            intervals: self.resampling.map(|resampling| {
                resampling.intervals(&Vec::from_iter(documents.iter().map(|it| it.responses[0])), self.settings.blanc)
            }),
            missing_documents: DocumentCounts::missing(&documents, 0),
            settings: self.conditions(key),
            total: scores(&counts),
            genres: genres.iter().map(|(&genre, counts)| (genre.clone(), scores(counts))).collect(),
            documents: documents
                .iter()
                .map(|document| (document.name.clone(), scores(&document.responses[0])))
                .collect(),
            counts,
        })
    }

    pub(crate) fn conditions(&self, key: &Corpus) -> Conditions {
        let detected = self.detected.as_ref().map(|corpus| corpus.title().to_owned());
        Conditions { settings: self.settings, detected, lenient: key.is_lenient() }
    }

    pub(super) fn count_corpora(&self, key: &Corpus, responses: &[&Corpus]) -> Result<Vec<DocumentCounts>> {
        let mut documents = Vec::new();
        let seen_singletons = Vec::from_iter((0..=responses.len()).map(|_| AtomicBool::new(false)));
        let count = |document: Document, sides: Vec<Side>, detected: Option<Side>| {
            let (name, genre) = (document.key(), document.genre.clone());
            let caveats: Vec<_> =
                [Caveats::of_key(&document)].into_iter().chain(sides.iter().map(Caveats::of)).collect();
            let is_missing = sides.iter().map(|side| side.is_missing).collect();
            let has_some = |(side, seen): (&Caveats, &AtomicBool)| {
                seen.fetch_or(side.has_singletons(), Ordering::Relaxed) || side.has_singletons()
            };
            let sides_with_some = caveats.iter().zip(&seen_singletons).map(has_some).filter(|&has| has).count();
            let may_be_uneven = self.settings.singletons == Singletons::Keep && sides_with_some < caveats.len();
            let changes = may_be_uneven && (caveats.iter().any(|it| it.has_singletons()) || detected.is_some());
            let dropped = changes
                .then(|| self.without_singletons().count(Cow::Borrowed(&document), sides.clone(), detected.as_ref()));
            let responses = self.count(Cow::Owned(document), sides, detected.as_ref())?;
            let without_singletons = dropped.transpose()?.unwrap_or_else(|| responses.clone());
            Ok(DocumentCounts { name, genre, responses, without_singletons, caveats, is_missing })
        };
        self.for_each(key, responses, count, |counts| {
            documents.push(counts);
            Ok(())
        })?;
        for (side, response) in (1..).zip(responses) {
            let [of_key, of_response] = [0, side].map(|side| DocumentCounts::caveats(&documents, side));
            Caveats::warn([(key.label(), of_key), (response.label(), of_response)], &self.settings);
        }
        Ok(documents)
    }

    /// Streams the key's documents with the responses' mentions, and the detected ones if there are any.
    pub(crate) fn for_each<T: Send>(
        &self,
        key: &Corpus,
        responses: &[&Corpus],
        work: impl Fn(Document, Vec<Side>, Option<Side>) -> Result<T> + Sync,
        mut sink: impl FnMut(T) -> Result<()>,
    ) -> Result<()> {
        let corpora: Vec<_> = responses.iter().copied().chain(&self.detected).collect();
        let work = |document: Document, mut sides: Vec<Side>| {
            let read = sides.iter().map(|side| (!side.is_missing).then_some(!side.is_unread));
            let found: Vec<_> = [Some(!document.mentions().is_empty())].into_iter().chain(read).collect();
            let detected = sides.pop_if(|_| self.detected.is_some());
            Ok((work(document, sides, detected)?, found))
        };
        // For the key and each response, whether any of its documents so far has coreference.
        let mut has_coreference = vec![None; 1 + corpora.len()];
        for_each_paired(key, &corpora, work, |(result, found)| {
            has_coreference.iter_mut().zip(found).for_each(|(so_far, found)| *so_far = found.max(*so_far));
            sink(result)
        })?;
        match has_coreference.iter().position(|&has| has == Some(false)).filter(|_| !responses.is_empty()) {
            Some(0) => Err(Error::Data(format!("{}: the key has no mentions to score against", key.label()))),
            Some(at) => {
                Err(Error::Data(format!("{}: no coreference was found in this response", corpora[at - 1].label())))
            }
            None => Ok(()),
        }
    }

    fn count(&self, mut key: Cow<Document>, responses: Vec<Side>, detected: Option<&Side>) -> Result<Vec<Counts>> {
        let matched = self.pair_mentions(&mut key, responses, detected)?;
        let descriptions = match self.settings.importance {
            Importance::Types => self.describe(key.to_mut(), &matched)?,
            _ => Descriptions::default(),
        };
        Ok(matched.iter().map(|matched| matched.all_counts(&self.settings, &descriptions)).collect())
    }

    /// Matches each response with the key, which is first parsed if the settings need that.
    pub(crate) fn pair_mentions(
        &self,
        key: &mut Cow<Document>,
        responses: Vec<Side>,
        detected: Option<&Side>,
    ) -> Result<Vec<Matched>> {
        // A key of clusters alone may end before a response's last mention.
        let reach = responses.iter().chain(detected).map(Side::reach).max().unwrap_or(0);
        if key.words.len() < reach {
            key.to_mut().words.resize(reach, Word::default());
            key.to_mut().end_sentence(Str::EMPTY);
        }
        if self.needs_syntax(key, responses.iter().chain(detected)) && !has_syntax(key) {
            self.parse(key.to_mut())?;
        }
        Ok(responses.into_iter().map(|response| Matched::new(key, response, detected, &self.settings)).collect())
    }

    fn needs_syntax<'a>(&self, key: &Document, others: impl Iterator<Item = &'a Side>) -> bool {
        let lacks_head = Item::lacks_head;
        let key_items = || Side::of(key).items;
        self.settings.np_only
            || match self.settings.matching {
                Matching::Exact => false,
                Matching::Head => {
                    others.flat_map(|side| &side.items).any(lacks_head) || key_items().iter().any(lacks_head)
                }
                Matching::Partial => key_items().iter().any(lacks_head),
                Matching::Min => key_items().iter().any(|item| item.min_span().is_none() && !item.words.is_empty()),
            }
    }

    fn parse(&self, key: &mut Document) -> Result<()> {
        annotate::complete(key, &self.annotation.clone().only(&[Layer::Tags, Layer::Dependencies]))?;
        if has_syntax(key) {
            log::warn!("the key has no trees: heads and minimum spans come from corefkit's own parse of it");
        } else {
            log::warn!("the key has no trees and was not parsed: heads are guessed, and minimum spans are whole spans");
        }
        Ok(())
    }

    /// The same scorer with `--match min`.
    pub(crate) fn by_minimum_span(&self) -> Self {
        Self::new(Settings { matching: Matching::Min, ..self.settings }).with_annotation(self.annotation.clone())
    }

    /// The same scorer with `--singletons drop`.
    pub(crate) fn without_singletons(&self) -> Self {
        Self::new(Settings { singletons: Singletons::Drop, ..self.settings }).with_annotation(self.annotation.clone())
    }

    /// Adds what the description of mentions needs.
    pub(crate) fn annotate(&self, document: &mut Document) -> Result<()> {
        annotate::complete(document, &self.annotation)
    }

    /// The types and heads of the mentions on all sides. The key gets the annotation that this needs.
    pub(crate) fn describe(&self, key: &mut Document, matched: &[Matched]) -> Result<Descriptions> {
        self.annotate(key)?;
        Ok(Descriptions::new(key, matched.iter().flat_map(|matched| [&matched.key, &matched.response])))
    }
}

fn has_syntax(document: &Document) -> bool {
    document.has(Layer::Trees) || document.has(Layer::Dependencies)
}
