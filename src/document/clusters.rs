//! The entities as plain lists, as other programs hold them.

use rustc_hash::FxHashMap;

use super::{Coreference, Document, EmptyNodeId, Extent, Span, WordId};
use crate::{Error, Result};

impl Document {
    /// Each entity's mentions, in text order, as `jsonlines` has them: a discontinuous mention runs from its first
    /// word to its last, and zeros are left out.
    pub fn clusters(&self) -> Vec<Vec<Span>> {
        let mut clusters: Vec<Vec<Span>> = vec![Vec::new(); self.coreference.entities.len()];
        for mention in self.mentions() {
            let cluster = &mut clusters[mention.entity.index()];
            cluster.extend(mention.extent.hull().filter(|span| cluster.last() != Some(span)));
        }
        clusters.retain(|spans| !spans.is_empty());
        clusters
    }

    /// By entity, its position among the [`clusters`](Self::clusters).
    pub(crate) fn cluster_numbers(&self) -> Vec<usize> {
        let mut has_words = vec![false; self.coreference.entities.len()];
        self.mentions().iter().for_each(|mention| has_words[mention.entity.index()] |= !mention.extent.is_zero());
        has_words.iter().scan(0, |next, &has| Some(std::mem::replace(next, *next + usize::from(has)))).collect()
    }

    /// Beside the [`clusters`](Self::clusters), the probability that each mention refers to what its chain's name
    /// refers to. `None` for a corpus's own chains, and for those of a resolver that gives no probabilities.
    pub fn confidence(&self) -> Option<Vec<Vec<f64>>> {
        // A text in which a resolver found nothing must look like its other answers.
        let is_blank_answer = self.mentions().is_empty() && !self.origin.lacks_coreference;
        (is_blank_answer || self.mentions().iter().any(|mention| mention.confidence.is_some())).then_some(())?;
        let mut clusters: Vec<Vec<(Span, f64)>> = vec![Vec::new(); self.coreference.entities.len()];
        for mention in self.mentions() {
            let cluster = &mut clusters[mention.entity.index()];
            let span = mention.extent.hull().filter(|&span| cluster.last().is_none_or(|last| last.0 != span));
            cluster.extend(span.map(|span| (span, mention.confidence.map_or(1.0, rounded))));
        }
        clusters.retain(|spans| !spans.is_empty());
        Some(clusters.into_iter().map(|spans| spans.into_iter().map(|(_, confidence)| confidence).collect()).collect())
    }

    /// The same as `[start, end)` in the code points of the document's [`surface`](Self::surface), as `offsets` has them.
    pub fn offsets(&self) -> Vec<Vec<[usize; 2]>> {
        let surface = self.surface();
        let ends = |span: Span| [surface.offsets(span).start, surface.offsets(span).end];
        self.clusters().into_iter().map(|spans| spans.into_iter().map(ends).collect()).collect()
    }

    /// Replaces the entities by these clusters of `[first, last]` words. It fails on a span that is not in the document.
    /// Its own [`clusters`](Self::clusters) leave it as it is, with the zeros and gaps that they do not show.
    pub fn set_clusters(
        &mut self,
        clusters: impl IntoIterator<Item = impl IntoIterator<Item = [usize; 2]>>,
    ) -> Result<()> {
        let words = self.words.len();
        let span = |[first, last]: [usize; 2]| {
            let fault = || format!("[{first}, {last}] is no span of the {words} words; a span includes its last word");
            (first <= last && last < words).then(|| Span::new(first, last)).ok_or_else(|| Error::Data(fault()))
        };
        let clusters: Result<Vec<Vec<_>>> =
            clusters.into_iter().map(|spans| spans.into_iter().map(span).collect()).collect();
        let clusters = clusters?;
        if sorted(clusters.clone()) == sorted(self.clusters()) && !clusters.is_empty() {
            return Ok(());
        }
        // Words alone do not say which empty nodes a mention has. A format of words is scored as if it had the key's.
        let own: FxHashMap<_, _> =
            self.mentions().iter().map(|mention| (mention.extent.spans(), &mention.extent)).collect();
        let mut layer = Coreference::from_clusters(clusters);
        for extent in layer.mentions.iter_mut().map(|mention| &mut mention.extent) {
            *extent = own.get(extent.spans()).map_or_else(|| self.with_inner_nodes(extent), |&own| own.clone());
        }
        self.set_coreference(layer);
        Ok(())
    }

    /// Brackets hold the empty nodes between their words, so a key's mention has them, and a response's must too.
    pub(crate) fn with_inner_nodes(&self, extent: &Extent) -> Extent {
        let ([span], []) = (extent.spans(), extent.empty_nodes()) else { return extent.clone() };
        let up_to = |word: WordId| self.empty_nodes.partition_point(|node| node.words_before <= word.0);
        Extent::new([*span], (up_to(span.first)..up_to(span.last)).map(EmptyNodeId::new).collect())
    }
}

/// A probability as it is written.
pub(crate) fn rounded(probability: f32) -> f64 {
    (f64::from(probability) * 1000.0).round() / 1000.0
}

fn sorted(mut clusters: Vec<Vec<Span>>) -> Vec<Vec<Span>> {
    clusters.iter_mut().for_each(|spans| spans.sort_unstable());
    clusters.sort_unstable();
    clusters
}
