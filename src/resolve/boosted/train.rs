//! Trains the three stages in turn.
//!
//! A later stage must learn from the mistakes that an earlier one makes on new text. So each early stage is
//! trained in folds: a training document is scored by the forest that never saw it, and the model keeps their mean.

use std::cell::LazyCell;
use std::sync::Arc;

use rand_pcg::Pcg64;
use rayon::prelude::*;

use super::gold::Gold;
use super::layout::{self, Layout};
use super::linking::{self, Rows};
use super::marks::Marks;
use super::mentions::{Labels, Sheet};
use super::model::{Boosted, Shortlister};
use super::pairs::{Pairs, Shortlist, TRAINING, WIDE};
use super::texts::{Stage, Texts, scaled};
use crate::features::Prepared;
use crate::learn::boost::{Booster, Forest, Lists, Settings};
use crate::resolve::training::{TrainSettings, Trained, Training};
use crate::{Result, watch};

const EARLY: Settings =
    Settings { depth: 6, learning_rate: 0.2, l2: 20.0, min_curvature: 6.0, column_share: 0.35, sure_gradient: 1.5 };
const LAST: Settings =
    Settings { depth: 6, learning_rate: 0.08, l2: 30.0, min_curvature: 8.0, column_share: 0.2, sure_gradient: 1.0 };

const IN_CHAIN: Stage =
    Stage { label: "mentions", folds: 3, trees: 120, settings: Settings { learning_rate: 0.12, ..EARLY } };
const ANAPHORIC: Stage = Stage { label: "anaphors", folds: 3, trees: 60, settings: EARLY };
const PAIRS: Stage = Stage { label: "pairs", folds: 2, trees: 70, settings: EARLY };

const EPOCHS: usize = 6;
const TREES_PER_EPOCH: usize = 50;

pub(in crate::resolve) fn train(training: Training) -> Result<Trained<Boosted>> {
    train_stages(training, &[]).map(|(trained, _)| trained)
}

/// A training text, with the wide shortlists of forests that never saw it.
pub(in crate::resolve) struct Unseen<'a> {
    pub prepared: &'a Prepared,
    /// See [`Texts::turn`].
    pub turn: usize,
    pub shortlists: Vec<Shortlist>,
    /// By mention and rank, for a text whose chains are not all marked. A mention that teaches nothing has no shortlist.
    pub labels: Option<Vec<Vec<Option<bool>>>>,
}

impl Unseen<'_> {
    fn labels(gold: Gold, shortlists: &mut [Shortlist]) -> Vec<Vec<Option<bool>>> {
        let of_anaphor = |(anaphor, shortlist): (usize, &mut Shortlist)| {
            let labels: Vec<_> =
                shortlist.choices.iter().map(|choice| gold.label(anaphor, choice.antecedent)).collect();
            let is_taught = gold.knows(anaphor) && gold.teaches(anaphor, &labels);
            if !(is_taught || gold.is_further_noun(anaphor) && labels.contains(&Some(true))) {
                shortlist.clear();
            }
            labels
        };
        shortlists.iter_mut().enumerate().map(of_anaphor).collect()
    }
}

/// For a model that learns to correct this one: all training texts, and of each further corpus up to `most_words`.
/// A number of epochs in the settings is that model's.
pub(in crate::resolve) fn train_for_correction(
    training: Training<'_>,
    most_words: usize,
) -> Result<(Boosted, Vec<Unseen<'_>>)> {
    let settings = TrainSettings { epochs: None, ..training.settings.clone() };
    let mut is_wanted = vec![true; training.train.len()];
    for corpus in training.also {
        let mut words = 0;
        is_wanted.extend(corpus.iter().map(|prepared| {
            words += prepared.document.words.len();
            words <= most_words
        }));
    }
    let (trained, lists) = train_stages(Training { settings: &settings, ..training }, &is_wanted)?;
    let documents: Vec<_> = training.train.iter().chain(training.also.iter().flatten()).collect();
    let unseen = |(at, turn, shortlists, labels)| Unseen { prepared: documents[at], turn, shortlists, labels };
    Ok((trained.model, lists.into_iter().map(unseen).collect()))
}

/// The fields of an [`Unseen`], with the document as its position.
type WideLists = Vec<(usize, usize, Vec<Shortlist>, Option<Vec<Vec<Option<bool>>>>)>;

fn train_stages(training: Training, wants_unseen: &[bool]) -> Result<(Trained<Boosted>, WideLists)> {
    let mut rng = training.rng();
    let added = training.settings.added.clone();
    let layout = Layout::new(added.chosen, added.own);
    let layout = if training.is_universal() { layout.universal() } else { layout.english() };
    let own = LazyCell::new(|| Marks::of(training.train.iter().filter(|it| Gold::new(it, None).is_complete())));
    let marks: Vec<_> = training.also.iter().map(|corpus| Marks::of(corpus).shared_with(&own)).collect();
    let further =
        training.also.iter().zip(&marks).flat_map(|(corpus, marks)| corpus.iter().map(|it| Gold::new(it, Some(marks))));
    let documents: Vec<_> = training.train.iter().map(|it| Gold::new(it, None)).chain(further).collect();
    let (shortlister, examples, unseen) = train_shortlister(&documents, &layout, wants_unseen, &mut rng)?;
    let shortlister = Arc::new(shortlister);
    let scales = layout::scales(&layout.entity_columns());
    let settings = scaled(LAST, training.train.iter().map(Prepared::len).sum());
    let mut booster = Booster::new(settings, &scales, &examples, rng);
    let check = watch::checker();
    let trained = training.best_epoch(EPOCHS, |_| {
        for _ in 1..TREES_PER_EPOCH {
            check()?;
            booster.grow(1);
        }
        let ranker = booster.grow(1).clone();
        Ok(Boosted { layout: layout.clone(), shortlister: shortlister.clone(), ranker })
    })?;
    Ok((trained, unseen))
}

/// The first two stages, and by document the examples that they leave for the third.
fn train_shortlister(
    golds: &[Gold],
    layout: &Layout,
    wants_unseen: &[bool],
    rng: &mut Pcg64,
) -> Result<(Shortlister, Vec<Lists>, WideLists)> {
    let (texts, documents) = (Texts::new(golds), Vec::from_iter(golds.iter().map(|gold| gold.prepared)));
    let each = || (0..documents.len()).into_par_iter();

    let labels: Vec<_> = documents.par_iter().copied().map(Labels::new).collect();
    let mention_rates = texts.count(|document| labels[document].sightings(documents[document], layout));
    let sheets: Vec<_> =
        each().map(|document| Sheet::new(documents[document], layout, mention_rates.known(document))).collect();
    let scales = layout::scales(&layout.mention_columns());
    let of_complete = |document: usize, labels: &[bool]| {
        if golds[document].is_complete() { sheets[document].examples(labels) } else { Lists::default() }
    };
    let in_chain = texts.fit(&IN_CHAIN, &scales, rng, |document| of_complete(document, &labels[document].in_chain))?;
    let anaphoric =
        texts.fit(&ANAPHORIC, &scales, rng, |document| of_complete(document, &labels[document].anaphoric))?;

    let pairs_of = |document: usize| {
        let (prepared, sheet) = (documents[document], &sheets[document]);
        Pairs::new(
            prepared,
            layout,
            sheet,
            sheet.chances(prepared, in_chain.unseen(document), anaphoric.unseen(document)),
        )
    };
    let pairs: Vec<_> = each().map(pairs_of).collect();
    let pair_rates =
        texts.count_in(|document| golds[document].has_chains().then(|| pairs[document].sightings(&golds[document])));
    let scales = layout::scales(&layout.pair_columns());
    let ranker = texts
        .fit(&PAIRS, &scales, rng, |document| pairs[document].examples(pair_rates.known(document), &golds[document]))?;

    let shortlists =
        |document: usize, reach| pairs[document].shortlists(pair_rates.known(document), ranker.unseen(document), reach);
    let examples = each().map(|document| {
        linking::examples(&Rows::new(documents[document], layout, &shortlists(document, TRAINING)), &golds[document])
    });
    let unseen = each().filter(|&document| wants_unseen.get(document) == Some(&true));
    let unseen = unseen.map(|document| {
        let (gold, mut shortlists) = (golds[document], shortlists(document, WIDE));
        let labels = (!gold.is_complete()).then(|| Unseen::labels(gold, &mut shortlists));
        (document, texts.turn(document), shortlists, labels)
    });
    let (examples, unseen) = (examples.collect(), unseen.collect());
    let shortlister = Shortlister {
        mention_rates: mention_rates.all,
        in_chain: Forest::mean(&in_chain.forests),
        anaphoric: Forest::mean(&anaphoric.forests),
        pair_rates: pair_rates.all,
        ranker: Forest::mean(&ranker.forests),
    };
    Ok((shortlister, examples, unseen))
}
