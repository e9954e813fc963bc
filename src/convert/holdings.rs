//! What a document holds, as hashes, to tell whether a new copy has all of an old one.

use std::hash::{DefaultHasher, Hash, Hasher};

use crate::document::{Document, Head, Str, Word};

/// Each layer that the document has, by its name in messages.
pub(super) struct Holdings(Vec<(&'static str, u64)>);

impl Holdings {
    pub fn of(document: &Document) -> Self {
        let cells = |cell: fn(&Word) -> Str| {
            let cells = || document.words.iter().map(move |word| &document[cell(word)]);
            hash(cells()).filter(|_| cells().any(|cell| !cell.is_empty()))
        };
        let heads = document.words.iter().enumerate().filter(|(_, word)| word.head != Head::Unknown);
        let heads = heads.map(|(at, word)| (at, if let Head::Word(head) = word.head { Some(head) } else { None }));
        let mentions = document.mentions().iter().map(|mention| {
            let details = (mention.head, &mention.min_span, &document[mention.entity_type], mention.attributes.len());
            (&mention.extent, mention.entity, details)
        });
        let source = document.source();
        let layers = [
            ("words", cells(|word| word.form)),
            ("chains", hash(mentions)),
            ("links", hash(document.coreference().links.iter().map(|link| (link.anaphor, link.antecedent)))),
            ("sentences", hash(document.sentences.iter().map(|sentence| sentence.span))),
            ("lemmas", cells(|word| word.lemma)),
            ("universal tags", cells(|word| word.upos)),
            ("tags", cells(|word| word.xpos)),
            ("morphological features", cells(|word| word.feats)),
            ("dependencies", hash(heads)),
            ("dependencies", cells(|word| word.deprel)),
            ("enhanced dependencies", cells(|word| word.deps)),
            ("speakers", cells(|word| word.speaker)),
            ("trees", hash(document.phrases.iter().map(|phrase| (phrase.span, &document[phrase.label])))),
            ("names", hash(document.names.iter().map(|name| (name.span, &document[name.label])))),
            ("text", hash(source.iter().map(|source| &document[source.text]))),
            ("other columns", hash(source.iter().map(|source| &source.columns).filter(|columns| !columns.is_empty()))),
        ];
        Self(layers.into_iter().filter_map(|(name, hash)| Some((name, hash?))).collect())
    }

    /// The first layer of `old` that this lacks or has changed.
    pub fn lacks(&self, old: &Self) -> Option<&'static str> {
        old.0.iter().find(|layer| !self.0.contains(layer)).map(|layer| layer.0)
    }
}

/// `None` if there are no items.
fn hash(items: impl Iterator<Item = impl Hash>) -> Option<u64> {
    let mut hasher = DefaultHasher::new();
    (items.map(|item| item.hash(&mut hasher)).count() > 0).then(|| hasher.finish())
}
