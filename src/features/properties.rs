//! The catalogue's mention features for one document.

use std::borrow::Cow;

use rustc_hash::FxHashMap;

use super::{Feature, Property, Values};
use crate::document::{Document, Layer, Node};
use crate::mention::Profile;

const UNKNOWN: &str = "unknown";
const FLAG_NAMES: &[&str] = &["false", "true"];

/// A code for each property of each mention. Codes of [`Values::Closed`] and [`Values::Flag`] are the same in every
/// document; those of labels and words are not, so compare them across documents by [`value`](Self::value).
pub(crate) struct Properties {
    /// By property; `None` where it is null or was not asked for.
    columns: Vec<Option<Vec<u32>>>,
    vocabulary: Vec<String>,
}

impl Properties {
    /// Computes the properties that `wanted` accepts.
    pub fn new(document: &Document, profiles: &[Profile], wanted: impl Fn(Property) -> bool) -> Self {
        let present: Vec<_> = [Layer::Tags, Layer::Dependencies, Layer::Names]
            .into_iter()
            .filter(|&layer| has_layer(document, layer))
            .collect();
        let mut coder = Coder {
            document,
            tagged: profiles.iter().map(|profile| profile.tagged_nodes(document)).collect(),
            codes: FxHashMap::default(),
        };
        let columns = (Property::ALL.iter().copied())
            .map(|property| {
                let possible = property.feature().needs.is_none_or(|layer| present.contains(&layer));
                let codes = profiles.iter().enumerate().map(|(row, profile)| coder.code(property, row, profile));
                (possible && wanted(property)).then(|| codes.collect())
            })
            .collect();
        let mut vocabulary = vec![String::new(); coder.codes.len()];
        for (value, code) in coder.codes {
            vocabulary[code as usize] = value.into_owned();
        }
        Self { columns, vocabulary }
    }

    /// The property's code for each mention; `None` if the document lacks the layer that it needs.
    #[inline]
    pub fn codes(&self, property: Property) -> Option<&[u32]> {
        self.columns[property as usize].as_deref()
    }

    /// How many codes the property can have in this document.
    pub fn code_count(&self, property: Property) -> usize {
        fixed_names(property.feature()).map_or(self.vocabulary.len(), <[_]>::len)
    }

    /// The value behind a code, as tables spell it.
    #[inline]
    pub fn value(&self, property: Property, code: u32) -> &str {
        fixed_names(property.feature()).map_or_else(|| &*self.vocabulary[code as usize], |names| names[code as usize])
    }
}

/// A layer that was computed counts even if it came out empty, as names do in a text that has none.
pub(super) fn has_layer(document: &Document, layer: Layer) -> bool {
    document.derived.contains(&layer) || document.has(layer)
}

fn fixed_names(feature: &Feature) -> Option<&'static [&'static str]> {
    match feature.values {
        Values::Closed(names) => Some(names),
        Values::Flag => Some(FLAG_NAMES),
        Values::Count | Values::Labels | Values::Words => None,
    }
}

struct Coder<'d> {
    document: &'d Document,
    /// By mention, the nodes of the seven tag properties.
    tagged: Vec<[Option<Node>; 7]>,
    codes: FxHashMap<Cow<'d, str>, u32>,
}

impl<'d> Coder<'d> {
    #[inline]
    fn code(&mut self, property: Property, row: usize, profile: &Profile) -> u32 {
        let document = self.document;
        match property {
            Property::Type => profile.kind as u32,
            Property::FineType => profile.fine_type as u32,
            Property::Gender => profile.gender as u32,
            Property::Number => profile.number as u32,
            Property::Animacy => profile.animacy as u32,
            Property::Person => profile.person as u32,
            Property::Ner => profile.ner as u32,
            Property::SemanticClass => profile.class as u32,
            Property::Usage => profile.usage as u32,
            Property::Quoted => profile.is_quoted().into(),
            Property::FirstInSentence => profile.first_in_sentence.into(),
            Property::Deprel => self.lower_case(profile.deprel(document)),
            Property::GoldType => self.lower_case(profile.gold.map_or("", |id| &document[document[id].entity_type])),
            Property::PosHead => self.tag(row, 0, UNKNOWN),
            Property::PosFirst => self.tag(row, 1, UNKNOWN),
            Property::PosLast => self.tag(row, 2, UNKNOWN),
            Property::PosPrev1 => self.tag(row, 3, "START"),
            Property::PosPrev2 => self.tag(row, 4, "START"),
            Property::PosNext1 => self.tag(row, 5, "END"),
            Property::PosNext2 => self.tag(row, 6, "END"),
            Property::Text if !profile.extent.is_zero() => self.intern(document.text_of(&profile.extent).into()),
            Property::Text | Property::HeadText => self.intern(match profile.head {
                Node::Word(word) => document.form(word).into(),
                Node::Empty(node) => document[document[node].word.form].into(),
            }),
        }
    }

    fn tag(&mut self, row: usize, slot: usize, outside: &'static str) -> u32 {
        let document = self.document;
        let tag = self.tagged[row][slot].map_or(outside, |node| {
            let word = document.node(node);
            [word.xpos, word.upos].into_iter().find(|tag| !tag.is_empty()).map_or(UNKNOWN, |tag| &document[tag])
        });
        self.intern(tag.into())
    }

    fn lower_case(&mut self, label: &'d str) -> u32 {
        self.intern(match label {
            "" => UNKNOWN.into(),
            _ if label.contains(char::is_uppercase) => label.to_lowercase().into(),
            _ => label.into(),
        })
    }

    fn intern(&mut self, value: Cow<'d, str>) -> u32 {
        let next = self.codes.len() as u32;
        *self.codes.entry(value).or_insert(next)
    }
}
