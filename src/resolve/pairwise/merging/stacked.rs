//! A resolver made of pair models and a policy that merges clusters.

use rand_pcg::Pcg64;
use rayon::prelude::*;
use serde::{Deserialize, Serialize};

use super::{Agenda, MergePolicy, MergeTrainer, PairGraph};
use crate::Result;
use crate::features::Prepared;
use crate::resolve::pairwise::scorer::best_threshold;
use crate::resolve::{Link, Linker, Linking, Reads, Trained, Training};

const EPOCHS: usize = 3;
/// Tried on dev, beside 0.
const THRESHOLDS: [f32; 6] = [-1.5, -1.0, -0.5, 0.5, 1.0, 1.5];

/// Pair models that describe each pair to a merging policy.
pub(crate) trait PairViewer: Clone + Send + Sync {
    /// The names of the numbers that describe a pair.
    fn view_names(&self) -> Vec<String>;

    fn graph(&self, prepared: &Prepared) -> Result<PairGraph>;

    fn reads(&self) -> Reads;

    /// See [`Linker::check`].
    fn check(&self) -> Result<(), String>;
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Stacked<V> {
    viewer: V,
    policy: MergePolicy,
}

impl<V> Stacked<V> {
    /// For migrations.
    pub fn try_map<W>(self, convert: impl FnOnce(V) -> Result<W, String>) -> Result<Stacked<W>, String> {
        Ok(Stacked { viewer: convert(self.viewer)?, policy: self.policy })
    }
}

impl<V: PairViewer> Stacked<V> {
    /// Learns a policy for the viewer from documents and their graphs.
    pub fn train(
        viewer: V,
        agenda: Agenda,
        mut examples: Vec<(&Prepared, PairGraph)>,
        training: Training,
        rng: &mut Pcg64,
    ) -> Result<Trained<Self>> {
        let dev = training.dev.par_iter().map(|prepared| viewer.graph(prepared)).collect::<Result<Vec<_>>>()?;
        let mut trainer = MergeTrainer::new(agenda, viewer.view_names().len());
        training.best_epoch(EPOCHS, |_| {
            let policy = trainer.epoch(&mut examples, rng);
            let with = |threshold| MergePolicy { threshold, ..policy.clone() };
            let threshold =
                best_threshold(training, THRESHOLDS, |document, threshold| with(threshold).link(&dev[document], None))?;
            Ok(Self { viewer: viewer.clone(), policy: with(threshold) })
        })
    }
}

impl<V: PairViewer> Linker for Stacked<V> {
    fn link(&self, prepared: &Prepared, linking: Linking) -> Result<Vec<Link>> {
        let names = linking.explain.then(|| self.viewer.view_names());
        Ok(self.policy.link(&self.viewer.graph(prepared)?, names.as_deref()))
    }

    fn reads(&self) -> Reads {
        let mut reads = self.viewer.reads();
        reads.inputs.extend(super::pooling::feature_names(&self.viewer.view_names()));
        reads
    }

    fn check(&self) -> Result<(), String> {
        self.viewer.check()?;
        self.policy.check(self.viewer.view_names().len())
    }
}
