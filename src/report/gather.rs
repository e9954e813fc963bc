//! Reads the test set with its responses, and then streams the training set past what was kept of it.

use std::borrow::Cow;

use rustc_hash::FxHashSet;

use super::duplicates::{RunIndex, Runs, Sources};
use super::kinds::KindCounts;
use super::memorisation::{Decisions, HeadPair, HeadPairs, Memorisation};
use super::patterns::PatternList;
use super::selection::{MOST_WORDS, Selection};
use super::shape::{CorpusShape, Shape};
use super::sharing::{Sharing, UNITS};
use super::systems::{Outcome, Statistics};
use super::{Report, Settings, findings};
use crate::Result;
use crate::corpus::Corpus;
use crate::document::Document;
use crate::mention::{self, Source};
use crate::overlap::{Sample, Seen, TestIndex};
use crate::score::{Caveats, Side};
use crate::show::viewer;

struct TestDocument {
    sample: Sample,
    runs: Option<Runs>,
    shape: Shape,
    outcomes: Vec<Outcome>,
    whole: Option<Document>,
    viewer_entry: Option<String>,
}

struct TestSet {
    shape: CorpusShape,
    samples: Vec<Sample>,
    index: TestIndex,
    runs: RunIndex,
    head_pairs: HeadPairs,
    /// By system, then by document.
    outcomes: Vec<Vec<Outcome>>,
    /// Kept only to measure patterns on.
    documents: Vec<Document>,
    viewer: Selection,
}

struct TrainingSet {
    shape: CorpusShape,
    seen: Seen,
    head_pairs: FxHashSet<HeadPair>,
    sources: Sources,
}

impl Settings {
    pub(super) fn gather(&self, corpus: &Corpus) -> Result<Report> {
        let test = self.read_test(corpus)?;
        let train = self.train.as_ref().map(|train| self.read_training(train, &test)).transpose()?;
        let genres = test.samples.iter().map(|sample| sample.genre.as_str()).collect();
        let statistics = Statistics { genres, blanc: self.scorer.settings.blanc, resampling: self.resampling };
        let system = |((name, corpus), outcomes): (&(String, Corpus), &Vec<Outcome>)| {
            let documents = test.samples.iter().zip(outcomes.iter().map(|outcome| &outcome.decisions));
            let memorisation = train.as_ref().map(|train| {
                let is_seen = |unit, text: &str| test.index.is_seen(&train.seen, unit, text);
                Memorisation::new(documents, (&test.head_pairs, &train.head_pairs), is_seen)
            });
            statistics.system(name, corpus.title(), outcomes, memorisation)
        };
        let systems: Vec<_> = self.responses.iter().zip(&test.outcomes).map(system).collect();
        let sharing = |train: &TrainingSet| {
            Sharing::new(&test.index, &train.seen, [&test.shape, &train.shape], test.runs.duplicates(&train.sources))
        };
        let mut report = Report {
            settings: self.scorer.conditions(corpus),
            resampling: self.resampling,
            findings: Vec::new(),
            overlap: train.as_ref().map(sharing),
            comparisons: statistics.contests(&systems, &test.outcomes),
            systems,
            train: train.map(|train| train.shape),
            test: test.shape,
            patterns: self.patterns.as_ref().map(|patterns| PatternList::new(patterns, test.documents, self)),
            viewer: test.viewer,
        };
        report.findings = findings::of(&report);
        Ok(report)
    }

    fn read_test(&self, test: &Corpus) -> Result<TestSet> {
        let mut set = TestSet {
            shape: CorpusShape::new(test.title()),
            samples: Vec::new(),
            index: TestIndex::default(),
            runs: RunIndex::default(),
            head_pairs: HeadPairs::default(),
            outcomes: self.responses.iter().map(|_| Vec::new()).collect(),
            documents: Vec::new(),
            viewer: Selection::new(self.viewer_documents),
        };
        let responses: Vec<_> = self.responses.iter().map(|(_, corpus)| corpus).collect();
        self.scorer.for_each(
            test,
            &responses,
            |document, sides, detected| self.examine(document, sides, detected.as_ref()),
            |document| {
                set.add(document);
                Ok(())
            },
        )?;
        Ok(set)
    }

    fn examine(&self, document: Document, sides: Vec<Side>, detected: Option<&Side>) -> Result<TestDocument> {
        // Overlap and scores come before any annotation that their own commands would not add.
        let (sample, runs) = (Sample::of(&document, &UNITS), self.train.is_some().then(|| Runs::of(&document)));
        let missing: Vec<_> = sides.iter().map(|side| side.is_missing.then(|| document.key())).collect();
        let mut document = Cow::Owned(document);
        let mut matched = self.scorer.pair_mentions(&mut document, sides.clone(), detected)?;
        matched.extend(self.scorer.without_singletons().pair_mentions(&mut document, sides.clone(), detected)?);
        matched.extend(self.scorer.by_minimum_span().pair_mentions(&mut document, sides, detected)?);
        let descriptions = self.scorer.describe(document.to_mut(), &matched)?;
        let profiles = mention::profiles(&document, Source::Gold, &self.lexicon);

        let (own, others) = matched.split_at(self.responses.len());
        let (without_singletons, by_minimum_span) = others.split_at(own.len());
        let importance = self.scorer.settings.importance;
        let outcomes = own.iter().zip(by_minimum_span).zip(without_singletons).zip(missing);
        let outcomes = outcomes.map(|(((own, minimum), without_singletons), missing)| Outcome {
            missing,
            caveats: [&own.key, &own.response].map(Caveats::of),
            without_singletons: without_singletons.counts(importance, &descriptions),
            counts: own.counts(importance, &descriptions),
            minimum_span: minimum.counts(importance, &descriptions),
            kinds: KindCounts::of(own, &descriptions),
            decisions: Decisions::new(&document, &sample, own, &descriptions),
        });
        Ok(TestDocument {
            outcomes: outcomes.collect(),
            shape: Shape::of(&document, &profiles),
            viewer_entry: (self.viewer_documents > 0)
                .then(|| viewer::entry(&document, Some((own, &descriptions)), MOST_WORDS)),
            whole: self.patterns.is_some().then(|| document.into_owned()),
            sample,
            runs,
        })
    }

    fn read_training(&self, train: &Corpus, test: &TestSet) -> Result<TrainingSet> {
        let (seen, head_pairs) = Default::default();
        let mut set =
            TrainingSet { shape: CorpusShape::new(train.title()), seen, head_pairs, sources: Sources::new(&test.runs) };
        train.for_each(
            |mut document| {
                let (matches, source) =
                    (test.index.matches(&Sample::of(&document, &UNITS)), test.runs.source(&document));
                self.scorer.annotate(&mut document)?;
                let profiles = mention::profiles(&document, Source::Gold, &self.lexicon);
                let (shape, head_pairs) =
                    (Shape::of(&document, &profiles), test.head_pairs.found_in(&document, &profiles));
                Ok((document.genre, shape, matches, head_pairs, source))
            },
            |(genre, shape, matches, head_pairs, source)| {
                set.shape.add(&genre, &shape);
                set.seen.add(matches);
                set.head_pairs.extend(head_pairs);
                set.sources.add(source);
                Ok(())
            },
        )?;
        Ok(set)
    }
}

impl TestSet {
    fn add(&mut self, document: TestDocument) {
        let TestDocument { sample, runs, shape, outcomes, whole, viewer_entry } = document;
        self.shape.add(&sample.genre, &shape);
        self.index.add(&sample);
        if let Some(runs) = runs {
            self.runs.add(&sample.name, runs);
        }
        self.viewer.offer(&sample.genre, viewer_entry);
        self.samples.push(sample);
        for (system, outcome) in self.outcomes.iter_mut().zip(outcomes) {
            self.head_pairs.add(&outcome.decisions);
            system.push(outcome);
        }
        self.documents.extend(whole);
    }
}
