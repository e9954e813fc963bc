//! The training data by text, so that rates and forests can leave out the text that they are asked about.

use rand::SeedableRng;
use rand_pcg::Pcg64;
use rayon::prelude::*;
use rustc_hash::FxHashMap;

use super::gold::Gold;
use super::rates::{Known, Rates};
use crate::document::WordId;
use crate::learn::boost::{Booster, Forest, Lists, Scale, Settings};
use crate::lexicon::Key;
use crate::{Result, progress, watch};

/// How one of the early stages is trained.
pub(super) struct Stage {
    pub label: &'static str,
    pub folds: usize,
    pub trees: usize,
    pub settings: Settings,
}

/// The stages' settings suit this many mentions or more.
const AMPLE_MENTIONS: f32 = 50_000.0;

/// A small corpus would never fill the leaves that a large one is held to.
pub(super) fn scaled(settings: Settings, mentions: usize) -> Settings {
    let share = (mentions as f32 / AMPLE_MENTIONS).sqrt().clamp(0.05, 1.0);
    Settings { l2: settings.l2 * share, min_curvature: settings.min_curvature * share, ..settings }
}

/// The distinct texts of the training data. Two copies of one text, with different syntax, are held out together.
pub(super) struct Texts {
    by_document: Vec<usize>,
    documents: Vec<Vec<usize>>,
    /// By document, whether all its chains are marked.
    is_complete: Vec<bool>,
    mentions: usize,
}

/// Rates, with each text's part in them.
pub(super) struct Counted<'a> {
    texts: &'a Texts,
    pub all: Rates,
    by_text: Vec<Rates>,
}

/// A forest for each fold, trained on the other folds.
pub(super) struct Folded<'a> {
    texts: &'a Texts,
    pub forests: Vec<Forest>,
}

impl Texts {
    /// Copies may differ in a token here and there, so a text is known by its opening.
    const OPENING_WORDS: usize = 30;

    pub fn new(documents: &[Gold]) -> Self {
        let mentions = documents.iter().map(|gold| gold.prepared.len()).sum();
        let is_complete = documents.iter().map(|gold| gold.is_complete()).collect();
        let mut texts = Self { by_document: Vec::new(), documents: Vec::new(), is_complete, mentions };
        let mut numbers = FxHashMap::default();
        for (document, Gold { prepared, .. }) in documents.iter().enumerate() {
            let opening = (0..prepared.document.words.len().min(Self::OPENING_WORDS)).map(WordId::new);
            let key = Key::of_all(opening.map(|word| prepared.words.form(word)));
            let text = *numbers.entry(key).or_insert(texts.documents.len());
            texts.documents.resize(numbers.len(), Vec::new());
            texts.documents[text].push(document);
            texts.by_document.push(text);
        }
        texts
    }

    /// It rises by one from a text to the next, and from a copy of a text to the next.
    pub fn turn(&self, document: usize) -> usize {
        let text = self.by_document[document];
        text + self.documents[text].partition_point(|&copy| copy < document)
    }

    /// Of the documents that have all their chains marked.
    pub fn count<I: Iterator<Item = (Key, bool)>>(&self, sightings: impl Fn(usize) -> I + Sync) -> Counted<'_> {
        self.count_in(|document| self.is_complete[document].then(|| sightings(document)))
    }

    pub fn count_in<I: Iterator<Item = (Key, bool)>>(
        &self,
        sightings: impl Fn(usize) -> Option<I> + Sync,
    ) -> Counted<'_> {
        let rates = |document: usize| sightings(document).map(Rates::of_text).unwrap_or_default();
        let by_text: Vec<_> = self.documents.par_iter().map(|copies| rates(copies[0])).collect();
        Counted { texts: self, all: Rates::sum(&by_text), by_text }
    }

    pub fn fit(
        &self,
        stage: &Stage,
        scales: &[Scale],
        rng: &mut Pcg64,
        examples: impl Fn(usize) -> Lists + Sync + Send,
    ) -> Result<Folded<'_>> {
        log::info!("training the scorer of {}", stage.label);
        let bar = progress::bar((stage.folds * stage.trees) as u64, stage.label);
        let examples: Vec<Lists> = (0..self.by_document.len()).into_par_iter().map(examples).collect();
        let rngs: Vec<_> = (0..stage.folds).map(|_| Pcg64::from_rng(rng)).collect();
        let check = watch::checker();
        let fit_fold = |(fold, rng)| {
            let kept = |text: usize| text % stage.folds != fold || self.documents.len() == 1;
            let others = examples.iter().zip(&self.by_document).filter(|(_, text)| kept(**text));
            let mut booster =
                Booster::new(scaled(stage.settings, self.mentions), scales, others.map(|(lists, _)| lists), rng);
            for _ in 0..stage.trees {
                check()?;
                booster.grow(1);
                bar.inc(1);
            }
            Ok(booster.into_forest())
        };
        Ok(Folded { texts: self, forests: rngs.into_par_iter().enumerate().map(fit_fold).collect::<Result<_>>()? })
    }
}

impl Counted<'_> {
    pub fn known(&self, document: usize) -> Known<'_> {
        Known { all: &self.all, own: Some(&self.by_text[self.texts.by_document[document]]) }
    }
}

impl Folded<'_> {
    pub fn unseen(&self, document: usize) -> &Forest {
        &self.forests[self.texts.by_document[document] % self.forests.len()]
    }
}
