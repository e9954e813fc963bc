//! From scored spans to entities, for models that find their own mentions.

use rayon::prelude::*;
use serde::{Deserialize, Serialize};

use super::spans::{ANTECEDENTS, Found, HALF, SpanScorer};
use crate::Result;
use crate::document::{Document, Span};
use crate::features::{Prepared, Selection};
use crate::learn::neural::{Matrix, Rounded, Tape};
use crate::pretrained::Frozen;
use crate::resolve::link::{Clusters, Link, Linking, Reads, Reason};
use crate::resolve::model::{Model, Response, Section, Sections};
use crate::resolve::training::objective::{NO_ANTECEDENT, highest, softmax};
use crate::resolve::training::{Training, count_by};

/// The log odds against having no antecedent that a link may need. The first is taken without dev.
const THRESHOLDS: [f32; 7] = [0.0, -0.5, -1.0, -1.5, -2.0, 0.5, 1.0];

/// A document's spans as they are found, from left to right, and their links under each of some thresholds.
pub(in crate::resolve) struct Ranking {
    spans: Vec<Span>,
    /// How much each looks like a mention.
    mentions: Vec<f32>,
    /// The latest spans, which a later one may still choose, and each network's vectors of them.
    recent: (Vec<Found>, Vec<Matrix>),
    by_entity: bool,
    outcomes: Vec<Outcome>,
}

struct Outcome {
    threshold: f32,
    clusters: Clusters,
    links: Vec<Link>,
}

impl Ranking {
    fn new(thresholds: &[f32], by_entity: bool) -> Self {
        let outcome = |&threshold| Outcome { threshold, clusters: Clusters::new(0), links: Vec::new() };
        let (spans, mentions, recent) = Default::default();
        Self { spans, mentions, recent, by_entity, outcomes: thresholds.iter().map(outcome).collect() }
    }

    /// Links the next spans by the mean scores of some networks, each of which has its own vectors of them.
    pub(super) fn add(&mut self, scorer: &SpanScorer, networks: &[Rounded], vectors: Vec<Matrix>, found: Vec<Found>) {
        let (recent, recent_vectors) = &mut self.recent;
        let first = recent.len();
        self.spans.extend(found.iter().map(|found| found.span));
        recent.extend(found);
        recent_vectors.resize(networks.len(), Matrix::zeros(0, 2 * HALF));
        let scores = networks.iter().zip(&mut *recent_vectors).zip(vectors).map(|((weights, all), vectors)| {
            all.values.extend(vectors.values);
            let tape = &mut Tape::new(weights);
            let vectors = tape.constant(all.clone());
            let candidates = scorer.candidates(tape, vectors, recent);
            (tape.column(candidates.mentions, 0), scorer.scores(tape, &candidates, first))
        });
        let (mentions, by_network): (Vec<_>, Vec<_>) = scores.unzip();
        self.mentions.extend(mean(mentions.iter().map(|scores| &scores[first..])));
        for span in 0..recent.len() - first {
            let shares = softmax(mean(by_network.iter().map(|choices| &choices[span])));
            self.outcomes.iter_mut().for_each(|outcome| outcome.choose(&shares, self.by_entity));
        }
        let forgotten = recent.len().saturating_sub(ANTECEDENTS);
        recent.drain(..forgotten);
        recent_vectors.iter_mut().for_each(|all| drop(all.values.drain(..forgotten * all.width)));
    }
}

impl Outcome {
    /// Links the next span. `shares` are in the order of [`SpanScorer::scores`].
    fn choose(&mut self, shares: &[f32], by_entity: bool) {
        let anaphor = self.clusters.push();
        let owners: Vec<_> = (0..shares.len()).map(|distance| self.clusters.find(anaphor - distance)).collect();
        let together = |choice: usize| {
            let fellows = owners.iter().zip(shares).filter(|(owner, _)| **owner == owners[choice]);
            if by_entity { fellows.map(|(_, share)| share).sum() } else { shares[choice] }
        };
        // An entity whose mentions are all improbable cannot win, and most are.
        let best = highest(shares.len(), |choice| (choice > 0 && shares[choice] > 0.005).then(|| together(choice)));
        if let Some(best) = best.filter(|&best| together(best) > self.threshold.exp() * shares[NO_ANTECEDENT]) {
            self.clusters.join(anaphor, anaphor - best);
            self.links.push(Link { anaphor, antecedent: anaphor - best, reason: Reason::scored(together(best)) });
        }
    }
}

/// Cell by cell, of rows of one length.
pub(super) fn mean<'a>(rows: impl ExactSizeIterator<Item = &'a [f32]>) -> Vec<f32> {
    let (count, mut means) = (rows.len() as f32, Vec::new());
    for row in rows {
        means.resize(row.len(), 0.0);
        crate::learn::dense::add_scaled(&mut means, row, count.recip());
    }
    means
}

/// A model that reads only words, sentences and speakers.
pub(in crate::resolve) trait SpanModel: Send + Sync {
    /// Whether a span chooses among entities, each as probable as its mentions together, or among spans.
    const CHOOSES_ENTITIES: bool;
    /// For the header.
    const INPUTS: &[&str];

    fn rank(&self, document: &Document, ranking: &mut Ranking) -> Result<()>;

    /// Whether a span with this mention score is a mention even though nothing is linked to it.
    fn stands_alone(score: f32) -> bool;

    fn encoder(&self) -> Option<&Frozen>;

    /// See [`Model::check`].
    fn check(&self) -> Result<(), String>;
}

/// Such a model, with the log odds that its links need.
#[derive(Serialize, Deserialize)]
pub(in crate::resolve) struct Thresholded<M> {
    model: M,
    threshold: f32,
}

impl<M: SpanModel> Thresholded<M> {
    /// With the threshold that does best on dev, and that score. `rank` takes a position in dev.
    pub(super) fn calibrated(
        model: M,
        training: Training,
        rank: impl Fn(&M, usize, &mut Ranking) -> Result<()> + Sync,
    ) -> Result<(Self, Option<f64>)> {
        let rankings = (0..training.dev.len()).into_par_iter().map(|document| {
            let mut ranking = Ranking::new(&THRESHOLDS, M::CHOOSES_ENTITIES);
            rank(&model, document, &mut ranking).map(|()| ranking)
        });
        let rankings = rankings.collect::<Result<Vec<_>>>()?;
        let (best, score) = training.best_on_dev(0..THRESHOLDS.len(), |threshold, document| {
            let Ranking { spans, outcomes, .. } = &rankings[document];
            let links = &outcomes[threshold].links;
            Ok(count_by(&training.dev[document].document, spans.len(), links, |span| spans[span].into()))
        })?;
        Ok((Self { model, threshold: THRESHOLDS[best] }, score))
    }
}

impl<M: SpanModel> Model for Thresholded<M>
where
    Self: Section,
{
    fn resolve(&self, prepared: &Prepared, _: Linking, singletons: bool) -> Result<Response> {
        let mut ranking = Ranking::new(&[self.threshold], M::CHOOSES_ENTITIES);
        self.model.rank(&prepared.document, &mut ranking)?;
        let Outcome { clusters, links, .. } = ranking.outcomes.remove(0);
        let mut chains = clusters.into_chains();
        chains.retain(|chain| chain.len() > 1 || singletons && M::stands_alone(ranking.mentions[chain[0]]));
        Ok(Response::new(chains, links, |span| (ranking.spans[span].into(), None)))
    }

    fn select(&self, prepared: &Prepared) -> Selection {
        Selection::of(prepared.usual_candidates().clone())
    }

    fn reads(&self) -> Reads {
        Reads { columns: Vec::new(), inputs: M::INPUTS.iter().map(|&name| name.into()).collect() }
    }

    fn encoder(&self) -> Option<&Frozen> {
        self.model.encoder()
    }

    fn check(&self) -> Result<(), String> {
        self.model.check()
    }

    fn store(&self) -> postcard::Result<Sections> {
        Sections::default().with(self)
    }
}
