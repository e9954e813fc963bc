//! What every kind of resolver does: it turns a document into entities over spans, and stores itself as named parts.

use std::collections::BTreeMap;

use rustc_hash::{FxHashMap, FxHashSet};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::confidence::Certainty;
use super::link::{Clusters, Link, Linker, Linking, Reads, Reason};
use super::quotations::{self, Attributed};
use super::rules::{sieve, speakers};
use crate::Result;
use crate::document::{Coreference, Document, EntityId, Extent, Format, Mention, MentionId, Quote, Span, Str};
use crate::features::{Prepared, Selection};
use crate::mention::Source;

/// A resolver that is ready to run. It may take the prepared mentions, as a [`Linker`] does, or find its own.
pub(crate) trait Model: Send + Sync {
    /// With `singletons`, the likely mentions that nothing is linked to are entities too.
    fn resolve(&self, prepared: &Prepared, linking: Linking, singletons: bool) -> Result<Response>;

    /// See [`Linker::select`].
    fn select(&self, prepared: &Prepared) -> Selection;

    fn reads(&self) -> Reads;

    /// The pretrained encoder that it needs beside its file.
    #[cfg(feature = "neural")]
    fn encoder(&self) -> Option<&crate::pretrained::Frozen> {
        None
    }

    /// See [`Linker::check`].
    fn check(&self) -> Result<(), String>;

    fn store(&self) -> postcard::Result<Sections>;
}

/// The body of a model file. A new kind of model, or a new piece of one, takes a new name.
#[derive(Default, Serialize, Deserialize)]
pub(crate) struct Sections(BTreeMap<String, Vec<u8>>);

/// A piece of a model. Postcard stores no field names, so a change to its type needs a new name too.
pub(crate) trait Section: Serialize + DeserializeOwned {
    const NAME: &str;
}

impl Sections {
    pub fn with<P: Section>(mut self, part: &P) -> postcard::Result<Self> {
        self.0.insert(P::NAME.into(), postcard::to_stdvec(part)?);
        Ok(self)
    }

    pub fn get<P: Section>(&self) -> Option<postcard::Result<P>> {
        self.0.get(P::NAME).map(|bytes| postcard::from_bytes(bytes))
    }

    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.0.keys().map(String::as_str)
    }
}

impl<L: Linker + Section> Model for L {
    fn resolve(&self, prepared: &Prepared, linking: Linking, singletons: bool) -> Result<Response> {
        let links = self.link(prepared, linking)?;
        Ok(if L::ATTRIBUTES_SPEECH {
            Response::with_quotations(prepared, links, singletons)
        } else {
            Response::of_links(prepared, speakers::settle(prepared, links), singletons)
        })
    }

    fn select(&self, prepared: &Prepared) -> Selection {
        Linker::select(self, prepared)
    }

    fn reads(&self) -> Reads {
        Linker::reads(self)
    }

    fn check(&self) -> Result<(), String> {
        Linker::check(self)
    }

    fn store(&self) -> postcard::Result<Sections> {
        Sections::default().with(self)
    }
}

/// A link that a resolver made.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Decision {
    /// The mention that was resolved.
    pub anaphor: Extent,
    /// The mention that it was linked to.
    pub antecedent: Extent,
    /// The rule, or the score.
    pub reason: Reason,
}

/// A document's entities, and the links behind them in the order of their anaphors.
pub(crate) struct Response {
    /// Each mention's words, and which of the corpus's mentions it is if those were given.
    pub entities: Vec<Vec<(Extent, Option<MentionId>)>>,
    /// By entity, its type; empty where none are predicted.
    pub types: Vec<String>,
    /// By entity, the name that the user gives it; empty where none are given.
    pub names: Vec<String>,
    /// By entity and mention; empty where the model's scores are no probabilities.
    pub certainties: Vec<Vec<Certainty>>,
    /// A speaker is a position in `entities`.
    pub quotations: Vec<Quote>,
    pub decisions: Vec<Decision>,
    /// Better spans for some mentions. They are put in last, so that until then each is known as a prepared mention.
    pub redrawn: FxHashMap<Extent, Span>,
}

impl Response {
    /// The transitive closure of links between prepared mentions.
    pub fn of_links(prepared: &Prepared, mut links: Vec<Link>, singletons: bool) -> Self {
        links.sort_by_key(|link| (link.anaphor, link.antecedent));
        let mut chains = Clusters::from_links(prepared.len(), &links).into_chains();
        if singletons {
            drop_unlikely(&mut chains, prepared);
        } else {
            chains.retain(|chain| chain.len() > 1);
        }
        Self::new(chains, links, |mention| (prepared.mentions[mention].extent.clone(), prepared.mentions[mention].gold))
    }

    /// The same once the speakers of the quotations, the labels and the user's names have had their say.
    pub fn with_quotations(prepared: &Prepared, links: Vec<Link>, singletons: bool) -> Self {
        let (links, attributed) = quotations::settle(prepared, links);
        let mut response = Self::of_links(prepared, speakers::settle(prepared, links), singletons);
        if attributed.is_empty() {
            return response;
        }
        let entities = response
            .entities
            .iter()
            .zip(0..)
            .flat_map(|(mentions, entity)| mentions.iter().map(move |it| (it.0.clone(), entity)));
        let mut entities: FxHashMap<_, _> = entities.collect();
        // Nobody scores plain text, so there a speaker who is named only once gets a chain too.
        let keeps_speakers = prepared.document.origin.format == Format::Text && prepared.source == Source::Detected;
        for Attributed { span, speaker, .. } in attributed {
            let mention = speaker.map(|(mention, _)| &prepared.mentions[mention]);
            if let Some(mention) = mention.filter(|it| keeps_speakers && !entities.contains_key(&it.extent)) {
                entities.insert(mention.extent.clone(), response.entities.len());
                response.entities.push(vec![(mention.extent.clone(), mention.gold)]);
            }
            let entity = mention.and_then(|mention| entities.get(&mention.extent)).map(|&entity| EntityId::new(entity));
            response.quotations.push(Quote::new(span, entity.zip(speaker.map(|(_, confidence)| confidence))));
        }
        response
    }

    /// From chains and links of numbered mentions.
    pub fn new(
        chains: Vec<Vec<usize>>,
        links: Vec<Link>,
        mention: impl Fn(usize) -> (Extent, Option<MentionId>),
    ) -> Self {
        let decision = |Link { anaphor, antecedent, reason }| Decision {
            anaphor: mention(anaphor).0,
            antecedent: mention(antecedent).0,
            reason,
        };
        Self {
            entities: chains.into_iter().map(|chain| chain.into_iter().map(&mention).collect()).collect(),
            types: Vec::new(),
            names: Vec::new(),
            certainties: Vec::new(),
            quotations: Vec::new(),
            decisions: links.into_iter().map(decision).collect(),
            redrawn: FxHashMap::default(),
        }
    }

    /// Gives the user's entities their names.
    pub fn name_known(&mut self, prepared: &Prepared) {
        if !prepared.known.is_empty() {
            let known = prepared
                .sites()
                .filter_map(|it| Some((&prepared.mentions[it.index].extent, prepared.cast().known(it.index)?.1)));
            let known: FxHashMap<_, _> = known.collect();
            let name = |entity: &Vec<(Extent, _)>| entity.iter().find_map(|(extent, _)| known.get(extent).copied());
            self.names = self.entities.iter().map(|entity| name(entity).unwrap_or_default().into()).collect();
        }
    }

    /// Replaces mentions, in the entities and in the links.
    pub fn replace(&mut self, better: impl Fn(&Extent) -> Option<Span>) {
        let mentions = self.entities.iter_mut().flatten().map(|(extent, _)| extent);
        for extent in
            mentions.chain(self.decisions.iter_mut().flat_map(|link| [&mut link.anaphor, &mut link.antecedent]))
        {
            if let Some(span) = better(extent) {
                *extent = span.into();
            }
        }
    }

    /// A mention keeps its span if another has the better one.
    fn redraw(&mut self) {
        let mentions = || self.entities.iter().flatten().map(|(extent, _)| extent);
        let mut taken: FxHashSet<_> = mentions().filter_map(Extent::hull).collect();
        let wanted = mentions().filter_map(|extent| Some((extent.clone(), *self.redrawn.get(extent)?)));
        let granted: FxHashMap<_, _> = wanted.filter(|&(_, span)| taken.insert(span)).collect();
        self.replace(|extent| granted.get(extent).copied());
    }

    /// Makes the entities the document's own.
    pub fn put_into(mut self, document: &mut Document, prepared: Prepared, keep_annotation: bool) -> Vec<Decision> {
        if !self.redrawn.is_empty() {
            self.redraw();
        }
        let mut layer = self.layer(document);
        if keeps_annotation(document, keep_annotation) {
            *document = prepared.document;
        }
        let types: Vec<_> = self.types.iter().map(|name| document.text.add(name)).collect();
        for mention in &mut layer.mentions {
            mention.entity_type = types.get(mention.entity.index()).copied().unwrap_or_default();
        }
        layer.entities.iter_mut().zip(&self.names).for_each(|(entity, name)| entity.name = document.text.add(name));
        document.set_coreference(layer);
        self.decisions
    }

    /// A given mention keeps what `original` says of its words, but nothing of its entity.
    fn layer(&self, original: &Document) -> Coreference {
        let mut layer = Coreference { quotations: self.quotations.clone(), ..Coreference::default() };
        for mentions in &self.entities {
            let entity = layer.add_entity(Str::EMPTY);
            let certainties = self.certainties.get(entity.index());
            layer.mentions.extend(mentions.iter().enumerate().map(|(place, (extent, given))| {
                let mut mention = Mention::new(entity, original.with_inner_nodes(extent));
                if !self.certainties.is_empty() {
                    // A singleton that the scheme has added is its own name.
                    let certainty = certainties.map_or(Certainty { of_name: 1.0, of_noun: None }, |all| all[place]);
                    (mention.confidence, mention.nearest_noun) = (Some(certainty.of_name), certainty.of_noun);
                }
                if let Some(given) = *given {
                    (mention.head, mention.min_span) = (original[given].head, original[given].min_span.clone());
                }
                mention
            }));
        }
        layer
    }
}

/// Whether a resolved document gets the layers that were computed for it. Plain text always does.
pub(super) fn keeps_annotation(document: &Document, is_asked: bool) -> bool {
    is_asked || document.origin.format == Format::Text
}

/// Detection offers several spans for one head: only the usual one stands as a singleton, and only if none is linked.
fn drop_unlikely(chains: &mut Vec<Vec<usize>>, prepared: &Prepared) {
    if prepared.source == Source::Detected {
        let usual = sieve::usual_mentions(prepared);
        let head = |mention: usize| prepared.mentions[mention].head;
        let linked = chains.iter().filter(|chain| chain.len() > 1).flatten();
        let linked: FxHashSet<_> = linked.map(|&mention| head(mention)).collect();
        chains.retain(|chain| chain.len() > 1 || usual[chain[0]] && !linked.contains(&head(chain[0])));
    }
}
