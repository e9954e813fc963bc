//! What a resolver decides: links between mentions, each with its reason.

use super::Decoder;
use crate::Result;
use crate::features::{Input, Items, Prepared, Selection, Side};

/// A link between two mentions of a [`Prepared`] document, given by their positions in it.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Link {
    pub anaphor: usize,
    pub antecedent: usize,
    pub reason: Reason,
}

/// Why a resolver made a link.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Reason {
    /// A rule of this name applied.
    Rule(&'static str),
    /// A learned model preferred it.
    Learned {
        /// The model's score, on its own scale.
        score: f32,
        /// What raised the score most, strongest first. Empty unless explanations were asked for.
        evidence: Vec<Evidence>,
    },
}

/// A feature's share in a link's score.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Evidence {
    /// The feature and its value, such as `head_match=true`.
    pub feature: String,
    /// How much it added.
    pub weight: f32,
}

impl Reason {
    const EVIDENCE_SHOWN: usize = 5;

    // The rules whose links have a confidence of their own.
    pub(super) const SPEAKER_LABEL: &str = "speaker label";
    pub(super) const ONLY_READING: &str = "only reading";
    pub(super) const AMBIGUOUS_NAME: &str = "same ambiguous name";
    pub(super) const DESCRIPTION: &str = "description of a name";

    /// A score with no evidence.
    pub(crate) fn scored(score: f32) -> Self {
        Self::Learned { score, evidence: Vec::new() }
    }

    /// A score with the few features that added most to it.
    pub(crate) fn explained(score: f32, shares: impl IntoIterator<Item = (String, f32)>) -> Self {
        let helpful = shares.into_iter().filter(|(_, weight)| *weight > 0.0);
        let mut evidence: Vec<_> = helpful.map(|(feature, weight)| Evidence { feature, weight }).collect();
        evidence.sort_by(|a, b| b.weight.total_cmp(&a.weight).then_with(|| a.feature.cmp(&b.feature)));
        evidence.truncate(Self::EVIDENCE_SHOWN);
        Self::Learned { score, evidence }
    }
}

/// What the user may change about a trained model's decisions.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Linking {
    /// Replaces a pair model's own decoder.
    pub decoder: Option<Decoder>,
    /// Fill in [`Reason::Learned::evidence`].
    pub explain: bool,
}

/// What a model reads.
#[derive(Default)]
pub(crate) struct Reads {
    /// The columns of the registry and of the user's tables.
    pub columns: Vec<(Side, Input)>,
    /// The names of what it makes of them and of what it has learned itself: templates, items, rates or rules.
    pub inputs: Vec<String>,
}

impl Reads {
    /// With the items that were added to the recipe.
    pub fn and(mut self, items: &Items) -> Self {
        self.columns.extend(items.inputs());
        self.inputs.extend(items.names());
        self
    }
}

/// A model that links the prepared mentions.
pub(crate) trait Linker: Send + Sync {
    /// Whether it finds the speakers of quotations. The published systems are left as they were published.
    const ATTRIBUTES_SPEECH: bool = false;

    /// The links of a document. Entities are their transitive closure.
    fn link(&self, prepared: &Prepared, linking: Linking) -> Result<Vec<Link>>;

    /// The pairs that it weighs.
    fn select(&self, prepared: &Prepared) -> Selection {
        Selection::of(prepared.usual_candidates().clone())
    }

    fn reads(&self) -> Reads;

    /// What is wrong with weights that came from a file. After `Ok`, `link` must not panic.
    fn check(&self) -> Result<(), String>;
}

/// Disjoint sets of mentions. A set is named by its earliest mention.
#[derive(Clone, Debug)]
pub(crate) struct Clusters {
    parents: Vec<u32>,
}

impl Clusters {
    /// Each mention alone.
    pub fn new(mentions: usize) -> Self {
        Self { parents: (0..mentions as u32).collect() }
    }

    /// The transitive closure of the links.
    pub fn from_links(mentions: usize, links: &[Link]) -> Self {
        let mut clusters = Self::new(mentions);
        for link in links {
            clusters.join(link.anaphor, link.antecedent);
        }
        clusters
    }

    /// Adds the next mention, alone, and returns it.
    #[cfg(feature = "neural")]
    pub fn push(&mut self) -> usize {
        self.parents.push(self.parents.len() as u32);
        self.parents.len() - 1
    }

    /// The earliest mention of a mention's set.
    pub fn find(&mut self, mut mention: usize) -> usize {
        while self.parents[mention] as usize != mention {
            self.parents[mention] = self.parents[self.parents[mention] as usize];
            mention = self.parents[mention] as usize;
        }
        mention
    }

    /// Unites two mentions' sets and returns the union's name.
    pub fn join(&mut self, a: usize, b: usize) -> usize {
        let (a, b) = (self.find(a), self.find(b));
        self.parents[a.max(b)] = a.min(b) as u32;
        a.min(b)
    }

    /// The sets in the order of their first mentions, singletons included.
    pub fn into_chains(mut self) -> Vec<Vec<usize>> {
        let mut chains = vec![Vec::new(); self.parents.len()];
        for mention in 0..chains.len() {
            chains[self.find(mention)].push(mention);
        }
        chains.retain(|chain| !chain.is_empty());
        chains
    }
}
