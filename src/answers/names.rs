//! The name of a chain: what the text usually calls its entity.

use std::cmp::Reverse;

use rustc_hash::FxHashMap;

use super::phrase::{self, relation};
use crate::document::{Document, Extent, Head, MentionId, Node, Span, Surface, WordId};
use crate::lexicon::{is_listed, is_neopronoun};
use crate::syntax::{Heads, Relation, Tag};

/// A fuller name is taken for the usual one if it has at least one use for so many of that.
const USES_PER_FULLER: usize = 4;
/// A name with more proper nouns than this is no more telling.
const FULLEST: usize = 4;

/// From the least telling to the most.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Kind {
    /// A pronoun, or a verb that stands for an event.
    Pointer,
    Noun,
    /// Several names, joined.
    List,
    Proper,
}

#[derive(Clone, Copy)]
pub(crate) struct Name {
    pub span: Span,
    pub head: WordId,
    pub kind: Kind,
    /// Its conjuncts make it plural.
    pub is_joined: bool,
}

impl Document {
    /// The name of each entity: the one that the user gave it, else its usual proper name, else its first noun phrase,
    /// else its first mention, without an apposition or a relative clause. It is empty for an entity that has only zeros.
    pub fn chain_names(&self) -> Vec<String> {
        spelled(self, &self.surface())
    }
}

pub(crate) fn spelled(document: &Document, surface: &Surface) -> Vec<String> {
    let names = Namer::new(document).of_chains().into_iter().zip(&document.coreference().entities);
    let own = |name: Option<Name>| name.map(|name| spell(surface, name.span, |_| None)).unwrap_or_default();
    names.map(|(name, entity)| if entity.name.is_empty() { own(name) } else { document[entity.name].into() }).collect()
}

/// Some words on one line and without markup. `instead` may give another spelling of a word.
pub(crate) fn spell(surface: &Surface, span: Span, mut instead: impl FnMut(WordId) -> Option<String>) -> String {
    let (mut spelling, mut end) = (String::new(), surface.bytes(span).start);
    for word in span.words() {
        let place = surface.bytes(Span { first: word, last: word });
        // The words of a multiword token may share one place.
        let Some(gap) = surface.text().get(end..place.start) else { continue };
        if gap.contains(char::is_whitespace) {
            spelling.push(' ');
        }
        end = place.end;
        spelling.push_str(instead(word).as_deref().unwrap_or(&whole(&surface.text()[place])));
    }
    spelling
}

/// A word that is divided at a line's end, in one piece.
fn whole(word: &str) -> std::borrow::Cow<'_, str> {
    match word.split_once(['\n', '\r']) {
        Some((first, rest)) => {
            format!("{}{}", first.trim_end().trim_end_matches(['-', '\u{AD}', '\u{2010}']), rest.trim_start()).into()
        }
        None => word.into(),
    }
}

pub(crate) struct Namer<'a> {
    document: &'a Document,
    heads: Heads<'a>,
}

impl<'a> Namer<'a> {
    pub fn new(document: &'a Document) -> Self {
        Self { document, heads: Heads::new(document) }
    }

    pub fn of_chains(&self) -> Vec<Option<Name>> {
        let best =
            |chain: Vec<MentionId>| Some(self.best(chain.into_iter().map(|mention| &self.document[mention].extent))?.1);
        self.document.coreference().chains().into_iter().map(best).collect()
    }

    /// The name of a chain, and which of its mentions that is taken from.
    pub fn best<'e>(&self, chain: impl Iterator<Item = &'e Extent>) -> Option<(usize, Name)> {
        let document = self.document;
        let mut names: Vec<_> =
            chain.enumerate().filter_map(|(place, extent)| Some((place, self.name(extent)?))).collect();
        let is_singular = |name: &Name| {
            name.kind == Kind::Pointer && is_listed("he him his she her i me my", document.form(name.head))
        };
        if names.iter().any(|(_, name)| is_singular(name))
            && names.iter().any(|(_, name)| !name.is_joined && name.kind > Kind::Pointer)
        {
            names.retain(|(_, name)| !name.is_joined);
        }
        // One name among many descriptions is more often a wrong link than what the text calls the entity.
        let count = |kind| names.iter().filter(|(_, name)| name.kind == kind).count();
        if count(Kind::Proper) == 1 && count(Kind::Noun) >= 2 * USES_PER_FULLER && names[0].1.kind != Kind::Proper {
            names.retain(|(_, name)| name.kind != Kind::Proper);
        }
        let kind = names.iter().map(|(_, name)| name.kind).max()?;
        names.retain(|(_, name)| name.kind == kind);
        // A headline's capitals and a form of address come last.
        names.sort_by_key(|(_, name)| {
            let is_capitals = !name.span.words().any(|word| document.form(word).contains(char::is_lowercase));
            let is_shouted = self.is_in_capitals(name.span) || is_capitals && name.span.first < name.span.last;
            (is_shouted, relation(document, name.head) == Relation::Vocative)
        });
        if kind == Kind::Proper { self.usual(&names) } else { names.first().copied() }
    }

    fn is_in_capitals(&self, span: Span) -> bool {
        let sentence = self.document[self.document.sentence_of(span.first)].span;
        !sentence.words().take(40).any(|word| self.document.form(word).contains(char::is_lowercase))
    }

    /// The commonest, or a fuller form of that which is not much rarer.
    fn usual(&self, names: &[(usize, Name)]) -> Option<(usize, Name)> {
        let document = self.document;
        let own = |name: Name| name.span.words().filter(|&word| Tag::of(document, word).is_proper());
        let mut forms = FxHashMap::<Vec<String>, (usize, usize)>::default();
        for (first, &(_, name)) in names.iter().enumerate() {
            forms.entry(own(name).map(|word| document.form(word).to_lowercase()).collect()).or_insert((0, first)).0 +=
                1;
        }
        let (commonest, &(most, _)) =
            forms.iter().max_by_key(|(words, (uses, first))| (uses, words.len().min(FULLEST), Reverse(first)))?;
        let fuller = forms.iter().filter(|(words, (uses, first))| {
            let is_shouted = *words != commonest && self.is_in_capitals(names[*first].1.span);
            uses * USES_PER_FULLER >= most && commonest.iter().all(|word| words.contains(word)) && !is_shouted
        });
        let (_, &(_, first)) =
            fuller.max_by_key(|(words, (uses, first))| (words.len().min(FULLEST), uses, Reverse(first)))?;
        Some(names[first])
    }

    pub fn name(&self, extent: &Extent) -> Option<Name> {
        let document = self.document;
        let (Node::Word(head), Node::Word(root)) = self.heads.with_root(extent)? else { return None };
        let span = *extent.spans().iter().find(|span| span.contains(head))?;
        let is_proper = |word: WordId| Tag::of(document, word).is_proper();
        let hangs_as = |word: WordId, wanted| {
            word > head && document[word].head == Head::Word(root) && relation(document, word) == wanted
        };
        // In `her brother, Bram`, it is the apposition that names.
        let apposition = span.words().find(|&word| hangs_as(word, Relation::Appos)).filter(|&word| is_proper(word));
        let (span, head, closing) = match (apposition, phrase::closing_name(document, span)) {
            _ if is_proper(head) => (span, head, None),
            (Some(name), None) => {
                (Span { first: phrase::start_of_subtree(document, name, head), last: span.last }, name, None)
            }
            (_, closing) => (span, closing.unwrap_or(head), closing),
        };
        let span = phrase::balanced(document, phrase::without_descriptions(document, span, head), head);
        let is_joined = closing.is_none() && span.words().any(|word| hangs_as(word, Relation::Conj));
        let tag = Tag::of(document, head);
        let kind = match tag {
            _ if tag.is_pronoun() && !is_joined || span.first == span.last && (tag.is_verb() || tag == Tag::Dt) => {
                Kind::Pointer
            }
            _ if span.first == span.last && is_neopronoun(document.form(head)) => Kind::Pointer,
            _ if tag.is_proper() && is_joined => Kind::List,
            _ if tag.is_proper() => Kind::Proper,
            _ => Kind::Noun,
        };
        let span = if kind == Kind::Proper { phrase::proper_name(document, span, head) } else { span };
        Some(Name { span, head, kind, is_joined })
    }
}
