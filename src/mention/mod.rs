//! Mention detection, and the properties of mentions.

mod cast;
mod describe;
mod detect;
mod english;
mod grammar;
mod labels;
mod learn;
mod profile;
mod pronouns;
mod properties;
mod quotations;
mod universal;
mod view;

pub(crate) use cast::{Cast, NameId, Title};
pub(crate) use grammar::{Grammar, Parts, grammar_of, language_of};
pub(crate) use learn::pronoun_counts;
pub use profile::{Profile, Quotation, SpeakerId};
pub(crate) use pronouns::is_pronoun;
pub(crate) use properties::Determiner;
pub use properties::{FineType, MentionType, NameType, Role, Shape, Usage};

use describe::Describer;
use rustc_hash::{FxHashMap, FxHashSet};
use view::View;

use crate::document::{Document, EmptyNodeId, EntityId, Extent, MentionId, Node, Span};
use crate::lexicon::Lexicon;
pub use crate::lexicon::{Animacy, Gender, Number, Person, SemanticClass};
use crate::syntax::{Heads, Words};
pub use crate::syntax::{Relation, Tag};

crate::choices! {
    /// Where mentions come from.
    #[derive(Default, serde::Serialize, serde::Deserialize, schemars::JsonSchema)]
    #[serde(rename_all = "lowercase")]
    pub enum Source {
        /// The corpus's own mentions
        #[default]
        Gold = "gold",
        /// Noun phrases, pronouns and names found in the syntax
        Detected = "detected",
    }
}

/// A document with so many mentions may be all the work there is, and so takes all threads.
pub(crate) const MANY: usize = 4_000;

/// The document's mentions with their properties, in text order (start, then longer first).
/// With [`Source::Gold`], profile `i` is the document's mention `i`.
pub fn profiles(document: &Document, source: Source, lexicon: &Lexicon) -> Vec<Profile> {
    let grammar = grammar_of(language_of(document));
    profiles_over(grammar, &grammar.words(document), document, source, lexicon)
}

/// The same, for a caller that has the view of the words already.
pub(crate) fn profiles_over(
    grammar: &'static dyn Grammar,
    words: &Words,
    document: &Document,
    source: Source,
    lexicon: &Lexicon,
) -> Vec<Profile> {
    let view = View::new(document, words, grammar);
    let (labels, mut candidates) = (document.labels(), detect::spans(&view));
    cast::detect(&lexicon.known, document, words, &mut candidates);
    labels::detect(&labels, &mut candidates);
    let mut describer = Describer::new(&view);
    let mut profiles: Vec<_> = match source {
        Source::Gold => (document.mentions().iter())
            .filter_map(|mention| {
                describer.profile(mention.extent.clone(), shape_of(&view, &mention.extent, &candidates))
            })
            .collect(),
        Source::Detected => (candidates.iter().map(|&(span, shape)| (span.into(), shape)))
            .chain(detect::zeros(&view).map(|zero| (zero, Shape::Phrase)))
            .filter_map(|(extent, shape)| describer.profile(extent, shape))
            .collect(),
    };
    grammar.describe(&view, lexicon, &mut profiles);
    match source {
        Source::Gold => (0..).zip(&mut profiles).for_each(|(id, profile)| profile.gold = Some(MentionId(id))),
        Source::Detected => {
            profiles.sort_by_key(|profile| start(document, profile));
            match_gold(document, &mut profiles);
        }
    }
    let mut previous = None;
    for profile in &mut profiles {
        profile.entity = profile.gold.map(|mention| document[mention].entity);
        profile.first_in_sentence = previous.replace(profile.sentence) != Some(profile.sentence);
    }
    labels::describe(&labels, &mut profiles);
    quotations::attach(&view, &mut profiles);
    profiles
}

/// The shape of the candidate with a gold mention's boundaries.
fn shape_of(view: &View, extent: &Extent, candidates: &[(Span, Shape)]) -> Shape {
    match *extent.spans() {
        [] => Shape::Phrase,
        [span] => match candidates.binary_search_by_key(&span.text_order(), |(other, _)| other.text_order()) {
            Ok(index) => candidates[index].1,
            Err(_) if span.first == span.last && view.tag(span.first).is_verb() => Shape::Verb,
            Err(_) => Shape::Irregular,
        },
        _ => Shape::Irregular,
    }
}

/// A key under which a zero comes just before the word that follows it.
fn start(document: &Document, profile: &Profile) -> (u32, bool) {
    match profile.head {
        Node::Word(_) => (profile.span.first.0, true),
        Node::Empty(node) => (document[node].words_before, false),
    }
}

/// Gives each gold mention that no candidate equals to the free candidate with its head, as head matching would.
pub(crate) fn match_gold_by_head(document: &Document, words: &Words, profiles: &mut [Profile]) {
    let heads = Heads::new(document);
    let matched: FxHashSet<_> = profiles.iter().filter_map(|profile| profile.gold).collect();
    let free = profiles.iter().enumerate().filter(|(_, profile)| profile.gold.is_none());
    let mut free: FxHashMap<_, _> =
        free.map(|(index, profile)| ((profile.root, profile.shape == Shape::Coordination), index)).collect();
    for (id, mention) in (0..).map(MentionId).zip(document.mentions()).filter(|(id, _)| !matched.contains(id)) {
        let Some(root) = mention.head.or_else(|| Some(heads.with_root(&mention.extent)?.1)) else { continue };
        let conjunct = if let Node::Word(root) = root { words.child(root, Relation::Conj) } else { None };
        let is_list = conjunct.is_some_and(|word| mention.extent.contains(word));
        if let Some(index) = free.remove(&(root, is_list)).or_else(|| free.remove(&(root, false))) {
            (profiles[index].gold, profiles[index].entity) = (Some(id), Some(mention.entity));
        }
    }
}

/// By candidate, the entity of the gold mention that it equals or, failing that, that has its head.
pub(crate) fn entities_by_head(document: &Document, words: &Words, profiles: &[Profile]) -> Vec<Option<EntityId>> {
    let mut matched = profiles.to_vec();
    match_gold_by_head(document, words, &mut matched);
    let place = |profile: &Profile| (profile.root, profile.shape == Shape::Coordination);
    let by_place: FxHashMap<_, _> = matched.iter().filter_map(|it| Some((place(it), it.entity?))).collect();
    matched.iter().map(|profile| profile.entity.or_else(|| by_place.get(&place(profile)).copied())).collect()
}

/// Labels the candidates that cover the same words as a gold mention, or are the same zero.
fn match_gold(document: &Document, profiles: &mut [Profile]) {
    fn key(extent: &Extent) -> (&[Span], &[EmptyNodeId]) {
        (extent.spans(), if extent.is_zero() { extent.empty_nodes() } else { &[] })
    }
    let mentions = document.mentions().iter().enumerate().rev();
    let gold: FxHashMap<_, _> =
        mentions.map(|(index, mention)| (key(&mention.extent), MentionId::new(index))).collect();
    for profile in profiles {
        profile.gold = gold.get(&key(&profile.extent)).copied();
    }
}
