//! What a format cannot hold, counted.

use std::collections::BTreeMap;
use std::fmt;

use super::Holds;
use crate::document::{Document, Format, Head, Layer, LinkKind, Mention, Word};

macro_rules! losses {
    ($($name:ident: $what:literal, $rule:literal;)*) => {
        /// A kind of information that a format cannot hold.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        #[non_exhaustive]
        pub enum Loss {
            $(#[doc = concat!($what, ": ", $rule, ".")] $name,)*
        }

        impl fmt::Display for Loss {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.write_str(match self {
                    $(Self::$name => concat!($what, ": ", $rule),)*
                })
            }
        }
    };
}

losses! {
    Zeros: "zero mentions", "left out";
    Gaps: "discontinuous mentions", "written from the first word to the last";
    Merged: "mentions that became equal to another of their entity", "written once";
    Crossing: "mentions that cross an earlier one of their entity", "left out";
    Spaces: "values with white space inside", "written with _ in its place";
    Characters: "values with a character that the format reserves", "written with _ in its place";
    Touching: "mentions that start on the last word of another of their entity", "written, but other tools misread them";
    Accents: "words with decomposed accents", "written composed";
    Labels: "tags and labels that the format does not allow", "written as the nearest that it does";
    Roots: "words with no head, and further roots", "attached to the root of their sentence";
    EntityTypes: "entity types", "left out";
    Bridging: "bridging links", "left out";
    SplitAntecedents: "split antecedent links", "left out";
    Heads: "declared mention heads", "left out";
    MinSpans: "declared minimum spans", "left out";
    Attributes: "mentions' other attributes", "left out";
    EmptyNodes: "empty nodes", "left out";
    MultiwordTokens: "multiword tokens", "written as their words";
    Tags: "part-of-speech tags", "left out";
    UniversalTags: "universal tags beside the treebank's own", "left out";
    Lemmas: "lemmas", "left out";
    Morphology: "words' morphological features", "left out";
    Dependencies: "dependencies", "left out";
    EnhancedDependencies: "enhanced dependencies", "left out";
    Phrases: "phrases of constituent trees", "left out";
    Names: "named entities", "left out";
    Genre: "genres that the document's name does not give", "left out";
    Comments: "comment lines", "left out";
    WordExtras: "words' further columns or attributes", "left out";
    DocumentExtras: "documents' further keys, levels or relations", "left out";
    Mentions: "mentions", "left out";
    Speakers: "words' speakers", "left out";
    Markup: "stretches of markup", "left out";
}

/// How often each kind of [`Loss`] occurred.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Losses(BTreeMap<Loss, u64>);

impl Losses {
    /// Whether nothing was lost.
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// The kinds that occurred, with their counts; those that change the entities come first.
    pub fn iter(&self) -> impl Iterator<Item = (Loss, u64)> + '_ {
        self.0.iter().map(|(&loss, &count)| (loss, count))
    }

    pub(super) fn add(&mut self, loss: Loss, count: usize) {
        if count > 0 {
            *self.0.entry(loss).or_default() += count as u64;
        }
    }

    pub(super) fn merge(&mut self, other: &Self) {
        other.iter().for_each(|(loss, count)| self.add(loss, count as usize));
    }

    /// Counts whole layers that the target has no place for.
    pub(super) fn add_layers(&mut self, document: &Document, layers: &[Loss]) {
        // Beside a plain text, all that corefkit computed was a means to an end.
        let is_text = document.source().is_some();
        for &layer in layers.iter().filter(|&&layer| !(is_text && is_computed(document, layer))) {
            self.add(layer, amount(document, layer));
        }
    }

    /// Counts what a format of running text has no place for, below coreference.
    pub(super) fn add_all_but_text(&mut self, document: &Document) {
        use Loss::*;
        let layers =
            [EmptyNodes, Tags, Lemmas, Morphology, Dependencies, EnhancedDependencies, Phrases, Names, Comments];
        for layer in layers.into_iter().chain([Speakers]).filter(|&layer| !is_computed(document, layer)) {
            self.add(layer, amount(document, layer));
        }
    }

    /// Counts what a format of words loses of a source text, apart from its spacing.
    pub(super) fn add_source(&mut self, document: &Document) {
        let Some(source) = document.source() else { return };
        let text = &document[source.text];
        let ends = [0].into_iter().chain(source.places.iter().map(|place| place.end as usize));
        let starts = source.places.iter().map(|place| place.start as usize).chain([text.len()]);
        let gaps = ends.zip(starts).filter_map(|(end, start)| text.get(end..start));
        self.add(Loss::Markup, gaps.filter(|gap| gap.contains(|mark: char| mark.is_ascii_graphic())).count());
        self.add(Loss::DocumentExtras, usize::from(!source.columns.is_empty()));
    }

    /// Counts what the document carries in the notation of its source format.
    pub(super) fn add_carried(&mut self, document: &Document) {
        let [of_words, of_document] = (document.carried_format.descriptor().extras)(document);
        self.add(Loss::WordExtras, of_words);
        self.add(Loss::DocumentExtras, of_document);
    }
}

impl fmt::Display for Losses {
    /// A line for each kind, each after a line break.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.iter().try_for_each(|(loss, count)| write!(f, "\n{count:>10}  {loss}"))
    }
}

/// Its comments and MISC cells are then the tokeniser's notes.
fn is_tokenised_here(document: &Document) -> bool {
    document.carried_format == Format::Conllu && document.source().is_some()
}

fn is_computed(document: &Document, layer: Loss) -> bool {
    let is_derived = |layer| document.derived.contains(&layer);
    match layer {
        Loss::Tags | Loss::UniversalTags => is_derived(Layer::Tags),
        Loss::Lemmas => is_derived(Layer::Lemmas),
        Loss::Morphology => is_derived(Layer::Morphology),
        Loss::Dependencies => is_derived(Layer::Dependencies),
        Loss::Names => is_derived(Layer::Names),
        // A format of bare text has them from the labels in that text.
        Loss::Speakers if document.carried_format.holds(Holds::Text) && !document.carried_format.holds(Holds::Tags) => {
            true
        }
        Loss::Comments | Loss::Speakers => is_tokenised_here(document),
        _ => false,
    }
}

fn amount(document: &Document, layer: Loss) -> usize {
    let words = |test: fn(&Word) -> bool| document.words.iter().filter(|word| test(word)).count();
    let mentions = |test: fn(&Mention) -> bool| document.mentions().iter().filter(|mention| test(mention)).count();
    let links = |kind| document.coreference().links.iter().filter(|link| link.kind == kind).count();
    match layer {
        Loss::Zeros => mentions(|mention| mention.extent.is_zero()),
        Loss::Gaps => mentions(|mention| mention.extent.is_discontinuous()),
        Loss::EntityTypes => mentions(|mention| !mention.entity_type.is_empty()),
        Loss::Heads => mentions(|mention| mention.head.is_some()),
        Loss::MinSpans => mentions(|mention| !mention.min_span.is_empty()),
        Loss::Attributes => mentions(|mention| !mention.attributes.is_empty()),
        Loss::Bridging => links(LinkKind::Bridging),
        Loss::SplitAntecedents => links(LinkKind::SplitAntecedent),
        Loss::EmptyNodes => document.empty_nodes.len(),
        Loss::MultiwordTokens => document.multiword_tokens.len(),
        Loss::Tags => words(|word| !word.xpos.is_empty() || !word.upos.is_empty()),
        Loss::UniversalTags => words(|word| !word.xpos.is_empty() && !word.upos.is_empty()),
        Loss::Lemmas => words(|word| !word.lemma.is_empty()),
        Loss::Morphology => words(|word| !word.feats.is_empty()),
        Loss::Dependencies => words(|word| word.head != Head::Unknown || !word.deprel.is_empty()),
        Loss::EnhancedDependencies => words(|word| !word.deps.is_empty()),
        Loss::Phrases => document.phrases.len(),
        Loss::Names => document.names.len(),
        Loss::Genre => usize::from(super::naming::genre_needs_saying(document)),
        Loss::Comments => super::conllu::further_comments(document),
        Loss::Mentions => document.mentions().len(),
        Loss::Speakers => words(|word| !word.speaker.is_empty()),
        Loss::Markup | Loss::Touching | Loss::Accents | Loss::Labels | Loss::Roots => 0,
        // These arise one by one, while a writer works.
        Loss::Merged | Loss::Crossing | Loss::Spaces | Loss::Characters | Loss::WordExtras | Loss::DocumentExtras => 0,
    }
}
