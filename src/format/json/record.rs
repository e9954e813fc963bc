//! A line of the native format. The comments here become its JSON Schema.

use std::borrow::Cow;
use std::collections::BTreeMap;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::document::{Format, Layer, LinkKind};

pub(super) type Text<'a> = Cow<'a, str>;

/// A document in corefkit's native format, which has one such object a line. Positions count from 0
/// through the document, a span is its first and its last word, and an empty string means "absent".
#[derive(Default, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[schemars(title = "corefkit document")]
pub(crate) struct Record<'a> {
    /// The version of the format: 3 with a `confidence`, `quotations` or `entity_names`, else 2 with a `source` or a `language`, else 1.
    pub(super) corefkit: u32,
    /// The name, without the part.
    pub(super) name: Text<'a>,
    /// The source gave no name, so it is that of a file.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub(super) unnamed: bool,
    /// The part number.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(super) part: Option<u32>,
    /// The genre.
    #[serde(default)]
    pub(super) genre: Text<'a>,
    /// The code of the language, where it was stated.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(super) language: Option<String>,
    /// The number of words in each sentence.
    pub(super) sentences: Vec<u32>,
    /// The words.
    pub(super) words: Columns<'a>,
    /// The text that the words were cut from. Left out for a corpus that came as words.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(super) source: Option<SourceRecord<'a>>,
    /// Each word's head: its position, -1 for a root, or null. Left out if no word has one.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(super) heads: Vec<Option<i64>>,
    /// Each sentence's comment lines, with `#` and line ends. Left out if no sentence has any.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(super) comments: Vec<Text<'a>>,
    /// The empty nodes, in text order.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(super) empty_nodes: Vec<EmptyNode<'a>>,
    /// The multiword tokens, in text order.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(super) multiword_tokens: Vec<MultiwordToken<'a>>,
    /// The phrases of the constituent trees in preorder, each as label, first word and last word.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(super) phrases: Vec<(Text<'a>, u32, u32)>,
    /// The named entities in text order, each as label, first word and last word.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(super) names: Vec<(Text<'a>, u32, u32)>,
    /// Each entity's id in the source.
    pub(super) entities: Vec<Text<'a>>,
    /// The name that the user has given each entity. Left out if none has one.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(super) entity_names: Vec<Text<'a>>,
    /// The mentions.
    pub(super) mentions: Vec<Mention<'a>>,
    /// Bridging and split antecedents.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(super) links: Vec<Link<'a>>,
    /// The quotations that a resolver has found, each as its span, and its speaker in `entities` with a probability.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(super) quotations: Vec<Quote>,
    /// The layers that corefkit computed.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(super) derived: Vec<Layer>,
    /// The format in whose notation everything called `carried` is.
    #[serde(default)]
    pub(super) carried_format: Format,
    /// What that format holds for the whole document and corefkit does not interpret.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub(super) carried: BTreeMap<Text<'a>, Text<'a>>,
    /// A CRC-32 of the rest. Only while it fits is the coreference notation in `carried` written back
    /// as it is; an edited document is written from its `mentions`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(super) checksum: Option<u32>,
}

/// Lists with an entry for each word, as in CoNLL-U. A list with no value is left out.
#[derive(Default, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub(super) struct Columns<'a> {
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub form: Vec<Text<'a>>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub lemma: Vec<Text<'a>>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub upos: Vec<Text<'a>>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub xpos: Vec<Text<'a>>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub feats: Vec<Text<'a>>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub deprel: Vec<Text<'a>>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub deps: Vec<Text<'a>>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub speaker: Vec<Text<'a>>,
    /// CoNLL-U's MISC cell, CoNLL-2012's whole row, or an XML word's other attributes.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub carried: Vec<Text<'a>>,
}

/// A text exactly as it was given.
#[derive(Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[schemars(rename = "Source")]
pub(super) struct SourceRecord<'a> {
    pub text: Text<'a>,
    /// Each word's start and end in the text, in code points; the end is one past the word.
    pub offsets: Vec<[u32; 2]>,
    /// The other columns of the text's row.
    #[serde(default, skip_serializing_if = "serde_json::Map::is_empty")]
    pub columns: serde_json::Map<String, serde_json::Value>,
}

/// A node with no word of its own.
#[derive(Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(super) struct EmptyNode<'a> {
    pub sentence: u32,
    /// How many words of the document come before it.
    pub words_before: u32,
    /// The number after the dot in CoNLL-U.
    pub ordinal: u32,
    /// Its annotation, in lists of one entry.
    pub word: Columns<'a>,
}

/// Several words written as one token.
#[derive(Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(super) struct MultiwordToken<'a> {
    pub span: [u32; 2],
    /// Its annotation, in lists of one entry.
    pub word: Columns<'a>,
}

/// A mention of an entity.
#[derive(Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(super) struct Mention<'a> {
    /// A position in `entities`.
    pub entity: u32,
    /// Its words: one span, several for a discontinuous mention, none for a zero.
    pub spans: Vec<[u32; 2]>,
    /// Positions in `empty_nodes`.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub empty_nodes: Vec<u32>,
    /// The head that the corpus declares.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub head: Option<Node>,
    /// The minimum span that the corpus declares.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub min_span: Vec<[u32; 2]>,
    #[serde(default, skip_serializing_if = "str::is_empty")]
    pub entity_type: Text<'a>,
    /// The probability that it refers to what its chain's name refers to.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub confidence: Option<f32>,
    /// The head of the first noun on its path of links to that name, and the probability that it refers to that.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub nearest_noun: Option<(u32, f32)>,
    /// Its other attributes, each as name and value.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub attributes: Vec<[Text<'a>; 2]>,
}

pub(super) type Quote = ([u32; 2], Option<(u32, f32)>);

/// A position among the words, or among the empty nodes.
#[derive(Clone, Copy, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub(super) enum Node {
    Word(u32),
    EmptyNode(u32),
}

/// A relation other than identity.
#[derive(Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(super) struct Link<'a> {
    pub kind: LinkKind,
    /// A position in `mentions`.
    pub anaphor: u32,
    /// A position in `entities`.
    pub antecedent: u32,
    #[serde(default, skip_serializing_if = "str::is_empty")]
    pub relation: Text<'a>,
}
