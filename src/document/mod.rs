//! The common representation of all corpus formats: flat arrays, joined by integer ids.

mod clusters;
mod coreference;
mod ids;
mod joining;
mod labels;
mod language;
mod language_clues;
mod layer;
mod origin;
mod respelling;
mod shared;
pub(crate) mod spacing;
mod span;
pub(crate) mod spelling;
mod surface;
mod text;
mod words;

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Index;

pub(crate) use clusters::rounded;
pub(crate) use coreference::Renumbering;
pub use coreference::{Attribute, Coreference, Entity, Link, LinkKind, Mention, Quote};
pub use ids::{EmptyNodeId, EntityId, MentionId, PhraseId, SentenceId, WordId};
pub(crate) use labels::Label;
pub use language::Language;
pub(crate) use language_clues::LanguageClues;
pub use layer::Layer;
pub use origin::{Format, Origin};
pub(crate) use shared::SharedStr;
pub use span::{Extent, Node, Span};
pub use surface::Surface;
pub(crate) use surface::{CodePoints, SourceText, in_code_points};
pub use text::{Str, Text};
pub use words::{EmptyNode, Head, MultiwordToken, Name, Phrase, Sentence, Word};

/// The genre of a document whose metadata and name give none.
pub(crate) const UNKNOWN_GENRE: &str = "unknown";

/// One document, or one part of a CoNLL-2012 document, with all its annotation.
///
/// Index it with a [`Str`] for a string, or with an id for what the id names.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Document {
    /// The name, without the part.
    pub name: String,
    /// The part number, in formats that have one.
    pub part: Option<u32>,
    /// The genre, or `unknown`.
    pub genre: String,
    /// The language, where the corpus or the user states it. Otherwise it is told from the words whether it is English.
    pub language: Option<Language>,
    /// What its words are taken to be in where they leave a doubt: English or not, as the whole input is.
    pub(crate) presumed_language: Option<Language>,
    /// Where it was read from.
    pub origin: Origin,
    /// The buffer behind its strings.
    pub text: Text,
    /// The words.
    pub words: Vec<Word>,
    /// The sentences.
    pub sentences: Vec<Sentence>,
    /// The empty nodes, in text order.
    pub empty_nodes: Vec<EmptyNode>,
    /// The multiword tokens, in text order.
    pub multiword_tokens: Vec<MultiwordToken>,
    /// The phrases of all constituent trees, in preorder. A sentence may have none.
    pub phrases: Vec<Phrase>,
    /// The named entities, in text order.
    pub names: Vec<Name>,
    /// The layers that corefkit computed, as opposed to those that the corpus has.
    pub derived: BTreeSet<Layer>,
    /// The format whose notation [`Word::carried`] and [`Document::carried`] are in.
    pub(crate) carried_format: Format,
    /// What that format holds for the whole document and the model does not interpret.
    pub(crate) carried: BTreeMap<String, String>,
    /// The text that it was made from, where it was not read as words.
    pub(crate) source: Option<SourceText>,
    coreference: Coreference,
    /// The brackets inside [`Word::carried`] still say what `coreference` says, so a writer of
    /// the same format may repeat them byte for byte.
    pub(crate) carried_brackets_hold: bool,
}

impl Document {
    /// A document of bare words.
    pub fn from_sentences<S, W>(name: impl Into<String>, sentences: impl IntoIterator<Item = S>) -> Self
    where
        S: IntoIterator<Item = W>,
        W: AsRef<str>,
    {
        let mut document = Self { name: name.into(), genre: UNKNOWN_GENRE.into(), ..Self::default() };
        for sentence in sentences {
            for form in sentence {
                let form = document.text.add(form.as_ref());
                document.words.push(Word { form, ..Word::default() });
            }
            document.end_sentence(Str::EMPTY);
        }
        document
    }

    /// An empty document that will carry the notation of a format.
    pub(crate) fn carrying(format: Format, name: &str) -> Self {
        Self { name: name.into(), carried_format: format, ..Self::default() }
    }

    /// An empty document with room for this many words.
    pub(crate) fn with_room_for(words: usize) -> Self {
        Self { words: Vec::with_capacity(words), ..Self::default() }
    }

    /// Whether work on its words is worth dividing among threads.
    pub(crate) fn is_long(&self) -> bool {
        self.words.len() >= 2_000
    }

    /// How many words the finished sentences hold.
    pub(crate) fn words_in_sentences(&self) -> usize {
        self.sentences.last().map_or(0, |sentence| sentence.range().end)
    }

    /// Makes a sentence of the words after the last one, if there are any.
    pub(crate) fn end_sentence(&mut self, comments: Str) {
        let first = self.words_in_sentences();
        if first < self.words.len() {
            self.sentences.push(Sentence { span: Span::new(first, self.words.len() - 1), comments });
        }
    }

    /// The name in tables and results: `name`, or `name_2` for a part above 0.
    pub fn key(&self) -> String {
        match self.part {
            None | Some(0) => self.name.clone(),
            Some(part) => format!("{}_{part}", self.name),
        }
    }

    /// The coreference layer.
    #[inline]
    pub fn coreference(&self) -> &Coreference {
        &self.coreference
    }

    /// The mentions, in text order.
    #[inline]
    pub fn mentions(&self) -> &[Mention] {
        &self.coreference.mentions
    }

    /// Replaces the coreference layer, bringing it into the order that [`Coreference`] describes.
    ///
    /// # Panics
    /// If the layer holds an id that it or the document does not have.
    pub fn set_coreference(&mut self, layer: Coreference) {
        self.adopt_coreference(layer);
    }

    pub(crate) fn adopt_coreference(&mut self, mut layer: Coreference) -> Renumbering {
        let renumbering = layer.normalise(&self.empty_nodes);
        self.coreference = layer;
        (self.carried_brackets_hold, self.origin.lacks_coreference) = (false, false);
        renumbering
    }

    /// Keeps the mentions that pass the test, and the entities and links that they need.
    pub fn retain_mentions(&mut self, mut keep: impl FnMut(&Mention) -> bool) {
        let mut changed = false;
        for mention in self.coreference.mentions.iter_mut().filter(|mention| !keep(mention)) {
            mention.extent = Extent::default();
            changed = true;
        }
        if changed {
            let layer = std::mem::take(&mut self.coreference);
            self.set_coreference(layer);
        }
    }

    /// Removes the entities that have one mention.
    pub fn drop_singletons(&mut self) {
        let sizes = self.coreference.entity_sizes();
        self.retain_mentions(|mention| sizes[mention.entity.index()] > 1);
    }

    /// A word's form, with Penn escapes such as `-LRB-` undone.
    #[inline]
    pub fn form(&self, word: WordId) -> &str {
        spelling::unescape(&self[self[word].form])
    }

    /// The annotation of a word or an empty node.
    #[inline]
    pub fn node(&self, node: Node) -> &Word {
        match node {
            Node::Word(id) => &self[id],
            Node::Empty(id) => &self[id].word,
        }
    }

    /// Whether a sentence's comments say that a paragraph starts with it.
    pub(crate) fn opens_paragraph(&self, sentence: &Sentence) -> bool {
        self[sentence.comments].contains("# newpar")
    }

    /// The sentence that holds a word.
    pub fn sentence_of(&self, word: WordId) -> SentenceId {
        SentenceId::new(self.sentences.partition_point(|sentence| sentence.span.last < word))
    }

    /// The words of an extent, joined by spaces.
    pub fn text_of(&self, extent: &Extent) -> String {
        let mut text = String::new();
        for word in extent.words() {
            if !text.is_empty() {
                text.push(' ');
            }
            text.push_str(self.form(word));
        }
        text
    }
}

impl Index<Str> for Document {
    type Output = str;

    #[inline]
    fn index(&self, piece: Str) -> &str {
        &self.text[piece]
    }
}

macro_rules! index_by_id {
    ($($id:ty => $item:ty, $($field:ident).+;)*) => {$(
        impl Index<$id> for Document {
            type Output = $item;

            #[inline]
            fn index(&self, id: $id) -> &$item {
                &self.$($field).+[id.index()]
            }
        }
    )*};
}

index_by_id! {
    WordId => Word, words;
    SentenceId => Sentence, sentences;
    EmptyNodeId => EmptyNode, empty_nodes;
    PhraseId => Phrase, phrases;
    MentionId => Mention, coreference.mentions;
    EntityId => Entity, coreference.entities;
}
