//! The layers that a file declares, and the choice of the one that holds the mentions.

use std::cmp::Reverse;
use std::ops::Range;

use crate::format::standoff::names_identity;

/// The target of a link that may lead to any layer.
const ANY_SPAN: &str = "uima.tcas.Annotation";

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Kind {
    Span,
    Chain,
    Relation,
}

pub(super) struct Layer<'a> {
    pub kind: Kind,
    pub name: &'a str,
    /// A name for each of its cells. A relation's last one is `BT_` and the layer that it joins.
    features: Vec<&'a str>,
    first_cell: usize,
}

impl<'a> Layer<'a> {
    /// The layer that a line of the header declares, after those so far.
    pub fn declared(line: &'a str, earlier: &[Self]) -> Option<Self> {
        let kinds = [("#T_SP=", Kind::Span), ("#T_CH=", Kind::Chain), ("#T_RL=", Kind::Relation)];
        let (declaration, kind) = kinds.into_iter().find_map(|(mark, kind)| Some((line.strip_prefix(mark)?, kind)))?;
        let mut names = declaration.split('|').map(str::trim).filter(|name| !name.is_empty());
        let (name, mut features) = (names.next()?, names.collect::<Vec<_>>());
        if features.is_empty() {
            features.push("");
        }
        Some(Self { kind, name, features, first_cell: earlier.last().map_or(0, |layer| layer.cells().end) })
    }

    pub fn cells(&self) -> Range<usize> {
        self.first_cell..self.first_cell + self.features.len()
    }

    pub fn short_name(&self) -> &'a str {
        self.name.rsplit('.').next().unwrap_or(self.name)
    }

    /// The cell and the name of each feature that holds a value, and not a pointer or its role.
    pub fn features(&self) -> impl Iterator<Item = (usize, &'a str)> {
        self.cells().zip(self.features.iter().copied()).filter(|(_, name)| !name.contains('.'))
    }

    /// Each link feature that leads to a span of this layer: its name, and the cell of its roles, before its targets'.
    pub fn links(&self) -> impl Iterator<Item = (&'a str, usize)> {
        self.features.windows(2).zip(self.cells()).filter_map(|(names, cell)| {
            let (feature, _) = names[0].strip_prefix("ROLE_")?.split_once(':')?.1.rsplit_once('_')?;
            [self.name, ANY_SPAN].contains(&names[1]).then_some((feature, cell))
        })
    }

    /// The cell of the first of these features that the layer has.
    pub fn cell_of(&self, names: &[&str]) -> Option<usize> {
        names.iter().find_map(|name| self.features().find(|(_, own)| own.eq_ignore_ascii_case(name))).map(|it| it.0)
    }

    pub fn joins(&self, spans: &Self) -> bool {
        self.kind == Kind::Relation
            && self.features.last().and_then(|last| last.strip_prefix("BT_")) == Some(spans.name)
    }

    fn is_named(&self, name: &str) -> bool {
        self.name == name || self.short_name().eq_ignore_ascii_case(name)
    }

    /// Tags, lemmas, dependencies, names and the like, as the tools come with them.
    fn is_built_in(&self) -> bool {
        self.name.contains(".dkpro.core.") && !self.name.contains(".coref.")
    }
}

/// The layer of the mentions, and the layers of relations between them.
pub(super) struct Chosen<'l, 'a> {
    pub mentions: &'l Layer<'a>,
    pub relations: Vec<&'l Layer<'a>>,
}

/// The layer of this name, which may be one of relations. Without a name: one that is in use, with coreference in its
/// name or that of its relations, else a chain layer, else one with relations, else one of the project's own.
pub(super) fn choose<'l, 'a>(
    layers: &'l [Layer<'a>],
    name: Option<&str>,
    is_used: impl Fn(&Layer) -> bool,
) -> Option<Chosen<'l, 'a>> {
    let candidates = layers.iter().filter(|layer| layer.kind != Kind::Relation).map(|mentions| {
        let relations = layers.iter().filter(|layer| layer.joins(mentions) && !layer.is_built_in());
        Chosen { mentions, relations: relations.collect() }
    });
    if let Some(name) = name {
        return candidates.into_iter().find_map(|mut chosen| {
            let is_named = chosen.mentions.is_named(name);
            chosen.relations.retain(|layer| is_named || layer.is_named(name));
            (is_named || !chosen.relations.is_empty()).then_some(chosen)
        });
    }
    candidates.filter(|chosen| !chosen.mentions.is_built_in() || !chosen.relations.is_empty()).min_by_key(|chosen| {
        let has_name =
            chosen.relations.iter().chain([&chosen.mentions]).any(|layer| names_identity(layer.short_name()));
        let has_name = has_name || chosen.mentions.links().any(|(feature, _)| names_identity(feature));
        let has_links = !chosen.relations.is_empty() || chosen.mentions.links().next().is_some();
        Reverse((is_used(chosen.mentions), has_name, chosen.mentions.kind == Kind::Chain, has_links))
    })
}
