//! How each metric answers to each kind of error.

mod damage;
mod plot;

use std::hash::BuildHasher;

use rand::SeedableRng;
use rand_pcg::Pcg64Mcg;
use rayon::prelude::*;
use rustc_hash::FxBuildHasher;
use serde::Serialize;

pub(crate) use damage::Experiment;
use damage::{BoundaryCase, Clusters, clusters};

use super::Cells;
use crate::corpus::Corpus;
use crate::score::{Counts, Metric, Scores};
use crate::{Error, Result, progress};

/// The metrics that the thesis compares.
pub(crate) const COMPARED: [Metric; 6] =
    [Metric::Muc, Metric::Bcub, Metric::Ceafm, Metric::Ceafe, Metric::Blanc, Metric::Lea];
/// An experiment is run at every tenth from 0 to 1.
const STEPS: u32 = 10;

/// The entities of each document.
pub(crate) struct Key(Vec<Clusters>);

impl Key {
    /// The key of section 3.4: one entity of 20 mentions, two of 10, three of 5, one of 4 and ten of 2.
    pub fn of_thesis(with_singletons: bool) -> Self {
        let sizes = [(20, 1), (10, 2), (5, 3), (4, 1), (2, 10), (1, if with_singletons { 30 } else { 0 })];
        Self(vec![clusters(sizes.into_iter().flat_map(|(size, count)| std::iter::repeat_n(size, count)))])
    }

    pub fn read(corpus: &Corpus, with_singletons: bool) -> Result<Self> {
        let documents = corpus.map(|document| {
            let sizes = document.coreference().entity_sizes().into_iter().map(|size| size as usize);
            Ok(clusters(sizes.filter(|&size| with_singletons || size > 1)))
        })?;
        if documents.iter().all(Vec::is_empty) {
            return Err(Error::Data(format!("{}: the key has no entities to experiment on", corpus.label())));
        }
        Ok(Self(documents))
    }

    /// Of the entities, which are all that the results depend on.
    pub fn checksum(&self) -> u64 {
        FxBuildHasher.hash_one(&self.0)
    }

    fn score(&self, mut respond: impl FnMut(&Clusters) -> Clusters) -> Counts {
        self.0.iter().map(|key| Counts::of(key, &respond(key))).sum()
    }

    /// Every step starts from the same seed, so that it adds to the errors of the step before.
    fn run(&self, experiment: Experiment, seed: u64) -> Vec<Scores> {
        let step = |step| {
            let mut rng = Pcg64Mcg::seed_from_u64(seed);
            self.score(|key| experiment.respond(key, share(step), &mut rng)).scores()
        };
        (0..=STEPS).into_par_iter().map(step).collect()
    }
}

fn share(step: u32) -> f64 {
    f64::from(step) / f64::from(STEPS)
}

/// The scores of one response.
#[derive(Debug, Serialize)]
pub(crate) struct Point {
    /// The degree of the experiment, from 0 to 1.
    pub share: f64,
    #[serde(flatten)]
    pub scores: Scores,
}

#[derive(Debug, Serialize)]
pub(crate) struct Curve {
    pub experiment: Experiment,
    /// Means over the seeds.
    pub points: Vec<Point>,
}

#[derive(Debug, Serialize)]
pub(crate) struct Boundary {
    pub case: BoundaryCase,
    #[serde(flatten)]
    pub scores: Scores,
}

#[derive(Debug, Serialize)]
pub(crate) struct MetricStudy {
    pub experiments: Vec<Curve>,
    pub boundary_cases: Vec<Boundary>,
}

impl MetricStudy {
    /// A cell is one experiment with one seed.
    pub fn run(key: &Key, experiments: &[Experiment], seeds: &[u64], cells: &Cells) -> Result<Self> {
        let progress = progress::bar((experiments.len() * seeds.len()) as u64, "experiments");
        let curve = |&experiment: &Experiment| {
            let cell = |&seed: &u64| {
                cells.cell(&(experiment, seed), || Ok(key.run(experiment, seed))).inspect(|_| progress.inc(1))
            };
            let runs: Vec<Vec<Scores>> = seeds.iter().map(cell).collect::<Result<_>>()?;
            let point = |step| Point {
                share: share(step),
                scores: Scores::mean(runs.iter().filter_map(|run| run.get(step as usize))),
            };
            Ok(Curve { experiment, points: (0..=STEPS).map(point).collect() })
        };
        let boundary = |case: BoundaryCase| Boundary { case, scores: key.score(|key| case.respond(key)).scores() };
        Ok(Self {
            experiments: experiments.iter().map(curve).collect::<Result<_>>()?,
            boundary_cases: BoundaryCase::ALL.map(boundary).into(),
        })
    }
}
