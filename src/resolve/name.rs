//! The names of the resolvers, of the decoders and of the metrics that select an epoch.

use std::fmt;

use clap::ValueEnum;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// A kind of resolver.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, ValueEnum, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum ModelName {
    /// Stanford's ordered rules; needs no training
    Sieve,
    /// A decision tree over pairs, decoded closest-first (Soon et al. 2001)
    Soon,
    /// A decision tree over pairs, decoded best-first (Ng and Cardie 2002)
    NgCardie,
    /// Latent trees, a structured perceptron and induced templates (Fernandes et al. 2012)
    Fernandes,
    /// Log-linear ranking on surface features (Durrett and Klein 2013)
    BerkeleySurface,
    /// The same with speakers, agreement, nesting and ancestry
    BerkeleyFinal,
    /// A latent ranking perceptron (Martschat and Strube 2015)
    Cort,
    /// The same without word features
    CortNonlexical,
    /// Merges of clusters, scored from pair models (Clark and Manning 2015)
    EntityCentric,
    /// deep-coref's classifier of all pairs
    DeepPairs,
    /// deep-coref's classifier of the best true and the best false pair
    DeepTopPairs,
    /// deep-coref's max-margin ranker
    DeepRanking,
    /// deep-coref's ranker with costs taken from B³
    DeepReinforce,
    /// deep-coref's ranker of clusters
    DeepEntity,
    /// A ranker on gradient-boosted trees over linguistic features
    Boosted,
}

impl ModelName {
    /// Whether it is a neural network over word vectors.
    pub(crate) fn is_deep(self) -> bool {
        matches!(
            self,
            Self::DeepPairs | Self::DeepTopPairs | Self::DeepRanking | Self::DeepReinforce | Self::DeepEntity
        )
    }
}

/// How a pair model's probabilities become entities.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, ValueEnum, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Decoder {
    /// Link each mention to the closest antecedent judged coreferent
    ClosestFirst,
    /// Link each mention to its most probable antecedent
    BestFirst,
    /// Link every pair judged coreferent
    MergeAll,
    /// Search the Bell tree of partial entities with a beam
    BellTree,
    /// Partition the graph of pairs
    Partition,
    /// Enforce transitivity by integer linear programming
    Ilp,
}

/// The metric that picks an epoch on the development data.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, ValueEnum, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Select {
    /// LEA F1
    #[default]
    Lea,
    /// The mean F1 of MUC, B³ and CEAF-e
    Conll,
}

macro_rules! display_as_on_the_command_line {
    ($($name:ty),*) => {$(
        impl fmt::Display for $name {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                self.to_possible_value().map_or(Ok(()), |value| f.write_str(value.get_name()))
            }
        }
    )*};
}

display_as_on_the_command_line!(ModelName, Decoder, Select);
