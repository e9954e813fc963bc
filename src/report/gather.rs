//! Reads the test set with its responses, and then streams the training set past what was kept of it.

use std::borrow::Cow;

use rustc_hash::FxHashSet;

use super::duplicates::{RunIndex, Runs, Sources};
use super::kinds::KindCounts;
use super::memorisation::{Decisions, HeadPair, HeadPairs, Memorisation};
use super::patterns::PatternList;
use super::selection::{MOST_WORDS, Selection};
use super::sharing::{Sharing, UNITS};
use super::systems::{Outcome, Statistics, System};
use super::{Report, Settings, findings};
use crate::Result;
use crate::corpus::Corpus;
use crate::diagnose::shape::{CorpusShape, Shape};
use crate::diagnose::{Diagnosis, Examined, Examiner};
use crate::document::Document;
use crate::mention::{self, Source};
use crate::overlap::{Sample, Seen, TestIndex};
use crate::resolve::{Options, Preparation, Resolver};
use crate::score::{Caveats, Side};
use crate::show::viewer;

struct TestDocument {
    sample: Sample,
    runs: Option<Runs>,
    shape: Shape,
    outcomes: Vec<Outcome>,
    examined: Vec<Examined>,
    baseline: Option<Decisions>,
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
    /// The same.
    examined: Vec<Vec<Examined>>,
    /// By document, unless the sieve cannot resolve one.
    baseline: Option<Vec<Decisions>>,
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
        let for_diagnosis = self.for_diagnosis();
        let examiner = Examiner::new(&for_diagnosis)?;
        let mut test = self.read_test(corpus, &examiner)?;
        let examined = std::mem::take(&mut test.examined);
        let train = self.train.as_ref().map(|train| self.read_training(train, &test)).transpose()?;
        let genres = test.samples.iter().map(|sample| sample.genre.as_str()).collect();
        let statistics = Statistics { genres, blanc: self.scorer.settings.blanc, resampling: self.resampling };
        let memorisation = |decisions: Vec<&Decisions>| {
            let train = train.as_ref()?;
            let is_seen = |unit, text: &str| test.index.is_seen(&train.seen, unit, text);
            Some(Memorisation::new(test.samples.iter().zip(decisions), (&test.head_pairs, &train.head_pairs), is_seen))
        };
        let mut systems = Vec::new();
        for (((name, response), outcomes), examined) in self.responses.iter().zip(&test.outcomes).zip(examined) {
            let diagnosis = Diagnosis::conclude(examined, &examiner, self.scorer.conditions(corpus))?;
            let corpora =
                self.failures(systems.len(), self.test_name.as_deref().unwrap_or(corpus.title()), diagnosis)?;
            let memorisation = memorisation(outcomes.iter().map(|outcome| &outcome.decisions).collect());
            systems.push(System { corpora, ..statistics.system(name, response.title(), outcomes, memorisation) });
        }
        let baseline = test.baseline.as_ref().and_then(|decisions| memorisation(decisions.iter().collect()));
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
            baseline,
            train: train.map(|train| train.shape),
            test: test.shape,
            patterns: self.patterns.as_ref().map(|patterns| PatternList::new(patterns, test.documents, self)),
            viewer: test.viewer,
        };
        report.findings = findings::of(&report);
        Ok(report)
    }

    fn read_test(&self, test: &Corpus, examiner: &Examiner) -> Result<TestSet> {
        let mut set = TestSet {
            shape: CorpusShape::new(test.title()),
            samples: Vec::new(),
            index: TestIndex::default(),
            runs: RunIndex::default(),
            head_pairs: HeadPairs::default(),
            outcomes: self.responses.iter().map(|_| Vec::new()).collect(),
            examined: self.responses.iter().map(|_| Vec::new()).collect(),
            baseline: Some(Vec::new()),
            documents: Vec::new(),
            viewer: Selection::new(self.viewer_documents),
        };
        let responses: Vec<_> = self.responses.iter().map(|(_, corpus)| corpus).collect();
        self.scorer.for_each(
            test,
            &responses,
            |document, sides, detected| self.examine(document, sides, detected.as_ref(), examiner),
            |document| {
                set.add(document);
                Ok(())
            },
        )?;
        Ok(set)
    }

    /// The sieve's decisions, where there is a system and a training set to set them beside.
    fn baseline(&self, document: &Document, sample: &Sample, detected: Option<&Side>) -> Option<Decisions> {
        self.train.as_ref().zip(self.responses.first())?;
        let (mut response, mut document) = (document.clone(), Cow::Borrowed(document));
        let preparation = Preparation { annotation: self.scorer.annotation.clone(), ..Preparation::default() };
        Resolver::sieve().resolve(&mut response, &Options { preparation, ..Options::default() }).ok()?;
        let matched = self.scorer.pair_mentions(&mut document, vec![Side::of(&response)], detected).ok()?;
        let descriptions = self.scorer.describe(document.to_mut(), &matched).ok()?;
        Some(Decisions::new(&document, sample, &matched[0], &descriptions))
    }

    fn examine(
        &self,
        document: Document,
        sides: Vec<Side>,
        detected: Option<&Side>,
        examiner: &Examiner,
    ) -> Result<TestDocument> {
        // Overlap and scores come before any annotation that their own commands would not add.
        let (sample, runs) = (Sample::of(&document, &UNITS), self.train.is_some().then(|| Runs::of(&document)));
        let missing: Vec<_> = sides.iter().map(|side| side.is_missing.then(|| document.key())).collect();
        let mut document = Cow::Owned(document);
        let mut matched = self.scorer.pair_mentions(&mut document, sides.clone(), detected)?;
        matched.extend(self.scorer.without_singletons().pair_mentions(&mut document, sides.clone(), detected)?);
        matched.extend(self.scorer.by_minimum_span().pair_mentions(&mut document, sides.clone(), detected)?);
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
            examined: if sides.is_empty() {
                Vec::new()
            } else {
                examiner.examine((*document).clone(), sides, detected)?.0
            },
            baseline: self.baseline(&document, &sample, detected),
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
        let TestDocument { sample, runs, shape, outcomes, examined, baseline, whole, viewer_entry } = document;
        self.examined.iter_mut().zip(examined).for_each(|(system, examined)| system.push(examined));
        match self.baseline.as_mut().zip(baseline) {
            Some((all, decisions)) => {
                self.head_pairs.add(&decisions);
                all.push(decisions);
            }
            None => self.baseline = None,
        }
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
