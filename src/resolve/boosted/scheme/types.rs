//! The type of an entity, in the training corpus's own labels. Each of its mentions scores each type.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use rand_pcg::Pcg64;
use rayon::prelude::*;
use serde::{Deserialize, Serialize};

use super::{best, fit};
use crate::Result;
use crate::features::{Column, FeatureId, Prepared, Read, Site, Unit};
use crate::learn::boost::{Forest, Lists, Scale};
use crate::lexicon::Key;
use crate::mention::MentionType;
use crate::resolve::boosted::rates::{Known, Rates};
use crate::resolve::boosted::texts::Texts;
use crate::resolve::boosted::{cell, lexical};
use crate::resolve::model::Section;

const FEATURES: &str = "fine_type person gender number animacy ner semantic_class role capitalised is_acronym";
const RATED: &str = "marking lemma_ending signature";
/// Rarer types than the commonest this many are never predicted.
const MOST_TYPES: usize = 24;
const TREES: usize = 60;
/// How many keys a mention has beside those of the rated features.
const KEYS: usize = 7;

#[derive(Serialize, Deserialize)]
pub(super) struct Types {
    /// The commonest first. The empty name is that of the entities that the corpus leaves without a type.
    names: Vec<String>,
    features: Vec<FeatureId>,
    rated: Vec<FeatureId>,
    rates: Rates,
    forest: Forest,
}

impl Section for Types {
    const NAME: &str = "entity-types";
}

/// What a row is made of.
#[derive(Clone, Copy)]
struct Sheet<'a> {
    types: usize,
    features: &'a [FeatureId],
    rated: &'a [FeatureId],
}

impl Types {
    pub fn train(documents: &[Prepared], texts: &Texts, rng: Pcg64) -> Result<Option<Self>> {
        let labels: Vec<_> = documents.iter().map(labels).collect();
        let mut counts = BTreeMap::<&str, usize>::new();
        labels.iter().flatten().for_each(|(_, name)| *counts.entry(name).or_default() += 1);
        let mut names: Vec<_> = counts.keys().map(|&name| name.to_owned()).collect();
        names.sort_by_key(|name| Reverse(counts[name.as_str()]));
        names.truncate(MOST_TYPES);
        if names.iter().all(String::is_empty) {
            return Ok(None);
        }
        log::info!("training the scorer of entity types");
        let [features, rated] = [FEATURES, RATED].map(FeatureId::list);
        let (sheet, types) = (Sheet { types: names.len(), features: &features, rated: &rated }, &names);
        let rates = texts.count(|document| {
            labels[document].iter().flat_map(move |&(mention, own)| {
                let keys = sheet.keys(documents[document].site(mention));
                keys.flat_map(move |key| (0..).zip(types).map(move |(id, name)| (key.with(id), name == own)))
            })
        });
        let examples = (0..documents.len()).into_par_iter().map(|document| {
            let mut lists = Lists::default();
            for &(mention, own) in &labels[document] {
                let rows = sheet.rows(documents[document].site(mention), rates.known(document));
                lists.push(&rows, names.iter().map(|name| name == own));
            }
            lists
        });
        let forest = fit(&sheet.scales(), &examples.collect::<Vec<_>>(), TREES, rng)?;
        Ok(Some(Self { rates: rates.all, names, features, rated, forest }))
    }

    fn sheet(&self) -> Sheet<'_> {
        Sheet { types: self.names.len(), features: &self.features, rated: &self.rated }
    }

    /// The type of the entity with these mentions. Pronouns have a say only where there is nothing else.
    pub fn of(&self, prepared: &Prepared, chain: &[usize]) -> &str {
        let is_pronoun = |mention: usize| prepared.mentions[mention].kind == MentionType::Pronominal;
        let all_pronouns = chain.iter().all(|&mention| is_pronoun(mention));
        let mut sums = vec![0.0; self.names.len()];
        for &mention in chain.iter().filter(|&&mention| all_pronouns || !is_pronoun(mention)) {
            let rows = self.sheet().rows(prepared.site(mention), Known { all: &self.rates, own: None });
            sums.iter_mut().zip(self.forest.scores(&rows)).for_each(|(sum, score)| *sum += score);
        }
        best(&sums).map_or("", |best| &self.names[best])
    }

    pub fn columns(&self) -> impl Iterator<Item = Column> {
        self.features.iter().chain(&self.rated).flat_map(|&id| Column::of(id))
    }

    pub fn check(&self) -> Result<(), String> {
        let of_mentions = self.features.iter().chain(&self.rated).all(|id| id.unit() == Unit::Mention);
        if !of_mentions || !self.features.iter().all(|id| cell::fits(id.values)) || self.names.len() > MOST_TYPES {
            return Err("the scorer of entity types does not suit its features".into());
        }
        self.forest.check(self.sheet().scales().len())
    }
}

impl<'a> Sheet<'a> {
    fn keys(self, mention: Site<'a>) -> impl Iterator<Item = Key> + 'a {
        let wording = mention.wording();
        let first = |mut stems: Box<dyn Iterator<Item = Key> + 'a>| stems.next().unwrap_or_default();
        let own: [Key; KEYS] = [
            wording.stem,
            wording.core,
            mention.words().stem(wording.root),
            wording.governor_stem.with(mention.relation as u8),
            wording.kind,
            first(Box::new(wording.modifiers.iter())),
            first(Box::new(wording.descriptions.iter())),
        ];
        let rated = self.rated.iter().map(move |&feature| lexical::of_value(mention, feature));
        own.into_iter().chain(rated).zip(0..).map(|(key, template)| key.then(Key(template)))
    }

    /// A row for each type: the type, its rate with each of the mention's keys, and the mention's features.
    fn rows(self, mention: Site<'a>, known: Known) -> Vec<u8> {
        let keys: Vec<_> = self.keys(mention).collect();
        let value = |id: &FeatureId| match id.read {
            Read::Mention { code, .. } => cell::of(id.values, code(mention)),
            _ => 0,
        };
        let values: Vec<_> = self.features.iter().map(value).collect();
        let mut rows = Vec::new();
        for id in 0..self.types as u8 {
            rows.push(id);
            rows.extend(keys.iter().map(|key| cell::of_share(known.rate(key.with(id), 1.0 / self.types as f32))));
            rows.extend(&values);
        }
        rows
    }

    fn scales(self) -> Vec<Scale> {
        let rates = std::iter::repeat_n(Scale::Ordered, KEYS + self.rated.len());
        [Scale::Category]
            .into_iter()
            .chain(rates)
            .chain(self.features.iter().map(|id| cell::scale(id.values)))
            .collect()
    }
}

/// The prepared mentions that the corpus has, each with the first type that its entity is given.
fn labels(prepared: &Prepared) -> Vec<(usize, &str)> {
    let document = &prepared.document;
    let mut types = vec![""; document.coreference().entities.len()];
    for mention in document.mentions().iter().rev().filter(|mention| !mention.entity_type.is_empty()) {
        types[mention.entity.index()] = &document[mention.entity_type];
    }
    prepared.sites().filter_map(|site| Some((site.index, types[site.entity?.index()]))).collect()
}
