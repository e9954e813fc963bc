//! The names of the resolvers, of the decoders and of the metrics that select an epoch.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

crate::choices! {
    /// A kind of resolver.
    #[derive(Hash, Serialize, Deserialize, JsonSchema)]
    #[serde(rename_all = "kebab-case")]
    #[non_exhaustive]
    pub enum ModelName {
        /// Stanford's ordered rules; needs no training
        Sieve = "sieve",
        /// A decision tree over pairs, decoded closest-first (Soon et al. 2001)
        Soon = "soon",
        /// A decision tree over pairs, decoded best-first (Ng and Cardie 2002)
        NgCardie = "ng-cardie",
        /// Latent trees, a structured perceptron and induced templates (Fernandes et al. 2012)
        Fernandes = "fernandes",
        /// Log-linear ranking on surface features (Durrett and Klein 2013)
        BerkeleySurface = "berkeley-surface",
        /// The same with speakers, agreement, nesting and ancestry
        BerkeleyFinal = "berkeley-final",
        /// A latent ranking perceptron (Martschat and Strube 2015)
        Cort = "cort",
        /// The same without word features
        CortNonlexical = "cort-nonlexical",
        /// Merges of clusters, scored from pair models (Clark and Manning 2015)
        EntityCentric = "entity-centric",
        /// deep-coref's classifier of all pairs
        DeepPairs = "deep-pairs",
        /// deep-coref's classifier of the best true and the best false pair
        DeepTopPairs = "deep-top-pairs",
        /// deep-coref's max-margin ranker
        DeepRanking = "deep-ranking",
        /// deep-coref's ranker with costs taken from B³
        DeepReinforce = "deep-reinforce",
        /// deep-coref's ranker of clusters
        DeepEntity = "deep-entity",
        /// A ranker on gradient-boosted trees over linguistic features
        Boosted = "boosted",
        /// Networks for anaphoricity and for pairs, over sparse features (Wiseman et al. 2015)
        #[serde(rename = "wiseman-2015")]
        Wiseman2015 = "wiseman-2015",
        /// The same with an LSTM over each entity's mentions (Wiseman et al. 2016)
        #[serde(rename = "wiseman-2016")]
        Wiseman2016 = "wiseman-2016",
        /// A BiLSTM that finds its own mentions (Lee et al. 2017)
        E2eCoref = "e2e-coref",
        /// A decoder that writes brackets and entity numbers, over T5's encoder (Zhang et al. 2023)
        Seq2seq = "seq2seq",
        /// The boosted ranker, corrected by a pretrained encoder
        Transformer = "transformer",
    }

    /// How a pair model's probabilities become entities.
    #[derive(Hash, Serialize, Deserialize, JsonSchema)]
    #[serde(rename_all = "kebab-case")]
    #[non_exhaustive]
    pub enum Decoder {
        /// Link each mention to the closest antecedent judged coreferent
        ClosestFirst = "closest-first",
        /// Link each mention to its most probable antecedent
        BestFirst = "best-first",
        /// Link every pair judged coreferent
        MergeAll = "merge-all",
        /// Search the Bell tree of partial entities with a beam
        BellTree = "bell-tree",
        /// Partition the graph of pairs
        Partition = "partition",
        /// Enforce transitivity by integer linear programming
        Ilp = "ilp" if "ilp",
    }

    /// The metric that picks an epoch on the development data.
    #[derive(Default, Hash, Serialize, Deserialize, JsonSchema)]
    #[serde(rename_all = "kebab-case")]
    #[non_exhaustive]
    pub enum Select {
        /// LEA F1
        #[default]
        Lea = "lea",
        /// The mean F1 of MUC, B³ and CEAF-e
        Conll = "conll",
    }
}
