//! What overlap counts in one document.

use std::collections::BTreeMap;
use std::hash::{Hash, Hasher};

use rustc_hash::FxHasher;

use super::wording::Wording;
use crate::document::spelling::push_folded;
use crate::document::{Document, EntityId, MentionId, Node, Str, Text};
use crate::syntax::Heads;

crate::choices! {
    /// What is looked up in the training set, always in lower case.
    #[derive(PartialOrd, Ord, Hash, serde::Serialize)]
    #[serde(rename_all = "kebab-case")]
    #[non_exhaustive]
    pub enum Unit {
        /// A mention's head
        Head = "head",
        /// The heads of two mentions of one entity, in either order
        HeadPair = "head-pair",
        /// The stem of a mention's head: Snowball's in English, and elsewhere its lemma without affixes
        Stem = "stem",
        /// A mention's words
        String = "string",
    }
}

impl Unit {
    pub(super) const COUNT: usize = Self::String as usize + 1;
}

/// The units of a document's mentions, leaving out pronouns and entities of one mention.
pub(crate) struct Sample {
    pub name: String,
    pub genre: String,
    /// The file gave it no name, so an equal one means nothing.
    pub(super) unnamed: bool,
    /// A hash of its words, if it has any.
    pub(super) fingerprint: Option<u64>,
    /// The mentions counted. Strings, heads and stems each come in this order.
    pub mentions: Vec<MentionId>,
    text: Text,
    units: Vec<(Unit, Str, u64)>,
}

impl Sample {
    pub fn of(document: &Document, units: &[Unit]) -> Self {
        let mut sample = Self {
            name: document.key(),
            genre: document.genre.clone(),
            unnamed: document.origin.unnamed,
            fingerprint: fingerprint(document),
            mentions: Vec::new(),
            text: Text::default(),
            units: Vec::with_capacity(document.mentions().len() * units.len()),
        };
        let (sizes, heads) = (document.coreference().entity_sizes(), Heads::new(document));
        let wording = Wording::of(document);
        let mut heads_by_entity: BTreeMap<EntityId, BTreeMap<String, u64>> = BTreeMap::new();
        let (mut head, mut string) = (String::new(), String::new());
        for (id, mention) in (0..).zip(document.mentions()).filter(|(_, mention)| sizes[mention.entity.index()] > 1) {
            let Some(Node::Word(word)) = heads.of(&mention.extent) else { continue };
            if wording.is_pronoun(&mention.extent, word) {
                continue;
            }
            sample.mentions.push(MentionId(id));
            head.clear();
            push_folded(&mut head, document.form(word));
            for &unit in units {
                match unit {
                    Unit::Head => sample.add(unit, &head, 1),
                    Unit::Stem => sample.add(unit, &wording.stem(word, &head), 1),
                    Unit::HeadPair => {
                        *heads_by_entity.entry(mention.entity).or_default().entry(head.clone()).or_default() += 1
                    }
                    Unit::String => {
                        string.clear();
                        for word in mention.extent.words() {
                            string.push(' ');
                            push_folded(&mut string, document.form(word));
                        }
                        sample.add(unit, &string[1..], 1);
                    }
                }
            }
        }
        heads_by_entity.values().for_each(|heads| sample.add_head_pairs(heads));
        sample
    }

    /// Each unit, with how often it occurs.
    pub fn units(&self) -> impl Iterator<Item = (Unit, &str, u64)> {
        self.units.iter().map(|&(unit, text, count)| (unit, &self.text[text], count))
    }

    fn add(&mut self, unit: Unit, text: &str, count: u64) {
        self.units.push((unit, self.text.add(text), count));
    }

    /// Counts an entity's pairs from how often it has each head, without listing them.
    fn add_head_pairs(&mut self, heads: &BTreeMap<String, u64>) {
        for (first, &count) in heads {
            for (second, &other_count) in heads.range(first.clone()..) {
                let pairs = if first == second { count * (count - 1) / 2 } else { count * other_count };
                if pairs > 0 {
                    self.add(Unit::HeadPair, &format!("{first} ↔ {second}"), pairs);
                }
            }
        }
    }
}

fn fingerprint(document: &Document) -> Option<u64> {
    let mut hasher = FxHasher::default();
    for sentence in &document.sentences {
        sentence.span.words().for_each(|word| document.form(word).hash(&mut hasher));
    }
    document.words.iter().any(|word| !word.form.is_empty()).then(|| hasher.finish())
}
