//! Dependency relations as small values.

use crate::document::{Document, Node};
use crate::lexicon::category;

category! {
    /// A Universal Dependencies relation, with the few subtypes that matter to coreference.
    pub enum Relation {
        Nsubj = "nsubj",
        NsubjPass = "nsubj:pass",
        Obj = "obj",
        Iobj = "iobj",
        Obl = "obl",
        OblAgent = "obl:agent",
        OblUnmarked = "obl:unmarked",
        Nmod = "nmod",
        NmodPoss = "nmod:poss",
        NmodUnmarked = "nmod:unmarked",
        NmodDesc = "nmod:desc",
        Appos = "appos",
        Conj = "conj",
        Compound = "compound",
        Flat = "flat",
        Fixed = "fixed",
        Root = "root",
        Acl = "acl",
        AclRelcl = "acl:relcl",
        Advcl = "advcl",
        Advmod = "advmod",
        Amod = "amod",
        Aux = "aux",
        Case = "case",
        Cc = "cc",
        CcPreconj = "cc:preconj",
        Ccomp = "ccomp",
        Cop = "cop",
        Csubj = "csubj",
        Dep = "dep",
        Det = "det",
        Discourse = "discourse",
        Dislocated = "dislocated",
        Expl = "expl",
        Goeswith = "goeswith",
        List = "list",
        Mark = "mark",
        Nummod = "nummod",
        Orphan = "orphan",
        Parataxis = "parataxis",
        Punct = "punct",
        Reparandum = "reparandum",
        Vocative = "vocative",
        Xcomp = "xcomp",
        #[default]
        Unknown = "unknown",
    }
}

impl Relation {
    /// Reads a label of either version of Universal Dependencies, or of Stanford's scheme.
    pub(crate) fn parse(label: &str) -> Self {
        Self::from_name(label).unwrap_or_else(|| match label {
            "" => Self::Unknown,
            "ROOT" => Self::Root,
            "nsubjpass" => Self::NsubjPass,
            "dobj" => Self::Obj,
            "pobj" => Self::Obl,
            "poss" | "det:poss" => Self::NmodPoss,
            "obl:tmod" | "obl:npmod" | "tmod" | "npadvmod" => Self::OblUnmarked,
            "nmod:tmod" | "nmod:npmod" => Self::NmodUnmarked,
            "nn" => Self::Compound,
            "name" => Self::Flat,
            "mwe" => Self::Fixed,
            "rcmod" | "relcl" => Self::AclRelcl,
            "auxpass" => Self::Aux,
            "num" => Self::Nummod,
            "possessive" => Self::Case,
            _ => label.split_once(':').and_then(|(universal, _)| Self::from_name(universal)).unwrap_or(Self::Dep),
        })
    }

    /// A node's relation as the corpus spells it. An empty node has only enhanced dependencies.
    pub(crate) fn label(document: &Document, node: Node) -> &str {
        let word = document.node(node);
        if !word.deprel.is_empty() {
            return &document[word.deprel];
        }
        let first = document[word.deps].split('|').next();
        first.and_then(|arc| arc.split_once(':')).map_or("", |(_, label)| label)
    }

    pub(crate) fn is_subject(self) -> bool {
        matches!(self, Self::Nsubj | Self::NsubjPass)
    }
}
