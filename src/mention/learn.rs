//! What a corpus's chains show about their head words.

use std::collections::{BTreeMap, BTreeSet};

use super::{FineType, MentionType, Profile, Shape, Source, profiles};
use crate::document::Document;
use crate::lexicon::{Lexicon, PronounCounts};

/// For each head in lower case, how many of the document's chains join it to each kind of pronoun.
pub(crate) fn pronoun_counts(document: &Document) -> BTreeMap<String, PronounCounts> {
    let profiles = profiles(document, Source::Gold, &Lexicon::default());
    let mut counts: BTreeMap<String, PronounCounts> = BTreeMap::new();
    for chain in document.coreference().chains() {
        let mentions = || chain.iter().map(|mention| &profiles[mention.index()]);
        let has = |pronoun| u64::from(mentions().any(|mention| mention.fine_type == pronoun));
        let pronouns = PronounCounts {
            he: has(FineType::He),
            she: has(FineType::She),
            it: has(FineType::It),
            they: has(FineType::They),
        };
        if pronouns.total() == 0 {
            continue;
        }
        let heads: BTreeSet<_> = mentions()
            .filter(|mention| is_telling(mention))
            .map(|mention| document.form(mention.head_word()).to_lowercase())
            .collect();
        for head in
            heads.into_iter().filter(|head| head.starts_with(char::is_alphabetic) && !head.contains(char::is_control))
        {
            *counts.entry(head).or_default() += pronouns;
        }
    }
    counts
}

/// A coordination is *they* whatever its head.
fn is_telling(mention: &Profile) -> bool {
    mention.kind != MentionType::Pronominal && mention.tag.is_noun() && mention.shape != Shape::Coordination
}
