//! A document's named entities and its quotations, as rows.

use std::cmp::Reverse;

use rustc_hash::FxHashMap;
use serde::Serialize;

use super::link::Clusters;
use super::{Options, Resolver, quotations};
use crate::answers::names::{self, Kind, Namer};
use crate::document::{Document, Format, Quote, rounded};
use crate::features::Prepared;
use crate::mention::{FineType, Gender, Number, SemanticClass, Source};
use crate::{Result, annotate};

/// An entity that has a proper name.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct EntityRow {
    /// The document's name, with its part.
    pub document: String,
    /// Its position among the document's clusters.
    pub entity: usize,
    /// Its usual name.
    pub name: String,
    /// Its other proper names, the commonest first. A name that several entities have is left to the one that has it most.
    pub aliases: Vec<String>,
    /// `person`, `place`, `organisation` and so on.
    pub r#type: &'static str,
    /// `male`, `female`, `neuter` or `unknown`.
    pub gender: &'static str,
    /// `singular`, `plural` or `unknown`.
    pub number: &'static str,
    /// How many mentions it has.
    pub mentions: usize,
    /// How many quotations it says.
    pub quotations: usize,
}

/// A stretch of direct speech.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct QuotationRow {
    /// The document's name, with its part.
    pub document: String,
    /// Where it starts in the text, in code points, with its quotation mark.
    pub char_start: usize,
    /// The code point after its last.
    pub char_end: usize,
    /// The text there.
    pub text: String,
    /// The speaker's position among the document's clusters.
    pub entity: Option<usize>,
    /// The speaker's name.
    pub speaker: Option<String>,
    /// The probability that this is the speaker.
    pub confidence: Option<f64>,
}

impl Resolver {
    /// A document's entities that have a proper name, the largest first. One without chains is resolved first.
    pub fn entities(&self, document: Document, options: &Options) -> Result<Vec<EntityRow>> {
        let prepared = Prepared::new(self.with_chains(document, options)?, Source::Gold, &options.preparation.lexicon);
        let quotes = quotes(&prepared);
        let (document, cast) = (&prepared.document, prepared.cast());
        let (surface, namer, numbers) = (document.surface(), Namer::new(document), document.cluster_numbers());
        let (names, chains) = (names::spelled(document, &surface), document.coreference().chains());
        // By spelling in lower case, each entity's count of it.
        let mut uses = FxHashMap::<String, FxHashMap<usize, (usize, String)>>::default();
        for (mention, site) in document.mentions().iter().zip(prepared.sites()) {
            let is_name = cast.name(site.index).is_some() || prepared.grammar().is_universal();
            if let Some(name) = namer.name(&mention.extent).filter(|name| is_name && name.kind == Kind::Proper) {
                let alias = names::spell(&surface, name.span, |_| None).replace(';', ",");
                let key = alias.to_lowercase().replace(|letter: char| !letter.is_alphanumeric(), "");
                uses.entry(key).or_default().entry(mention.entity.index()).or_insert((0, alias)).0 += 1;
            }
        }
        let mut aliases = vec![Vec::new(); chains.len()];
        for by_entity in uses.into_values() {
            let holder = by_entity
                .into_iter()
                .max_by_key(|(entity, (count, alias))| (*alias == names[*entity], *count, Reverse(*entity)));
            holder.into_iter().for_each(|(entity, (count, alias))| aliases[entity].push((Reverse(count), alias)));
        }
        let mut said = vec![0; chains.len()];
        quotes.iter().filter_map(|quote| quote.speaker).for_each(|(entity, _)| said[entity.index()] += 1);
        let mut rows = Vec::new();
        for (entity, (chain, mut aliases)) in chains.iter().zip(aliases).enumerate() {
            let is_given = !document.coreference().entities[entity].name.is_empty();
            if !is_given && !aliases.iter().any(|(_, alias)| alias.eq_ignore_ascii_case(&names[entity])) {
                continue;
            }
            aliases.sort();
            let sites = || chain.iter().map(|mention| prepared.site(mention.index()));
            let is_person =
                sites().any(|it| cast.is_person(it.index) || matches!(it.fine_type, FineType::He | FineType::She));
            let class = if is_person {
                SemanticClass::Person
            } else {
                commonest(sites().map(|it| it.class), SemanticClass::Unknown)
            };
            let gender = commonest(
                sites().map(|it| if is_person { prepared.genders()[it.index] } else { it.gender }),
                Gender::Unknown,
            );
            rows.push(EntityRow {
                document: document.key(),
                entity: numbers[entity],
                aliases: aliases
                    .into_iter()
                    .map(|(_, alias)| alias)
                    .filter(|alias| !alias.eq_ignore_ascii_case(&names[entity]))
                    .collect(),
                name: names[entity].clone(),
                r#type: class.name(),
                gender: gender.name(),
                number: commonest(sites().map(|it| it.number), Number::Unknown).name(),
                mentions: chain.len(),
                quotations: said[entity],
            });
        }
        rows.sort_by_key(|row| Reverse(row.mentions));
        Ok(rows)
    }

    /// A document's direct speech, in text order. One without chains is resolved first.
    pub fn quotations(&self, document: Document, options: &Options) -> Result<Vec<QuotationRow>> {
        let mut document = self.with_chains(document, options)?;
        let mut quotes = document.coreference().quotations.clone();
        if quotes.is_empty() {
            let prepared = Prepared::new(document, Source::Gold, &options.preparation.lexicon);
            (quotes, document) = (self::quotes(&prepared), prepared.document);
        }
        let (surface, numbers) = (document.surface(), document.cluster_numbers());
        let names = names::spelled(&document, &surface);
        let row = |Quote { span, speaker }| QuotationRow {
            document: document.key(),
            char_start: surface.offsets(span).start,
            char_end: surface.offsets(span).end,
            text: surface.slice(span).into(),
            entity: speaker.map(|(entity, _)| numbers[entity.index()]),
            speaker: speaker.map(|(entity, _)| names[entity.index()].clone()),
            confidence: speaker.map(|(_, confidence)| rounded(confidence)),
        };
        Ok(quotes.into_iter().map(row).collect())
    }

    /// With syntax, and with chains: its own, or else the resolver's.
    fn with_chains(&self, mut document: Document, options: &Options) -> Result<Document> {
        let is_text = document.origin.format == Format::Text || document.origin.lacks_coreference;
        if is_text && document.mentions().is_empty() {
            self.resolve(&mut document, &Options { keep_annotation: true, ..options.clone() })?;
        } else if !options.preparation.lexicon.known.is_empty() {
            let message =
                "--names is for resolving, and this document has chains of its own; run `resolve --names` first";
            return Err(crate::Error::input(document.origin.place, message));
        }
        annotate::complete(&mut document, &options.preparation.annotation)?;
        Ok(document)
    }
}

/// Those that a resolver has left in the document, else those that its chains give.
fn quotes(prepared: &Prepared) -> Vec<Quote> {
    let layer = prepared.document.coreference();
    if !layer.quotations.is_empty() || prepared.grammar().is_universal() {
        return layer.quotations.clone();
    }
    let mut clusters = Clusters::new(prepared.len());
    for two in layer.chains().iter().flat_map(|chain| chain.windows(2)) {
        clusters.join(two[0].index(), two[1].index());
    }
    let quote = |it: quotations::Attributed| {
        Quote::new(it.span, it.speaker.map(|(mention, chance)| (layer.mentions[mention].entity, chance)))
    };
    quotations::attribute(prepared, clusters, &vec![true; prepared.len()]).into_iter().map(quote).collect()
}

fn commonest<T: Copy + Ord + std::hash::Hash>(values: impl Iterator<Item = T>, unknown: T) -> T {
    let mut counts = FxHashMap::<T, usize>::default();
    values.filter(|&value| value != unknown).for_each(|value| *counts.entry(value).or_default() += 1);
    counts.into_iter().max_by_key(|&(value, count)| (count, Reverse(value))).map_or(unknown, |(value, _)| value)
}
